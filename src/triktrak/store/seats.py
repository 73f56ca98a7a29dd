"""Who is present at live tables, what they say, and the uptime by which their clocks run."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from ..rules.game import Colour
from .database import Database, now
from .schema import seats, series, uptime

LONGEST_BEAT = 3000  # milliseconds; a longer gap between two heartbeats was an outage

_TAKEN = seats.alias()
_SEATED = sa.select(sa.func.count()).where(_TAKEN.c.series == series.c.id).scalar_subquery()
# Of a row of `series`. A table that has begun stays full after one of its players has deleted it.
IS_FULL = (series.c.open_game.is_distinct_from(0) | (len(Colour) == _SEATED)).label("is_full")


class Presence(NamedTuple):
    """When a player was last seen, and their last phrase with its time. Times are in uptime."""

    seen: int
    phrase: str | None
    said: int | None


class Rematch(NamedTuple):
    """The table that follows a finished one. It is agreed once both players have sat down."""

    id: str
    host: str  # the player who offered it
    is_agreed: bool


@dataclass(frozen=True)
class SeatRepository:
    database: Database

    def beat(self) -> int:
        """Add the time since any server's last heartbeat to the uptime, and return the sum."""
        moment = sa.literal(now(), sa.BigInteger)
        gap = moment - uptime.c.time
        total = uptime.c.total + sa.case((gap.between(0, LONGEST_BEAT), gap), else_=0)
        is_counted = gap.between(-LONGEST_BEAT, 0)  # by a server whose clock is a little ahead
        with self.database.writing(alone=False) as connection:
            connection.execute(uptime.update().where(~is_counted).values(total=total, time=moment))
            return int(connection.scalar(sa.select(uptime.c.total)) or 0)

    def uptime(self) -> int:
        return int(self.database.value(sa.select(uptime.c.total)) or 0)

    def mark_seen(self, tables: Mapping[Colour, Collection[str]], moment: int) -> None:
        """Note, for each colour, the tables at which its player is present."""
        with self.database.writing(alone=False) as connection:
            for colour, keys in tables.items():
                there = seats.c.colour == colour.value, seats.c.series.in_(keys)
                connection.execute(seats.update().where(*there), {"seen": moment})

    def mark_player(self, key: str, player: str, moment: int) -> None:
        """Set when one player was last seen at a table, and tell the other servers at once."""
        with self.database.writing(alone=False) as connection:
            seat = seats.update().filter_by(series=key, player=player)
            connection.execute(seat, {"seen": moment})
            self.database.announce(connection, [key])

    def say(self, key: str, colour: Colour, phrase: str, moment: int) -> None:
        with self.database.writing(alone=False) as connection:
            seat = seats.update().filter_by(series=key, colour=colour.value)
            connection.execute(seat, {"phrase": phrase, "said": moment, "seen": moment})
            self.database.announce(connection, [key])

    def presences(self, keys: Collection[str]) -> list[tuple[str, Colour, Presence]]:
        return [
            (
                row["series"],
                Colour(row["colour"]),
                Presence(row["seen"], row["phrase"], row["said"]),
            )
            for row in self.database.rows(seats.select().where(seats.c.series.in_(keys)))
        ]

    def rematches(self, keys: Collection[str]) -> dict[str, Rematch]:
        """Return the rematch of each of some tables that has one."""
        earlier = {
            sequel: row["id"]
            for row in self.database.rows(series.select().where(series.c.id.in_(keys)))
            if (sequel := (row["terms"] or {}).get("sequel"))
        }
        query = sa.select(series.c.id, series.c.owner, IS_FULL).where(series.c.id.in_(earlier))
        return {
            earlier[row["id"]]: Rematch(row["id"], row["owner"], bool(row["is_full"]))
            for row in (self.database.rows(query) if earlier else ())
        }
