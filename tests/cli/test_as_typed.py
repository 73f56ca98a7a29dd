"""`start`, a score, named plays and a text board."""

import json
import shlex

import pytest

BOARD = "XGID=-b----E-C---eE---c-e----B-"


def answer(command, line):
    status, out, errors = command(*shlex.split(line), "--json")
    assert status == 0, errors
    return json.loads(out)


@pytest.mark.parametrize(
    ("typed", "same"),
    [
        ("start 31", "4HPwATDgc/ABMA 31"),
        ("START 31 --score 2-4 --length 7", f"{BOARD}:0:0:1:31:2:4:0:7:10"),
        ("start --length 5", f"{BOARD}:0:0:1:00:0:0:0:5:10"),
        ("start --length 0", f"{BOARD}:0:0:1:00:0:0:0:0:10"),
        ("start --length 7 --score 4:6 --crawford", f"{BOARD}:0:0:1:00:4:6:1:7:10"),
        ("start --length 7 --score 4-6", f"{BOARD}:0:0:1:00:4:6:0:7:10"),
        ("start --length 7 --no-cube", f"{BOARD}:0:0:1:00:0:0:0:7:10 --no-cube"),
        ("start --length 7 --rules tavla", f"{BOARD}:0:0:1:00:0:0:0:7:10 --rules tavla"),
        (f"{BOARD}:0:0:-1:00:0:0:0:7:10 --score 1-3", f"{BOARD}:0:0:-1:00:3:1:0:7:10"),
        (f"{BOARD}:0:0:1:00:4:6:1:7:10 --length 9", f"{BOARD}:0:0:1:00:4:6:0:9:10"),
        (f"{BOARD}:0:0:1:00:4:6:1:7:10 --length 7", f"{BOARD}:0:0:1:00:4:6:1:7:10"),
        (f"{BOARD}:1:1:1:D:0:0:3:0:10 --length 7", f"{BOARD}:1:1:1:D:0:0:0:7:10"),
    ],
)
def test_the_options_ask_what_an_id_would(command, typed, same):
    assert answer(command, f"hint {typed} --plies 0") == answer(command, f"hint {same} --plies 0")


def test_hint_gives_the_take_point_and_the_gammon_values(command):
    out = command("hint", "start", "--plies", 0)[1]
    assert "with a dead cube and no gammons, 25.0%" in out
    assert "Gammon value, Black: +2 0.50, +3 1.00" in out


def test_named_plays_are_rolled_out(command):
    def plays(options):
        found = answer(command, f"rollout start 31 --games 2 --turns 1 --length 3 {options}")
        assert found["stakes"]["match"]["length"] == 3
        return sorted(each["play"] for each in found["plays"])

    assert plays("--play 24/20 --play '24/21 21/20' --play 13/9") == ["13/9", "24/20"]
    assert plays("--play 13/9 --top 1") == ["13/9", "8/5 6/5"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hint start --score 2-4", "give its length, like --length 7"),
        ("hint start --crawford", "give its length"),
        ("hint start --length 7 --score two", "'two' is not a score"),
        ("hint start --length 7 --score 7-0", "a whole number below 7"),
        ("hint start --length 201", "--length"),
        ("hint start --length 7 --crawford", "only when a player needs one point"),
        (f"hint {BOARD}:1:1:1:00:6:0:0:7:10 --crawford", "its cube is at 1"),
        (f"hint {BOARD}:0:0:1:D:0:0:0:7:10 --score 6-0", "the cube is dead"),
        ("hint start --rules chess", "chess"),
        ("rollout start --play 13/9", "--play needs dice"),
        ("rollout start 31 --play 8/5", "both dice"),
        ("rollout start 31 --play nonsense", "nonsense"),
    ],
)
def test_bad_input_gets_one_clear_line(command, line, words):
    status, out, errors = command(*line.split())
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert words in errors


def test_a_position_becomes_a_text_board_that_is_read_back(command, tmp_path):
    key, path = f"{BOARD}:1:-1:-1:65:2:4:0:7:10", tmp_path / "position.txt"
    assert [command("convert", key, path)[0] for _ in range(2)] == [0, 0]
    text = path.read_text()
    assert text == command("convert", key, "txt")[1] == command("convert", path, "txt")[1]
    assert text.startswith(f"{key}\n") and text.endswith("Black to play 6-5.\n")
    assert "White 2, Black 4, to 7." in text
    assert command("convert", "start", path)[0] == 2
