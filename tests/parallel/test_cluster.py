import json
import pickle
import socket
import subprocess
import threading
from concurrent.futures import CancelledError

import pytest
from harness.dask_cluster import LocalCluster
from harness.serving import COMMAND, wait_for
from records import random_record
from support import START, need_gnubg

from triktrak import ClusterError, Position, Roll, Trials
from triktrak.engine.loader import shipped_net
from triktrak.engine.net import Net
from triktrak.engine.search import Search
from triktrak.formats.match_files import write_record
from triktrak.parallel import cluster as remote
from triktrak.parallel.backend import open_workers
from triktrak.rules.variants import BACKGAMMON


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with LocalCluster(tmp_path_factory.mktemp("dask")) as cluster:
        yield cluster


@pytest.fixture
def dask(running):
    while len(running.workers) < 2:
        running.add_worker()
    return running


def jobs_done(dask):
    return sum(dask.client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def assert_alike(command, dask, *line):
    here = command(*line, "--json")
    assert here[0] == 0
    assert command(*line, "--json", "--scheduler", dask.address)[:2] == here[:2]


@pytest.mark.parametrize(
    "line",
    [
        f"rollout {START} 31 --games 400 --turns 2 --stderr 0.002",
        "rollout XGID=-BBB--B-------------bb-bb-:0:0:1:00:1:3:0:7:10 --games 80 --plies 1",
        "duel casual random --games 131 --rules triktrak --keep-luck",
        "duel 0-ply expert --games 3 --match 2",
    ],
)
def test_a_seed_gives_the_same_answer_as_on_one_machine(command, dask, line):
    assert_alike(command, dask, *line.split(), "--seed", 5)


def test_workers_start_a_gnubg_of_their_own(command, dask):
    need_gnubg()
    assert_alike(command, dask, "duel", "0-ply", "gnubg", "--games", 4, "--seed", 1)


def test_analysis_is_the_same_and_a_bad_file_stops_nothing(command, dask, engine, tmp_path):
    paths = [tmp_path / name for name in ("a.mat", "missing.mat", "b.mat")]
    for seed, path in enumerate(paths[::2]):
        path.write_text(write_record(random_record(seed, engine=engine, length=3), "mat"), "utf-8")
    line = ("analyse", *paths, "--plies", 1, "--json")
    status, out, _ = command(*line, "--scheduler", dask.address)
    assert (status, out) == command(*line)[:2]
    assert [len(json.loads(out)[part]) for part in ("matches", "failures")] == [2, 1]


def test_a_worker_that_dies_changes_nothing_and_a_new_one_joins_in(dask, engine):
    def report(found):
        if found.games == 72:
            dask.kill_a_worker()
            dask.add_worker()
            dask.kill_a_worker()

    start, trials = Position.start(), Trials(720, turns=4, seed=3)
    found = engine.rollout(start, trials, report=report, scheduler=dask.address)
    assert len(dask.workers) == 1
    assert found == engine.rollout(start, trials)


def test_the_workers_play_the_games_of_a_training_run(command, dask, tmp_path):
    before, out = jobs_done(dask), tmp_path / "net.safetensors"
    line = ("train", "--minutes", 0.02, "--from", "backgammon", "--out", out)
    assert command(*line, "--scheduler", dask.address)[0] == 0
    assert Net.load(out).recipe[-1]["games"] == 4 * (jobs_done(dask) - before) > 0


def test_other_code_on_a_worker_is_refused(dask, monkeypatch):
    monkeypatch.setattr(remote, "_own_hash", lambda: "another")
    with (
        open_workers(1, dask.address) as workers,
        pytest.raises(ClusterError, match="this very triktrak"),
    ):
        list(workers.map(abs, [1]))


@pytest.mark.soak
def test_a_scheduler_that_dies_costs_one_line_and_not_the_games_so_far(tmp_path):
    with LocalCluster(tmp_path) as dask:
        dask.add_worker()
        line = [*COMMAND, "rollout", START, "--games", "999999", "--turns", "1", "--json"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen([*line, "--scheduler", dask.address], **pipes) as process:
            wait_for(lambda: jobs_done(dask) > 10)
            dask.scheduler.kill()
            out, errors = process.communicate(timeout=120)
    assert errors.endswith("triktrak: the connection to the scheduler was lost\n")
    assert (process.returncode, "Traceback" in errors) == (2, False)
    assert 0 < json.loads(out)["games"] < 999_999


def test_waiting_for_a_worker_can_be_cancelled_and_has_an_end(engine, monkeypatch, tmp_path):
    with LocalCluster(tmp_path) as dask:
        (cancel := threading.Event()).set()
        with pytest.raises(CancelledError):
            engine.rollout(Position.start(), cancel=cancel, scheduler=dask.address)
        monkeypatch.setattr(remote, "_SECONDS_FOR_A_WORKER", 0)
        with pytest.raises(ClusterError, match="has no workers"):
            engine.rollout(Position.start(), scheduler=dask.address)


def test_an_address_with_no_scheduler_is_named(command, monkeypatch):
    monkeypatch.setattr(remote, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert "no Dask scheduler answers" in command("rollout", START, "--scheduler", address)[2]
    for address in ("", "http://127.0.0.1:1", "127.0.0.1:port", "127.0.0.1:99999"):
        status, _, errors = command("duel", "random", "random", "--scheduler", address)
        assert (status, "like tcp://" in errors) == (2, True)


def test_a_search_travels_without_its_tables(engine):
    search = Search(shipped_net(BACKGAMMON), BACKGAMMON)
    assert len(pickle.dumps(search)) < 2 * sum(
        each.nbytes for each in search.net.tensors().values()
    )
    engine.best(Position.start(), Roll(2, 1))
    assert len(pickle.dumps(engine)) < 1000
