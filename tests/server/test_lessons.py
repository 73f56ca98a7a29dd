import pytest

from triktrak.language import catalogue
from triktrak.rules.internal import board_after
from triktrak.service.lessons import LESSONS

EXERCISES = {f"{lesson}.{each.name}": each for lesson, some in LESSONS.items() for each in some}

# What each task asks for in words, as a test of the board after the play.
GOALS = {
    "moving.one_checker": lambda mine, _: (mine[24], mine[13]) == (1, 6),
    "blocks.make": lambda mine, _: mine[5] == 2,
    "blocks.go_round": lambda mine, _: mine[14] == 1,
    "blocks.larger_die": lambda mine, _: mine[19] == 1,
    "hitting.hit": lambda _, theirs: theirs[25] == 1,
    "hitting.stay_safe": lambda mine, _: 1 not in mine,
    "entering.enter": lambda mine, _: not mine[25],
    "entering.shut_out": lambda mine, _: mine[25] == 1,
    "bearing_off.all_home": lambda mine, _: mine[0] == 1,
    "bearing_off.exact": lambda mine, _: mine[0] == 4,
    "bearing_off.larger": lambda mine, _: mine[0] == 15,
    "ladder.off_the_bar": lambda mine, _: not mine[25],
    "ladder.get_home": lambda mine, _: not any(mine[7:]),
    "ladder.one_off": lambda mine, _: mine[0] == 1,
    "long-nardy.points": lambda mine, _: mine[18] == mine[11] == 1,
    "long-nardy.mars": lambda mine, _: mine[0] == 1,
    "tavla.fresh_roll": lambda mine, _: mine[18] == mine[7] == 2,
    "takhteh.stay": lambda mine, theirs: (mine[4], theirs[25]) == (2, 1),
    "portes.no_triple": lambda _, theirs: theirs[25] == 1,
    "plakoto.pin": lambda mine, _: mine[7] == 1,
    "plakoto.mother": lambda mine, _: mine[1] > 0,
    "fevga.first_checker": lambda mine, _: mine[24] == 13,
    "fevga.quarter": lambda mine, _: not mine[19],
    "fevga.unblock": lambda mine, _: not all(mine[2:8]),
    "nackgammon.anchor": lambda mine, _: mine[20] == 2,
    "hypergammon.hit": lambda _, theirs: theirs[25] == 1,
}


@pytest.mark.parametrize("name", EXERCISES)
def test_the_right_plays_are_exactly_those_that_do_what_is_asked(name):
    exercise, is_met = EXERCISES[name], GOALS.get(name, lambda *_: True)
    legal = exercise.position.legal_plays(exercise.roll)
    asked_for = {play for play in legal if is_met(*board_after(play).sides)}
    assert set(exercise.right_plays) == asked_for != set()
    assert f"lesson.{name}" in catalogue()
    assert (f"lesson.{name}.done" in catalogue()) == bool(legal[0].steps)
