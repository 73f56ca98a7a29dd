"""Who is asking. A browser holds a secret, and is known by its hash."""

import asyncio
import hashlib
import re
import secrets
from dataclasses import dataclass

from starlette.requests import HTTPConnection

from ..rules.game import Colour
from ..series.table import Table
from ..service.errors import ForbiddenError
from ..store import player_rows
from ..store.database import Database
from ..store.errors import NotFoundError
from ..store.names import LOCAL_PLAYER

COOKIE = "triktrak"

_SECRET = re.compile(r"[0-9a-f]{32,128}")
_NOBODY = ""


@dataclass(frozen=True)
class Visitor:
    owner: str  # of games at one screen, and of matches and drills
    holder: str  # of seats at live tables
    address: str | None = None  # of a stranger, whose storing is limited

    def known(self) -> "Visitor":
        if self.owner == _NOBODY:
            raise ForbiddenError("no_secret")
        return self

    def check_access(self, table: Table) -> Table:
        """Another player's private table seems not to be there."""
        if not (table.setup.live or table.setup.owner == self.owner):
            raise NotFoundError("no_such_game")
        return table

    def colours(self, table: Table) -> list[Colour]:
        """Those for which this visitor may act."""
        if table.setup.live:
            return [colour for colour, player in table.holders.items() if player == self.holder]
        return list(Colour) if table.setup.owner == self.owner else []


class Door:
    """While the server is private, every browser is the local player's, but holds its own seats."""

    def __init__(self, database: Database, is_shared: bool) -> None:
        self.is_shared = is_shared
        self._database = database

    async def visitor(self, connection: HTTPConnection) -> Visitor:
        key = key_of(connection)
        if not self.is_shared:
            return Visitor(LOCAL_PLAYER, key or LOCAL_PLAYER)
        # Asked each time, since another server may have revoked the owner's link.
        if await asyncio.to_thread(player_rows.is_local_key, self._database, key):
            return Visitor(LOCAL_PLAYER, LOCAL_PLAYER)
        return Visitor(key, key, connection.client.host if connection.client else "")


def secret_of(connection: HTTPConnection) -> str:
    bearer = connection.headers.get("authorization", "").partition("Bearer ")[2]
    secret = bearer or connection.cookies.get(COOKIE, "")
    return secret if is_secret(secret) else ""


def is_secret(text: str) -> bool:
    return bool(_SECRET.fullmatch(text))


def key_of(connection: HTTPConnection) -> str:
    return hashed(secret) if (secret := secret_of(connection)) else _NOBODY


def new_secret() -> str:
    return secrets.token_hex(16)


def new_local_secret(database: Database) -> str:
    """Any earlier one no longer opens the local player's games."""
    player_rows.replace_local_keys(database, hashed(secret := new_secret()))
    return secret


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:32]
