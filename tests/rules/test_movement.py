"""The board and the rules of play, line by line as `docs/rules.md` gives them."""

import pytest
from support import ALL_ROLLS, START, digest, plays, points, position, shared_rows

from triktrak import IllegalPlayError, Position, Roll


@pytest.mark.parametrize("rules", ["triktrak", "backgammon"])
def test_both_sides_start_with_15_checkers_on_four_points(rules):
    start = Position.start(rules)
    assert start.to_points() == (points("24:2 13:5 8:3 6:5"),) * 2
    assert (start.id, start.pips, start.outcome) == (START, (167, 167), None)


def test_the_dice_move_two_checkers_or_one_twice():
    assert plays(position("20:1 10:1", "1:2"), "31") == {
        "20/17 10/9",
        "20/19 10/7",
        "20/16",
        "10/6",
    }


@pytest.mark.parametrize("closed", ["8:2", "6:2"])
def test_the_dice_are_played_in_either_order(closed):
    assert plays(position("20:1", closed), "31") == {"20/16"}


def test_a_double_is_played_four_times():
    assert plays(position("20:1", "1:2"), "33") == {"20/8"}
    assert plays(position("20:4", "11:2"), "33") == {"20/17(4)"}


def test_a_checker_may_not_land_on_two_enemies_even_between_its_dice():
    assert plays(position("20:1", "8:2 6:2"), "31") == {""}
    assert plays(position("20:1", "9:3"), "31") == {"20/17"}


def test_landing_on_a_lone_enemy_sends_it_to_the_bar():
    before = position("20:1", "9:1 1:2")
    after = before.after(before.parse_play("20/16", Roll(3, 1)))
    assert after.to_points() == (points("25:1 1:2"), points("16:1"))


def test_nothing_else_moves_until_all_have_entered():
    assert plays(position("25:2 10:2", "6:2"), "31") == {"bar/24 bar/22"}
    assert plays(position("25:2 10:2", "3:2"), "31") == {"bar/24"}
    assert plays(position("25:1 10:2", "3:2 1:2"), "31") == {""}


@pytest.mark.parametrize("die", range(1, 7))
def test_a_die_enters_on_that_line_of_the_enemys_home(die):
    [play] = position("25:4", "12:2").legal_plays(Roll(die, die))
    assert play.notation(lines="white") == f"bar/{['I', 'II', 'III', 'IV', 'V', 'VI'][die - 1]}(4)"
    assert play.notation(lines="black") == f"bar/{die}(4)"


def test_entering_may_hit():
    assert plays(position("25:2", "3:1"), "31") == {"bar/24 bar/22*"}


def test_what_cannot_be_played_is_lost():
    assert plays(position("20:1", "14:2"), "33") == {"20/14"}
    [blocked] = position("20:1", "8:2").legal_plays(Roll(3, 3))
    assert blocked.steps == ()


def test_bearing_off_needs_all_checkers_home():
    assert plays(position("13:1 2:1 1:1", "1:2"), "21") == {"13/10", "13/11 2/1"}


def test_a_die_bears_off_or_moves_inside_the_home():
    assert plays(position("6:2 3:1", "1:2"), "63") == {"6/off 3/off", "6/3 6/off"}


def test_a_higher_die_bears_off_from_the_highest_line_only():
    assert plays(position("4:1 3:1 1:1", "1:2"), "65") == {"4/off 3/off"}
    assert plays(position("6:2 3:3 2:2", "24:2 6:13"), "54") == {"6/2"}


def test_the_second_die_may_bear_off_once_the_last_checker_is_home():
    assert "7/2 6/off" in plays(position("7:1 6:14", "1:2"), "65")


def test_as_many_dice_as_possible_are_played():
    assert plays(Position.from_id("4P9gGAB/PxAAAg"), "64") == {"20/16 8/2"}
    assert plays(Position.from_id("yP/DAAD+foAAQA"), "64") == {"bar/21* 11/5"}


def test_the_larger_die_is_played_if_only_one_can_be():
    assert plays(position("22:1 2:7 1:7", "11:2 7:13"), "53") == {"22/17"}


def test_the_last_checker_plays_both_dice_by_way_of_a_hit():
    assert plays(position("2:1", "24:1 6:14"), "41") == {"2/1*/off"}


def test_a_finished_game_has_no_plays():
    finished = position("6:15", "")
    assert finished.legal_plays(Roll(3, 1)) == []
    with pytest.raises(IllegalPlayError, match="the game is over"):
        finished.parse_play("6/3 6/5", Roll(3, 1))


def test_the_opening_rolls_have_447_plays():
    assert len(Position.start().legal_plays(Roll(3, 1))) == 16
    assert sum(len(Position.start().legal_plays(roll)) for roll in ALL_ROLLS) == 447


def test_every_row_of_the_legal_plays():
    for row in shared_rows("legal-plays.tsv"):
        start = Position.from_id(row["position"])
        results = [start.after(play) for play in start.legal_plays(Roll.parse(row["roll"]))]
        assert (len(results), digest(results)) == (int(row["count"]), row["digest"]), row
