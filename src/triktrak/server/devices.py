"""The routes for a player's devices, and for the noted seals that follow them."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter
from fastapi.requests import HTTPConnection
from pydantic import BaseModel, Field

from ..api.requests import Request
from ..service import devices
from ..store.database import now, time_of
from .auth import TheCaller, device_in, user_agent_of
from .device_watch import label_of

router = APIRouter()

Hash = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class DeviceView(BaseModel):
    handle: str
    label: str = Field(description="Its system and browser, as far as they are known.")
    seen: datetime | None = Field(description="To within five minutes; null if it is not known.")
    is_this: bool = Field(description="Whether it is the device which asks.")
    has_other_games: bool = Field(description="Whether it came by the merging of two members.")


class SealNote(Request):
    table: str = Field(pattern="^[0-9a-f]{1,64}$")
    seal: Hash
    salt: str = Field(pattern="^[0-9a-f]{16,64}$")
    mac: Hash = Field(description="Under a key that only the player's browsers hold.")


class SealNotes(Request):
    notes: list[SealNote] = Field(max_length=50)


@router.get("/me/devices")
def list_devices(caller: TheCaller, connection: HTTPConnection) -> list[DeviceView]:
    """The device which asks, and then its player's others, the last seen first."""
    own, *others = devices.devices_beside(caller, device_in(connection))
    own = own._replace(label=label_of(user_agent_of(connection)), seen=now())
    return [
        DeviceView(
            handle=devices.handle_of(each),
            label=each.label or "",
            seen=time_of(each.seen) if each.seen else None,
            is_this=each is own,
            has_other_games=each.player != own.player,
        )
        for each in (own, *others)
    ]


@router.delete("/me/devices/{key}", status_code=204)
def revoke_device(caller: TheCaller, key: str, connection: HTTPConnection) -> None:
    """Sign out the device with this handle. Its secret and its personal link stop working."""
    devices.revoke(caller, device_in(connection), key)


@router.post("/me/seals", status_code=204)
def keep_seals(caller: TheCaller, sent: SealNotes) -> None:
    """Keep noted seals for one's other devices. The first note of a table stands."""
    devices.keep_notes(caller, {n.table: n.model_dump(exclude={"table"}) for n in sent.notes})


@router.get("/me/seals")
def noted_seal(caller: TheCaller, table: str) -> SealNote | None:
    """What one's devices noted of a table's seal, or null."""
    if not (note := devices.note_on(caller, table)):
        return None
    return SealNote(table=table, seal=note["seal"], salt=note["salt"], mac=note["mac"])
