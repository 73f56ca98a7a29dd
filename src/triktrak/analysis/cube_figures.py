"""The figures behind a cube decision: cubeless equity, take points and gammon values."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..engine.evaluation import CubeDecision, Evaluation
from ..engine.evaluator import Evaluator
from ..rules.ruleset import Ruleset
from ..rules.situation import Situation
from ..rules.stakes import Stakes
from .cube_facts import take_point

Worth = Callable[[int], float]  # of winning so many points, or if they are negative of losing them


class Judged(NamedTuple):
    """What a search found for the player on roll. `double_take` leaves beavers out."""

    wins: dict[int, float]
    losses: dict[int, float]
    double_take: float | None

    @classmethod
    def of(cls, decision: CubeDecision) -> "Judged":
        return cls(decision.evaluation.wins, decision.evaluation.losses, decision.double_take)


class DeadCube(NamedTuple):
    """What a double leaves the taker with no gammons, and no redouble unless it is automatic."""

    after_pass: float
    after_win: float
    after_loss: float
    redoubles: bool  # at once, because a loss would end the match anyway

    @classmethod
    def of(cls, worth: Worth, stakes: Stakes) -> "DeadCube":
        """`worth` is the taker's, and `stakes` are the doubler's before the double."""
        taker = stakes.taken().swapped()
        redoubles = bool(taker.may_double and taker.match and taker.match.needs[1] <= taker.value)
        won = taker.value * (2 if redoubles else 1)
        return cls(worth(-stakes.value), worth(won), worth(-taker.value), redoubles)

    @property
    def take_point(self) -> float:
        return (self.after_pass - self.after_loss) / (self.after_win - self.after_loss)


@dataclass(frozen=True)
class SideFigures:
    """One player's figures. The tables go by what a win counts before the cube."""

    wins: dict[int, float]
    cubeless: float  # at this score, on the scale of equities
    cubeless_money: float
    gammon_values: dict[int, float]
    gammon_values_taken: dict[int, float] | None  # None if the player on roll may not double


@dataclass(frozen=True)
class CubeFigures:
    """The take points are the opponent's, and None if the player on roll may not double."""

    mover: SideFigures
    opponent: SideFigures
    take_point: float | None
    dead_take_point: float | None


def cube_figures(engine: Evaluator, situation: Situation, judged: Judged | None) -> CubeFigures:
    """Work the figures out from an earlier search, to agree with it, or else from a new one."""
    rules, stakes = situation.rules, situation.stakes.without_beavers()
    if not judged or (stakes.may_double and judged.double_take is None):
        judged = Judged.of(engine.cube_decision(situation.position, **stakes.keywords))
    wins, losses = ({n: of.get(n, 0.0) for n in rules.stakes} for of in judged[:2])
    taken = stakes.taken() if stakes.may_double else None
    mover = _side(engine, rules, stakes, taken, wins, losses)
    opponent = _side(engine, rules, stakes.swapped(), taken and taken.swapped(), losses, wins)
    if not taken:
        return CubeFigures(mover, opponent, None, None)
    decision = CubeDecision(0, judged.double_take, 1, _evaluation(rules, wins, losses))
    needed = take_point(decision, engine.payoff(rules, stakes).after_take)
    return CubeFigures(mover, opponent, needed, dead_take_point(engine, rules, stakes))


def gammon_values(engine: Evaluator, rules: Ruleset, stakes: Stakes) -> dict[int, float]:
    """Return what each bigger win adds to a single one, as a share of turning a loss into a win.

    For money a gammon has the value 0.5.
    """
    worth = _worth(engine, rules, stakes)
    won, lost = worth(stakes.value), worth(-stakes.value)
    return {n: (worth(stakes.points(n)) - won) / (won - lost) for n in rules.stakes if n > 1}


def dead_take_point(engine: Evaluator, rules: Ruleset, stakes: Stakes) -> float:
    """Return the opponent's take point of the tables, which for money is 25%."""
    return DeadCube.of(_worth(engine, rules, stakes.swapped()), stakes).take_point


def _side(
    engine: Evaluator,
    rules: Ruleset,
    stakes: Stakes,
    taken: Stakes | None,
    wins: dict[int, float],
    losses: dict[int, float],
) -> SideFigures:
    mine, theirs = (gammon_values(engine, rules, each) for each in (stakes, stakes.swapped()))
    # A single win is 1, and turning a loss into a win is 2.
    cubeless = sum(
        wins[n] * (1 + 2 * mine.get(n, 0)) - losses[n] * (1 + 2 * theirs.get(n, 0)) for n in wins
    )
    money = sum(n * (wins[n] - losses[n]) for n in wins)
    after_take = gammon_values(engine, rules, taken) if taken else None
    return SideFigures(wins, cubeless, money, mine, after_take)


def _worth(engine: Evaluator, rules: Ruleset, stakes: Stakes) -> Worth:
    if not (match := stakes.match):
        return float
    if match.needs[0] < match.needs[1]:  # Only the trailer's tiny chances are precise.
        theirs = _worth(engine, rules, stakes.swapped())
        return lambda points: -theirs(-points)
    chance = partial(engine.match_chance, rules, with_cube=bool(stakes.cube))
    return lambda n: chance(after) if (after := match.after(n)) else float(n > 0)


def _evaluation(rules: Ruleset, wins: dict[int, float], losses: dict[int, float]) -> Evaluation:
    """Give each score's chance to the first ending that counts so, and a draw to both sides."""
    draw, scores = max(1 - sum(wins.values()) - sum(losses.values()), 0), rules.scores
    chances = (
        side.get(score, draw / 2) * (scores.index(score) == at)
        for side in (wins, losses)
        for at, score in enumerate(scores)
    )
    return Evaluation(0, tuple(chances), scores, ())
