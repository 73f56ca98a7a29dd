"""The statements about who the players are."""

import sqlalchemy as sa

from .database import Database
from .names import LOCAL_PLAYER
from .rows import enrol
from .schema import local_keys, matches, players, seats, series


def has_local_games(database: Database) -> bool:
    return _has_any(database, series.c.owner == LOCAL_PLAYER, matches.c.owner == LOCAL_PLAYER)


def has_local_key(database: Database) -> bool:
    return _has_any(database, local_keys.c.id.is_not(None))


def is_local_key(database: Database, key: str) -> bool:
    return _has_any(database, local_keys.c.id == key)


def replace_local_keys(database: Database, key: str) -> None:
    with database.writing() as connection:
        connection.execute(local_keys.delete())
        connection.execute(local_keys.insert(), {"id": key})


def is_known(database: Database, key: str) -> bool:
    return _has_any(database, players.c.id == key, seats.c.player == key, local_keys.c.id == key)


def make_known(database: Database, key: str) -> None:
    with database.writing() as connection:
        enrol(database, connection, key)


def _has_any(database: Database, *conditions: sa.ColumnElement[bool]) -> bool:
    with database.reading() as connection:
        return any(connection.scalar(sa.select(sa.exists().where(each))) for each in conditions)
