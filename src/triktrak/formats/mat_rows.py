"""The rows of one game of a text match, and the lines between them, as a transcript's entries."""

import re
from dataclasses import dataclass, field

from ..rules.board import BAR
from ..rules.game import Cause, Colour
from ..rules.ids import xgid_counts
from ..rules.roll import Roll
from .mat_cells import CALLS, Cell, Columns, Row
from .transcript import (
    CallEntry,
    Checkers,
    CommentEntry,
    GameTranscript,
    RollEntry,
    SetUpEntry,
    signed_checkers,
)

SNOWIE_FIELDS = 40
GAME_LABEL = "Game"  # A comment on a turn is labelled `White` or `Black` instead.

_SET_POSITION = re.compile(r"set ?pos ?= ?([-a-o]{26})(?: ?/ ?-?([0-9]{1,2}))?", re.I)
_LABELLED = re.compile(rf"(white|black|{GAME_LABEL}): ?(.*)", re.I)
_NO_MOVE = re.compile(r"(?<![\w/])0 ?/ ?0\b|^(?:fans?|dances?)$", re.I)


@dataclass
class GameText:
    notes: GameTranscript
    rows: list[Row] = field(default_factory=list)
    # These are the lines that begin with a semicolon, keyed by how many rows come before them.
    comment_lines: dict[int, list[tuple[int, str]]] = field(default_factory=dict)

    def add_comment_line(self, line: int, text: str) -> None:
        self.comment_lines.setdefault(len(self.rows), []).append((line, text))

    def filled_in(self, columns: Columns) -> GameTranscript:
        rows = self.rows
        self._add([], 0)
        for count, row in enumerate(rows, 1):
            opens = count == 1 and len(rows) > 1 and rows[1].cells[0].is_action
            cells = zip(row.cells, columns.sides(row, opens), strict=True)
            self._add([*filter(None, (self._read(row.line, *each) for each in cells))], count)
        return self.notes

    def _add(self, actions: list[RollEntry | CallEntry], rows: int) -> None:
        """Add a row's actions, and the comment lines that follow it.

        A comment that names no side belongs to the row's last action.
        """
        comments: list[list[CommentEntry]] = [[] for _ in range(len(actions) or 1)]
        set_ups = []
        for line, text in self.comment_lines.get(rows, ()):
            if found := _SET_POSITION.match(text):
                cube = 2 ** int(found[2] or 0)
                checkers = signed_checkers(xgid_counts(found[1]), Colour.WHITE)
                set_ups.append(SetUpEntry(line, checkers, cube=cube if cube > 1 else None))
            elif found := _LABELLED.match(text):
                sides = [action.colour and action.colour.value for action in actions]
                side = found[1].lower()
                comments[sides.index(side) if side in sides else -1].append(CommentEntry(found[2]))
            elif re.search(r"\w", text) and not re.fullmatch(r"XGID=\S+", text, re.I):
                comments[-1].append(CommentEntry(text))
        for at, its_comments in enumerate(comments):
            self.notes.entries += [*actions[at : at + 1], *its_comments]
        self.notes.entries += set_ups[-1:]

    def _read(self, line: int, cell: Cell, side: Colour | None) -> RollEntry | CallEntry | None:
        notes = self.notes
        if cell.is_roll:
            return _turn(line, side, cell)
        if cell.is_action:
            return CallEntry(line, side, CALLS[cell.head], number_in(cell.rest))
        if cell.head == "wins":
            notes.winner, notes.points, notes.result_line = side, number_in(cell.rest), line
            notes.claims_match = "match" in cell.rest.lower()
        else:
            notes.resigner, notes.result_line = side, notes.result_line or line
            notes.points = notes.points or number_in(cell.rest)
            if cell.head.startswith("resign") and "match" in cell.rest.lower():
                notes.forfeit = Cause.LEAVING
        return None


def number_in(text: str) -> int | None:
    found = re.search(r"[0-9]{1,9}", text)
    return int(found[0]) if found else None


def _turn(line: int, side: Colour | None, cell: Cell) -> RollEntry:
    roll = Roll.parse(cell.head) if re.fullmatch("[1-6]{2}", cell.head) else None
    if cell.rest.startswith("??"):
        return RollEntry(line, side, roll, None)
    if side and (leaves := _snowie_checkers(cell.rest, side.other)):
        return RollEntry(line, side, roll, None, leaves)
    return RollEntry(line, side, roll, _NO_MOVE.sub("", cell.rest).strip())


def _snowie_checkers(text: str, next_player: Colour) -> Checkers | None:
    """Return the board in a cell `Illegal play (…)`.

    The fields are counted from the end, because the names before the board may hold semicolons.
    """
    fields = "".join(text.split()).rstrip(";)").split(";")
    counts = fields[-BAR - 3 : -2]
    if len(fields) < SNOWIE_FIELDS or not all(re.fullmatch("-?[0-9]{1,2}", n) for n in counts):
        return None
    own_bar, *points, other_bar = map(int, counts)
    return signed_checkers([-abs(other_bar), *points, abs(own_bar)], next_player)
