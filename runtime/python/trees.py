"""Names for the tensors and numbers inside nested tuples, lists and dictionaries."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

# What a task's argument cannot be called, in C++ or in task.toml.
_RESERVED = """workspace stream real real_bytes label inputs run reference prepare release min max
    cdiv is_pow2 auto bool case char class const default delete do double else enum explicit extern
    false float for friend goto if inline int long namespace new operator private public register
    short signed static struct switch template this true union unsigned using virtual void
    volatile while"""


def c_name(name: str, taken: Collection[str] = ()) -> str:
    """`block.0.weight` becomes `block_0_weight`."""
    name = re.sub(r"\W", "_", name, flags=re.ASCII)
    if not name or name[0].isdigit():
        name = "p" + name
    while name in _RESERVED.split() or name in taken:
        name += "_"
    return name


def map_leaves(
    values: Sequence[Any], names: Sequence[str], change: Callable[[str, Any], Any]
) -> list[Any]:
    """Applies `change(name, leaf)`. An item of `names[i]` is called after it and its key."""
    taken: set[str] = set()

    def visit(value: Any, name: str) -> Any:
        if isinstance(value, dict):
            return {key: visit(item, f"{name}_{key}") for key, item in value.items()}
        if type(value) in (tuple, list):
            return type(value)(visit(item, f"{name}_{i}") for i, item in enumerate(value))
        name = c_name(name, taken)
        taken.add(name)
        return change(name, value)

    return [
        visit(value, names[i] if i < len(names) else f"input_{i}") for i, value in enumerate(values)
    ]


def named_leaves(values: Sequence[Any], names: Sequence[str]) -> dict[str, Any]:
    leaves: dict[str, Any] = {}
    map_leaves(values, names, leaves.__setitem__)
    return leaves
