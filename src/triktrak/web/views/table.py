"""A series and its games. The seed of the dice is never among what is sent."""

from dataclasses import replace
from datetime import datetime

from pydantic import BaseModel, Field

from ...rules.game import Call, Colour, Result
from ...rules.outcome import Ending
from ...table.actions import Due, Kind
from ...table.archive import Listing
from ...table.autoplay import is_automatic
from ...table.setup import Setup
from ...table.table import Table, TableGame
from .board import (
    CubeView,
    PlayView,
    RulesView,
    Stacks,
    Standing,
    TurnView,
    cube_view,
    play_view,
    rules_view,
    stacks,
    standings,
    turn_view,
)


class SeatView(BaseModel):
    name: str
    level: str | None


class SetupView(BaseModel):
    rules: str
    seats: dict[Colour, SeatView]
    to_points: int | None
    to_games: int | None
    cube: bool
    jacoby: bool
    beavers: bool
    start: str | None = Field(description="An XGID, if the first game was set up.")


class ResultView(BaseModel):
    winner: Colour | None = Field(description="Null in a draw.")
    points: int = Field(description="The cube included.")
    ending: Ending | None = Field(description="Null if the loser resigned or passed.")
    cube: int
    passed: bool
    jacoby: bool = Field(description="Whether that rule has made it a single win.")


class CallView(BaseModel):
    turn: int = Field(description="How many plays came before it.")
    colour: Colour
    call: Call
    cube: CubeView = Field(description="After the call; twice that is on offer, if any is.")


class PastTurn(PlayView):
    colour: Colour
    roll: tuple[int, int]
    dice: list[int]
    standings: dict[Colour, Standing] = Field(description="After the play.")


class GameView(BaseModel):
    number: int
    rules: RulesView
    is_set_up: bool
    opening: list[tuple[int, int]] = Field(
        description="White's and Black's dice, ties first; none if they were not thrown."
    )
    starter: Colour
    start: Stacks
    standings: dict[Colour, Standing] = Field(description="At the start.")
    score: dict[Colour, int] = Field(description="Of the series, before this game.")
    cube: CubeView | None = Field(description="At the start; null if this game has none.")
    is_crawford: bool
    jacoby: bool
    turns: list[PastTurn]
    calls: list[CallView]
    result: ResultView | None
    helps: list[Kind]
    automatic_from: int | None = Field(description="The turn from which the engine ran the race.")


class Refused(BaseModel):
    expected: float | None = Field(description="The points that a bot expects by playing on.")


class TableView(BaseModel):
    id: str
    version: int
    setup: SetupView
    game: GameView
    score: dict[Colour, int]
    is_over: bool
    awaited: Colour | None
    due: Due | None = Field(description="What the awaited player must do.")
    cube_choices: list[Kind] = Field(description="Empty unless a person has a cube decision.")
    possible_points: list[int] = Field(description="What can be resigned, the cube included.")
    turn: TurnView | None = Field(description="Null unless a person has a play to choose.")
    offer: int | None = Field(description="The points that the mover has offered to resign.")
    refused: Refused | None = Field(description="Set if the last action refused such an offer.")
    may_undo: bool
    is_race: bool


class ListingView(BaseModel):
    table: str
    setup: SetupView
    number: int
    time: datetime
    turns: int
    result: ResultView | None
    score: dict[Colour, int]
    helps: list[Kind]
    is_open: bool = Field(description="Whether the series goes on from this game.")


def table_view(table: Table) -> TableView:
    """The table with its latest game."""
    game, setup = table.game, table.setup
    choice = None if is_automatic(table) else table.due
    return TableView(
        id=setup.id,
        version=table.version,
        setup=_setup_view(setup),
        game=game_view(table, len(table.games)),
        score=table.score(),
        is_over=table.is_over,
        awaited=table.awaited,
        due=table.due,
        cube_choices=table.cube_choices if choice else [],
        possible_points=list(game.possible_points),
        turn=turn_view(game.position, table.roll, game.mover) if choice is Due.PLAY else None,
        offer=table.offer,
        refused=Refused(expected=table.refusal.expected) if table.refusal else None,
        may_undo=choice in (Due.ROLL, Due.PLAY) and table.last_choice() is not None,
        is_race=table.is_race,
    )


def game_view(table: Table, number: int) -> GameView:
    game = table.games[number - 1]
    stakes = game.first_stakes
    is_crawford = bool(stakes.cube and stakes.match and stakes.match.crawford)
    return GameView(
        number=number,
        rules=rules_view(game.rules),
        is_set_up=game.is_set_up,
        opening=table.opening(number),
        starter=game.starter,
        start=stacks(game.start, game.starter),
        standings=standings(game.rules, game.start._board, game.starter),
        score=table.score(number - 1),
        turns=[_past_turn(game, turn) for turn in range(len(game.plays))],
        cube=cube_view(stakes.cube, game.starter)
        if stakes.cube and (stakes.may_double or stakes.swapped().may_double or stakes.value > 1)
        else None,
        is_crawford=is_crawford,
        jacoby=stakes.only_singles_count,
        calls=[_call_view(game, count) for count in range(1, len(game.calls) + 1)],
        result=_result_view(game.result),
        helps=sorted(game.helps),
        automatic_from=game.automatic_from,
    )


def listing_view(listing: Listing) -> ListingView:
    return ListingView(
        table=listing.setup.id,
        setup=_setup_view(listing.setup),
        number=listing.number,
        time=listing.time,
        turns=listing.turns,
        result=_result_view(listing.result),
        score=listing.score,
        helps=sorted(listing.helps),
        is_open=listing.is_open,
    )


def _past_turn(game: TableGame, turn: int) -> PastTurn:
    play, mover = game.plays[turn], game.mover_at(turn)
    return PastTurn(
        **dict(play_view(play, mover)),
        colour=mover,
        roll=(play.roll.high, play.roll.low),
        dice=list(play.roll.dice),
        standings=standings(game.rules, play._result, mover),
    )


def _call_view(game: TableGame, count: int) -> CallView:
    cube = replace(game, calls=game.calls[:count]).stakes.cube
    assert cube
    return CallView(**game.calls[count - 1]._asdict(), cube=cube_view(cube, game.mover))


def _setup_view(setup: Setup) -> SetupView:
    seats = {colour: SeatView(**vars(seat)) for colour, seat in setup.seats.items()}
    return SetupView(
        rules=setup.rules.name,
        seats=seats,
        to_points=setup.to_points,
        to_games=setup.to_games,
        cube=bool(setup.cube),
        jacoby=bool(setup.cube and setup.cube.jacoby),
        beavers=bool(setup.cube and setup.cube.beavers),
        start=setup.start.xgid if setup.start else None,
    )


def _result_view(result: Result | None) -> ResultView | None:
    return ResultView(**result._asdict()) if result else None
