"""Backing up and restoring the local player's things."""

from collections.abc import Mapping
from typing import BinaryIO

from ..series.setup import LOCAL_PLAYER
from ..store.backup import BackupRepository, Contents, Restored
from .core import Caller
from .errors import ForbiddenError


def require_local_player(caller: Caller) -> None:
    """Raise for anybody else. A backup shows the seeds of games, and a restore can forge them."""
    if caller.owner != LOCAL_PLAYER:
        raise ForbiddenError("owner_only")


def back_up(caller: Caller, file: BinaryIO, browser: Mapping[str, str]) -> Contents:
    return _repository(caller).back_up(file, without_secrets(browser))


async def restore(caller: Caller, file: BinaryIO) -> Restored:
    """Merge a backup into what is stored, tell the open tables, and go on with any analysis."""
    service = caller.service
    restored = await service.store.call(_repository(caller).restore, file)
    await service.rooms.catch_up(restored.updated_series)
    service.reviews.wake(caller.owner)
    service.rollouts.wake(caller.owner)
    return restored


def without_secrets(browser: Mapping[str, str]) -> dict[str, str]:
    """Leave out a browser's secret, which a backup must neither give away nor replace."""
    return {name: text for name, text in browser.items() if "secret" not in name.lower()}


def _repository(caller: Caller) -> BackupRepository:
    require_local_player(caller)
    return BackupRepository(caller.service.store.database, caller.owner, caller.player)
