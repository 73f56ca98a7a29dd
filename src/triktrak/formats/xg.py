"""Reading eXtreme Gammon's `.xg` and `.xgp`.

The layout is Xavier Dufaure de Citres's, as Michael Petch recorded it in xgdatatools.
"""

import struct
import zlib
from contextlib import suppress
from datetime import date, timedelta
from itertools import takewhile

from striprtf.striprtf import rtf_to_text

from ..rules.board import BAR, OFF
from ..rules.errors import FileError
from ..rules.game import Call, Colour
from ..rules.position import Position
from ..rules.roll import Roll
from .limits import BYTES_PER_TURN, LimitCounter
from .text import decode
from .transcript import (
    CallEntry,
    CommentEntry,
    GameTranscript,
    RollEntry,
    SetUpEntry,
    Transcript,
    moves_text,
    named_rules,
    signed_checkers,
    stated_cube,
)
from .xg_archive import RECORD, field, member, short_text, wide_text

SIGNATURE = b"RGMH"

_MATCH, _GAME, _CUBE, _PLAY, _GAME_END = range(5)
_MONEY, _MOST_DOUBLINGS = 99999, 29
# These are the versions of the format that added some fields.
_WITH_CUBE_LIMIT, _WITH_WIDE_TEXT_AND_EDITS, _WITH_AUTOMATIC_DOUBLES = 8, 24, 26
_VARIATIONS = ("backgammon", "nackgammon", "hypergammon", "longgammon")
_ANSWERS = {0: Call.PASS, 1: Call.TAKE, 2: Call.BEAVER}


