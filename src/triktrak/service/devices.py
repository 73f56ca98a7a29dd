"""Listing and revoking a player's devices, and passing noted seals between them."""

import hashlib
from collections.abc import Mapping
from typing import Any

from ..store.devices import Device, DeviceRepository
from ..store.errors import NotFoundError
from ..store.seals import SealRepository
from . import limits
from .core import NOBODY, Caller
from .errors import ForbiddenError


def handle_of(device: Device) -> str:
    """Return what answers call a device. Its ID must stay hidden, as it may be its player's."""
    return hashlib.sha256(f"handle:{device.id}".encode()).hexdigest()[:16]


def find_device(caller: Caller, device: str) -> Device | None:
    return _devices(caller).find(device)


def devices_beside(caller: Caller, asker: str) -> list[Device]:
    """List the device that asks, and then its player's others."""
    own = _devices(caller).find(asker) or Device(asker, asker)
    if asker == NOBODY or own.is_revoked:
        raise ForbiddenError("no_secret")
    caller.require_secret()
    return [own, *(each for each in _devices(caller).of_player(own.player) if each.id != asker)]


def revoke(caller: Caller, asker: str, handle: str) -> None:
    """Revoke one of the player's devices, which may be the one that asks."""
    named = [each for each in devices_beside(caller, asker) if handle_of(each) == handle]
    if not named:
        raise NotFoundError("no_such_device")
    # A stored device takes no more room, so no limit may keep it from being revoked.
    if caller.charge and not _devices(caller).find(asker):
        caller.charge(limits.BYTES_OF_AN_ACTION)
    _devices(caller).revoke(named[0])


def keep_notes(caller: Caller, notes: Mapping[str, Mapping[str, str]]) -> None:
    """Store notes by their series. Only a browser has the key that signed them."""
    seals = _seals(caller)
    if not notes:
        return
    if caller.charge:
        caller.charge(len(notes) * limits.BYTES_OF_A_SEAL)
    seals.save(notes, limits.NOTED_SEALS)


def note_on(caller: Caller, series: str) -> dict[str, Any] | None:
    return _seals(caller).find(series)


def _devices(caller: Caller) -> DeviceRepository:
    return DeviceRepository(caller.service.store.database)


def _seals(caller: Caller) -> SealRepository:
    caller.require_secret()
    return SealRepository(caller.service.store.database, caller.player)
