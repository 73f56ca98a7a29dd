"""Backing up one player's series and matches, and merging a backup into what is stored."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, BinaryIO, NamedTuple

import sqlalchemy as sa

from ..series.setup import LOCAL_PLAYER, new_id
from ..series.table import Table
from .backup_file import browser, packing, unpacked
from .backup_library import copy_library, merge_library
from .backup_matches import MatchCopy, merged_rows
from .backup_rollouts import merge_rollouts
from .backup_rows import (
    Fetch,
    Rows,
    check_cells,
    copy_owned,
    fetching,
    insert_rows,
    read_rows,
    update_rows,
    with_id,
)
from .database import SIGNS_OF_DAMAGE
from .drafts import restore_drafts
from .players import enrol
from .schema import actions, cards, drafts, games, matches, rollouts, seats, series
from .series import SeriesRepository
from .series_rows import action_of, listing_of, setup_of
from .trainers import back_up_trainers, restore_trainers

_OPPONENT = "opponent"  # stands for another player's ID; no secret has this hash
# A series that is kept twice gets a second ID that begins as the first does, with so many letters.
_SHARED_LETTERS = 12
_MOST_ALIKE = 50


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    ALREADY_THERE = "already_there"
    UNREADABLE = "unreadable"


class Contents(NamedTuple):
    series: int
    matches: int
    left_out: int  # live tables that are not over


@dataclass
class Restored:
    series: Counter[Outcome] = field(default_factory=Counter)
    matches: Counter[Outcome] = field(default_factory=Counter)
    left_out: int = 0  # live tables that were not over
    browser: dict[str, str] = field(default_factory=dict)
    updated_series: list[str] = field(default_factory=list)


class BackupRepository(SeriesRepository):
    """One player's things. In a backup they are the local player's, and name nobody's ID."""

    def back_up(
        self, file: BinaryIO, of_browser: Mapping[str, str], only_over: bool = False
    ) -> Contents:
        with packing(file) as backup, backup.writing() as copy, self.database.reading() as source:
            fetch = fetching(source)
            keys, left_out = self.series_keys(fetch, only_over)
            for key in keys:
                insert_rows(copy, self.series_rows(fetch, key))
            copied, match_keys = set(keys), self.match_keys(fetch)
            for key in match_keys:
                rows = read_rows(fetch, matches, key)
                [row] = rows[matches]
                row.update(
                    owner=LOCAL_PLAYER, series=row["series"] if row["series"] in copied else None
                )
                insert_rows(copy, rows)
            copy_library(fetch, self.owner, copy)
            copy_owned(fetch, copy, rollouts, self.owner)
            copy_owned(fetch, copy, drafts, self.owner)
            back_up_trainers(fetch, copy, self.owner)
            insert_rows(copy, {browser: [{"name": n, "value": v} for n, v in of_browser.items()]})
        return Contents(len(keys), len(match_keys), left_out)

    def restore(self, file: BinaryIO) -> Restored:
        """Merge a backup into this player's things, in one transaction."""
        with unpacked(file) as backup:
            source, fetch = BackupRepository(backup), backup.rows
            (keys, left_out), match_keys = source.series_keys(fetch), source.match_keys(fetch)
            cells = ((row["name"], row["value"]) for row in fetch(browser.select()))
            texts = {n: v for n, v in cells if isinstance(n, str) and isinstance(v, str)}
            restored = Restored(left_out=left_out, browser=texts)
            with self.database.writing() as connection:
                enrol(self.database, connection, self.owner)
                merge = _Merge(self, connection, match_keys)
                for key in keys:
                    restored.series[merge.series(source.series_rows(fetch, key))] += 1
                for key in match_keys:
                    restored.matches[merge.match(read_rows(fetch, matches, key))] += 1
                merge_library(fetch, connection, self.owner)
                merge_rollouts(fetch, connection, self.owner)
                restore_drafts(fetch, connection, self.owner)
                restore_trainers(fetch, connection, self.owner)
                restored.updated_series = merge.updated_series
                self.database.announce(connection, merge.updated_series)
        return restored

    def series_keys(self, fetch: Fetch, only_over: bool = False) -> tuple[list[str], int]:
        """List the series that may be copied, and count the others.

        The seed of a live table that is not over would show one player the rolls to come.
        """
        has_seats = sa.exists().where(seats.c.series == series.c.id).label("has_seats")
        query = sa.select(series.c.id, series.c.terms, series.c.cause, has_seats)
        rows = fetch(query.where(self._is_kept()).order_by(series.c.id))
        keys = [
            row["id"]
            for row in rows
            if row["cause"]
            or not (only_over or row["has_seats"] or "live" in _fields(row["terms"]))
        ]
        return keys, len(rows) - len(keys)

    def match_keys(self, fetch: Fetch) -> list[str]:
        query = sa.select(matches.c.id).filter_by(owner=self.owner).order_by(matches.c.id)
        return [row["id"] for row in fetch(query)]

    def series_rows(self, fetch: Fetch, key: str) -> Rows:
        """Return the rows of a series, without the IDs of its players or of its rematch."""
        rows = read_rows(fetch, series, key)
        for row in rows[series]:
            terms = {n: v for n, v in _fields(row["terms"]).items() if n != "sequel"}
            if "live" in terms:
                terms["live"] = _fields(terms["live"]) | {"guests": []}
                terms["live"].pop("follows", None)
            row.update(owner=LOCAL_PLAYER, terms=terms or row["terms"])
            for action in (_fields(each["action"]) for each in rows[actions]):
                if "player" in action:
                    is_own = "live" not in terms or action["player"] in (self.owner, self.player)
                    action["player"] = LOCAL_PLAYER if is_own else _OPPONENT
        return rows


