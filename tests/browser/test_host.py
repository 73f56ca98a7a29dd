"""The host for browsers, run here with a stand-in for its JavaScript."""

import asyncio
import json
import pkgutil
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest
from harness.serving import first_play
from records import SHORT

import triktrak.api
from triktrak.browser import engine_worker
from triktrak.browser.host import Host
from triktrak.browser.routes import PLAYING, STUDYING


class Page:
    """A `Runtime` whose engine is in this process, and the requests that a page would send."""

    engines = 3

    def __init__(self, path):
        path.touch()
        self.host, self.is_online, self.storage_error = Host(self, str(path)), True, ""
        self.is_locked = False

    async def lock(self):
        assert not self.is_locked
        self.is_locked = True
        return ""

    async def unlock(self):
        self.is_locked = False
        return self.storage_error

    async def load_extras(self):
        return self.is_online

    async def run_job(self, job):
        await asyncio.sleep(0)
        return memoryview(engine_worker.run(job))

    async def ask(self, route, body="", language="en", **parameters):
        texts = {name: [*map(str, v if type(v) is list else [v])] for name, v in parameters.items()}
        content = body if isinstance(body, str) else json.dumps(body)
        reply = await self.host.request(route, json.dumps(texts), content.encode(), language)
        return reply if reply.file_name else json.loads(reply.content)


@pytest.fixture
def in_a_page(tmp_path):
    async def run(scenario):
        page = Page(tmp_path / "games.sqlite")
        await asyncio.wait_for(scenario(page), 300)
        (await page.host.open()).service.store.database.close()

    def call(scenario):
        with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop running in this thread
            pool.submit(asyncio.run, run(scenario)).result()

    return call


def test_the_host_knows_every_module_of_routes():
    names = [each.name for each in pkgutil.iter_modules(triktrak.api.__path__)]
    having = {name for name in names if hasattr(import_module(f"triktrak.api.{name}"), "route")}
    assert having == {*PLAYING, *STUDYING}


def test_a_table_is_followed_and_the_bot_replies(in_a_page):
    async def scenario(page):
        new = {"rules": "backgammon", "cube": False, "start": "4HPwATDgc/ABMA"}
        key, sent, heard = (
            (await page.ask("POST /tables", new))["id"],
            asyncio.Queue(),
            asyncio.Queue(),
        )
        socket = asyncio.create_task(page.host.follow(key, "en", sent.get, heard.put_nowait))
        for turns in (0, 2):
            while not (table := json.loads(await heard.get())["table"])["turn"] or (
                table["game"]["turns_left_out"] + len(table["game"]["turns"]) < turns
            ):
                pass
            sent.put_nowait(json.dumps(first_play(table)))
        sent.put_nowait(None)
        await socket
        assert (await page.ask("GET /games", only_open="true", limit=1))[0]["turns"] >= 3

    in_a_page(scenario)


def test_a_match_is_imported_reviewed_and_downloaded(in_a_page):
    async def scenario(page):
        key = (await page.ask("POST /matches", SHORT, name="a.mat"))["matches"][0]["id"]
        while not (match := await page.ask("GET /matches/{key}", key=key))["is_final"]:
            await asyncio.sleep(0.01)
        assert (match["name"], match["reviewed"]) == ("a.mat", 2)
        assert (await page.ask("GET /drills", player=["Ann", "Bo"]))["total"] >= 4
        file = await page.ask("GET /matches/{key}/file.{extension}", key=key, extension="sgf")
        assert (file.file_name, file.content[:4]) == (f"match-{key}.sgf", b"(;FF")

    in_a_page(scenario)


def test_each_refusal_names_its_cause_in_the_pages_language(in_a_page):
    async def scenario(page):
        async def code(*request, **parameters):
            return (await page.ask(*request, **parameters))["error"]["code"]

        assert await code("POST /tables", {"to_points": 0}) == "malformed"
        assert await code("GET /games", limit="many") == "malformed"
        assert await code("GET /tables/{key}/games/{number}", key="a", number="x") == "malformed"
        assert await code("POST /me", {}) == "needs_a_server"
        refusal = await page.ask("GET /tables/{key}", language="ru", key="gone")
        assert "партии" in refusal["error"]["message"]
        page.is_online = False
        assert await code("GET /matches") == "not_downloaded"
        page.storage_error = "storage_full"
        assert await code("POST /tables", {}) == "storage_full"
        assert not page.is_locked and (await page.host.open()).service.rooms == {}

    in_a_page(scenario)


def test_a_rollout_is_kept_with_its_position(in_a_page):
    async def scenario(page):
        start = {"id": "4HPwATDgc/ABMA", "roll": "31"}
        new = await page.ask("POST /rollouts", start | {"plays": ["6/2"], "games": 36, "turns": 1})
        while (await page.ask("GET /position/rollouts", **start))[0]["state"] == "queued":
            await asyncio.sleep(0.01)
        assert (await page.ask("GET /rollouts"))[0]["rows"][0]["name"] == "6/2"
        await page.ask("DELETE /rollouts/{key}", key=new["id"])
        assert await page.ask("GET /rollouts") == []

    in_a_page(scenario)
