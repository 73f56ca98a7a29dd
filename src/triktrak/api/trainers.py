"""The trainers for opening plays, pip counts and take points."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, Field

from ..analysis.quizzes import openings, pips
from ..analysis.quizzes.take_points import LEEWAY, Offer, TakePoint
from ..rules.errors import InvalidOptionError
from ..rules.game import Colour
from ..rules.place_words import in_spoken_words
from ..rules.situation import Situation
from ..rules.variants import find_ruleset, find_single_game
from ..service import trainers
from ..service.core import Caller
from ..service.trainers import Deck, Pile, Trainer
from ..store.database import stamp_of
from .requests import InLines, Moves, Request, pairs
from .routing import Routes
from .views.board import StepView, TurnView, turn_view
from .views.positions import DecisionView, PositionView, decision_view

route = Routes()

Game = Annotated[str, Field(max_length=200, description="House rules are ignored.")]


class TrainerQuery(BaseModel):
    rules: Game = "backgammon"
    more: bool = Field(False, description="Begin some more new cards, though today's are done.")
    in_lines: InLines = None


class TrainerState(BaseModel):
    trainer: Trainer
    total: int | None = Field(description="Null where the engine picks the cards as they come.")
    seen: int
    due: int
    new: int = Field(description="How many new cards may be begun now.")
    has_more: bool = Field(description="Whether any cards are still unseen.")
    next_due: datetime | None


class EarlierPlay(BaseModel):
    colour: Colour
    roll: str
    words: str
    steps: list[StepView]


class PlayQuestion(BaseModel):
    position: PositionView
    turn: TurnView
    earlier: list[EarlierPlay]
    score: str | None = Field(description="`gammon_go`, `gammon_save` or `double_match_point`.")


class PipQuestion(BaseModel):
    position: PositionView
    seed: int = Field(description="To be sent back with the answer.")
    asks_for_the_lead: bool = Field(description="Or else for White's count.")


class TrainerCard(BaseModel):
    """It has one of the three kinds of question."""

    id: str
    play: PlayQuestion | None = None
    pips: PipQuestion | None = None
    offer: Offer | None = None


class TrainerView(TrainerState):
    card: TrainerCard | None


class TrainerAnswer(Request):
    rules: Game = "backgammon"
    card: str = Field(max_length=100)
    moves: Moves = Field(default_factory=list)
    number: float | None = Field(
        None,
        ge=-1000,
        le=1000,
        description="A pip count; White's lead, below 0 if Black leads; or a percentage.",
    )
    seed: int = Field(0, ge=0, lt=2**53)
    in_lines: InLines = None


class PipTerm(BaseModel):
    distance: int
    checkers: int


class TrainerMark(BaseModel):
    is_right: bool
    due: datetime
    play: DecisionView | None = None
    pips: dict[Colour, list[PipTerm]] | None = None
    take_point: TakePoint | None = None


@route("GET", "/trainers")
def list_trainers(caller: Caller, rules: Game = "backgammon") -> list[TrainerState]:
    decks = (_deck(trainer, rules) for trainer in Trainer)
    return [TrainerState(**_state(deck, trainers.pile_of(caller, deck))) for deck in decks]


@route("GET", "/trainers/{name}")
async def read_trainer(caller: Caller, name: Trainer, query: TrainerQuery) -> TrainerView:
    """The card that is to be asked, if any. Asking changes nothing."""
    deck = _deck(name, query.rules)
    pile, card = await trainers.next_card(caller, deck, query.more)
    question = await _question(caller, deck, card, query.in_lines) if card else None
    return TrainerView(**_state(deck, pile), card=question)


@route("POST", "/trainers/{name}")
async def answer_trainer(caller: Caller, name: Trainer, sent: TrainerAnswer) -> TrainerMark:
    """Mark an answer, and set when the card is asked again."""
    caller.require_secret()
    deck, card, shown = _deck(name, sent.rules), sent.card, dict[str, Any]()
    if name not in (Trainer.PIPS, Trainer.TAKE_POINTS):
        is_right, judged = await trainers.judge_play(caller, deck, card, pairs(sent.moves))
        shown["play"] = decision_view(judged, sent.in_lines)
    elif sent.number is None:
        raise InvalidOptionError("no_number")
    elif name is Trainer.PIPS:
        position = await trainers.position_to_count(caller, deck, card, sent.seed)
        is_right = sent.number == pips.right_answer(card, position)
        sides = zip(Colour, pips.terms(position), strict=True)
        shown["pips"] = {colour: [term._asdict() for term in side] for colour, side in sides}
    else:
        shown["take_point"] = point = await trainers.take_point(caller, deck, card)
        is_right = abs(sent.number - round(100 * point.needed, 1)) <= LEEWAY + 1e-9
    due = await caller.service.store.call(trainers.schedule, caller, deck, card, is_right)
    return TrainerMark(is_right=is_right, due=due, **shown)


def _deck(trainer: Trainer, rules: str) -> Deck:
    return Deck(trainer, find_single_game(find_ruleset(rules).game))


def _state(deck: Deck, pile: Pile) -> dict[str, Any]:
    return {
        "trainer": deck.trainer,
        "total": None if deck.trainer is Trainer.SCORES else len(deck.cards),
        "seen": len(pile.learnt),
        "due": len(pile.due),
        "new": pile.new,
        "has_more": bool(pile.unseen),
        "next_due": pile.next_due,
    }


async def _question(caller: Caller, deck: Deck, card: str, in_lines: bool | None) -> TrainerCard:
    if deck.trainer is Trainer.TAKE_POINTS:
        return TrainerCard(id=card, offer=Offer.of(card))
    if deck.trainer is Trainer.PIPS:
        seed = stamp_of(caller.service.clock.now())
        position = await trainers.position_to_count(caller, deck, card, seed)
        view, is_lead = PositionView.of(Situation(position)), pips.asks_for_the_lead(card)
        return TrainerCard(
            id=card, pips=PipQuestion(position=view, seed=seed, asks_for_the_lead=is_lead)
        )
    opening = await trainers.opening(caller, deck, card)
    return TrainerCard(id=card, play=_play_question(opening, deck.rules.in_lines(in_lines)))


def _play_question(opening: openings.Opening, in_lines: bool) -> PlayQuestion:
    situation, plays, score = opening
    assert situation.roll
    movers = [Colour.BLACK if left % 2 else Colour.WHITE for left in range(len(plays), 0, -1)]
    earlier = [
        EarlierPlay(
            colour=mover,
            roll=play.roll.spoken,
            words=in_spoken_words(play.notation(lines=mover.lines(in_lines))),
            steps=[StepView(*step) for step in play.steps],
        )
        for mover, play in zip(movers, plays, strict=True)
    ]
    turn = turn_view(situation.position, situation.roll, situation.mover)
    return PlayQuestion(
        position=PositionView.of(situation), turn=turn, earlier=earlier, score=score
    )
