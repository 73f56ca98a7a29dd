"""How the chances went to and fro in a game, and where it turned."""

from typing import NamedTuple

from ..rules.game import Colour
from .review import Choice, Decision, GameReview, Subject

CLEAR_LEAD = 0.6
# An even game turns only on a large swing. One in which the loser had a clear lead needs less.
_LARGE_SWING, _LEAST_SWING = 0.15, 0.08


class Swing(NamedTuple):
    """One side's chance of winning the game before a roll, and after its play."""

    place: int  # among the decisions
    decision: Decision
    before: float
    with_best_play: float
    after: float

    @property
    def is_by_mistake(self) -> bool:
        """Whether the play has moved the chances more than the roll did."""
        by_play, by_roll = self.after - self.with_best_play, self.with_best_play - self.before
        return self.decision.is_mistake and by_play > by_roll


def swings(review: GameReview, colour: Colour) -> list[Swing]:
    """Return a swing for each play that was made. The first starts from the roll as it fell."""
    found: list[Swing] = []
    is_broken = True  # nothing is known of the position that an illegal play leaves
    for place, each in enumerate(review.decisions):
        if each.subject is not Subject.PLAY:
            continue
        if each.made is not None:
            best, made = (_chance(each.choices[at], each.colour is colour) for at in (0, each.made))
            found.append(Swing(place, each, best if is_broken else found[-1].after, best, made))
        is_broken = each.made is None
    return found


def turning_point(review: GameReview, winner: Colour) -> Swing | None:
    """Return the largest swing that gave the winner the lead, with no clear setback after it."""
    lasting, least = [], _LARGE_SWING
    for swing in reversed(swings(review, winner)):
        if swing.after <= 1 - CLEAR_LEAD:
            least = _LEAST_SWING
            break
        lasting.append(swing)
    if not lasting or lasting[0].after <= 0.5:  # the loser gave up a game that was not lost
        return None
    turns = [s for s in lasting if s.before < 0.5 < s.after and s.after - s.before >= least]
    return max(turns, key=lambda swing: swing.after - swing.before, default=None)


def _chance(choice: Choice, is_own: bool) -> float:
    return choice.win if is_own else sum(choice.losses.values())
