"""Take points in a match with no gammons, from the match equity table.

A card is named by what the taker needs, what the doubler needs, and the cube before the double.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from ...engine.evaluator import Evaluator
from ...rules.cube import Cube
from ...rules.match import Match
from ...rules.ruleset import Ruleset
from ...rules.stakes import Stakes
from ..cube_figures import DeadCube

LEEWAY = 2  # points of percentage, by which a right answer may miss
_SHORT_MATCH, _LONGEST = 5, 7

# The first player's chance of winning the match after winning so many points, or losing them.
Chance = Callable[[int], float]


@dataclass(frozen=True)
class Offer:
    taker_needs: int
    doubler_needs: int
    cube: int  # before the double

    @classmethod
    def of(cls, card: str) -> "Offer":
        return cls(*map(int, card.split("-")))

    @property
    def match(self) -> Match:
        """The score, with the taker first."""
        return Match(_LONGEST, (_LONGEST - self.taker_needs, _LONGEST - self.doubler_needs))

    @property
    def stakes(self) -> Stakes:
        """The cube and the score, as the doubler sees them."""
        cube = Cube(self.cube, "centre" if self.cube == 1 else "on_roll")
        return Stakes(cube, self.match.swapped())


@dataclass(frozen=True)
class TakePoint:
    """The taker's chances of winning the match, and the chance in the game that a take needs."""

    after_pass: float
    after_win: float
    after_loss: float
    redoubles: bool  # at once, because a loss would end the match anyway
    needed: float  # with no other use of the cube
    with_live_cube: float  # if every later redouble came at the perfect moment


# The scores of a short match come first, and at each length the first double before a redouble.
CARDS = [
    f"{taker}-{doubler}-{cube}"
    for taker, doubler, cube in sorted(
        product(range(2, _LONGEST + 1), range(2, _LONGEST + 1), (1, 2, 4)),
        key=lambda each: (max(each[:2]) > _SHORT_MATCH, each[2], max(each[:2]), each),
    )
    if min(taker, doubler) > cube
]


def take_point(engine: Evaluator, rules: Ruleset, offer: Offer) -> TakePoint:
    def chance(points: int) -> float:
        after = offer.match.after(points)
        return engine.match_chance(rules, after, True) if after else float(points > 0)

    return take_point_by(chance, offer)


def take_point_by(chance: Chance, offer: Offer) -> TakePoint:
    dead = DeadCube.of(chance, offer.stakes)
    return TakePoint(*dead, dead.take_point, _with_live_cube(chance, offer))


def _with_live_cube(chance: Chance, offer: Offer) -> float:
    """The taker need not win the game, but only reach the point where the doubler must pass."""
    stake = 2 * offer.cube
    dead = (chance(-offer.cube) - chance(-stake)) / (chance(stake) - chance(-stake))
    if offer.taker_needs <= stake:
        return dead
    back = Offer(offer.doubler_needs, offer.taker_needs, stake)
    return dead * (1 - _with_live_cube(lambda points: 1 - chance(-points), back))
