"""What is known of each device: its kind, when it was last seen, and whether it is revoked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from ..series.setup import LOCAL_PLAYER
from .club.schema import member_players
from .database import Database
from .players import IS_IN_USE, enrol
from .schema import devices

_IDS_IN_A_QUERY = 1000
# Every request runs this one, so it is built once.
_BY_ID = sa.select(devices).filter_by(id=sa.bindparam("id"))


class Device(NamedTuple):
    id: str
    player: str
    label: str | None = None
    seen: int | None = None
    is_revoked: bool | None = None


@dataclass(frozen=True)
class DeviceRepository:
    database: Database

    def find(self, device: str) -> Device | None:
        with self.database.reading() as connection:
            row = connection.execute(_BY_ID, {"id": device}).first()
        return Device(**row._asdict()) if row else None

    def of_player(self, player: str) -> list[Device]:
        """List those that are not revoked, the last seen first.

        A member with whom a duplicate was merged is several players, and has the devices of all.
        Those of the server's owner are left to the owner.
        """
        member = sa.select(member_players.c.member).filter_by(player=player).scalar_subquery()
        merged = sa.select(member_players.c.player).filter_by(member=member)
        players = {row["player"] for row in self.database.rows(merged)} - {LOCAL_PLAYER} | {player}
        query = sa.select(devices).where(devices.c.player.in_(players), IS_IN_USE)
        order = sa.func.coalesce(devices.c.seen, 0).desc(), devices.c.id
        return [Device(**row) for row in self.database.rows(query.order_by(*order))]

    def revoked_among(self, ids: Sequence[str]) -> list[str]:
        revoked = sa.select(devices.c.id).filter_by(is_revoked=True)
        parts = (ids[at : at + _IDS_IN_A_QUERY] for at in range(0, len(ids), _IDS_IN_A_QUERY))
        with self.database.reading() as connection:
            return [
                device
                for part in parts
                for device in connection.scalars(revoked.where(devices.c.id.in_(part)))
            ]

    def revoke(self, device: Device) -> None:
        with self.database.writing() as connection:
            enrol(self.database, connection, device.player)
            connection.execute(devices.update().filter_by(id=device.id), {"is_revoked": True})

    def note_seen(self, labels: Mapping[str, str], time: int) -> None:
        update = devices.update().filter_by(id=sa.bindparam("device"))
        rows = [{"device": key, "label": label, "seen": time} for key, label in labels.items()]
        with self.database.writing() as connection:
            connection.execute(update, rows)
