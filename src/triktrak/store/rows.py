"""The statements that read and write series. What the rows mean is the business of `table`."""

import time
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from .database import Database, Insert
from .errors import NotFoundError
from .schema import actions, games, matches, players, seats, series

Row = Mapping[Any, Any]

_HELD = seats.alias()
_ADD_ACTIONS = actions.insert()
_ADVANCE = series.update().where(series.c.id == sa.bindparam("key"))


class Growth(NamedTuple):
    """Some new actions of a series, and what they change."""

    key: str
    version: int  # after them
    open_game: int | None
    actions: Sequence[Row]
    summaries: Mapping[int, Row]
    setup: Row | None  # if it is new or has changed
    seats: Sequence[Row]
    is_new: bool


def now() -> int:
    return time.time_ns() // 1_000_000


def enrol(database: Database, connection: sa.Connection, player: str) -> None:
    connection.execute(database.insert(players).on_conflict_do_nothing(), {"id": player})


def append(database: Database, growths: Sequence[Growth]) -> None:
    """Store all, or none. Of two writers that start from one version, the second has a conflict."""
    moment, log, summaries = now(), [], []
    growths = sorted(growths, key=lambda each: each.key)  # so that no two wait for each other
    for key, version, _, new, changed, *_ in growths:
        for number, action in enumerate(new, version - len(new) + 1):
            log.append({"series": key, "number": number, "action": action, "time": moment})
        for number, summary in changed.items():
            summaries.append({"series": key, "number": number, "summary": summary, "time": moment})
    with database.writing(alone=False) as connection:
        for growth in growths:
            if growth.setup:
                _set_up(database, connection, growth, growth.setup)
        if log:
            connection.execute(_ADD_ACTIONS, log)
        progress = [{"key": g.key, "version": g.version, "open_game": g.open_game} for g in growths]
        connection.execute(_ADVANCE, progress)
        if summaries:
            connection.execute(_sum_up(database), summaries)
        database.announce(connection, (growth.key for growth in growths))


@cache
def _sum_up(database: Database) -> Insert:
    insert = database.insert(games)
    latest = {"summary": insert.excluded.summary, "time": insert.excluded.time}
    return insert.on_conflict_do_update(index_elements=["series", "number"], set_=latest)


def _set_up(database: Database, connection: sa.Connection, growth: Growth, setup: Row) -> None:
    if growth.is_new:
        enrol(database, connection, setup["owner"])
        connection.execute(series.insert(), {"id": growth.key, "version": 0, **setup})
    else:
        connection.execute(_ADVANCE, {"key": growth.key, "seats": setup["seats"]})
    for seat in growth.seats:
        connection.execute(seats.insert(), {"series": growth.key, **seat})


def read(database: Database, key: str, after: int) -> tuple[Row, Sequence[Row]]:
    """A series, and its actions after a version."""
    with database.reading() as connection:
        row = connection.execute(series.select().filter_by(id=key)).mappings().first()
        if row is None:
            raise NotFoundError("no_such_game")
        later = sa.select(actions.c.action).where(actions.c.series == key, actions.c.number > after)
        return row, connection.scalars(later.order_by(actions.c.number)).all()


def read_latest(database: Database, keys: Collection[str], count: int) -> Sequence[Any]:
    """So many of the last actions of each series, in order."""
    query = (
        sa.select(actions.c.series, actions.c.number, actions.c.action)
        .join_from(series, actions)
        .where(series.c.id.in_(keys), actions.c.number > series.c.version - count)
    )
    with database.reading() as connection:
        return connection.execute(query.order_by(actions.c.number)).all()


def versions(database: Database, keys: Collection[str]) -> dict[str, int]:
    query = sa.select(series.c.id, series.c.version).where(series.c.id.in_(keys))
    with database.reading() as connection:
        return {row.id: row.version for row in connection.execute(query).all()}


def with_own_seat(holder: str) -> sa.Join:
    return series.outerjoin(seats, sa.and_(seats.c.series == series.c.id, seats.c.player == holder))


def _is_kept(owner: str, holder: str) -> sa.ColumnElement[bool]:
    """A table with seats is kept by their holders, and any other by its owner."""
    unseated = sa.select(series.c.id).where(
        series.c.owner.in_({owner, holder}), ~sa.exists().where(_HELD.c.series == series.c.id)
    )
    seated = sa.select(_HELD.c.series).where(_HELD.c.player == holder)
    return series.c.id.in_(sa.union(unseated.correlate(None), seated))


def list_games(
    database: Database, owner: str, holder: str, only_open: bool, offset: int, limit: int | None
) -> Sequence[Row]:
    """Games with their series, the last played first."""
    query = (
        sa.select(series, games.c.number, games.c.summary, games.c.time, seats.c.colour)
        .select_from(with_own_seat(holder).join(games, games.c.series == series.c.id))
        .where(_is_kept(owner, holder))
        .order_by(games.c.time.desc(), games.c.number.desc(), series.c.id)
    )
    if only_open:
        query = query.where(games.c.number == series.c.open_game)
    with database.reading() as connection:
        return connection.execute(query.offset(offset).limit(limit)).mappings().all()


def sequel(database: Database, key: str, proposal: str | None = None) -> str | None:
    """The ID of a series' rematch. If it has none, or that was closed, it is the proposal."""
    with database.writing() as connection:
        terms = connection.scalar(sa.select(series.c.terms).filter_by(id=key)) or {}
        if found := connection.scalar(sa.select(series.c.id).filter_by(id=terms.get("sequel"))):
            return str(found)
        connection.execute(_ADVANCE, {"key": key, "terms": terms | {"sequel": proposal}})
        return proposal


def count_unfinished(database: Database, owner: str, holder: str) -> int:
    query = sa.select(sa.func.count()).select_from(series)
    query = query.where(_is_kept(owner, holder), series.c.open_game.is_not(None))
    with database.reading() as connection:
        return connection.scalar(query) or 0


def count_actions(database: Database, owner: str, holder: str) -> int:
    query = sa.select(sa.func.sum(series.c.version)).where(_is_kept(owner, holder))
    with database.reading() as connection:
        return int(connection.scalar(query) or 0)


def delete(database: Database, owner: str, holder: str, key: str) -> None:
    with database.writing() as connection:
        kept = sa.select(series.c.id).where(series.c.id == key, _is_kept(owner, holder))
        if not connection.scalar(kept):
            raise NotFoundError("no_such_game")
        connection.execute(seats.delete().filter_by(series=key, player=holder))
        connection.execute(matches.delete().filter_by(series=key, owner=owner))
        has_begun = connection.scalar(sa.select(games.c.number).filter_by(series=key).limit(1))
        other = connection.scalar(sa.select(seats.c.player).filter_by(series=key).limit(1))
        if not (has_begun and other):
            connection.execute(series.delete().filter_by(id=key))
        database.announce(connection, [key])
