"""The cards that a player has answered in the trainers, and their part of a backup."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from ..series.setup import LOCAL_PLAYER
from .backup_rows import Fetch, fetching, fits, insert_rows
from .database import Database, Row
from .players import enrol
from .schema import trainer_cards

_KEY = [column.name for column in trainer_cards.primary_key]
_LONGEST_NAME = 100


class Learnt(NamedTuple):
    begun: int
    due: int
    memory: Row


@dataclass(frozen=True)
class TrainerRepository:
    database: Database
    owner: str = LOCAL_PLAYER

    def cards(self, rules: str, trainer: str) -> dict[str, Learnt]:
        rows = self.database.rows(_of(self.owner).filter_by(rules=rules, trainer=trainer))
        return {
            row["card"]: Learnt(row["begun"], row["due"], row["memory"])
            for row in rows
            if _is_sound(row)  # a damaged card is learnt anew
        }

    def remember(self, rules: str, trainer: str, card: str, learnt: Learnt) -> None:
        key, state = (
            dict(zip(_KEY, (self.owner, rules, trainer, card), strict=True)),
            learnt._asdict(),
        )
        insert = self.database.insert(trainer_cards).values(**key, **state)
        with self.database.writing() as connection:
            enrol(self.database, connection, self.owner)
            connection.execute(insert.on_conflict_do_update(index_elements=_KEY, set_=state))


def back_up_trainers(fetch: Fetch, copy: sa.Connection, owner: str) -> None:
    rows = [{**row, "owner": LOCAL_PLAYER} for row in fetch(_of(owner)) if _is_sound(row)]
    insert_rows(copy, {trainer_cards: rows})


def restore_trainers(backup: Fetch, connection: sa.Connection, owner: str) -> None:
    """Take in a backup's cards. Of two copies, the one that was answered last is kept."""
    asked = {
        (row["rules"], row["trainer"], row["card"]): row["memory"]["asked"]
        for row in fetching(connection)(_of(owner))
        if _is_sound(row)
    }
    for row in filter(_is_sound, backup(_of(LOCAL_PLAYER))):
        if row["memory"]["asked"] > asked.get((row["rules"], row["trainer"], row["card"]), -1):
            new = {**row, "owner": owner}
            connection.execute(trainer_cards.delete().filter_by(**{n: new[n] for n in _KEY}))
            connection.execute(trainer_cards.insert(), new)


def _of(owner: str) -> sa.Select[Any]:
    return trainer_cards.select().filter_by(owner=owner).order_by(*trainer_cards.primary_key)


def _is_sound(row: Row) -> bool:
    return (
        all(fits(column, row[column.name]) for column in trainer_cards.columns)
        and all(len(row[name]) <= _LONGEST_NAME for name in _KEY)
        and isinstance(row["memory"].get("asked"), int)
    )
