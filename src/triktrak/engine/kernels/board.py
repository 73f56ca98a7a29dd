"""Facts about one board, computed with bit masks in which bit p stands for point p."""

from .compiler import inlined
from .layout import BAR, BOARD, OFF, SIDE, Bytes
from .vectors import bit_length, lanes_above, load, reverse_32_bits, store

POINTS = (1 << BAR) - 2
HOME = 0b1111110
ON_BAR = 1 << BAR


@inlined
def holding(side: Bytes, least: int) -> int:
    """Return the points, and the bar, on which a side has at least `least` checkers."""
    points: int = lanes_above(load(side, 0, SIDE), least - 1) & (POINTS | ON_BAR)
    return points


@inlined
def opposite(points: int) -> int:
    """Return the same points in the numbering of a player who goes the other way."""
    turned: int = (reverse_32_bits(points) >> 6) & POINTS
    return turned


@inlined
def highest(points: int) -> int:
    """Return the highest of some points, or 0 if there are none."""
    point: int = bit_length(points | 1) - 1
    return point


@inlined
def rearmost(side: Bytes) -> int:
    return highest(holding(side, 1))


@inlined
def longest_run(points: int) -> int:
    """Return the length of the longest run of adjacent points, up to six."""
    length = 0
    for _ in range(6):
        length += points != 0
        points &= points >> 1
    return length


@inlined
def free_sources(mine: int, die: int, open_points: int) -> int:
    """Return the points from which a side can play a die, before any variant's own limits."""
    sources = mine & open_points << die
    if mine <= HOME:
        sources |= mine & 1 << min(die, highest(mine))
    return sources


@inlined
def swap_sides(board: Bytes, turned: Bytes) -> None:
    """Copy a board with its sides swapped."""
    store(turned, 0, load(board, SIDE, SIDE))
    store(turned, SIDE, load(board, 0, SIDE))


@inlined
def move_checker(before: Bytes, source: int, die: int, after: Bytes) -> int:
    """Copy a board with one of the second side's checkers moved, and return its new point."""
    target = max(source - die, OFF)
    store(after, 0, load(before, 0, BOARD))
    after[SIDE + source] -= 1
    after[SIDE + target] += 1
    return target
