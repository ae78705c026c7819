"""A GPU MODE reference.py, with ref_kernel and generate_input."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

import torch
from torch import Tensor

from errors import UsageError
from place import Place
from source import Source, Values, shaped_like
from trees import c_name, map_leaves


class GpuMode(Source):
    def __init__(self, module: ModuleType, text: str) -> None:
        self.module = module
        parameters = inspect.signature(module.generate_input).parameters
        self._takes_seed = "seed" in parameters
        # By their names in the task.
        self.sizes = {c_name(name): one for name, one in parameters.items() if name != "seed"}
        self.input_names = _unpacked_names(text)
        self._is_tuple = True

    def generate(self, scalars: Values) -> Sequence[Any]:
        arguments = {"seed": 0} if self._takes_seed else {}
        for name, parameter in self.sizes.items():
            if name in scalars:
                arguments[parameter.name] = scalars[name]
            elif parameter.default is parameter.empty:
                raise UsageError(f"generate_input takes `{name}`, which is no scalar of the task")
        data = self.module.generate_input(**arguments)
        self._is_tuple = isinstance(data, (tuple, list))
        return list(data) if self._is_tuple else [data]

    def forget(self) -> None:
        """A function keeps nothing."""

    def bind(self, values: Values, place: Place) -> Callable[[], Any]:
        def value_of(name: str, example: Any) -> Any:
            if not isinstance(example, Tensor):
                return example
            if name in values:
                return shaped_like(example, values[name])
            # What the task does not fill is a buffer for the output.
            return place.copy_of(torch.zeros_like(example, device=place.device))

        data = map_leaves(self.examples(values), self.input_names, value_of)
        return lambda: self.module.ref_kernel(tuple(data) if self._is_tuple else data[0])


def _unpacked_names(text: str) -> list[str]:
    """From `a, b = data` in ref_kernel."""
    for function in ast.parse(text).body:
        if not (isinstance(function, ast.FunctionDef) and function.name == "ref_kernel"):
            continue
        data = [one.arg for one in function.args.args[:1]]
        for node in ast.walk(function):
            if isinstance(node, ast.Assign) and [ast.unparse(node.value)] == data:
                target = node.targets[0]
                parts = target.elts if isinstance(target, (ast.Tuple, ast.List)) else [target]
                return [ast.unparse(part) for part in parts]
        return data
    return []
