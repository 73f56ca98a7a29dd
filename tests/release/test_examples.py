"""The examples of the release's manual still run. `manual/` holds them as they were printed.

Pytest runs the Python examples there as doctests, and their output must be the same to the letter.
They round the engine's figures, so a better net does not change them. The manual prints no output
for commands or requests, so those must succeed and give the fields that its text names.
"""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from harness.dask_cluster import LocalCluster
from harness.needs import need, shared
from harness.serving import COMMAND, Member, ServerProcess
from release.stored import MATCH, kept, serve

from triktrak import read_matches

MANUAL = Path(__file__).with_name("manual")
CHANCES = "equity cubeless win draw wins losses match_win"
INFO = "rules length games players score finished details warnings"
# A FIBS board, as GNU Backgammon sends it: the opening position with a 3-1 to play.
OPENING = (
    "board:mover:opponent:0:0:0:0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0"
    ":1:3:1:3:1:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:1"
)


def lines(page, start):
    """Return what follows `start` on each line of a page that begins with it."""
    return re.findall(rf"(?m)^{re.escape(start)} (.*)$", (MANUAL / page).read_text("utf-8"))


def json_of(page):
    return re.search(r"(?s)```json\n(.*?)```", (MANUAL / page).read_text("utf-8"))[1]


def run(line):
    """Run `triktrak` with nothing to read, which ends a game, and return what it printed."""
    done = subprocess.run([*COMMAND, *shlex.split(line)], input="", capture_output=True, text=True)
    assert done.returncode == 0 and (done.stdout or line.startswith("convert")), (line, done.stderr)
    return json.loads(done.stdout) if "--json" in line else done.stdout


def lacking(answer, fields):
    return [name for name in fields.split() if name not in answer]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page",
    [
        *("readme.md", "commands.md", "files.md", "variants.md"),
        pytest.param("training.md", marks=pytest.mark.soak),
    ],
)
def test_the_commands_succeed(page):
    assert [*map(run, lines(page, "$ triktrak"))]


def test_the_json_of_the_commands_has_the_fields_that_were_named():
    Path("match.mat").write_text(MATCH)
    hint = run("hint 4HPwATDgc/ABMA 31 --json")["plays"][0]
    assert hint["play"] == "8/5 6/5" and not lacking(hint, f"id plies {CHANCES}")
    cube = run("hint 4HPwATDgc/ABMA --json")
    assert not lacking(cube, CHANCES)
    assert not lacking(cube["cube"], "action no_double double_take double_pass beavers")
    rollout = run("rollout 4HPwATDgc/ABMA 31 --games 36 --turns 1 --json")
    assert not lacking(rollout["plays"][0], "equity stderr games")
    assert not lacking(run("duel 0-ply random --games 2 --json"), "games ppg stderr wins points")
    assert not lacking(run("info match.mat --json"), INFO)
    analysis = run("analyse match.mat --json")
    assert not lacking(analysis, "totals failures") and not lacking(analysis["matches"][0], INFO)
    assert not lacking(analysis["matches"][0]["mistakes"][0], "xgid rules made best cost why")


def test_an_xg_file_is_analysed():
    shutil.copy(shared("inputs/xg-raccoon.xg"), "match.xg")
    assert "PR" in run(lines("analysis.md", "triktrak")[0])


def test_a_folder_and_a_zip_are_analysed():
    Path("club-night").mkdir()
    Path("club-night/first.mat").write_text(MATCH)
    with zipfile.ZipFile("more.zip", "w") as more:
        more.writestr(
            "second.mat", MATCH.replace("Ann", "ann_k").replace("42: 8/4 6/4", "41: 13/8")
        )
    assert "Ann" in run(lines("analysis.md", "triktrak")[1])
    assert "Ann" in Path("report.html").read_text("utf-8")


