"""The trainers: which card is asked next, and marking its answer. The schedule is the drills'."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from ..analysis.mistakes import Grade, is_too_close
from ..analysis.quizzes import openings, pips, take_points
from ..analysis.review import FINAL_PLIES, Decision
from ..engine.levels import USUAL_PLIES
from ..rules.draft import Draft
from ..rules.position import Position
from ..rules.ruleset import Ruleset
from ..store.database import stamp_of, time_of
from ..store.errors import NotFoundError
from ..store.trainers import Learnt, TrainerRepository
from . import limits
from .core import Caller
from .drills import rescheduled
from .questions import advise

NEW_AT_A_TIME = 5
_REST = timedelta(hours=16)  # between new cards; under a day, so that any hour will do tomorrow
_CARDS_IN_A_JOB = 6


class Trainer(StrEnum):
    OPENINGS = "openings"
    REPLIES = "replies"
    SCORES = "scores"
    PIPS = "pips"
    TAKE_POINTS = "take_points"


_CARDS: dict[Trainer, Callable[[Ruleset], Sequence[str]]] = {
    Trainer.OPENINGS: openings.first_plays,
    Trainer.REPLIES: openings.replies,
    Trainer.SCORES: openings.at_scores,
    Trainer.PIPS: lambda _: pips.CARDS,
    Trainer.TAKE_POINTS: lambda _: take_points.CARDS,
}


class Deck(NamedTuple):
    trainer: Trainer
    rules: Ruleset

    @property
    def cards(self) -> Sequence[str]:
        """In the order in which they are learnt."""
        return _CARDS[self.trainer](self.rules)

    def check(self, card: str) -> None:
        if card not in self.cards:
            raise NotFoundError("no_such_question")


@dataclass(frozen=True)
class Pile:
    """Where a player stands in a deck."""

    learnt: dict[str, Learnt]
    due: list[str]  # the longest due first
    unseen: Sequence[str]
    new: int  # how many of those may be begun now

    @property
    def next_due(self) -> datetime | None:
        """When the first of the cards that are not due returns."""
        times = [each.due for card, each in self.learnt.items() if card not in self.due]
        return time_of(min(times)) if times else None


def pile_of(caller: Caller, deck: Deck, wants_more: bool = False) -> Pile:
    """New cards come a few at a time: after a rest, or when the player asks for more."""
    cards, now = deck.cards, caller.service.clock.now()
    stored = _repository(caller).cards(deck.rules.name, deck.trainer.value)
    learnt = {card: stored[card] for card in cards if card in stored}
    due = sorted((c for c in learnt if learnt[c].due <= stamp_of(now)), key=lambda c: learnt[c].due)
    if deck.trainer is Trainer.SCORES and learnt:  # those that were passed over did not matter
        cards = cards[cards.index([*learnt][-1]) :]
    unseen = [card for card in cards if card not in learnt]
    begun = sum(each.begun > stamp_of(now - _REST) for each in learnt.values())
    new = -begun % NEW_AT_A_TIME or NEW_AT_A_TIME * (wants_more or not begun)
    return Pile(learnt, due, unseen, min(new, len(unseen)))


async def next_card(caller: Caller, deck: Deck, wants_more: bool) -> tuple[Pile, str | None]:
    pile = await caller.service.store.call(pile_of, caller, deck, wants_more)
    if pile.due or not pile.new:
        return pile, next(iter(pile.due), None)
    if deck.trainer is not Trainer.SCORES:
        return pile, pile.unseen[0]
    for at in range(0, len(pile.unseen), _CARDS_IN_A_JOB):
        some = pile.unseen[at : at + _CARDS_IN_A_JOB]
        job = partial(openings.first_that_matters, rules=deck.rules, cards=some)
        if card := await caller.ask(job):
            return pile, card
    return Pile(pile.learnt, [], [], 0), None


async def opening(caller: Caller, deck: Deck, card: str) -> openings.Opening:
    deck.check(card)
    return await caller.ask(partial(openings.opening, rules=deck.rules, card=card))


async def position_to_count(caller: Caller, deck: Deck, card: str, seed: int) -> Position:
    deck.check(card)
    return await caller.ask(partial(pips.position_to_count, rules=deck.rules, card=card, seed=seed))


async def take_point(caller: Caller, deck: Deck, card: str) -> take_points.TakePoint:
    deck.check(card)
    offer = take_points.Offer.of(card)
    return await caller.ask(partial(take_points.take_point, rules=deck.rules, offer=offer))


async def judge_play(
    caller: Caller, deck: Deck, card: str, moves: Iterable[tuple[int, int]]
) -> tuple[bool, Decision]:
    """Tell whether a play is within the engine's own error of the best.

    As in a review, a play gets a deeper look before it is called wrong.
    """
    situation = (await opening(caller, deck, card)).situation
    assert situation.roll
    play = Draft.of(situation.position, situation.roll, moves).finished()
    for plies in (USUAL_PLIES, FINAL_PLIES):
        judged = await advise(caller, situation, plies, play)
        if is_too_close(judged.cost, plies, deck.rules):
            return True, judged
    return False, judged


def schedule(caller: Caller, deck: Deck, card: str, is_right: bool) -> datetime:
    """Return when a card is due again. An answer that comes before it is due changes nothing."""
    repository, names = _repository(caller), (deck.rules.name, deck.trainer.value)
    old = repository.cards(*names).get(card)
    if not old and caller.charge:
        caller.charge(limits.BYTES_OF_AN_ACTION)
    begun, due, memory = old or (stamp_of(caller.service.clock.now()), None, None)
    again, memory = rescheduled(caller, due, memory, Grade.BEST if is_right else Grade.ERROR)
    if memory:
        repository.remember(*names, card, Learnt(begun, stamp_of(again), memory))
    return again


def _repository(caller: Caller) -> TrainerRepository:
    return TrainerRepository(caller.service.store.database, caller.require_secret())
