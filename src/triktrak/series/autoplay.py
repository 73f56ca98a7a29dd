"""What happens without a person: the bot's turns and answers, forced plays, a race played out."""

from collections.abc import Callable

from ..analysis.mistakes import OBVIOUS_NO_DOUBLE, scale
from ..engine.levels import BEST_LEVEL
from .actions import Action, Due, Kind
from .advice import Thinker, cube_advice, ranked_plays
from .table import Table

# A net never gives a chance of exactly 0, so a bot without this would refuse a sure single win.
_RESIGNATION_SLACK = 0.005


def is_automatic(table: Table) -> bool:
    """Whether the next action needs no person."""
    if table.awaited is None:
        return False
    if table.awaited in table.setup.bots:
        return True
    return not table.offer and (table.game.runs_by_itself or bool(table.forced_play))


def automatic_action(table: Table, thinker: Callable[[], Thinker]) -> Action:
    """The next action of a table that `is_automatic`. A forced play does not wake the engine."""
    game, setup, colour = table.game, table.setup, table.awaited
    assert colour
    if table.offer:
        return _answer_offer(table, table.offer, thinker())
    level, moment = setup.bots.get(colour, BEST_LEVEL), (len(table.games), len(game.plays))
    if table.due is not Due.PLAY:
        seed = setup.dice.number("cube", *moment)
        advice = cube_advice(table, thinker(), setup.bots.get(colour), seed)
        if colour in setup.bots:
            return Action(next(iter(advice.courses)), colour)
        lead = advice.courses[Kind.ROLL] - advice.courses[Kind.DOUBLE]
        return Action(
            Kind.ROLL if lead > OBVIOUS_NO_DOUBLE * scale(game.rules) else Kind.ASK, colour
        )
    seed = setup.dice.number("bot", *moment)
    play = table.forced_play or thinker().choose(
        game.position, table.roll, level, seed, **game.stakes.keywords
    )
    return Action.playing(colour, play)


def _answer_offer(table: Table, points: int, thinker: Thinker) -> Action:
    """The bot knows the dice only if the player who resigns does."""
    stakes, position = table.game.stakes, table.game.position
    if table.game.has_rolled:
        theirs = ranked_plays(table, thinker)[0].evaluation
    else:
        theirs = thinker.cube_decision(position, deep=False, **stakes.keywords).evaluation
    if theirs._equity_of_losing(points // stakes.value) <= theirs.equity + _RESIGNATION_SLACK:
        return Action(Kind.ACCEPT, table.awaited)
    # In a match, points need not be what decides.
    expected = -stakes.value * (theirs.cubeless if stakes.match else theirs.equity)
    return Action(
        Kind.REFUSE, table.awaited, expected=round(expected, 3) if expected > points else None
    )
