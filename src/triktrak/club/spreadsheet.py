"""A club's results as a CSV file, read as people save it."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from io import StringIO
from itertools import islice
from typing import Literal, NamedTuple

from ..formats.limits import MB, check_size
from ..formats.text import checked_encoding, decode
from ..language import say, spoken_language
from ..rules.errors import FileError, InvalidOptionError, TriktrakError, excerpt
from ..rules.match import LONGEST_MATCH
from ..rules.variants import RULESETS
from .names import checked_name, name_key
from .spreadsheet_cells import COLUMNS, Row, as_text, from_text, read_table
from .spreadsheet_dates import Written, days_by_order, order_of
from .spreadsheet_words import folded, game_of

MOST_ROWS, LARGEST_SPREADSHEET = 200_000, 16 * MB
_FAULTS_NAMED = 5
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # .xlsx and .ods; .xls
_LENGTH = re.compile(
    r"(?:to |до )?([0-9]{1,3})(?:[.,]0*)?[ -]?"
    r"(?:(?:p|pts?|point\w*|pont\w*|очк\w*|puan\w*|sayi\w*|ποντ\w*)\.?(?: match)?)?"
)
_FORMULA_ERROR = re.compile(r"#(?:N/A|[^\W\d]+(?:/0)?[!?])")  # such as #REF! and #NAME?


class Line(NamedTuple):
    """One match. `row` is where a spreadsheet shows it, counting from 1."""

    day: date
    winner: str
    loser: str
    length: int
    rules: str
    row: int


@dataclass
class _Faults:
    """The bad rows. They are put in words only when shown, so in the reader's language."""

    first: list[tuple[int, TriktrakError]] = field(default_factory=list)
    others: int = 0

    def add(self, row: int, cause: TriktrakError) -> None:
        if len(self.first) < _FAULTS_NAMED:
            self.first.append((row, cause))
        else:
            self.others += 1

    def __str__(self) -> str:
        named = [say("spreadsheet.row", row=row, cause=cause) for row, cause in self.first]
        if self.others:
            named.append(say("spreadsheet.more", number=self.others))
        return "; ".join(named)


def read_results(
    content: bytes,
    rules: str = "backgammon",
    encoding: str | None = None,
    dates: Literal["dmy", "mdy"] | None = None,
) -> list[Line]:
    """Return the matches in the file's order, or raise if any row is bad.

    `rules` is the game of a row that names none. `dates` says if the day or the month is first.
    """
    if (game := game_of(rules)) is None:
        raise InvalidOptionError("unknown_rules", name=excerpt(rules), choices=tuple(RULESETS))
    if dates not in (None, "dmy", "mdy"):
        raise InvalidOptionError("bad_date_order", text=excerpt(dates))
    check_size(len(content), LARGEST_SPREADSHEET, "spreadsheet_too_large")
    if content.startswith(_WORKBOOKS):
        raise FileError("workbook")
    headings, found = read_table(decode(content, checked_encoding(encoding)))
    rows = list(islice(found, MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise FileError("too_many_rows", limit=MOST_ROWS)

    is_hungarian = folded(headings.cells[headings.places["loser"]]).strip() == "vesztes"
    written: dict[str, Written] = {}
    for number, (text, *_), _ in rows:
        if text not in written:
            written[text] = Written(text, number, days_by_order(text, is_hungarian))
    order = dates or order_of(written.values())
    return _lines(rows, {text: each.days.get(order) for text, each in written.items()}, game)


def _lines(rows: list[Row], days: dict[str, date | None], usual_game: str) -> list[Line]:
    # A column headed "Game" may only number the rows.
    names_games = any(row.cells[-1].strip("0123456789.") for row in rows)
    # Names, lengths and games repeat, so each is read once.
    name_of, key_of = cache(_name), cache(name_key)
    length_of, rules_of = cache(_length), cache(_game)

    def line_of(row: Row) -> Line:
        when, winner, loser, length, game = row.cells
        if row.is_too_wide:
            raise FileError("row_too_wide")
        if "" in row.cells[:-1]:
            raise FileError("empty_cell", name=COLUMNS[row.cells.index("")])
        if (day := days[when]) is None:
            raise FileError("not_a_date", text=excerpt(when))
        winner, loser = name_of(winner), name_of(loser)
        if key_of(winner) == key_of(loser):
            raise FileError("winner_is_loser", name=excerpt(winner))
        game = rules_of(game) if game and names_games else usual_game
        return Line(day, winner, loser, length_of(length), game, row.number)

    lines, faults = [], _Faults()
    for row in rows:
        try:
            lines.append(line_of(row))
        except TriktrakError as error:
            faults.add(row.number, error)
    if faults.first:
        raise FileError("bad_rows", rows=faults)
    return lines


def _name(cell: str) -> str:
    if _FORMULA_ERROR.fullmatch(cell):
        raise FileError("formula_error", text=excerpt(cell))
    return checked_name(from_text(cell[:1000]))


def _length(cell: str) -> int:
    found = _LENGTH.fullmatch(folded(cell[:100]))
    if not (found and 1 <= int(found[1]) <= LONGEST_MATCH):
        raise FileError("not_a_length", text=excerpt(cell), limit=LONGEST_MATCH)
    return int(found[1])


def _game(cell: str) -> str:
    if (game := game_of(cell)) is None:
        raise FileError("not_a_game", text=excerpt(cell))
    return game


def write_results(lines: Iterable[Line]) -> bytes:
    """Return a CSV file in UTF-8, with the mark by which Excel knows that encoding."""
    text, cell_of = StringIO(), cache(as_text)
    # In each of the other languages, a comma is the decimal point and Excel expects semicolons.
    writer = csv.writer(text, delimiter="," if spoken_language() == "en" else ";")
    writer.writerow(COLUMNS)
    writer.writerows(
        (line.day.isoformat(), cell_of(line.winner), cell_of(line.loser), line.length, line.rules)
        for line in lines
    )
    return text.getvalue().encode("utf-8-sig")
