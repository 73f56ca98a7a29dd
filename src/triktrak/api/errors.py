"""Errors as answers: a code for programs, and a sentence for people."""

import logging
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

from ..engine.host import IN_BROWSER
from ..language import say, sentence
from ..rules.errors import TriktrakError, excerpt
from ..store.errors import StoreError


class Reason(BaseModel):
    code: str
    message: str

    @classmethod
    def of(cls, error: TriktrakError) -> "Reason":
        """A fault of the database names where that is, so it is told in full only to the log."""
        if not (isinstance(error, StoreError) and "path" in error.values):
            return cls(code=error.code, message=sentence(error))
        _log_once(sentence(error))
        if IN_BROWSER and error.code != "damaged_game":  # the other messages speak of a server
            code = "storage_full" if error.code == "disk_full" else "storage_failed"
            return cls(code=error.code, message=sentence(StoreError(code)))
        code = error.code if error.code in ("disk_full", "damaged_game") else "other"
        return cls(code=error.code, message=say(f"store.{code}"))


@lru_cache(maxsize=8)
def _log_once(message: str) -> None:
    logging.getLogger("triktrak").error(message)


class Refusal(BaseModel):
    error: Reason


def malformed(fault: Mapping[str, Any]) -> TriktrakError:
    field = excerpt(".".join(map(str, fault["loc"])))
    return TriktrakError("malformed", field=field, reason=fault["msg"])
