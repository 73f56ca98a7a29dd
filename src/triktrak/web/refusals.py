"""Errors as responses: a status, a code for programs, and a sentence for people."""

import logging
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from ..language import say, sentence
from ..rules.errors import TriktrakError, excerpt
from ..series.errors import ConflictError
from ..service.errors import BusyError, ForbiddenError
from ..store.errors import NotFoundError, StoreError

_STATUS_OF_KIND = {
    NotFoundError: 404,
    ConflictError: 409,
    StoreError: 503,
    ForbiddenError: 403,
    BusyError: 503,
}
_STATUS_OF_CODE = {
    "no_secret": 401,
    "too_fast": 429,
    "too_many_tables": 429,
    "address_stores_too_much": 429,
    "player_stores_too_much": 429,
    "table_too_long": 429,
    "proxied": 403,
    "foreign_host": 403,
    "foreign_origin": 403,
    "request_too_large": 413,
    "multipart": 415,
    "engine_failed": 503,
    "disk_full": 507,
}


class Reason(BaseModel):
    code: str
    message: str

    @classmethod
    def of(cls, error: TriktrakError) -> "Reason":
        """A fault of the database names where that is, so it is told in full only to the log."""
        if not isinstance(error, StoreError):
            return cls(code=error.code, message=sentence(error))
        _log_once(sentence(error))
        code = error.code if error.code in ("disk_full", "damaged_game") else "other"
        return cls(code=error.code, message=say(f"store.{code}"))


@lru_cache(maxsize=8)
def _log_once(message: str) -> None:
    logging.getLogger("triktrak").error(message)


class Refusal(BaseModel):
    error: Reason


def refusal(error: TriktrakError, status: int | None = None) -> JSONResponse:
    status = status or _STATUS_OF_CODE.get(error.code) or _STATUS_OF_KIND.get(type(error), 422)
    return JSONResponse(Refusal(error=Reason.of(error)).model_dump(), status)


def malformed(fault: Mapping[str, Any]) -> TriktrakError:
    field = excerpt(".".join(map(str, fault["loc"])))
    return TriktrakError("malformed", field=field, reason=fault["msg"])


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(TriktrakError)
    async def refused(_: Request, error: TriktrakError) -> JSONResponse:
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        if request.method in ("POST", "PATCH") and "json" not in request.headers.get(
            "content-type", ""
        ):
            return refusal(TriktrakError("not_json"), 415)
        return refusal(malformed(error.errors()[0]))

    @app.exception_handler(HTTPException)
    async def unroutable(request: Request, error: HTTPException) -> JSONResponse:
        cause = TriktrakError("bad_request", path=excerpt(request.url.path), reason=error.detail)
        response = refusal(cause, error.status_code)
        response.headers.update(error.headers or {})
        return response
