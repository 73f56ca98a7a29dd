"""Match files of every kind: telling them apart by their content, reading and writing them."""

import re

from ..rules.errors import FileError
from ..rules.game import Colour
from ..rules.id_finding import find_situations
from ..rules.record import FileWarning, Record
from ..rules.variants import BACKGAMMON
from . import xg
from .json_record import FORMAT, read_json, write_json
from .limits import LARGEST_FILE, LimitCounter, check_size
from .mat_reading import has_match_heading, has_rolls, read_text_matches
from .mat_writing import write_mat, written_name
from .replay import replay
from .sgf_reading import read_sgf
from .sgf_trees import is_sgf
from .sgf_writing import write_sgf
from .text import decode, unquoted
from .transcript import VARIATIONS

MATCH_FORMATS = {"mat": write_mat, "txt": write_mat, "sgf": write_sgf, "json": write_json}


def read_records(
    data: bytes,
    rules: str = BACKGAMMON.name,
    encoding: str | None = None,
    counter: LimitCounter | None = None,
) -> list[Record]:
    """Return the matches in a file. Each ID becomes a game with no plays, under `rules`."""
    check_size(len(data), LARGEST_FILE)
    counter = counter or LimitCounter()
    if data.startswith(xg.SIGNATURE):
        return [replay(xg.read_xg(data, encoding, counter))]
    text = decode(data, encoding).rstrip("\0\x1a")
    if not text or text.isspace():
        raise FileError("empty_file")
    if re.search("[\0-\x06]", text):
        raise FileError("binary_file")
    if re.match(r'\s*\{\s*"', text) or f'"{FORMAT}",' in text[:200]:
        return [replay(read_json(text, counter))]
    if is_sgf(text) or is_sgf(text := unquoted(text)):
        return [*map(replay, read_sgf(text, counter))]
    # A match may have IDs in its comments, and a post about a position may list some plays.
    has_heading, has_plays = has_match_heading(text), has_rolls(text)
    if not (has_heading and has_plays) and (situations := find_situations(text, rules)):
        counter.budget.spend(len(situations))
        return [*map(Record.of_position, situations)]
    if not (has_heading or has_plays):
        raise FileError("foreign_match_file")
    return [*map(replay, read_text_matches(text, counter))]


def left_out(record: Record, extension: str) -> list[FileWarning]:
    """Return a warning for each thing that is lost when a record is written in a format."""
    write, games = MATCH_FORMATS[extension], record.games
    names = [record.name(colour) for colour in Colour]
    losses = {
        "dice": write is not write_json and record.dice,
        "automatic": write is not write_json and any(g.automatic_from is not None for g in games),
        "name": write is write_mat and names != [*map(written_name, names)],
    }
    codes = [code for code, is_lost in losses.items() if is_lost]
    return [*record.unread, *(FileWarning(f"left_{code}", None, None, {}) for code in codes)]


def write_record(record: Record, extension: str) -> str:
    """Write a record in one of MATCH_FORMATS. Raise if that would lose any of the play."""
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
        if write is write_mat and (
            game.is_set_up or game.edits or (cube and cube.owner != "centre")
        ):
            return "cannot_hold_start"
    return None
