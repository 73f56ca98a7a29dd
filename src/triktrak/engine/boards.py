"""Positions and rules as the arrays that kernels read."""

from functools import cache

import numpy as np

from ..rules.board import BAR, Board
from ..rules.ruleset import Ruleset
from ..rules.variants import fevga, long_nardy, plakoto
from .kernels.board import HOME
from .kernels.hard import mark_hard
from .kernels.layout import (
    BOARD,
    CODES,
    ENDINGS,
    INPUTS,
    LAST_ROLL,
    OUTCOMES,
    PINNED,
    PLANES,
    SIDE,
    Bytes,
    Floats,
    Integers,
)
from .kernels.network import encode_boards
from .kernels.search import CONTACT, OVER, mark_phases
from .kernels.variants.fevga import Fevga
from .kernels.variants.hitting import Hitting
from .kernels.variants.long_nardy import LongNardy
from .kernels.variants.plakoto import Plakoto

_KERNELS: dict[type[Ruleset], type[Hitting]] = {
    Ruleset: Hitting,
    plakoto.Plakoto: Plakoto,
    fevga.Fevga: Fevga,
    long_nardy.LongNardy: LongNardy,
}
_PLACES = BAR + 1
_PADDING = bytes(SIDE - _PLACES)
_TURNED = np.roll(np.arange(OUTCOMES), ENDINGS)


@cache
def kernel_rules(rules: Ruleset) -> Hitting:
    return _KERNELS[type(rules)](rules.checkers, HOME if rules.bans_hit_and_run else 0)


def to_array(board: Board) -> Bytes:
    data = bytearray().join((board.mine, _PADDING, board.theirs, _PADDING))
    for point in board.my_pinned:
        data[point] = PINNED
    for point in board.their_pinned:
        data[SIDE + point] = PINNED
    if board.last_roll:
        data[LAST_ROLL if board.last_roll > 0 else SIDE + LAST_ROLL] = 1
    return np.frombuffer(data, np.uint8)


def to_board(array: Bytes, turned: bool = False) -> Board:
    data = array.tobytes()
    me, them = (SIDE, 0) if turned else (0, SIDE)
    mine, theirs = data[me : me + _PLACES], data[them : them + _PLACES]
    last_roll = data[me + LAST_ROLL] - data[them + LAST_ROLL]
    if not (last_roll or PINNED in data):
        return Board(mine, theirs)
    (mine, my_pinned), (theirs, their_pinned) = _with_pins_apart(mine), _with_pins_apart(theirs)
    return Board(mine, theirs, my_pinned, their_pinned, last_roll)


def _with_pins_apart(codes: bytes) -> tuple[bytes, frozenset[int]]:
    pinned = frozenset(point for point, code in enumerate(codes) if code == PINNED)
    return codes.replace(bytes([PINNED]), b"\1"), pinned


def _phases(rules: Ruleset, boards: Bytes) -> Bytes:
    phases = np.empty(boards.shape[:-1], np.uint8)
    mark_phases(
        kernel_rules(rules), np.ascontiguousarray(boards).reshape(-1, BOARD), phases.reshape(-1)
    )
    return phases


def are_over(rules: Ruleset, boards: Bytes) -> np.ndarray:
    return np.asarray(_phases(rules, boards) == OVER)


def in_contact(rules: Ruleset, boards: Bytes) -> np.ndarray:
    return np.asarray(_phases(rules, boards) == CONTACT)


def are_hard(boards: Bytes) -> np.ndarray:
    """Return which boards a net leaves to its specialist."""
    marks = np.empty(len(boards), np.uint8)
    mark_hard(np.ascontiguousarray(boards), marks)
    return marks.view(bool)


def distinct(boards: Bytes) -> tuple[Bytes, Integers]:
    """Return the distinct boards, and for each given board its index among them."""
    unique, copies = np.unique(boards.view(f"V{BOARD}").ravel(), return_inverse=True)
    return unique.view(np.uint8).reshape(-1, BOARD), copies


def outcome_points(rules: Ruleset) -> Floats:
    """Return what each outcome is worth to the player on roll."""
    return np.array([*rules.scores, *(-score for score in rules.scores)], np.float32)


def turned_chances(chances: Floats) -> Floats:
    """Return the same chances, for the other player."""
    return chances.take(_TURNED, axis=-1)


def net_inputs(rules: Ruleset, boards: Bytes) -> tuple[Floats, Bytes]:
    """Return each board's inputs, and a 1 for each outcome that can still happen."""
    inputs = np.empty((len(boards), INPUTS), np.float32)
    possible = np.empty((len(boards), OUTCOMES), np.uint8)
    encode_boards(kernel_rules(rules), boards, inputs, possible)
    return inputs, possible


@cache
def count_planes(rules: Ruleset) -> Floats:
    """Return the inputs that a place gets for each count of checkers, and for a pinned one."""
    stacks = np.zeros((CODES, BOARD), np.uint8)
    stacks[:, 1] = np.arange(CODES)
    return net_inputs(rules, stacks)[0][:, 1 : PLANES * _PLACES : _PLACES]
