"""The values that a drafted task draws its inputs, parameters and buffers from."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Mapping
from typing import Union

import torch
from torch import Tensor

from formulas import Sizes
from shapes import Shapes

# A name stands for one less than that size.
Range = tuple[float, Union[float, str]]


def is_structure(tensor: Tensor) -> bool:
    """Counters, indices and masks are part of what the module computes, and stay as they are."""
    if not tensor.is_floating_point() or tensor.numel() == 0:
        return True
    is_mask = bool(((tensor == 0) | (tensor == 1) | tensor.isinf()).all())
    return is_mask and not isinstance(tensor, torch.nn.Parameter) and tensor.unique().numel() > 1


def state_range(name: str, tensor: Tensor) -> Range:
    """On the scale of the initial values. Left at 0 or 1, a bias or a gain would go unchecked."""
    values = tensor.double()
    low, high = float(values.min()), float(values.max())
    if low < 0 < high:
        reach = _rounded(math.sqrt(3 * float(values.square().mean())))
        return -reach, reach
    if low == high == 0:
        return (0.5, 1.5) if name.endswith(("_var", "variance")) else (-0.5, 0.5)
    if low == high:
        low, high = sorted((0.5 * low, 1.5 * low))
    return _rounded(low), _rounded(high)


def input_ranges(shapes: Shapes, inputs: Mapping[str, Tensor]) -> Iterator[dict[str, Range]]:
    """Choices to try, the widest first: a kernel should be right wherever the reference is."""

    @functools.cache
    def observed() -> dict[str, Range]:
        data = shapes.source.inputs({**shapes.constants, **shapes.timed}, "cpu")
        return {name: (data[name].min().item(), data[name].max().item()) for name in inputs}

    floats = [name for name, one in inputs.items() if one.is_floating_point()]
    whole = [name for name, one in inputs.items() if name not in floats and one.dtype != torch.bool]
    as_seen = {name: observed()[name] for name in whole}
    as_indices = {name: _as_index(one, shapes.timed) for name, one in as_seen.items()}
    yield as_seen
    yield as_indices
    bounded = {name: _widened(observed()[name]) for name in floats}
    yield {**bounded, **as_seen}
    yield {**bounded, **as_indices}


def draw(example: Tensor, within: Range | None, sizes: Sizes) -> Tensor:
    if example.dtype == torch.bool:
        return torch.rand(example.shape) < 0.5
    if within is None:
        return torch.randn(example.shape)
    low, high = within
    top = sizes[high] - 1 if isinstance(high, str) else high
    if example.is_floating_point():
        return torch.empty(example.shape).uniform_(low, top)
    return torch.randint(int(low), int(top) + 1, example.shape, dtype=example.dtype)


def _rounded(value: float) -> float:
    return float(f"{value:.2g}")


def _widened(seen: Range) -> Range:
    low, high = (_rounded(float(end)) if math.isfinite(float(end)) else 0.0 for end in seen)
    return min(low, high), max(low, high)


def _as_index(seen: Range, sizes: Sizes) -> Range:
    above = [name for name, size in sizes.items() if size > float(seen[1])]
    return (0, min(above, key=sizes.__getitem__)) if above and seen[0] >= 0 else seen
