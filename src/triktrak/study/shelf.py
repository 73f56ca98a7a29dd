"""One player's stored matches, and their reviews."""

import hashlib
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
from ..rules.errors import NotFoundError, StoreError, TriktrakError
from ..rules.game import Colour
from ..rules.ids import write_id
from ..rules.record import Record, RecordedGame
from ..rules.situation import Situation
from ..store import match_rows
from ..store.database import Database
from ..store.names import LOCAL_PLAYER
from ..store.rows import Row
from .summaries import GameSummary, MatchSummary, People, Shelved, dumped, loaded

_TELLING_TURNS = 20  # two matches that share so many are not alike by chance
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
        turns = _turns(record)
        # A very short match could be played twice, so its players must agree too.
        names = sorted(map(str.casefold, record.players)) if len(turns) < _TELLING_TURNS else ()
        people = people or (record.players[0] or None, record.players[1] or None)
        facts = record.rules.name, record.length, record.players, people, record.score
        summary = MatchSummary(name, *facts, dict(record.details), record.oddities)
        row = {
            "owner": self.owner,
            "series": series,
            "opening": _digest(record.rules, record.length, names, turns[:_TELLING_TURNS]),
            "record": write_json(record),
            "summary": dumped(summary),
        }

        def compare(text: str) -> int | None:
            with suppress(TriktrakError):
                stored = _turns(_record(text))
                if all(old == new for old, new in zip(stored, turns, strict=False)):
                    return len(turns) - len(stored)
            return None

        digests = [*map(_game_digest, record.games)]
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
        row = {"match": shelved.id, "number": number, "digest": _game_digest(game)}
        content = {"summary": dumped(GameSummary.of(review)), "review": dumped(review)}
        people = dict(zip(Colour, shelved.summary.people, strict=True))
        cards = {
            _digest(shelved.id, number, each.turn, each.subject.value, each.colour.value): {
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


def _turns(record: Record) -> list[str]:
    """What happened, in words that depend on neither format nor colours."""
    return [turn for game in record.games for turn in _game_turns(game)]


def _game_turns(game: RecordedGame) -> Iterator[str]:
    yield game.start.id
    for turn in range(len(game.plays) + 1):
        yield from (said.call.value for said in game.calls_at(turn))
        for play in game.plays[turn : turn + 1]:
            yield f"{play.roll} {write_id(play._result)}"
    if game.result:
        yield "over"


def _game_digest(game: RecordedGame) -> str:
    start = Situation(game.start, game.last_roll, game.first_stakes, game.starter)
    return _digest(start.xgid, game.score_after, *_game_turns(game))


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
