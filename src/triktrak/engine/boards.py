"""Positions and rules as the arrays that kernels read."""

import numpy as np

from ..rules.board import BAR, Board
from ..rules.ruleset import Ruleset
from .kernels.layout import ENDINGS, OUTCOMES, SIDE, Bytes, Floats

_PLACES = BAR + 1
_PADDING = bytes(SIDE - _PLACES)
_TURNED = np.roll(np.arange(OUTCOMES), ENDINGS)


def to_array(board: Board) -> Bytes:
    return np.frombuffer(bytearray().join((board.mine, _PADDING, board.theirs, _PADDING)), np.uint8)


def to_board(array: Bytes) -> Board:
    data = array.tobytes()
    return Board(data[:_PLACES], data[SIDE : SIDE + _PLACES])


def are_over(boards: Bytes) -> np.ndarray:
    """For each board, whether the player who has just moved has won."""
    return np.asarray(~boards[..., SIDE + 1 :].any(axis=-1))


def outcome_points(rules: Ruleset) -> Floats:
    """What each outcome is worth to the player on roll."""
    return np.array([*rules.scores, *(-score for score in rules.scores)], np.float32)


def turned_chances(chances: Floats) -> Floats:
    """The same chances, for the other player."""
    return chances.take(_TURNED, axis=-1)
