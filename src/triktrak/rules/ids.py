"""GNU Backgammon's Position ID, and GNUbgIDs, XGIDs and OGIDs with their dice, cube and score.

We add a suffix after a dot for what these IDs cannot say. `p18` means that the player on roll has a
checker pinned on the 18 point, and `q18` says the same of the opponent. `s` means that the player
on roll has the last roll.
"""

import base64
import re
from collections.abc import Callable

from .board import BAR, Board
from .cube import Owner
from .errors import UnreadableError, excerpt
from .id_fields import IdFields, Points, Terms
from .ogid import OGID_START, read_ogid
from .roll import Roll

XGID_OFFERS = ("00", "D", "B", "R")  # in place of the dice, by the number of offers

_MAX_LENGTH = 300
_BITS = ["1" * count + "0" for count in range(16)]  # of a place, by its number of checkers
_LABELS = re.compile(r"(?:gnu\s*(?:bg|backgammon)\s*(?:id)?|position[-\s]*id)\s*[:=]?\s*", re.I)
_GNUBG_ID = re.compile(
    r"([A-Za-z0-9+/]{14})(?:==)?(?:(?:\s*(?i:match[-\s]*id)\s*:|\s*:|\s)\s*([A-Za-z0-9+/]{12}))?"
)
_SUFFIX = re.compile(r"\.((?:[pq][0-9]{1,2})+|s)$", re.I)
_XGID_PREFIX = re.compile(r"xgid\s*[=:]\s*", re.I)
_XGID = re.compile(
    r"([-a-oA-O]{26})(?::(\d+):(-1|0|1):(-1|1):(00|[1-6]{2}|[DBR])((?::\d+){4,5}))?", re.ASCII
)


def write_suffix(board: Board) -> str:
    pins = ("p", board.my_pinned), ("q", board.their_pinned)
    marks = "".join(f"{mark}{at}" for mark, points in pins for at in sorted(points, reverse=True))
    marks += "s" * (board.last_roll > 0)
    return marks and f".{marks}"


def write_id(board: Board) -> str:
    """Return GNU Backgammon's Position ID, without our suffix."""
    bits = "".join([_BITS[count] for count in board.theirs[1:] + board.mine[1:]])
    return base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode()[:14]


def read_id(text: str, facing: Callable[[int], int]) -> IdFields:
    """Read a Position ID, a GNUbgID, an XGID or an OGID. The counts are not checked here."""
    if not isinstance(text, str) or len(text) > _MAX_LENGTH:
        raise UnreadableError("bad_id", text=excerpt(text))
    bare = text.strip().lstrip("\ufeff")
    marks = suffix[1].lower() if (suffix := _SUFFIX.search(bare)) else ""
    bare = _SUFFIX.sub("", bare)
    mine, theirs = ([*map(int, re.findall(f"{mark}([0-9]+)", marks))] for mark in "pq")
    if OGID_START.match(bare):
        reading = read_ogid(bare, facing)
    elif (prefix := _XGID_PREFIX.match(bare)) or re.match(r"[-a-zA-Z]{20}", bare):
        reading = _read_xgid(bare[prefix.end() if prefix else 0 :], facing)
        # An XGID's letters show only the checkers on top, so the pinned ones are added.
        for points, pinned in ((reading.mine, mine), (reading.theirs, theirs)):
            points |= {point: points.get(point, 1) for point in pinned}
    else:
        reading = _read_gnubg_id(bare, text)
    return reading._replace(pinned=(mine, theirs), has_last_roll=marks == "s")


def _read_gnubg_id(bare: str, text: str) -> IdFields:
    while not (match := _GNUBG_ID.fullmatch(bare)):
        if not (label := _LABELS.match(bare)):
            raise UnreadableError("bad_id", text=excerpt(text))
        bare = bare[label.end() :]
    mine, theirs = _read_position_id(match[1])
    if not match[2]:
        return IdFields(mine, theirs)
    on_top, offers = not _number(match[2]) >> 6 & 1, _number(match[2]) >> 12 & 1
    roll, terms = _read_dice(match[2]), _read_match_id(match[2])
    return IdFields(mine, theirs, roll, terms, on_top, offers=offers)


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


def _read_match_id(match_id: str) -> Terms:
    bits = _number(match_id)

    def field(first: int, width: int = 1) -> int:
        return bits >> first & (1 << width) - 1

    mover, scores = field(6), (field(36, 15), field(51, 15))
    owners: dict[int, Owner] = {mover: "on_roll", 1 - mover: "opponent"}
    return Terms(
        doublings=field(0, 4),
        owner=owners.get(field(4, 2), "centre"),
        length=field(21, 15),
        score=(scores[mover], scores[1 - mover]),
        crawford=bool(field(7)),
        jacoby=not field(66),
    )


def xgid_counts(letters: str) -> list[int]:
    """Return the checkers on each place of an XGID's board. The top player's are negative."""
    counts = (0 if letter == "-" else int(letter, 36) - 9 for letter in letters)
    return [n if letter.isupper() else -n for n, letter in zip(counts, letters, strict=True)]


def _read_xgid(text: str, facing: Callable[[int], int]) -> IdFields:
    match = _XGID.fullmatch(text)
    if not match or match[1][0].isupper() or match[1][BAR].islower():
        raise UnreadableError("bad_xgid", text=excerpt(text))
    letters, doublings, owner, turn, dice, rest = match.groups("")
    counts, points = xgid_counts(letters), (BAR, *map(facing, range(1, BAR)))
    bottom = {at: count for at, count in enumerate(counts) if count > 0}
    top = {points[at]: -count for at, count in enumerate(counts) if count < 0}
    roll = Roll.parse(dice) if dice.isdigit() and dice != "00" else None
    if not turn:
        return IdFields(bottom, top)
    near, far, rule, length, *limit = map(int, rest[1:].split(":"))
    terms = Terms(
        int(doublings),
        "centre" if owner == "0" else "on_roll" if owner == turn else "opponent",
        length,
        (far, near) if turn == "-1" else (near, far),
        crawford=bool(rule & 1),
        jacoby=bool(rule & 1),
        beavers=bool(rule & 2),
        most_doublings=sum(limit),
    )
    mine, theirs = (top, bottom) if turn == "-1" else (bottom, top)
    offers = 0 if roll else XGID_OFFERS.index(dice)
    return IdFields(mine, theirs, roll, terms, on_top=turn == "-1", offers=offers)