def read_xg(data: bytes, encoding: str | None, counter: LimitCounter) -> Transcript:
    try:
        content = member(data, "temp.xg", counter.budget)
        records = [content[at : at + RECORD] for at in range(0, len(content), RECORD)]
        if records[0][8] != _MATCH or records[0][556:560] != b"DMLI":
            raise FileError("damaged_xg")
        comments = member(data, "temp.xgc", counter.budget)
        counter.budget.spend(len(comments) // BYTES_PER_TURN)
        return _Reader(records[0], decode(comments), encoding).read(records[1:], counter)
    except (struct.error, zlib.error, IndexError) as error:
        raise FileError("damaged_xg") from error


def _header(record: bytes, version: int, encoding: str | None) -> Transcript:
    length, variation, crawford, jacoby, beavers = field("2I3?", record, 92)
    doublings = field("i", record, 612) if version >= _WITH_CUBE_LIMIT else 0
    left, right, details = "", "", {}
    if version >= _WITH_WIDE_TEXT_AND_EDITS:
        left, right = wide_text(record, 880), wide_text(record, 1138)
        places = {"event": 622, "place": 1396, "round": 1654}
        details = {name: wide_text(record, at) for name, at in places.items()}
    with suppress(OverflowError, ValueError):
        if days := int(field("d", record, 128)):
            details["date"] = str(date(1899, 12, 30) + timedelta(days))
    return Transcript(
        named_rules(_VARIATIONS[variation]),
        0 if length == _MONEY else length,
        (left or short_text(record, 9, encoding), right or short_text(record, 50, encoding)),
        stated_cube(jacoby, beavers, 2**doublings if 0 < doublings <= _MOST_DOUBLINGS else None),
        crawford,
        details,
    )


class _Reader:
    def __init__(self, header: bytes, comments: str, encoding: str | None) -> None:
        self._header, self._version = header, field("i", header, 552)
        self._transcript = _header(header, self._version, encoding)
        self._comments = dict(enumerate(comments.split("\n")))
        self._automatic_doubles = 0  # in this game; the cubes in its records leave them out
        self._on_the_roll: list[CommentEntry] = []  # comments on a choice not to double

    def read(self, records: list[bytes], counter: LimitCounter) -> Transcript:
        transcript = self._transcript
        for record in records:
            if record[8] != _PLAY:
                self._keep_comments_on_no_roll()
            if record[8] == _GAME:
                counter.count_game()
                self._begin_game(record)
            elif record[8] in (_CUBE, _PLAY):
                counter.count_turn()
                self._read_turn(record, transcript.games[-1])
            elif record[8] == _GAME_END:
                winner, points, ending = field("3i", record, 24)
                if ending % 100 > 3:
                    transcript.warn("unknown_ending", stated=points)
                if winner and points > 0:
                    notes = transcript.games[-1]
                    notes.winner, notes.points = _colour(winner), points
        self._keep_comments_on_no_roll()
        return transcript

    def _keep_comments_on_no_roll(self) -> None:
        if self._on_the_roll:
            self._transcript.games[-1].entries += self._on_the_roll
            self._on_the_roll = []

    def _comments_of(self, layout: str, record: bytes, offset: int) -> list[CommentEntry]:
        """Return a record's comments. Each is a line of rich text, named by its number."""
        numbers = struct.unpack_from(f"<{layout}", record, offset)
        lines = filter(None, (self._comments.pop(number, "") for number in numbers))
        texts = (line.replace("\1\2", "\n") for line in lines)
        try:
            return [CommentEntry(rtf_to_text(text, errors="replace")) for text in texts]
        except (ValueError, LookupError, OverflowError, TypeError):
            self._transcript.leave_out("comment")
            return []

    def _begin_game(self, record: bytes) -> None:
        notes = GameTranscript(None, _score(record), bool(record[20]))
        doubles = field("i", record, 64) if self._version >= _WITH_AUTOMATIC_DOUBLES else 0
        is_real = 0 < doubles <= _MOST_DOUBLINGS and not self._transcript.length
        self._automatic_doubles = doubles if is_real else 0
        notes.cube = 2**self._automatic_doubles, None
        notes.entries += self._comments_of("2i", self._header, 576) + self._comments_of(
            "2i", record, 56
        )
        self._transcript.games.append(notes)

    def _read_turn(self, record: bytes, notes: GameTranscript) -> None:
        is_play = record[8] == _PLAY
        board_at, mover_at, cube_at, edit_at = (9, 64, 108, 2528) if is_play else (36, 12, 32, 296)
        mover = _colour(field("i", record, mover_at))
        if notes.starter is None or (
            self._version >= _WITH_WIDE_TEXT_AND_EDITS and record[edit_at]
        ):
            board, cube = field("26b", record, board_at), field("i", record, cube_at)
            notes.entries.append(self._set_up(board, mover, cube, is_first=not notes.starter))
            notes.starter = notes.starter or mover
        if not is_play:
            calls = _calls(record, mover)
            self._on_the_roll = self._comments_of("i", record, 292)
            if calls:
                notes.entries += [*calls[:1], *self._on_the_roll, *calls[1:]]
                self._on_the_roll = []
            return
        if all(1 <= die <= 6 for die in field("2i", record, 100)):
            notes.entries.append(_turn(record, mover, Roll(*field("2i", record, 100))))
        notes.entries += self._on_the_roll + self._comments_of("i", record, 2524)
        self._on_the_roll = []
        if field("i", record, 188):
            self._transcript.leave_out("analysis")

    def _set_up(
        self, board: tuple[int, ...], mover: Colour, cube: int, is_first: bool
    ) -> SetUpEntry:
        checkers = signed_checkers(board, Colour.WHITE)
        usual = [*Position.start(self._transcript.rules).to_points()]
        is_usual = not any(board) or (is_first and [*checkers.values()] == usual)
        entry = SetUpEntry(None, None if is_usual else checkers, mover)
        if not 0 < abs(cube) <= _MOST_DOUBLINGS:
            return entry
        return entry._replace(cube=2 ** (abs(cube) + self._automatic_doubles), owner=_colour(cube))


def _score(record: bytes) -> tuple[int, int]:
    white, black = field("2I", record, 12)
    return white, black


def _colour(sign: int) -> Colour:
    return Colour.WHITE if sign > 0 else Colour.BLACK


def _calls(record: bytes, mover: Colour) -> list[CallEntry]:
    """Return a record's double, and any answers to it, to a beaver and to a raccoon."""
    doubled, *answers = field("4i", record, 16)
    calls = [CallEntry(None, mover, Call.DOUBLE)] * (doubled == 1)
    for answer, colour in zip(answers, (mover.other, mover, mover.other), strict=True):
        if calls and calls[-1].call in (Call.DOUBLE, Call.BEAVER) and answer in _ANSWERS:
            calls.append(CallEntry(None, colour, _ANSWERS[answer]))
        else:
            break
    return calls


def _turn(record: bytes, mover: Colour, roll: Roll) -> RollEntry:
    if not record[2308]:
        return RollEntry(None, mover, roll, None)
    ends = field("8i", record, 68)
    pairs = takewhile(lambda pair: 0 <= pair[0] < BAR, zip(ends[::2], ends[1::2], strict=True))
    legs = [(source + 1, max(target + 1, OFF)) for source, target in pairs if source != target]
    after = signed_checkers(field("26b", record, 35), mover)
    return RollEntry(None, mover, roll, moves_text(legs), after if any(after.values()) else None)
