"""A series as a record, to be analysed or written to a file."""

from dataclasses import fields

from ..rules.errors import ConflictError
from ..rules.game import Colour, Game
from ..rules.record import Record, RecordedGame
from .setup import Setup
from .table import Table


def record_of(table: Table) -> Record:
    """Of the finished games. To analyse one that is being played would be help."""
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
    return Record(setup.rules, setup.to_points or 0, (white, black), games)


def people_at(setup: Setup) -> tuple[str | None, str | None]:
    """Each person's name; "" for one who plays the bot without any. Others get None."""
    nameless = "" if setup.bots else None
    white, black = (None if c in setup.bots else setup.seats[c].name or nameless for c in Colour)
    return white, black
