"""The types of a kernel's arguments, as plain values that need no Numba."""

from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Number:
    """A bool, an integer or a float. The last two are passed in 64 bits."""

    kind: type

    @property
    def classes(self) -> tuple[type, ...]:
        return _NUMBER_CLASSES[self.kind]


@dataclass(frozen=True)
class Array:
    dtype: np.dtype
    axes: int
    is_contiguous: bool
    is_writable: bool


@dataclass(frozen=True)
class Record:
    """One element of an array of records, which is passed by its address."""

    dtype: np.dtype


@dataclass(frozen=True)
class Tuple:
    """A named tuple or a plain one."""

    kind: type
    members: tuple["Argument", ...]


Argument = Number | Array | Record | Tuple
Signature = tuple[Argument, ...]

_NUMBER_CLASSES: dict[type, tuple[type, ...]] = {
    bool: (bool, np.bool_),
    int: (int, np.integer),
    float: (float, np.floating),
}


def signature_of(values: tuple[Any, ...]) -> Signature:
    return tuple(map(_argument_of, values))


def _argument_of(value: Any) -> Argument:
    if isinstance(value, np.ndarray):
        return Array(value.dtype, value.ndim, value.flags.c_contiguous, value.flags.writeable)
    if isinstance(value, np.void):
        return Record(value.dtype)
    if isinstance(value, tuple):
        return Tuple(type(value), signature_of(value))
    for kind, classes in _NUMBER_CLASSES.items():
        if isinstance(value, classes):
            return Number(kind)
    raise TypeError(f"a kernel takes no {type(value).__name__}")


def expectations(signature: Signature) -> list[object]:
    """List the classes and dtypes that compiled code checks its arguments against, in its order."""
    expected: list[object] = []
    for argument in signature:
        match argument:
            case Number():
                expected += [argument.classes]
            case Array():
                expected += [np.ndarray, argument.dtype]
            case Record():
                expected += [np.void, argument.dtype]
            case Tuple():
                expected += [argument.kind, *expectations(argument.members)]
    return expected
