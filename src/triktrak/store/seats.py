"""Who is present at live tables, what they say, and the uptime by which their clocks run."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from ..rules.game import Colour
from .database import Database, now
from .schema import seats, uptime

LONGEST_BEAT = 3000  # milliseconds; a longer gap between two heartbeats was an outage


class Presence(NamedTuple):
    """When a player was last seen, and their last phrase with its time. Times are in uptime."""

    seen: int
    phrase: str | None
    said: int | None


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
