"""Splitting the rows of a text match into cells, and telling whose each cell is."""

import re
from statistics import median
from typing import NamedTuple

from ..rules.game import Call, Colour

_BARE_VERBS = {
    **dict.fromkeys(("double", "redouble"), Call.DOUBLE),
    **dict.fromkeys(("take", "accept"), Call.TAKE),
    **dict.fromkeys(("drop", "pass", "reject"), Call.PASS),
    **dict.fromkeys(("beaver", "raccoon"), Call.BEAVER),
}
_THIRD_PERSON_VERBS = {
    f"{word}{'e' * (word == 'pass')}s": call for word, call in _BARE_VERBS.items()
}
CALLS = _BARE_VERBS | _THIRD_PERSON_VERBS

_USUAL_DIVIDE, _NARROWEST_COLUMN = 20, 10
_ROW_NUMBER = re.compile(r"\s*[0-9]+\s*[).]")
_ROW_START = re.compile(r"\s*+(?:[0-9]+[).]\s*)?")
_CELL = re.compile(
    r"illegal\s++play\s*+\([^()]*+\)"  # skipped whole, since it holds names
    r"|(?<![\w/?])(?:([0-6?]-?[0-6?]|\?)\s*+:(?: ?pass\b)?"  # there, a pass is no move
    rf"|((?:{'|'.join(_THIRD_PERSON_VERBS)}|wins|loss?es|resign(?:s|ed)?)\b"
    rf"|(?:{'|'.join(_BARE_VERBS)})\b(?! (?!to |take|pass|drop)[a-z])))",  # not in a sentence
    re.I,
)
# On a score sheet no colon follows the dice, and a roll that cannot be played may stand alone.
_PLACE = r"(?:bar|b|[0-9]{1,2})"
_BARE_DICE = re.compile(
    rf"(?<![^\s).])(?:([1-6]-?[1-6])[ \t](?=\s*+(?:{_PLACE}/|(?:cannot|can't|no|fans?|dances?)\b))"
    rf"|([1-6]{{2}})(?:[ \t](?=\s*+{_PLACE}-)|$))",
    re.I,
)


class Cell(NamedTuple):
    column: int
    head: str  # the dice, or the first word
    rest: str
    is_padded: bool  # more than one character of white space comes before it

    @property
    def is_roll(self) -> bool:
        return not self.head.isalpha()

    @property
    def is_action(self) -> bool:
        return self.is_roll or self.head in CALLS


class Row(NamedTuple):
    line: int
    cells: list[Cell]
    is_numbered: bool
    is_indented: bool
    is_bare: bool  # no colon follows its dice


def read_row(number: int, line: str, is_on_a_sheet: bool = False) -> Row | None:
    first = None if ":" in line else _BARE_DICE.search(line)
    is_alone = first and first.end() == len(line)  # Off a sheet, it may be a page number.
    if is_bare := bool(first and _ROW_START.fullmatch(line, 0, first.start())):
        if is_alone and not is_on_a_sheet:
            return None
        line = _BARE_DICE.sub(lambda dice: f"{dice[1] or dice[2]}:", line)
    heads = [found for found in _CELL.finditer(line) if found.lastindex]
    is_numbered = bool(_ROW_NUMBER.match(line))
    if not heads or (line[: heads[0].start()].strip() and not is_numbered):
        return None
    ends = [found.start() for found in heads[1:]] + [len(line)]
    cells = [
        Cell(
            len((before := line[: found.start()]).expandtabs()),
            (found[1] or found[2]).lower().replace("-", ""),
            line[found.end() : end].strip(),
            len(before) - len(before.rstrip()) > 1,
        )
        for found, end in zip(heads, ends, strict=True)
    ]
    return Row(number, cells, is_numbered, line[0].isspace(), is_bare)


class Columns:
    """Tells whose a lone cell in a row is, if the file's spacing still shows that."""

    def __init__(self, games: list[list[Row]]) -> None:
        rows = [row for game in games for row in game]
        pairs = [row.cells for row in rows if len(row.cells) == 2]
        middles = [(left.column + right.column) / 2 for left, right in pairs]
        self._divide = median(middles or [_USUAL_DIVIDE])
        self._are_kept = 2 * sum(right.is_padded for _, right in pairs) >= len(pairs)
        self._has_indents = any(row.is_indented for row in rows)
        starts = [row.cells[0].column for row in rows if row.cells[0].is_action]
        is_narrow = len(starts) > 1 and max(starts) - min(starts) < _NARROWEST_COLUMN
        self._is_one_column = is_narrow and not any(
            right.is_roll or (left.is_roll and right.is_action) for left, right in pairs
        )

    def sides(self, row: Row, opens_a_game: bool) -> list[Colour | None]:
        first, *others = row.cells
        if self._is_one_column:
            return [None] * len(row.cells)
        if self._are_kept and first.column >= self._divide:
            sides = [Colour.BLACK]
        elif others:
            sides = [Colour.WHITE, Colour.BLACK]
        elif opens_a_game:
            sides = [Colour.BLACK]  # a left cell would have been answered in its row
        else:
            sides = [Colour.WHITE] * (self._are_kept and (row.is_numbered or self._has_indents))
        return [*sides, *[None] * (len(row.cells) - len(sides))]
