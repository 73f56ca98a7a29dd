"""Who is asking. A browser holds a secret, and is known by its hash."""

import asyncio
import hashlib
import re
import secrets
from dataclasses import dataclass
from functools import lru_cache

from starlette.requests import HTTPConnection

from ..rules.errors import ForbiddenError, NotFoundError
from ..rules.game import Colour
from ..store import seat_rows
from ..store.database import Database
from ..store.names import LOCAL_PLAYER
from ..table.table import Table

_SECRET = re.compile(r"[0-9a-f]{32,128}")
_NOBODY = ""


@dataclass(frozen=True)
class Visitor:
    owner: str  # of games at one screen, and of matches and drills
    holder: str  # of seats at live tables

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
        self._is_local = lru_cache(maxsize=20_000)(lambda k: seat_rows.is_local_key(database, k))

    async def visitor(self, connection: HTTPConnection) -> Visitor:
        key = key_of(connection)
        if not self.is_shared:
            return Visitor(LOCAL_PLAYER, key or LOCAL_PLAYER)
        is_local = await asyncio.to_thread(self._is_local, key)
        return Visitor(LOCAL_PLAYER, LOCAL_PLAYER) if is_local else Visitor(key, key)


def key_of(connection: HTTPConnection) -> str:
    bearer = connection.headers.get("authorization", "").partition("Bearer ")[2]
    secret = bearer or connection.cookies.get("triktrak", "")
    return _hashed(secret) if _SECRET.fullmatch(secret) else _NOBODY


def new_local_secret(database: Database) -> str:
    secret = secrets.token_hex(16)
    seat_rows.add_local_key(database, _hashed(secret))
    return secret


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:32]
