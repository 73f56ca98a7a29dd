from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import position, positions, rolls

from triktrak import (
    AmbiguousPlayError,
    IllegalPlayError,
    InvalidOptionError,
    Position,
    Roll,
    TriktrakError,
    UnreadableError,
)

OPENING = "24:2 13:5 8:3 6:5"


@pytest.mark.parametrize(
    ("roll", "typed", "written"),
    [
        *(
            ("31", typed, "8/5 6/5")
            for typed in (
                "8/5 6/5",
                "6/5 8/5",
                "8-5, 6-5",
                "8/5,6/5",
                " 8 / 5\t6 - 5 \r\n",
                "8–5; 6—5.",
                "8->5 6→5",
                "8/5* 6/5*",
                "8/5 6/5!?",
                "08/05\u00a006/05",
                "8/5 6/5",
                "31: 8/5 6/5",
                "31 8/5 6/5",
                "8 5 6 5",
                "8 to 5 and 6 to 5",
            )
        ),
        ("65", "24/18/13", "24/13"),
        ("65", "24/13", "24/13"),
        ("65", "18/13 24/18", "24/13"),
        ("33", "8/5(2) 6/3 (2)", "8/5(2) 6/3(2)"),
        ("33", "8/5(2)6/3( 2 )*", "8/5(2) 6/3(2)"),
        ("33", "13/7(2)", "13/7(2)"),
        ("33", "13/10/7(2)", "13/7(2)"),
        ("22", "24/20x2", "24/20(2)"),
        ("22", "24/16", "24/16"),
    ],
)
def test_plays_are_read_as_people_type_them(roll, typed, written):
    assert str(Position.start().parse_play(typed, Roll.parse(roll))) == written


@pytest.mark.parametrize("typed", ["bar/22* 6/5", "BAR/22 6/5", "b/22*6/5", "6/5 25/22"])
def test_entering(typed):
    assert str(position("25:1 6:1", "3:1").parse_play(typed, Roll(3, 1))) == "bar/22* 6/5"


@pytest.mark.parametrize("typed", ["6/off(2)", "6/Off 6/0", "6-OFF (2)", "6/yard 6/o"])
def test_bearing_off(typed):
    assert str(position("6:2", "6:2").parse_play(typed, Roll(6, 6))) == "6/off(2)"


@pytest.mark.parametrize("typed", ["", "  ", "Cannot Move", "pass"])
def test_the_empty_play(typed):
    assert position("25:1", "3:2 1:2").parse_play(typed, Roll(3, 1)).steps == ()


@pytest.mark.parametrize(
    ("lines", "typed", "written"),
    [
        ("white", "I/II XII/10", "I/II XII/10"),
        ("white", "xii-10, i-ii", "I/II XII/10"),
        ("white", "ХII/10 I/II", "I/II XII/10"),
        ("black", "12/X 1/2", "1/2 12/X"),
    ],
)
def test_lines_depend_on_the_movers_colour(lines, typed, written):
    play = Position.start("triktrak").parse_play(typed, Roll(3, 1), lines=lines)
    assert (str(play), play.notation(lines=lines)) == ("24/23 13/10", written)


@pytest.mark.parametrize(
    ("mine", "theirs", "roll", "typed", "code", "words"),
    [
        ("25:1 8:3", "6:2", "31", "8/5 8/7", "enter_first", "you must enter from the bar first"),
        ("25:2 8:3", "6:2", "31", "bar/22 8/7", "enter_first", "from the bar first"),
        ("8:3", "6:2", "31", "bar/22 8/7", "nothing_on_bar", "no checker on the bar"),
        (OPENING, OPENING, "31", "9/6 6/5", "no_checker", "no checker on 9"),
        (OPENING, OPENING, "33", "24/21(3) 6/3", "too_few_checkers", "only 2 checkers on 24"),
        ("25:1 13:5", OPENING, "63", "bar/19 13/10", "blocked", "19 is blocked"),
        ("25:1 13:5", OPENING, "63", "bar/21 13/7", "wrong_distance", "bar to 21"),
        (OPENING, OPENING, "31", "6/off", "not_all_home", "are home"),
        (OPENING, OPENING, "55", "13/3(3)", "dice_used", "leave of the 5-5"),
        (OPENING, OPENING, "51", "24/19 6/5", "blocked", "19 is blocked"),
        (OPENING, OPENING, "65", "24/19/13", "blocked", "19 is blocked"),
        ("13:1 6:14", "16:2 14:2 6:11", "42", "13/7", "blocked", "is blocked"),
        (OPENING, OPENING, "31", "8/3 6/5", "wrong_distance", "8 to 3 is not a distance that 3-1"),
        (OPENING, OPENING, "31", "8/5 6/3", "dice_used", "the other moves"),
        (OPENING, OPENING, "31", "5/8 6/5", "backwards", "5 to 8 does not go forwards"),
        (OPENING, OPENING, "31", "8/5(2) 6/5", "too_many_moves", "at most 2"),
        (OPENING, OPENING, "61", "6/off 6/5", "not_all_home", "all your checkers are home"),
        ("6:2 3:3", "6:2", "54", "3/off 6/2", "higher_checker", "no checker on a higher point"),
        (OPENING, OPENING, "31", "", "must_move", "may not pass"),
        (OPENING, OPENING, "31", "8/5", "both_dice", "both dice can be played"),
        ("20:1 8:1 2:6 1:7", "15:2 11:2 6:11", "64", "8/4", "both_dice", "both dice"),
        (OPENING, OPENING, "33", "8/5(2)", "more_dice", "4 times"),
        ("22:1 2:7 1:7", "11:2 7:13", "53", "22/19", "larger_die", "the larger, the 5"),
    ],
)
def test_an_illegal_play_names_the_rule(mine, theirs, roll, typed, code, words):
    with pytest.raises(IllegalPlayError, match=words) as refusal:
        position(mine, theirs).parse_play(typed, Roll.parse(roll))
    assert refusal.value.code == code


