"""How well a member has played in the club's matches that were played here."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from ...analysis.error_rates import ErrorRate
from ...rules.game import Colour
from ..schema import matches, reviews, seats
from ..summaries import GameSummary, loaded
from .results import Status
from .schema import member_players, members, results

RECENT_MATCHES = 20


class Performance(NamedTuple):
    pr: float
    matches: int


def _recent_tables(member: str, rules: str | None) -> sa.Select[str]:
    sides = (
        sa.select(*results.c["id", "day", "series"]).where(
            results.c[side] == member,
            results.c.series.is_not(None),
            results.c.rules == rules if rules else sa.true(),
            results.c.state != Status.STRUCK,
        )
        for side in ("winner", "loser")
    )
    own = sa.union_all(*sides).subquery()
    return sa.select(own.c.series).order_by(own.c.day.desc(), own.c.id.desc()).limit(RECENT_MATCHES)


def unreviewed_tables(connection: sa.Connection, member: str, player: str) -> list[str]:
    """List those of a member's recent tables that one of their players has not had analysed."""
    is_reviewed = sa.exists().where(matches.c.series == seats.c.series, matches.c.owner == player)
    query = sa.select(seats.c.series).filter_by(player=player).where(~is_reviewed)
    return [*connection.scalars(query.where(seats.c.series.in_(_recent_tables(member, None))))]


def performances(
    connection: sa.Connection, keys: Collection[str], rules: str
) -> dict[str, Performance]:
    """Rate those of some members who show their PR, over their recent matches that are analysed."""
    willing = sa.select(members.c.id).where(members.c.id.in_(keys), members.c.shows_pr)
    found = {key: _performance(connection, key, rules) for key in connection.scalars(willing).all()}
    return {key: each for key, each in found.items() if each}


def _performance(connection: sa.Connection, member: str, rules: str) -> Performance | None:
    players = sa.select(member_players.c.player).filter_by(member=member)
    own_seat = (seats.c.series == matches.c.series) & (seats.c.player == matches.c.owner)
    query = (
        sa.select(matches.c.id, seats.c.colour, reviews.c.summary)
        .select_from(matches.join(seats, own_seat).join(reviews))
        .where(matches.c.series.in_(_recent_tables(member, rules)), matches.c.owner.in_(players))
    )
    rows = [row for row in connection.execute(query) if row.summary]
    rates = (loaded(GameSummary, row.summary).ratings[Colour(row.colour)] for row in rows)
    pr = sum(rates, ErrorRate()).overall.pr
    return None if pr is None else Performance(pr, len({row.id for row in rows}))
