"""Questions about one board, answered with bit masks: bit p stands for point p."""

from .compiler import inlined
from .layout import BAR, ENDINGS, OFF, SIDE, Bytes
from .vectors import bit_length, lanes_above, load, reverse_32_bits

POINTS = (1 << BAR) - 2
HOME = 0b1111110
ON_BAR = 1 << BAR


@inlined
def holding(side: Bytes, least: int) -> int:
    """The points, and the bar, on which a side has at least so many checkers."""
    points: int = lanes_above(load(side, 0, SIDE), least - 1) & (POINTS | ON_BAR)
    return points


@inlined
def facing(points: int) -> int:
    """The same points in the other player's numbering."""
    turned: int = (reverse_32_bits(points) >> 6) & POINTS
    return turned


@inlined
def highest(points: int) -> int:
    """The highest of some points, or 0."""
    point: int = bit_length(points | 1) - 1
    return point


@inlined
def is_over(board: Bytes) -> bool:
    """Whether the player who has just moved has borne off every checker."""
    return lanes_above(load(board, SIDE, SIDE), 0) <= 1  # type: ignore[no-any-return]


@inlined
def _endings_left(off: int, rearmost: int, contact: bool) -> int:
    """The ways in which a side can still lose, a bit for each, from the mildest."""
    if off:
        return 0b1
    if contact:
        return 0b11111
    return (4 << ((rearmost > 6) + (rearmost > 18) + (rearmost == BAR))) - 1


@inlined
def possible_outcomes(board: Bytes) -> int:
    """A bit for each outcome that can still happen; one bit if the game is over."""
    my_rear = highest(lanes_above(load(board, 0, SIDE), 0))
    their_rear = highest(lanes_above(load(board, SIDE, SIDE), 0))
    contact = my_rear + their_rear > BAR
    losses = _endings_left(board[OFF], my_rear, contact)
    if their_rear == OFF:
        return 1 << (ENDINGS + highest(losses))
    return _endings_left(board[SIDE + OFF], their_rear, contact) | losses << ENDINGS
