"""Positions as the arrays that users see: each side's checkers on its places, from off to bar.

A pinned checker is always alone, so its count is given as -1.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..rules.board import BAR, OFF, PINNED_COUNT
from ..rules.errors import InvalidOptionError, InvalidPositionError, TriktrakError, excerpt
from ..rules.internal import board_of, ruleset_of
from ..rules.position import Position
from ..rules.ruleset import Ruleset
from ..rules.variants import BACKGAMMON, find_ruleset
from .boards import to_array
from .kernels.layout import BOARD, LAST_ROLL, PINNED, SIDE, Bytes

Counts = NDArray[np.int8]

PLACES = BAR + 1


def to_counts(rules: Ruleset, boards: Bytes) -> Counts:
    counts = boards.view(np.int8).reshape(-1, 2, SIDE)[:, :, :PLACES]
    return np.where(counts == PINNED, np.int8(PINNED_COUNT), counts) if rules.has_pins else counts


def read_boards(
    positions: object, rules: str | None, has_last_roll: object
) -> tuple[Ruleset, Bytes]:
    """Return the rules and the boards of some positions of one game, or of an array of counts."""
    ruleset = None if rules is None else find_ruleset(rules).of_game(1)
    if isinstance(positions, Sequence) and all(isinstance(p, Position) for p in positions):
        ruleset = ruleset or (ruleset_of(positions[0]) if positions else BACKGAMMON)
        if other := next((p for p in positions if ruleset_of(p) != ruleset), None):
            raise InvalidOptionError("mixed_rules", first=ruleset.name, second=other.rules)
        boards = [to_array(board_of(position)) for position in positions]
        return ruleset, np.array(boards, np.uint8).reshape(-1, BOARD)
    counts = whole_numbers("positions", positions, (None, 2, PLACES))
    last_rolls = whole_numbers("has_last_roll", has_last_roll, (len(counts),), stretch=True) != 0
    return (ruleset := ruleset or BACKGAMMON), _checked(ruleset, counts, last_rolls)


def whole_numbers(
    name: str, given: object, shape: tuple[int | None, ...], stretch: bool = False
) -> NDArray[np.integer]:
    """Return `given` as an integer array of `shape`, in which None is any length, or raise.

    With `stretch`, a single row is repeated to fill the shape.
    """
    try:
        array = np.asarray(given)
    except (ValueError, TypeError):  # The rows differ in length.
        array = np.asarray(None)
    if stretch and array.shape == shape[1:]:
        array = np.broadcast_to(array, (shape[0] or 0, *array.shape))
    if array.shape == (0,) and not shape[0]:
        return np.zeros([length or 0 for length in shape], np.int64)
    fits = array.ndim == len(shape) and all(
        wanted in (None, length) for wanted, length in zip(shape, array.shape, strict=True)
    )
    if fits and array.dtype.kind in "iub":
        return array
    if fits and array.dtype.kind == "f" and (np.clip(array, -1e4, 1e4).round() == array).all():
        return array.astype(np.int64)
    found = excerpt(given) if array.dtype.kind in "OUS" else f"{array.dtype} {array.shape}"
    raise InvalidOptionError(
        "bad_array", name=name, shape=str(shape).replace("None", "n"), text=found
    )


def _checked(rules: Ruleset, counts: NDArray[np.integer], last_rolls: NDArray[np.bool_]) -> Bytes:
    """Convert counts to boards. Rows that are not plainly legal are checked by the rules."""
    held = counts > 0
    facing = [rules.facing(point) for point in range(OFF + 1, BAR)]
    is_plain = (
        ((counts >= 0) & (counts <= rules.checkers)).all(axis=(1, 2))
        & (counts.sum(axis=2) == rules.checkers).all(axis=1)
        & (counts[:, :, OFF] < rules.checkers).all(axis=1)
        & (held[:, :, BAR].sum(axis=1) <= rules.has_bar)
        & ~(held[:, 0, OFF + 1 : BAR] & held[:, 1, facing]).any(axis=1)
        & (rules.has_last_roll | ~last_rolls)
    )
    sides = np.zeros((len(counts), 2, SIDE), np.uint8)
    sides[:, :, :PLACES] = counts
    if rules.has_last_roll:
        sides[:, 0, LAST_ROLL], sides[:, 1, LAST_ROLL] = last_rolls, ~last_rolls
    boards = sides.reshape(-1, BOARD)
    for row in np.flatnonzero(~is_plain):
        try:
            position = Position.from_array(counts[row], rules, has_last_roll=bool(last_rolls[row]))
        except TriktrakError as error:
            raise InvalidPositionError("in_row", row=int(row), reason=error) from error
        boards[row] = to_array(board_of(position))
    return boards
