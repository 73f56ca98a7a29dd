"""The errors that bad input can cause. Each has a code and values; its words are in a catalogue."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..language import say
from .place_words import with_spoken_plays


class TriktrakError(Exception):
    """The base of every error that input can cause.

    `code` names the cause for programs, `values` holds the details, and `str()` says it in words.
    """

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code)
        self.code = code
        self.values = values

    def __str__(self) -> str:
        return say(f"error.{self.code}", **with_spoken_plays(self.values))


class UnreadableError(TriktrakError, ValueError):
    """Text that is not an ID, a roll or a play."""


class InvalidPositionError(TriktrakError, ValueError):
    """A position that no game can reach."""


class IllegalPlayError(TriktrakError, ValueError):
    """A play that the rules forbid. `code` names the rule."""


class AmbiguousPlayError(TriktrakError, ValueError):
    """A play that could mean several legal ones, which are in `plays`."""

    @property
    def plays(self) -> tuple[Any, ...]:
        """Each `Play` that fits the text."""
        return tuple(self.values["plays"])


class InvalidOptionError(TriktrakError, ValueError):
    """An unknown name, or a value out of range."""


class FileError(TriktrakError, ValueError):
    """A match file that cannot be read, or a match that a format cannot hold."""


class MissingExtraError(TriktrakError, ImportError):
    """An optional package that is not installed. The message has the command that installs it."""


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Turn the failed import of an optional package into a MissingExtraError."""
    try:
        yield
    except ImportError as error:
        module = (error.name or extra).partition(".")[0]
        raise MissingExtraError("missing_extra", module=module, extra=extra) from error


def excerpt(value: object, limit: int = 60) -> str:
    """Return a user's input in quotes, on one line, and short enough for a message."""
    try:
        text = repr(value[: limit + 1] if isinstance(value, str) else value)
    except ValueError:  # an integer too long for Python to write
        return "..."
    return text if len(text) <= limit + 2 else f"{text[:limit]}..."
