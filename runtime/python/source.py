"""What hone needs of a user's file, whichever convention it follows."""

from __future__ import annotations

import abc
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from unittest import mock

from torch import Generator, Tensor

from errors import UsageError
from place import Place
from trees import named_leaves

# A task's arguments by name: tensors and numbers.
Values = Mapping[str, Any]


class Source(abc.ABC):
    input_names: Sequence[str]

    @abc.abstractmethod
    def generate(self, scalars: Values) -> Sequence[Any]:
        """The file's own inputs, one for each of `input_names`."""

    @abc.abstractmethod
    def bind(self, values: Values, place: Place) -> Callable[[], Any]:
        """The forward pass on these values, which are at `place` already."""

    def state(self, place: Place) -> dict[str, Tensor]:
        """Parameters and buffers, as the file initialises them."""
        return {}

    @abc.abstractmethod
    def forget(self) -> None:
        """Drops whatever was initialised, so that the next pass does it anew."""

    def examples(self, scalars: Values, device: str = "meta") -> Sequence[Any]:
        try:
            with Place(device).entered(), mock.patch("torch.Generator", _HostGenerator):
                return self.generate(scalars)
        except (RuntimeError, TypeError):
            if device != "meta":
                raise
            return self.examples(scalars, "cpu")  # it looks at its data

    def inputs(self, scalars: Values, device: str = "meta") -> dict[str, Any]:
        return named_leaves(self.examples(scalars, device), self.input_names)

    def run(self, values: Values, place: Place) -> list[Tensor]:
        forward = self.bind(placed(values, place), place)
        with place.entered():
            result = forward()
        if isinstance(result, tuple):
            result = tuple(result)  # torch.max and the like return a subclass
        outputs = [one for one in named_leaves([result], []).values() if isinstance(one, Tensor)]
        if not outputs:
            raise UsageError(f"it returns {type(result).__name__}, and must return tensors")
        return outputs


def placed(values: Values, place: Place) -> dict[str, Any]:
    """Copies, since the user's code may write to its inputs."""
    return {
        name: place.copy_of(value) if isinstance(value, Tensor) else value
        for name, value in values.items()
    }


def shaped_like(example: Tensor, value: Tensor) -> Tensor:
    """A task gives a tensor of no axes the shape [1]."""
    return value.reshape(()) if example.dim() == 0 else value


class _HostGenerator:
    """One for "cuda" cannot be made without a GPU. A class, since annotations name it too."""

    def __new__(cls, *_: Any, **__: Any) -> Any:
        return Generator()
