"""A file with Model, get_inputs and get_init_inputs."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

import torch
from torch import Tensor

from errors import UsageError
from place import Place
from source import Source, Values, shaped_like
from trees import c_name, map_leaves, named_leaves


class KernelBench(Source):
    def __init__(self, module: ModuleType) -> None:
        self.module = module
        parameters = list(inspect.signature(module.Model.forward).parameters.values())[1:]
        self.input_names = [one.name for one in parameters if one.kind is not one.VAR_POSITIONAL]
        self._examples = self.examples({})
        self._models: dict[Place, torch.nn.Module] = {}

    def generate(self, scalars: Values) -> Sequence[Any]:
        return list(self.module.get_inputs())

    def forget(self) -> None:
        self._models.clear()

    def state(self, place: Place) -> dict[str, Tensor]:
        model = self._model(place)
        inputs = named_leaves(self._examples, self.input_names)
        state: dict[str, Tensor] = {}
        for name, tensor in [*model.named_parameters(), *model.named_buffers()]:
            state[c_name(name, [*inputs, *state])] = tensor
        return state

    def bind(self, values: Values, place: Place) -> Callable[[], Any]:
        for name, tensor in self.state(place).items():
            if name in values:
                _assign(name, tensor, values[name])

        def value_of(name: str, example: Any) -> Any:
            if not isinstance(example, Tensor):
                return values.get(name, example)
            if name not in values:
                raise UsageError(f"forward takes `{name}`, which is no input in the task's `args`")
            return shaped_like(example, values[name])

        arguments = map_leaves(self._examples, self.input_names, value_of)
        model = self._model(place)
        return lambda: model(*arguments)

    def _model(self, place: Place) -> torch.nn.Module:
        if place not in self._models:
            with place.entered():
                model = self.module.Model(*getattr(self.module, "get_init_inputs", list)())
            self._models[place] = model.to(place.device).eval().requires_grad_(False)
        return self._models[place]


def _assign(name: str, tensor: Tensor, value: Tensor) -> None:
    value = shaped_like(tensor, value)
    if value.shape != tensor.shape:
        raise UsageError(
            f"`{name}` is {list(tensor.shape)} in the module, and {list(value.shape)} in the task"
        )
    if value.dtype == tensor.dtype:
        tensor.copy_(value)  # in place, since cuDNN keeps a recurrent layer's weights in one block
    else:
        tensor.data = value
