"""Compiles and links what a submission hands to load_inline, where there is no GPU to run it on."""

import runpy
import subprocess
import sys
from pathlib import Path
from typing import Any

import torch
from torch.utils import cpp_extension

submission, nvcc = sys.argv[1:]


def load_inline(name: str, **given: Any) -> None:
    Path("cuda.cu").write_text(given["cuda_sources"])
    Path("main.cpp").write_text(given["cpp_sources"])
    flags = [*cpp_extension.COMMON_NVCC_FLAGS, *given["extra_cuda_cflags"]]
    flags += [f"-I{folder}" for folder in cpp_extension.include_paths()]
    flags += [f"-L{folder}" for folder in cpp_extension.library_paths()]
    flags += ["-lc10", "-ltorch_cpu", "-Xlinker=--no-as-needed"]
    subprocess.run([nvcc, *flags, "-shared", "cuda.cu", "main.cpp", "-o", "op.so"], check=True)
    torch.ops.load_library("op.so")


cpp_extension.load_inline = load_inline
torch.cuda.get_device_capability = lambda: (9, 0)
custom_kernel = runpy.run_path(submission)["custom_kernel"]
try:
    custom_kernel((torch.ones(2, 3).bfloat16(), torch.ones(3, 2).bfloat16()))
except RuntimeError as error:
    print(error)
