"""The seals that a player's browsers noted, kept for their other devices."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from .database import Database, now
from .players import enrol
from .schema import seals


@dataclass(frozen=True)
class SealRepository:
    database: Database
    owner: str

    def find(self, series: str) -> dict[str, Any] | None:
        query = sa.select(seals.c.note).filter_by(owner=self.owner, series=series)
        note: dict[str, Any] | None = self.database.value(query)
        return note

    def save(self, notes: Mapping[str, Mapping[str, str]], most: int) -> None:
        """Store each series' note, and drop the oldest of the owner's if there are too many.

        The first note of a series stands, but it may be signed again with another key.
        """
        own = seals.c.owner == self.owner
        with self.database.writing() as connection:
            enrol(self.database, connection, self.owner)
            known = sa.select(seals.c.series, seals.c.note).where(own, seals.c.series.in_(notes))
            stored = {row.series: row.note for row in connection.execute(known)}
            for series, note in notes.items():
                if (first := stored.get(series)) is None:
                    row = {"owner": self.owner, "series": series, "note": {**note, "time": now()}}
                    connection.execute(seals.insert(), row)
                elif (first["seal"], first["salt"]) == (note["seal"], note["salt"]):
                    update = seals.update().where(own).filter_by(series=series)
                    connection.execute(update, {"note": {**first, **note}})
            newest = seals.c.note["time"].as_float().desc(), seals.c.series
            surplus = sa.select(seals.c.series).where(own).order_by(*newest).offset(most)
            connection.execute(seals.delete().where(own, seals.c.series.in_(surplus)))
