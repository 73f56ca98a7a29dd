"""A player's progress, and the quiz of that player's blunders."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field, StrictBool

from ...analysis.review import Decision, Subject
from ...engine.levels import USUAL_PLIES
from ...rules.draft import Draft
from ...rules.errors import InvalidOptionError, excerpt
from ...rules.game import Colour
from ...rules.variants import find_ruleset
from ...study.drills import Card, Drills
from ...study.progress import Progress, people_on, progress_of
from .. import jobs
from ..hall import Hall
from ..views.board import TurnView, turn_view
from ..views.positions import DecisionView, PositionView, decision_view
from .common import (
    Language,
    Moves,
    Request,
    TheHall,
    TheReviewer,
    TheShelf,
    attachment,
    pairs,
    speaking_as_asked,
)

router = APIRouter()

Players = Annotated[
    list[str],
    Query(alias="player", max_length=50, description="Each name that the player goes by."),
]
_COURSE_ORDER = ("roll", "double", "pass", "take", "beaver")


class Person(BaseModel):
    name: str = Field(description='"" is whoever plays here without a name.')
    matches: int


class CardView(BaseModel):
    id: str
    colour: Colour
    subject: Subject
    position: PositionView
    turn: TurnView | None = Field(description="Null for a cube decision.")
    courses: list[str]


class PileView(BaseModel):
    total: int
    due: int
    card: CardView | None
    next_due: datetime | None


class Answer(Request):
    moves: Moves = Field(default_factory=list)
    course: str | None = None
    in_lines: StrictBool = False


class Marked(BaseModel):
    answer: DecisionView
    original: DecisionView = Field(description="The blunder, as it was made.")
    match: str
    game: int
    due: datetime


@router.get("/players")
def list_players(shelf: TheShelf) -> list[Person]:
    """Everyone in the stored matches, whoever has played most first."""
    counts = people_on(shelf).most_common()
    return [Person(name=name, matches=count) for name, count in counts]


@router.get("/progress")
def read_progress(
    players: Players,
    shelf: TheShelf,
    reviewer: TheReviewer,
    game: Annotated[str | None, Query(description="Null counts all games together.")] = None,
) -> Progress:
    reviewer.wake()
    return progress_of(shelf, players, None if game is None else find_ruleset(game).game)


@router.get("/drills")
def read_pile(players: Players, shelf: TheShelf, reviewer: TheReviewer) -> PileView:
    """The blunder that is due to be asked, without its answer."""
    reviewer.wake()
    pile = Drills(shelf).pile(players, datetime.now(UTC))
    card = _card_view(pile.card) if pile.card else None
    return PileView(total=pile.total, due=pile.due, card=card, next_due=pile.next_due)


def _card_view(card: Card) -> CardView:
    decision = card.decision
    situation, names = decision.situation, [choice.name for choice in decision.choices]
    roll = situation.roll
    return CardView(
        id=card.id,
        colour=decision.colour,
        subject=decision.subject,
        position=PositionView.of(situation),
        turn=turn_view(situation.position, roll, situation.mover) if roll else None,
        courses=[name for name in _COURSE_ORDER if name in names],
    )


@router.get("/drills/deck.apkg", response_class=Response)
def write_anki_deck(players: Players, shelf: TheShelf, language: Language = None) -> Response:
    from ...study.anki import write_deck

    with speaking_as_asked(language):
        deck = write_deck(card.decision for card in Drills(shelf).cards(players))
    return attachment(deck, "triktrak.apkg")


@router.post("/drills/{key}")
async def answer_card(key: str, sent: Answer, hall: TheHall, shelf: TheShelf) -> Marked:
    """Judge an answer, and set when the card is asked again."""
    drills = Drills(shelf)
    card = await asyncio.to_thread(drills.card, key)
    answer = await _judged(card.decision, sent, hall)
    return Marked(
        answer=decision_view(answer, sent.in_lines),
        original=decision_view(card.decision, sent.in_lines),
        match=card.match,
        game=card.game,
        due=await asyncio.to_thread(drills.answered, card, answer.grade, datetime.now(UTC)),
    )


async def _judged(decision: Decision, sent: Answer, hall: Hall) -> Decision:
    situation, names = decision.situation, [choice.name for choice in decision.choices]
    if not situation.roll:
        if sent.course not in names:
            raise InvalidOptionError("bad_course", text=excerpt(sent.course), choices=tuple(names))
        return replace(decision, made=names.index(sent.course))
    play = Draft.of(situation.position, situation.roll, pairs(sent.moves)).finished()
    known = (
        situation.position.parse_play(names[at], situation.roll) for at in (0, decision.made or 0)
    )
    for at, each in zip((0, decision.made), known, strict=True):
        if play == each:
            return replace(decision, made=at)
    plies = max(decision.choices[0].plies, USUAL_PLIES)
    return await hall.apply(jobs.advise, situation, plies, play, deep=decision.is_deep)
