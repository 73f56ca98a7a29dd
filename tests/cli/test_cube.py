"""The cube and the score, in `hint`, `rollout`, `duel` and `play`."""

import json

import pytest
from support import START, position

BOARD = "XGID=-b----E-C---eE---c-e----B-"
LAST_ROLL = position("6:1", "1:1").id
AT_ONE_KEYBOARD = ("play", "--rules", "backgammon", "--two-players", "--seed", 3)


def answer(command, *arguments):
    status, out, errors = command(*arguments, "--json")
    assert status == 0, errors
    return json.loads(out)


def test_with_no_dice_hint_gives_the_cube_decision(command):
    cube = answer(command, "hint", LAST_ROLL)["cube"]
    assert (cube["action"], cube["double_pass"]) == ("double, take", 1)
    assert (cube["no_double"], cube["double_take"]) == pytest.approx((0.5, 1))
    assert "Double, and the opponent should take." in command("hint", LAST_ROLL)[1]


@pytest.mark.parametrize(
    ("terms", "may_double"),
    [
        (":0:0:1:00:4:2:1:5:10", False),
        (":0:0:-1:00:4:2:1:5:10", False),
        (":0:0:-1:00:4:3:0:5:10", True),
    ],
)
def test_the_crawford_game_binds_both_and_lasts_one_game(command, terms, may_double):
    cube = answer(command, "hint", BOARD + terms)["cube"]
    assert (cube["action"] != "no double", cube["double_take"] is not None) == (may_double,) * 2
    assert ("nobody may double" in command("hint", BOARD + terms)[1]) != may_double


def test_an_xgid_and_its_gnubgid_get_the_same_hint(command):
    xgid = "XGID=-b---BD-B---eE---c-e----B-:1:-1:-1:65:2:4:0:7:0"
    found = answer(command, "hint", xgid)
    assert found == answer(command, "hint", "sGfwATDgc/ABMA:AQH3AEAAEAAE")
    assert 0.5 < found["plays"][0]["match_win"] < 0.8
    assert "White 2, Black 4, to 7. Black owns the cube, at 2." in command("hint", xgid)[1]


@pytest.mark.parametrize(
    ("arguments", "has_cube"),
    [
        ((START, 31), False),
        ((START, 31, "--cube"), True),
        ((f"{BOARD}:0:0:1:31:0:0:0:0:10",), True),
        ((f"{BOARD}:0:0:1:31:0:0:0:0:10", "--no-cube"), False),
        ((f"{BOARD}:0:0:1:31:0:0:0:9:10", "--rules", "triktrak"), False),
        ((f"{BOARD}:1:1:1:31:0:0:0:0:10", "--rules", "triktrak"), True),
    ],
)
def test_there_is_a_cube_only_where_it_is_meant(command, arguments, has_cube):
    found = answer(command, "hint", *arguments, "--plies", 0)
    best = found["plays"][0]
    assert (found["stakes"]["cube"] is not None) == has_cube
    assert best["equity"] != pytest.approx(best["cubeless"], abs=1e-4) or not has_cube


def test_a_rollout_of_a_position_of_its_cube_and_of_plays(command):
    options = ("--games", 40, "--turns", 2, "--seed", 1)
    found = answer(command, "rollout", START, *options)
    assert (found["equity"], found["stderr"], found["games"]) == pytest.approx(
        (0.07, 0, 40), abs=0.03
    )
    assert (
        answer(command, "rollout", LAST_ROLL, "--cube", *options)["cube"]["action"]
        == "double, take"
    )
    plays = answer(command, "rollout", START, 31, *options)["plays"]
    assert (len(plays), plays[0]["play"], plays[0]["stderr"] > 0) == (3, "8/5 6/5", True)
    assert "8/5 6/5" in command("rollout", START, 31, *options)[1]
    assert "No double" in command("rollout", START, "--cube", "--games", 1)[1]


