"""How the chances went to and fro in a game, and where it turned."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..rules.game import Colour, SeriesResult
from ..rules.record import Record
from .review import Choice, Decision, GameReview, Subject

CLEAR_LEAD = 0.6
# An even game turns only on a large swing. One in which the loser had a clear lead needs less.
_LARGE_SWING, _LEAST_SWING = 0.15, 0.08
_WEIGHTIEST_GAMES = 3  # No more are looked at to find where a match turned.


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
            best, made = (
                chance_in(each.choices[at], each.colour is colour) for at in (0, each.made)
            )
            found.append(Swing(place, each, best if is_broken else found[-1].after, best, made))
        is_broken = each.made is None
    return found


def turning_place(chances: Sequence[tuple[float, float]]) -> int | None:
    """Find the largest swing that gave a game's winner the lead, with no clear setback after it.

    The chances are the winner's, before and after each turn.
    """
    if not chances or chances[-1][1] <= 0.5:  # the loser gave up a game that was not lost
        return None
    setbacks = [at for at, (_, after) in enumerate(chances) if after <= 1 - CLEAR_LEAD]
    first, least = (setbacks[-1] + 1, _LEAST_SWING) if setbacks else (0, _LARGE_SWING)
    gains = {
        at: after - before
        for at, (before, after) in enumerate(chances[first:], first)
        if before < 0.5 < after and after - before >= least
    }
    return max(reversed(gains), key=gains.__getitem__, default=None)


def turning_point(review: GameReview, winner: Colour) -> Swing | None:
    found = swings(review, winner)
    place = turning_place([(each.before, each.after) for each in found])
    return None if place is None else found[place]


def weightiest_games(record: Record, results: Sequence[float | None]) -> list[int]:
    """Number the games that gained a match's winner most. It turned in the first that turned.

    The `results` are as in each game's review.
    """
    winner = (record.result or SeriesResult.by_score(*record.score)).winner
    if not winner or record.is_unfinished or record.forfeit:
        return []
    gains = [each or 0.0 for each in results]
    if record.length:  # a match's results are its chances after each game
        gains = [after - before for before, after in pairwise([0.5, *gains])]
    won = [
        n for n, game in enumerate(record.games, 1) if game.result and game.result.winner is winner
    ]
    return sorted(won, key=lambda n: -abs(gains[n - 1]))[:_WEIGHTIEST_GAMES]


def chance_in(choice: Choice, is_own: bool) -> float:
    return choice.win if is_own else sum(choice.losses.values())
