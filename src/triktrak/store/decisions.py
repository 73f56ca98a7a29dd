"""The decisions of one player's reviewed games: searching them, and those that are drilled."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from ..analysis.mistakes import Grade
from ..analysis.review import Decision
from ..formats.fingerprint import digest
from ..rules.variants import find_ruleset
from ..series.setup import LOCAL_PLAYER
from .database import Database, Row
from .errors import NotFoundError
from .features import features
from .schema import cards, decisions, matches
from .search import Heading, among, find_keys, headings
from .search import Search as Search
from .summaries import dumped, loaded

_WITH_CARDS = sa.select(decisions, cards.c.due, cards.c.memory).select_from(
    decisions.outerjoin(cards, cards.c.id == decisions.c.card)
)


class StoredDecision(NamedTuple):
    match: str
    game: int
    place: int  # among the decisions of that game
    decision: Decision
    card: str | None  # its ID as a drill, if it is a blunder
    due: int | None  # when it is to be asked again, if it has been asked
    memory: Row | None


class DrillCounts(NamedTuple):
    total: int
    due: int
    next_due: int | None


@dataclass(frozen=True)
class DecisionRepository:
    database: Database
    owner: str = LOCAL_PLAYER

    def find(
        self, search: Search, offset: int = 0, limit: int | None = None
    ) -> list[StoredDecision]:
        """List the decisions that fit, the costliest first."""
        with self.database.reading() as connection:
            keys = find_keys(connection, self.owner, search, offset, limit)
            one = self._own().where(*(c == sa.bindparam(c.name) for c in decisions.primary_key))
            places = (dict(zip(("match", "number", "place"), key, strict=True)) for key in keys)
            rows = [connection.execute(one, place).mappings().one() for place in places]
        return self._stored(rows)

    def at_position(self, key: str) -> StoredDecision | None:
        """Return the costliest real decision that was made in a position."""
        own = sa.exists().where(matches.c.id == decisions.c.match, matches.c.owner == self.owner)
        query = _WITH_CARDS.where(decisions.c.position == key, own)
        found = self._read(query.order_by(decisions.c.cost.desc(), *decisions.primary_key).limit(1))
        return found[0] if found and found[0].decision.counts else None

    def headings(self, keys: Sequence[str]) -> dict[str, Heading]:
        with self.database.reading() as connection:
            return headings(connection, self.owner, among(matches.c.id, [*{*keys}]))

    def spellings(self, names: Sequence[str]) -> list[str]:
        """Return the people who have these names, whatever their capitals."""
        with self.database.reading() as connection:
            found = headings(connection, self.owner).values()
        people = {name for each in found for name in each.people.values() if name is not None}
        return [name for name in people if name.casefold() in map(str.casefold, names)]

    def card(self, key: str) -> StoredDecision:
        query = self._own().where(decisions.c.card == key, decisions.c.person.is_not(None))
        if not (found := self._read(query)):
            raise NotFoundError("no_such_card")
        return found[0]

    def next_card(
        self, people: Sequence[str], now: int
    ) -> tuple[DrillCounts, StoredDecision | None]:
        """Count some people's drills, and find the one to ask: an old one, or the worst new one."""
        query = self._own().where(decisions.c.person.in_(people), decisions.c.card.is_not(None))
        is_due = sa.func.coalesce(cards.c.due, 0) <= now
        sums = sa.func.count(), sa.func.count(sa.case((is_due, 1))), sa.func.min(cards.c.due)
        [counts] = self.database.rows(query.with_only_columns(*sums))
        order = cards.c.due.is_(None), cards.c.due, decisions.c.cost.desc()
        first = self._read(query.where(is_due).order_by(*order).limit(1))
        return DrillCounts(*counts.values()), first[0] if first else None

    def remember(self, card: StoredDecision, due: int, memory: Row) -> None:
        state, game = {"due": due, "memory": memory}, {"match": card.match, "number": card.game}
        insert = self.database.insert(cards).values(id=card.card, **game, **state)
        with self.database.writing() as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=state))

    def _own(self) -> sa.Select[Any]:
        is_own = (matches.c.id == decisions.c.match) & (matches.c.owner == self.owner)
        return _WITH_CARDS.join(matches, is_own)

    def _read(self, query: sa.Select[Any]) -> list[StoredDecision]:
        return self._stored(self.database.rows(query))

    def _stored(self, rows: Sequence[Row]) -> list[StoredDecision]:
        with self.database.noticing_damage():
            return [
                StoredDecision(
                    row["match"],
                    row["number"],
                    row["place"],
                    loaded(Decision, row["decision"]),
                    row["card"],
                    row["due"],
                    row["memory"],
                )
                for row in rows
            ]


def decision_rows(key: str, number: int, found: Sequence[Decision]) -> list[dict[str, Any]]:
    """Return the rows of a game's decisions, without the names of their people."""
    # A card's ID outlasts a new review. After a raccoon two answers share one, and the last has it.
    blunders = {
        digest(key, number, each.turn, each.subject.value, each.colour.value): place
        for place, each in enumerate(found)
        if each.grade is Grade.BLUNDER
    }
    card_at = {place: card for card, place in blunders.items()}
    return [
        {"match": key, "number": number, "place": place, "card": card_at.get(place)}
        | {
            "colour": each.colour.value,
            "rules": find_ruleset(each.rules).game,
            "subject": each.subject.value,
        }
        | {"kind": each.kind, "cost": each.cost, "decision": dumped(each)}
        | features(each.situation)
        for place, each in enumerate(found)
    ]
