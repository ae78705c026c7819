"""Writes the task.toml for a reference."""

from __future__ import annotations

import collections
import inspect
import json
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from domain import Domain, count_flops, find_domain
from errors import UsageError
from formulas import Formula
from gpumode import GpuMode
from kernelbench import KernelBench
from place import TYPES, Place
from ranges import Range, is_structure, state_range
from shapes import Shapes
from source import Source
from trees import c_name
from trial import Trial

_TYPE_NAMES = {dtype: name for name, dtype in TYPES.items()}
_MOST_ARGUMENTS = 64
_MOST_DOCSTRING_CHARACTERS = 2000


def draft(source: Source, name: str, target: str, sizes: Mapping[str, Any]) -> dict[str, Any]:
    torch.manual_seed(0)
    shapes = Shapes(source, sizes)
    inputs = shapes.inputs(shapes.timed)
    whole_state = source.state(Place("cpu"))
    state = {key: one for key, one in whole_state.items() if not is_structure(one)}
    results = shapes.outputs_for(inputs)
    _refuse_what_no_task_holds({**inputs, **whole_state}, results, len(inputs) + len(state))
    domain = find_domain(shapes)
    trial = Trial(shapes, domain, {key: state_range(key, one) for key, one in state.items()})

    extents = dict(zip(inputs, domain.shapes))
    ignored = trial.ignored_inputs()
    if isinstance(source, GpuMode):  # whose data may hold buffers for the outputs
        buffers = [key for key in ignored if any(inputs[key].shape == y.shape for y in results)]
        inputs = {key: one for key, one in inputs.items() if key not in buffers}
    real = _commonest_float([*inputs.values(), *state.values(), *results])
    arguments = [
        _array(key, "in", one, real, extents.get(key), trial.ranges.get(key))
        for key, one in {**inputs, **state}.items()
    ]
    taken = [*extents, *whole_state, *shapes.timed, *shapes.constants]
    for i, (result, shape) in enumerate(zip(results, domain.shapes[len(extents) :])):
        output = c_name("out" if len(results) == 1 else f"out{i}", taken)
        arguments.append(_array(output, "out", result, real, shape, None))
    # A module's size that cannot vary after all stands in the shapes as a number.
    timed = {k: v for k, v in shapes.timed.items() if k in domain.ranges or not _is_module(source)}
    arguments += [{"name": key, "type": "i64"} for key in timed]
    wide = "f64" if real == torch.float64 else "f32"
    arguments += [{"name": key, "type": wide} for key in shapes.constants]

    flops = count_flops(shapes, domain)
    table = {
        "name": name,
        "description": _description(source, list(state)),
        "target": target,
        "precisions": [_TYPE_NAMES[real]],
        "reference": "reference.py",
        "args": arguments,
        "domain": {key: [one[0], one[-1]] for key, one in domain.ranges.items()},
        "require": _requirements(domain),
        "timed": [{**timed, **shapes.constants}],
        "flops": flops and flops.text,
        "flops_unit": "bf16" if flops and real.itemsize == 2 else None,
    }
    text = "".join(f"{key} = {_toml(value)}\n" for key, value in table.items() if value)
    kept = [key for key in whole_state if key not in state and not key.endswith("batches_tracked")]
    return {"toml": text, "notes": _notes(domain, kept, [key for key in ignored if key in inputs])}


def _is_module(source: Source) -> bool:
    return isinstance(source, KernelBench)


def _refuse_what_no_task_holds(
    arrays: Mapping[str, Tensor], results: Sequence[Tensor], input_count: int
) -> None:
    for name, one in [*arrays.items(), *(("its result", one) for one in results)]:
        if one.dtype not in _TYPE_NAMES:
            raise UsageError(f"{name} is {one.dtype}; a task's types are {', '.join(TYPES)}")
    if input_count + len(results) > _MOST_ARGUMENTS:
        raise UsageError(
            f"it has {input_count} inputs, parameters and buffers, and a task at most "
            f"{_MOST_ARGUMENTS} arguments; take one block of the model at a time"
        )


def _commonest_float(tensors: Sequence[Tensor]) -> torch.dtype:
    counts = collections.Counter(one.dtype for one in tensors if one.is_floating_point())
    return counts.most_common(1)[0][0] if counts else torch.float32


def _array(
    name: str,
    role: str,
    tensor: Tensor,
    real: torch.dtype,
    extents: Sequence[Formula] | None,
    within: Range | None,
) -> dict[str, Any]:
    shape = [one.text if one.names else one.at({}) for one in extents or []] or list(tensor.shape)
    kind = "real" if tensor.dtype == real else _TYPE_NAMES[tensor.dtype]
    array: dict[str, Any] = {"name": name, "role": role, "type": kind, "shape": shape or [1]}
    if within:
        low, high = within
        array["range"] = [low, f"{high} - 1" if isinstance(high, str) else high]
    return array


def _requirements(domain: Domain) -> list[str]:
    steps = [f"{key} % {one.step} == 0" for key, one in domain.ranges.items() if one.step > 1]
    return steps + [f"{one.text} >= 1" for one in domain.positive]


def _description(source: Source, state: Sequence[str]) -> str:
    if not isinstance(source, KernelBench):
        return "Computes what ref_kernel in the reference returns. Arrays are dense and row-major."
    text = inspect.cleandoc(source.module.Model.__doc__ or "")[:_MOST_DOCSTRING_CHARACTERS]
    text += "\nComputes Model.forward of the reference in eval() mode, on dense row-major arrays."
    if state:
        text += " Its parameters and buffers are inputs, named with `_` for `.`."
    return text.strip()


def _notes(domain: Domain, kept: Sequence[str], ignored: Sequence[str]) -> list[str]:
    notes = [
        "inputs are drawn at random within each `range`; structure that the file gives its own, "
        "such as order or symmetry, needs an inputs.cpp"
    ]
    if not domain.ranges:
        notes.append("no size can vary, so kernels are checked at the timed shape only")
    if kept:
        notes.append(f"these buffers are masks or integers, and stay constant: {', '.join(kept)}")
    if ignored:
        notes.append(f"the answer did not change with these inputs: {', '.join(ignored)}")
    return notes


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(one)}" for key, one in value.items()) + " }"
    if isinstance(value, list) and len(value) > 1 and isinstance(value[0], dict):
        return "[\n" + "".join(f"  {_toml(one)},\n" for one in value) + "]"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if isinstance(value, str):  # TOML's escapes are JSON's, and DEL needs one too
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    return repr(value)
