"""Checks the plain arguments of glcu's calls, and converts them for the extension module."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, SupportsFloat, SupportsIndex

from glcu._errors import Error, Reason

ShapeLike = SupportsIndex | Sequence[SupportsIndex]


def choice(name: str, value: object, choices: Sequence[object]) -> int:
    """Returns the position of `value` in `choices`."""
    if value not in choices:
        listed = ", ".join(map(repr, choices))
        raise Error(Reason.invalid_argument, f"{name}={value!r} is not one of {listed}")
    return choices.index(value)


def integer(name: str, value: SupportsIndex, bits: int = 32) -> int:
    """Returns `value` if it fits in a signed integer of that size."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not -(1 << bits - 1) <= number < 1 << bits - 1:
        raise Error(Reason.out_of_range, f"{name}={number} is out of range")
    return number


def number(name: str, value: object) -> float:
    if not isinstance(value, SupportsFloat):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    return float(value)


def numbers(name: str, values: object, count: int) -> list[float]:
    if not isinstance(values, Iterable):
        raise TypeError(f"{name} must be {count} numbers, not {type(values).__name__}")
    found = [number(f"each value of {name}", value) for value in values]
    if len(found) != count:
        raise Error(Reason.invalid_argument, f"{name} has {len(found)} values, not {count}")
    return found


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    return value


def shape_of(shape: ShapeLike) -> tuple[int, ...]:
    lengths = shape if isinstance(shape, Sequence) else (shape,)
    return tuple(integer("each length of shape", length, 64) for length in lengths)


def dtype_name(dtype: Any) -> str:
    """Returns NumPy's name for a dtype of NumPy, PyTorch, CuPy or JAX, or for its name."""
    if isinstance(dtype, type) and dtype.__module__ != "builtins":
        return dtype.__name__.rstrip("_")  # Such as numpy.float32.
    if isinstance(dtype, type):
        return {float: "float64", int: "int64"}.get(dtype, dtype.__name__)
    return str(dtype).removeprefix("torch.")
