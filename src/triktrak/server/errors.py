"""Errors as HTTP responses."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from ..api.errors import Reason, Refusal, malformed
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
    "too_many_tournaments": 429,
    "too_many_rollouts": 429,
    "too_many_unfinished_rollouts": 429,
    "address_stores_too_much": 429,
    "player_stores_too_much": 429,
    "table_too_long": 429,
    "too_many_pending": 429,
    "proxied": 403,
    "foreign_host": 403,
    "foreign_origin": 403,
    "request_too_large": 413,
    "multipart": 415,
    "engine_failed": 503,
    "disk_full": 507,
}


def refusal(error: TriktrakError, status: int | None = None) -> JSONResponse:
    status = status or _STATUS_OF_CODE.get(error.code) or _STATUS_OF_KIND.get(type(error), 422)
    return JSONResponse(Refusal(error=Reason.of(error)).model_dump(), status)


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(TriktrakError)
    async def refused(_: Request, error: TriktrakError) -> JSONResponse:
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        is_json = "json" in request.headers.get("content-type", "")
        if request.method in ("POST", "PATCH") and not is_json:
            return refusal(TriktrakError("not_json"), 415)
        return refusal(malformed(error.errors()[0]))

    @app.exception_handler(HTTPException)
    async def unroutable(request: Request, error: HTTPException) -> JSONResponse:
        cause = TriktrakError("bad_request", path=excerpt(request.url.path), reason=error.detail)
        response = refusal(cause, error.status_code)
        response.headers.update(error.headers or {})
        return response
