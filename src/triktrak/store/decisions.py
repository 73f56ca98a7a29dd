"""The decisions of one player's reviewed games: searching them, and those that are drilled."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from ..analysis.mistakes import Grade
from ..analysis.review import Decision, Subject
from ..formats.fingerprint import digest
from ..rules.game import Colour
from ..rules.variants import find_ruleset
from ..series.setup import LOCAL_PLAYER
from .database import Database, Row
from .errors import NotFoundError
from .schema import cards, decisions, matches
from .summaries import dumped, loaded


class StoredDecision(NamedTuple):
    match: str
    game: int
    place: int  # among the decisions of that game
    decision: Decision
    card: str | None  # its ID as a drill, if it is a blunder
    due: int | None  # when it is to be asked again, if it has been asked
    memory: Row | None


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
        order = decisions.c.cost.desc(), *decisions.primary_key
        return self._read(self._fitting(search).order_by(*order).offset(offset).limit(limit))

    def card(self, key: str) -> StoredDecision:
        query = self._fitting(Search()).where(
            decisions.c.card == key, decisions.c.person.is_not(None)
        )
        if not (found := self._read(query)):
            raise NotFoundError("no_such_card")
        return found[0]

    def next_card(
        self, people: Sequence[str], now: int
    ) -> tuple[DrillCounts, StoredDecision | None]:
        """Count some people's drills, and find the one to ask: an old one, or the worst new one."""
        query, is_due = (
            self._fitting(Search(people, only_blunders=True)),
            sa.func.coalesce(cards.c.due, 0) <= now,
        )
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

    def _fitting(self, search: Search) -> sa.Select[Any]:
        source = decisions.join(matches).outerjoin(cards, cards.c.id == decisions.c.card)
        query = sa.select(decisions, cards.c.due, cards.c.memory).select_from(source)
        wanted = {name: getattr(search, name) for name in ("rules", "subject", "kind", "match")}
        wanted["colour"] = search.colour and search.colour.value
        tests = [decisions.c[name] == value for name, value in wanted.items() if value]
        if search.people is not None:
            tests.append(decisions.c.person.in_(search.people))
        if search.least_cost is not None:
            tests.append(decisions.c.cost >= search.least_cost)
        if search.only_blunders:
            tests.append(decisions.c.card.is_not(None))
        return query.where(matches.c.owner == self.owner, *tests)

    def _read(self, query: sa.Select[Any]) -> list[StoredDecision]:
        rows = self.database.rows(query)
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
        for place, each in enumerate(found)
    ]
