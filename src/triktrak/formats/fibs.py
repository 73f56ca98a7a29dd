"""The one-line FIBS board of GNU Backgammon's external-player protocol."""

import re
from typing import NamedTuple

from ..rules.board import BAR, OFF, Board
from ..rules.cube import Cube, Owner
from ..rules.errors import UnreadableError, excerpt
from ..rules.match import Match
from ..rules.position import Play, Position
from ..rules.roll import Roll
from ..rules.ruleset import Ruleset
from ..rules.stakes import Stakes

LONGEST_LINE = 4096  # bytes

_NUMBERS, _NUMBER = 50, re.compile(r"[-+]?[0-9]{1,5}")  # those that follow the players' names
_VIEWPOINT = (1, -1, OFF, BAR)  # colour, direction, home and bar
_UNLIMITED = 9999
_OWNERS: dict[tuple[bool, bool], Owner] = {
    (True, True): "centre",
    (True, False): "on_roll",
    (False, True): "opponent",
}


class Request(NamedTuple):
    """A question, seen by the player on roll. If `doubled`, the opponent must take or pass."""

    position: Position
    roll: Roll | None
    stakes: Stakes
    doubled: bool


def read_board(line: str, rules: Ruleset) -> Request:
    names, *numbers = line.rsplit(":", _NUMBERS)
    is_board = names.lower().startswith("board:") and len(numbers) == _NUMBERS
    # Three zeros stand for the label and the names, so that each number keeps its field's index.
    fields = (
        [0, 0, 0, *map(int, numbers)] if is_board and all(map(_NUMBER.fullmatch, numbers)) else []
    )
    if not fields or tuple(fields[41:45]) != _VIEWPOINT or fields[32] not in (1, -1):
        raise UnreadableError("bad_fibs_board", text=excerpt(line))
    way, doubled = fields[32], bool(fields[40])
    places = [way * count for count in fields[6:32][::way]]
    if places[OFF] > 0 or places[BAR] < 0:
        raise UnreadableError("bad_fibs_board", text=excerpt(line))
    mine = {point: count for point, count in enumerate(places) if count > 0}
    theirs = {BAR - point: -count for point, count in enumerate(places) if count < 0}
    roll = Roll(*fields[33:35]) if any(fields[33:35]) else None
    return Request(Position.from_points(mine, theirs, rules), roll, _stakes(fields), doubled)


def _stakes(fields: list[int]) -> Stakes:
    way, length = fields[32], fields[3] % _UNLIMITED
    mine, theirs = fields[4:6][:: way if fields[40] else -way]
    is_crawford = not fields[52] and length - 1 in (mine, theirs)
    match = Match(length, (mine, theirs), is_crawford) if length else None
    i_may, they_may = map(bool, fields[38:40][::way])
    owner = _OWNERS.get((i_may, they_may))
    if owner or is_crawford or fields[37] != 1:
        return Stakes(Cube(fields[37], owner or "centre"), match)
    return Stakes(None, match)


def write_play(play: Play) -> str:
    """Write one move for each die, with no marks, which is the form least often misread."""
    return " ".join(f"{step.source}/{step.target}" for step in play.steps)


def write_board(board: Board, roll: Roll | None, stakes: Stakes, doubled: bool = False) -> str:
    """Write a board that asks the mover for a play or, with no roll, whether to double.

    The mover's checkers are positive. If the mover has `doubled`, the board asks the other player
    for the answer.
    """
    match, owner = stakes.match, stakes.cube.owner if stakes.cube else "centre"
    length, score = (match.length, match.score) if match else (0, (0, 0))
    crawford = bool(match and match.crawford)
    is_past_crawford = bool(match and 1 in match.needs and not crawford)
    points = [board.mine[point] - board.theirs[BAR - point] for point in range(1, BAR)]
    fields = (
        *("board", "mover", "opponent"),
        *(length, *(score if doubled else score[::-1])),
        *(-board.theirs[BAR], *points, board.mine[BAR]),
        1,  # who is on roll
        *((roll.high, roll.low) if roll else (0, 0)) * 2,
        *(stakes.value, int(owner != "opponent"), int(owner != "on_roll"), int(doubled)),
        *_VIEWPOINT,
        *(board.mine[OFF], board.theirs[OFF]),
        *(0, 0, 0, 0),  # unused
        *(int(is_past_crawford), int(not crawford)),
    )
    return ":".join(map(str, fields))
