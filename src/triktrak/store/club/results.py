"""The club's results. Every change that bears on a rating is noted in `unrated`."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

import sqlalchemy as sa

from ...series.table import Table
from ..errors import NotFoundError
from .members import present_member_of
from .schema import result_records, results, unrated


class Status(StrEnum):
    PENDING = "pending"  # until the other player or an organiser confirms it
    COUNTED = "counted"
    STRUCK = "struck"


class Facts(NamedTuple):
    """What a result says. The players are members' IDs."""

    day: date
    winner: str
    loser: str
    length: int
    rules: str


class Result(NamedTuple):
    id: int
    facts: Facts
    state: Status
    entered_by: str | None
    series: str | None
    line: str | None

    @property
    def players(self) -> tuple[str, str]:
        return self.facts.winner, self.facts.loser


_LATEST_FIRST = results.c.day.desc(), results.c.id.desc()


def result_of(row: Sequence[Any]) -> Result:
    """Read a row that begins with the columns of `results`."""
    return Result(row[0], Facts._make(row[1:6]), Status(row[6]), row[7], row[8], row[9])


def load_result(connection: sa.Connection, key: int) -> Result:
    if not (row := connection.execute(results.select().filter_by(id=key)).first()):
        raise NotFoundError("no_such_result")
    return result_of(row)


def add_result(
    connection: sa.Connection,
    facts: Facts,
    state: Status,
    entered_by: str | None = None,
    series: str | None = None,
) -> Result:
    row = {**facts._asdict(), "state": state, "entered_by": entered_by, "series": series}
    key = connection.execute(results.insert().returning(results.c.id), row).scalar_one()
    if state is Status.COUNTED:
        mark_unrated(connection, [facts])
    return Result(key, facts, state, entered_by, series, None)


def add_lines(
    connection: sa.Connection, lines: Sequence[tuple[Facts, str]], entered_by: str | None
) -> None:
    """Add results that count, each with the digest of its line in a spreadsheet."""
    rest = {"state": Status.COUNTED, "entered_by": entered_by}
    if rows := [{**facts._asdict(), "line": line, **rest} for facts, line in lines]:
        connection.execute(results.insert(), rows)
        mark_unrated(connection, (facts for facts, _ in lines))


def note_lines(connection: sa.Connection, lines: dict[int, str]) -> None:
    """Note which line of a spreadsheet each of some results stands for."""
    if rows := [{"key": key, "line": line} for key, line in lines.items()]:
        connection.execute(results.update().where(results.c.id == sa.bindparam("key")), rows)


def change_result(connection: sa.Connection, old: Result, facts: Facts, state: Status) -> Result:
    connection.execute(results.update().filter_by(id=old.id), {**facts._asdict(), "state": state})
    new = old._replace(facts=facts, state=state)
    mark_unrated(connection, (each.facts for each in (old, new) if each.state is Status.COUNTED))
    return new


def mark_unrated(connection: sa.Connection, changed: Iterable[Facts]) -> None:
    earliest: dict[str, date] = {}
    for facts in changed:
        earliest[facts.rules] = min(facts.day, earliest.get(facts.rules, facts.day))
    if rows := [{"rules": rules, "day": day} for rules, day in earliest.items()]:
        connection.execute(unrated.insert(), rows)


def add_result_of_table(connection: sa.Connection, table: Table) -> None:
    """Count a series that has just ended, if it was a rated match between two members."""
    setup, winner = table.setup, table.result and table.result.winner
    if not (winner and setup.rated_length):
        return
    won, lost = (present_member_of(connection, table.holders[c]) for c in (winner, winner.other))
    if won and lost and won.id != lost.id:
        facts = Facts(date.today(), won.id, lost.id, setup.rated_length, setup.rules.game)
        add_result(connection, facts, Status.COUNTED, series=setup.id)


def results_like(connection: sa.Connection, facts: Facts) -> list[Result]:
    """List the results that say just this and have not been struck out, the earliest first."""
    query = results.select().filter_by(**facts._asdict()).where(results.c.state != Status.STRUCK)
    return [*map(result_of, connection.execute(query.order_by(results.c.id)))]


def list_results(
    connection: sa.Connection,
    states: Collection[Status],
    member: str | None = None,
    rules: str | None = None,
    offset: int = 0,
    limit: int | None = None,
) -> list[Result]:
    """List some results, the latest first."""
    query = results.select()
    if member:
        # SQLite would rather walk all results in order than gather this member's.
        own = (
            sa.select(results.c.id).where(results.c[side] == member) for side in ("winner", "loser")
        )
        query = sa.select(results).where(results.c.id.in_(sa.union_all(*own)))
    if len(states) < len(Status):
        query = query.where(results.c.state.in_(states))
    if rules:
        query = query.where(results.c.rules == rules)
    rows = connection.execute(query.order_by(*_LATEST_FIRST).offset(offset).limit(limit))
    return [*map(result_of, rows)]


def all_results(connection: sa.Connection) -> Iterator[Result]:
    """Yield every result, in the order in which they are rated."""
    return map(result_of, connection.execute(results.select().order_by("day", "id")))


def load_record(connection: sa.Connection, key: int) -> str | None:
    text: str | None = connection.scalar(sa.select(result_records.c.record).filter_by(result=key))
    return text


def save_record(connection: sa.Connection, key: int, record: str | None) -> None:
    connection.execute(result_records.delete().filter_by(result=key))
    if record:
        connection.execute(result_records.insert(), {"result": key, "record": record})


def with_records(connection: sa.Connection, keys: Collection[int]) -> set[int]:
    query = sa.select(result_records.c.result).where(result_records.c.result.in_(keys))
    return {*connection.scalars(query)}
