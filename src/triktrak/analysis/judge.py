"""Judging the rolls, plays and cube decisions of a game.

Each gets a quick first look, and is searched in full only if that finds a mistake or a close call.
A depth of DEEP_PLIES stands for the deep level.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from ..engine.evaluation import RankedPlay
from ..engine.evaluator import Evaluator
from ..engine.levels import DEEP_PLIES, depth_keywords
from ..rules.game import Call, Colour, Game
from ..rules.position import Play
from ..rules.record import IllegalPlay, Record, RecordedGame
from ..rules.roll import Roll
from ..rules.situation import Situation
from .courses import ROLL, Courses, courses_of
from .cube_facts import cube_facts
from .mistakes import OBVIOUS_NO_DOUBLE, scale
from .play_facts import play_facts
from .review import Choice, Decision, Doubling, GameReview, Subject

CHOICES_KEPT = 5
# By the usual definition of PR, choices that are alike or all hopeless are no decision. `_ALIKE`
# grows with the scale of the rules. `_HOPELESS` does not, since a single loss is -1 under any.
_ALIKE, _HOPELESS = 0.001, -0.9
_CLEAR_LEAD, _CLEAR_NO_DOUBLE = 0.05, 0.3  # Such leads at the first look need no search.
_OPENING_TURNS = 6


def judge_turn(engine: Evaluator, game: RecordedGame, plies: int, turn: int) -> list[Decision]:
    """Judge the cube decisions before a turn's roll, and then its play."""
    judge = _Judge(engine, game, plies)
    return [*judge.cube(turn), *judge.play(turn)]


def luck_of_rolls(engine: Evaluator, game: RecordedGame) -> list[float]:
    judge = _Judge(engine, game, 0)
    return [judge.luck(at, game.situation(at), play.roll) for at, play in enumerate(game.plays)]


def second_look(engine: Evaluator, game: RecordedGame, decision: Decision, plies: int) -> Decision:
    """Judge a mistake or a close call again at a greater depth. Return any other unchanged."""
    decision = decision.by_engine  # A rollout's verdict is put back when the review is stored.
    if not (decision.needs_deep_look if plies == DEEP_PLIES else decision.needs_second_look):
        return decision
    judge = _Judge(engine, game, plies)
    again = (
        judge.play(decision.turn) if decision.subject is Subject.PLAY else judge.cube(decision.turn)
    )
    same = (decision.subject, decision.colour, decision.xgid)
    return next(
        (each for each in again if (each.subject, each.colour, each.xgid) == same), decision
    )


def summed_up(
    engine: Evaluator, game: RecordedGame, plies: int, decisions: Iterable[Decision]
) -> GameReview:
    decisions, rules, luck = tuple(decisions), game.rules, 0.0
    for decision in decisions:
        if decision.luck:
            unit = engine.payoff(rules, game.before(decision.turn).stakes).unit
            luck += decision.luck * (unit if decision.colour is Colour.WHITE else -unit)
    return GameReview(plies, decisions, luck, worth_to_white(engine, game), engine.name_for(rules))


def worth_to_white(engine: Evaluator, game: RecordedGame) -> float | None:
    if not (result := game.result):
        return None
    points = result.points if result.winner is Colour.WHITE else -result.points
    stakes = game.first_stakes if game.starter is Colour.WHITE else game.first_stakes.swapped()
    if not stakes.match:
        return points
    if not (after := stakes.match.after(points)):
        return float(points > 0)
    return engine.match_chance(game.rules, after, bool(stakes.cube))


def advise(engine: Evaluator, situation: Situation, plies: int, play: Play | None) -> Decision:
    """Judge a situation on its own, with a full search. Any `play` that is given is judged too."""
    [game] = Record.of_position(situation).games
    judge = _Judge(engine, game.after(play) if play else game, plies, is_thorough=True)
    return next(judge.play(0)) if situation.roll else judge.cube_advice()


def _candidates(ranked: list[RankedPlay], own: Play | None) -> tuple[list[RankedPlay], int | None]:
    """Return the best few plays together with the player's own, and the index of that one."""
    kept = [each for at, each in enumerate(ranked) if at < CHOICES_KEPT or each.play == own]
    return kept, next((at for at, each in enumerate(kept) if each.play == own), None)


