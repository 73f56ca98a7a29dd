import json
import subprocess
import sys

import pytest
from harness.serving import COMMAND
from support import START

XGID = "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


@pytest.mark.parametrize("arguments", [(START, 31), (START, "1-3"), (XGID,), (f"XGID={XGID}",)])
def test_hint_ranks_the_plays(command, arguments):
    status, out, _ = command("hint", *arguments, "--json")
    plays = json.loads(out)["plays"]
    assert (status, len(plays)) == (0, 16)
    assert (plays[0]["play"], plays[0]["id"]) == ("8/5 6/5", "sGfwATDgc/ABMA")
    assert 0.1 < plays[0]["equity"] < 0.25


def test_hint_as_text(command):
    out = command("hint", START, 31, "--rules", "triktrak", "--top", 2)[1]
    assert "1. 8/5 6/5" in out
    assert ("+8" in out, " 3. " in out) == (True, False)


def test_a_narrow_terminal_loses_columns_and_not_digits(command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    out = command("hint", START, 11, "--rules", "triktrak", "--plies", 0)[1]
    assert ("8/7(2) 6/5(2)" in out, "+8" in out, "…" in out) == (True, False, False)


def test_hint_without_dice_judges_the_position(command):
    assert json.loads(command("hint", START, "--json")[1])["win"] == pytest.approx(0.52, abs=0.02)
    assert "White to roll" in command("hint", START)[1]


def test_duel(command):
    arguments = ("duel", "0-ply", "random", "--games", 9, "--seed", 1)
    result = json.loads(command(*arguments, "--json")[1])
    assert result["games"] == 9
    assert result["ppg"] > 3 * result["stderr"] > 0
    assert f"{result['ppg']:+.4f} +/- {result['stderr']:.4f}" in command(*arguments)[1]


def test_bench_has_a_steady_signature(command):
    result = json.loads(command("bench", "--games", 2, "--json")[1])
    assert [depth["plies"] for depth in result["depths"]] == [0, 1, 2]
    assert result["signature"] in command("bench", "--games", 2)[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("hint nonsense 31", "'nonsense' is not a Position ID"),
        (f"hint {XGID.replace('C', 'D')}", "16 checkers"),
        (f"hint {START} 71", "'71' as a roll"),
        (f"hint {START} 31 --plies 9", "--plies"),
        (f"hint {START} 31 --rules chess", "unknown rules 'chess'"),
        (f"hint {START} 31 --net {__file__}", "damaged"),
        (f"hint {START} --fast", "--fast"),
        (f"hint {START} 31 --fast", "--fast"),
        ("hint AAAAAQAAAAAAAA 31", "the game is over"),
        (f"hint {XGID[:-11]}:5:0:0:5:10", "each score is"),
        (f"hint {XGID[:-11]}:0:0:0:999:10", "between 1 and 200"),
        (f"hint {START} --cache -1", "--cache"),
        (f"rollout {START} --games 0", "--games"),
        (f"rollout {START} --stderr 0", "standard error"),
        ("rollout AAAAAQAAAAAAAA", "the game is over"),
        ("play --to 5 --jacoby", "not for a match"),
        ("play --no-cube --beavers", "need the cube"),
        ("duel random random --match 0", "--match"),
        ("train --minutes 1 --out net --hidden 100", "multiple of 64"),
        ("train --minutes 1 --out net --hidden 64 --from backgammon", "only be widened"),
        ("train --minutes 1 --out net --teacher missing", "no net file"),
        ("train --minutes 1 --out net --device abacus", "orch"),
        ("hint", "Missing argument"),
        ("fly", "No such command"),
        ("play --level wizard", "unknown level"),
        ("play --to 0", "--to"),
        ("play --games 201", "--games"),
        ("play --language xx", "unknown language 'xx'"),
        ("serve --port 70000", "--port"),
        ("serve --database mysql://host/games", "SQLite"),
        ("play --to 5 --games 3", "not both"),
        ("play --resume --to 3", "keeps its rules"),
        ("play --two-players --level expert", "not both"),
        (f"hint {START} 31 --ply 1", "--plies"),
        ("play --seed x", "--seed"),
        ("play --resume", "no unfinished game"),
        ("duel wizard random", "unknown player 'wizard'"),
        (f"duel {'x' * 5000}.net random", "cannot read"),
        ("duel 7-ply random", "from 0 to 4 plies"),
        ("duel gnubg:9-ply random", "from 0 to 4 plies"),
        ("duel missing.safetensors random", "no net file"),
        (f"duel {__file__} random", "damaged"),
        ("duel random random --games 0", "--games"),
        ("train --minutes 0 --out net", "--minutes"),
        ("train --minutes 1 --rate nan --out net", "--rate"),
        ("train --minutes nan --out net", "--minutes"),
        ("train --minutes 1 --out no/such/folder/net", "cannot write"),
        ("train --minutes 1 --out .", "folder"),
        ("train --minutes 1 --out net --from missing", "no net file"),
        (f"train --minutes 1 --out {__file__}", "damaged"),
        (f"train --minutes 1 --out {__file__} --from backgammon", "damaged"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_gets_one_line_and_status_2(command, monkeypatch, tmp_path, arguments, cause):
    monkeypatch.chdir(tmp_path)
    status, out, errors = command(*arguments.split())
    assert (status, out, len(errors.splitlines())) == (2, "", 1)
    assert cause in errors


def peak_megabytes(*arguments, typed=""):
    watcher = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    line = [sys.executable, "-c", watcher, *COMMAND, *map(str, arguments)]
    return int(subprocess.check_output(line, input=typed, text=True)) / 1024


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's peak memory")


@on_linux
def test_a_game_takes_under_400_megabytes():
    assert peak_megabytes("play", "--level", "champion", "--games", 1, typed="hint\n1\n" * 99) < 400


@on_linux
def test_four_plies_take_under_500_megabytes():
    assert peak_megabytes("hint", START, 21, "--plies", 4) < 500


@on_linux
@pytest.mark.parametrize("games", [10_000, pytest.param(1_000_000, marks=pytest.mark.soak)])
def test_a_duels_memory_is_flat(games):
    arguments = ("duel", "random", "random", "--keep-luck", "--games")
    few = min(peak_megabytes(*arguments, 500) for _ in range(2))
    assert peak_megabytes(*arguments, games) < few + 10
