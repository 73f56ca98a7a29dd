"""The statements that read and write matches and their reviews."""

import secrets
from collections.abc import Callable, Mapping, Sequence

import sqlalchemy as sa

from ..rules.errors import NotFoundError
from .database import Database
from .rows import Row, enrol, now
from .schema import NOT_REVIEWED, cards, matches, reviews

_LISTED = matches.c.id, matches.c.series, matches.c.summary, matches.c.time


def keep(
    database: Database, row: Row, digests: Sequence[str], compare: Callable[[str], int | None]
) -> tuple[str, bool]:
    """Store a match, unless it is there. Returns its key, and whether anything was stored.

    `compare` says how many turns it has beyond a stored record; None if that is another match.
    """
    is_alike = matches.c.opening == row["opening"]
    if row["series"]:
        is_alike = matches.c.series == row["series"]
    query = sa.select(matches.c.id, matches.c.record, matches.c.series)
    with database.writing() as connection:
        for key, record, series in connection.execute(
            query.where(matches.c.owner == row["owner"], is_alike)
        ).all():
            if (gain := compare(record)) is not None:
                if is_longer := gain > 0 and series == row["series"]:
                    connection.execute(matches.update().where(matches.c.id == key), dict(row))
                    _list_games(connection, key, digests)
                return key, is_longer
        key = secrets.token_hex(8)
        enrol(database, connection, row["owner"])
        connection.execute(matches.insert(), {"id": key, "time": now(), **row})
        _list_games(connection, key, digests)
    return key, True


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


def save_review(database: Database, row: Row, new_cards: Mapping[str, Row]) -> bool:
    """Unless the game has gone, or has a deeper review. Cards keep what is remembered of them."""
    game = {name: row[name] for name in ("match", "number")}
    same = reviews.update().filter_by(**game, digest=row["digest"])
    with database.writing() as connection:
        if not connection.execute(same.where(reviews.c.plies < row["plies"]), dict(row)).rowcount:
            return False
        connection.execute(cards.delete().filter_by(**game).where(cards.c.id.not_in(new_cards)))
        for key, card in new_cards.items():
            if not connection.execute(cards.update().filter_by(id=key), dict(card)).rowcount:
                connection.execute(cards.insert(), {"id": key, **game, **card})
    return True


def read(database: Database, owner: str, key: str) -> tuple[Row, Sequence[Row | None]]:
    """A match, and the summary of each game's review."""
    with database.reading() as connection:
        row = connection.execute(matches.select().filter_by(id=key, owner=owner)).mappings().first()
        if row is None:
            raise NotFoundError("no_such_match")
        return row, _summaries(connection, [key])[key]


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
