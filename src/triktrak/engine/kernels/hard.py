"""Which boards a net leaves to its specialist. A change here invalidates every specialist."""

from .board import rearmost
from .compiler import inlined, kernel
from .layout import HOME_POINTS, OFF, POINT_NUMBERS, SIDE, Bytes
from .vectors import load, multiply, to_floats, total

# A side's checkers on three ranges of points are counted at once, as the hexadecimal digits of one
# number.
_DIGITS = (POINT_NUMBERS >= 19) + 16 * (POINT_NUMBERS >= 12) + 256 * (POINT_NUMBERS <= 2)
_DIGITS = _DIGITS.astype(POINT_NUMBERS.dtype)
_BACK, _FAR, _DEAD = 6, 10, 8


@inlined
def _has_hard_shape(side: Bytes) -> bool:
    digits = int(total(multiply(to_floats(load(side, 0, SIDE)), load(_DIGITS, 0, SIDE))))
    is_far_back = (digits & 15 >= _BACK) | (digits >> 4 & 15 >= _FAR)
    has_crashed = (side[OFF] > 0) | (digits >> 8 >= _DEAD)
    return bool(is_far_back | has_crashed & (rearmost(side) > HOME_POINTS))


@inlined
def is_hard(board: Bytes) -> bool:
    """Return whether a side has many checkers far back, or a straggler and the rest out of play."""
    return _has_hard_shape(board) | _has_hard_shape(board[SIDE:])


@kernel
def mark_hard(boards: Bytes, marks: Bytes) -> None:
    for row in range(len(boards)):
        marks[row] = is_hard(boards[row])
