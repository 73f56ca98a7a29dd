"""The statements about who is at live tables, and about the time that their clocks run by."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from .database import Database
from .rows import Row, now, with_own_seat
from .schema import seats, series, uptime

LONGEST_BEAT = 3000  # milliseconds; a longer gap was an outage


def beat(database: Database) -> int:
    """Add the time since any server's last beat to the uptime, and return that."""
    moment = sa.literal(now(), sa.BigInteger)
    gap = moment - uptime.c.time
    total = uptime.c.total + sa.case((gap.between(0, LONGEST_BEAT), gap), else_=0)
    is_behind = gap.between(-LONGEST_BEAT, 0)  # another server's clock; that time is counted
    with database.writing(alone=False) as connection:
        connection.execute(uptime.update().where(~is_behind).values(total=total, time=moment))
        return int(connection.scalar(sa.select(uptime.c.total)) or 0)


def read_uptime(database: Database) -> int:
    with database.reading() as connection:
        return int(connection.scalar(sa.select(uptime.c.total)) or 0)


def mark_seen(database: Database, present: Mapping[str, Collection[str]], moment: int) -> None:
    """`present` has, for each colour, the tables at which its player is."""
    with database.writing(alone=False) as connection:
        for colour, keys in present.items():
            there = seats.update().where(seats.c.colour == colour, seats.c.series.in_(keys))
            connection.execute(there, {"seen": moment})


def say(database: Database, key: str, colour: str, phrase: str, moment: int) -> None:
    with database.writing(alone=False) as connection:
        seat = seats.update().filter_by(series=key, colour=colour)
        connection.execute(seat, {"phrase": phrase, "said": moment, "seen": moment})
        database.announce(connection, [key])


def read(database: Database, keys: Collection[str]) -> Sequence[Any]:
    columns = seats.c.series, seats.c.colour, seats.c.seen, seats.c.phrase, seats.c.said
    with database.reading() as connection:
        return connection.execute(sa.select(*columns).where(seats.c.series.in_(keys))).all()


def lobby(database: Database, holder: str, since: int, limit: int) -> Sequence[Row]:
    """One's own first, then those that wait for a player."""
    other = seats.alias()
    lively = sa.select(other.c.series).where(
        sa.or_(other.c.seen >= since, other.c.player == holder)
    )
    is_own_invitation = sa.and_(seats.c.colour.is_not(None), series.c.open_game == 0)
    query = (
        sa.select(series, seats.c.colour)
        .select_from(with_own_seat(holder))
        .where(series.c.id.in_(lively), series.c.open_game.is_not(None))
        .where(sa.or_(series.c.is_public, is_own_invitation))
        .order_by(seats.c.colour.is_(None), series.c.open_game > 0, series.c.id)
    )
    with database.reading() as connection:
        return connection.execute(query.limit(limit)).mappings().all()
