"""How checkers move in backgammon. The other games are subclasses that state only what differs."""

from typing import NamedTuple

import numpy as np

from ..board import (
    HOME,
    ON_BAR,
    POINTS,
    free_sources,
    highest,
    holding,
    longest_run,
    move_checker,
    opposite,
    rearmost,
)
from ..compiler import helper, inlined, with_methods
from ..inputs import DESIGNED, pips_to, shots, stopped_rolls, write_counts, write_race
from ..layout import BAR, ENDINGS, OFF, POINT_NUMBERS, SIDE, Bytes, Floats
from ..vectors import bit_count, load, multiply, to_floats, total, trailing_zeros

# The pips that a checker on each point can play for timing. The back checkers have none to spare.
_SPARE_PIPS = np.where(POINT_NUMBERS <= 18, np.maximum(POINT_NUMBERS - 5, 0), 0)


@with_methods
class Hitting(NamedTuple):
    """Backgammon's rules. While a play is made, the mover is the second side of the board."""

    checkers: int
    # The points that a play may not hit on and leave empty. This is a value and not a subclass,
    # since each subclass is another copy of all the kernels to compile and to download.
    no_run_points: int = 0

    def open_points(self, start: Bytes) -> int:
        return POINTS & ~opposite(holding(start, 2))

    def sources(self, start: Bytes, board: Bytes, die: int, open_points: int, double: bool) -> int:
        """Return the points from which a die can be played, in a turn that began at `start`."""
        mine = holding(board[SIDE:], 1)
        return free_sources(ON_BAR if mine & ON_BAR else mine, die, open_points)

    def step(self, before: Bytes, source: int, die: int, after: Bytes) -> None:
        target = move_checker(before, source, die, after)
        hit = before[BAR - target] if target != OFF else 0
        after[BAR - target] -= hit
        after[BAR] += hit

    def order_matters(self) -> bool:
        """Return whether one step can make a step from a higher point legal."""
        return False

    def may_end(self, board: Bytes) -> bool:
        return True

    def has_last_resorts(self) -> bool:
        return self.no_run_points != 0

    def is_last_resort(self, start: Bytes, board: Bytes) -> bool:
        """Return whether a play may end on this board only when no other kind of play exists."""
        hit = opposite(holding(start, 1) & ~holding(board, 1))
        return hit & self.no_run_points & ~holding(board[SIDE:], 1) != 0

    def in_contact(self, board: Bytes) -> bool:
        return rearmost(board) + rearmost(board[SIDE:]) > BAR

    def endings_left(self, loser: Bytes, winner: Bytes, contact: bool) -> int:
        """Return a bit for each ending by which `loser` can still lose, the mildest first."""
        rear = rearmost(loser)
        if loser[OFF]:
            return 0b1
        return 0b11111 if contact else (4 << ((rear > 6) + (rear > 18) + (rear == BAR))) - 1

    def outcome(self, board: Bytes) -> int:
        """Return the outcome of a finished game, or -1 if the game goes on."""
        return outcome_by_bearing_off(self, board)

    def encode_side(self, side: Bytes, other: Bytes, inputs: Floats) -> None:
        """Write SIDE_INPUTS inputs. Changing one invalidates every net that was trained on them."""
        _encode_side(side, other, inputs)


@inlined
def outcome_by_bearing_off(rules: Hitting, board: Bytes) -> int:
    mine, theirs = board[:SIDE], board[SIDE:]
    if rearmost(theirs) == OFF:
        return ENDINGS + highest(rules.endings_left(mine, theirs, False))
    return highest(rules.endings_left(theirs, mine, False)) if rearmost(mine) == OFF else -1


@helper
def _encode_side(side: Bytes, other: Bytes, inputs: Floats) -> None:
    counts, designed = to_floats(load(side, 0, SIDE)), inputs[DESIGNED:]
    write_counts(counts, inputs)
    write_race(side, counts, to_floats(load(other, 0, SIDE)), designed)
    mine, made = holding(side, 1), holding(side, 2) & POINTS
    theirs, their_made = holding(other, 1), holding(other, 2)
    rear, their_rear = highest(mine), highest(theirs)
    if rear + their_rear <= BAR:
        return

    closed, blots = opposite(their_made), opposite(theirs & ~their_made)
    if blots & (1 << rear) - 1:
        hits, lost_pips, twice = shots(mine, side[BAR], blots, POINTS & ~closed)
        designed[3] = hits * (1 / 18)
        designed[4] = lost_pips * (1 / 216)
        designed[5] = twice * (1 / 12)
    worst = 0
    for point in range(15, BAR):
        worst = max(worst, stopped_rolls(closed, point))
    shut = bit_count(their_made & HOME) * (1 / 6)
    anchors = made >> 18
    prime = longest_run(made)
    designed[6] = stopped_rolls(closed, rear) * (1 / 24)
    designed[7] = worst * (1 / 36)
    designed[8] = worst * worst * (1 / 648)
    designed[9] = shut * shut
    designed[10] = shut * shut * min(side[BAR], 2)
    designed[11] = highest(made) * (1 / 24)
    designed[12] = (7 - trailing_zeros(anchors)) * (1 / 6) if anchors else 0
    designed[13] = pips_to(counts, max(24 - their_rear, 0)) * (1 / 100)
    designed[14] = total(multiply(counts, load(_SPARE_PIPS, 0, SIDE))) * (1 / 40)
    designed[15] = prime * prime * (1 / 24)
    designed[16] = bit_count(anchors >> 1) * 0.5
    designed[17] = 1
