"""The ladders. They follow from the results, and are brought up to date before they are read."""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa

from ...club.rating import Standing, after_match
from ..database import Database
from .members import Membership
from .results import Status
from .schema import members, rating_steps, results, standings, unrated


class Rung(NamedTuple):
    member: str
    name: str
    standing: Standing


class HeadToHead(NamedTuple):
    opponent: str
    wins: int
    losses: int


def _standing_in(table: sa.Table) -> list[sa.ColumnElement[Any]]:
    return [table.c[field] for field in Standing._fields]


_STEP_ORDER = rating_steps.c.day, rating_steps.c.result
_LAST_STEP = (
    sa.select(*_standing_in(rating_steps))
    .filter_by(member=sa.bindparam("member"), rules=sa.bindparam("rules"))
    .order_by(*(column.desc() for column in _STEP_ORDER))
    .limit(1)
)
_ON_A_LADDER = sa.join(standings, members, standings.c.member == members.c.id)
_IS_ACTIVE = members.c.state == Membership.ACTIVE


def bring_up_to_date(database: Database) -> None:
    if database.value(sa.select(unrated.c.id).limit(1)) is not None:
        with database.writing() as connection:
            rate(connection)


def rate(connection: sa.Connection) -> None:
    """Work out again the ratings that are out of date. The transaction must be `alone`."""
    # A table may end meanwhile. Its mark is not among these, and so stays for the next time.
    marks = connection.execute(unrated.select().order_by(unrated.c.day.desc())).all()
    for rules, day in {mark.rules: mark.day for mark in marks}.items():
        _rate_since(connection, rules, day)
    if marks:
        done = unrated.delete().where(unrated.c.id == sa.bindparam("key"))
        connection.execute(done, [{"key": mark.id} for mark in marks])


def _rate_since(connection: sa.Connection, rules: str, day: date) -> None:
    outdated = rating_steps.c.rules == rules, rating_steps.c.day >= day
    affected = {*connection.scalars(sa.select(rating_steps.c.member).where(*outdated).distinct())}
    connection.execute(rating_steps.delete().where(*outdated))
    query = sa.select(*results.c["id", "day", "winner", "loser", "length"]).order_by("day", "id")
    later = connection.execute(
        query.filter_by(state=Status.COUNTED, rules=rules).where(results.c.day >= day)
    ).all()
    affected.update(member for row in later for member in (row.winner, row.loser))
    current = {}
    for member in affected:
        last = connection.execute(_LAST_STEP, {"member": member, "rules": rules}).first()
        current[member] = Standing(*last or ())
    steps = []
    for key, played, winner, loser, length in later:
        after = after_match(current[winner], current[loser], length)
        for member, standing in zip((winner, loser), after, strict=True):
            change, current[member] = standing.rating - current[member].rating, standing
            step = {"member": member, "rules": rules, "day": played, "result": key}
            steps.append({**step, "change": change, **standing._asdict()})
    theirs = standings.c.rules == rules, standings.c.member.in_(affected)
    connection.execute(standings.delete().where(*theirs))
    rated = [
        {"rules": rules, "member": member, **standing._asdict()}
        for member, standing in current.items()
        if standing.experience
    ]
    for table, rows in ((rating_steps, steps), (standings, rated)):
        if rows:
            connection.execute(table.insert(), rows)


def forget_ratings(connection: sa.Connection, member: str) -> None:
    """Delete a member's ratings, and mark all that rests on their results as out of date."""
    firsts = sa.select(rating_steps.c.rules, sa.func.min(rating_steps.c.day))
    firsts = firsts.filter_by(member=member).group_by(rating_steps.c.rules)
    connection.execute(unrated.insert().from_select(["rules", "day"], firsts))
    for table in (rating_steps, standings):
        connection.execute(table.delete().filter_by(member=member))


def rated_games(connection: sa.Connection, member: str | None = None) -> list[str]:
    """List the games that have a ladder, or in which a member is rated; the most played first."""
    played = sa.func.sum(standings.c.wins + standings.c.losses)
    query = sa.select(standings.c.rules).group_by("rules").order_by(played.desc(), "rules")
    return [*connection.scalars(query.filter_by(member=member) if member else query)]


def rungs(
    connection: sa.Connection, rules: str, offset: int = 0, limit: int | None = None
) -> list[Rung]:
    """List the present members who have a rating, the best first."""
    query = sa.select(members.c.id, members.c.name, *_standing_in(standings))
    query = query.select_from(_ON_A_LADDER).where(standings.c.rules == rules, _IS_ACTIVE)
    query = query.order_by(standings.c.rating.desc(), members.c.key).offset(offset).limit(limit)
    return [Rung(key, name, Standing(*rest)) for key, name, *rest in connection.execute(query)]


def standings_of(
    connection: sa.Connection, rules: str, keys: Collection[str]
) -> dict[str, Standing]:
    """Return some members' standings. One who has not played has a newcomer's."""
    query = sa.select(standings.c.member, *_standing_in(standings)).filter_by(rules=rules)
    rows = connection.execute(query.where(standings.c.member.in_(keys)))
    return dict.fromkeys(keys, Standing()) | {key: Standing(*rest) for key, *rest in rows}


def place_of(connection: sa.Connection, rules: str, rating: float) -> int:
    query = sa.select(sa.func.count()).select_from(_ON_A_LADDER)
    ahead = query.where(standings.c.rules == rules, standings.c.rating > rating, _IS_ACTIVE)
    return (connection.scalar(ahead) or 0) + 1


def ratings_over_time(
    connection: sa.Connection, member: str, rules: str
) -> list[tuple[date, float]]:
    """List a member's rating after each of their matches."""
    query = sa.select(*rating_steps.c["day", "rating"]).filter_by(member=member, rules=rules)
    return [(day, rating) for day, rating in connection.execute(query.order_by(*_STEP_ORDER))]


def changes(connection: sa.Connection, keys: Collection[int]) -> dict[tuple[int, str], float]:
    """Return what each of some results has done to each of its players' ratings."""
    its_step = sa.and_(
        rating_steps.c.member.in_([results.c.winner, results.c.loser]),
        rating_steps.c.rules == results.c.rules,
        rating_steps.c.day == results.c.day,
        rating_steps.c.result == results.c.id,
    )
    query = sa.select(*rating_steps.c["result", "member", "change"]).select_from(results)
    rows = connection.execute(query.join(rating_steps, its_step).where(results.c.id.in_(keys)))
    return {(key, member): change for key, member, change in rows}


def head_to_head(connection: sa.Connection, member: str, rules: str) -> list[HeadToHead]:
    """List a member's record against each opponent, the most often met first."""
    query = sa.select(*results.c["winner", "loser"]).select_from(rating_steps)
    query = query.where(rating_steps.c.member == member, rating_steps.c.rules == rules)
    met = connection.execute(query.join(results, results.c.id == rating_steps.c.result))
    scores: dict[str, list[int]] = {}
    for winner, loser in met:
        scores.setdefault(loser if winner == member else winner, [0, 0])[winner != member] += 1
    records = (HeadToHead(opponent, *score) for opponent, score in scores.items())
    return sorted(records, key=lambda each: (-each.wins - each.losses, -each.wins, each.opponent))
