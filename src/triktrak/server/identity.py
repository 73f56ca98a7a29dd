"""The secret by which a browser is known: keeping it in a cookie, and moving it by a link."""

from typing import Literal

from fastapi import APIRouter, Response
from fastapi.requests import HTTPConnection
from pydantic import BaseModel, Field

from ..api.club.members import FollowedLink
from ..api.requests import Request
from ..series.setup import LOCAL_PLAYER
from ..service.club import joining
from ..service.club.members import relation_to_club
from ..service.core import NOBODY, Caller
from ..service.devices import find_device
from ..service.players import (
    device_of,
    follow_link,
    is_device_of,
    new_secret,
    player_of_link,
    store_player,
)
from ..store.devices import Device
from .auth import COOKIE, TheCaller, secret_of, stored_device_in
from .guard import OWN_PATH

router = APIRouter()

_SECONDS_KEPT = 400 * 24 * 3600  # the most that browsers allow; each visit renews it


class Secret(Request):
    secret: str = ""


class LinkOwner(BaseModel):
    name: str = Field(description="The last that the link's player gave at a live table.")
    is_own: bool = Field(description="Whether the device which asks is already that player's.")


class Identity(BaseModel):
    secret: str = Field(description="That of the device which asks.")
    name: str = Field(description="The last that the player gave at a live table.")
    devices: int = Field(description="By which the player is known; 0 until anything is stored.")
    is_owner: bool = Field(description="Whether the device may back up and restore.")
    was_signed_out: bool = Field(False, description="If so, the secret is new, and no player's.")
    club: Literal["member", "visitor"] | None = Field(description="Null if none is open to them.")


@router.post("/me")
def resume(
    caller: TheCaller, kept: Secret, connection: HTTPConnection, response: Response
) -> Identity:
    """Renew the cookie. With none, it holds the secret that the browser kept, or a new one."""
    secret, device = secret_of(connection), stored_device_in(connection)
    if not secret:
        secret = kept.secret if device_of(kept.secret) else new_secret()
        device = find_device(caller, device_of(secret))
    if device and device.is_revoked:
        identity = _become(caller, new_secret(), None, connection, response)
        return identity.model_copy(update={"was_signed_out": True})
    return _become(caller, secret, device, connection, response)


@router.post("/me/link", status_code=204)
def share(caller: TheCaller) -> None:
    """Make one's secret known, so that a personal link works before anything is stored."""
    store_player(caller)


@router.post("/me/check")
def check(caller: TheCaller, link: Secret, connection: HTTPConnection) -> LinkOwner:
    """Whose a personal link is. It is refused unless its secret is that of a player here."""
    player = player_of_link(caller, link.secret)
    is_own = is_device_of(caller, player, secret_of(connection))
    return LinkOwner(name=caller.players.load(player).name, is_own=is_own)


@router.post("/me/switch")
def switch(
    caller: TheCaller, link: Secret, connection: HTTPConnection, response: Response
) -> Identity:
    """Become another device of a personal link's player, with a secret of its own."""
    secret = follow_link(caller, link.secret, secret_of(connection))
    return _become(caller, secret, find_device(caller, device_of(secret)), connection, response)


@router.post("/club/join")
def join_club(
    caller: TheCaller, link: FollowedLink, connection: HTTPConnection, response: Response
) -> Identity:
    """Follow a link into the club. A member who is being restored gets a new secret."""
    secret = joining.join(caller, link.secret, link.name) or secret_of(connection)
    return _become(caller, secret, find_device(caller, device_of(secret)), connection, response)


def _become(
    caller: Caller,
    secret: str,
    device: Device | None,
    connection: HTTPConnection,
    response: Response,
) -> Identity:
    """Set the cookie. Safari soon purges what a script has stored, but keeps a server's cookie."""
    response.set_cookie(
        COOKIE,
        secret,
        max_age=_SECONDS_KEPT,
        path=f"{connection.scope[OWN_PATH]}/api",
        secure=connection.headers.get("origin", "").startswith("https:"),
        httponly=True,
        samesite="strict",
    )
    player = device.player if device and not device.is_revoked else NOBODY
    is_owner = not connection.state.addresses.is_shared or player == LOCAL_PLAYER
    club, stored = relation_to_club(caller, player), caller.players.load(player)
    return Identity(secret=secret, is_owner=is_owner, club=club, **stored._asdict())
