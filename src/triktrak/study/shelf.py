"""One player's stored matches, and their reviews."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache, partial
from itertools import count, starmap
from typing import NamedTuple

from ..analysis.mistakes import Grade
from ..analysis.review import GameReview
from ..formats.fingerprint import digest, game_digest, roll_keys, turns_of
from ..formats.json_record import read_json, write_json
from ..formats.replay import replay
from ..rules.errors import TriktrakError
from ..rules.game import Colour
from ..rules.record import Record, RecordedGame
from ..rules.variants import find_ruleset
from ..store import match_rows
from ..store.database import Database
from ..store.errors import NotFoundError, StoreError
from ..store.match_rows import Version
from ..store.names import LOCAL_PLAYER
from ..store.rows import Row
from .corrections import Heading, heading_of, merged, with_heading
from .summaries import DamagedMatch, GameSummary, MatchSummary, People, Shelved, dumped, loaded

_MATCHES_AT_A_TIME = 200
_SIGNS_OF_DAMAGE = (TriktrakError, ValueError, TypeError, KeyError, ArithmeticError)


class Kept(NamedTuple):
    id: str
    is_new: bool  # or has other games than it had
    is_corrected: bool = False  # it was stored already, and something in it has changed


@dataclass(frozen=True)
class Shelf:
    database: Database
    owner: str = LOCAL_PLAYER

    def keep(
        self, record: Record, name: str, series: str | None = None, people: People | None = None
    ) -> Kept:
        """A match is stored once, from whatever format. A corrected record replaces it."""
        new = _version(record, name, people, heading_of(record))
        changes: list[tuple[Record, Record]] = []

        def merge(row: Row) -> Version | None:
            try:
                summary, stored = self._contents(row)
            except StoreError:
                return None
            if not (found := merged(stored, summary.file_heading or heading_of(stored), record)):
                return None
            if row["series"] != series or found.record == stored:  # no file corrects a table's own
                return Version({}, ())
            changes.append((stored, found.record))
            return _version(found.record, name, people, found.file_heading)

        row = {**new.row, "owner": self.owner, "series": series}
        key, is_new = match_rows.keep(self.database, new._replace(row=row), merge)
        for stored, changed in changes:
            if stored.players != changed.players:
                self._rename_cards(key)
            is_new = turns_of(stored) != turns_of(changed)
        return Kept(key, is_new, bool(changes))

    def edit(self, key: str, changes: Heading) -> None:
        """Change some of a match's names and details."""

        def alter(row: Row) -> Version:
            summary, stored = self._contents(row)
            people = summary.people if row["series"] else None
            file_heading = summary.file_heading or heading_of(stored)
            return _version(with_heading(stored, changes), summary.name, people, file_heading)

        match_rows.change(self.database, self.owner, key, alter)
        self._rename_cards(key)

    def _rename_cards(self, key: str) -> None:
        shelved, _ = self.load(key)
        for number in range(1, len(shelved.games) + 1):
            if review := self.review(shelved, number):
                match_rows.save_cards(
                    self.database, key, number, partial(_cards, key, number, review)
                )

    def _contents(self, row: Row) -> tuple[MatchSummary, Record]:
        with self.noticing_damage():
            summary = loaded(MatchSummary, row["summary"])
            return summary, replace(_record(row["record"]), warnings=summary.oddities)

    def size(self) -> int:
        """Of all the records, in characters."""
        return match_rows.stored_size(self.database, self.owner)

    def load(self, key: str) -> tuple[Shelved, Record]:
        row, summaries = match_rows.read(self.database, self.owner, key)
        _, record = self._contents(row)
        with self.noticing_damage():
            if len(record.games) != len(summaries):
                raise ValueError("games are missing")
            return _shelved(row, summaries), record

    def forget_outdated_reviews(self, key: str) -> None:
        shelved, record = self.load(key)
        digests = {number: game_digest(record.games[number - 1]) for number in shelved.outdated}
        match_rows.forget_reviews(self.database, key, digests)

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
        cards = partial(_cards, shelved.id, number, review)
        return match_rows.save_review(self.database, row | content | {"plies": review.plies}, cards)

    def matches(self, offset: int, limit: int) -> list[Shelved | DamagedMatch]:
        """The last stored first."""
        rows = match_rows.list_matches(self.database, self.owner, offset, limit)
        return [*starmap(_listed, rows)]

    def __iter__(self) -> Iterator[Shelved]:
        """Those that are sound."""
        for first in count(0, _MATCHES_AT_A_TIME):
            if not (some := self.matches(first, _MATCHES_AT_A_TIME)):
                return
            yield from (each for each in some if isinstance(each, Shelved))

    def delete(self, key: str) -> None:
        match_rows.delete(self.database, self.owner, key)

    @contextmanager
    def noticing_damage(self) -> Iterator[None]:
        try:
            yield
        except _SIGNS_OF_DAMAGE as error:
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


def _listed(row: Row, summaries: Sequence[Row | None]) -> Shelved | DamagedMatch:
    try:
        find_ruleset((shelved := _shelved(row, summaries)).summary.rules)
    except _SIGNS_OF_DAMAGE:
        return DamagedMatch(row["id"])
    return shelved


def _version(record: Record, name: str, people: People | None, file_heading: Heading) -> Version:
    people = people or (record.players[0] or None, record.players[1] or None)
    facts = record.rules.name, record.length, record.players, people, record.score
    summary = MatchSummary(name, *facts, dict(record.details), record.warnings, dict(file_heading))
    (opening, ending), text = roll_keys(record), write_json(record)
    row = {"opening": opening, "ending": ending, "record": text, "size": len(text)}
    return Version(row | {"summary": dumped(summary)}, [*map(game_digest, record.games)])


def _cards(key: str, number: int, review: GameReview, summary: Row) -> dict[str, Row]:
    people = dict(zip(Colour, loaded(MatchSummary, summary).people, strict=True))
    return {
        digest(key, number, each.turn, each.subject.value, each.colour.value): {
            "player": people[each.colour],
            "cost": each.cost,
            "decision": dumped(each),
        }
        for each in review.decisions
        if each.grade is Grade.BLUNDER and people[each.colour] is not None
    }
