"""Whom a live table waits for and until when, and what a player who comes back has missed."""

from ..rules.game import Colour
from ..rules.internal import is_forced, position_before
from .autoplay import is_automatic
from .table import Table


def starts_by_itself(table: Table) -> bool:
    """Tell whether a slow series can begin its first game or its next. No player is asked."""
    return table.setup.is_slow and table.is_unfinished and not (table.awaited or table.free_seats)


def awaited_player(table: Table) -> str | None:
    """Return who has a choice to make at a live table. To accept a slow rematch is one too."""
    if not (live := table.setup.live) or is_automatic(table):
        return None
    if table.awaited:
        return table.holders.get(table.awaited)
    if live.days and table.holders and table.free_seats:
        return next((each for each in live.guests if each not in table.holders.values()), None)
    return None


def deadline(table: Table) -> int | None:
    """Return the uptime from which a live table has an action to make with no person."""
    if not (table.setup.live and table.last):
        return None
    if is_automatic(table) or starts_by_itself(table):
        return table.last.at
    return table.clock.deadline(table.awaited) if table.clock and table.awaited else None


def last_choice(table: Table, colour: Colour) -> tuple[int, int] | None:
    """Return the game of a player's last choice, and how many of its turns were then over.

    A forced play is made without the player, who may not have seen it.
    """
    for number, game in reversed([*enumerate(table.games, 1)]):
        for turn in reversed(range(len(game.plays) + 1)):
            if any(call.colour is colour for call in game.calls_at(turn)):
                return number, turn
            if turn and game.mover_at(turn - 1) is colour:
                play = game.plays[turn - 1]
                if not is_forced(position_before(play), play.roll):
                    return number, turn
    return None
