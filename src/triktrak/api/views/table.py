"""A series and its games. The seed of the dice is never among what is sent."""

from dataclasses import replace
from datetime import datetime
from typing import Any, Literal
from weakref import WeakKeyDictionary

from pydantic import BaseModel, Field

from ...rules.game import Call, Cause, Colour, Result, SeriesResult
from ...rules.internal import board_after, board_of
from ...rules.ladder import Standing
from ...rules.outcome import Ending
from ...series.actions import FORFEITS, Due, Kind
from ...series.autoplay import is_automatic
from ...series.clock import Pace
from ...series.errors import ConflictError
from ...series.game import TableGame
from ...series.setup import Setup
from ...series.table import Table
from ...series.waiting import last_choice
from ...service.core import Caller
from ...service.rooms import Room
from ...store.series import DamagedGame
from ...store.series_rows import Listing
from .board import (
    CubeView,
    PlayView,
    RulesView,
    Stacks,
    TurnView,
    cube_view,
    play_view,
    rules_view,
    stacks,
    standings,
    turn_view,
)
from .stakes import StakesView, stakes_view
from .view import View

# For each room, the version and `turns_left_out` that were last asked for, and their fields.
_LATEST_FIELDS = WeakKeyDictionary[Room, tuple[tuple[int, int], dict[str, Any]]]()


class SeatView(View):
    name: str
    level: str | None


class LiveView(View):
    clock: Pace | None
    days: int | None = Field(description="For each move, in a slow game.")
    hints: bool
    is_public: bool
    seat: Colour | None = Field(description="That of whoever asks; null for one who watches.")


class SetupView(View):
    rules: str
    seats: dict[Colour, SeatView]
    to_points: int | None
    to_games: int | None
    cube: bool
    jacoby: bool
    beavers: bool
    raccoons: bool
    automatic_doubles: int
    cube_limit: int | None
    own_dice: bool = Field(description="The players throw real dice, and enter them.")
    start: str | None = Field(description="An XGID, if the first game was set up.")
    live: LiveView | None = Field(description="Null if the players are at one screen.")


class ResultView(View):
    winner: Colour | None = Field(description="Null in a draw.")
    points: int = Field(description="The cube included.")
    ending: Ending | None = Field(description="Null if it was not played out.")
    cube: int
    passed: bool
    jacoby: bool = Field(description="Whether that rule has made it a single win.")
    forfeit: Cause | None = Field(description="Set if the game was lost together with the series.")
    reason: str = Field(description="The forfeit's cause, the ending, `passed` or `resigned`.")


class SeriesResultView(View):
    winner: Colour | None = Field(description="Null if the series ended level.")
    cause: Cause


class CallView(View):
    turn: int = Field(description="How many plays came before it.")
    colour: Colour
    call: Call
    cube: CubeView = Field(description="After the call; twice that is on offer, if any is.")
    name: str = Field(description="The call, or `redouble` or `raccoon` if it is one of those.")
    value: int = Field(description="The value that it offers, or at which it leaves the cube.")
    stakes: StakesView = Field(description="After the call.")
    beaver_name: str = Field(description="What a beaver in answer to this call is called.")
    by_forfeit: bool = Field(description="Nobody made this pass: the doubled player forfeited.")


class PastTurn(PlayView):
    colour: Colour
    roll: tuple[int, int]
    dice: list[int]
    standings: dict[Colour, Standing] = Field(description="After the play.")


class GameView(View):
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
    stakes: StakesView = Field(description="At the start.")
    is_crawford: bool
    jacoby: bool
    turns: list[PastTurn]
    turns_left_out: int = Field(description="How many first turns a socket has sent before.")
    calls: list[CallView]
    result: ResultView | None
    helps: list[Kind]
    automatic_from: int | None = Field(description="The turn from which the engine ran the race.")


class Refused(View):
    expected: float | None = Field(description="The points that a bot expects by playing on.")


class ClockView(View):
    """In milliseconds, as this was sent. The awaited player's delay runs out first."""

    reserves: dict[Colour, int]
    delay: int


class ForfeitView(View):
    colour: Colour
    kind: Kind


class Saying(View):
    phrase: str
    time: int = Field(description="A later phrase has a greater time.")


class RematchView(View):
    id: str = Field(description="Of the new table.")
    offered_by: Colour | None = Field(description="The colour that the player had at this table.")
    is_agreed: bool = Field(description="Both players have sat down at the new table.")


class InvitationView(View):
    """A table whose first game may be waiting for its players."""

    id: str
    setup: SetupView
    seal: str = Field(description="The SHA-256 of the seed of the dice.")
    free_seats: list[Colour]
    has_begun: bool
    host: Colour | None = Field(description="The seat, if any, of whoever may delete the table.")
    is_reserved: bool = Field(description="For certain players: a rematch, or in a tournament.")
    may_join: bool = Field(description="Whether a seat is free for whoever asks.")


