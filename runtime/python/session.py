"""Answers hone's requests. Arrays lie in the shared memory that comes with each."""

from __future__ import annotations

import math
import mmap
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from draft import draft
from errors import MachineError, UsageError
from loading import load
from place import TYPES, Place
from source import Values
from timing import time_eager
from vetting import vet

Message = dict[str, Any]


class Session:
    def __init__(self, path: Path, device: str) -> None:
        if device == "cuda" and not torch.cuda.is_available():
            raise MachineError(
                f"PyTorch {torch.__version__} sees no GPU; set HONE_PYTHON to a Python with a "
                "build for CUDA"
            )
        torch.set_grad_enabled(False)
        self.source = load(path, device)

    def answer(self, request: Message, memories: list[int]) -> Message:
        if request["do"] == "draft":
            return draft(self.source, request["name"], request["target"], request["sizes"])
        place = Place(request["device"], TYPES.get(request["floats"]))
        values = _values(request, memories[0])
        if request["do"] == "time":
            microseconds, method = time_eager(self.source, values, place.device, request["timer"])
            return {"us": microseconds, "method": method}
        if request["do"] == "vet":
            self._refuse_unknown_arrays(request, values, place)
            vet(self.source, values, _values(request, memories[1]), place)
        else:
            outputs = _mapped(request["outputs"], memories[1], mmap.ACCESS_WRITE)
            _deliver(self.source.run(values, place), outputs)
        return {}

    def _refuse_unknown_arrays(self, request: Message, values: Values, place: Place) -> None:
        known = {**self.source.inputs(values), **self.source.state(place)}
        for array in request["inputs"]:
            if array["name"] not in known:
                raise UsageError(
                    f"it has nothing called `{array['name']}`; the task's inputs may be "
                    + ", ".join(known)
                )


def _values(request: Message, memory: int) -> Values:
    return {**request["scalars"], **_mapped(request["inputs"], memory, mmap.ACCESS_COPY)}


def _mapped(arrays: list[Message], memory: int, access: int) -> dict[str, Tensor]:
    block = mmap.mmap(memory, 0, access=access)
    tensors = {}
    for array in arrays:
        dtype, count = TYPES[array["type"]], math.prod(array["shape"])
        flat = (
            torch.frombuffer(block, dtype=dtype, count=count, offset=array["offset"])
            if count
            else torch.empty(0, dtype=dtype)
        )
        tensors[array["name"]] = flat.view(array["shape"])
    return tensors


def _deliver(results: list[Tensor], outputs: dict[str, Tensor]) -> None:
    if len(results) != len(outputs):
        raise UsageError(f"it returns {len(results)} tensors, and the task has {len(outputs)}")
    for result, (name, output) in zip(results, outputs.items()):
        if result.squeeze().shape != output.squeeze().shape:
            raise UsageError(
                f"it returns {list(result.shape)} for `{name}`, which the task says is "
                f"{list(output.shape)}"
            )
        output.copy_(result.reshape(output.shape))
