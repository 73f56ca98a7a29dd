"""Several servers, and servers and databases that die."""

import asyncio
import json
import random
import resource
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack

import pytest
from harness.crowd import Crowd
from harness.postgres import free_port
from harness.serving import Member, ServerProcess, first_play, mover_at, play_turns, wait_for
from throttled import per_sec

from triktrak import TriktrakError
from triktrak.listening import listen
from triktrak.server.addresses import checked_url
from triktrak.server.rates import RateLimit
from triktrak.server.run import _listeners
from triktrak.store import seats


def server_on(location, port=0):
    return ServerProcess(
        "serve", "--port", port, "--database", location, "--url", "http://club.test"
    )


@pytest.mark.soak
def test_two_players_on_different_servers_finish_a_game(cluster):
    location = cluster.new_database()
    with ThreadPoolExecutor(2) as pool, ExitStack() as cleanup:
        servers = [*map(cleanup.enter_context, pool.map(server_on, [location] * 2))]
        ann, bo = (Member(server.url) for server in servers)
        key = ann.invite(bo, {"clock": "casual"}, rules="long-nardy", to_games=1)
        mover, table = mover_at(key, ann, bo)
        twins = [Member(server.url, secret=mover.secret) for server in servers] * 4
        path, play = f"/tables/{key}/actions", first_play(table)
        sent = pool.map(lambda twin: twin.ask("POST", path, play).status_code, twins)
        assert sorted(sent) == [200] + [409] * 7
        with bo.socket(key) as line:
            tables = (json.loads(text)["table"] for text in line)
            ann.post(f"/tables/{key}/say", {"phrase": "hello"})
            next(table for table in tables if table["sayings"])
            ended = play_turns(key, ann, bo)
            assert next(t for t in tables if t["is_over"])["score"] == ended["score"]
        review = ann.post(f"/tables/{key}/review")["id"]
        elsewhere = Member(bo.url, secret=ann.secret)
        wait_for(lambda: time.sleep(0.2) or elsewhere.get(f"/matches/{review}")["reviewed"])


SIZES = [(12, 1), pytest.param(1000, 1, marks=pytest.mark.soak)]


def crowd_survives(servers, location, tables, faults, fault):
    async def play():
        crowd = Crowd([each.url for each in servers], 2 if tables > 100 else 0.2)
        await crowd.sit_down(tables)
        crowd.begin()
        for _ in range(faults):
            await crowd.until_each_has_acted(2)
            await asyncio.sleep(random.Random(tables).random() / 5)
            await asyncio.to_thread(fault)
        await crowd.until_each_has_acted(2)
        await crowd.leave()
        return crowd

    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop running in this thread
        crowd = pool.submit(asyncio.run, play()).result()
    assert crowd.count_lost(location) == 0
    print("actions:", len(crowd.waits), "refused:", crowd.refusals)


@pytest.mark.both_databases
@pytest.mark.parametrize(("tables", "faults"), SIZES)
@pytest.mark.soak
def test_killing_a_server_under_load_loses_nothing(location, tables, faults):
    port = free_port()
    with ExitStack() as cleanup:
        servers = [cleanup.enter_context(server_on(location, port))]

        def kill():
            servers[0].kill()
            servers[0] = cleanup.enter_context(server_on(location, port))

        crowd_survives(servers, location, tables, faults, kill)


@pytest.mark.parametrize(("tables", "faults"), SIZES)
@pytest.mark.soak
def test_nor_does_a_crash_of_the_database(cluster, tables, faults):
    def crash():
        cluster.crash()
        time.sleep(1)
        cluster.start()

    location = cluster.new_database()
    with server_on(location) as first, server_on(location) as second:
        crowd_survives([first, second], location, tables, faults, crash)


def test_a_waiting_crowd_is_let_in_within_a_few_rounds_of_the_loop():
    uvloop, inside = pytest.importorskip("uvloop"), []

    def let_in():
        inside.append(asyncio.Protocol())
        return inside[-1]

    async def count_rounds(listener):
        loop, rounds = asyncio.get_running_loop(), 0
        async with AsyncExitStack() as cleanup:
            for each in _listeners(listener):
                await cleanup.enter_async_context(await loop.create_server(let_in, sock=each))
            for _ in range(100):
                cleanup.enter_context(socket.create_connection(listener.getsockname()))
            while len(inside) < 100:
                rounds += 1
                await asyncio.sleep(0)
        return rounds

    with listen("127.0.0.1", 0) as listener, ThreadPoolExecutor(1) as pool:
        assert pool.submit(uvloop.run, count_rounds(listener)).result() <= 10


@pytest.mark.both_databases
def test_time_passes_only_while_some_server_beats(repository, monkeypatch):
    def beat_at(moment):
        monkeypatch.setattr(seats, "now", lambda: 1_800_000_000_000 + moment)
        return seats.SeatRepository(repository.database).beat()

    moments = [0, 1000, 1300, 2000, 3_600_000, 3_601_000, 3_500_000, 3_501_000]
    assert [*map(beat_at, moments)] == [0, 1000, 1300, 2000, 2000, 3000, 3000, 4000]
    # A second server's clock is 0.9 s behind.
    skewed = [3_502_000, 3_501_200, 3_503_000, 3_502_200, 3_504_000]
    assert [*map(beat_at, skewed)] == [5000, 5000, 6000, 6000, 7000]


def test_a_database_that_cannot_be_reached_is_named_without_its_password(command):
    url = f"postgresql://club:hunter2@127.0.0.1:{free_port()}/games"
    status, _, errors = command("serve", "--port", 0, "--database", url)
    assert (status, "cannot use the database" in errors, "hunter2" in errors) == (2, True, False)


def test_an_allowance_comes_back_with_time(monkeypatch):
    def granted(moment):
        monkeypatch.setattr(time, "time", lambda: moment)
        for count in range(99):
            try:
                rate.spend("ann")
            except TriktrakError:
                return count
        return None

    rate = RateLimit(per_sec(2, burst=5))
    assert [granted(moment) for moment in (0, 0, 1, 100)] == [5, 0, 2, 5]


def test_an_address_is_written_as_a_browser_writes_it():
    assert checked_url(" HTTPS://Club.Example:443/ ") == "https://club.example"
    assert checked_url("http://[::1]:80") == "http://[::1]"
    assert checked_url("http://нарды.example:1248") == "http://xn--80aizn0d.example:1248"
    for text in ("club.example", "ftp://x", "https://x/nardy", "http://x:port", "http://a@x", ""):
        with pytest.raises(TriktrakError, match="an address with no path"):
            checked_url(text)
