"""The application: the API, the board's files, and what guards them."""

import base64
import hashlib
import mimetypes
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel

from ..store.database import Database
from .guard import LARGEST_REQUEST, LARGEST_UPLOAD, Guard
from .hall import Hall
from .limits import MOST_PLIES, OF_A_VISITOR
from .porter import Porter
from .reach import Reach
from .refusals import Refusal, explain_errors
from .reviewer import Reviewer
from .routes import (
    changes,
    dice,
    drills,
    hints,
    identity,
    learning,
    matches,
    positions,
    seating,
    tables,
    tutor,
)
from .routes.common import TheHall
from .visitors import Door

_STATIC = Path(__file__).parents[3] / "ui"
_PAGES = (
    *("/", "/game/{key}", "/game/{key}/{number}", "/history", "/learn", "/learn/{name}"),
    *("/analyse", "/match/{key}", "/match/{key}/{number}", "/position", "/drill", "/progress"),
    *("/lobby", "/me", "/dice/{key}"),
)
_ROUTES = {
    "positions": (hints, positions),
    "analysis": (matches, drills),
    "tables": (seating, tables, changes, dice, tutor),
    "pages": (learning, identity),
}
_DESCRIPTION = f"""\
Legal plays, hints, cube decisions, pictures, analysis and games, for backgammon and its family.

A request may have {LARGEST_REQUEST:,} bytes, and a match file {LARGEST_UPLOAD >> 20} MB (413).
A search goes to {MOST_PLIES} plies at most (422), and is refused while the engine's queue is full
(503). A server that is shared takes {OF_A_VISITOR.a_second} requests a second from a client, and
{OF_A_VISITOR.at_once} at once (429). To store anything there, send `Authorization: Bearer` and a
secret of 32 to 128 lower-case hexadecimal digits.
"""

# Python takes types from Windows' registry, where they are often wrong. Browsers refuse such files.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_TYPES |= {".png": "image/png", ".html": "text/html", ".json": "application/json"}


class Health(BaseModel):
    engine_is_ready: bool


def create_app(database: Database, reach: Reach) -> FastAPI:
    for extension, kind in _TYPES.items():
        mimetypes.add_type(kind, extension)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        hall, door = Hall(database), Door(database, reach.is_shared)
        reviewer, porter = Reviewer(hall), Porter(hall, reach.is_shared)
        try:
            yield {"hall": hall, "reviewer": reviewer, "door": door, "reach": reach}
        finally:
            reviewer.stop()
            await porter.close()
            await hall.close()
            await reviewer.stopped()

    # FastAPI's own pages of documentation load their scripts from elsewhere.
    app = FastAPI(
        title="triktrak",
        version=version("triktrak"),
        description=_DESCRIPTION,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    refusals = {"model": Refusal, "description": "Refused, and nothing was changed."}
    for tag, modules in _ROUTES.items():
        for routes in modules:
            app.include_router(
                routes.router, prefix="/api", tags=[tag], responses={"4XX": refusals}
            )

    @app.head("/healthz", include_in_schema=False)
    @app.get("/healthz")
    async def health(hall: TheHall) -> Health:
        """Answers once the server is up. The engine may still be compiling."""
        return Health(engine_is_ready=hall.engine.is_ready())

    page = (_STATIC / "index.html").read_text("utf-8")

    async def board() -> HTMLResponse:
        return HTMLResponse(page)

    for path in _PAGES:
        app.add_api_route(path, board, methods=["GET", "HEAD"], include_in_schema=False)
    app.mount("/static", StaticFiles(directory=_STATIC))
    explain_errors(app)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard, reach=reach, import_map_hash=_import_map_hash(page))
    return app


def _import_map_hash(page: str) -> str:
    """The one script that must stand in the page is allowed by its hash."""
    (script,) = re.findall(r'<script type="importmap">(.*?)</script>', page, re.DOTALL)
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
