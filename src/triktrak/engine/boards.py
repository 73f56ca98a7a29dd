"""Positions and rules as the arrays that kernels read."""

from functools import cache

import numpy as np

from ..rules.board import BAR, Board
from ..rules.ruleset import Ruleset
from .kernels.layout import (
    BOARD,
    COUNTS,
    ENDINGS,
    INPUTS,
    OUTCOMES,
    PLANES,
    SIDE,
    Bytes,
    Floats,
    Integers,
)
from .kernels.network import describe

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


def sides(boards: Bytes) -> tuple[Bytes, Bytes]:
    """The counts of the player on roll, and of the other, from OFF to BAR."""
    return boards[:, :_PLACES], boards[:, SIDE : SIDE + _PLACES]


def rearmost_points(side: Bytes) -> Integers:
    points: Integers = BAR - (side[:, ::-1] > 0).argmax(axis=1)
    return points


def in_contact(boards: Bytes) -> np.ndarray:
    mine, theirs = sides(boards)
    return np.asarray(rearmost_points(mine) + rearmost_points(theirs) > BAR)


def distinct(boards: Bytes) -> tuple[Bytes, Integers]:
    """Each different board once, and which of those each of the boards is."""
    unique, copies = np.unique(boards.view(f"V{BOARD}").ravel(), return_inverse=True)
    return unique.view(np.uint8).reshape(-1, BOARD), copies


def outcome_points(rules: Ruleset) -> Floats:
    """What each outcome is worth to the player on roll."""
    return np.array([*rules.scores, *(-score for score in rules.scores)], np.float32)


def turned_chances(chances: Floats) -> Floats:
    """The same chances, for the other player."""
    return chances.take(_TURNED, axis=-1)


def net_inputs(boards: Bytes) -> tuple[Floats, Bytes]:
    """Each board's inputs, and its outcomes that can still happen."""
    inputs = np.empty((len(boards), INPUTS), np.float32)
    possible = np.empty((len(boards), OUTCOMES), np.uint8)
    describe(boards, inputs, possible)
    return inputs, possible


@cache
def count_planes() -> Floats:
    """The inputs that a place gets for each count of checkers."""
    stacks = np.zeros((COUNTS, BOARD), np.uint8)
    stacks[:, 1] = np.arange(COUNTS)
    return net_inputs(stacks)[0][:, 1 : PLANES * _PLACES : _PLACES]
