"""The statements that read and write matches and their reviews."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from .database import Database
from .errors import NotFoundError
from .rows import Row, enrol, now
from .schema import NOT_REVIEWED, cards, matches, reviews

_LISTED = matches.c.id, matches.c.series, matches.c.summary, matches.c.time
_MOST_ALIKE = 50


class Version(NamedTuple):
    """The columns of a match, and the digest of each of its games."""

    row: Row
    digests: Sequence[str]


Cards = Callable[[Row], Mapping[str, Row]]  # of a game, by key, given its match's summary


def keep(
    database: Database, new: Version, merge: Callable[[Row], Version | None]
) -> tuple[str, bool]:
    """Store a match. Returns its key, and whether it was not there before.

    `merge` gives what a stored row is to become; None if that row is of another match.
    """
    row = new.row
    is_alike = (matches.c.opening == row["opening"]) | (matches.c.ending == row["ending"])
    if row["series"]:
        is_alike = matches.c.series == row["series"]
    query = matches.select().where(matches.c.owner == row["owner"], is_alike)
    with database.writing() as connection:
        alike = connection.execute(query.order_by(matches.c.time.desc()).limit(_MOST_ALIKE))
        for stored in alike.mappings().all():
            if merged := merge(stored):
                _replace(connection, stored["id"], merged)
                return stored["id"], False
        key = secrets.token_hex(8)
        enrol(database, connection, row["owner"])
        connection.execute(matches.insert(), {"id": key, "time": now(), **row})
        _list_games(connection, key, new.digests)
    return key, True


def change(database: Database, owner: str, key: str, alter: Callable[[Row], Version]) -> None:
    with database.writing() as connection:
        _replace(connection, key, alter(_row(connection, owner, key)))


def _replace(connection: sa.Connection, key: str, version: Version) -> None:
    if version.row:
        connection.execute(matches.update().filter_by(id=key), dict(version.row))
        _list_games(connection, key, version.digests)


def _row(connection: sa.Connection, owner: str, key: str) -> Row:
    row = connection.execute(matches.select().filter_by(id=key, owner=owner)).mappings().first()
    if row is None:
        raise NotFoundError("no_such_match")
    return row


def stored_size(database: Database, owner: str) -> int:
    with database.reading() as connection:
        query = sa.select(sa.func.sum(matches.c.size)).where(matches.c.owner == owner)
        return int(connection.scalar(query) or 0)


def _list_games(connection: sa.Connection, key: str, digests: Sequence[str]) -> None:
    """Each game gets a row that awaits its review. One that has not changed keeps its own."""
    query = sa.select(reviews.c.number, reviews.c.digest).where(reviews.c.match == key)
    old, new = {tuple(row) for row in connection.execute(query)}, set(enumerate(digests, 1))
    for number, _ in old - new:
        for table in (reviews, cards):
            connection.execute(table.delete().where(table.c.match == key, table.c.number == number))
    for number, digest in sorted(new - old):
        row = {"match": key, "number": number, "digest": digest, "plies": NOT_REVIEWED}
        connection.execute(reviews.insert(), row)


def save_review(database: Database, row: Row, new_cards: Cards) -> bool:
    """Unless the game has gone, or has a deeper review."""
    game = {name: row[name] for name in ("match", "number")}
    same = reviews.update().filter_by(**game, digest=row["digest"])
    with database.writing() as connection:
        if not connection.execute(same.where(reviews.c.plies < row["plies"]), dict(row)).rowcount:
            return False
        _save_cards(connection, game, new_cards)
    return True


def save_cards(database: Database, key: str, number: int, new_cards: Cards) -> None:
    with database.writing() as connection:
        _save_cards(connection, {"match": key, "number": number}, new_cards)


def _save_cards(connection: sa.Connection, game: Row, new_cards: Cards) -> None:
    """Cards keep what is remembered of them. A name may have just been changed."""
    summary = connection.scalar(sa.select(matches.c.summary).filter_by(id=game["match"]))
    wanted = new_cards(summary) if summary else {}
    connection.execute(cards.delete().filter_by(**game).where(cards.c.id.not_in(wanted)))
    for key, card in wanted.items():
        if not connection.execute(cards.update().filter_by(id=key), dict(card)).rowcount:
            connection.execute(cards.insert(), {"id": key, **game, **card})


def forget_reviews(database: Database, key: str, digests: Mapping[int, str]) -> None:
    """Let some games, by their numbers, await a review again. Their cards stay until then."""
    blank = {"plies": NOT_REVIEWED, "summary": None, "review": None}
    with database.writing() as connection:
        for number, digest in digests.items():
            game = reviews.update().filter_by(match=key, number=number)
            connection.execute(game, blank | {"digest": digest})


def read(database: Database, owner: str, key: str) -> tuple[Row, Sequence[Row | None]]:
    """A match, and the summary of each game's review."""
    with database.reading() as connection:
        return _row(connection, owner, key), _summaries(connection, [key])[key]


def read_review(database: Database, key: str, number: int) -> Row | None:
    with database.reading() as connection:
        query = sa.select(reviews.c.review).filter_by(match=key, number=number)
        review: Row | None = connection.scalar(query)
        return review


def list_matches(
    database: Database, owner: str, offset: int, limit: int
) -> list[tuple[Row, Sequence[Row | None]]]:
    """The last stored first, without their records."""
    query = sa.select(*_LISTED).filter_by(owner=owner).order_by(matches.c.time.desc(), matches.c.id)
    with database.reading() as connection:
        found = connection.execute(query.offset(offset).limit(limit)).mappings().all()
        summaries = _summaries(connection, [row["id"] for row in found])
    return [(row, summaries[row["id"]]) for row in found]


def _summaries(connection: sa.Connection, keys: Sequence[str]) -> dict[str, list[Row | None]]:
    found: dict[str, list[Row | None]] = {key: [] for key in keys}
    query = sa.select(reviews.c.match, reviews.c.summary).where(reviews.c.match.in_(keys))
    for key, summary in connection.execute(query.order_by(reviews.c.number)):
        found[key].append(summary)
    return found


def next_to_review(
    database: Database, plies: int, wanted: tuple[str, int], passed_over: Sequence[str]
) -> Row | None:
    """A game whose review is not yet so deep. The `wanted` match and game come first."""
    query = sa.select(matches.c.owner, reviews.c.match, reviews.c.number)
    query = query.join_from(reviews, matches).where(
        reviews.c.plies < plies, reviews.c.match.not_in(passed_over)
    )
    order = reviews.c.plies, reviews.c.number != wanted[1], reviews.c.number
    with database.reading() as connection:
        for each in (
            query.where(reviews.c.match == wanted[0]).order_by(*order),
            query.order_by(reviews.c.plies),
        ):
            if row := connection.execute(each.limit(1)).mappings().first():
                return row
    return None


def delete(database: Database, owner: str, key: str) -> None:
    with database.writing() as connection:
        if not connection.execute(matches.delete().filter_by(id=key, owner=owner)).rowcount:
            raise NotFoundError("no_such_match")
