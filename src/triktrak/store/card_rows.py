"""The statements that read and write the cards of drills."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from .database import Database
from .errors import NotFoundError
from .rows import Row
from .schema import cards, matches


def _owned(owner: str, *columns: Any) -> sa.Select[Any]:
    return sa.select(*columns).join_from(cards, matches).where(matches.c.owner == owner)


def survey(
    database: Database, owner: str, players: Sequence[str], now: int
) -> tuple[Row, Row | None]:
    """Some players' counts of cards, and the card to ask next: an old one, or the worst new one."""
    is_theirs, is_due = cards.c.player.in_(players), sa.func.coalesce(cards.c.due, 0) <= now
    counts = _owned(
        owner,
        sa.func.count().label("total"),
        sa.func.count(sa.case((is_due, 1))).label("due"),
        sa.func.min(cards.c.due).label("next_due"),
    )
    order = cards.c.due.is_(None), cards.c.due, cards.c.cost.desc()
    first = _owned(owner, cards).where(is_theirs, is_due).order_by(*order).limit(1)
    with database.reading() as connection:
        return (
            connection.execute(counts.where(is_theirs)).mappings().one(),
            connection.execute(first).mappings().first(),
        )


def read(database: Database, owner: str, key: str) -> Row:
    with database.reading() as connection:
        row = connection.execute(_owned(owner, cards).where(cards.c.id == key)).mappings().first()
    if row is None:
        raise NotFoundError("no_such_card")
    return row


def list_cards(database: Database, owner: str, players: Sequence[str]) -> Sequence[Row]:
    """The worst first."""
    query = _owned(owner, cards).where(cards.c.player.in_(players)).order_by(cards.c.cost.desc())
    with database.reading() as connection:
        return connection.execute(query).mappings().all()


def remember(database: Database, key: str, due: int, memory: Row) -> None:
    with database.writing() as connection:
        connection.execute(cards.update().filter_by(id=key), {"due": due, "memory": memory})
