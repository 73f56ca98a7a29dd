"""Checking the arguments of `Engine`, and converting between them and the arrays of a search."""

import numpy as np

from ..rules.arguments import check_type
from ..rules.errors import IllegalPlayError, InvalidOptionError, excerpt
from ..rules.internal import board_of
from ..rules.position import Play, Position
from ..rules.roll import Roll
from ..rules.ruleset import Ruleset
from ..rules.stakes import PLAIN, Stakes, checked_stakes
from .boards import to_array, to_board
from .kernels.layout import ROLLS, Bytes, Integers

_ROLL_ROWS = {(high, low): np.array([[high, low]], np.int64) for high, low in ROLLS.tolist()}


def stakes_of(rules: Ruleset, cube: object, match: object) -> Stakes:
    if cube is None and match is None:
        return PLAIN
    return checked_stakes(rules.has_cube if cube is None else cube, match)


def is_deep(deep: object) -> bool:
    check_type("deep", deep, bool)
    return bool(deep)


def unfinished(position: Position) -> Bytes:
    """Return a position as an array of one board. Raise IllegalPlayError if the game is over."""
    if position.outcome:
        raise IllegalPlayError("game_over")
    return to_array(board_of(position))[None]


def turn_of(position: Position, roll: Roll) -> tuple[Bytes, Integers]:
    if not isinstance(roll, Roll):
        raise InvalidOptionError("not_a_roll", text=excerpt(roll))
    return unfinished(position), _ROLL_ROWS[roll.high, roll.low]


def play_of(position: Position, roll: Roll, result: Bytes) -> Play:
    return Play(position, roll, to_board(result, turned=True))
