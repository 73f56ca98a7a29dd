"""Reading text matches in the style of Jellyfish: `.mat` and `.txt`."""

import re
from collections.abc import Iterator

from ..rules.board import BAR
from ..rules.errors import excerpt
from ..rules.game import Colour
from ..rules.record import Oddity
from ..rules.roll import Roll
from .limits import Census
from .mat_cells import CALLS, Cell, Columns, Row, read_row
from .transcript import (
    Checkers,
    GameNotes,
    Said,
    Transcript,
    Turn,
    named_rules,
    signed_checkers,
    stated_cube,
)

TAGS = {
    "event": "Event",
    "round": "Round",
    "place": "Site",
    "date": "EventDate",
    "annotator": "Transcriber",
}
SNOWIE_FIELDS = 40

_LONGEST_LINE = 600
_TAG = re.compile(r';? ?\[ ?([a-z][a-z0-9 ]*?) ?"(.*)" ?\]', re.I)
_LENGTH = re.compile(r"([0-9]{1,6}) ?-? ?points? match|money (?:session|game)|unlimited \w+", re.I)
_GAME = re.compile(r"game ?[0-9]+ ?:?", re.I)
_SCORES = re.compile(r"(.*?) ?: ?([0-9]{1,9}) (.*?) ?: ?([0-9]{1,9})")


def is_text_match(text: str) -> bool:
    start = r"game\s*[0-9]+\s*$|[0-9]{1,6}\s*-?\s*points?\s+match|1\s*\)\s*[1-6]{2}\s*:"
    return any(re.match(start, line, re.I) for line in _tidy_lines(text))


def read_text_matches(text: str) -> list[Transcript]:
    """A file may hold several matches, one after another."""
    census, reader = Census(), _MatchReader()
    readers = [reader]
    for number, raw in enumerate(text.split("\n"), 1):
        if raw.isspace() or not raw:
            continue
        line = _tidy(raw)
        length, tag = _LENGTH.fullmatch(line), _TAG.fullmatch(line)
        if length and reader.rows:
            readers.append(reader := _MatchReader(reader.later_tags))
        if length:
            reader.length = int(length[1] or 0)
        elif tag:
            tags = reader.later_tags if reader.rows else reader.tags
            tags[tag[1].lower().replace(" ", "")] = tag[2]
        elif not line.startswith((";", "#")):
            reader.read(number, line, raw.rstrip()[: 10 * _LONGEST_LINE], census)
    return [each.finished() for each in readers if each.rows or each is readers[0]]


def _tidy(line: str) -> str:
    return " ".join(line[: 10 * _LONGEST_LINE].split())[:_LONGEST_LINE]


def _tidy_lines(text: str) -> Iterator[str]:
    return (_tidy(line[0]) for line in re.finditer(r"\S[^\n]*", text))


class _MatchReader:
    def __init__(self, tags: dict[str, str] | None = None) -> None:
        self.tags, self.later_tags = tags or {}, dict[str, str]()
        self.length: int | None = None
        self.rows: list[list[Row]] = []  # of each game
        self._transcript = Transcript()

    def read(self, number: int, line: str, spaced: str, census: Census) -> None:
        games = self._transcript.games
        if _GAME.fullmatch(line):
            return self._begin_game(number, census)
        is_heading = bool(games) and not (self.rows[-1] or games[-1].score)
        if is_heading and not re.match(r"1 ?\)", line) and (scores := _SCORES.fullmatch(line)):
            games[-1].score, games[-1].line = (int(scores[2]), int(scores[4])), number
            if not any(self._transcript.players):
                self._transcript.players = scores[1], scores[3]
        elif row := read_row(number, spaced):
            if not games:
                self._begin_game(number, census)
            self.rows[-1].append(row)
            for _ in row.cells:
                census.turn()
        elif games and re.search(r"[^\W0-9]", line):
            self._transcript.note("unread_line", number, text=excerpt(line))
        return None

    def _begin_game(self, number: int, census: Census) -> None:
        census.game()
        self._transcript.games.append(GameNotes(number))
        self.rows.append([])

    def finished(self) -> Transcript:
        transcript, tags = self._transcript, self.tags
        is_on = {name: value.strip().lower() in ("on", "yes") for name, value in tags.items()}
        limit = _number(tags.get("cubelimit", ""))
        transcript.rules = named_rules(tags.get("variation", ""))
        transcript.cube = stated_cube(is_on.get("jacoby", False), is_on.get("beaver", False), limit)
        transcript.has_crawford_rule = is_on.get("crawford", True)
        transcript.details = {name: tags.get(tag.lower(), "") for name, tag in TAGS.items()}
        transcript.length = self.length or 0
        if self.length is None:
            transcript.oddities.append(Oddity("no_length", None, None, {}))
        columns = Columns(self.rows)
        for notes, rows in zip(transcript.games, self.rows, strict=True):
            _fill_in(notes, rows, columns)
        return transcript


def _fill_in(notes: GameNotes, rows: list[Row], columns: Columns) -> None:
    for row in rows:
        opens = row is rows[0] and len(rows) > 1 and rows[1].cells[0].is_action
        for cell, side in zip(row.cells, columns.sides(row, opens), strict=True):
            if cell.head.isdigit():
                notes.entries.append(_turn(row.line, side, cell))
            elif cell.is_action:
                notes.entries.append(Said(row.line, side, CALLS[cell.head], _number(cell.rest)))
            elif cell.head == "wins":
                notes.winner, notes.points, notes.result_line = side, _number(cell.rest), row.line
                notes.claims_match = "match" in cell.rest.lower()
            else:
                notes.resigner, notes.result_line = side, notes.result_line or row.line
                notes.points = notes.points or _number(cell.rest)


def _number(text: str) -> int | None:
    found = re.search(r"[0-9]{1,9}", text)
    return int(found[0]) if found else None


def _turn(line: int, side: Colour | None, cell: Cell) -> Turn:
    roll = Roll.parse(cell.head)
    if cell.rest.startswith("??"):
        return Turn(line, side, roll, None)
    if side and (leaves := _snowie_checkers(cell.rest, side.other)):
        return Turn(line, side, roll, None, leaves)
    return Turn(line, side, roll, cell.rest)


def _snowie_checkers(text: str, next_player: Colour) -> Checkers | None:
    """The board of a cell `Illegal play (…)`. It is counted from the end, past the names."""
    fields = "".join(text.split()).rstrip(";)").split(";")
    counts = fields[-BAR - 3 : -2]
    if len(fields) < SNOWIE_FIELDS or not all(re.fullmatch("-?[0-9]{1,2}", n) for n in counts):
        return None
    own_bar, *points, other_bar = map(int, counts)
    return signed_checkers([-abs(other_bar), *points, abs(own_bar)], next_player)