def _fields(cell: Any) -> dict[str, Any]:
    return cell if isinstance(cell, dict) else {}


class _Merge:
    """One restore's transaction. Series come first, since matches refer to them."""

    def __init__(
        self, target: BackupRepository, connection: sa.Connection, match_keys: Collection[str]
    ) -> None:
        self._target, self._connection, self._fetch = target, connection, fetching(connection)
        self._series_ids: dict[str, str] = {}  # from those in the backup to those here
        self._matches_in_backup, self._matches_met = set(match_keys), set[str]()
        self._relatives = defaultdict[str, list[str]](list)
        for key in target.series_keys(self._fetch)[0]:
            self._relatives[key[:_SHARED_LETTERS]].append(key)
        self.updated_series: list[str] = []

    def series(self, rows: Rows) -> Outcome:
        try:
            _check_series(rows)
        except SIGNS_OF_DAMAGE:
            return Outcome.UNREADABLE
        key, log = rows[series][0]["id"], _log(rows)
        relatives = self._relatives[key[:_SHARED_LETTERS]]
        copies = {
            each: self._target.series_rows(self._fetch, each)
            for each in sorted(relatives, key=lambda each: each != key)[:_MOST_ALIKE]
        }
        copies = {each: old for each, old in copies.items() if _terms(old) == _terms(rows)}
        for each, old in copies.items():
            if _log(old)[: len(log)] == log:
                self._series_ids[key] = each
                return Outcome.ALREADY_THERE
        rows[series][0]["owner"] = self._target.owner
        for each, old in copies.items():
            if log[: len(old[actions])] == _log(old):
                new = with_id(rows, each)
                new[actions][: len(old[actions])] = old[actions]
                update_rows(self._connection, old, new)
                self._series_ids[key] = each
                self.updated_series.append(each)
                return Outcome.UPDATED
        free = key
        while self._is_taken(series, free):
            free = key[:_SHARED_LETTERS] + secrets.token_hex(2)
        insert_rows(self._connection, with_id(rows, free))
        self._series_ids[key] = free
        relatives.append(free)
        return Outcome.ADDED

    def match(self, rows: Rows) -> Outcome:
        try:
            [row] = rows[matches]
            row.update(owner=self._target.owner, series=self._series_ids.get(row["series"]))
            new = MatchCopy.of(rows)
        except SIGNS_OF_DAMAGE:
            return Outcome.UNREADABLE
        for stored in self._alike(new):
            if stored.is_same_match(new):
                self._matches_met.add(stored.row["id"])
                if (merged := merged_rows(stored, new)) == stored.rows:
                    return Outcome.ALREADY_THERE
                update_rows(self._connection, stored.rows, merged)
                return Outcome.UPDATED
        key = new_id() if self._is_taken(matches, row["id"]) else row["id"]
        self._matches_met.add(key)
        insert_rows(self._connection, new.rows_as(key))
        return Outcome.ADDED

    def _alike(self, new: MatchCopy) -> Iterator[MatchCopy]:
        """Yield the stored matches that could be the same as a new one, the likeliest first."""
        row = new.row
        is_alike = (matches.c.id == row["id"]) | (matches.c.opening == row["opening"])
        query = sa.select(matches.c.id).filter_by(owner=self._target.owner)
        if row["series"]:
            is_alike = (is_alike & matches.c.series.is_(None)) | (matches.c.series == row["series"])
        order = matches.c.id != row["id"], matches.c.record != row["record"], matches.c.id
        keys = self._connection.scalars(query.where(is_alike).order_by(*order)).all()
        # Two matches of one backup stay two.
        keys = [key for key in keys if key not in self._matches_met][:_MOST_ALIKE]
        for key in sorted(
            keys, key=lambda key: key != row["id"] and key in self._matches_in_backup
        ):
            rows = read_rows(self._fetch, matches, key)
            rows[cards].sort(key=lambda card: card["id"])  # PostgreSQL may collate otherwise
            try:
                stored = new if rows == new.rows else MatchCopy.of(rows)
            except SIGNS_OF_DAMAGE:
                continue
            yield stored

    def _is_taken(self, table: sa.Table, key: str) -> bool:
        return bool(self._connection.scalar(sa.select(table.c.id).filter_by(id=key)))


def _log(rows: Rows) -> list[tuple[int, Any]]:
    """Return the numbered actions of a series, whoever made them."""
    return [(row["number"], _fields(row["action"]) | {"player": None}) for row in rows[actions]]


def _terms(rows: Rows) -> list[Any]:
    names = "rules", "seats", "seed", "to_points", "to_games", "cube", "start", "terms"
    return [rows[series][0][name] for name in names]


def _check_series(rows: Rows) -> None:
    """Raise one of the SIGNS_OF_DAMAGE unless the log replays to what the other rows say."""
    check_cells(rows)
    [row] = rows[series]
    table = Table(setup_of(row))
    for each in rows[actions]:
        table = table.after(action_of(each["action"]), is_logged=True)
    for part, count in ((actions, row["version"]), (games, len(table.games))):
        if count != len(rows[part]) or any(
            each["number"] != number for number, each in enumerate(rows[part], 1)
        ):
            raise ValueError("rows are missing")
    for each in rows[games]:
        listing_of(row | each | {"colour": None, "last_game": len(table.games)})
    if not (table.is_over if table.setup.live else table.games or table.setup.awaits_salt):
        raise ValueError("it cannot go on here")