class TableView(View):
    id: str
    version: int
    setup: SetupView
    game: GameView
    score: dict[Colour, int]
    is_over: bool
    result: SeriesResultView | None = Field(description="Null until the series is over.")
    awaited: Colour | None
    due: Due | None = Field(description="What the awaited player must do.")
    cube_choices: list[Kind] = Field(description="Empty unless a person has a cube decision.")
    possible_points: list[int] = Field(description="What can be resigned, the cube included.")
    turn: TurnView | None = Field(description="Null unless whoever asks has a play to choose.")
    roll: tuple[int, int] | None = Field(description="The dice that are on the table.")
    dice: list[int] = Field(description="The roll's numbers to play: four for a double.")
    offer: int | None = Field(description="The points that the mover has offered to resign.")
    refused: Refused | None = Field(description="Set if the last action refused such an offer.")
    may_undo: bool
    who_may_undo: list[Colour] = Field(description="Each takes back their own last choice.")
    is_race: bool
    clock: ClockView | None
    last_choice: tuple[int, int] | None = Field(
        description="In a slow series, the game and turn after one's own last choice."
    )
    forfeit: ForfeitView | None = Field(description="Who left, or ran out of time.")
    away: dict[Colour, bool] = Field(description="Who has left; true once a win may be claimed.")
    may_claim: bool = Field(description="Whether whoever asks may claim the win now.")
    sayings: dict[Colour, Saying] = Field(description="The last of each player.")
    rematch: RematchView | None = Field(description="Null unless one is offered or agreed.")


class ListingView(View):
    table: str
    setup: SetupView
    number: int
    time: datetime
    turns: int
    result: ResultView | None
    score: dict[Colour, int]
    helps: list[Kind]
    is_open: bool = Field(description="Whether the series goes on from this game.")
    series_result: SeriesResultView | None = Field(description="Set if it ended with this game.")


class DamagedView(BaseModel):
    """A game whose row cannot be read. Its table can still be deleted."""

    table: str
    number: int
    is_damaged: Literal[True] = True


def invitation_view(caller: Caller, room: Room) -> InvitationView:
    table, setup = room.table, room.table.setup
    guests = setup.live.guests if setup.live else ()
    is_seated = bool(setup.live and caller.colours(table))
    return InvitationView(
        id=setup.id,
        setup=setup_view(setup, next(iter(caller.colours(table)), None)),
        seal="" if setup.own_dice else setup.dice.seal,
        free_seats=table.free_seats,
        has_begun=bool(table.games),
        host=_seat_of(setup.owner, table),
        is_reserved=bool(guests),
        may_join=bool(
            table.free_seats and not is_seated and (not guests or caller.player in guests)
        ),
    )


def table_view(
    caller: Caller, room: Room, turns_left_out: int = 0, setup: SetupView | None = None
) -> TableView:
    """Show the table with its latest game, as the caller may see it. A known `setup` is reused."""
    if not (table := room.table).games:
        raise ConflictError("not_started")
    own = caller.colours(table)
    choice = table.due if table.awaited in own and not is_automatic(table) else None
    who_may_undo, game = table.may_undo if choice else [], table.game
    return TableView(
        **_shared_fields(room, turns_left_out),
        setup=setup or setup_view(table.setup, own[0] if own else None),
        cube_choices=table.cube_choices if choice and choice is not Due.PLAY else [],
        turn=turn_view(game.position, table.roll, game.mover) if choice is Due.PLAY else None,
        may_undo=bool(who_may_undo),
        who_may_undo=who_may_undo,
        clock=clock_view(caller, table),
        last_choice=last_choice(table, own[0]) if own and table.setup.is_slow else None,
        away=room.away,
        may_claim=any(map(room.may_claim, own)),
        sayings={
            colour: Saying(phrase=each.phrase, time=each.said or 0)
            for colour, each in room.presences.items()
            if each.phrase
        },
        rematch=_rematch_view(room),
    )


def clock_view(caller: Caller, table: Table) -> ClockView | None:
    clock = table.clock and table.clock.at(caller.service.clock.uptime(), table.awaited)
    return ClockView(reserves=dict(clock.reserves), delay=clock.delay) if clock else None


def _seat_of(player: str, table: Table) -> Colour | None:
    return next((colour for colour, each in table.holders.items() if each == player), None)


def _rematch_view(room: Room) -> RematchView | None:
    if not (rematch := room.rematch):
        return None
    return RematchView(
        id=rematch.id, offered_by=_seat_of(rematch.host, room.table), is_agreed=rematch.is_agreed
    )


def _shared_fields(room: Room, turns_left_out: int) -> dict[str, Any]:
    """Return the fields that are the same for all who are told of a change, building them once."""
    key, latest = (room.table.version, turns_left_out), _LATEST_FIELDS.get(room)
    if not latest or latest[0] != key:
        latest = _LATEST_FIELDS[room] = key, _public_fields(room.table, turns_left_out)
    return latest[1]


