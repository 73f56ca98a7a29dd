"""A player's blunders as a quiz. FSRS says when each is asked again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple, Protocol, TypeVar

import fsrs

from ..analysis.mistakes import Grade
from ..analysis.review import Decision
from ..engine.levels import USUAL_PLIES
from ..rules.draft import Draft
from ..rules.errors import InvalidOptionError, excerpt
from ..store.database import Row, stamp_of, time_of
from ..store.decisions import DrillCounts, Search, StoredDecision
from .core import Caller
from .questions import advise

_SOON = (timedelta(minutes=10),)  # for a card that was answered wrongly
_SCHEDULER = fsrs.Scheduler(learning_steps=_SOON, relearning_steps=_SOON)
_RATINGS = {Grade.BEST: fsrs.Rating.Good, Grade.CLOSE: fsrs.Rating.Good}
_REMEMBERED = ("state", "step", "stability", "difficulty")


class Marked(NamedTuple):
    card: StoredDecision
    answer: Decision
    due: datetime


class Scheduled(Protocol):
    @property
    def due(self) -> int | None: ...  # None until it has been asked


Card = TypeVar("Card", bound=Scheduled)


def next_card(caller: Caller, people: Sequence[str]) -> tuple[DrillCounts, StoredDecision | None]:
    caller.service.reviews.wake(caller.require_secret())
    return caller.decisions.next_card(people, stamp_of(caller.service.clock.now()))


def next_among(caller: Caller, cards: Sequence[Card]) -> tuple[DrillCounts, Card | None]:
    """Count some cards, and find the one to ask: the longest due, or else the first new one."""
    now = stamp_of(caller.service.clock.now())
    due = [each for each in cards if (each.due or 0) <= now]
    soonest = min((each.due for each in cards if each.due), default=None)
    first = min(due, key=lambda each: (each.due is None, each.due or 0), default=None)
    return DrillCounts(len(cards), len(due), soonest), first


def anki_deck(caller: Caller, people: Sequence[str]) -> bytes:
    from ..analysis.anki import write_deck  # slow to import, and seldom needed

    cards = caller.decisions.find(Search(people, only_blunders=True))
    return write_deck(card.decision for card in cards)


async def answer(
    caller: Caller, key: str, moves: Iterable[tuple[int, int]], course: str | None
) -> Marked:
    """Judge a play or a course with the cube, and set when the card is asked again."""
    card = await caller.service.store.call(caller.decisions.card, key)
    judged = await judge(caller, card.decision, moves, course)
    return Marked(
        card, judged, await caller.service.store.call(schedule, caller, card, judged.grade)
    )


async def judge(
    caller: Caller, decision: Decision, moves: Iterable[tuple[int, int]], course: str | None
) -> Decision:
    situation, names = decision.situation, [choice.name for choice in decision.choices]
    if not situation.roll:
        if course not in names:
            raise InvalidOptionError("bad_course", text=excerpt(course), choices=tuple(names))
        return replace(decision, made=names.index(course))
    play = Draft.of(situation.position, situation.roll, moves).finished()
    for at in (0, decision.made or 0):  # only these two are sure to have been searched in full
        if play == situation.position.parse_play(names[at], situation.roll):
            return replace(decision, made=at)
    return await advise(caller, situation, max(decision.choices[0].plies, USUAL_PLIES), play)


def schedule(caller: Caller, card: StoredDecision, grade: Grade) -> datetime:
    """Return when a card is due again."""
    due, memory = rescheduled(caller, card.due, card.memory, grade)
    if memory:
        caller.decisions.remember(card, stamp_of(due), memory)
    return due


def rescheduled(
    caller: Caller, due: int | None, stored: Row | None, grade: Grade
) -> tuple[datetime, Row | None]:
    """Return when a question is due again, and what to remember: nothing, if it was not yet due."""
    memory, now = fsrs.Card(card_id=0), caller.service.clock.now()
    if stored and due:
        with caller.service.store.database.noticing_damage():
            state, step, stability, difficulty = (stored[name] for name in _REMEMBERED)
            times = time_of(due), time_of(stored["asked"])
            memory = fsrs.Card(0, fsrs.State(state), step, stability, difficulty, *times)
        if now < memory.due:
            return memory.due, None
    memory, _ = _SCHEDULER.review_card(memory, _RATINGS.get(grade, fsrs.Rating.Again), now)
    kept = {name: getattr(memory, name) for name in _REMEMBERED}
    return memory.due, kept | {"asked": stamp_of(now)}
