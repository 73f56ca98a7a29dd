"""The log of what has been corrected in the club, and by whom."""

from datetime import date, datetime
from enum import StrEnum
from itertools import chain
from typing import Any, NamedTuple

import sqlalchemy as sa

from ..database import now, time_of
from .results import Facts
from .schema import club_log


class LogKind(StrEnum):
    CORRECTED = "corrected"
    STRUCK = "struck"
    REINSTATED = "reinstated"
    REJECTED = "rejected"
    IMPORTED = "imported"
    MERGED = "merged"
    REMOVED = "removed"
    READMITTED = "readmitted"
    RESTORED = "restored"


class Entry(NamedTuple):
    """It names members by their IDs alone, so that the name of one who leaves is gone here too."""

    kind: LogKind
    actor: str | None  # None for whoever runs the server
    before: Facts | None = None
    after: Facts | None = None
    members: tuple[str, ...] = ()
    results: int = 0  # that were imported

    @property
    def everybody(self) -> list[str]:
        sides = [(each.winner, each.loser) for each in (self.before, self.after) if each]
        return [*filter(None, [self.actor]), *self.members, *chain(*sides)]


def log(connection: sa.Connection, entry: Entry) -> None:
    facts = {"before": entry.before, "after": entry.after}
    details: dict[str, Any] = {"members": entry.members, "results": entry.results}
    details |= {name: [str(each.day), *each[1:]] for name, each in facts.items() if each}
    row = {"time": now(), "actor": entry.actor, "kind": entry.kind, "details": details}
    connection.execute(club_log.insert(), row)


def read_log(connection: sa.Connection, offset: int, limit: int) -> list[tuple[datetime, Entry]]:
    """List some entries, the latest first."""
    query = club_log.select().order_by(club_log.c.id.desc()).offset(offset).limit(limit)
    return [(time_of(row.time), _entry(row)) for row in connection.execute(query)]


def _entry(row: sa.Row[Any]) -> Entry:
    details = row.details
    before, after = (
        Facts(date.fromisoformat(cells[0]), *cells[1:]) if cells else None
        for cells in map(details.get, ("before", "after"))
    )
    members = tuple(details["members"])
    return Entry(LogKind(row.kind), row.actor, before, after, members, details["results"])
