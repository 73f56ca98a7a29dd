"""Who is calling. A browser or a program holds a secret, and is known by its hash."""

from functools import partial
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from ..series.setup import LOCAL_PLAYER
from ..service.core import NOBODY, Caller, Service
from ..service.players import device_of
from ..store.devices import Device, DeviceRepository
from .rates import LOOPBACK

COOKIE = "triktrak"
_DEVICE, _STORED = "triktrak.device", "triktrak.stored_device"  # keys of the scope


def secret_of(connection: HTTPConnection) -> str:
    bearer = connection.headers.get("authorization", "").partition("Bearer ")[2]
    secret = bearer or connection.cookies.get(COOKIE, "")
    return secret if device_of(secret) else ""


def user_agent_of(connection: HTTPConnection) -> str:
    return connection.headers.get("user-agent", "")


def device_in(connection: HTTPConnection) -> str:
    """Return the device that `caller_of` found: NOBODY if it has no secret, or is revoked."""
    device: str = connection.scope[_DEVICE]
    return device


def stored_device_in(connection: HTTPConnection) -> Device | None:
    """Return the row that `caller_of` read, even that of a revoked device."""
    stored: Device | None = connection.scope[_STORED]
    return stored


async def caller_of(connection: HTTPConnection) -> Caller:
    service: Service = connection.state.service
    device, devices = device_of(secret_of(connection)), DeviceRepository(service.store.database)
    # The database is asked each time, since another server may have revoked the device.
    stored = await service.store.call(devices.find, device) if device else None
    player = stored.player if stored else device
    if stored and stored.is_revoked:
        player = device = NOBODY
    elif stored and connection.state.addresses.is_shared:
        connection.state.devices.see(stored, user_agent_of(connection))
    connection.scope[_DEVICE], connection.scope[_STORED] = device, stored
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
