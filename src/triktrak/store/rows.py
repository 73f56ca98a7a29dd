"""The statements that read and write series. What the rows mean is the business of `table`."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from ..rules.errors import ConflictError, NotFoundError
from .database import Database
from .schema import actions, games, series

Row = Mapping[Any, Any]


def now() -> int:
    return time.time_ns() // 1_000_000


def append(
    database: Database, row: Row, new_actions: Sequence[Row], summaries: Mapping[int, Row]
) -> None:
    """Bring a series up to `row`, which counts the new actions in its version.

    Of two writers that start from one version, the second gets a ConflictError.
    """
    key, before = row["id"], row["version"] - len(new_actions)
    moment = now()
    with database.writing() as connection:
        if before == 0:
            connection.execute(series.insert(), dict(row))
        else:
            unchanged = series.update().where(series.c.id == key, series.c.version == before)
            progress = {name: row[name] for name in ("version", "open_game")}
            if not connection.execute(unchanged, progress).rowcount:
                raise ConflictError("stale")
        log = enumerate(new_actions, before + 1)
        connection.execute(
            actions.insert(),
            [{"series": key, "number": n, "action": action, "time": moment} for n, action in log],
        )
        for number, summary in summaries.items():
            game = games.update().where(games.c.series == key, games.c.number == number)
            values = {"summary": summary, "time": moment}
            if not connection.execute(game, values).rowcount:
                connection.execute(games.insert(), {"series": key, "number": number, **values})


def read(database: Database, owner: str, key: str, after: int) -> tuple[Row, Sequence[Row]]:
    """A series, and its actions after a version."""
    with database.reading() as connection:
        row = connection.execute(series.select().where(_owned(owner, key))).mappings().first()
        if row is None:
            raise NotFoundError("no_such_game")
        later = sa.select(actions.c.action).where(actions.c.series == key, actions.c.number > after)
        return row, connection.scalars(later.order_by(actions.c.number)).all()


def list_games(
    database: Database, owner: str, only_open: bool, offset: int, limit: int | None
) -> Sequence[Row]:
    """Games with their series, the last played first."""
    query = (
        sa.select(series, games.c.number, games.c.summary, games.c.time)
        .join_from(games, series)
        .where(series.c.owner == owner)
        .order_by(games.c.time.desc(), games.c.number.desc(), series.c.id)
    )
    if only_open:
        query = query.where(games.c.number == series.c.open_game)
    with database.reading() as connection:
        return connection.execute(query.offset(offset).limit(limit)).mappings().all()


def delete(database: Database, owner: str, key: str) -> None:
    with database.writing() as connection:
        if not connection.execute(series.delete().where(_owned(owner, key))).rowcount:
            raise NotFoundError("no_such_game")


def _owned(owner: str, key: str) -> sa.ColumnElement[bool]:
    return sa.and_(series.c.id == key, series.c.owner == owner)
