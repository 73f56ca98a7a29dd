"""Whom each live table waits for. It is stored with every action, so that no list replays a log."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from ..rules.game import Colour
from ..rules.position import Position
from ..series.actions import Due
from ..series.setup import Setup
from ..series.table import Table
from ..series.waiting import awaited_player, deadline
from .database import SIGNS_OF_DAMAGE, Database, Row
from .schema import seats, series
from .series_rows import seat_of, setup_of

_BY_URGENCY = series.c.deadline.is_(None), series.c.deadline, series.c.id


class Turn(NamedTuple):
    """An unfinished live table, as one player's list shows it."""

    setup: Setup
    seat: Colour | None  # one's own; none yet in an invitation
    is_own: bool
    deadline: int | None  # in uptime
    number: int  # of the game; 0 before the first
    score: dict[Colour, int]
    due: Due | None
    position: Position  # the first of the next game, if none is being played
    mover: Colour


def turn_cells(table: Table) -> dict[str, Any]:
    """Return the columns of `series` that tell whom a table waits for."""
    if not (table.setup.live and table.is_unfinished):
        return dict.fromkeys(("awaited", "deadline", "is_slow", "turn"))
    turn: dict[str, Any] = {"score": {c.value: points for c, points in table.score().items()}}
    if table.due:
        game = table.game
        turn |= {"due": table.due.value, "position": game.position.id, "mover": game.mover.value}
    return {
        "awaited": awaited_player(table),
        "deadline": deadline(table),
        "is_slow": table.setup.is_slow or None,
        "turn": turn,
    }


@dataclass(frozen=True)
class TurnRepository:
    database: Database

    def awaiting(self, player: str) -> list[str]:
        """List the tables that wait for a player, the most urgent first."""
        query = sa.select(series.c.id).filter_by(awaited=player).order_by(*_BY_URGENCY)
        return [row["id"] for row in self.database.rows(query)]

    def unfinished(self, player: str) -> list[Turn]:
        """List a player's tables: those that wait for them first, and then the most urgent."""
        keys = sa.union(
            sa.select(seats.c.series).filter_by(player=player).correlate(None),
            sa.select(series.c.id).filter_by(awaited=player).correlate(None),
        )
        own_seat = (seats.c.series == series.c.id) & (seats.c.player == player)
        query = (
            sa.select(series, seats.c.colour)
            .select_from(series.outerjoin(seats, own_seat))
            .where(series.c.id.in_(keys), series.c.open_game.is_not(None))
            .order_by(series.c.awaited.is_distinct_from(player), *_BY_URGENCY)
        )
        found = []
        for row in self.database.rows(query):
            with suppress(*SIGNS_OF_DAMAGE):  # History shows it, and offers to delete it
                found.append(_turn(row, player))
        return found

    def overdue(self, now: int, limit: int) -> list[str]:
        query = sa.select(series.c.id).where(series.c.deadline <= now).order_by(series.c.deadline)
        return [row["id"] for row in self.database.rows(query.limit(limit))]

    def refresh(self, table: Table) -> None:
        """Write a table's columns again, unless it has gone on since."""
        row = series.update().filter_by(id=table.setup.id, version=table.version)
        with self.database.writing(alone=False) as connection:
            connection.execute(row, turn_cells(table))

    def set_aside(self, key: str) -> None:
        """Stop waiting at a table that cannot be read."""
        with self.database.writing(alone=False) as connection:
            connection.execute(
                series.update().filter_by(id=key).values(awaited=None, deadline=None)
            )


def _turn(row: Row, player: str) -> Turn:
    setup, number, turn = setup_of(row), row["open_game"], row["turn"] or {}
    if "due" in turn:
        due, mover = Due(turn["due"]), Colour(turn["mover"])
        position = Position.from_id(turn["position"], setup.rules.of_game(number))
    else:
        due, mover, position = None, Colour.WHITE, Position.start(setup.rules.of_game(number + 1))
    score = {colour: int(turn.get("score", {}).get(colour.value, 0)) for colour in Colour}
    is_own = row["awaited"] == player
    return Turn(setup, seat_of(row), is_own, row["deadline"], number, score, due, position, mover)
