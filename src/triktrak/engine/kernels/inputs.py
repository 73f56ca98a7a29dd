"""The parts of a net's inputs. Changing a value here invalidates every trained net."""

import math
from typing import Any

import numpy as np

from .board import ON_BAR, POINTS, highest, rearmost
from .compiler import helper, inlined
from .layout import BAR, OFF, PLANES, POINT_NUMBERS, ROLLS, SIDE, Bytes, Floats
from .vectors import (
    bit_count,
    load,
    maximum,
    minimum,
    multiply,
    store,
    subtract,
    total,
)

PLANE = BAR + 1
DESIGNED = PLANES * PLANE


def _count_stopped_rolls() -> Bytes:
    """Count the rolls of 36 that each pattern of closed points in the 12 ahead blocks."""
    patterns = np.arange(1 << 12)
    closed = [patterns >> (12 - distance) & 1 for distance in range(13)]
    stopped = sum(
        (1 if high == low else 2) * (closed[high] & closed[low] | closed[high + low])
        for high, low in ROLLS
    )
    return np.asarray(stopped, np.uint8)


_STOPPED_ROLLS = _count_stopped_rolls()


@inlined
def stopped_rolls(closed: int, point: int) -> int:
    return int(_STOPPED_ROLLS[(closed << 12 >> point) & 0xFFF])


@inlined
def pips_to(counts: Any, point: int) -> Any:
    """Return the pips that bring every checker to a point or lower."""
    distances = maximum(subtract(load(POINT_NUMBERS, 0, SIDE), point), 0)
    return total(multiply(counts, distances))


@inlined
def lead(mine: float, theirs: float) -> float:
    """Return a lead in pips, scaled by the race's length and squashed to between -2 and 2."""
    lead = (theirs - mine) / math.sqrt(mine + theirs + 1)
    return 2 * lead / (abs(lead) + 3)


@helper
def shots(mine: int, on_bar: int, blots: int, open_points: int) -> tuple[int, int, int]:
    """Count the rolls of 36 that hit, the pips that their best hits cost, and the double hits."""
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
def write_counts(counts: Any, inputs: Floats) -> None:
    """Write each place's inputs: exactly one, at least two, three and four, and half the excess."""
    two = minimum(maximum(subtract(counts, 1), 0), 1)
    # Each store overruns its plane, and the next store overwrites the excess.
    store(inputs, 0, subtract(minimum(counts, 1), two))
    store(inputs, PLANE, two)
    store(inputs, 2 * PLANE, minimum(maximum(subtract(counts, 2), 0), 1))
    store(inputs, 3 * PLANE, minimum(maximum(subtract(counts, 3), 0), 1))
    store(inputs, 4 * PLANE, multiply(maximum(subtract(counts, 4), 0), 0.5))


@inlined
def write_race(side: Bytes, counts: Any, their_counts: Any, designed: Floats) -> None:
    """Write the first three designed inputs, and clear the others."""
    pips, their_pips = pips_to(counts, OFF), pips_to(their_counts, OFF)
    store(designed, 2, multiply(load(POINT_NUMBERS, 0, 16), 0))
    designed[0] = lead(pips, their_pips)
    # The race to save the gammon; bearing off wastes about 8 pips, and coming home a few.
    designed[1] = 0 if side[OFF] else lead(1.15 * pips_to(counts, 6) + 4, their_pips + 8)
    designed[2] = rearmost(side) * (1 / 24)
