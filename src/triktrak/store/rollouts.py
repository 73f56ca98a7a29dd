"""One player's rollouts. The unfinished ones that are not paused are the queue."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from ..analysis.review import Decision
from ..analysis.rollouts import Plan, Sums, xgids_of
from ..rules.situation import Situation
from ..series.setup import LOCAL_PLAYER
from .database import Database, Row, now
from .errors import NotFoundError
from .players import enrol
from .rollout_rows import (
    NEWEST_FIRST,
    DamagedRollout,
    KeptRollout,
    id_of,
    judge_again,
    with_verdicts,
)
from .schema import rollouts
from .summaries import dumped

_IS_UNFINISHED = rollouts.c.done < rollouts.c.games
_IS_QUEUED = _IS_UNFINISHED & ~rollouts.c.is_paused
_OLDEST_FIRST = rollouts.c.time, rollouts.c.id


class Counts(NamedTuple):
    kept: int
    unfinished: int


def owners_with_queues(database: Database) -> list[str]:
    query = sa.select(rollouts.c.owner).where(_IS_QUEUED).distinct()
    return [row["owner"] for row in database.rows(query)]


@dataclass(frozen=True)
class RolloutRepository:
    database: Database
    owner: str = LOCAL_PLAYER

    def keep(self, plan: Plan, games: int, admit: Callable[[Counts], None]) -> str:
        """Queue a rollout, if `admit` does not raise. One of the same plan goes on instead."""
        key = id_of(self.owner, plan)
        with self.database.writing() as connection:
            if row := connection.execute(self._own().filter_by(id=key)).mappings().first():
                _change(connection, row, games, False)
                return key
            sums = sa.func.count(), sa.func.count(sa.case((_IS_UNFINISHED, 1)))
            query = self._own().with_only_columns(*sums, sa.func.max(rollouts.c.time))
            kept, unfinished, latest = connection.execute(query).one()
            admit(Counts(kept, unfinished))
            enrol(self.database, connection, self.owner)
            time = max(now(), (latest or 0) + 1)  # it is the order of the queue
            connection.execute(
                rollouts.insert(), KeptRollout(key, plan, games, time).row(self.owner)
            )
        return key

    def change(self, key: str, games: int | None, is_paused: bool | None) -> None:
        """Raise the number of games, or pause or resume."""
        with self.database.writing() as connection:
            _change(connection, self._row(connection, key), games, is_paused)

    def delete(self, key: str) -> None:
        with self.database.writing() as connection:
            row = self._row(connection, key)
            connection.execute(rollouts.delete().filter_by(id=key))
            if row["verdict"] is not None or row["done"]:
                judge_again(connection, self.owner, [KeptRollout.of(row)])

    def load(self, key: str) -> KeptRollout | DamagedRollout:
        with self.database.reading() as connection:
            return KeptRollout.of(self._row(connection, key))

    def page(self, offset: int, limit: int) -> list[KeptRollout | DamagedRollout]:
        """List the unfinished rollouts in the order of the queue, and then the newest others."""
        place = sa.case((_IS_UNFINISHED, rollouts.c.time), else_=-rollouts.c.time)
        query = self._own().order_by(_IS_UNFINISHED.desc(), place, rollouts.c.id)
        return [*map(KeptRollout.of, self.database.rows(query.offset(offset).limit(limit)))]

    def at(self, situation: Situation) -> list[KeptRollout]:
        """List those of a position with its rules, dice, cube and score, the newest first."""
        query = self._own().filter_by(white=xgids_of(situation)[0]).order_by(*NEWEST_FIRST)
        terms = situation.rules.name, bool(situation.stakes.cube)
        return [
            each
            for each in map(KeptRollout.of, self.database.rows(query))
            if isinstance(each, KeptRollout) and (each.plan.rules, each.plan.has_cube) == terms
        ]

    def judged(self, decision: Decision) -> Decision:
        """Return a decision with the verdict of its position's rollout, if one has finished."""
        with self.database.reading() as connection:
            return with_verdicts(connection, self.owner, [decision])[0]

    def next_to_play(self, is_skipped: Callable[[KeptRollout], object]) -> KeptRollout | None:
        query = self._own().where(_IS_QUEUED).order_by(*_OLDEST_FIRST)
        found = map(KeptRollout.of, self.database.rows(query))
        sound = (each for each in found if isinstance(each, KeptRollout))
        return next((each for each in sound if not is_skipped(each)), None)

    def add(self, before: KeptRollout, played: Sums) -> None:
        """Count a slice, unless another writer has done so or the rollout has left the queue."""
        after = replace(before, sums=before.sums.then(played))
        same = self._own().filter_by(id=before.id, done=before.sums.games).where(_IS_QUEUED)
        with self.database.writing() as connection:
            if not (row := connection.execute(same).mappings().first()):
                return
            cells = {"done": after.sums.games, "sums": dumped(after.sums)}
            if is_finished := after.sums.games >= row["games"]:
                cells["verdict"] = cells["sums"]
            connection.execute(rollouts.update().filter_by(id=before.id), cells)
            if is_finished:
                judge_again(connection, self.owner, [after])

    def _own(self) -> sa.Select[Any]:
        return rollouts.select().filter_by(owner=self.owner)

    def _row(self, connection: sa.Connection, key: str) -> Row:
        if not (row := connection.execute(self._own().filter_by(id=key)).mappings().first()):
            raise NotFoundError("no_such_rollout")
        return row


def _change(connection: sa.Connection, row: Row, games: int | None, is_paused: bool | None) -> None:
    games = max(games or 0, row["games"])
    is_paused = row["is_paused"] if is_paused is None else is_paused
    cells = {"games": games, "is_paused": is_paused and row["done"] < games}
    connection.execute(rollouts.update().filter_by(id=row["id"]), cells)
