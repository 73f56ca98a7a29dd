"""What happens without a person: the bot's turns and answers, forced plays, a race played out."""

from collections.abc import Callable
from typing import Protocol

from ..engine.evaluation import RankedPlay
from ..rules.position import Play, Position
from ..rules.roll import Roll
from .actions import Action, Kind
from .table import Table

# A net never gives a chance of exactly 0, so a bot without this would refuse a sure single win.
_RESIGNATION_SLACK = 0.005
_FINISHING_LEVEL = "champion"


class Thinker(Protocol):
    """The part of `Engine` that a table uses."""

    def rank(self, position: Position, roll: Roll) -> list[RankedPlay]: ...

    def choose(self, position: Position, roll: Roll, level: str, seed: int) -> Play: ...


def is_automatic(table: Table) -> bool:
    """Whether the next action needs no person."""
    if table.awaited is None:
        return False
    if table.awaited in table.setup.bots:
        return True
    return not table.offer and (table.game.automatic_from is not None or bool(table.forced_play))


def automatic_action(table: Table, thinker: Callable[[], Thinker]) -> Action:
    """The next action of a table that `is_automatic`. A forced play does not wake the engine."""
    game, setup = table.game, table.setup
    if table.offer:
        expected = -thinker().rank(game.position, table.roll)[0].equity
        if table.offer >= expected - _RESIGNATION_SLACK:
            return Action(Kind.ACCEPT, table.awaited)
        return Action(Kind.REFUSE, table.awaited, expected=round(expected, 3))
    level = setup.bots.get(game.mover, _FINISHING_LEVEL)
    seed = setup.dice.number("bot", len(table.games), len(game.plays))
    play = table.forced_play or thinker().choose(game.position, table.roll, level, seed)
    return Action.playing(game.mover, play)
