"""A series as a record, to be analysed or written to a file."""

from collections.abc import Collection
from dataclasses import fields

from ..rules.game import Colour, Game
from ..rules.record import OpenedDice, Record, RecordedGame
from .errors import ConflictError
from .setup import Setup
from .table import Table


def record_of(table: Table) -> Record:
    """Return the record of the finished games. The one in play is left out, so it is no help."""
    games = tuple(
        RecordedGame(
            **{field.name: getattr(game, field.name) for field in fields(Game)},
            score=(table.score(earlier)[Colour.WHITE], table.score(earlier)[Colour.BLACK]),
        )
        for earlier, game in enumerate(table.games)
        if game.result
    )
    if not games:
        raise ConflictError("game_in_progress")
    setup = table.setup
    white, black = (
        f"triktrak {seat.level}" if seat.level else seat.name
        for seat in map(setup.seats.get, Colour)
        if seat
    )
    return Record(
        setup.rules,
        setup.to_points or 0,
        (white, black),
        games,
        dice=opened_dice(table),
        stated_result=table.result,
    )


def opened_dice(table: Table) -> OpenedDice | None:
    """Return the dice once the series is over. Until then the seed is a secret.

    The players' own dice have no seed.
    """
    dice, is_open = table.setup.dice, table.is_over and not table.setup.own_dice
    return OpenedDice(dice.seal, dice.seed, dice.salts) if is_open else None


def people_at(setup: Setup, own: Collection[Colour]) -> tuple[str | None, str | None]:
    """Whose progress each side counts towards: a name, "" for whoever plays here, or None.

    At a live table only the seat that is one's `own` counts, whatever name it bore.
    """
    if setup.live and own:
        return "" if Colour.WHITE in own else None, "" if Colour.BLACK in own else None
    nameless = "" if setup.bots else None
    white, black = (None if c in setup.bots else setup.seats[c].name or nameless for c in Colour)
    return white, black
