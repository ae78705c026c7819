"""Runs the user's code on another device, or at another precision, than it names."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode

TYPES = {
    "f64": torch.float64,
    "f32": torch.float32,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "i8": torch.int8,
    "u8": torch.uint8,
    "i32": torch.int32,
    "u32": torch.uint32,
    "i64": torch.int64,
    "u64": torch.uint64,
    "bool": torch.bool,
}
_CASTS = (Tensor.double, Tensor.float, Tensor.half, Tensor.bfloat16)


def turn_tf32_off() -> None:
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.allow_tf32 = False


@dataclasses.dataclass(frozen=True)
class Place:
    device: str  # on "meta", tensors have shapes but no data
    floats: torch.dtype | None = None  # what every float becomes, if not what the code says

    def copy_of(self, tensor: Tensor) -> Tensor:
        dtype = self.floats if tensor.is_floating_point() else None
        return tensor.to(self.device, dtype or tensor.dtype, copy=True)

    @contextlib.contextmanager
    def entered(self) -> Iterator[None]:
        earlier = torch.get_default_dtype()
        torch.set_default_dtype(self.floats or earlier)
        turn_tf32_off()
        try:
            with torch.device(self.device), _Redirection(self):
                yield
        finally:
            torch.set_default_dtype(earlier)


class _Redirection(TorchFunctionMode):
    """One `.float()` left in a reference would make its f64 answer no better than f32."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        device, floats = self.place.device, self.place.floats
        if func is Tensor.cuda:
            return args[0].to(device)
        if floats and func in _CASTS:
            return args[0].to(floats)
        kwargs = dict(kwargs or {})
        if kwargs.get("device") is not None:
            kwargs["device"] = device
        if func is Tensor.to:
            args = [device if isinstance(one, (str, torch.device)) else one for one in args]
        if floats and func is not Tensor.view:  # which reinterprets the bits
            args = [_retyped(one, floats) for one in args]
            kwargs = {key: _retyped(one, floats) for key, one in kwargs.items()}
        return func(*args, **kwargs)


def _retyped(value: Any, floats: torch.dtype) -> Any:
    if not isinstance(value, torch.dtype):
        return value
    if value.is_complex:
        return floats.to_complex()
    return floats if value.is_floating_point else value
