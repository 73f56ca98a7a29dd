"""One player's drafts of matches that are being entered."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from ..formats.text import label
from ..rules.board import BAR, OFF
from ..rules.cube import Cube
from ..rules.game import Colour
from ..rules.internal import cube_options
from ..rules.match import LONGEST_MATCH
from ..rules.roll import Roll
from ..rules.variants import find_ruleset
from ..series.entry import MOST_LINES, Deed, EnteredGame, Entry, Line, Terms
from ..series.errors import ConflictError
from ..series.setup import LOCAL_PLAYER, new_id
from .backup_rows import Fetch, check_cells
from .database import SIGNS_OF_DAMAGE, Database, Row, now, time_of
from .errors import NotFoundError
from .players import enrol
from .schema import drafts


class StoredDraft(NamedTuple):
    id: str
    version: int  # how often it has been changed
    time: datetime
    entry: Entry


@dataclass(frozen=True)
class DraftRepository:
    database: Database
    owner: str = LOCAL_PLAYER

    def add(self, entry: Entry) -> StoredDraft:
        key, moment = new_id(), now()
        row = {"id": key, "owner": self.owner, "version": 0, "time": moment, "entry": _cell(entry)}
        with self.database.writing() as connection:
            enrol(self.database, connection, self.owner)
            connection.execute(drafts.insert(), row)
        return StoredDraft(key, 0, time_of(moment), entry)

    def load(self, key: str) -> StoredDraft:
        if not (rows := self.database.rows(drafts.select().filter_by(id=key, owner=self.owner))):
            raise NotFoundError("no_such_draft")
        with self.database.noticing_damage():
            return _draft(rows[0])

    def save(self, old: StoredDraft, entry: Entry) -> StoredDraft:
        """Of two changes that start from one version, the second fails."""
        moment, version = now(), old.version + 1
        same = drafts.update().filter_by(id=old.id, owner=self.owner, version=old.version)
        row = {"version": version, "time": moment, "entry": _cell(entry)}
        with self.database.writing(alone=False) as connection:
            if not connection.execute(same, row).rowcount:
                raise ConflictError("stale")
        return StoredDraft(old.id, version, time_of(moment), entry)

    def all(self) -> dict[str, StoredDraft | None]:
        """Return the drafts by ID, the last changed first. A damaged one is None."""
        query = drafts.select().filter_by(owner=self.owner).order_by(drafts.c.time.desc())
        found: dict[str, StoredDraft | None] = {}
        for row in self.database.rows(query):
            found[row["id"]] = None
            with suppress(*SIGNS_OF_DAMAGE):
                found[row["id"]] = _draft(row)
        return found

    def count(self) -> int:
        query = sa.select(sa.func.count()).where(drafts.c.owner == self.owner)
        return int(self.database.value(query))

    def delete(self, key: str) -> None:
        own = drafts.delete().filter_by(id=key, owner=self.owner)
        with self.database.writing() as connection:
            if not connection.execute(own).rowcount:
                raise NotFoundError("no_such_draft")


def restore_drafts(fetch: Fetch, connection: sa.Connection, owner: str) -> None:
    """Add a backup's drafts. One that differs from the stored one is kept beside it."""
    stored = connection.scalars(sa.select(drafts.c.entry).filter_by(owner=owner))
    known = {json.dumps(cell, sort_keys=True) for cell in stored}
    for row in map(dict, fetch(drafts.select().filter_by(owner=LOCAL_PLAYER))):
        try:
            check_cells({drafts: [row]})
            cell = _cell(_draft(row).entry)
        except SIGNS_OF_DAMAGE:
            continue
        if json.dumps(cell, sort_keys=True) not in known:
            is_taken = connection.scalar(sa.select(drafts.c.id).filter_by(id=row["id"]))
            row.update(id=new_id() if is_taken else row["id"], owner=owner, entry=cell)
            connection.execute(drafts.insert(), row)


def _cell(entry: Entry) -> dict[str, Any]:
    rules, length, players, cube, has_crawford_rule = entry.terms
    return {
        "rules": rules.name,
        "length": length,
        "players": players,
        "cube": cube and cube_options(cube),
        "crawford": has_crawford_rule,
        "games": [
            {"starter": starter.value, "lines": [*map(_line_cell, lines)]}
            for starter, lines in entry.games
        ],
    }


def _line_cell(line: Line) -> list[Any]:
    return [line.colour.value, line.deed.value, str(line.roll or ""), line.moves, line.stake]


def _draft(row: Row) -> StoredDraft:
    cell = row["entry"]
    (white, black), length = map(label, cell["players"]), int(cell["length"])
    cube = None if cell["cube"] is None else Cube(**cell["cube"])
    terms = Terms(find_ruleset(cell["rules"]), length, (white, black), cube, bool(cell["crawford"]))
    games = tuple(
        EnteredGame(Colour(game["starter"]), tuple(_line(*each) for each in game["lines"]))
        for game in cell["games"]
    )
    entry = Entry(terms, games)
    if not 0 <= length <= LONGEST_MATCH or max(entry.size, len(games) - 1) > MOST_LINES:
        raise ValueError("too long")
    return StoredDraft(row["id"], row["version"], time_of(row["time"]), entry)


def _line(colour: str, deed: str, roll: str, moves: list[list[int]], stake: int) -> Line:
    pairs = tuple((int(first), int(second)) for first, second in moves)
    if not all(OFF <= number <= BAR for pair in pairs for number in pair):
        raise ValueError("off the board")
    return Line(Colour(colour), Deed(deed), _roll(roll) if roll else None, pairs, int(stake))


_roll = lru_cache(maxsize=64)(Roll.parse)
