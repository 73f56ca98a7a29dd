"""The words that players read. Other packages give only a code and its values."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = {"en": "English", "hu": "Magyar", "ru": "Русский", "tr": "Türkçe", "el": "Ελληνικά"}

_spoken = ContextVar("language", default="en")


@cache
def catalogue(language: str = "en", without: tuple[str, ...] = ()) -> dict[str, Any]:
    """Return each code's text. A text that depends on `count` has an entry for each plural form.

    A language is a folder, with a file for each topic. Those that fit a pattern are left out.
    """
    entries: dict[str, Any] = {}
    for path in sorted(Path(__file__).with_name(language).glob("*.json")):
        if not any(fnmatch(path.stem, pattern) for pattern in without):
            entries |= json.loads(path.read_bytes())
    return entries


def first_known(tags: Iterable[str]) -> str:
    """Return the first known language among tags like `ru-RU` or `hu_HU.UTF-8`, or English."""
    names = (re.split(r"[^a-z]", tag.strip().lower())[0] for tag in tags)
    return next((name for name in names if name in LANGUAGES), "en")


def language_of_environment() -> str:
    """Return the language of the user's locale, reading the variables in gettext's order."""
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return first_known(next(filter(None, settings), "").split(":"))


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use a language in this thread or task. Outside the block, the language is English."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def spoken_language() -> str:
    return _spoken.get()


def speak(language: str) -> None:
    """Change the language until the enclosing `speaking` ends."""
    _spoken.set(language)


def say(code: str, /, **values: Any) -> str:
    """Return the text for a code. A tuple or a list among the values is written as `a, b or c`."""
    entry = catalogue(_spoken.get())[code]
    text: str = entry if isinstance(entry, str) else entry[_plural_form(values["count"])]
    return text.format_map(
        {
            name: _either(value) if isinstance(value, tuple | list) else value
            for name, value in values.items()
        }
    )


def sentence(text: object) -> str:
    """Return a message with a capital letter and a full stop."""
    return f"{capitalised(str(text))}."


def capitalised(words: str) -> str:
    first = words[:1].replace("i", "İ") if _spoken.get() == "tr" else words[:1]
    return first.upper() + words[1:]


def _plural_form(count: int) -> str:
    from babel import Locale  # slow to import, and most commands need no plural

    return Locale(_spoken.get()).plural_form(count)


def _either(choices: Iterable[Any]) -> str:
    *first, last = map(str, choices)
    return say("either", first=", ".join(first), last=last) if first else last
