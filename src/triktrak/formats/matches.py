"""Match files of every kind: telling them apart by their content, reading and writing them."""

import re
from contextlib import suppress

from ..rules.errors import FileError, UnreadableError
from ..rules.record import Record
from ..rules.situation import Situation
from ..rules.variants import BACKGAMMON
from . import xg
from .json_record import read_json, write_json
from .limits import LARGEST_FILE, check_size
from .mat_reading import is_text_match, read_text_matches
from .mat_writing import write_mat
from .replay import replay
from .sgf_reading import is_sgf, read_sgf
from .sgf_writing import write_sgf
from .text import decode
from .transcript import VARIATIONS

MATCH_FORMATS = {"mat": write_mat, "txt": write_mat, "sgf": write_sgf, "json": write_json}


def read_records(data: bytes, rules: str = BACKGAMMON.name) -> list[Record]:
    """The matches in a file. An ID is read as a game with no plays, under `rules`."""
    check_size(len(data), LARGEST_FILE)
    if data.startswith(xg.SIGNATURE):
        return [replay(xg.read_xg(data))]
    text = decode(data).rstrip("\0\x1a")
    if not text or text.isspace():
        raise FileError("empty_file")
    if re.search("[\0-\x06]", text):
        raise FileError("binary_file")
    if re.match(r'\s*\{\s*"', text):
        return [replay(read_json(text))]
    if is_sgf(text):
        return [*map(replay, read_sgf(text))]
    if is_text_match(text):
        return [*map(replay, read_text_matches(text))]
    return [Record.of_position(_situation(text, rules))]


def _situation(text: str, rules: str) -> Situation:
    """An ID alone, or in the text that programs copy to the clipboard with it."""
    if xgid := re.search(r"XGID=\S*", text[:5000], re.I):
        return Situation.read(xgid[0], rules)
    parts = re.search(r"Position ID: ?(\S{14})\s.{0,200}?Match ID ?: ?(\S{12})", text[:5000], re.S)
    with suppress(UnreadableError):
        return Situation.read(":".join(parts.groups()) if parts else text, rules)
    raise FileError("foreign_match_file")


def write_record(record: Record, extension: str) -> str:
    """In one of MATCH_FORMATS. Raises if that would lose some of what was played."""
    if code := _objection(record, extension):
        choices = tuple(f".{each}" for each in formats_for(record))
        raise FileError(code, format=f".{extension}", rules=record.rules.name, choices=choices)
    return MATCH_FORMATS[extension](record)


def formats_for(record: Record) -> list[str]:
    return [each for each in ("mat", "sgf", "json") if not _objection(record, each)]


def _objection(record: Record, extension: str) -> str | None:
    write = MATCH_FORMATS[extension]
    if write is not write_json and record.rules not in VARIATIONS:
        return "cannot_hold_rules"
    for game in record.games:
        cube = game.first_stakes.cube
        if write is write_sgf and cube and cube.limit:
            return "cannot_hold_limit"
        if write is write_mat and (game.is_set_up or (cube and cube.value > 1 and not game.calls)):
            return "cannot_hold_start"
    return None
