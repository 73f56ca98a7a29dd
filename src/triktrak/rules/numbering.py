"""Names of points: 24 to 1, or the Arabic and Roman lines, which need the mover's colour."""

from collections.abc import Callable
from typing import Literal

from .board import BAR, OFF
from .errors import InvalidOptionError, UnreadableError, excerpt
from .place_words import english_for

Lines = Literal["white", "black"] | None
Names = tuple[str, ...]  # of the mover's points, from off to the bar

_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_ARABIC = tuple(str(line) for line in range(1, 13))
_NAMES: dict[Lines, Names] = {
    None: ("off", *(str(point) for point in range(1, BAR)), "bar"),
    "white": ("off", *_ARABIC, *_ROMAN[::-1], "bar"),
    "black": ("off", *_ROMAN, *_ARABIC[::-1], "bar"),
}
_ALIASES = {
    **dict.fromkeys(("b", "25"), BAR),
    **dict.fromkeys(("o", "0", "yard", "udvar", "двор"), OFF),
}


def point_names(lines: Lines) -> Names:
    """Return the name of each of the mover's points, from off to the bar."""
    if not (lines is None or (isinstance(lines, str) and lines in _NAMES)):
        raise InvalidOptionError("unknown_lines", name=excerpt(lines))
    return _NAMES[lines]


def opponents_numbers(facing: Callable[[int], int]) -> Names:
    """Return the mover's points as the opponent numbers them. `facing` is the ruleset's."""
    return "off", *(str(facing(point)) for point in range(1, BAR)), "bar"


def read_point(word: str, lines: Lines) -> int:
    names = [name.lower() for name in point_names(lines)]
    plain = word.lower().lstrip("0") or "0"
    if plain in names:
        return names.index(plain)
    if plain in _ALIASES:
        return _ALIASES[plain]
    if (english := english_for(word)) in names:
        return names.index(english)
    if lines is None and word.upper() in _ROMAN:
        raise UnreadableError("roman_without_lines", text=excerpt(word))
    raise UnreadableError("no_such_point" if lines is None else "no_such_line", text=excerpt(word))
