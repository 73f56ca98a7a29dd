"""One player's notes and collections. They go by positions, so they outlast any match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from ..formats.collection_file import Note
from ..rules.errors import InvalidOptionError
from ..rules.situation import Situation
from ..series.setup import LOCAL_PLAYER, new_id
from .database import Database, Row, now
from .errors import NotFoundError
from .features import position_key
from .players import enrol
from .schema import collected, collections, notes
from .search import among

MOST_COLLECTIONS, MOST_POSITIONS = 200, 500  # of a player; in a collection
ROW_SIZE = 200  # what a note, a collection or a position in one is charged, beside its text

_SIZE = sa.select(sa.func.count()).where(collected.c.collection == collections.c.id)
_LISTINGS = sa.select(collections.c.id, collections.c.name, _SIZE.scalar_subquery())


class Collection(NamedTuple):
    id: str
    name: str
    size: int


class Item(NamedTuple):
    id: str  # the key of its position
    situation: Situation
    due: int | None  # when it is to be asked again, if it has been asked
    memory: Row | None


@dataclass(frozen=True)
class LibraryRepository:
    database: Database
    owner: str = LOCAL_PLAYER

    def notes(self, keys: Sequence[str]) -> dict[str, Note]:
        """Return the notes that some positions have."""
        query = notes.select().filter_by(owner=self.owner).where(among(notes.c.id, keys))
        return {row["id"]: note_of(row) for row in self.database.rows(query)}

    def tags(self) -> list[str]:
        rows = self.database.rows(sa.select(notes.c.tags).filter_by(owner=self.owner).distinct())
        return sorted({tag for row in rows for tag in str(row["tags"]).splitlines()})

    def set_note(self, situation: Situation, note: Note) -> None:
        with self.database.writing() as connection:
            enrol(self.database, connection, self.owner)
            self._write_note(connection, situation, note)

    def collections(self, holding: str | None = None) -> list[Collection]:
        """List them by name; all, or those that hold some position."""
        query = _LISTINGS
        if holding:
            holders = sa.select(collected.c.collection).filter_by(id=holding)
            query = query.where(collections.c.id.in_(holders))
        rows = self.database.rows(query.where(collections.c.owner == self.owner))
        found = (Collection(*row.values()) for row in rows)
        return sorted(found, key=lambda each: (each.name.casefold(), each.id))

    def collection(self, key: str) -> Collection:
        is_this = collections.c.id == key, collections.c.owner == self.owner
        if not (rows := self.database.rows(_LISTINGS.where(*is_this))):
            raise NotFoundError("no_such_collection")
        return Collection(*rows[0].values())

    def load(self, key: str) -> tuple[Collection, list[Item]]:
        name, items = self._read(key)
        return Collection(key, name, len(items)), items

    def item(self, key: str, item: str) -> Item:
        if not (items := self._read(key, id=item)[1]):
            raise NotFoundError("no_such_position")
        return items[0]

    def create(self, name: str, entries: Sequence[tuple[Situation, Note]] = ()) -> str:
        """Return the ID of the collection of this name, which is made if there is none."""
        own = sa.select(collections.c.name, collections.c.id).filter_by(owner=self.owner)
        with self.database.writing() as connection:
            known = {each.name: each.id for each in connection.execute(own)}
            if not (key := known.get(name)):
                if len(known) >= MOST_COLLECTIONS:
                    raise InvalidOptionError("too_many_collections", limit=MOST_COLLECTIONS)
                enrol(self.database, connection, self.owner)
                row = {"id": (key := new_id()), "owner": self.owner, "name": name, "time": now()}
                connection.execute(collections.insert(), row)
            self._add(connection, key, entries)
        return str(key)

    def rename(self, key: str, name: str) -> None:
        twin = sa.select(collections.c.id).filter_by(owner=self.owner, name=name)
        with self.database.writing() as connection:
            self._name(connection, key)
            if connection.scalar(twin) not in (None, key):
                raise InvalidOptionError("collection_exists")
            connection.execute(collections.update().filter_by(id=key), {"name": name})

    def delete(self, key: str) -> None:
        with self.database.writing() as connection:
            self._name(connection, key)
            connection.execute(collections.delete().filter_by(id=key))

    def add(self, key: str, entries: Sequence[tuple[Situation, Note]]) -> None:
        """Append the positions that it lacks. Their notes are joined to those that are stored."""
        with self.database.writing() as connection:
            self._name(connection, key)
            self._add(connection, key, entries)

    def move(self, key: str, item: str, place: int) -> None:
        """Put a position at a place, counted from 0."""
        with self.database.writing() as connection:
            self._name(connection, key)
            if item not in (old := _places(connection, key)):
                raise NotFoundError("no_such_position")
            order = [each for each in old if each != item]
            order.insert(place, item)
            for at, each in enumerate(order):
                if old[each] != at:
                    row = collected.update().filter_by(collection=key, id=each)
                    connection.execute(row, {"place": at})

    def remove(self, key: str, item: str) -> None:
        with self.database.writing() as connection:
            self._name(connection, key)
            connection.execute(collected.delete().filter_by(collection=key, id=item))

    def remember(self, key: str, item: str, due: int, memory: Row) -> None:
        with self.database.writing() as connection:
            self._name(connection, key)
            row = collected.update().filter_by(collection=key, id=item)
            connection.execute(row, {"due": due, "memory": memory})

    def size(self) -> int:
        """Count the characters that all this is charged as."""
        texts = sa.func.length(notes.c.text) + sa.func.length(notes.c.tags) + ROW_SIZE
        noted = self.database.value(sa.select(sa.func.sum(texts)).filter_by(owner=self.owner))
        return int(noted or 0) + sum(ROW_SIZE * (1 + each.size) for each in self.collections())

    def _read(self, key: str, **which: str) -> tuple[str, list[Item]]:
        query = collected.select().filter_by(collection=key, **which).order_by(collected.c.place)
        with self.database.reading() as connection:
            name, rows = self._name(connection, key), connection.execute(query).all()
        with self.database.noticing_damage():
            return name, [Item(it.id, situation_of(it.written), it.due, it.memory) for it in rows]

    def _name(self, connection: sa.Connection, key: str) -> str:
        query = sa.select(collections.c.name).filter_by(id=key, owner=self.owner)
        if (name := connection.scalar(query)) is None:
            raise NotFoundError("no_such_collection")
        return str(name)

    def _add(
        self, connection: sa.Connection, key: str, entries: Iterable[tuple[Situation, Note]]
    ) -> None:
        places = _places(connection, key)
        last = max(places.values(), default=-1)
        for situation, note in entries:
            if (item := position_key(situation)) not in places:
                if len(places) >= MOST_POSITIONS:
                    raise InvalidOptionError("collection_full", limit=MOST_POSITIONS)
                places[item] = last = last + 1
                row = {"collection": key, "id": item, "place": last}
                connection.execute(collected.insert(), row | {"written": situation.as_arguments})
            if any(note):
                query = notes.select().filter_by(owner=self.owner, id=item)
                old = connection.execute(query).mappings().first()
                both = Note.of(*note_of(old).joined(note)) if old else note
                self._write_note(connection, situation, both)

    def _write_note(self, connection: sa.Connection, situation: Situation, note: Note) -> None:
        which = {"owner": self.owner, "id": position_key(situation)}
        connection.execute(notes.delete().filter_by(**which))
        if any(note):
            row = which | {"written": situation.as_arguments} | note_cells(note)
            connection.execute(notes.insert(), row)


def _places(connection: sa.Connection, key: str) -> dict[str, int]:
    query = sa.select(collected.c.id, collected.c.place).filter_by(collection=key)
    return {row.id: row.place for row in connection.execute(query.order_by(collected.c.place))}


def situation_of(written: str) -> Situation:
    return Situation.read(written, "backgammon")


def note_of(row: Row) -> Note:
    return Note(str(row["text"]), tuple(str(row["tags"]).splitlines()))


def note_cells(note: Note) -> dict[str, str]:
    return {"text": note.text, "tags": "\n".join(note.tags)}