def test_a_refusal_uses_the_numbering_that_was_typed():
    with pytest.raises(IllegalPlayError, match="VI is blocked"):
        Position.start().parse_play("I/VI 6/5", Roll(5, 1), lines="white")


@pytest.mark.parametrize(("mine", "typed"), [("25:2", "bar/21(2)"), ("8:2 4:1", "8/4 8/6 4/2")])
def test_written_moves_may_take_turns(mine, typed):
    assert len(position(mine, "1:2").parse_play(typed, Roll(2, 2)).steps) == 4


def test_an_unwritten_stop_does_not_hit():
    start = Position.from_id("4P8HAATg/ycAAA")
    for typed, written, result in [
        ("8/2", "8/2", "wv8PAADg/wcABA"),
        ("8/4*/2", "8/4*/2", "wv8PAADg/wcAQA"),
        ("8/4 4/2", "8/4*/2", "wv8PAADg/wcAQA"),
        ("8/4* 6/4*", "8/4* 6/4", "mP8PAADg/wcAQA"),
    ]:
        play = start.parse_play(typed, Roll(4, 2))
        assert (str(play), start.after(play).id) == (written, result)


def test_an_unwritten_stop_hits_if_it_must():
    assert str(position("13:1", "16:1 14:2").parse_play("13/7", Roll(4, 2))) == "13/9*/7"
    assert str(position("13:1", "14:1").parse_play("13/5", Roll(2, 2))) == "13/11*/5"


def test_if_every_route_hits_a_different_checker_the_player_is_asked():
    with pytest.raises(AmbiguousPlayError, match=r"13/9\*/7 or 13/11\*/7") as question:
        position("13:1", "16:1 14:1").parse_play("13/7", Roll(4, 2))
    assert len(set(question.value.plays)) == 2


@pytest.mark.parametrize(
    "typed",
    ["8", "8/", "/5", "8/5 6", "26/23", "8/5(0)", "8/5(", "move", "XII/10", "8/5 " * 200, None],
)
def test_unreadable_text_is_not_called_illegal(typed):
    with pytest.raises(UnreadableError) as refusal:
        Position.start().parse_play(typed, Roll(3, 1))
    assert not isinstance(refusal.value, IllegalPlayError)


def test_dice_written_before_a_play_must_be_the_roll():
    with pytest.raises(IllegalPlayError, match="the roll is 3-1"):
        Position.start().parse_play("42: 8/4 6/4", Roll(3, 1))


def test_lines_are_white_or_black():
    with pytest.raises(InvalidOptionError):
        Position.start().parse_play("", Roll(3, 1), lines="red")


@given(positions, rolls, st.sampled_from([None, "white", "black"]))
def test_a_written_play_reads_back(start, roll, lines):
    plays = start.legal_plays(roll)
    assert len({str(play) for play in plays}) == len(plays)
    for play in plays[:: len(plays) // 6 + 1]:
        assert start.parse_play(play.notation(lines=lines), roll, lines=lines) == play
        by_steps = " ".join(f"{step.source}/{step.target}" for step in reversed(play.steps))
        assert start.parse_play(by_steps, roll) == play


@given(positions, rolls, st.lists(st.sampled_from([*"0123456789/// -*(),x²", "bar", "off", "(2)"])))
def test_any_text_is_a_legal_play_or_a_clear_error(start, roll, pieces):
    with suppress(TriktrakError):
        assert start.parse_play("".join(pieces), roll) in start.legal_plays(roll)
