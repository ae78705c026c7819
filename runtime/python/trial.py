"""Runs a reference that is being drafted on small random inputs, on the CPU."""

from __future__ import annotations

from typing import Any

import torch

from domain import Domain
from formulas import Sizes
from place import Place
from ranges import Range, draw, input_ranges
from shapes import Shapes
from vetting import distance, finite_share, vet

_PLACE = Place("cpu", torch.float64)
_SMALL_STEPS = 16
_SMALLEST_DRAWS = 4


class Trial:
    """Settles the inputs' ranges, and refuses a reference that is random or ignores its input."""

    def __init__(self, shapes: Shapes, domain: Domain, state_ranges: dict[str, Range]) -> None:
        self._shapes = shapes
        self._source = shapes.source
        self._sizes = _small_sizes(shapes, domain, _SMALL_STEPS)
        self._smallest_sizes = _small_sizes(shapes, domain, 1)
        self._inputs = shapes.inputs(self._sizes)
        state = self._source.state(Place("cpu"))
        self._state = {name: state[name] for name in state_ranges}
        for ranges in input_ranges(shapes, self._inputs):
            self.ranges = {**ranges, **state_ranges}
            if self._works():
                break
        vet(self._source, self._draw(), self._draw(), _PLACE)

    def ignored_inputs(self) -> list[str]:
        values, others = self._draw(), self._draw()
        answer = self._source.run(values, _PLACE)
        return [
            name
            for name in self._inputs
            if not torch.equal(values[name], others[name])
            and distance(answer, self._source.run({**values, name: others[name]}, _PLACE)) == 0
        ]

    def _draw(self, sizes: Sizes | None = None) -> dict[str, Any]:
        sizes = sizes or self._sizes
        arrays = {**self._shapes.inputs(sizes), **self._state}
        drawn = {name: draw(one, self.ranges.get(name), sizes) for name, one in arrays.items()}
        return {**self._shapes.constants, **sizes, **drawn}

    def _works(self) -> bool:
        try:
            # An index that is too large may show only here, where NaN is no fault.
            for _ in range(_SMALLEST_DRAWS):
                self._source.run(self._draw(self._smallest_sizes), _PLACE)
            return finite_share(self._source.run(self._draw(), _PLACE)) > 0.99
        except (RuntimeError, IndexError, ValueError, AssertionError):
            return False


def _small_sizes(shapes: Shapes, domain: Domain, most: int) -> Sizes:
    while True:
        sizes = dict(shapes.timed)
        for name, values in domain.ranges.items():
            sizes[name] = min(sizes[name], values[:most][-1])
        if shapes.at(sizes):
            return sizes
        most *= 2
