"""Making a table, and sitting down at one."""

from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, Field, StrictBool

from ..rules.cube import Cube
from ..rules.game import Colour
from ..rules.variants import find_ruleset
from ..series.clock import Pace
from ..series.dice import Dice
from ..series.setup import (
    LONGEST_SERIES,
    MOST_AUTOMATIC_DOUBLES,
    USUAL_LEVEL,
    USUAL_RULES,
    Live,
    Seat,
    Setup,
    agreed_cube,
)
from ..service import play, seating
from ..service.core import Caller
from .requests import PositionQuery, Request
from .routing import Routes
from .views.table import (
    InvitationView,
    SetupView,
    TableView,
    invitation_view,
    setup_view,
    table_view,
)

route = Routes()

Length = Annotated[int, Field(strict=True, ge=1, le=LONGEST_SERIES)]


class NewSeat(Request):
    """A bot if it has a level."""

    name: str = ""
    level: str | None = None


class NewSeats(Request):
    white: NewSeat = NewSeat()
    black: NewSeat = NewSeat(level=USUAL_LEVEL)


class NewTable(Request):
    """With neither limit, the players may always have another game."""

    rules: str = USUAL_RULES
    seats: NewSeats = NewSeats()
    to_points: Length | None = None
    to_games: Length | None = None
    cube: StrictBool | None = Field(None, description="Null follows the rules.")
    jacoby: StrictBool = False
    beavers: StrictBool = False
    raccoons: StrictBool = Field(True, description="Whether a beaver may be answered in kind.")
    automatic_doubles: int = Field(
        0, strict=True, ge=0, le=MOST_AUTOMATIC_DOUBLES, description="The most in a game."
    )
    cube_limit: int | None = Field(None, strict=True)
    start: str | None = Field(None, description="An ID to play on from, with its cube and score.")
    own_dice: StrictBool = Field(False, description="Each roll is entered. Not for an invitation.")

    def setup(self) -> Setup:
        return replace(self._with_sealed_dice(), own_dice=self.own_dice)

    def _with_sealed_dice(self) -> Setup:
        seats = {Colour(colour): Seat(seat.name, seat.level) for colour, seat in self.seats}
        rules, dice = find_ruleset(self.rules), Dice.from_seed(None)
        if self.start is not None:
            start = PositionQuery(id=self.start, rules=self.rules, cube=self.cube).in_play()
            return Setup.playing_on(start, seats, dice, rules)
        options = Cube(1, "centre", self.jacoby, self.beavers, self.cube_limit, self.raccoons)
        terms = (
            self.to_points,
            self.to_games,
            agreed_cube(rules, self.cube, options, self.automatic_doubles),
        )
        return Setup(rules, seats, dice, *terms, automatic_doubles=self.automatic_doubles)


class NewLive(Request):
    clock: Pace | None = None
    hints: StrictBool = Field(False, description="Whoever joins agrees to this.")
    is_public: StrictBool = False


class NewInvitation(NewTable):
    live: NewLive | None = Field(None, description="For two screens. The seats are then ignored.")


class JoinRequest(Request):
    salt: str = Field(pattern="^[0-9a-f]{16,64}$", description="Chosen after seeing the seal.")
    name: str = ""
    colour: Colour | None = Field(None, description="Null takes any seat that is free.")


class LobbyView(BaseModel):
    id: str
    setup: SetupView
    has_begun: bool
    is_full: bool = Field(description="Both seats are taken, so others can only watch.")


@route("POST", "/tables", 201)
async def open_table(caller: Caller, new: NewTable) -> TableView:
    """Seat the players and begin at once. To add to the dice first, make an invitation."""
    return table_view(caller, await seating.open_table(caller, new.setup()))


@route("POST", "/invitations", 201)
async def invite(caller: Caller, new: NewInvitation) -> InvitationView:
    """Make a table and seal its dice. The first game begins once its players are all there."""
    live = Live(**dict(new.live)) if new.live else None
    return invitation_view(caller, await seating.invite(caller, new.setup(), live))


@route("GET", "/invitations/{key}")
async def read_invitation(caller: Caller, key: str) -> InvitationView:
    return invitation_view(caller, await play.visit(caller, key))


@route("POST", "/invitations/{key}/join")
async def join(caller: Caller, key: str, sent: JoinRequest) -> InvitationView:
    """Take a seat. For a player who has one, it changes nothing."""
    return invitation_view(
        caller, await seating.join(caller, key, sent.salt, sent.name, sent.colour)
    )


@route("POST", "/tables/{key}/rematch")
async def rematch(caller: Caller, key: str) -> InvitationView:
    """An invitation on the same terms, for the same two players. Both get the same one."""
    return invitation_view(caller, await seating.rematch(caller, key))


@route("DELETE", "/tables/{key}/rematch")
async def call_off_rematch(caller: Caller, key: str) -> None:
    """Decline a rematch that has not begun, or withdraw the offer. Its invitation is deleted."""
    await seating.call_off_rematch(caller, key)


@route("POST", "/tables/{key}/swapped", 201)
async def swap_dice(caller: Caller, key: str) -> TableView:
    """The same dice again, from the other side. A live opponent's place is taken by the bot."""
    return table_view(caller, await seating.swap_dice(caller, key))


@route("GET", "/lobby")
def read_lobby(caller: Caller) -> list[LobbyView]:
    """Public tables at which a player is sitting or a slow game is offered, and one's own."""
    return [
        LobbyView(id=setup.id, setup=setup_view(setup, seat), has_begun=has_begun, is_full=is_full)
        for setup, seat, has_begun, is_full in seating.lobby(caller)
    ]
