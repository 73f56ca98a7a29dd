"""One file that moves a player's things between a browser and an installed triktrak."""

import io
from typing import Annotated

from pydantic import BaseModel, Field

from ..service import backup
from ..service.core import Caller
from ..store.backup import Restored
from .requests import Request
from .routing import Download, Routes

route = Routes()

LARGEST_BROWSER = 1 << 20  # bytes; a browser's 1,000 noted seals take a sixth of that


class NewBackup(Request):
    browser: dict[
        Annotated[str, Field(max_length=100)], Annotated[str, Field(max_length=LARGEST_BROWSER)]
    ] = Field(
        {},
        max_length=20,
        description="What the page keeps for itself. A name with `secret` in it is left out.",
    )


class Counts(BaseModel):
    added: int = 0
    updated: int = 0
    already_there: int = 0
    unreadable: int = Field(default=0, description="Damaged before the file was made, and skipped.")


class RestoreReport(BaseModel):
    series: Counts
    matches: Counts
    left_out: int = Field(description="Live tables that were not over, in a plain file of games.")
    browser: dict[str, str]

    @classmethod
    def of(cls, restored: Restored) -> "RestoreReport":
        return cls(
            series=Counts.model_validate(dict(restored.series)),
            matches=Counts.model_validate(dict(restored.matches)),
            left_out=restored.left_out,
            browser=backup.without_secrets(restored.browser),
        )


@route("POST", "/backup")
def back_up(caller: Caller, sent: NewBackup) -> Download:
    """All the local player's series, matches and drills, less live tables that are not over."""
    file = io.BytesIO()
    backup.back_up(caller, file, sent.browser)
    return Download(f"backup-{caller.service.clock.now():%Y-%m-%d}.triktrak", file.getvalue())


@route("POST", "/restore")
async def restore(caller: Caller, upload: bytes) -> RestoreReport:
    """The body is a backup, or an SQLite file of games. It is merged with what is stored."""
    return RestoreReport.of(await backup.restore(caller, io.BytesIO(upload)))
