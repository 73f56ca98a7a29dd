"""The stored players, and the devices by which they are known."""

from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from ..series.setup import LOCAL_PLAYER
from .database import Database
from .schema import devices, metadata, players

IS_IN_USE = devices.c.is_revoked.is_not(True)  # the column may be null


class Player(NamedTuple):
    name: str  # the last that they gave at a live table
    devices: int


@dataclass(frozen=True)
class PlayerRepository:
    database: Database

    def owner_of(self, device: str) -> str | None:
        """Return the player of a device, unless that is unknown or revoked."""
        owner = sa.select(devices.c.player).filter_by(id=device).where(IS_IN_USE)
        found: str | None = self.database.value(owner)
        return found

    def load(self, player: str) -> Player:
        name = self.database.value(sa.select(players.c.name).filter_by(id=player))
        count = sa.select(sa.func.count()).where(devices.c.player == player, IS_IN_USE)
        return Player(name or "", self.database.value(count))

    def save(self, player: str, device: str = "") -> None:
        """Store a player, with another device if one is given."""
        with self.database.writing() as connection:
            enrol(self.database, connection, player)
            if device:
                add_device(connection, player, device)

    def replace_local_devices(self, device: str) -> None:
        with self.database.writing() as connection:
            revoke_devices(connection, LOCAL_PLAYER)
            add_device(connection, LOCAL_PLAYER, device)

    def has_games(self, player: str) -> bool:
        tables = (table for table in metadata.tables.values() if "owner" in table.c)
        owned = (sa.exists().where(table.c.owner == player) for table in tables)
        return bool(self.database.value(sa.select(sa.or_(*owned))))


def enrol(database: Database, connection: sa.Connection, player: str, name: str = "") -> None:
    """Store a player who is new, with their first device. Note their name, if one is given."""
    if not connection.scalar(sa.select(players.c.id).filter_by(id=player)):
        for table, row in ((players, {"id": player}), (devices, {"id": player, "player": player})):
            connection.execute(database.insert(table).on_conflict_do_nothing(), row)
    if name:
        connection.execute(players.update().filter_by(id=player), {"name": name})


def add_device(connection: sa.Connection, player: str, device: str) -> None:
    connection.execute(devices.insert(), {"id": device, "player": player})


def revoke_devices(connection: sa.Connection, player: str) -> None:
    connection.execute(devices.update().filter_by(player=player), {"is_revoked": True})
