"""The bar and the tray in a written play. Programs and files keep to English; players need not."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Any

from ..language import LANGUAGES, catalogue, say

_ENGLISH = re.compile(r"^(?:bar|off)$|\bbar(?=/)|(?<=/)off\b")
_PLAY_VALUES = ("source", "target", "play", "example", "choices")
# Cyrillic х and і are read as Roman numerals, and Turkish has a second i.
_ALIKE = str.maketrans({"х": "x", "і": "i", "ı": "i"})


def in_spoken_words(written: str) -> str:
    """Return a play, or the name of one point, with `bar` and `off` in the current language."""
    return _ENGLISH.sub(lambda word: say(f"notation.{word[0]}"), written)


def with_spoken_plays(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values of an error or a warning, with its plays and points as they are shown."""

    def spoken(value: Any) -> Any:
        if isinstance(value, tuple | list):
            return [*map(spoken, value)]
        return in_spoken_words(value) if isinstance(value, str) else value

    return {name: spoken(each) if name in _PLAY_VALUES else each for name, each in values.items()}


def english_for(typed: str) -> str | None:
    """Return `bar`, `off` or `no play` for the words that any language shows for it."""
    return _meanings().get(_folded(typed))


@cache
def _meanings() -> dict[str, str]:
    codes = {"notation.bar": "bar", "notation.off": "off", "advice.no_play": "no play"}
    return {
        _folded(catalogue(language)[code]): english
        for language in LANGUAGES
        for code, english in codes.items()
    }


def _folded(words: str) -> str:
    """Leave out what a hasty typist does: capitals, accents and brackets."""
    letters = unicodedata.normalize("NFKD", words.casefold())
    return "".join(filter(str.isalnum, letters)).translate(_ALIKE)
