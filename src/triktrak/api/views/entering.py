"""A match that is being entered, seen from one spot in it."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from ...rules.game import Call, Colour
from ...rules.internal import board_of
from ...rules.ladder import Standing
from ...rules.notation import write_steps
from ...rules.record import RecordedGame
from ...series.entry import Deed, Line, Spot, Terms
from ...series.entry_replay import PLAYS, Followed, FollowedGame, objection, steps_of
from ...store.drafts import StoredDraft
from ..errors import Reason
from .board import PlayView, RulesView, Stacks, play_view, rules_view, stacks, standings
from .stakes import StakesView, stakes_view
from .view import View


class DraftTerms(View):
    rules: str
    length: int
    white: str
    black: str
    cube: bool
    crawford: bool
    jacoby: bool
    beavers: bool


class DraftListing(View):
    id: str
    terms: DraftTerms
    time: datetime = Field(description="Of its last change.")
    lines: int


class DamagedDraft(BaseModel):
    id: str
    is_damaged: Literal[True] = True


class DraftLine(View):
    colour: Colour
    deed: Deed
    roll: tuple[int, int] | None
    play: PlayView | None = Field(description="It has no steps if the line cannot be followed.")
    points: int | None = Field(description="Of a resignation that can be followed.")


class DraftSpot(View):
    game: int
    at: int = Field(description="How many of the game's lines come before it.")


class DraftFault(DraftSpot):
    message: str


class Resignation(View):
    stake: int
    points: int


class DraftView(View):
    """The game of one spot, and the position before that spot's line."""

    id: str
    version: int
    terms: DraftTerms
    reaches: list[int] = Field(description="How many lines of each game can be followed.")
    fault: DraftFault | None = Field(description="The first line that cannot, or is missing.")
    end: DraftSpot = Field(description="The fault, or else the spot after the last line.")
    is_empty: bool
    spot: DraftSpot
    rules: RulesView
    starter: Colour
    is_crawford: bool
    lines: list[DraftLine]
    score: dict[Colour, int]
    stacks: Stacks
    standings: dict[Colour, Standing]
    stakes: StakesView
    awaited: Colour | None = Field(description="Null if the game is over.")
    may_roll: bool
    calls: list[Call] = Field(description="Those that may be made here.")
    resignations: list[Resignation]


def draft_listing(key: str, draft: StoredDraft | None) -> DraftListing | DamagedDraft:
    if not draft:
        return DamagedDraft(id=key)
    terms = _terms_view(draft.entry.terms)
    return DraftListing(id=key, terms=terms, time=draft.time, lines=draft.entry.size)


def draft_view(draft: StoredDraft, wanted: Spot | None = None) -> DraftView:
    followed = Followed.of(draft.entry)
    spot, fault = followed.nearest(wanted or followed.end), followed.fault
    game, state = followed.games[spot.game - 1], followed.state(spot)
    match, may_roll = state.first_stakes.match, not (state.result or state.doubled)
    is_crawford = bool(state.stakes.cube and match and match.crawford)
    least = {state.stakes.points(stake): stake for stake in reversed(state.rules.stakes)}
    return DraftView(
        id=draft.id,
        version=draft.version,
        terms=_terms_view(followed.terms),
        reaches=[each.reach for each in followed.games],
        fault=fault and DraftFault(**fault.spot._asdict(), message=Reason.of(fault.error).message),
        end=DraftSpot(**followed.end._asdict()),
        is_empty=not draft.entry.size,
        spot=DraftSpot(**spot._asdict()),
        rules=rules_view(state.rules),
        starter=state.starter,
        is_crawford=is_crawford,
        lines=[_line_view(game, at, line) for at, line in enumerate(game.entered.lines)],
        score=dict(zip(Colour, state.score_after, strict=True)),
        stacks=stacks(state.position, state.mover),
        standings=standings(state.rules, board_of(state.position), state.mover),
        stakes=stakes_view(state.rules, state.stakes, state.mover, state.doubled, not is_crawford),
        awaited=None if state.result else state.doubled or state.mover,
        may_roll=may_roll,
        calls=[call for call in Call if not objection(state, call)],
        resignations=[Resignation(stake=least[n], points=n) for n in sorted(least) if may_roll],
    )


def _terms_view(terms: Terms) -> DraftTerms:
    return DraftTerms(
        rules=terms.rules.name,
        length=terms.length,
        white=terms.players[0],
        black=terms.players[1],
        cube=bool(terms.cube),
        crawford=terms.has_crawford_rule,
        jacoby=bool(terms.cube and terms.cube.jacoby),
        beavers=bool(terms.cube and terms.cube.beavers),
    )


def _line_view(game: FollowedGame, at: int, line: Line) -> DraftLine:
    after = game.states[at + 1] if at < game.reach else None
    result = after.result if after and line.deed is Deed.RESIGN else None
    return DraftLine(
        colour=line.colour,
        deed=line.deed,
        roll=(line.roll.high, line.roll.low) if line.roll else None,
        play=_play_view(game.states[0], line, after) if line.deed in PLAYS else None,
        points=result and result.points,
    )


def _play_view(start: RecordedGame, line: Line, after: RecordedGame | None) -> PlayView:
    if after:
        return play_view(after.plays[-1], line.colour)
    steps, lines = steps_of(line), line.colour.lines(start.rules.in_lines(True))
    return PlayView(
        steps=[], in_points=write_steps(steps, None), in_lines=write_steps(steps, lines)
    )
