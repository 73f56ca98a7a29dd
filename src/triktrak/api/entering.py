"""Entering a match that was played on a real board, a line at a time."""

from functools import partial
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictBool

from ..formats.text import label
from ..rules.cube import Cube
from ..rules.game import Colour
from ..rules.match import LONGEST_MATCH
from ..rules.record import RecordedGame
from ..rules.roll import Roll
from ..rules.variants import find_ruleset
from ..series.entry import MOST_LINES, Deed, Line, Spot, Terms
from ..series.entry_replay import typed_line
from ..series.setup import agreed_cube
from ..service import entering
from ..service.core import Caller
from .matches import Stored
from .requests import Die, InLines, Moves, Request, pairs
from .routing import Routes
from .views.board import PlayView, TurnView, play_view, turn_view
from .views.entering import DamagedDraft, DraftListing, DraftView, draft_listing, draft_view
from .views.view import View

route = Routes()

GameNumber = Annotated[int, Field(ge=1, le=MOST_LINES + 1)]
LineNumber = Annotated[int, Field(ge=0, le=MOST_LINES, description="Of the game, from 0.")]


class NewDraft(Request):
    rules: str = "backgammon"
    length: int = Field(7, strict=True, ge=0, le=LONGEST_MATCH, description="0 for money.")
    white: str = Field("", max_length=100)
    black: str = Field("", max_length=100)
    cube: StrictBool | None = Field(None, description="Null follows the rules.")
    crawford: StrictBool = True
    jacoby: StrictBool = Field(False, description="For money only, as are beavers.")
    beavers: StrictBool = False

    def terms(self) -> Terms:
        rules, names = find_ruleset(self.rules), (label(self.white), label(self.black))
        options = Cube() if self.length else Cube(jacoby=self.jacoby, beavers=self.beavers)
        cube = agreed_cube(rules, self.cube, options, 0)
        return Terms(rules, self.length, names, cube, self.crawford)


class EnteredPlay(Request):
    kind: Literal["play"]
    roll: tuple[Die, Die]
    moves: Moves


class TypedPlay(Request):
    kind: Literal["typed"]
    roll: tuple[Die, Die] | None = Field(description="Null if the dice were not seen.")
    text: str = Field(max_length=100, examples=["13/7 8/7"])
    stood: StrictBool = Field(False, description="Keep it even if it is illegal.")
    in_lines: InLines = None


class EnteredCall(Request):
    kind: Literal["double", "take", "pass", "beaver"]


class EnteredResignation(Request):
    kind: Literal["resign"]
    colour: Colour
    stake: int = Field(strict=True, ge=1, le=8, description="Not times the cube.")


class DraftEdit(Request):
    """Delete the line, or all its game from there on; or exchange the players in that game."""

    kind: Literal["delete", "cut", "swap"]


NewLine = EnteredPlay | TypedPlay | EnteredCall | EnteredResignation


class DraftChange(Request):
    version: int = Field(strict=True, description="Of the draft, as it was last seen.")
    game: GameNumber
    at: LineNumber
    change: Annotated[NewLine | DraftEdit, Field(discriminator="kind")]
    inserts: StrictBool = Field(False, description="A new line goes before the one that is there.")


class SpotQuery(BaseModel):
    game: GameNumber | None = Field(None, description="Null is where the work goes on.")
    at: LineNumber = 0


class OfferRequest(Request):
    game: GameNumber
    at: LineNumber
    roll: tuple[Die, Die]


class LikelyPlays(View):
    turn: TurnView
    plays: list[PlayView] = Field(description="The likeliest first.")
    entered: int | None = Field(description="Which of them the draft has there now, from 0.")


@route("GET", "/drafts")
def list_drafts(caller: Caller) -> list[DraftListing | DamagedDraft]:
    """The last changed first."""
    return [draft_listing(*each) for each in entering.drafts_of(caller).all().items()]


@route("POST", "/drafts", 201)
def begin_draft(caller: Caller, new: NewDraft) -> DraftView:
    return draft_view(entering.begin(caller, new.terms()))


@route("GET", "/drafts/{key}")
def read_draft(caller: Caller, key: str, query: SpotQuery) -> DraftView:
    """The draft at a spot, or at the nearest one whose position is known."""
    spot = Spot(query.game, query.at) if query.game else None
    return draft_view(entering.drafts_of(caller).load(key), spot)


@route("PATCH", "/drafts/{key}")
def set_draft_terms(caller: Caller, key: str, new: NewDraft) -> DraftView:
    """Replace all its terms. Its lines stay, and are checked afresh."""
    return draft_view(entering.set_terms(caller, key, new.terms()))


@route("DELETE", "/drafts/{key}")
def delete_draft(caller: Caller, key: str) -> None:
    entering.drafts_of(caller).delete(key)


@route("POST", "/drafts/{key}/plays")
async def offer_plays(caller: Caller, key: str, sent: OfferRequest) -> LikelyPlays:
    """The best plays of a roll at a spot, and every step that may be taken. Nothing changes."""
    spot, roll = Spot(sent.game, sent.at), Roll(*sent.roll)
    game, plays, entered = await entering.likely_plays(caller, key, spot, roll)
    return LikelyPlays(
        turn=turn_view(game.position, roll, game.mover),
        plays=[play_view(play, game.mover) for play in plays],
        entered=plays.index(entered) if entered else None,
    )


@route("POST", "/drafts/{key}/changes")
def change_draft(caller: Caller, key: str, sent: DraftChange) -> DraftView:
    """Add, replace or delete a line. Later lines stay, and the first that is illegal is the fault.

    The change is stored before it is answered.
    """
    spot, change = Spot(sent.game, sent.at), sent.change
    if not isinstance(change, DraftEdit):
        make_line = partial(_line, change)
        return draft_view(entering.write(caller, key, sent.version, spot, make_line, sent.inserts))
    if change.kind == "swap":
        return draft_view(entering.swap_players(caller, key, sent.version, spot), spot)
    return draft_view(entering.erase(caller, key, sent.version, spot, change.kind == "cut"))


@route("POST", "/drafts/{key}/finish")
def finish_draft(caller: Caller, key: str) -> Stored:
    """Store it as a match, as an import does, and delete the draft. It need not be whole."""
    return Stored(**entering.finish(caller, key)._asdict())


def _line(sent: NewLine, game: RecordedGame) -> Line:
    if isinstance(sent, EnteredPlay):
        return Line(game.mover, Deed.PLAY, Roll(*sent.roll), pairs(sent.moves))
    if isinstance(sent, TypedPlay):
        lines = game.mover.lines(game.rules.in_lines(sent.in_lines))
        return typed_line(game, sent.roll and Roll(*sent.roll), sent.text, lines, sent.stood)
    if isinstance(sent, EnteredResignation):
        return Line(sent.colour, Deed.RESIGN, stake=sent.stake)
    return Line(game.doubled or game.mover, Deed(sent.kind))
