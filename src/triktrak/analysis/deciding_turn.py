"""The turn that did most for a winner, from a quick look at each turn of a game.

It is shown as a series ends, when there is no review yet. `swings.py` answers another question from
a review: where the lead in one game changed hands for good.
"""

from typing import NamedTuple

from ..engine.evaluation import Evaluation
from ..engine.evaluator import Evaluator
from ..rules.game import Colour, Game

LEAST_SWING = 0.1  # a smaller change of the chance is no turning point


class Swing(NamedTuple):
    """A side's chance before a turn's roll and after its play. In a match, that of the match."""

    turn: int
    before: float
    after: float

    @property
    def gain(self) -> float:
        return self.after - self.before


def greatest_swing(engine: Evaluator, game: Game, side: Colour) -> Swing | None:
    """Return the turn, of either player, in which a side's chance rose most, if it rose much."""
    swings = []
    for turn, play in enumerate(game.plays):
        then, is_own = game.before(turn), game.mover_at(turn) is side
        position, stakes = then.position, then.stakes.keywords
        best = engine.best_by_roll(position, 0, **stakes)
        before = sum(roll.ways * _chance(it.evaluation, is_own) for roll, it in best.items()) / 36
        ranked = engine.rank(position, play.roll, 0, include=play, **stakes)
        made = next(each for each in ranked if each.play == play)
        swings.append(Swing(turn, before, _chance(made.evaluation, is_own)))
    swing = max(swings, key=lambda each: each.gain, default=None)
    return swing if swing and swing.gain >= LEAST_SWING else None


def _chance(evaluation: Evaluation, is_own: bool) -> float:
    if evaluation.match_win is None:
        return evaluation.win if is_own else evaluation.lose
    return evaluation.match_win if is_own else 1 - evaluation.match_win
