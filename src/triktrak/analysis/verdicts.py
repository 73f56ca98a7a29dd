"""What a rollout says of a decision, and putting that in the place of the engine's verdict."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from ..engine.evaluation import CubeDecision
from ..rules.game import Call, Game
from ..rules.situation import Situation
from ..rules.stakes import Stakes
from .courses import ROLL, courses_of
from .mistakes import Grade, grade, is_too_close
from .review import FINAL_PLIES, Choice, Decision, Doubling, RolledOut, Subject
from .rollouts import Plan, Sums, Weights

_CLEAR_LEAD = 2  # standard errors
_HELD, _TAKEN = 0, 1  # the lines of a cube decision


class Figure(NamedTuple):
    equity: float
    weights: Weights


@dataclass(frozen=True)
class Findings:
    """The games of a rollout, as a player sees them who is in a situation."""

    plan: Plan
    sums: Sums
    situation: Situation

    @cached_property
    def choices(self) -> list[tuple[Choice, Figure]]:
        """The best first."""
        found = self._plays() if self.situation.roll else self._courses()
        return [
            (replace(choice, games=self.sums.games), Figure(choice.equity, weights))
            for choice, weights in found
        ]

    @property
    def doubling(self) -> Doubling | None:
        if self.situation.roll or self.situation.doubled or not self.situation.stakes.may_double:
            return None
        both = self._weigh(self.situation.stakes)
        return Doubling(both.action, both._equities)

    @property
    def doubling_figures(self) -> dict[str, Figure]:
        """The doubler's three equities, if the mover may double."""
        weights: dict[str, Weights] = {
            "no_double": {_HELD: 1},
            "double_take": {_TAKEN: 1},
            "double_beaver": {_TAKEN: 2},
            "double_pass": {},
        }
        equities = self.doubling.equities if self.doubling else {}
        return {name: Figure(equity, weights[name]) for name, equity in equities.items()}

    def are_too_close(self, one: Figure, other: Figure) -> bool:
        """Tell whether these games cannot order two figures."""
        gap, rules = abs(one.equity - other.equity), self.situation.rules
        if self.plan.turns and is_too_close(gap, FINAL_PLIES, rules):
            return True  # The standard error leaves out the net's error at the cut.
        error = self.sums.stderr(one.weights, other.weights)
        return gap < _CLEAR_LEAD * error or grade(gap, rules) is Grade.BEST

    def _plays(self) -> list[tuple[Choice, Weights]]:
        found: list[tuple[Choice, Weights]] = []
        for line, play in enumerate(self.plan.plays_in(self.situation)):
            seen = self.sums.evaluation(line, self.situation.rules)
            choice = Choice.of(str(play), seen.equity, self.plan.plies, seen, steps=play.steps)
            found.append((choice, {line: 1}))
        return sorted(found, key=lambda each: -each[0].equity)

    def _courses(self) -> list[tuple[Choice, Weights]]:
        situation = self.situation
        courses = courses_of(situation.as_game(Game), self._weigh)
        # After a beaver the mover cannot double, and playing on is for twice the stake.
        line, size = (_TAKEN, 1) if situation.stakes.may_double else (_HELD, 2)
        size *= 1 if situation.doubled is situation.mover else -1
        weights: dict[str, Weights] = {ROLL: {_HELD: 1}, Call.PASS: {}}
        weights |= {Call.TAKE: {line: size}, Call.BEAVER: {line: 2 * size}}
        if figures := [*self.doubling_figures.values()]:
            _, taken, passed = figures
            is_a_pass = taken.equity > passed.equity and not self.are_too_close(taken, passed)
            weights[Call.DOUBLE] = (passed if is_a_pass else taken).weights
        return [
            (Choice.of(name, equity, self.plan.plies, courses.evaluation), weights[name])
            for name, equity in courses.equities.items()
            if name in weights
        ]

    def _weigh(self, stakes: Stakes) -> CubeDecision:
        held = self.sums.evaluation(_HELD, self.situation.rules)
        if not (stakes.cube and stakes.may_double):
            return CubeDecision(held.equity, None, None, held)
        taken = self.sums.lines[_TAKEN].equity / self.sums.games
        beavered = max(2 * taken, -2) if stakes.cube.beavers else taken  # it may be passed
        return CubeDecision(held.equity, min(taken, beavered), 1.0, held, beavered < taken)


class Verdict(NamedTuple):
    """A rollout that has finished."""

    id: str
    plan: Plan
    sums: Sums


def judged_by(verdicts: Iterable[Verdict], decision: Decision) -> Decision:
    """Return a decision as a rollout of its position judges it, or else as the engine did.

    They come the newest first. One that has the play which was made is preferred.
    """
    own = decision.by_engine
    judged = [*filter(None, map(partial(_judged, own), verdicts))]
    whole = (each for each in judged if each.made is None or each.choices[each.made].games)
    return next(whole, judged[0] if judged else own)


def _judged(own: Decision, verdict: Verdict) -> Decision | None:
    findings = Findings(verdict.plan, verdict.sums, own.situation)
    rolled = [choice for choice, _ in findings.choices]
    if own.subject is not Subject.PLAY:
        choices = rolled
    elif not (choices := _among(own.choices, rolled)):
        return None
    names = [choice.name for choice in choices]
    made = None if own.made is None else names.index(own.choices[own.made].name)
    figures = {choice.name: figure for choice, figure in findings.choices}
    pair = [figures.get(name) for name in (names[0], names[made or 1])] if names[1:] else []
    both = [*filter(None, pair)]
    is_close = findings.are_too_close(*both) if len(both) == 2 else None
    judged = replace(
        own,
        choices=tuple(choices),
        made=made,
        facts=(),
        doubling=findings.doubling,
        rolled_out=RolledOut(verdict.id, verdict.sums.games, is_close, own),
    )
    if own.subject is Subject.PLAY and judged.is_mistake and names[0] == own.choices[0].name:
        # What is said of the board still holds. The last fact quotes the engine's own chances.
        return replace(judged, facts=own.facts[:-1])
    return judged


def _among(searched: Sequence[Choice], rolled: Sequence[Choice]) -> list[Choice]:
    """List the plays of both, the best first; or none, if the two have no play in common.

    A play that was not rolled out keeps its distance from the engine's best of those that were.
    """
    equities = {choice.name: choice.equity for choice in rolled}
    place = next((at for at, each in enumerate(searched) if each.name in equities), None)
    if place is None:
        return []
    anchor, others = searched[place], []
    for at, each in enumerate(searched):
        if each.name not in equities:
            lead = each.equity - anchor.equity  # that of a shallower search may be out of order
            lead = min(lead, 0) if at > place else lead
            others.append(replace(each, equity=equities[anchor.name] + lead))
    return sorted([*rolled, *others], key=lambda each: -each.equity)
