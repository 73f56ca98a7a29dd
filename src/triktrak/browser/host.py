"""The service in the application's worker: it answers a page's requests and its sockets."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic_core import from_json, to_json

from ..api.changes import Change, Follower
from ..api.errors import Reason
from ..api.routing import Download
from ..language import speaking
from ..rules.errors import TriktrakError
from ..service import play
from ..service.clock import Clock
from ..service.core import Caller, Service
from ..store.sqlite import SqliteFile
from .engines import EngineWorker
from .routes import PLAYING, STUDYING, call_endpoint, find_endpoint
from .runtime import Runtime
from .store import BrowserStore, locked

# The site's build puts an empty database here, which saves migrating one at the first visit.
EMPTY_DATABASE = Path(__file__).with_name("empty.sqlite")


class Reply(NamedTuple):
    content: bytes  # JSON, unless this is a file
    is_error: bool = False
    file_name: str = ""


class Host:
    def __init__(self, runtime: Runtime, path: str) -> None:
        self._runtime, self._path = runtime, Path(path)
        self._opening = asyncio.Lock()
        self._caller: Caller | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def request(self, route: str, parameters: str, body: bytes, language: str) -> Reply:
        """Answer a route like `GET /tables/{key}`. The parameters are JSON: lists of texts."""
        with speaking(language):
            try:
                caller = await self.open()
                if not (endpoint := find_endpoint(route, PLAYING)):
                    await self._load_extras()
                if not (endpoint := endpoint or find_endpoint(route, STUDYING)):
                    raise TriktrakError("needs_a_server")
                answer = await call_endpoint(caller, endpoint, from_json(parameters), bytes(body))
            except TriktrakError as error:
                return Reply(_json({"error": Reason.of(error)}), is_error=True)
        if isinstance(answer, Download):
            return Reply(answer.content, file_name=answer.name)
        return Reply(_json(answer))

    async def follow(
        self,
        key: str,
        language: str,
        receive: Callable[[], Awaitable[str | None]],
        send_text: Callable[[str], object],
    ) -> None:
        """Serve a table's socket, until `receive` gives None."""

        async def send(message: object) -> None:
            send_text(_json(message).decode())

        with speaking(language):
            try:
                room = await play.visit(caller := await self.open(), key)
                with caller.service.rooms.watching(room, caller.player) as changed:
                    await Follower(caller, room, changed, send).serve(receive)
            except TriktrakError as error:
                await send(Change(error=Reason.of(error)))

    async def open(self) -> Caller:
        """Open the database and start the service, unless that is done."""
        async with self._opening:
            if not self._caller:
                try:
                    database = await self._open_database()
                except ImportError:  # it is of an earlier version, and Alembic must migrate it
                    await self._load_extras()
                    database = await self._open_database()
                engines = [EngineWorker(self._runtime) for _ in range(self._runtime.engines)]
                service = Service(BrowserStore(database, self._runtime), engines, Clock())
                self._caller = Caller(await service.__aenter__())
                self._tasks.add(asyncio.create_task(_follow_other_tabs(service)))
            return self._caller

    async def _open_database(self) -> SqliteFile:
        async with locked(self._runtime):
            if EMPTY_DATABASE.exists() and not self._path.stat().st_size:
                self._path.write_bytes(EMPTY_DATABASE.read_bytes())
            return SqliteFile(self._path)

    async def _load_extras(self) -> None:
        if not await self._runtime.load_extras():
            raise TriktrakError("not_downloaded")


async def _follow_other_tabs(service: Service) -> None:
    while True:
        await asyncio.sleep(1)
        if watched := [key for key, room in service.rooms.items() if room.watchers]:
            with suppress(TriktrakError):  # the next action will tell of it
                await service.rooms.catch_up(await service.rooms.poll(watched))


def _json(value: object) -> bytes:
    return to_json(value, inf_nan_mode="null")
