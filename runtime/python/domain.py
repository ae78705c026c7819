"""Finds out, by trying, over which values each size may range, and what the shapes then are."""

from __future__ import annotations

import dataclasses
import itertools
import random

from torch.utils.flop_counter import FlopCounterMode

from errors import UsageError
from formulas import LARGEST_STRIDE, Formula, Sizes, fit
from shapes import Shapes

_STEPS = (1, 2, 3, 4, 8, 16, 32, 64)
_LEAST_TOP = 8  # so that a batch of one is not the only batch
_JOINT_POINTS = 24


@dataclasses.dataclass
class Domain:
    ranges: dict[str, range]  # of the sizes that vary
    shapes: list[list[Formula]]  # of the inputs, then the outputs
    positive: list[Formula]  # extents that some sizes within the ranges make empty


def find_domain(shapes: Shapes) -> Domain:
    if shapes.at(shapes.timed) is None:
        shapes.outputs_for(shapes.inputs(shapes.timed))  # for its own words
    ranges = {name: one for name in shapes.timed if (one := _range_of(shapes, name))}
    # Twice, since an image can be no smaller than a filter whose own size comes later.
    lowest = dict(shapes.timed)
    for name in [*ranges, *ranges]:
        ranges[name] = _without_refused_start(shapes, name, ranges[name], lowest)
        lowest[name] = ranges[name].start
    domain = _describe(shapes, {})
    if domain is None:
        raise UsageError("it does not give the same shapes twice")
    for name, values in ranges.items():
        domain = _describe(shapes, {**domain.ranges, name: values}) or domain
    return domain


def count_flops(shapes: Shapes, domain: Domain) -> Formula | None:
    """Of its matrix products and convolutions, if that is one product of extents."""
    points = [one for one in _joint_points(shapes, domain.ranges) if shapes.at(one)]
    counts = []
    for point in points:
        with FlopCounterMode(display=False) as counter:
            shapes.outputs_for(shapes.inputs(point), point)
        counts.append(counter.get_total_flops())
        if not counts[-1]:
            return None
    return fit(points, counts, list(itertools.chain(*domain.shapes)))


def _range_of(shapes: Shapes, name: str) -> range | None:
    timed = shapes.timed[name]

    def accepts(value: int) -> bool:
        return shapes.at({**shapes.timed, name: value}) is not None

    for step in _STEPS:
        if timed < step or timed % step:
            continue
        for sign in (-1, 1):
            near = [timed + sign * step * count for count in (1, 2, 3)]
            if min(near) > 0 and all(map(accepts, near)):
                top = max(timed, _LEAST_TOP // step * step)
                return range(step, (top if accepts(top) else timed) + 1, step)
    return None


def _without_refused_start(shapes: Shapes, name: str, values: range, others: Sizes) -> range:
    refused, accepted = 0, others[name]
    while accepted - refused > values.step:
        middle = (accepted + refused) // (2 * values.step) * values.step if refused else values.step
        if shapes.at({**others, name: middle}):
            accepted = middle
        else:
            refused = middle
    return range(accepted, values.stop, values.step)


def _joint_points(shapes: Shapes, ranges: dict[str, range]) -> list[Sizes]:
    draw = random.Random(0)
    points: list[Sizes] = [shapes.timed]
    for _ in range(_JOINT_POINTS if ranges else 0):
        points.append({**shapes.timed, **{name: draw.choice(one) for name, one in ranges.items()}})
    return points


def _describe(shapes: Shapes, ranges: dict[str, range]) -> Domain | None:
    """None unless formulas explain every shape, and every refusal, that is seen in the ranges."""
    points = _joint_points(shapes, ranges)
    points.append({**shapes.timed, **{name: one.start for name, one in ranges.items()}})
    for name, values in ranges.items():
        # A run of neighbours meets every remainder of a stride.
        for value in [values.start, *values[-LARGEST_STRIDE - 1 :]]:
            points.append({**shapes.timed, name: value})
    seen = [(point, found) for point in points if (found := shapes.at(point))]
    varied = [{name: point[name] for name in ranges} for point, _ in seen]
    formulas: list[list[Formula]] = []
    for tensor, shape in enumerate(seen[0][1]):
        formulas.append([])
        for axis in range(len(shape)):
            formula = fit(varied, [found[tensor][axis] for _, found in seen])
            if formula is None:
                return None
            formulas[-1].append(formula)
    refused = [point for point in points if not shapes.at(point)]
    extents = {one.text: one for one in itertools.chain(*formulas)}.values()
    positive = [one for one in extents if any(one.at(point) < 1 for point in refused)]
    if any(all(one.at(point) >= 1 for one in positive) for point in refused):
        return None
    return Domain(ranges, formulas, positive)
