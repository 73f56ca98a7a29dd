"""The club's tournaments. A pairing's winner is never copied: it is read from its result."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from ...club.tournaments.pairing import Entrant, Pairing, Place, Progress
from ...club.tournaments.tournament import System, Tournament
from ...series.clock import Pace
from ...series.errors import ConflictError
from ...series.setup import new_id
from ..database import Database, now, time_of
from ..errors import NotFoundError
from ..schema import series
from .members import Member, load_members
from .results import Result, Status, result_of
from .schema import entrants, pairings, results, tournaments


class Terms(NamedTuple):
    name: str
    system: System
    rules: str
    length: int
    consolation_length: int | None = None
    rounds: int | None = None
    is_seeded: bool = False
    clock: Pace | None = None

    def length_at(self, place: Place) -> int:
        return (place.is_consolation and self.consolation_length) or self.length


class Play(NamedTuple):
    """What has come of a pairing, at a real board or online."""

    result: Result | None = None  # unless it was struck out
    table: str | None = None  # until its match is over


@dataclass(frozen=True)
class StoredTournament:
    id: str
    terms: Terms
    is_finished: bool
    wall: str
    time: datetime
    tournament: Tournament
    members: dict[str, Member]
    plays: dict[Place, Play]

    def play_at(self, place: Place) -> Play:
        return self.plays.get(place, Play())

    def names(self, pairing: Pairing) -> dict[str, str]:
        """Return a pairing's players, as values for a message."""
        first, second = (self.members[each].name if each else "" for each in pairing.players)
        return {"first": first or "–", "second": second or "–"}


_OF_THE_TABLE = results.alias()
_RESULT = sa.func.coalesce(
    pairings.c.result,
    sa.select(_OF_THE_TABLE.c.id)
    .where(_OF_THE_TABLE.c.series == pairings.c.series)
    .scalar_subquery(),
)
# One query, so that a table is never seen to be over without its result.
_PAIRINGS = sa.select(results, pairings, series.c.open_game).select_from(
    pairings.outerjoin(results, results.c.id == _RESULT).outerjoin(
        series, series.c.id == pairings.c.series
    )
)


def load_tournament(connection: sa.Connection, **which: str) -> StoredTournament:
    if not (found := _load(connection, tournaments.select().filter_by(**which))):
        raise NotFoundError("no_such_tournament")
    return found[0]


def list_tournaments(
    connection: sa.Connection, is_finished: bool, offset: int, limit: int
) -> list[StoredTournament]:
    """List some tournaments, the latest first."""
    query = tournaments.select().filter_by(is_finished=is_finished)
    return _load(connection, query.order_by(tournaments.c.time.desc()).offset(offset).limit(limit))


def tournaments_of(connection: sa.Connection, member: str) -> list[StoredTournament]:
    own = sa.select(entrants.c.tournament).filter_by(member=member)
    return _load(connection, tournaments.select().where(tournaments.c.id.in_(own)).order_by("time"))


def tournament_at(connection: sa.Connection, table: str) -> tuple[str, str] | None:
    """Return the ID and the name of the tournament that an online table belongs to."""
    query = sa.select(tournaments.c.id, tournaments.c.name).join_from(tournaments, pairings)
    row = connection.execute(query.where(pairings.c.series == table)).first()
    return (row.id, row.name) if row else None


def count_unfinished(connection: sa.Connection) -> int:
    return connection.scalar(sa.select(sa.func.count()).where(~tournaments.c.is_finished)) or 0


def _load(connection: sa.Connection, query: sa.Select[Any]) -> list[StoredTournament]:
    heads = connection.execute(query).all()
    keys = [head.id for head in heads]
    fields: defaultdict[str, list[Entrant]] = defaultdict(list)
    for key, *cells in connection.execute(entrants.select().where(entrants.c.tournament.in_(keys))):
        fields[key].append(Entrant(*cells))
    rows = defaultdict(list)
    for row in connection.execute(_PAIRINGS.where(pairings.c.tournament.in_(keys))):
        rows[row.tournament].append(row)
    members = load_members(connection, {each.member for some in fields.values() for each in some})
    return [_stored(head, fields[head.id], rows[head.id], members) for head in heads]


def _stored(
    head: sa.Row[Any], field: list[Entrant], rows: list[sa.Row[Any]], members: dict[str, Member]
) -> StoredTournament:
    terms = Terms(*(head._mapping[name] for name in Terms._fields))
    terms = terms._replace(system=System(head.system), clock=head.clock and Pace(head.clock))
    if not head.is_finished:  # whoever has gone from the club is the latest to withdraw
        latest = next_withdrawal(field)
        field = [
            each
            if members[each.member].is_active
            else each._replace(withdrawal=each.withdrawal or latest)
            for each in field
        ]
    read = [*map(_pairing, rows)]
    tournament = Tournament(
        terms.system,
        sorted(field, key=lambda each: each.seed),
        [pairing for pairing, _ in read],
        terms.rounds or 0,
        terms.consolation_length is not None,
        head.is_drawn,
    )
    return StoredTournament(
        head.id,
        terms,
        head.is_finished,
        head.wall,
        time_of(head.time),
        tournament,
        {each.member: members[each.member] for each in field},
        {pairing.place: play for pairing, play in read},
    )


