"""Checks of the arguments that a program passes to the library."""

import operator
from typing import Any

from .errors import InvalidOptionError, excerpt


def whole_number(value: object) -> int | None:
    """Return an integer of any type as an `int`, and None for anything else, even a bool."""
    try:
        return None if isinstance(value, bool) else operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        return None


def checked_count(name: str, value: object, limit: int) -> int:
    """Return a whole number from 1 to the limit, and raise for any other value."""
    if not 1 <= (count := whole_number(value) or 0) <= limit:
        raise InvalidOptionError("bad_range", name=name, text=excerpt(value), limit=limit)
    return count


def check_type(name: str, value: object, kind: Any) -> None:
    """Raise unless an optional argument is None or of the given type."""
    if value is not None and not isinstance(value, kind):
        raise InvalidOptionError("wrong_type", name=name, kind=kind.__name__, text=excerpt(value))
