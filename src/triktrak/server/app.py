"""The application: the API, the board's files, and what guards them."""

import base64
import hashlib
import mimetypes
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel

from ..api import (
    backup,
    dice,
    drills,
    entering,
    hints,
    learning,
    library,
    matches,
    positions,
    progress,
    rollouts,
    search,
    seating,
    sheet,
    tables,
    trainers,
    turns,
    tutor,
)
from ..api.club import ladder, members, results, tournaments
from ..api.errors import Refusal
from ..rules.variants import BACKGAMMON
from ..service.core import Service
from ..service.limits import MOST_PLIES
from ..store.database import Database
from . import changes, devices, identity, manifest, rates
from .addresses import Addresses
from .device_watch import DeviceWatch
from .engine_process import engine_processes
from .errors import explain_errors
from .guard import LARGEST_REQUEST, LARGEST_UPLOAD, Guard
from .heartbeat import Heartbeat, SharedClock
from .routes import mount
from .store import ThreadedStore

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the pages inside the package. In a checkout they are beside `src`.
_UI = _PACKAGE / "ui" if (_PACKAGE / "ui").exists() else _PACKAGE.parents[1] / "ui"
_PAGES = (
    *("/", "/game/{key}", "/game/{key}/{number}", "/history", "/learn", "/learn/{name}"),
    *("/analyse", "/match/{key}", "/match/{key}/{number}", "/position", "/drill", "/progress"),
    *("/find", "/collections", "/collections/{key}", "/collections/{key}/drill"),
    *("/lobby", "/me", "/dice/{key}", "/rollouts", "/enter", "/enter/{key}"),
    *("/club", "/club/{tab}", "/club/{tab}/{key}", "/wall/{secret}"),
    "/turns",
)
_ROUTES = {
    "positions": (hints, positions, rollouts),
    "analysis": (matches, drills),
    "library": (search, library),
    "tables": (seating, tables, sheet, dice, tutor, turns),
    "training": (progress, trainers),
    "entering": (entering,),
    "backup": (backup,),
    "club": (members, results, ladder, tournaments),
    "pages": (learning,),
}
_DESCRIPTION = f"""\
Legal plays, hints, cube decisions, pictures, analysis and games, for backgammon and its family.

A request may have {LARGEST_REQUEST:,} bytes, and a match file {LARGEST_UPLOAD >> 20} MB (413).
A search goes to {MOST_PLIES} plies at most (422), and is refused while the engine's queue is full
(503). A server that is shared takes {rates.OF_A_PLAYER.rate.limit} requests a second
from a client, and {rates.OF_A_PLAYER.burst} at once (429). To store anything there, send
`Authorization: Bearer` and a secret of 32 to 128 lower-case hexadecimal digits.
"""

# Python takes types from Windows' registry, where they are often wrong. Browsers refuse such files.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_TYPES |= {".png": "image/png", ".html": "text/html", ".json": "application/json"}


class Health(BaseModel):
    engine_is_ready: bool


def create_app(database: Database, addresses: Addresses) -> FastAPI:
    for extension, kind in _TYPES.items():
        mimetypes.add_type(kind, extension)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        async with AsyncExitStack() as cleanup:
            store, clock = ThreadedStore(database), SharedClock(database)
            cleanup.push_async_callback(store.close)
            workers = [cleanup.enter_context(closing(each)) for each in engine_processes()]
            service = await cleanup.enter_async_context(Service(store, workers, clock))
            service.url = addresses.url
            cleanup.push_async_callback(
                Heartbeat(service, clock, database, addresses.is_shared).close
            )
            storage = rates.RateLimit(rates.STORED_BY_AN_ADDRESS, "address_stores_too_much")
            cleanup.push_async_callback((watch := DeviceWatch(database)).close)
            yield {"service": service, "addresses": addresses, "storage": storage, "devices": watch}

    # FastAPI's own pages of documentation load their scripts from elsewhere.
    app = FastAPI(
        title="triktrak",
        version=version("triktrak"),
        description=_DESCRIPTION,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    api = APIRouter(responses={"4XX": {"model": Refusal, "description": "Nothing was changed."}})
    for tag, modules in _ROUTES.items():
        for route in (route for module in modules for route in module.route):
            mount(api, route, tag)
    api.include_router(changes.router)
    api.include_router(identity.router, tags=["pages"])
    api.include_router(devices.router, tags=["pages"])
    app.include_router(api, prefix="/api")

    @app.head("/healthz", include_in_schema=False)
    @app.get("/healthz")
    async def health(request: Request) -> Health:
        """Answers once the server is up. The engine may still be compiling."""
        return Health(engine_is_ready=request.state.service.pool.is_ready(BACKGAMMON))

    page = manifest.with_links((_UI / "index.html").read_text("utf-8"))
    app.include_router(manifest.router((_UI / "icon.svg").read_text("utf-8")))

    async def board() -> HTMLResponse:
        return HTMLResponse(page)

    for path in _PAGES:
        app.add_api_route(path, board, methods=["GET", "HEAD"], include_in_schema=False)
    app.mount("/static", StaticFiles(directory=_UI))
    explain_errors(app)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard, addresses=addresses, import_map_hash=_import_map_hash(page))
    return app


def _import_map_hash(page: str) -> str:
    """Return the hash by which the policy allows the one script that must stand in the page."""
    (script,) = re.findall(r'<script type="importmap">(.*?)</script>', page, re.DOTALL)
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
