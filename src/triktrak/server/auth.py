"""Who is calling. A browser or a program holds a secret, and is known by its hash."""

from functools import partial
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from ..series.setup import LOCAL_PLAYER
from ..service.core import Caller, Service
from ..service.players import device_of
from ..store.players import PlayerRepository
from .rates import LOOPBACK

COOKIE = "triktrak"


def secret_of(connection: HTTPConnection) -> str:
    bearer = connection.headers.get("authorization", "").partition("Bearer ")[2]
    secret = bearer or connection.cookies.get(COOKIE, "")
    return secret if device_of(secret) else ""


async def caller_of(connection: HTTPConnection) -> Caller:
    service: Service = connection.state.service
    device, players = device_of(secret_of(connection)), PlayerRepository(service.store.database)
    # The database is asked each time, since another server may have revoked the device.
    stored = await service.store.call(players.owner_of, device) if device else None
    player = stored or device
    if not connection.state.addresses.is_shared:
        # Every browser then has the local player's games, but holds its own seats.
        return Caller(
            service, LOCAL_PLAYER, (device if player == LOCAL_PLAYER else player) or LOCAL_PLAYER
        )
    if player == LOCAL_PLAYER:
        return Caller(service)
    address = connection.client.host if connection.client else ""
    charge = partial(connection.state.storage.spend, address)
    return Caller(
        service, player, player, address, (lambda _: None) if address in LOOPBACK else charge
    )


TheCaller = Annotated[Caller, Depends(caller_of)]
