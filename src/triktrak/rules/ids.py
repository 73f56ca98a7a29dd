"""GNU Backgammon's Position ID, and the boards of GNUbgIDs and XGIDs."""

import base64
import re
from typing import NamedTuple

from .board import BAR, Board
from .errors import UnreadableError, excerpt
from .roll import Roll

Points = dict[int, int]

_MAX_LENGTH = 300
_LABELS = re.compile(r"(?:gnu\s*(?:bg|backgammon)\s*(?:id)?|position\s*id)\s*[:=]?\s*", re.I)
_GNUBG_ID = re.compile(
    r"([A-Za-z0-9+/]{14})(?:==)?(?:(?:\s*(?i:match\s*id)\s*:|\s*:|\s)\s*([A-Za-z0-9+/]{12}))?"
)
_XGID_PREFIX = re.compile(r"xgid\s*[=:]\s*", re.I)
_XGID = re.compile(
    r"([-a-oA-O]{26})(?::\d+:(?:-1|0|1):(-1|1):(00|[1-6]{2}|[DBR])(?::\d+){4,5})?", re.ASCII
)


class Reading(NamedTuple):
    """What an ID says: each side's checkers, the player on roll first, and any dice."""

    mine: Points
    theirs: Points
    roll: Roll | None


def write_id(board: Board) -> str:
    bits = "".join("1" * count + "0" for side in (board.theirs, board.mine) for count in side[1:])
    return base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode()[:14]


def read_id(text: str) -> Reading:
    """Read a Position ID, a GNUbgID or an XGID. The counts are not checked here."""
    if not isinstance(text, str) or len(text) > _MAX_LENGTH:
        raise UnreadableError("bad_id", text=excerpt(text))
    bare = text.strip().lstrip("\ufeff")
    if prefix := _XGID_PREFIX.match(bare):
        return _read_xgid(bare[prefix.end() :])
    if re.match(r"[-a-zA-Z]{20}", bare):
        return _read_xgid(bare)
    while not (match := _GNUBG_ID.fullmatch(bare)):
        if not (label := _LABELS.match(bare)):
            raise UnreadableError("bad_id", text=excerpt(text))
        bare = bare[label.end() :]
    mine, theirs = _read_position_id(match[1])
    return Reading(mine, theirs, _read_dice(match[2]) if match[2] else None)


def _number(text: str) -> int:
    return int.from_bytes(base64.b64decode(text + "=" * (-len(text) % 4)), "little")


def _read_position_id(text: str) -> tuple[Points, Points]:
    counts = [len(run) for run in f"{_number(text):080b}"[::-1].split("0")]
    if len(counts) <= 2 * BAR or any(counts[2 * BAR :]):
        raise UnreadableError("overfull_id", text=excerpt(text))
    return dict(enumerate(counts[BAR : 2 * BAR], 1)), dict(enumerate(counts[:BAR], 1))


def _read_dice(match_id: str) -> Roll | None:
    dice = [_number(match_id) >> shift & 7 for shift in (15, 18)]
    if not any(dice):
        return None
    if not all(1 <= die <= 6 for die in dice):
        raise UnreadableError("bad_match_id", text=excerpt(match_id))
    return Roll(*dice)


def _read_xgid(text: str) -> Reading:
    match = _XGID.fullmatch(text)
    if not match or match[1][0].isupper() or match[1][BAR].islower():
        raise UnreadableError("bad_xgid", text=excerpt(text))
    letters, turn, dice = match.groups("")
    bottom = {at: ord(c) - ord("A") + 1 for at, c in enumerate(letters) if c.isupper()}
    top = {BAR - at: ord(c) - ord("a") + 1 for at, c in enumerate(letters) if c.islower()}
    roll = Roll.parse(dice) if dice.isdigit() and dice != "00" else None
    return Reading(top, bottom, roll) if turn == "-1" else Reading(bottom, top, roll)