def _public_fields(table: Table, turns_left_out: int) -> dict[str, Any]:
    last = table.last
    roll = table.roll if table.due is Due.PLAY else None
    assert last
    return {
        "id": table.setup.id,
        "version": table.version,
        "game": game_view(table, len(table.games), turns_left_out),
        "score": table.score(),
        "is_over": table.is_over,
        "result": series_result_view(table.result),
        "awaited": table.awaited,
        "due": table.due,
        "possible_points": list(table.game.possible_points),
        "roll": roll and (roll.high, roll.low),
        "dice": list(roll.dice) if roll else [],
        "offer": table.offer,
        "refused": Refused(expected=last.expected) if last.kind is Kind.REFUSE else None,
        "is_race": table.is_race,
        "forfeit": ForfeitView(colour=last.colour, kind=last.kind)
        if last.colour and last.kind in FORFEITS
        else None,
    }


def game_view(table: Table, number: int, turns_left_out: int = 0) -> GameView:
    game = table.games[number - 1]
    stakes = game.first_stakes
    is_crawford = bool(stakes.cube and stakes.match and stakes.match.crawford)
    shows_cube = stakes.may_double or stakes.swapped().may_double or stakes.value > 1
    return GameView(
        number=number,
        rules=rules_view(game.rules),
        is_set_up=game.is_set_up,
        opening=table.opening(number),
        starter=game.starter,
        start=stacks(game.start, game.starter),
        standings=standings(game.rules, board_of(game.start), game.starter),
        score=table.score(number - 1),
        turns=[_past_turn(game, turn) for turn in range(turns_left_out, len(game.plays))],
        turns_left_out=turns_left_out,
        cube=cube_view(stakes.cube, game.starter) if stakes.cube and shows_cube else None,
        stakes=stakes_view(game.rules, stakes, game.starter, None, shows_cube),
        is_crawford=is_crawford,
        jacoby=stakes.only_singles_count,
        calls=[_call_view(game, count) for count in range(1, len(game.calls) + 1)],
        result=result_view(game.result),
        helps=sorted(game.helps),
        automatic_from=game.automatic_from,
    )


def listing_view(listing: Listing | DamagedGame) -> ListingView | DamagedView:
    if isinstance(listing, DamagedGame):
        return DamagedView(**listing._asdict())
    return ListingView(
        table=listing.setup.id,
        setup=setup_view(listing.setup, listing.seat),
        number=listing.number,
        time=listing.time,
        turns=listing.turns,
        result=result_view(listing.result),
        score=listing.score,
        helps=sorted(listing.helps),
        is_open=listing.is_open,
        series_result=series_result_view(listing.series_result),
    )


def _past_turn(game: TableGame, turn: int) -> PastTurn:
    play, mover = game.plays[turn], game.mover_at(turn)
    return PastTurn(
        **vars(play_view(play, mover)),
        colour=mover,
        roll=(play.roll.high, play.roll.low),
        dice=list(play.roll.dice),
        standings=standings(game.rules, board_after(play), mover),
    )


def _call_view(game: TableGame, count: int) -> CallView:
    then, said = replace(game, calls=game.calls[:count]), game.calls[count - 1]
    assert then.stakes.cube
    return CallView(
        **said._asdict(),
        cube=cube_view(then.stakes.cube, game.mover),
        name=then.call_name,
        value=then.call_value,
        stakes=stakes_view(game.rules, then.stakes, game.mover, then.doubled, True),
        beaver_name="raccoon" if said.call is Call.BEAVER else "beaver",
        by_forfeit=bool(said.call is Call.PASS and game.result and game.result.forfeit),
    )


def setup_view(setup: Setup, own: Colour | None) -> SetupView:
    seats = {colour: SeatView(**vars(seat)) for colour, seat in setup.seats.items()}
    live = setup.live
    return SetupView(
        rules=setup.rules.name,
        seats=seats,
        to_points=setup.to_points,
        to_games=setup.to_games,
        cube=bool(setup.cube),
        jacoby=bool(setup.cube and setup.cube.jacoby),
        beavers=bool(setup.cube and setup.cube.beavers),
        raccoons=not setup.cube or setup.cube.raccoons,
        automatic_doubles=setup.automatic_doubles,
        cube_limit=setup.cube.limit if setup.cube else None,
        own_dice=setup.own_dice,
        start=setup.start.xgid if setup.start else None,
        live=LiveView(
            clock=live.clock, days=live.days, hints=live.hints, is_public=live.is_public, seat=own
        )
        if live
        else None,
    )


def result_view(result: Result | None) -> ResultView | None:
    return ResultView(**result._asdict(), reason=result.reason) if result else None


def series_result_view(result: SeriesResult | None) -> SeriesResultView | None:
    return SeriesResultView(**result._asdict()) if result else None
