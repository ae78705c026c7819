"""Imports the user's file."""

from __future__ import annotations

import contextlib
import sys
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest import mock

from errors import USER_FILE, UsageError
from gpumode import GpuMode
from kernelbench import KernelBench
from place import Place
from source import Source


def load(path: Path, device: str) -> Source:
    text = path.read_text(encoding="utf-8")
    module = sys.modules["reference"] = ModuleType("reference")
    # Where the file is, `inspect` and so TorchScript find its lines.
    module.__file__ = str(path)
    if "ref_kernel" in text:
        sys.modules.update(task=_StandIn("task"), utils=_StandIn("utils"))
    with Place(device).entered():
        exec(compile(text, USER_FILE, "exec", dont_inherit=True), module.__dict__)
    if hasattr(module, "Model") and hasattr(module, "get_inputs"):
        return KernelBench(module)
    if hasattr(module, "ref_kernel") and hasattr(module, "generate_input"):
        return GpuMode(module, text)
    raise UsageError(
        "it must define Model and get_inputs (as in KernelBench), or ref_kernel and "
        "generate_input (as in GPU MODE)"
    )


class _StandIn(ModuleType):
    """For GPU MODE's task.py and utils.py: type names, cuDNN's settings and its own comparison."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name in ("DeterministicContext", "DisableCuDNNTF32"):
            return contextlib.nullcontext
        return mock.MagicMock(name=f"{self.__name__}.{name}")
