import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
from support import position

from triktrak import (
    IllegalPlayError,
    InvalidOptionError,
    InvalidPositionError,
    Position,
    Roll,
    TriktrakError,
    UnreadableError,
)

START = Position.start("triktrak")
PLAY = START.parse_play("8/5 6/5", Roll(3, 1))


@pytest.mark.parametrize(
    ("value", "attribute"), [(START, "id"), (Roll(3, 1), "high"), (PLAY, "roll")]
)
def test_values_are_immutable_hashable_and_picklable(value, attribute):
    assert {pickle.loads(pickle.dumps(value)), copy.deepcopy(value)} == {value}
    for name in (attribute, "anything_else"):
        with pytest.raises(AttributeError):
            setattr(value, name, 1)


def test_errors_cross_between_processes():
    error = pickle.loads(pickle.dumps(IllegalPlayError("larger_die", die=5)))
    assert (error.code, str(error)[-5:]) == ("larger_die", "the 5")


def test_the_rules_are_part_of_a_position():
    assert Position.start().rules == "backgammon"
    assert Position.start() != START
    assert eval(repr(START)) == START


def test_a_play_is_checked_against_another_position():
    assert position("8:1 6:1", "1:1").after(PLAY) == position("1:1", "5:2")
    with pytest.raises(IllegalPlayError):
        position("9:1 6:1", "1:1").after(PLAY)


def test_dice_have_no_order_and_may_come_from_numpy():
    assert Roll(np.int64(1), np.uint8(3)) == Roll(3, 1) == Roll.parse(" 1-3 ")
    assert Roll(2, 2).dice == (2, 2, 2, 2)


@pytest.mark.parametrize("dice", [(0, 1), (3, 7), (1.5, 2), ("3", "1"), (True, 2), (None, None)])
def test_impossible_dice(dice):
    with pytest.raises(InvalidOptionError):
        Roll(*dice)


@pytest.mark.parametrize("text", ["", "3", "71", "311", "ab", 31])
def test_unreadable_rolls(text):
    with pytest.raises(UnreadableError):
        Roll.parse(text)


CLOSED = dict.fromkeys(range(1, 7), 2) | {25: 1}


@pytest.mark.parametrize(
    ("mine", "theirs", "code"),
    [
        ({6: 16}, {6: 1}, "too_many_on_roll"),
        ({6: 1}, {6: 10**30}, "too_many_waiting"),
        ({6: 1}, {19: 1}, "shared_point"),
        ({26: 1}, {6: 1}, "bad_point"),
        ({"6": 1}, {6: 1}, "bad_point"),
        ({6: -1}, {6: 1}, "bad_count"),
        ({6: 1.5}, {6: 1}, "bad_count"),
        ([6], {6: 1}, "bad_side"),
        ({}, {}, "no_checkers"),
        (CLOSED, CLOSED, "both_shut_out"),
    ],
)
def test_impossible_positions(mine, theirs, code):
    with pytest.raises(InvalidPositionError) as refusal:
        Position.from_points(mine, theirs)
    assert refusal.value.code == code
    assert "{" not in str(refusal.value)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Position.start("chess"),
        lambda: Position.start(None),
        lambda: Roll(10**5000, 1),
        lambda: START.legal_plays((3, 1)),
        lambda: START.parse_play("8/5 6/5", "31"),
        lambda: START.after("8/5 6/5"),
    ],
)
def test_wrong_arguments_get_our_errors(mistake):
    with pytest.raises(TriktrakError):
        mistake()


@pytest.mark.parametrize("module", ["triktrak", "triktrak.cli"])
def test_neither_the_rules_nor_the_help_import_anything_heavy(module):
    script = (
        f"import sys, {module}; triktrak.Position.start().legal_plays(triktrak.Roll(3, 1));"
        "print(*{'numba', 'numpy', 'rich', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
