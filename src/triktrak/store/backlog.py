"""How far the reviews of a player's matches have got."""

from dataclasses import dataclass

import sqlalchemy as sa

from ..analysis.review import FINAL_PLIES
from .matches import MatchRepository
from .schema import NOT_REVIEWED, matches, reviews


@dataclass(frozen=True)
class Backlog:
    games: int
    reviewed: int
    final: int  # those that have had the second look too


def backlog_of(stored: MatchRepository) -> Backlog:
    tests = reviews.c.plies > NOT_REVIEWED, reviews.c.plies >= FINAL_PLIES
    query = sa.select(sa.func.count(), *(sa.func.count(sa.case((test, 1))) for test in tests))
    [counts] = stored.database.rows(
        query.select_from(reviews.join(matches)).where(matches.c.owner == stored.owner)
    )
    return Backlog(*counts.values())
