"""Checks of what a program passes in."""

import operator
from typing import Any

from .errors import InvalidOptionError, excerpt


def whole_number(value: object) -> int | None:
    """An integer of any type as an `int`; None for anything else, truth values included."""
    try:
        return None if isinstance(value, bool) else operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        return None


def checked_count(name: str, value: object, limit: int) -> int:
    """A whole number from 1 to the limit."""
    if not 1 <= (count := whole_number(value) or 0) <= limit:
        raise InvalidOptionError("bad_range", name=name, text=excerpt(value), limit=limit)
    return count


def check_type(name: str, value: object, kind: Any) -> None:
    """For an optional argument."""
    if value is not None and not isinstance(value, kind):
        raise InvalidOptionError("wrong_type", name=name, kind=kind.__name__, text=excerpt(value))
