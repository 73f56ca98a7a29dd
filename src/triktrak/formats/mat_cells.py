"""The rows of a text match: where their cells start, and whose each one is."""

import re
from statistics import median
from typing import NamedTuple

from ..rules.game import Call, Colour

CALLS = {
    **dict.fromkeys(("doubles", "redoubles"), Call.DOUBLE),
    **dict.fromkeys(("takes", "accepts"), Call.TAKE),
    **dict.fromkeys(("drops", "passes", "rejects"), Call.PASS),
    **dict.fromkeys(("beavers", "raccoons"), Call.BEAVER),
}

_USUAL_DIVIDE = 20
_ROW_NUMBER = re.compile(r"\s*[0-9]+\s*[).]")
_CELL = re.compile(
    r"illegal\s++play\s*+\([^()]*+\)"  # skipped whole, since it holds names
    rf"|(?<![\w/])(?:([1-6]{{2}})\s*+:|({'|'.join(CALLS)}|wins|loss?es|resign(?:s|ed)?)\b)",
    re.I,
)


class Cell(NamedTuple):
    column: int
    head: str  # the dice, or the first word
    rest: str
    is_padded: bool  # more than one character of white space comes before it

    @property
    def is_action(self) -> bool:
        return self.head.isdigit() or self.head in CALLS


class Row(NamedTuple):
    line: int
    cells: list[Cell]
    is_numbered: bool
    is_indented: bool


def read_row(number: int, line: str) -> Row | None:
    heads = [found for found in _CELL.finditer(line) if found.lastindex]
    is_numbered = bool(_ROW_NUMBER.match(line))
    if not heads or (line[: heads[0].start()].strip() and not is_numbered):
        return None
    ends = [found.start() for found in heads[1:]] + [len(line)]
    cells = [
        Cell(
            len((before := line[: found.start()]).expandtabs()),
            (found[1] or found[2]).lower(),
            line[found.end() : end].strip(),
            len(before) - len(before.rstrip()) > 1,
        )
        for found, end in zip(heads, ends, strict=True)
    ]
    return Row(number, cells, is_numbered, line[0].isspace())


class Columns:
    """Tells the side of a cell that is alone in its row, if the file's spacing still shows it."""

    def __init__(self, games: list[list[Row]]) -> None:
        rows = [row for game in games for row in game]
        pairs = [row.cells for row in rows if len(row.cells) == 2]
        middles = [(left.column + right.column) / 2 for left, right in pairs]
        self._divide = median(middles or [_USUAL_DIVIDE])
        self._are_kept = 2 * sum(right.is_padded for _, right in pairs) >= len(pairs)
        self._has_indents = any(row.is_indented for row in rows)

    def sides(self, row: Row, opens_a_game: bool) -> list[Colour | None]:
        first, *others = row.cells
        if self._are_kept and first.column >= self._divide:
            sides = [Colour.BLACK]
        elif others:
            sides = [Colour.WHITE, Colour.BLACK]
        elif opens_a_game:
            sides = [Colour.BLACK]  # a left cell would have been answered in its row
        else:
            sides = [Colour.WHITE] * (self._are_kept and (row.is_numbered or self._has_indents))
        return [*sides, *[None] * (len(row.cells) - len(sides))]
