"""What a search asks for, and finding the decisions that fit.

One index holds every column that is tested, so no search reads the decisions themselves.
"""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import chain
from typing import Any, NamedTuple

import sqlalchemy as sa

from ..analysis.review import Subject
from ..rules.game import Colour
from ..rules.pattern import Demand
from ..rules.situation import Situation
from .database import SIGNS_OF_DAMAGE, time_of
from .features import SIDE, CubePlace, Score, distance_from, features, letter
from .schema import decisions, matches, notes

CUBE_KIND = "cube"  # stands for every decision that is not a play
NEAR_PIPS = 15  # In a position that is like another, each side's count is so near.

Key = tuple[str, int, int]  # a decision's match, game and place
Test = sa.ColumnElement[bool]


class Search(NamedTuple):
    """What a decision must be like to be found. Each field that is left out allows anything."""

    people: Sequence[str] | None = None
    rules: str | None = None  # a game, under any house rules
    subject: Subject | None = None
    kind: str | None = None
    least_cost: float | None = None
    match: str | None = None
    colour: Colour | None = None
    only_blunders: bool = False
    most_cost: float | None = None
    opponent: str | None = None
    since: date | None = None
    until: date | None = None
    score: Score | None = None
    away: int | None = None
    their_away: int | None = None
    cube: CubePlace | None = None
    cube_value: int | None = None
    is_race: bool | None = None
    least_lead: int | None = None  # in pips
    most_lead: int | None = None
    tags: Sequence[str] = ()
    own: Sequence[Demand] = ()
    theirs: Sequence[Demand] = ()
    like: Situation | None = None  # The nearest then come first, and not the costliest.


class Heading(NamedTuple):
    """Who played a match, and when. With no date, that is when it was stored."""

    players: dict[Colour, str]
    people: dict[Colour, str | None]
    day: date


def headings(connection: sa.Connection, owner: str, *only: Test) -> dict[str, Heading]:
    query = sa.select(matches.c.id, matches.c.summary, matches.c.time).filter_by(owner=owner)
    found, colours = {}, [*Colour]
    for key, summary, time in connection.execute(query.where(*only)):
        with suppress(*SIGNS_OF_DAMAGE):
            try:
                day = date.fromisoformat(summary["details"].get("date", ""))
            except ValueError:
                day = time_of(time).astimezone().date()
            names = (dict(zip(colours, summary[of], strict=True)) for of in ("players", "people"))
            found[key] = Heading(next(names), next(names), day)
    return found


def among(column: sa.ColumnElement[Any], values: Sequence[str]) -> Test:
    """The values are written into the statement, which could not take so many parameters."""
    return column.in_(sa.bindparam(None, [*values], sa.String, literal_execute=True))


def find_keys(
    connection: sa.Connection, owner: str, search: Search, offset: int, limit: int | None
) -> list[Key]:
    tests = [*_of_decision(search), *_of_position(search), *_of_match(connection, owner, search)]
    if search.tags:
        tagged = connection.execute(sa.select(notes.c.id, notes.c.tags).filter_by(owner=owner))
        keys = [key for key, tags in tagged if {*search.tags} <= {*str(tags).splitlines()}]
        tests.append(among(decisions.c.position, keys))
    query = sa.select(*decisions.primary_key).where(*tests)
    if search.like:
        end = None if limit is None else offset + limit
        return _nearest(connection, query, search.like, search.rules, end)[offset:]
    query = query.order_by(decisions.c.cost.desc(), *decisions.primary_key)
    return [*map(_key, connection.execute(query.offset(offset).limit(limit)))]


def _nearest(
    connection: sa.Connection,
    query: sa.Select[Any],
    like: Situation,
    rules: str | None,
    count: int | None,
) -> list[Key]:
    wanted, column = features(like), decisions.c
    query = query.add_columns(column.board, column.cost).where(
        *(
            column[name].between(wanted[name] - NEAR_PIPS, wanted[name] + NEAR_PIPS)
            for name in ("pips", "their_pips")
        ),
        column.is_race == wanted["is_race"],
        column.rules == (rules or like.rules.game),
        column.subject == Subject.ANSWER if like.doubled else column.subject != Subject.ANSWER,
    )
    distance = distance_from(wanted["board"])
    rows: Iterator[Sequence[Any]] = chain.from_iterable(connection.execute(query).partitions(500))
    ranked = ((distance(row[3]), -row[4], row) for row in rows)
    nearest = sorted(ranked) if count is None else heapq.nsmallest(count, ranked)
    return [_key(row) for *_, row in nearest]


def _key(row: Sequence[Any]) -> Key:
    return row[0], row[1], row[2]


def _of_decision(search: Search) -> Iterator[Test]:
    column = decisions.c
    wanted = {"rules": search.rules, "subject": search.subject, "match": search.match}
    wanted["colour"] = search.colour and search.colour.value
    yield from (column[name] == value for name, value in wanted.items() if value)
    if search.kind == CUBE_KIND:
        yield column.subject != Subject.PLAY
    elif search.kind:
        words = search.kind.replace("_", " ").replace("-", " ").split()
        yield column.kind.in_([" ".join(words), "-".join(words)])
    if search.people is not None:
        yield column.person.in_(search.people)
    if search.only_blunders:
        yield column.card.is_not(None)
    yield from _between(column.cost, search.least_cost, search.most_cost)


def _of_position(search: Search) -> Iterator[Test]:
    column = decisions.c
    wanted = {name: getattr(search, name) for name in ("away", "their_away", "cube", "is_race")}
    yield from (column[name] == value for name, value in wanted.items() if value is not None)
    if search.score:
        is_any_match = search.score is Score.MATCH
        yield column.score != Score.MONEY if is_any_match else column.score == search.score
    if search.cube_value:
        yield column.doublings == search.cube_value.bit_length() - 1
    yield from _between(column.their_pips - column.pips, search.least_lead, search.most_lead)
    for first, demands in ((1, search.own), (1 + SIDE, search.theirs)):
        for point, checkers, is_exact in demands:
            there = sa.func.substr(column.board, first + point, 1)
            yield there == letter(checkers) if is_exact else there >= letter(checkers)


def _between(value: sa.ColumnElement[Any], low: float | None, high: float | None) -> Iterator[Test]:
    if low is not None:
        yield value >= low
    if high is not None:
        yield value <= high


def _of_match(connection: sa.Connection, owner: str, search: Search) -> Iterator[Test]:
    # SQLite would go by a plain column to each match's rows, and read them whole.
    is_sqlite = connection.dialect.name == "sqlite"
    match = decisions.c.match.concat("") if is_sqlite else decisions.c.match
    if search.opponent is None and not (search.since or search.until):
        yield match.in_(sa.select(matches.c.id).filter_by(owner=owner))
        return
    first, last = search.since or date.min, search.until or date.max
    timely = {key: it for key, it in headings(connection, owner).items() if first <= it.day <= last}
    if search.opponent is None:
        yield among(match, [*timely])
        return

    def against(colour: Colour) -> Test:
        name = (search.opponent or "").casefold()
        keys = [key for key, it in timely.items() if it.players[colour].casefold() == name]
        return (decisions.c.colour == colour.other.value) & among(match, keys)

    yield sa.or_(*map(against, Colour))
