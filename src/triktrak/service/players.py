"""Players and their devices. A device holds a secret, of which only the hash is stored."""

import hashlib
import re
import secrets

from ..store.club.members import present_member_of
from ..store.errors import NotFoundError
from ..store.players import PlayerRepository
from . import limits
from .core import NOBODY, Caller


def new_secret() -> str:
    return secrets.token_hex(16)


def device_of(secret: str) -> str:
    """Return the ID of the device that holds a secret; NOBODY if the text is no secret."""
    is_secret = re.fullmatch(r"[0-9a-f]{32,128}", secret)
    return hashlib.sha256(secret.encode()).hexdigest()[:32] if is_secret else NOBODY


def store_player(caller: Caller) -> None:
    """Store the caller, so that their personal link works before they have any games."""
    caller.require_secret()
    if caller.charge:
        caller.charge(limits.BYTES_OF_AN_ACTION)
    caller.players.save(caller.player)


def member_name(caller: Caller) -> str | None:
    """Return the name under which the caller sits at any table, if they are in the club."""
    with caller.service.store.database.reading() as connection:
        member = present_member_of(connection, caller.player)
    return member.name if member else None


def player_of_link(caller: Caller, secret: str) -> str:
    if not (player := caller.players.owner_of(device_of(secret))):
        raise NotFoundError("unknown_link")
    return player


def is_device_of(caller: Caller, player: str, secret: str) -> bool:
    return caller.players.owner_of(device_of(secret)) == player


def follow_link(caller: Caller, secret: str, held: str = "") -> str:
    """Add a device to the player of a personal link, and return the new device's own secret.

    A device that is already that player's keeps the secret that it `held`, and is not added again.
    """
    player, own = player_of_link(caller, secret), new_secret()
    if is_device_of(caller, player, held):
        return held
    if caller.charge:
        caller.charge(limits.BYTES_OF_AN_ACTION)
    caller.players.save(player, device=device_of(own))
    return own


def new_local_link(players: PlayerRepository) -> str:
    """Return a secret that opens the local player's games. Their other devices are revoked."""
    players.replace_local_devices(device_of(secret := new_secret()))
    return secret
