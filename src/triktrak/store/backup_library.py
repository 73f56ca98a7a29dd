"""Notes and collections in a backup. A restore adds to those that are stored."""

from contextlib import suppress

import sqlalchemy as sa

from ..series.setup import LOCAL_PLAYER, new_id
from .backup_rows import Cells, Fetch, Rows, check_cells, fetching, insert_rows, read_rows, with_id
from .database import SIGNS_OF_DAMAGE
from .library import note_cells, note_of, situation_of
from .schema import collected, collections, notes


def copy_library(fetch: Fetch, owner: str, copy: sa.Connection) -> None:
    for rows in _things(fetch, owner):
        next(iter(rows.values()))[0]["owner"] = LOCAL_PLAYER
        insert_rows(copy, rows)


def merge_library(backup: Fetch, connection: sa.Connection, owner: str) -> None:
    """Whatever cannot be read is skipped."""
    for rows in filter(_is_sound, _things(backup, LOCAL_PLAYER)):
        if notes in rows:
            _merge_note(connection, rows[notes][0] | {"owner": owner})
        else:
            rows[collections][0]["owner"] = owner
            _merge_collection(connection, rows)


def _things(fetch: Fetch, owner: str) -> list[Rows]:
    keys = fetch(sa.select(collections.c.id).filter_by(owner=owner).order_by(collections.c.id))
    noted: list[Rows] = [{notes: [dict(r)]} for r in fetch(notes.select().filter_by(owner=owner))]
    return noted + [read_rows(fetch, collections, row["id"]) for row in keys]


def _is_sound(rows: Rows) -> bool:
    with suppress(*SIGNS_OF_DAMAGE):
        check_cells(rows)
        items = rows.get(collected, [])
        return all(situation_of(it["written"]) and isinstance(_asked(it), int) for it in items)
    return False


def _asked(item: Cells) -> int:
    time: int = item["memory"]["asked"] if item["memory"] else 0
    return time


def _merge_note(connection: sa.Connection, row: Cells) -> None:
    which = {"owner": row["owner"], "id": row["id"]}
    if old := fetching(connection)(notes.select().filter_by(**which)):
        both = note_of(old[0]).joined(note_of(row))
        connection.execute(notes.update().filter_by(**which), note_cells(both))
    else:
        connection.execute(notes.insert(), row)


def _merge_collection(connection: sa.Connection, rows: Rows) -> None:
    [head], fetch = rows[collections], fetching(connection)
    own = sa.select(collections.c.id).filter_by(owner=head["owner"])
    key = connection.scalar(own.filter_by(id=head["id"]))
    if not (key := key or connection.scalar(own.filter_by(name=head["name"]))):
        is_taken = connection.scalar(sa.select(collections.c.id).filter_by(id=head["id"]))
        insert_rows(connection, with_id(rows, new_id() if is_taken else head["id"]))
        return
    stored = {row["id"]: row for row in read_rows(fetch, collections, key)[collected]}
    last = max((row["place"] for row in stored.values()), default=-1)
    for item in sorted(rows[collected], key=lambda row: row["place"]):
        if item["id"] not in stored:
            last += 1
            connection.execute(collected.insert(), item | {"collection": key, "place": last})
        elif _asked(item) > _asked(stored[item["id"]]):
            same = collected.update().filter_by(collection=key, id=item["id"])
            connection.execute(same, {"due": item["due"], "memory": item["memory"]})
