"""One player's stored matches, and their reviews."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

import sqlalchemy as sa

from ..analysis.review import Decision, GameReview
from ..formats.corrections import heading_of, merged, with_comments_of
from ..formats.fingerprint import game_digest, roll_keys, turns_of
from ..formats.json_record import read_json, write_json
from ..formats.replay import replay
from ..rules.game import Colour
from ..rules.record import Record, RecordedGame
from ..rules.variants import find_ruleset
from ..series.setup import LOCAL_PLAYER
from .database import SIGNS_OF_DAMAGE, Database, Row, now, time_of
from .decisions import decision_rows
from .errors import NotFoundError, StoreError
from .players import enrol
from .rollout_rows import as_rolled_out
from .schema import NOT_REVIEWED, cards, decisions, matches, reviews
from .summaries import DamagedMatch, GameSummary, MatchSummary, People, StoredMatch, dumped, loaded

_MATCHES_AT_A_TIME = 200
_MOST_ALIKE = 50


class Kept(NamedTuple):
    id: str
    is_new: bool  # or it has other games than it had
    is_corrected: bool = False  # it was stored already, and something in it has changed


@dataclass(frozen=True)
class MatchRepository:
    database: Database
    owner: str = LOCAL_PLAYER

    def keep(
        self, record: Record, name: str, series: str | None = None, people: People | None = None
    ) -> Kept:
        """Store a match once, from whatever format. A corrected record replaces the stored one."""
        opening, ending = roll_keys(record)
        is_alike = (matches.c.opening == opening) | (matches.c.ending == ending)
        alike = self._own().where(matches.c.series == series if series else is_alike)
        with self.database.writing() as connection:
            for row in connection.execute(alike.limit(_MOST_ALIKE)).mappings().all():
                try:
                    summary, stored = self._contents(row)
                except StoreError:
                    continue
                if found := merged(stored, summary.file_heading or heading_of(stored), record):
                    new = with_comments_of(found.record, stored, summary.notes)
                    # No file corrects the record of a series that was played here.
                    if row["series"] != series or new == stored:
                        return Kept(row["id"], False)
                    summary = replace(summary, file_heading=dict(found.file_heading))
                    _replace(connection, row["id"], new, _summary(new, name, people, summary))
                    return Kept(row["id"], turns_of(stored) != turns_of(new), True)
            key, columns = secrets.token_hex(8), _columns(record, _summary(record, name, people))
            enrol(self.database, connection, self.owner)
            owned = {"id": key, "owner": self.owner, "series": series, "time": now()}
            connection.execute(matches.insert(), {**owned, **columns})
            _list_games(connection, key, record)
        return Kept(key, True)

    def edit(self, key: str, change: Callable[[Record], Record], *noted: tuple[int, int]) -> None:
        """Change a stored record. No import overwrites the comments that are `noted`."""
        with self.database.writing() as connection:
            old, stored = self._contents(row := self._row(connection, key))
            heading, notes = old.file_heading or heading_of(stored), tuple({*old.notes, *noted})
            old, record = replace(old, file_heading=heading, notes=notes), change(stored)
            people = old.people if row["series"] else None
            _replace(connection, key, record, _summary(record, old.name, people, old))

    def load(self, key: str) -> tuple[StoredMatch, Record]:
        with self.database.reading() as connection:
            row, summaries = self._row(connection, key), _summaries(connection, [key])[key]
        _, record = self._contents(row)
        with self.database.noticing_damage():
            if len(record.games) != len(summaries):
                raise ValueError("games are missing")
            return _stored_match(row, summaries), record

    def page(self, offset: int, limit: int) -> list[StoredMatch | DamagedMatch]:
        """List some matches, the last stored first."""
        columns = matches.c.id, matches.c.series, matches.c.summary, matches.c.time
        query = self._own().with_only_columns(*columns).offset(offset).limit(limit)
        with self.database.reading() as connection:
            rows = connection.execute(query).mappings().all()
            summaries = _summaries(connection, [row["id"] for row in rows])
        return [_listed(row, summaries[row["id"]]) for row in rows]

    def __iter__(self) -> Iterator[StoredMatch]:
        """Yield every match that is not damaged."""
        for first in count(0, _MATCHES_AT_A_TIME):
            if not (some := self.page(first, _MATCHES_AT_A_TIME)):
                return
            yield from (each for each in some if isinstance(each, StoredMatch))

    def size(self) -> int:
        """Count the characters in all the records."""
        query = sa.select(sa.func.sum(matches.c.size)).where(matches.c.owner == self.owner)
        return int(self.database.value(query) or 0)

    def delete(self, key: str) -> None:
        with self.database.writing() as connection:
            if not connection.execute(
                matches.delete().filter_by(id=key, owner=self.owner)
            ).rowcount:
                raise NotFoundError("no_such_match")

    def review(self, match: StoredMatch, number: int) -> GameReview | None:
        """Return the review of a game, counted from 1, if it has one yet."""
        if not 1 <= number <= len(match.games):
            raise NotFoundError("no_such_game")
        game = {"match": match.id, "number": number}
        query = sa.select(decisions.c.decision).filter_by(**game).order_by(decisions.c.place)
        with self.database.reading() as connection:
            summary = connection.scalar(sa.select(reviews.c.summary).filter_by(**game))
            rows = connection.scalars(query).all()
        if summary is None:
            return None
        with self.database.noticing_damage():
            head, found = loaded(GameSummary, summary), (loaded(Decision, row) for row in rows)
            return GameReview(head.plies, tuple(found), head.luck, head.result, head.engine)

    def save_review(self, key: str, number: int, game: RecordedGame, review: GameReview) -> bool:
        """Store a review. Return False if the game has changed or gone, or has a deeper one."""
        which = {"match": key, "number": number}
        same = reviews.update().filter_by(**which, digest=game_digest(game))
        with self.database.writing() as connection:
            review = as_rolled_out(connection, self.owner, review)
            row = {"plies": review.plies, "summary": dumped(GameSummary.of(review))}
            new = decision_rows(key, number, review.decisions)
            if not connection.execute(same.where(reviews.c.plies < review.plies), row).rowcount:
                return False
            connection.execute(decisions.delete().filter_by(**which))
            if new:
                connection.execute(decisions.insert(), new)
            _name_people(connection, key, decisions.c.number == number)
        return True

    def forget_outdated_reviews(self, key: str) -> None:
        """Let the games that another engine reviewed await a review. Their drills stay."""
        match, record = self.load(key)
        with self.database.writing() as connection:
            for number in match.outdated:
                blank = {"plies": NOT_REVIEWED, "summary": None}
                game = reviews.update().filter_by(match=key, number=number)
                connection.execute(game, blank | {"digest": game_digest(record.games[number - 1])})

    def next_to_review(
        self,
        plies: int,
        first: tuple[str, int],
        skipped: Sequence[str],
        only_first: bool,
        count: int,
    ) -> list[tuple[str, int]]:
        """Find some games whose reviews are less deep. The `first` match and game go first."""
        query = sa.select(reviews.c.match, reviews.c.number).join_from(reviews, matches)
        query = query.where(
            matches.c.owner == self.owner, reviews.c.plies < plies, reviews.c.match.not_in(skipped)
        )
        query = query.order_by(reviews.c.plies).limit(count)
        preferred = query.where(reviews.c.match == first[0]).order_by(
            reviews.c.number != first[1], reviews.c.number
        )
        rows = self.database.rows(preferred) or ([] if only_first else self.database.rows(query))
        return [(row["match"], row["number"]) for row in rows]

    def _own(self) -> sa.Select[Any]:
        return (
            matches.select()
            .filter_by(owner=self.owner)
            .order_by(matches.c.time.desc(), matches.c.id)
        )

    def _row(self, connection: sa.Connection, key: str) -> Row:
        if not (row := connection.execute(self._own().filter_by(id=key)).mappings().first()):
            raise NotFoundError("no_such_match")
        return row

    def _contents(self, row: Row) -> tuple[MatchSummary, Record]:
        with self.database.noticing_damage():
            summary = loaded(MatchSummary, row["summary"])
            return summary, replace(_record(row["record"]), warnings=summary.oddities)


@lru_cache(maxsize=4)
def _record(text: str) -> Record:
    return replay(read_json(text))


def _summary(
    record: Record, name: str, people: People | None, old: MatchSummary | None = None
) -> MatchSummary:
    people = people or (record.players[0] or None, record.players[1] or None)
    facts = record.rules.name, record.length, record.players, people, record.score
    heading, notes = (old.file_heading, old.notes) if old else (heading_of(record), ())
    return MatchSummary(
        name, *facts, dict(record.details), record.warnings, heading, record.result, notes
    )


def _columns(record: Record, summary: MatchSummary) -> dict[str, Any]:
    (opening, ending), text = roll_keys(record), write_json(record)
    return {
        "opening": opening,
        "ending": ending,
        "record": text,
        "size": len(text),
        "summary": dumped(summary),
    }


def _replace(connection: sa.Connection, key: str, record: Record, summary: MatchSummary) -> None:
    connection.execute(matches.update().filter_by(id=key), _columns(record, summary))
    _list_games(connection, key, record)
    _name_people(connection, key)


def _list_games(connection: sa.Connection, key: str, record: Record) -> None:
    """Give each game a row that awaits its review. A game that has not changed keeps its own."""
    query = sa.select(reviews.c.number, reviews.c.digest).where(reviews.c.match == key)
    old = {tuple(row) for row in connection.execute(query)}
    new = set(enumerate(map(game_digest, record.games), 1))
    for number, _ in old - new:
        for table in (reviews, decisions, cards):
            connection.execute(table.delete().filter_by(match=key, number=number))
    for number, digest in sorted(new - old):
        row = {"match": key, "number": number, "digest": digest, "plies": NOT_REVIEWED}
        connection.execute(reviews.insert(), row)


def _name_people(connection: sa.Connection, key: str, *only: sa.ColumnElement[bool]) -> None:
    """Copy the names of a match's people to its decisions, by which drills and searches go."""
    summary = connection.scalar(sa.select(matches.c.summary).filter_by(id=key))
    for colour, person in zip(Colour, summary["people"], strict=True):
        theirs = decisions.update().filter_by(match=key, colour=colour.value).where(*only)
        connection.execute(theirs, {"person": person})


def _summaries(connection: sa.Connection, keys: Sequence[str]) -> dict[str, list[Row | None]]:
    found: dict[str, list[Row | None]] = {key: [] for key in keys}
    query = sa.select(reviews.c.match, reviews.c.summary).where(reviews.c.match.in_(keys))
    for key, summary in connection.execute(query.order_by(reviews.c.number)):
        found[key].append(summary)
    return found


def _stored_match(row: Row, summaries: Sequence[Row | None]) -> StoredMatch:
    summary = loaded(MatchSummary, row["summary"])
    find_ruleset(summary.rules)  # only to check the name
    games = [None if each is None else loaded(GameSummary, each) for each in summaries]
    return StoredMatch(row["id"], row["series"], time_of(row["time"]), summary, games)


def _listed(row: Row, summaries: Sequence[Row | None]) -> StoredMatch | DamagedMatch:
    try:
        return _stored_match(row, summaries)
    except SIGNS_OF_DAMAGE:
        return DamagedMatch(row["id"])
