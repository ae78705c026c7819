"""The shapes of a reference's inputs and outputs, as a function of named sizes."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

import torch
from torch import Tensor

from errors import UsageError
from formulas import Sizes
from gpumode import GpuMode
from kernelbench import KernelBench
from place import Place
from source import Source
from trees import c_name

Axis = tuple[str, int]  # of a named input
_MOST_GROUPS_TRIED = 200


class Shapes:
    """GPU MODE names its sizes. For KernelBench, a size is a group of axes that can change."""

    def __init__(self, source: Source, given: Mapping[str, Any]) -> None:
        self.source = source
        self.constants: dict[str, Any] = {}  # scalars that are no sizes
        self.timed: dict[str, int] = {}
        self._axes: dict[Axis, str] = {}
        self._place = Place("meta")
        self._seen: dict[tuple[int, ...], list[tuple[int, ...]] | None] = {}
        if isinstance(source, GpuMode):
            self._take_sizes(source, given)
        self._examples = source.inputs({**self.constants, **self.timed})
        try:
            self.outputs_for(self.inputs(self.timed))
        except Exception:
            self._place = Place("cpu")  # it looks at its data, or it fails here too
            self.outputs_for(self.inputs(self.timed))
        if isinstance(source, KernelBench):
            self.constants = {k: v for k, v in self._examples.items() if isinstance(v, float)}
            self._name_free_axes(source)
            _refuse_unknown(given, self.timed)
            self.timed.update(given)
            if not all(isinstance(value, int) for value in self.timed.values()):
                raise UsageError("a size must be a whole number")

    def inputs(self, sizes: Sizes) -> dict[str, Tensor]:
        """Without data."""
        if isinstance(self.source, GpuMode):
            leaves = self.source.inputs({**self.constants, **sizes})
            return {k: v.to("meta") for k, v in leaves.items() if isinstance(v, Tensor)}
        return self._resized({axis: sizes[name] for axis, name in self._axes.items()})

    def outputs_for(self, inputs: dict[str, Tensor], sizes: Sizes | None = None) -> list[Tensor]:
        device = self._place.device
        zeros = {name: torch.zeros_like(one, device=device) for name, one in inputs.items()}
        return self.source.run({**self.constants, **(sizes or self.timed), **zeros}, self._place)

    def at(self, sizes: Sizes) -> list[tuple[int, ...]] | None:
        """Of the inputs, then the outputs. None where the reference does not work as it did."""
        key = tuple(sizes[name] for name in self.timed)
        if key not in self._seen:
            try:
                inputs = self.inputs(sizes)
                tensors = [*inputs.values(), *self.outputs_for(inputs, sizes)]
                self._seen[key] = [tuple(one.shape) for one in tensors]
            except Exception:
                self._seen[key] = None
        shapes = self._seen[key]
        if shapes is None or sizes == self.timed:
            return shapes
        ranks = [len(shape) for shape in self.at(self.timed) or []]
        is_alike = ranks == [len(shape) for shape in shapes] and all(map(all, shapes))
        return shapes if is_alike else None

    def _take_sizes(self, source: GpuMode, given: Mapping[str, Any]) -> None:
        _refuse_unknown(given, source.sizes)
        values = {name: given.get(name, one.default) for name, one in source.sizes.items()}
        if missing := [name for name, one in source.sizes.items() if values[name] is one.empty]:
            raise UsageError(
                "generate_input needs the sizes to time: give "
                + ", ".join(f"{name}=VALUE" for name in missing)
            )
        self.timed = {name: value for name, value in values.items() if type(value) is int}
        self.constants = {name: value for name, value in values.items() if type(value) is float}

    def _resized(self, extents: Mapping[Axis, int]) -> dict[str, Tensor]:
        return {
            name: torch.empty(
                [extents.get((name, axis), extent) for axis, extent in enumerate(one.shape)],
                dtype=one.dtype,
                device="meta",
            )
            for name, one in self._examples.items()
            if isinstance(one, Tensor)
        }

    def _can_change(self, group: tuple[Axis, ...], extent: int) -> bool:
        for other in {2 * extent, max(extent // 2, 2)} - {extent}:
            try:
                self.outputs_for(self._resized(dict.fromkeys(group, other)))
                return True
            except Exception:
                continue
        return False

    def _name_free_axes(self, source: KernelBench) -> None:
        left = {
            (name, axis): extent
            for name, one in self._resized({}).items()
            for axis, extent in enumerate(one.shape)
            if extent > 1 or axis == 0  # other axes of length 1 are there to broadcast
        }
        # The file's own names, in the order in which get_inputs uses them.
        module = vars(source.module)
        words = [one for one in module["get_inputs"].__code__.co_names if one in module]
        words = [one for one in words if type(module[one]) is int]
        taken = [*self._examples, *source.state(self._place)]
        while left:
            first, extent = next(iter(left.items()))
            equals = [axis for axis, other in left.items() if other == extent and axis != first]
            groups = itertools.islice(_groups_with(first, equals), _MOST_GROUPS_TRIED)
            group = next((one for one in groups if self._can_change(one, extent)), ())
            word = next((one for one in words if module[one] == extent), None)
            if word:
                words.remove(word)
            for axis in group or [first]:
                del left[axis]
            if group:
                word = word or (f"{first[0]}_size{first[1]}" if self.timed or first[1] else "batch")
                name = c_name(word, [*taken, *self.timed])
                self.timed[name] = extent
                self._axes.update(dict.fromkeys(group, name))


def _groups_with(first: Axis, others: list[Axis]) -> Iterator[tuple[Axis, ...]]:
    """The smallest first: axes stay apart unless the module needs them equal."""
    for count in range(len(others) + 1):
        for rest in itertools.combinations(others, count):
            yield (first, *rest)


def _refuse_unknown(given: Mapping[str, Any], names: Mapping[str, Any]) -> None:
    for name in given:
        if name not in names:
            raise UsageError(f"it has no size `{name}`; it has {', '.join(names) or 'none'}")
