"""The quiz of a player's blunders."""

from datetime import datetime

from pydantic import BaseModel, Field, StrictBool

from ..analysis.review import Decision, Subject
from ..rules.game import Colour
from ..service import drills
from ..service.core import Caller
from ..store.database import time_of
from ..store.decisions import DrillCounts, StoredDecision
from .requests import Language, Moves, Request, pairs, speaking_as_asked
from .routing import Download, Routes
from .views.board import TurnView, turn_view
from .views.positions import DecisionView, PositionView, decision_view

route = Routes()

_COURSE_ORDER = ("roll", "double", "pass", "take", "beaver")


class PlayerQuery(BaseModel):
    player: list[str] = Field(max_length=50, description="Each name that the player goes by.")


class DeckQuery(PlayerQuery):
    language: Language = None


class CardView(BaseModel):
    id: str
    colour: Colour
    subject: Subject
    position: PositionView
    turn: TurnView | None = Field(description="Null for a cube decision.")
    courses: list[str]


class DrillsView(BaseModel):
    total: int
    due: int
    card: CardView | None
    next_due: datetime | None


class DrillAnswer(Request):
    moves: Moves = Field(default_factory=list)
    course: str | None = None
    in_lines: StrictBool = False


class MarkedAnswer(BaseModel):
    answer: DecisionView
    original: DecisionView = Field(description="The blunder, as it was made.")
    match: str
    game: int
    due: datetime


@route("GET", "/drills")
def read_drills(caller: Caller, query: PlayerQuery) -> DrillsView:
    """The blunder that is due to be asked, without its answer."""
    return blunders_view(*drills.next_card(caller, query.player))


def blunders_view(counts: DrillCounts, card: StoredDecision | None) -> DrillsView:
    return drills_view(counts, card_view(card.card or "", card.decision) if card else None)


def drills_view(counts: DrillCounts, card: CardView | None) -> DrillsView:
    later = time_of(counts.next_due) if counts.next_due and not card else None
    return DrillsView(total=counts.total, due=counts.due, card=card, next_due=later)


def card_view(key: str, decision: Decision) -> CardView:
    situation, names = decision.situation, [choice.name for choice in decision.choices]
    roll = situation.roll
    return CardView(
        id=key,
        colour=decision.colour,
        subject=decision.subject,
        position=PositionView.of(situation),
        turn=turn_view(situation.position, roll, situation.mover) if roll else None,
        courses=[name for name in _COURSE_ORDER if name in names],
    )


@route("GET", "/drills/deck.apkg")
def write_anki_deck(caller: Caller, query: DeckQuery) -> Download:
    with speaking_as_asked(query.language):
        return Download("triktrak.apkg", drills.anki_deck(caller, query.player))


@route("POST", "/drills/{key}")
async def answer_card(caller: Caller, key: str, sent: DrillAnswer) -> MarkedAnswer:
    """Judge an answer, and set when the card is asked again."""
    card, answer, due = await drills.answer(caller, key, pairs(sent.moves), sent.course)
    judged, original = (decision_view(each, sent.in_lines) for each in (answer, card.decision))
    return MarkedAnswer(answer=judged, original=original, match=card.match, game=card.game, due=due)
