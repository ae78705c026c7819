"""Refuses a reference that no kernel could match, or that one could match without work."""

from __future__ import annotations

import dataclasses
import math

import torch
from torch import Tensor

from errors import UsageError
from place import Place
from source import Source, Values


def distance(left: list[Tensor], right: list[Tensor]) -> float:
    """Euclidean, over the elements that are finite in both."""
    if [one.shape for one in left] != [one.shape for one in right]:
        raise UsageError("the shape of its output depends on its data; pad it to a fixed capacity")
    gaps = (a.double() - b.double() for a, b in zip(left, right))
    return math.hypot(*(float(gap.nan_to_num(0, 0, 0).norm()) for gap in gaps))


def finite_share(outputs: list[Tensor]) -> float:
    total = sum(one.numel() for one in outputs)
    return sum(int(one.isfinite().sum()) for one in outputs) / total if total else 1.0


def vet(source: Source, values: Values, others: Values, place: Place) -> None:
    """`others` is a second draw of the same arguments."""
    answer = source.run(values, place)
    if finite_share(answer) < 0.5:
        raise UsageError("it gives mostly NaN or infinity; give its inputs a `range`")
    source.forget()
    spread = distance(answer, source.run(values, place))
    # Atomics may add in another order.
    epsilon = max(torch.finfo(one.dtype).eps if one.is_floating_point() else 0 for one in answer)
    if spread > math.sqrt(epsilon) * distance(answer, [torch.zeros_like(one) for one in answer]):
        raise UsageError(
            "it is random: the same inputs gave two answers. Pass random values in as inputs, or "
            "register them as parameters or buffers"
        )
    if place.floats:
        narrow = dataclasses.replace(place, floats=torch.float32)
        spread = max(spread, distance(answer, source.run(values, narrow)))
    changed = {name: others[name] for name in source.inputs(values) if name in others}
    if distance(answer, source.run({**values, **changed}, place)) <= 2 * spread:
        raise UsageError(
            "it ignores its input: other inputs gave the same answer, to within rounding, so a "
            "kernel could pass without reading them"
        )
