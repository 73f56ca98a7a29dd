"""What the net sees of a board. Changing a value here spoils every trained net."""

import math
from typing import Any

import numpy as np

from .board import HOME, ON_BAR, POINTS, facing, highest, holding
from .compiler import helper, inlined
from .layout import BAR, OFF, PLANES, ROLLS, SIDE, SIDE_INPUTS, Bytes, Floats
from .vectors import (
    bit_count,
    load,
    maximum,
    minimum,
    multiply,
    store,
    subtract,
    to_floats,
    total,
    trailing_zeros,
)

_PLANE = BAR + 1
_DESIGNED = PLANES * _PLANE
_POINT_NUMBERS = np.arange(SIDE, dtype=np.float32)
# Pips that a checker can give up before home without being one of the back checkers.
_SPARE_PIPS = np.where(_POINT_NUMBERS <= 18, np.maximum(_POINT_NUMBERS - 5, 0), 0)


def _count_stopped_rolls() -> Bytes:
    """For each pattern of closed points in the 12 ahead, the rolls of 36 that it stops."""
    patterns = np.arange(1 << 12)
    closed = [patterns >> (12 - distance) & 1 for distance in range(13)]
    stopped = sum(
        (1 if high == low else 2) * (closed[high] & closed[low] | closed[high + low])
        for high, low in ROLLS
    )
    return np.asarray(stopped, np.uint8)


_STOPPED_ROLLS = _count_stopped_rolls()


@inlined
def _stopped_rolls(closed: int, point: int) -> int:
    return int(_STOPPED_ROLLS[(closed << 12 >> point) & 0xFFF])


@inlined
def _pips_to(counts: Any, point: int) -> Any:
    """The pips that bring every checker to a point or lower."""
    distances = maximum(subtract(load(_POINT_NUMBERS, 0, SIDE), point), 0)
    return total(multiply(counts, distances))


@inlined
def _lead(mine: float, theirs: float) -> float:
    """A lead in pips, in units that grow with the race's length, squashed to within 2."""
    lead = (theirs - mine) / math.sqrt(mine + theirs + 1)
    return 2 * lead / (abs(lead) + 3)


@helper
def _shots(mine: int, on_bar: int, blots: int, open_points: int) -> tuple[int, int, int]:
    """Of 36 rolls: how many hit, the pips that their best hits cost, and how many hit twice."""
    hits = pips = twice = 0
    leaders = ON_BAR if on_bar else mine
    followers = ON_BAR if on_bar > 1 else mine & POINTS
    for first in range(1, 7):
        landed = leaders >> first & open_points
        movable = followers | (landed if on_bar < 2 else 0) if landed else 0
        for second in range(1, 7):
            if second < first:
                other_landed = leaders >> second & open_points
                other_movable = followers | (other_landed if on_bar < 2 else 0)
                other_movable = other_movable if other_landed else 0
                hit = (landed | movable >> second) & blots
                other_hit = (other_landed | other_movable >> first) & blots
                hits += 2 * ((hit | other_hit) != 0)
                pips += 2 * highest(hit | other_hit)
                by_first = (landed | other_movable >> first) & blots
                by_second = (other_landed | movable >> second) & blots
                twice += 2 * ((by_first != 0) & (by_second != 0) & (bit_count(hit | other_hit) > 1))
        reached = landed
        for step in range(1, 4):
            further = (mine | reached) >> first & open_points
            reached |= further if (landed != 0) & (step >= on_bar) else 0
        hits += (reached & blots) != 0
        pips += highest(reached & blots)
        twice += bit_count(reached & blots) > 1
    return hits, pips, twice


@inlined
def _write_counts(counts: Any, inputs: Floats) -> None:
    """For each place: exactly one, at least two, three and four, and half the excess."""
    two = minimum(maximum(subtract(counts, 1), 0), 1)
    # Each store runs past its plane, into what is written next.
    store(inputs, 0, subtract(minimum(counts, 1), two))
    store(inputs, _PLANE, two)
    store(inputs, 2 * _PLANE, minimum(maximum(subtract(counts, 2), 0), 1))
    store(inputs, 3 * _PLANE, minimum(maximum(subtract(counts, 3), 0), 1))
    store(inputs, 4 * _PLANE, multiply(maximum(subtract(counts, 4), 0), 0.5))


@helper
def _encode_side(side: Bytes, other: Bytes, inputs: Floats) -> None:
    counts, their_counts = to_floats(load(side, 0, SIDE)), to_floats(load(other, 0, SIDE))
    _write_counts(counts, inputs)
    mine, made = holding(side, 1), holding(side, 2) & POINTS
    theirs, their_made = holding(other, 1), holding(other, 2)
    rear, their_rear = highest(mine), highest(theirs)
    pips, their_pips = _pips_to(counts, OFF), _pips_to(their_counts, OFF)

    designed = inputs[_DESIGNED:]
    store(designed, 2, multiply(load(_POINT_NUMBERS, 0, 16), 0))
    designed[0] = _lead(pips, their_pips)
    # The race to save the gammon; bearing off wastes about 8 pips, and coming home a few.
    designed[1] = 0 if side[OFF] else _lead(1.15 * _pips_to(counts, 6) + 4, their_pips + 8)
    designed[2] = rear * (1 / 24)
    if rear + their_rear <= BAR:
        return

    closed, blots = facing(their_made), facing(theirs & ~their_made)
    if blots & (1 << rear) - 1:
        hits, lost_pips, twice = _shots(mine, side[BAR], blots, POINTS & ~closed)
        designed[3] = hits * (1 / 18)
        designed[4] = lost_pips * (1 / 216)
        designed[5] = twice * (1 / 12)
    worst = 0
    for point in range(15, BAR):
        worst = max(worst, _stopped_rolls(closed, point))
    shut = bit_count(their_made & HOME) * (1 / 6)
    anchors = made >> 18
    prime, run = 0, made
    for _ in range(6):
        prime += run != 0
        run &= run >> 1
    designed[6] = _stopped_rolls(closed, rear) * (1 / 24)
    designed[7] = worst * (1 / 36)
    designed[8] = worst * worst * (1 / 648)
    designed[9] = shut * shut
    designed[10] = shut * shut * min(side[BAR], 2)
    designed[11] = highest(made) * (1 / 24)
    designed[12] = (7 - trailing_zeros(anchors)) * (1 / 6) if anchors else 0
    designed[13] = _pips_to(counts, max(24 - their_rear, 0)) * (1 / 100)
    designed[14] = total(multiply(counts, load(_SPARE_PIPS, 0, SIDE))) * (1 / 40)
    designed[15] = prime * prime * (1 / 24)
    designed[16] = bit_count(anchors >> 1) * 0.5
    designed[17] = 1


@inlined
def encode(board: Bytes, inputs: Floats) -> None:
    """Write a board's INPUTS numbers."""
    _encode_side(board[:SIDE], board[SIDE:], inputs[:SIDE_INPUTS])
    _encode_side(board[SIDE:], board[:SIDE], inputs[SIDE_INPUTS:])
