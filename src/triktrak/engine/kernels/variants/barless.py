"""What the games with no bar share, and the games in which both sides move the same way round."""

from ..board import POINTS, highest, holding, longest_run, move_checker, rearmost
from ..compiler import helper, inlined
from ..inputs import DESIGNED, pips_to, stopped_rolls, write_counts, write_race
from ..layout import HEAD, HOME_POINTS, LAST_ROLL, OFF, SIDE, Bytes, Floats
from ..vectors import bit_count, load, maximum, subtract, to_floats
from .hitting import Hitting

MOTHER_PINNED, DRAW = 3, 4  # the last two of the endings
HALF = HEAD // 2
ON_HEAD = 1 << HEAD
_LAST_HALF = (2 << HALF) - 2


@inlined
def across(points: int) -> int:
    """Return the same points in the numbering of a player who starts from the opposite corner."""
    return (points & _LAST_HALF) << HALF | points >> HALF & _LAST_HALF


@inlined
def gammons_left(loser: Bytes) -> int:
    """Return a bit for each ending by which a side that is never sent back can still lose."""
    return 0b1 if loser[OFF] else 0b11 if rearmost(loser) <= HOME_POINTS else 0b111


class Parallel(Hitting):
    def open_points(self, start: Bytes) -> int:
        return POINTS & ~across(holding(start, 1))

    def step(self, before: Bytes, source: int, die: int, after: Bytes) -> None:
        move_checker(before, source, die, after)

    def order_matters(self) -> bool:
        return True

    def in_contact(self, board: Bytes) -> bool:
        return max(rearmost(board), rearmost(board[SIDE:])) > HALF

    def endings_left(self, loser: Bytes, winner: Bytes, contact: bool) -> int:
        return gammons_left(loser)

    def encode_side(self, side: Bytes, other: Bytes, inputs: Floats) -> None:
        _encode_side(side, other, inputs)


@helper
def _encode_side(side: Bytes, other: Bytes, inputs: Floats) -> None:
    counts, designed = to_floats(load(side, 0, SIDE)), inputs[DESIGNED:]
    write_counts(counts, inputs)
    write_race(side, counts, to_floats(load(other, 0, SIDE)), designed)
    designed[17] = side[LAST_ROLL]
    mine, theirs = holding(side, 1), holding(other, 1)
    rear, their_rear = highest(mine), highest(theirs)
    if max(rear, their_rear) <= HALF:
        return

    # These games turn on which numbers a side can play without giving up a point.
    closed, two, three = across(theirs), holding(side, 2), holding(side, 3)
    stuck = 0
    for die in range(1, 7):
        once = (POINTS & ~closed) << die
        twice = once & once << die
        spare = bit_count(two & once) + bit_count(three & once)
        spare += bit_count(two & twice) + bit_count(three & twice)
        designed[2 + die] = 1.5 * spare / (spare + 3)
        stuck += mine & once == 0
    worst, hindered, outside = 0, 0, mine >> HOME_POINTS + 1 << HOME_POINTS + 1
    while outside:
        point = highest(outside)
        outside ^= 1 << point
        stopped = stopped_rolls(closed, point)
        worst = max(worst, stopped)
        hindered += side[point] * stopped * stopped
    prime = longest_run(across(mine) & (1 << their_rear) - 1)
    designed[9] = stuck * (1 / 3) if rear > HOME_POINTS else 0
    designed[10] = stopped_rolls(closed, rear) * (1 / 24)
    designed[11] = worst * (1 / 36)
    designed[12] = worst * worst * (1 / 648)
    designed[13] = hindered * (1 / 4000)
    designed[14] = prime * prime * (1 / 24)
    designed[15] = pips_to(maximum(subtract(counts, 1), 0), HOME_POINTS) * (1 / 120)
    designed[16] = pips_to(counts, HALF) * (1 / 100)
