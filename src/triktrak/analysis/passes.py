"""Reviewing a game in passes. The first judges every turn, and later ones what is in doubt."""

import math
import time
from dataclasses import dataclass, replace

from ..engine.evaluator import Evaluator
from ..engine.levels import DEEP_PLIES, USUAL_PLIES
from ..rules.record import RecordedGame
from .judge import judge_turn, second_look, summed_up
from .review import FINAL_PLIES, Decision, GameReview


@dataclass(frozen=True)
class Pass:
    """One pass over a game, as far as it has come. `advance` does it a slice at a time."""

    game: RecordedGame
    plies: int
    earlier: GameReview | None = None  # the review whose decisions this pass judges again
    done: int = 0  # how many turns it has judged, or decisions of the earlier review
    decisions: tuple[Decision, ...] = ()
    review: GameReview | None = None  # the result, once the pass is finished

    @classmethod
    def following(cls, game: RecordedGame, review: GameReview | None, deep: bool = False) -> "Pass":
        """Return the pass that is due after a review, or before any."""
        if not review or review.plies < USUAL_PLIES:
            return cls(game, USUAL_PLIES)
        return cls(game, DEEP_PLIES if deep else FINAL_PLIES, review)


def advance(engine: Evaluator, work: Pass, seconds: float = math.inf) -> Pass:
    """Go on with a pass until it is finished, or has used up so much time."""
    game, plies, earlier, decisions = work.game, work.plies, work.earlier, work.decisions
    deadline = time.monotonic() + seconds
    for step in range(work.done, len(earlier.decisions) if earlier else len(game.plays) + 1):
        if step > work.done and time.monotonic() > deadline:
            return replace(work, done=step, decisions=decisions)
        if earlier:
            decisions += (second_look(engine, game, earlier.decisions[step], plies),)
        else:
            decisions += (*judge_turn(engine, game, plies, step),)
    if earlier:
        return replace(work, review=replace(earlier, plies=plies, decisions=decisions))
    return replace(work, review=summed_up(engine, game, plies, decisions))


def review_game(
    engine: Evaluator, game: RecordedGame, plies: int | None = None, deep: bool = False
) -> GameReview:
    """Review a game at a depth, or by default at the usual depth and then with a second look.

    With `deep`, the first pass has at least the usual depth, and the second is by short rollouts.
    """
    if plies is not None and not deep:
        return _finish(engine, Pass(game, plies))
    first = _finish(engine, Pass(game, max(plies or 0, USUAL_PLIES)))
    return look_again(engine, game, first, deep)


def look_again(
    engine: Evaluator, game: RecordedGame, review: GameReview, deep: bool = False
) -> GameReview:
    return _finish(engine, Pass.following(game, review, deep))


def _finish(engine: Evaluator, work: Pass) -> GameReview:
    review = advance(engine, work).review
    assert review
    return review
