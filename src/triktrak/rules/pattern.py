"""Some of one side's checkers, as a search asks for them."""

import re
from typing import NamedTuple

from .board import BAR, OFF
from .errors import UnreadableError, excerpt

_PART = re.compile(r"(bar|off|[0-9]{1,2})(?:([:=])([0-9]{1,2}))?")
_MOST_CHECKERS = 15


class Demand(NamedTuple):
    point: int  # in that side's own numbering
    checkers: int
    is_exact: bool = False  # or else there may be more


def read_pattern(text: str) -> tuple[Demand, ...]:
    """Read a text like `6:2 5=0 bar`: two or more on the 6, none on the 5, and any on the bar."""
    demands = []
    for part in text.lower().replace(",", " ").split():
        if not (found := _PART.fullmatch(part)):
            raise UnreadableError("bad_pattern", text=excerpt(part))
        point, count = int({"bar": BAR, "off": OFF}.get(found[1], found[1])), int(found[3] or 1)
        if point > BAR or count > _MOST_CHECKERS:
            raise UnreadableError("bad_pattern", text=excerpt(part))
        demands.append(Demand(point, count, found[2] == "="))
    return tuple(demands)
