"""What a side must do to make a loss count less."""

from typing import NamedTuple

from .board import HOME_POINTS
from .outcome import FARTHEST, Ending
from .ruleset import Ruleset


class Rung(NamedTuple):
    """A milder `ending`, what it counts, and the checkers that are short of it, by so many pips.

    For the first checker off, those are the checkers that must come home beforehand.
    """

    ending: Ending
    points: int
    checkers: int
    pips: int


def next_rung(rules: Ruleset, side: bytes) -> Rung | None:
    """The nearest ending that counts less than losing now; None at the foot of the ladder."""
    now = rules.score(rules.ending_of(side))
    milder = [ending for ending in rules.endings if 0 < rules.score(ending) < now]
    if not milder:
        return None
    ending = milder[-1]
    behind = side[FARTHEST.get(ending, HOME_POINTS) + 1 :]
    distance = sum(pips * count for pips, count in enumerate(behind, 1))
    return Rung(ending, rules.score(ending), sum(behind), distance)
