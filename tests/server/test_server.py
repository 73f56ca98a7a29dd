"""The server as a process: starting, stopping, and being killed."""

import asyncio
import multiprocessing
import random
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from operator import methodcaller

import httpx
import pytest
from harness.serving import ServerProcess, first_play, wait_for
from records import SHORT
from support import uncompiled
from tables import Series

from triktrak import Position, Roll, TriktrakError
from triktrak.listening import listen
from triktrak.server.engine_process import EngineProcess
from triktrak.store.location import database_path
from triktrak.store.series import SeriesRepository
from triktrak.store.sqlite import SqliteFile

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and limits")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_bare_command_opens_the_browser_and_stops_cleanly(tmp_path, stop):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    with ServerProcess(BROWSER=str(browser)) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert wait_for(lambda: opened.exists() and opened.read_text()) == f"{server.url}/\n"
        assert server.http.get("/healthz").status_code == 200
        server.process.send_signal(stop)
        assert server.process.communicate(timeout=60) == ("", "")
        assert server.process.returncode == 0
    assert [path.name for path in database_path().parent.iterdir()] == ["games.sqlite"]


def test_the_server_stops_cleanly_during_a_deep_review():
    with ServerProcess("serve", "--port", 0) as server:
        path = (
            "/api/matches/"
            + server.http.post("/api/matches", content=SHORT).json()["matches"][0]["id"]
        )
        wait_for(lambda: server.http.post(f"{path}/deep").status_code == 204)
        assert server.http.get(path).json()["is_deepening"]
        server.process.send_signal(signal.SIGINT)
        assert server.process.communicate(timeout=60) == ("", "")
        assert server.process.returncode == 0


def test_a_busy_port_is_not_an_error():
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy = other.getsockname()[1]
        with listen("127.0.0.1", busy, or_another=True) as ours:
            assert ours.getsockname()[1] != busy


def test_connections_send_small_answers_at_once():
    with (
        listen("127.0.0.1", 0) as ours,
        socket.create_connection(ours.getsockname()),
        ours.accept()[0] as connection,
    ):
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_an_address_that_is_not_this_computers_is_named(command):
    status, _, errors = command("serve", "--host", "192.0.2.7")
    assert (status, "cannot listen on '192.0.2.7'" in errors) == (2, True)


def test_pages_and_plays_do_not_wait_for_the_compiler(repository, tmp_path):
    key = Series().save(repository)
    with ServerProcess("serve", "--port", 0, **uncompiled(tmp_path / "empty")) as server:
        table = server.http.get(f"/api/tables/{key}").json()
        server.http.post(f"/api/tables/{key}/actions", json=first_play(table)).raise_for_status()
        assert "triktrak" in server.http.get("/").text
        assert server.http.get(f"/api/tables/{key}").json()["awaited"] == "black"
        assert server.http.get("/healthz").json() == {"engine_is_ready": False}


def test_an_engine_that_dies_is_started_again():
    def ask():
        job = methodcaller("best", Position.start(), Roll(3, 1))
        with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop running in this thread
            return str(pool.submit(asyncio.run, engine.run(job)).result())

    others = set(multiprocessing.active_children())
    with closing(EngineProcess()) as engine:
        engine.is_ready()
        (process,) = set(multiprocessing.active_children()) - others
        process.kill()
        with pytest.raises(TriktrakError, match="started again"):
            ask()
        assert ask() == "8/5 6/5"


def test_a_disk_that_takes_no_more_refuses_the_action_until_it_does(repository):
    import resource

    series = Series(bot=None)
    key = series.save(repository)
    with ServerProcess("serve", "--port", 0) as server:
        action = first_play(server.http.get(f"/api/tables/{key}").json())
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
        answer = server.http.post(f"/api/tables/{key}/actions", json=action)
        assert answer.status_code == 503
        assert "cannot use its database" in answer.text and "games.sqlite" not in answer.text
        assert "games.sqlite" in server.process.stderr.readline()
        assert server.http.get(f"/api/tables/{key}").json()["version"] == 1
        assert repository.load(key) == series.table
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        assert server.http.post(f"/api/tables/{key}/actions", json=action).status_code == 200


def play_until_the_server_dies(http, key, acknowledged):
    with suppress(httpx.TransportError):
        while True:
            table = http.get(f"/api/tables/{key}").raise_for_status().json()
            if table["turn"] or table["game"]["result"]:
                start = {"kind": "start", "version": table["version"]}
                action = first_play(table) if table["turn"] else start
                answer = http.post(f"/api/tables/{key}/actions", json=action)
                table = answer.raise_for_status().json()
            acknowledged[key] = table


@pytest.mark.parametrize("kills", [3, pytest.param(50, marks=pytest.mark.soak)])
def test_kills_lose_no_acknowledged_action(kills):
    with closing(SqliteFile(database_path())) as database:
        keys = [
            Series(seed, bot=bot).save(SeriesRepository(database))
            for seed, bot in enumerate([None, None, "casual"])
        ]
    moments, acknowledged = random.Random(kills), {}
    for _ in range(kills):
        with ServerProcess("serve", "--port", 0) as server, ThreadPoolExecutor(3) as pool:
            assert_nothing_is_lost(server.http, acknowledged)
            players = [
                pool.submit(play_until_the_server_dies, server.http, k, acknowledged) for k in keys
            ]
            wait_for(partial(has_moved_on, acknowledged, keys[0], acknowledged.get(keys[0])))
            time.sleep(moments.uniform(0, 2))
            server.kill()
            assert [player.result() for player in players] == [None] * 3
    with ServerProcess("serve", "--port", 0) as server:
        assert_nothing_is_lost(server.http, acknowledged)
    print("actions:", [table["version"] for table in acknowledged.values()])
    assert acknowledged[keys[0]]["version"] > kills


def has_moved_on(acknowledged, key, before):
    return acknowledged.get(key) != before


def assert_nothing_is_lost(http, acknowledged):
    for key, seen in acknowledged.items():
        table = http.get(f"/api/tables/{key}").json()
        game = http.get(f"/api/tables/{key}/games/{seen['game']['number']}").json()
        played = len(seen["game"]["turns"])
        assert table["version"] >= seen["version"]
        assert game["turns"][:played] == seen["game"]["turns"]
        if seen["turn"]:
            assert [*game["turns"], table["turn"]][played]["roll"] == seen["turn"]["roll"]