@dataclass(frozen=True)
class _Judge:
    engine: Evaluator
    game: RecordedGame
    plies: int
    is_thorough: bool = False

    def play(self, turn: int) -> Iterator[Decision]:
        situation = self.game.situation(turn)
        position, roll, stakes = situation.position, situation.roll, situation.stakes.keywords
        if not roll:
            return
        play = self.game.plays[turn] if turn < len(self.game.plays) else None
        play = None if isinstance(play, IllegalPlay) else play
        ranked = self.engine.rank(position, roll, 0, **stakes)
        lead = ranked[0].equity - ranked[1].equity if ranked[1:] else 1
        is_clear = lead > _CLEAR_LEAD * scale(situation.rules) and play in (None, ranked[0].play)
        if self.plies and (self.is_thorough or not is_clear):
            depth = depth_keywords(self.plies)
            ranked = self.engine.rank(position, roll, include=play, **depth, **stakes)
        kept, made = _candidates(ranked, play)
        counts = made is not None and self._differ([each.equity for each in ranked])
        decision = self._decision(turn, situation, Subject.PLAY, map(Choice.of_play, kept), made)
        decision = replace(
            decision, counts=counts and decision.counts, luck=self.luck(turn, situation, roll)
        )
        if made and decision.is_mistake:
            facts = play_facts(self.engine, situation, kept[0], kept[made])
            decision = replace(decision, facts=facts)
        yield decision

    def luck(self, turn: int, situation: Situation, roll: Roll) -> float:
        """Return the luck of a roll. The luck of the opening roll includes winning it."""
        rules, position, stakes = situation.rules, situation.position, situation.stakes
        mine = self.engine.best_by_roll(position, 0, **stakes.keywords)
        if turn or self.game.is_set_up or not rules.may_open_with(roll):
            return mine[roll].equity - _mean(mine, mine)
        theirs = self.engine.best_by_roll(position, 0, **stakes.swapped().keywords)
        rolls = list(filter(rules.may_open_with, mine))
        return mine[roll].equity - (_mean(mine, rolls) - _mean(theirs, rolls)) / 2

    def cube(self, turn: int) -> Iterator[Decision]:
        game = self.game.before(turn)
        earlier = tuple(takewhile(lambda said: said.turn < turn, game.calls))
        calls, game = game.calls[len(earlier) :], replace(game, calls=earlier)
        # Dice that were set up with the position show no choice to roll.
        has_rolled = turn < len(self.game.plays) or (turn and self.game.last_roll)
        if game.objection(Call.DOUBLE) or not (calls or has_rolled):
            return
        if not calls:
            yield from self._no_double(turn, game)
        for said in calls:
            is_forfeit = said.call is Call.PASS and self.game.result and self.game.result.forfeit
            if game.objection(said.call) or is_forfeit:
                return
            yield self._cube_decision(turn, game, self._courses(game, self.plies), said.call)
            game = game.called(said.call)

    def cube_advice(self) -> Decision:
        courses = self._courses(self.game, self.plies)
        if not (self.game.stakes.may_double or self.game.doubled):
            courses = courses._replace(equities={ROLL: courses.equities[ROLL]})
        decision = self._cube_decision(0, self.game, courses, next(iter(courses.equities)))
        return replace(decision, made=None)

    def _no_double(self, turn: int, game: Game) -> Iterator[Decision]:
        ratio = scale(game.rules)
        for plies, clear in (
            (min(self.plies, 1), _CLEAR_NO_DOUBLE),
            (self.plies, OBVIOUS_NO_DOUBLE),
        ):
            courses = self._courses(game, plies)
            if courses.equities[ROLL] - courses.equities[Call.DOUBLE] > clear * ratio:
                return
        yield self._cube_decision(turn, game, courses, ROLL)

    def _courses(self, game: Game, plies: int) -> Courses:
        weigh = partial(self.engine.cube_decision, game.position, **depth_keywords(plies))
        return courses_of(game, lambda stakes: weigh(**stakes.keywords))

    def _cube_decision(self, turn: int, game: Game, courses: Courses, chosen: str) -> Decision:
        situation, subject = Situation.of(game), Subject.ANSWER if game.doubled else Subject.DOUBLE
        seen = self.plies, courses.evaluation
        choices = [Choice.of(name, equity, *seen) for name, equity in courses.equities.items()]
        made = list(courses.equities).index(chosen)
        decision = self._decision(turn, situation, subject, choices, made)
        equities = list(courses.equities.values())
        is_choice = decision.counts and self._differ([*equities[:2], equities[made]])
        # An answer is never hopeless, because a pass is always -1 and a close take is near that.
        is_hopeless = is_choice and not game.doubled and max(equities) < _HOPELESS
        decision = replace(
            decision,
            colour=game.doubled or game.mover,
            counts=is_choice and not is_hopeless,
            is_hopeless=is_hopeless,
        )
        if (both := courses.doubling) and situation.stakes.may_double:
            decision = replace(decision, doubling=Doubling(both.action, both._equities))
        if (decision.is_mistake or self.is_thorough) and situation.stakes.may_double:
            facts = cube_facts(self.engine, situation, self.plies, bool(game.doubled))
            decision = replace(decision, facts=facts)
        return decision

    def _differ(self, equities: list[float]) -> bool:
        return max(equities) - min(equities) > _ALIKE * scale(self.game.rules)

    def _decision(
        self,
        turn: int,
        situation: Situation,
        subject: Subject,
        choices: Iterable[Choice],
        made: int | None,
    ) -> Decision:
        from .kinds import kind_of  # it needs NumPy, which only an engine's process has loaded

        is_early = turn < _OPENING_TURNS and not self.game.is_set_up
        kind = "opening" if is_early else kind_of(situation.position)
        is_own = self.game.automatic_from is None or turn < self.game.automatic_from
        xgid = replace(situation, doubled=None).xgid  # The subject already shows any double.
        place = situation.rules.name, bool(situation.stakes.cube), xgid, kind
        return Decision(turn, situation.mover, subject, *place, tuple(choices), made, is_own)


def _mean(best: dict[Roll, RankedPlay], rolls: Iterable[Roll]) -> float:
    weights = {roll: roll.ways for roll in rolls}
    return sum(ways * best[roll].equity for roll, ways in weights.items()) / sum(weights.values())
