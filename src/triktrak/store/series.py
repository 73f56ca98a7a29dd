"""The stored series. Each is its setup and a log of actions, which is only ever added to."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from ..rules.game import Colour
from ..series.actions import Action, Kind
from ..series.setup import LOCAL_PLAYER, Setup
from ..series.table import Table
from .club.results import add_result_of_table
from .database import SIGNS_OF_DAMAGE, Database, Insert, now
from .errors import NotFoundError
from .players import enrol
from .schema import actions, games, matches, seats, series
from .seats import IS_FULL
from .series_rows import (
    Listing,
    action_of,
    action_row,
    listing_of,
    seat_of,
    setup_of,
    setup_row,
    summary_row,
)
from .turns import turn_cells

Update = tuple[Table, Sequence[Action]]  # a table, and the last actions that led to it

_FEW_ACTIONS = 3
_ANY_SEAT = seats.alias()
_ADD_ACTIONS = actions.insert()
_CHANGE_SERIES = series.update().where(series.c.id == sa.bindparam("key"))


class DamagedGame(NamedTuple):
    """A game of the history whose row cannot be read."""

    table: str
    number: int


class LobbyTable(NamedTuple):
    setup: Setup
    seat: Colour | None  # one's own
    has_begun: bool
    is_full: bool


@dataclass(frozen=True)
class SeriesRepository:
    """Any series can be loaded and saved. Lists are of one player's."""

    database: Database
    owner: str = LOCAL_PLAYER  # of tables at one screen
    player: str = LOCAL_PLAYER  # who holds seats at live tables

    def save(self, *updates: Update) -> None:
        """Store all the updates, or none. Of two that start from one version, the second fails."""
        moment, log, summaries, states = now(), [], [], []
        ordered = sorted(updates, key=lambda each: each[0].setup.id)  # or two could deadlock
        for table, new in ordered:
            row, count = {"series": table.setup.id, "time": moment}, len(table.games)
            for number, action in enumerate(new, table.version - len(new) + 1):
                log.append(row | {"number": number, "action": action_row(action)})
            begun = sum(action.kind is Kind.START for action in new[1:])
            for number in range(max(count - begun, 1), count + 1):
                summaries.append(row | {"number": number, "summary": summary_row(table, number)})
            states.append(_state(table))
        with self.database.writing(alone=False) as connection:
            for table, new in ordered:
                self._save_setup(connection, table, new)
                if new and table.is_over:
                    add_result_of_table(connection, table)
            for statement, rows in (
                (_ADD_ACTIONS, log),
                (_CHANGE_SERIES, states),
                (_save_summaries(self.database), summaries),
            ):
                if rows:
                    connection.execute(statement, rows)
            self.database.announce(connection, (state["key"] for state in states))

    def _save_setup(self, connection: sa.Connection, table: Table, new: Sequence[Action]) -> None:
        setup = table.setup
        # A table that awaits its players is stored before they join.
        if not new if setup.awaits_salt else table.version == len(new):
            enrol(self.database, connection, setup.owner)
            connection.execute(series.insert(), {"id": setup.id, "version": 0, **setup_row(setup)})
        for action in new:
            if not (action.kind in (Kind.JOIN, Kind.STAND) and action.colour and setup.live):
                continue
            seat = {"series": setup.id, "colour": action.colour.value}
            if action.kind is Kind.JOIN:
                enrol(self.database, connection, action.player, action.name)
            connection.execute(
                _CHANGE_SERIES, {"key": setup.id, "seats": setup_row(setup)["seats"]}
            )
            if action.kind is Kind.JOIN:
                taken = {"player": action.player, "seen": action.at}
                connection.execute(seats.insert(), seat | taken)
            else:
                connection.execute(seats.delete().filter_by(**seat))

    def load(self, key: str, known: Table | None = None) -> Table:
        """Return a series as it now stands. Given an earlier state, read only what is new."""
        is_new = actions.c.series == key, actions.c.number > (known.version if known else 0)
        later = sa.select(actions.c.action).where(*is_new).order_by(actions.c.number)
        with self.database.reading() as connection:
            row = connection.execute(series.select().filter_by(id=key)).mappings().first()
            log = connection.scalars(later).all()
        if row is None:
            raise NotFoundError("no_such_game")
        with self.database.noticing_damage():
            table = known or Table(setup_of(row))
            for entry in log:
                table = table.after(action_of(entry), is_logged=True)
            if table.version != row["version"] or not (table.games or table.setup.awaits_salt):
                raise LookupError("actions are missing")
        return table

    def catch_up(self, known: Mapping[str, Table]) -> dict[str, Table | None]:
        """Bring many series up to date in one query. Those that come back as None need `load`."""
        latest = (
            sa.select(actions.c.series, actions.c.number, actions.c.action)
            .join_from(series, actions)
            .where(series.c.id.in_(known), actions.c.number > series.c.version - _FEW_ACTIONS)
        )
        tables: dict[str, Table | None] = {}
        for row in self.database.rows(latest.order_by(actions.c.number)):
            key, number = row["series"], row["number"]
            if (table := tables.setdefault(key, known[key])) and number > table.version:
                tables[key] = None
                if number == table.version + 1:
                    with suppress(*SIGNS_OF_DAMAGE):
                        tables[key] = table.after(action_of(row["action"]), is_logged=True)
        return {key: tables.get(key) for key in known}

    def versions(self, keys: Collection[str]) -> dict[str, int]:
        query = sa.select(series.c.id, series.c.version).where(series.c.id.in_(keys))
        return {row["id"]: row["version"] for row in self.database.rows(query)}

    def games(
        self,
        only_open: bool = False,
        offset: int = 0,
        limit: int | None = None,
        only_last: bool = False,
    ) -> list[Listing | DamagedGame]:
        """List the player's games, the last played first."""
        each = games.alias()
        last = sa.select(sa.func.max(each.c.number)).where(each.c.series == series.c.id)
        query = (
            self._with_own_seat(
                games.c.number, games.c.summary, games.c.time, last.label("last_game")
            )
            .join(games, games.c.series == series.c.id)
            .where(
                self._is_kept(), games.c.number == series.c.open_game if only_open else sa.true()
            )
            .order_by(games.c.time.desc(), games.c.number.desc(), series.c.id)
        )
        if only_last:
            query = query.where(games.c.number == last.scalar_subquery())
        listings: list[Listing | DamagedGame] = []
        for row in self.database.rows(query.offset(offset).limit(limit)):
            try:
                if (listing := listing_of(row)).setup.live and not listing.seat:
                    listing = replace(listing, seat=self._restored_seat(row["id"]))
                listings.append(listing)
            except SIGNS_OF_DAMAGE:
                listings.append(DamagedGame(row["id"], row["number"]))
        return listings

    def _restored_seat(self, key: str) -> Colour | None:
        """A live table that has come from a backup has no seats, but its log tells who joined."""
        first = actions.select().where(actions.c.series == key, actions.c.number <= len(Colour))
        joins = (action_of(row["action"]) for row in self.database.rows(first))
        return next((each.colour for each in joins if each.player == self.owner), None)

    def lobby(self, since: int, limit: int) -> list[LobbyTable]:
        """List one's own invitations, and public tables at which a player was seen lately.

        A slow table with a free seat needs nobody there. Those come last of the open ones.
        """
        slow = sa.select(series.c.id).filter_by(is_slow=True, open_game=0).correlate(None)
        is_attended = (_ANY_SEAT.c.seen >= since) | (_ANY_SEAT.c.player == self.player)
        is_attended |= _ANY_SEAT.c.series.in_(slow)
        is_own_invitation = seats.c.colour.is_not(None) & (series.c.open_game == 0)
        query = (
            self._with_own_seat(IS_FULL)
            .where(series.c.id.in_(sa.select(_ANY_SEAT.c.series).where(is_attended)))
            .where(series.c.open_game.is_not(None), series.c.is_public | is_own_invitation)
            .order_by(seats.c.colour.is_(None), series.c.open_game > 0)
            .order_by(series.c.is_slow.is_not(None), series.c.id)
        )
        found = []
        for row in self.database.rows(query.limit(limit)):
            with suppress(*SIGNS_OF_DAMAGE):
                has_begun, is_full = bool(row["open_game"]), bool(row["is_full"])
                found.append(LobbyTable(setup_of(row), seat_of(row), has_begun, is_full))
        return found

    def usage(self) -> tuple[int, int]:
        """Count the player's unfinished tables, and the actions at all of their tables."""
        sums = sa.func.count(series.c.open_game), sa.func.sum(series.c.version)
        with self.database.reading() as connection:
            unfinished, stored = connection.execute(sa.select(*sums).where(self._is_kept())).one()
        return unfinished, int(stored or 0)

    def rematch(self, key: str, proposal: str | None = None) -> str | None:
        """Return the ID of a series' rematch. If it has none, the proposal becomes that."""
        with self.database.writing() as connection:
            terms = connection.scalar(sa.select(series.c.terms).filter_by(id=key)) or {}
            if found := connection.scalar(sa.select(series.c.id).filter_by(id=terms.get("sequel"))):
                return str(found)
            connection.execute(_CHANGE_SERIES, {"key": key, "terms": terms | {"sequel": proposal}})
            return proposal

    def close_invitation(self, key: str) -> bool:
        """Delete a table whose first game has not begun. Return whether there was such a one."""
        with self.database.writing() as connection:
            closed = connection.execute(series.delete().filter_by(id=key, open_game=0))
            self.database.announce(connection, [key])
            return bool(closed.rowcount)

    def delete(self, key: str) -> None:
        """Forget a series. A live one stays for as long as either of its players keeps it."""
        with self.database.writing() as connection:
            if not connection.scalar(
                sa.select(series.c.id).where(series.c.id == key, self._is_kept())
            ):
                raise NotFoundError("no_such_game")
            connection.execute(seats.delete().filter_by(series=key, player=self.player))
            connection.execute(matches.delete().filter_by(series=key, owner=self.owner))
            is_wanted = (sa.exists().where(table.c.series == key) for table in (games, seats))
            connection.execute(series.delete().where(series.c.id == key, ~sa.and_(*is_wanted)))
            self.database.announce(connection, [key])

    def _with_own_seat(self, *columns: Any) -> sa.Select[Any]:
        is_own = (seats.c.series == series.c.id) & (seats.c.player == self.player)
        return sa.select(series, seats.c.colour, *columns).select_from(
            series.outerjoin(seats, is_own)
        )

    def _is_kept(self) -> sa.ColumnElement[bool]:
        """A table with seats is kept by the players who hold them, and any other by its owner."""
        has_seats = sa.exists().where(_ANY_SEAT.c.series == series.c.id)
        owned = sa.select(series.c.id).where(
            series.c.owner.in_({self.owner, self.player}), ~has_seats
        )
        seated = sa.select(_ANY_SEAT.c.series).where(_ANY_SEAT.c.player == self.player)
        return series.c.id.in_(sa.union(owned.correlate(None), seated))


def _state(table: Table) -> dict[str, Any]:
    winner, cause = table.result or (None, None)
    return {
        "key": table.setup.id,
        "version": table.version,
        "open_game": len(table.games) if table.is_unfinished else None,
        "winner": winner and winner.value,
        "cause": cause and cause.value,
        **turn_cells(table),
    }


@cache
def _save_summaries(database: Database) -> Insert:
    insert = database.insert(games)
    latest = {"summary": insert.excluded.summary, "time": insert.excluded.time}
    return insert.on_conflict_do_update(index_elements=["series", "number"], set_=latest)
