"""What happens without a person: the bot's turns and answers, and a race that is played out."""

from collections.abc import Callable
from functools import partial

from ..analysis.courses import Courses, courses_of
from ..analysis.mistakes import OBVIOUS_NO_DOUBLE, scale
from ..engine.evaluation import CubeDecision
from ..engine.evaluator import Evaluator
from ..engine.levels import BEST_LEVEL
from ..rules.game import Game
from ..rules.roll import Roll
from ..rules.situation import Situation
from ..rules.stakes import Stakes
from .actions import Action, Due, Kind
from .table import THROWS, Table

# A net never gives a chance of exactly 0, so a bot without this would refuse a sure single win.
_RESIGNATION_SLACK = 0.005


def is_automatic(table: Table) -> bool:
    """Tell whether the next action needs no person."""
    if table.awaited is None or table.due in THROWS:
        return False
    if table.awaited in table.setup.bots:
        return True
    return not table.offer and (table.game.runs_by_itself or bool(table.forced_play))


def automatic_job(table: Table) -> Callable[[Evaluator], Action]:
    """Return the job that finds the next action of a table that `is_automatic`.

    The job may be sent to another process, so it holds no more of the table than it needs.
    """
    assert table.awaited
    game, dice, level = table.game, table.setup.dice, table.setup.bots.get(table.awaited)
    moment, situation = (
        (len(table.games), len(game.plays)),
        Situation.of(game, table.roll if game.has_rolled else None),
    )
    if table.offer:
        return partial(_answer_offer, situation, table.offer)
    if table.due is Due.PLAY:
        return partial(
            _play, situation, table.roll, level or BEST_LEVEL, dice.number("bot", *moment)
        )
    return partial(_decide_cube, game, level, dice.number("cube", *moment))


def cube_courses(
    engine: Evaluator, game: Game, deep: bool = False, level: str | None = None, seed: int = 0
) -> Courses:
    """Weigh a cube decision with figures that are fit to show, or as a bot of some level does."""

    def weigh(stakes: Stakes) -> CubeDecision:
        if level is None:
            return engine.cube_decision(game.position, deep=deep, **stakes.keywords)
        return engine.choose_cube(game.position, level, seed, **stakes.keywords)

    return courses_of(game, weigh)


def _play(situation: Situation, roll: Roll, level: str, seed: int, engine: Evaluator) -> Action:
    play = engine.choose(situation.position, roll, level, seed, **situation.stakes.keywords)
    return Action.playing(situation.mover, play)


def _decide_cube(game: Game, level: str | None, seed: int, engine: Evaluator) -> Action:
    """Choose for a bot. In a person's race, roll only where there is nothing to decide."""
    equities = cube_courses(engine, game, False, level, seed).equities
    if level:
        return Action(Kind(next(iter(equities))), game.doubled or game.mover)
    is_obvious = equities[Kind.ROLL] - equities[Kind.DOUBLE] > OBVIOUS_NO_DOUBLE * scale(game.rules)
    return Action(Kind.ROLL if is_obvious else Kind.ASK, game.mover)


def _answer_offer(situation: Situation, points: int, engine: Evaluator) -> Action:
    """Accept or refuse a resignation. The bot knows the dice only if the other player does."""
    position, stakes, bot = situation.position, situation.stakes, situation.mover.other
    if situation.roll:
        theirs = engine.rank(position, situation.roll, **stakes.keywords)[0].evaluation
    else:
        theirs = engine.cube_decision(position, **stakes.keywords).evaluation
    if theirs._equity_of_losing(points // stakes.value) <= theirs.equity + _RESIGNATION_SLACK:
        return Action(Kind.ACCEPT, bot)
    # In a match the equity is not in points, so the cubeless figure is told instead.
    expected = -stakes.value * (theirs.cubeless if stakes.match else theirs.equity)
    return Action(Kind.REFUSE, bot, expected=round(expected, 3) if expected > points else None)