def _pairing(row: sa.Row[Any]) -> tuple[Pairing, Play]:
    pairing = Pairing.of(Place(row.round, row.board, row.is_consolation), row.first, row.second)
    if row.is_walkover:
        return replace(pairing, progress=Progress.WALKOVER, winner=row.walkover_to), Play()
    if row.id is not None and (result := result_of(row)).state is not Status.STRUCK:
        if result.state is Status.PENDING:
            return replace(pairing, progress=Progress.REPORTED), Play(result)
        return replace(pairing, progress=Progress.PLAYED, winner=result.facts.winner), Play(result)
    table = None if row.open_game is None else row._mapping[pairings.c.series]
    return pairing, Play(None, table)


def next_withdrawal(field: Iterable[Entrant]) -> int:
    return max((each.withdrawal or 0 for each in field), default=0) + 1


def add_tournament(connection: sa.Connection, terms: Terms, wall: str) -> str:
    row = {"id": new_id(), "is_drawn": False, "is_finished": False, "wall": wall, "time": now()}
    connection.execute(tournaments.insert(), terms._asdict() | row)
    return str(row["id"])


def change_tournament(connection: sa.Connection, key: str, **fields: object) -> None:
    connection.execute(tournaments.update().filter_by(id=key), fields)


def delete_tournament(connection: sa.Connection, key: str) -> None:
    for table in (pairings, entrants):
        connection.execute(table.delete().filter_by(tournament=key))
    connection.execute(tournaments.delete().filter_by(id=key))


def save_entrants(connection: sa.Connection, key: str, some: Collection[Entrant]) -> None:
    drop_entrants(connection, key, [each.member for each in some])
    if some:
        connection.execute(entrants.insert(), [{"tournament": key, **e._asdict()} for e in some])


def drop_entrants(connection: sa.Connection, key: str, members: Collection[str]) -> None:
    named = entrants.c.member.in_(members)
    connection.execute(entrants.delete().filter_by(tournament=key).where(named))


def save_pairings(
    connection: sa.Connection,
    key: str,
    some: Collection[Pairing],
    result: int | None = None,
    table: str | None = None,
) -> None:
    """Store pairings in place of any that stood there. A `result` or a `table` is for just one."""
    drop_pairings(connection, key, some)
    rows = [
        {"tournament": key, **each.place._asdict(), "result": result, "series": table}
        | dict(zip(("first", "second"), each.players, strict=True))
        | {"is_walkover": (is_walkover := each.progress is Progress.WALKOVER)}
        | {"walkover_to": each.winner if is_walkover else None}
        for each in some
    ]
    if rows:
        connection.execute(pairings.insert(), rows)


def drop_pairings(connection: sa.Connection, key: str, some: Collection[Pairing]) -> None:
    at_place = (pairings.c[name] == sa.bindparam(name) for name in Place._fields)
    if places := [each.place._asdict() for each in some]:
        connection.execute(pairings.delete().filter_by(tournament=key).where(*at_place), places)


def close_table(database: Database, connection: sa.Connection, play: Play) -> bool:
    """Delete a pairing's table unless its match has begun. Return whether it now has none."""
    if not play.table:
        return True
    database.announce(connection, [play.table])
    return bool(connection.execute(series.delete().filter_by(id=play.table, open_game=0)).rowcount)


def pairing_of(connection: sa.Connection, result: Result) -> sa.Row[Any] | None:
    is_its = pairings.c.result == result.id
    if result.series:
        is_its |= pairings.c.series == result.series
    return connection.execute(pairings.select().where(is_its)).first()


def check_result(connection: sa.Connection, result: Result) -> None:
    """Raise if a result that has just been changed no longer fits its tournament."""
    if row := pairing_of(connection, result):
        if {row.first, row.second} != set(result.players):
            name = load_tournament(connection, id=row.tournament).terms.name
            raise ConflictError("result_of_tournament", name=name)
        check_bracket(connection, row.tournament)


def check_bracket(connection: sa.Connection, key: str) -> None:
    """Forget the pairings to which a knockout no longer leads. Raise if one has been played."""
    stored = load_tournament(connection, id=key)
    misfits = sorted(stored.tournament.misfits, key=lambda each: each.place, reverse=True)
    for pairing in misfits:
        if (play := stored.play_at(pairing.place)).result or play.table:
            raise ConflictError("later_match", **stored.names(pairing))
    drop_pairings(connection, key, misfits)
