"""Finding the table in a CSV file, and keeping a name from being taken for anything but text."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice
from typing import NamedTuple

from ..rules.errors import FileError, excerpt
from .spreadsheet_words import column_of, folded, month_of

COLUMNS = "date", "winner", "loser", "length", "rules"
_NEEDED = COLUMNS[:4]
_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_MOST_TITLE_ROWS, _LONGEST_TOP = 100, 1 << 16
_TOTALS = {"total", "totals", "sum", "osszesen", "итого", "всего", "toplam", "συνολο"}
_TRUTHS = {"true", "false", "igaz", "hamis", "истина", "ложь", "dogru", "yanlis"}
# A program that expects the other separator cuts a name there, in spite of its quotes.
_AFTER_SEPARATOR = r"""(?<=[,;]){}(?=[ '"]*[-=+@])"""
_UNMARKED, _MARKED = (re.compile(_AFTER_SEPARATOR.format(mark)) for mark in ("", "'"))


class Headings(NamedTuple):
    row: int
    cells: list[str]
    places: dict[str, int]  # of each column
    separator: str


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]  # one for each of COLUMNS
    is_too_wide: bool


def read_table(text: str) -> tuple[Headings, Iterator[Row]]:
    """Return the headings, and the rows under them that are not blank."""
    separators = _SEPARATORS
    if stated := _SEPARATOR_LINE.match(text):
        text = text[stated.end() :]
        separators += stated[1].strip('" ')
    found = (each for mark in separators for each in _candidates(text[:_LONGEST_TOP], mark))
    headings = max(found, key=lambda each: len(each.places.keys() & _NEEDED), default=None)
    if headings is None or len(headings.places) < 2:
        raise FileError("no_headings")
    if missing := tuple(column for column in _NEEDED if column not in headings.places):
        raise FileError("missing_column", row=headings.row, names=missing)
    named = [column_of(cell) for cell in headings.cells]
    for place in headings.places.values():
        if named.count(named[place]) > 1:
            raise FileError("column_twice", row=headings.row, name=excerpt(headings.cells[place]))
    return headings, _rows(text, headings)


def _candidates(top: str, separator: str) -> Iterator[Headings]:
    rows = csv.reader(StringIO(top), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        for number, cells in enumerate(islice(rows, _MOST_TITLE_ROWS + 1), 1):
            named = [(found, at) for at, cell in enumerate(cells) if (found := column_of(cell))]
            places = {column: at for (column, _), at in sorted(named, reverse=True)}
            yield Headings(number, cells, places, separator)


def _rows(text: str, headings: Headings) -> Iterator[Row]:
    lines = [*StringIO(text), "\n"]
    reader = csv.reader(lines, delimiter=headings.separator, skipinitialspace=True)
    places = [headings.places.get(column) for column in COLUMNS]
    width, number, start = len(headings.cells), 0, 0
    try:
        for cells in reader:
            # A stray quote would swallow the rows after it, so a cell of several lines is checked.
            if reader.line_num > start + 1:
                list(csv.reader(lines[start : reader.line_num], reader.dialect, strict=True))
            number, start = number + 1, reader.line_num
            if number <= headings.row or not any(cells) or cells == headings.cells:
                continue
            ours = tuple(
                "" if at is None or at >= len(cells) else " ".join(cells[at].split())
                for at in places
            )
            if any(ours) and not _is_total(ours):
                yield Row(number, ours, any(map(str.strip, cells[width:])))
    except csv.Error as error:
        raise FileError("open_quote", row=number + 1) from error


def _is_total(cells: tuple[str, ...]) -> bool:
    return not cells[2] and folded("".join(cells[:2])[:100]).rstrip(":") in _TOTALS


def as_text(name: str) -> str:
    """Return a name with an apostrophe before whatever could pass for a formula, number or date."""
    name = _UNMARKED.sub("'", name)
    return f"'{name}" if _passes_for_a_value(name) else name


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    if "'" not in cell:
        return cell
    return _MARKED.sub("", cell.removeprefix("'") if _passes_for_a_value(cell) else cell)


def _passes_for_a_value(name: str) -> bool:
    text = folded(name.lstrip("'"))
    if not text[:1].isalpha() or text in _TRUTHS:
        return True
    words = re.findall(r"[^\W\d]+", text)
    return any(map(str.isdigit, text)) and all(map(month_of, words))