def test_a_duel_of_matches_gives_the_share_won(command):
    arguments = ("duel", "0-ply", "random", "--match", 3, "--games", 4, "--seed", 1)
    assert 0.8 < answer(command, *arguments)["ppg"] < 1.2
    assert "of matches to 3" in command(*arguments)[1]


def test_a_double_is_taken_and_the_next_is_passed(command):
    typed = "hint\n1\n8/5\ndouble\nresign\ntake\nhint\n1\nd\nhint\npass\nn\n"
    out = command(*AT_ONE_KEYBOARD, typed=typed)[1]
    for words in (
        "Black to roll or double>",
        "'8/5' is not a choice now; type roll or double",
        "Black doubles to 2.",
        "The double must be answered first",
        "White takes. The cube is at 2.",
        "White owns the cube, at 2.",
        "White redoubles to 4.",
        "1. Take",
        "White wins 2 points: Black passed the double.",
    ):
        assert words in out


def test_help_before_the_roll_keeps_the_dice_secret_and_enter_rolls(command):
    before, after = command(*AT_ONE_KEYBOARD, typed="hint\n1\nhelp\n\n")[1].split("Black to play")
    assert "Press Enter to roll" in before
    assert "legal now" not in before + after


def test_the_bot_beavers_a_foolish_double_and_the_cube_is_kept_with_the_game(command):
    options = ("--rules", "backgammon", "--beavers", "--level", "champion", "--seed", 3)
    out = command("play", *options, typed="6/2\ndouble\ntake\nquit\n")[1]
    assert "Black takes, and at once doubles again, to 4." in out
    assert "Black owns the cube, at 4." in command("play", "--resume")[1]


def test_triktrak_has_no_cube_unless_it_is_asked_for(command):
    assert "without the cube" in command("play", "--seed", 3, typed="double\n")[1]
    assert "roll or double>" in command("play", "--seed", 3, "--cube", typed="hint\n1\n")[1]


@pytest.mark.parametrize(
    ("xgid", "fields", "words"),
    [
        (
            "XGID=---CCDD------------cccb---:0:0:1:00:0:0:2:0:10",
            ("no double", True, True),
            "No double. The opponent would beaver.",
        ),
        (
            "XGID=---CCDD------------cccb---:0:0:1:00:0:0:0:0:10",
            ("no double", True, False),
            "No double. The opponent would take.",
        ),
        (
            "XGID=abBBBBBB----bC---b-ccb----:0:0:1:00:5:3:0:7:10",
            ("too good", True, False),
            "Too good to double, although the opponent would take",
        ),
        (
            "XGID=bBBBBBC-A---b-A--c-cbc----:1:1:1:00:0:0:0:0:10",
            ("too good", False, False),
            "Too good to double: play on",
        ),
    ],
)
def test_a_verdict_names_the_opponents_answer(command, xgid, fields, words):
    cube = answer(command, "hint", xgid)["cube"]
    assert (cube["action"], cube["takes"], cube["beavers"]) == fields
    assert words in command("hint", xgid)[1]


def test_a_deep_hint_has_the_same_fields_and_says_how_it_judged(command):
    race = position("8:2 6:4 5:3 4:3", "7:2 6:4 5:4 4:3").id
    for dice, part in (((), lambda it: it["cube"]), ((21,), lambda it: it["plays"][0])):
        usual, deep = (answer(command, "hint", race, *dice, *flag) for flag in ((), ("--deep",)))
        assert (deep.keys(), part(deep).keys()) == (usual.keys(), part(usual).keys())
        assert (deep["deep"], part(usual)["games"]) == (True, 0)
        assert part(deep)["games"] >= 144
        assert "short rollouts" in command("hint", race, *dice, "--deep")[1]


def test_the_terminal_game_gives_deep_hints(command):
    out = command(*AT_ONE_KEYBOARD, typed="hint\n1\ndeep\n")[1]
    assert "No double. The opponent would take." in out
    assert "Games" in command(*AT_ONE_KEYBOARD, typed="deep\n")[1]
