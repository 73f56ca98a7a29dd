"""One player's stored matches, and their reviews."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from ..analysis.mistakes import Grade
from ..analysis.review import GameReview
from ..formats.json_record import read_json, write_json
from ..formats.replay import replay
from ..formats.sameness import TELLING_TURNS, digest, game_digest, match_digest, turns_of
from ..rules.errors import NotFoundError, StoreError, TriktrakError
from ..rules.game import Colour
from ..rules.record import Record, RecordedGame
from ..store import match_rows
from ..store.database import Database
from ..store.names import LOCAL_PLAYER
from ..store.rows import Row
from .summaries import GameSummary, MatchSummary, People, Shelved, dumped, loaded

_MATCHES_AT_A_TIME = 200


class Kept(NamedTuple):
    id: str
    is_new: bool  # or longer than it was


@dataclass(frozen=True)
class Shelf:
    database: Database
    owner: str = LOCAL_PLAYER

    def keep(
        self, record: Record, name: str, series: str | None = None, people: People | None = None
    ) -> Kept:
        """A match is stored once, from whatever format. More of it replaces less."""
        turns = turns_of(record)
        people = people or (record.players[0] or None, record.players[1] or None)
        facts = record.rules.name, record.length, record.players, people, record.score
        summary = MatchSummary(name, *facts, dict(record.details), record.oddities)
        row = {
            "owner": self.owner,
            "series": series,
            "opening": match_digest(record, turns[:TELLING_TURNS]),
            "record": write_json(record),
            "summary": dumped(summary),
        }

        def compare(text: str) -> int | None:
            with suppress(TriktrakError):
                stored = turns_of(_record(text))
                if all(old == new for old, new in zip(stored, turns, strict=False)):
                    return len(turns) - len(stored)
            return None

        digests = [*map(game_digest, record.games)]
        return Kept(*match_rows.keep(self.database, row, digests, compare))

    def load(self, key: str) -> tuple[Shelved, Record]:
        row, summaries = match_rows.read(self.database, self.owner, key)
        with self.noticing_damage():
            shelved = _shelved(row, summaries)
            record = replace(_record(row["record"]), oddities=shelved.summary.oddities)
            if len(record.games) != len(summaries):
                raise ValueError("games are missing")
        return shelved, record

    def review(self, shelved: Shelved, number: int) -> GameReview | None:
        if not 1 <= number <= len(shelved.games):
            raise NotFoundError("no_such_game")
        fields = match_rows.read_review(self.database, shelved.id, number)
        with self.noticing_damage():
            return None if fields is None else loaded(GameReview, fields)

    def save_review(
        self, shelved: Shelved, number: int, game: RecordedGame, review: GameReview
    ) -> bool:
        """Each blunder of a person becomes a card. False if the review has been overtaken."""
        row = {"match": shelved.id, "number": number, "digest": game_digest(game)}
        content = {"summary": dumped(GameSummary.of(review)), "review": dumped(review)}
        people = dict(zip(Colour, shelved.summary.people, strict=True))
        cards = {
            digest(shelved.id, number, each.turn, each.subject.value, each.colour.value): {
                "player": people[each.colour],
                "cost": each.cost,
                "decision": dumped(each),
            }
            for each in review.decisions
            if each.grade is Grade.BLUNDER and people[each.colour] is not None
        }
        return match_rows.save_review(self.database, row | content | {"plies": review.plies}, cards)

    def matches(self, offset: int, limit: int) -> list[Shelved]:
        """The last stored first."""
        return [*_sound(match_rows.list_matches(self.database, self.owner, offset, limit))]

    def __iter__(self) -> Iterator[Shelved]:
        for first in count(0, _MATCHES_AT_A_TIME):
            rows = match_rows.list_matches(self.database, self.owner, first, _MATCHES_AT_A_TIME)
            if not rows:
                return
            yield from _sound(rows)

    def delete(self, key: str) -> None:
        match_rows.delete(self.database, self.owner, key)

    @contextmanager
    def noticing_damage(self) -> Iterator[None]:
        try:
            yield
        except (TriktrakError, ValueError, TypeError, KeyError) as error:
            raise StoreError("damaged_game", path=self.database.name) from error


@lru_cache(maxsize=4)
def _record(text: str) -> Record:
    return replay(read_json(text))


def _shelved(row: Row, summaries: Sequence[Row | None]) -> Shelved:
    return Shelved(
        row["id"],
        row["series"],
        datetime.fromtimestamp(row["time"] / 1000, UTC),
        loaded(MatchSummary, row["summary"]),
        [None if each is None else loaded(GameSummary, each) for each in summaries],
    )


def _sound(rows: Sequence[tuple[Row, Sequence[Row | None]]]) -> Iterator[Shelved]:
    for row in rows:
        with suppress(ValueError):  # one damaged match must not hide the rest
            yield _shelved(*row)
