"""A player's blunders as a quiz. FSRS says when each is asked again."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import fsrs

from ..analysis.mistakes import Grade
from ..analysis.review import Decision
from ..store import card_rows
from ..store.rows import Row
from .shelf import Shelf
from .summaries import loaded

_SOON = (timedelta(minutes=10),)  # for a card that was answered wrongly
_SCHEDULER = fsrs.Scheduler(learning_steps=_SOON, relearning_steps=_SOON)
_RATINGS = {Grade.BEST: fsrs.Rating.Good, Grade.CLOSE: fsrs.Rating.Good}


@dataclass(frozen=True)
class Card:
    id: str
    match: str
    game: int
    decision: Decision
    memory: fsrs.Card


@dataclass(frozen=True)
class Pile:
    total: int
    due: int
    card: Card | None  # the one to ask now
    next_due: datetime | None  # if there is none


@dataclass(frozen=True)
class Drills:
    shelf: Shelf

    def pile(self, players: Sequence[str], now: datetime) -> Pile:
        counts, row = card_rows.survey(self.shelf.database, self.shelf.owner, players, _stamp(now))
        next_due = None if row or not counts["next_due"] else _time(counts["next_due"])
        return Pile(counts["total"], counts["due"], self._card(row) if row else None, next_due)

    def card(self, key: str) -> Card:
        return self._card(card_rows.read(self.shelf.database, self.shelf.owner, key))

    def cards(self, players: Sequence[str]) -> list[Card]:
        rows = card_rows.list_cards(self.shelf.database, self.shelf.owner, players)
        return [*map(self._card, rows)]

    def answered(self, card: Card, grade: Grade, now: datetime) -> datetime:
        """When the card is due again. An answer that comes before it is due changes nothing."""
        if card.memory.last_review and now < card.memory.due:
            return card.memory.due
        memory, _ = _SCHEDULER.review_card(card.memory, _RATINGS.get(grade, fsrs.Rating.Again), now)
        fields = {
            name: getattr(memory, name) for name in ("state", "step", "stability", "difficulty")
        }
        card_rows.remember(
            self.shelf.database, card.id, _stamp(memory.due), fields | {"asked": _stamp(now)}
        )
        return memory.due

    def _card(self, row: Row) -> Card:
        with self.shelf.noticing_damage():
            memory = fsrs.Card(card_id=0)
            if kept := row["memory"]:
                state = (
                    fsrs.State(kept["state"]),
                    kept["step"],
                    kept["stability"],
                    kept["difficulty"],
                )
                memory = fsrs.Card(0, *state, _time(row["due"]), _time(kept["asked"]))
            decision = loaded(Decision, row["decision"])
        return Card(row["id"], row["match"], row["number"], decision, memory)


def _stamp(time: datetime) -> int:
    return round(1000 * time.timestamp())


def _time(stamp: int) -> datetime:
    return datetime.fromtimestamp(stamp / 1000, UTC)
