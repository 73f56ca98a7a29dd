from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import START, position, positions

from triktrak import InvalidPositionError, Position, Roll, TriktrakError, UnreadableError
from triktrak.rules.ids import read_id
from triktrak.rules.variants import BACKGAMMON

START_XGID = "-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"


def test_the_player_not_on_roll_comes_first():
    assert position("1:1", "2:2").id == "BgAACAAAAAAAAA"


@given(positions)
def test_an_id_reads_back(start):
    assert Position.from_id(start.id, start.rules) == start


@pytest.mark.parametrize(
    "text",
    [
        f" {START}\r\n",
        f"{START}==",
        f"{START}:cAkAAAAAAAAA",
        f"{START} cAkAAAAAAAAA",
        f"GNUbgID: {START}:cAkAAAAAAAAA",
        f"GNU Backgammon  Position ID: {START}\n   Match ID   : cAkAAAAAAAAA",
        START_XGID,
        f"XGID={START_XGID}",
        f"xgid = {START_XGID}",
    ],
)
def test_ids_are_read_as_they_are_pasted(text):
    assert Position.from_id(text) == Position.start()


@pytest.mark.parametrize(
    ("text", "same", "roll"),
    [
        ("XGID=a-BBBBC-----------------c-:1:1:-1:43:0:0:0:0:10", "tu0AAHAAAIAAAA", Roll(4, 3)),
        ("XGID=-b---BD-B---eE---c-e----B-:1:-1:-1:56:2:4:0:7:10", "sGfwATDgc/ABMA", Roll(6, 5)),
        ("sGfwATDgc/ABMA:AQH3AEAAEAAE", "sGfwATDgc/ABMA", Roll(6, 5)),
        (f"{START}:cAkAAAAAAAAA", START, None),
        (START_XGID, START, None),
    ],
)
def test_the_board_and_dice_are_those_of_the_player_on_roll(text, same, roll):
    assert (Position.from_id(text).id, read_id(text, BACKGAMMON.facing).roll) == (same, roll)


def test_an_xgid_with_no_empty_place_at_its_start():
    text = "aAAAAAAAAAAAAAAAaaaaaaaaa-:0:0:1:00:0:0:0:0:10"
    assert Position.from_id(text) == Position.from_id(f"XGID={text}")


@pytest.mark.parametrize(
    "text",
    [
        "",
        START[:-1],
        START + "A",
        START[:-1] + "!",
        "//////////////",
        f"{START}:cAkAAAAAAA",
        f"{START}:////////////",
        "XGID=" + START_XGID[1:],
        "XGID=A" + START_XGID[1:],
        START_XGID.replace(":00:", ":71:"),
        START * 100,
        None,
    ],
)
def test_a_bad_id_is_unreadable(text):
    with pytest.raises(UnreadableError):
        Position.from_id(text)


def test_an_id_of_an_impossible_position_says_why():
    with pytest.raises(InvalidPositionError, match="16 checkers"):
        Position.from_id(START_XGID.replace("C", "D"))


@given(st.text("ABCDEFGgw4/+", min_size=14, max_size=14))
def test_any_id_is_a_position_or_a_clear_error(text):
    with suppress(TriktrakError):
        assert Position.from_id(text).id[:13] == text[:13]
