"""What a backup holds: each series and each match, as all the rows that belong to it."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import sqlalchemy as sa

from ..series.setup import LOCAL_PLAYER
from .club import schema as club
from .database import Row
from .schema import (
    actions,
    cards,
    collected,
    collections,
    decisions,
    devices,
    drafts,
    games,
    matches,
    notes,
    players,
    reviews,
    rollouts,
    seals,
    seats,
    series,
    trainer_cards,
    uptime,
)

Cells = dict[str, Any]
Rows = dict[sa.Table, list[Cells]]  # of one series or one match; its own table comes first
Fetch = Callable[[sa.Executable], Sequence[Row]]

# A test demands that every table of the schema is named in one of these two.
BACKED_UP: dict[sa.Table, tuple[sa.Table, ...]]
BACKED_UP = {series: (actions, games), matches: (reviews, decisions, cards)}
BACKED_UP |= {collections: (collected,), notes: (), rollouts: (), drafts: (), trainer_cards: ()}
# These describe one server or its club, or hold secrets' hashes.
LEFT_OUT = (
    *(players, devices, seals, seats, uptime),
    *(each for each in vars(club).values() if isinstance(each, sa.Table)),
)

_LINKS = {series: "series", matches: "match", collections: "collection"}
_ID = re.compile(r"[0-9a-f]{16}")
_LATEST_TIME = 10**14  # milliseconds; Python's dates end a little later


def fetching(connection: sa.Connection) -> Fetch:
    return lambda query: connection.execute(query).mappings().all()


def read_rows(fetch: Fetch, head: sa.Table, key: str) -> Rows:
    queries = {head: head.select().filter_by(id=key)}
    for table in BACKED_UP[head]:
        queries[table] = table.select().filter_by(**{_LINKS[head]: key})
    return {
        table: [dict(row) for row in fetch(query.order_by(*table.primary_key))]
        for table, query in queries.items()
    }


def with_id(rows: Rows, key: str) -> Rows:
    head = next(iter(rows))
    return {
        table: [row | {"id" if table is head else _LINKS[head]: key} for row in some]
        for table, some in rows.items()
    }


def insert_rows(connection: sa.Connection, rows: Rows) -> None:
    for table, some in rows.items():
        if some:
            connection.execute(table.insert(), some)


def copy_owned(fetch: Fetch, copy: sa.Connection, table: sa.Table, owner: str) -> None:
    """Copy a player's rows of one table into a backup, where they are the local player's."""
    rows = fetch(table.select().filter_by(owner=owner).order_by(table.c.id))
    insert_rows(copy, {table: [{**row, "owner": LOCAL_PLAYER} for row in rows]})


def update_rows(connection: sa.Connection, old: Rows, new: Rows) -> None:
    """Make a stored series or match into another of the same ID, and write only what differs."""
    head, *parts = new
    [row] = new[head]
    connection.execute(head.update().filter_by(id=row["id"]), row)
    for table in parts:
        if new[table][: len(old[table])] == old[table]:
            insert_rows(connection, {table: new[table][len(old[table]) :]})
        else:
            connection.execute(table.delete().filter_by(**{_LINKS[head]: row["id"]}))
            insert_rows(connection, {table: new[table]})


def check_cells(rows: Rows) -> None:
    """Raise a ValueError unless each cell fits its column. SQLite lets a cell hold anything."""
    [head] = next(iter(rows.values()))
    if not _ID.fullmatch(head["id"]):
        raise ValueError("not an ID of ours")
    for table, some in rows.items():
        for column in table.columns:
            if not all(fits(column, row[column.name]) for row in some):
                raise ValueError(column.name)
        if len({tuple(row[key.name] for key in table.primary_key) for row in some}) < len(some):
            raise ValueError(table.name)


def fits(column: sa.Column[Any], cell: Any) -> bool:
    if cell is None:
        return bool(column.nullable)
    if isinstance(column.type, sa.Integer):
        limit = _LATEST_TIME if isinstance(column.type, sa.BigInteger) else 2**31
        return isinstance(cell, int) and -1 <= cell < limit
    if isinstance(column.type, sa.JSON):
        return isinstance(cell, dict)
    return isinstance(cell, column.type.python_type) and "\0" not in str(cell)