def test_the_dice_of_a_record_that_the_release_wrote_are_verified():
    stored = kept()
    answers = {each["path"]: each["answer"] for each in stored["answers"]}
    table = f"/tables/{stored['tables']['won by the score']['id']}"
    Path("match.json").write_text(json.dumps(answers[f"{table}/record.json"]))
    [line], dice = lines("dice.md", "triktrak"), answers[f"{table}/dice"]
    verdict = run(f"{line} --json".replace("SEAL", dice["seal"]).replace("SALT", dice["salts"][0]))
    assert (verdict["ok"], verdict["seal"], verdict["faults"]) == (True, dice["seal"], [])
    assert verdict["rolls"] == sum(len(game["rolls"]) for game in dice["games"])


def test_the_record_is_read():
    [match] = read_matches(json_of("files.md").encode())
    assert (match.players, match.length, match.score) == (("Ann", "Bo"), 15, (1, 10))
    assert str(match.games[0].turns[0].play) == "8/5 6/5"


def test_the_requests_are_answered(tmp_path):
    """The server's own address stands for port 1248, which may be busy."""
    curl = need("curl", shutil.which("curl"))
    Path("match.mat").write_text(MATCH)
    with serve(tmp_path / "games.sqlite") as server:
        hint, upload, table = (
            json.loads(subprocess.check_output([curl, *words], env=os.environ | {"no_proxy": "*"}))
            for line in lines("server.md", "curl")
            for words in [shlex.split(line.replace("http://127.0.0.1:1248", server.url))]
        )
        assert len(hint["plays"]) == 3 and hint["plays"][0]["play"] == "8/5 6/5"
        assert not lacking(hint["plays"][0], f"id plies {CHANCES}")
        assert upload["matches"][0]["id"] and upload["failures"] == []
        assert (table["setup"]["rules"], table["setup"]["to_points"]) == ("backgammon", 7)

        # The action is a play of 3-1, so its table starts with that roll.
        me, action = Member(server.url), json.loads(json_of("server.md"))
        key = me.post("/tables", {"start": "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"})[
            "id"
        ]
        with me.socket(key) as changes:
            assert not lacking(json.loads(changes.recv(60)), "table error engine_is_ready")
        assert me.post(f"/tables/{key}/actions", action)["version"] > action["version"]
        again = me.ask("POST", f"/tables/{key}/actions", action)
        assert again.status_code == 409 and not lacking(again.json()["error"], "code message")


def test_a_shared_server_starts():
    """It takes any free port."""
    [line] = lines("friends.md", "triktrak")
    with ServerProcess(*line.split(), "--port", 0) as server:
        assert server.http.post("/api/tables", json={}).status_code == 401
        assert Member(server.url).get("/games") == []


def test_the_external_player_answers():
    """It takes any free port, in place of 4321."""
    [line] = lines("commands.md", "triktrak")
    words = [*COMMAND, *line.replace("4321", "0").split()]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as player:
        try:
            port = int(re.search(r":(\d+)", player.stdout.readline())[1])
            with socket.create_connection(("127.0.0.1", port), 300) as connection:
                connection.sendall(f"{OPENING}\n".encode())
                assert connection.makefile().readline().strip() == "8/5 6/5"
        finally:
            player.kill()


def test_a_rollout_runs_on_a_cluster(tmp_path):
    """The cluster is on a free port, and the rollout has 36 games in place of 12,960."""
    [line] = lines("clusters.md", "triktrak")
    with LocalCluster(tmp_path) as cluster:
        cluster.add_worker()
        line = line.replace("tcp://127.0.0.1:8786", cluster.address).replace("12960", "36")
        assert "8/5 6/5" in run(line)


@pytest.mark.soak
def test_the_learner_learns():
    """It is slow, and `tests/rl` runs today's `examples/learn.py` every time."""
    out = subprocess.check_output([sys.executable, MANUAL / "learn.py"], text=True)
    first, *_, last = map(int, re.findall(r"won (\d+)%", out))
    assert last > first + 20
