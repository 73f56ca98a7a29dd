"""The plays that are worth trying in a bear-off, and the sides that they lead to.

A *side* is the rank of one player's checkers at home. A *play* is one number: its high bits hold
the side that it leaves, and its low bits hold the number of ways to throw its roll. Where a roll
has several plays, only the last one holds that number, and the others hold 0.

A side's *risks* are its lowest possible chances of not having finished after 0, 1, 2... rolls. From
index FIRST_OFF on, they are its lowest chances of having borne nothing off after 0, 1, 2... rolls.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .compiler import inlined, kernel
from .layout import ROLLS, Bytes, Floats, Integers
from .vectors import add, lanes_above, load, minimum, multiply, store, subtract, total

Numbers = NDArray[np.int32]

WAY_BITS = 6
WAYS = (1 << WAY_BITS) - 1
FIRST_OFF, RISKS = 28, 32
_LEAST_GAIN = 1e-5  # A smaller gain in a risk may be only rounding.
_ROLL_WAYS = np.where(ROLLS[:, 0] == ROLLS[:, 1], 1, 2)


class Plays(NamedTuple):
    """Each side's plays for all the rolls, from `starts[side]` up to `ends[side]`."""

    starts: Numbers
    ends: Numbers
    plays: Numbers


@inlined
def _keep_useful(results: Integers, risks: Floats, slack: float) -> int:
    """Move the useful results of a roll to the front, and return how many there are.

    The sum of a result's risks is nearly its mean number of rolls. A result is useful if that sum
    is within `slack` of the lowest, or if one of its risks is clearly lower than in every result
    that has a lower sum.
    """
    kept, count, near = 0, len(results), np.inf
    least = add(load(risks, 0, RISKS), np.inf)
    while kept < count:
        lowest = np.inf
        for at in range(kept, count):
            summed = total(load(risks, results[at] * RISKS, RISKS))
            if summed < lowest:
                results[kept], results[at], lowest = results[at], results[kept], summed
        least = minimum(least, load(risks, results[kept] * RISKS, RISKS))
        kept, untried, count, near = kept + 1, count, kept + 1, min(near, lowest + slack)
        for at in range(kept, untried):
            own = load(risks, results[at] * RISKS, RISKS)
            if total(own) < near or lanes_above(subtract(least, own), _LEAST_GAIN):
                results[count] = results[at]
                count += 1
    return kept


@inlined
def _joins_a_roll(plays: Numbers, side: int, ways: int) -> bool:
    """Add `ways` to an earlier roll whose only play leaves `side`, and return whether one did."""
    for at in range(len(plays)):
        if plays[at] >> WAY_BITS == side and plays[at] & WAYS and (at == 0 or plays[at - 1] & WAYS):
            plays[at] += ways
            return True
    return False


@kernel
def list_useful_plays(
    sides: Integers,
    results: Integers,
    result_ends: Integers,
    slack: float,
    end: int,
    table: Plays,
    risks: Floats,
    most_rolls: Bytes,
) -> int:
    """Add the plays of some sides to the table from `end` on, and return its new end.

    The sides must come in rising order, with their results as `list_successors` writes them. This
    also writes each side's risks and the most rolls that it can need. The caller sets the risk at
    FIRST_OFF.
    """
    first = 0
    for row, side in enumerate(sides):
        table.starts[side], summed = end, load(risks, 0, RISKS)
        for roll, ways in enumerate(_ROLL_WAYS):
            own = results[first : result_ends[row * len(ROLLS) + roll]]
            first += len(own)
            count = _keep_useful(own, risks, slack)
            least = load(risks, own[0] * RISKS, RISKS)
            for at in range(count):
                least = minimum(least, load(risks, own[at] * RISKS, RISKS))
                most_rolls[side] = max(most_rolls[side], most_rolls[own[at]] + 1)
                table.plays[end + at] = own[at] << WAY_BITS
            summed = add(summed, multiply(least, ways))
            if count > 1 or not _joins_a_roll(table.plays[table.starts[side] : end], own[0], ways):
                end += count
                table.plays[end - 1] += ways
        table.ends[side] = end
        has_none_off = risks[side, FIRST_OFF]
        store(risks, side * RISKS, multiply(summed, 1 / 36))
        for rolls in range(RISKS - 1, 0, -1):
            risks[side, rolls] = risks[side, rolls - 1]
        risks[side, 0], risks[side, FIRST_OFF] = 1, has_none_off
    return end


@kernel
def mark_reachable(table: Plays, marks: Bytes) -> None:
    """Mark all the sides that the marked ones can become. Every play lowers the rank."""
    for side in range(len(marks) - 1, 0, -1):
        if marks[side]:
            for at in range(table.starts[side], table.ends[side]):
                marks[table.plays[at] >> WAY_BITS] = 1


@kernel
def renumber(table: Plays, sides: Integers, places: Numbers, own: Plays) -> None:
    """Copy the plays of some sides, with each side numbered by its place among them."""
    end = 0
    for place, side in enumerate(sides):
        own.starts[place] = end
        for at in range(table.starts[side], table.ends[side]):
            play = table.plays[at]
            own.plays[end] = places[play >> WAY_BITS] << WAY_BITS | play & WAYS
            end += 1
        own.ends[place] = end
