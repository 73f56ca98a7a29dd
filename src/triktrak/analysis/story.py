"""The story of a game in a few sentences, and its costliest moments."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..language import say
from ..render.records import BOT_LEVELS
from ..rules.game import Colour, Result
from ..rules.outcome import Ending
from ..rules.record import Record, RecordedGame
from .error_rates import ErrorRate
from .mistakes import scale
from .review import GameReview, Subject
from .swings import CLEAR_LEAD, Swing, swings, turning_point
from .wording import percent, win_name

_COSTLIEST = 3
# Nobody is said to have played better on fewer decisions each, or by a smaller gap in PR.
_LEAST_DECISIONS, _CLEARLY_BETTER = 8, 2.0
_CLEARLY_LUCKIER = 0.3  # in equity


@dataclass(frozen=True)
class Story:
    """A reviewed game, counted from 1. A side with no name that is the `reader` is "you"."""

    record: Record
    number: int
    review: GameReview
    reader: Colour | None = None

    @property
    def sentences(self) -> list[str]:
        turn = filter(None, [self.turning_words()])
        return [self._result(), *self._lead(), *turn, *self._skill_and_luck()]

    @cached_property
    def turning_point(self) -> Swing | None:
        return turning_point(self.review, self._winner) if self._winner else None

    def turning_words(self, in_match: bool = False) -> str | None:
        """Tell of the turning point, from the side of the player who threw."""
        if not (swing := self.turning_point):
            return None
        decision = swing.decision
        if decision.colour is self._winner:
            cause = "good_roll"
        else:
            cause = "mistake" if swing.is_by_mistake else "bad_roll"
        [own] = (each for each in swings(self.review, decision.colour) if each.place == swing.place)
        when = "story.move_of_game" if in_match else "story.move"
        return self._about(
            decision.colour,
            f"turned.{cause}",
            when=say(when, move=decision.move, game=self.number),
            roll=self._game.plays[decision.turn].roll.spoken,
            before=percent(own.before),
            after=percent(own.after),
        )

    @property
    def costliest(self) -> list[int]:
        """The places of the worst mistakes. A bot's are left out, unless nobody else played."""
        sides = [colour for colour in Colour if self._name(colour) not in BOT_LEVELS] or [*Colour]
        found = self.review.decisions
        places = [at for at, each in enumerate(found) if each.is_mistake and each.colour in sides]
        return sorted(places, key=lambda at: -found[at].cost)[:_COSTLIEST]

    @property
    def _game(self) -> RecordedGame:
        return self.record.games[self.number - 1]

    @property
    def _winner(self) -> Colour | None:
        return self._game.result.winner if self._game.result else None

    def _result(self) -> str:
        if not (result := self._game.result):
            return say("story.unfinished")
        if not result.winner:
            return say("story.drawn")
        points = say("story.points", count=result.points)
        return self._about(result.winner, "won", points=points, how=self._how(result))

    def _how(self, result: Result) -> str:
        if result.forfeit:
            return say(f"story.how.{result.forfeit}")
        if result.passed:
            last = self.review.decisions[-1:]
            is_wrong = any(each.subject is Subject.ANSWER and each.is_mistake for each in last)
            return say("story.how.wrong_pass" if is_wrong else "story.how.pass")
        if not result.ending:
            return say("story.how.resigned")
        if result.ending is Ending.MOTHER_PINNED:
            return say("story.how.mother")
        score = result.points // result.cube
        name = "single" if score == 1 else win_name(self._game.rules, score) or "none_off"
        how = say(f"story.how.{name}")
        return say("story.how.cubed", how=how, cube=result.cube) if result.cube > 1 else how

    def _lead(self) -> Iterator[str]:
        """Tell how near the loser came, or with no loser, who came nearest."""
        sides = [self._winner.other] if self._winner else [*Colour]
        moments = [(swing, side) for side in sides for swing in swings(self.review, side)]
        if not moments:
            return
        peak, side = max(moments, key=lambda moment: moment[0].after)
        code = "led" if peak.after >= CLEAR_LEAD else "never_led"
        yield self._about(side, code, chance=percent(peak.after), move=peak.decision.move)

    def _skill_and_luck(self) -> Iterator[str]:
        white, black = (ErrorRate.of([self.review], colour) for colour in Colour)
        luck = (white.luck - black.luck) / scale(self._game.rules)
        is_lucky = abs(luck) >= _CLEARLY_LUCKIER
        # The review's own figure weighs each roll by the cube, and may point the other way.
        luckier = _side(luck) if is_lucky and luck * self.review.luck > 0 else None
        is_rated = min(white.overall.decisions, black.overall.decisions) >= _LEAST_DECISIONS
        lead = (black.overall.pr or 0) - (white.overall.pr or 0)
        if is_rated and abs(lead) >= _CLEARLY_BETTER:
            better = _side(lead)
            dice = {None: "", better: "_and_luckier", better.other: "_but_unluckier"}[luckier]
            yield self._about(better, f"better{dice}")
        elif luckier:
            yield self._about(luckier, "equal_but_luckier" if is_rated else "luckier")
        elif is_rated:
            yield say("story.equal")

    def _name(self, colour: Colour) -> str:
        return self.record.players[colour is Colour.BLACK]

    def _about(self, colour: Colour, code: str, **values: Any) -> str:
        name = self._name(colour)
        if colour is self.reader and not name:
            return say(f"story.{code}.you", **values)
        if not name or name in BOT_LEVELS:
            name = say(f"colour.{colour.value}")
        return say(f"story.{code}", name=name, **values)


def _side(whites_lead: float) -> Colour:
    return Colour.WHITE if whites_lead > 0 else Colour.BLACK
