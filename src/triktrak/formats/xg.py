"""Reading eXtreme Gammon's `.xg` and `.xgp`.

The layout is Xavier Dufaure de Citres's, as Michael Petch recorded it in xgdatatools.
"""

import struct
import zlib
from contextlib import suppress
from datetime import date, timedelta
from itertools import takewhile
from typing import Any

from ..rules.board import BAR, OFF
from ..rules.errors import FileError
from ..rules.game import Call, Colour
from ..rules.position import Position
from ..rules.roll import Roll
from .limits import LARGEST_XG_MATCH, Census, check_size
from .text import decode
from .transcript import (
    Checkers,
    GameNotes,
    Said,
    Transcript,
    Turn,
    moves_text,
    named_rules,
    signed_checkers,
    stated_cube,
)

SIGNATURE = b"RGMH"

_TRAILER, _INDEX_ENTRY, _RECORD = 36, 532, 2560
_MATCH, _GAME, _CUBE, _PLAY, _GAME_END = range(5)
_MONEY, _FIRST_WIDE_VERSION = 99999, 24
_VARIATIONS = ("backgammon", "nackgammon", "hypergammon", "longgammon")
_ANSWERS = {0: Call.PASS, 1: Call.TAKE, 2: Call.BEAVER}


def read_xg(data: bytes) -> Transcript:
    try:
        content = _match_member(data)
        return _read_records([content[at : at + _RECORD] for at in range(0, len(content), _RECORD)])
    except (struct.error, zlib.error, IndexError) as error:
        raise FileError("damaged_xg") from error


def _field(layout: str, data: bytes, offset: int) -> Any:
    values = struct.unpack_from(f"<{layout}", data, offset)
    return values[0] if len(values) == 1 else values


def _match_member(data: bytes) -> bytes:
    checksum, _, _, index_size, members_size, is_packed = _field("6I", data[-_TRAILER:], 0)
    end = len(data) - _TRAILER
    first = end - index_size - members_size
    if first < 0 or zlib.crc32(data[first:end]) != checksum:
        raise FileError("damaged_xg")
    index = _unpacked(data[end - index_size : end], is_packed)
    for at in range(0, len(index), _INDEX_ENTRY):
        if _short_text(index, at) == "temp.xg":
            size, stored, start, _, is_plain = _field("4IB", index, at + 512)
            check_size(size, LARGEST_XG_MATCH, "unpacks_too_large")
            return _unpacked(data[first + start : first + start + stored], not is_plain)
    raise FileError("damaged_xg")


def _unpacked(data: bytes, is_packed: bool) -> bytes:
    content = zlib.decompressobj().decompress(data, LARGEST_XG_MATCH + 1) if is_packed else data
    check_size(len(content), LARGEST_XG_MATCH, "unpacks_too_large")
    return content


def _short_text(data: bytes, offset: int) -> str:
    return decode(data[offset + 1 : offset + 1 + data[offset]])


def _wide_text(data: bytes, offset: int) -> str:
    return data[offset : offset + 258].decode("utf-16-le", "replace").partition("\0")[0]


def _read_records(records: list[bytes]) -> Transcript:
    if records[0][8] != _MATCH or records[0][556:560] != b"DMLI":
        raise FileError("damaged_xg")
    transcript, census = _header(records[0]), Census()
    for record in records[1:]:
        if record[8] == _GAME:
            census.game()
            transcript.games.append(GameNotes(None, _score(record), bool(record[20])))
        elif record[8] in (_CUBE, _PLAY):
            census.turn()
            _read_turn(record, transcript)
        elif record[8] == _GAME_END:
            winner, points, ending = _field("3i", record, 24)
            if ending % 100 > 3:
                transcript.note("unknown_ending", stated=points)
            if winner and points > 0:
                transcript.games[-1].winner, transcript.games[-1].points = _colour(winner), points
    return transcript


def _header(record: bytes) -> Transcript:
    length, variation, crawford, jacoby, beavers = _field("2I3?", record, 92)
    transcript = Transcript(
        named_rules(_VARIATIONS[variation]),
        0 if length == _MONEY else length,
        (_short_text(record, 9), _short_text(record, 50)),
        stated_cube(jacoby, beavers),
        crawford,
    )
    if _field("i", record, 552) >= _FIRST_WIDE_VERSION:
        left, right = _wide_text(record, 880), _wide_text(record, 1138)
        transcript.players = left or transcript.players[0], right or transcript.players[1]
        places = {"event": 622, "place": 1396, "round": 1654}
        transcript.details = {name: _wide_text(record, at) for name, at in places.items()}
    with suppress(OverflowError, ValueError):
        if days := int(_field("d", record, 128)):
            transcript.details["date"] = str(date(1899, 12, 30) + timedelta(days))
    return transcript


def _score(record: bytes) -> tuple[int, int]:
    white, black = _field("2I", record, 12)
    return white, black


def _colour(sign: int) -> Colour:
    return Colour.WHITE if sign > 0 else Colour.BLACK


def _read_turn(record: bytes, transcript: Transcript) -> None:
    notes, is_play = transcript.games[-1], record[8] == _PLAY
    board_at, mover_at, cube_at = (9, 64, 108) if is_play else (36, 12, 32)
    mover = _colour(_field("i", record, mover_at))
    if notes.starter is None:
        before = signed_checkers(_field("26b", record, board_at), Colour.WHITE)
        _begin(notes, transcript, before, mover, _field("i", record, cube_at))
    if is_play:
        dice = _field("2i", record, 100)
        if all(1 <= die <= 6 for die in dice):
            notes.entries.append(_turn(record, mover, Roll(*dice)))
        return
    doubled, answer = _field("2i", record, 16)
    if doubled == 1:
        notes.entries.append(Said(None, mover, Call.DOUBLE))
        if answer in _ANSWERS:
            notes.entries.append(Said(None, mover.other, _ANSWERS[answer]))


def _begin(
    notes: GameNotes, transcript: Transcript, checkers: Checkers, mover: Colour, cube: int
) -> None:
    usual = [*Position.start(transcript.rules).to_points()]
    notes.starter = mover
    if any(checkers.values()) and [*checkers.values()] != usual:
        notes.start = checkers
    if 0 < abs(cube) < 30:
        notes.cube = 2 ** abs(cube), _colour(cube)


def _turn(record: bytes, mover: Colour, roll: Roll) -> Turn:
    if not record[2308]:
        return Turn(None, mover, roll, None)
    ends = _field("8i", record, 68)
    pairs = takewhile(lambda pair: 0 <= pair[0] < BAR, zip(ends[::2], ends[1::2], strict=True))
    legs = [(source + 1, max(target + 1, OFF)) for source, target in pairs if source != target]
    after = signed_checkers(_field("26b", record, 35), mover)
    return Turn(None, mover, roll, moves_text(legs), after if any(after.values()) else None)
