"""Finds the task.toml expression that gives each of a list of observed integers."""

from __future__ import annotations

import dataclasses
import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence

import torch

Sizes = Mapping[str, int]

LARGEST_STRIDE = 32
_LARGEST_FACTOR_OFFSET = 16
_LARGEST_FACTOR_STRIDE = 8


@dataclasses.dataclass(frozen=True)
class Formula:
    text: str
    names: frozenset[str]
    at: Callable[[Sizes], int]


def fit(
    points: Sequence[Sizes], values: Sequence[int], known: Sequence[Formula] = ()
) -> Formula | None:
    """A strided sum, as a convolution's extent is; or a product of those and of `known`."""
    if len(set(values)) == 1:
        return _strided_sum({}, values[0], 1)
    return _fit_sum(points, values) or _fit_product(points, values, known)


def _strided_sum(weights: Sizes, offset: int, stride: int) -> Formula:
    weights = {name: weight for name, weight in weights.items() if weight}
    terms = [{1: name, -1: f"-{name}"}.get(w, f"{w} * {name}") for name, w in weights.items()]
    terms.sort(key=lambda term: term.startswith("-"))
    if offset or not terms:
        terms.append(str(offset))
    text = " + ".join(terms).replace("+ -", "- ")
    if stride > 1:
        text = f"{_grouped(text)} / {stride}"
    return Formula(
        text,
        frozenset(weights),
        lambda sizes: (sum(w * sizes[name] for name, w in weights.items()) + offset) // stride,
    )


def _grouped(text: str) -> str:
    return f"({text})" if " " in text else text


def _fit_sum(points: Sequence[Sizes], values: Sequence[int]) -> Formula | None:
    names = list(points[0])
    rows = torch.tensor([[*(point[name] for name in names), 1] for point in points]).double()
    slopes = (torch.linalg.pinv(rows) @ torch.tensor(values).double()).tolist()
    for stride in range(1, LARGEST_STRIDE + 1):
        weights = {name: round(slope * stride) for name, slope in zip(names, slopes)}
        total = _strided_sum(weights, 0, 1)
        offsets = [stride * value - total.at(point) for point, value in zip(points, values)]
        if max(offsets) - min(offsets) < stride:
            return _strided_sum(weights, max(offsets), stride)
    return None


def _likely_factors(names: Sequence[str]) -> Iterator[Formula]:
    offsets = sorted(range(-_LARGEST_FACTOR_OFFSET, _LARGEST_FACTOR_OFFSET + 1), key=abs)
    strides = range(1, _LARGEST_FACTOR_STRIDE + 1)
    for stride, offset, name in itertools.product(strides, offsets, names):
        yield _strided_sum({name: 1}, offset, stride)


def _fit_product(
    points: Sequence[Sizes], values: Sequence[int], known: Sequence[Formula]
) -> Formula | None:
    factors: list[Formula] = []
    rests = list(values)
    for factor in itertools.chain(known, _likely_factors(list(points[0]))):
        if len(set(rests)) == 1:
            break
        divisors = [factor.at(point) for point in points]
        if min(divisors) < 1 or len(set(divisors)) == 1:
            continue
        while min(rests) > 0 and all(rest % one == 0 for rest, one in zip(rests, divisors)):
            rests = [rest // one for rest, one in zip(rests, divisors)]
            factors.append(factor)
    if len(set(rests)) > 1:
        return None
    if rests[0] != 1:
        factors.insert(0, _strided_sum({}, rests[0], 1))
    return Formula(
        " * ".join(_grouped(factor.text) for factor in factors),
        frozenset().union(*(factor.names for factor in factors)),
        lambda sizes: math.prod(factor.at(sizes) for factor in factors),
    )
