from dataclasses import replace

import pytest

from triktrak import Cube, IllegalPlayError, Position, UnreadableError
from triktrak.rules.game import Colour, Game
from triktrak.rules.id_finding import find_situations, pasted_situation
from triktrak.rules.situation import Situation
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import RULESETS

BOARD = "XGID=-b---BD-B---eE---c-e----B-"
CHECKERS = "11ccccchhhjjjjj:55666688dddddoo"


def read(text):
    return Situation.read(text, "backgammon")


@pytest.mark.parametrize(
    ("ogid", "xgid"),
    [
        (f"{CHECKERS}:W1N:65:W:R:4:2:7:12", f"{BOARD}:1:-1:1:65:2:4:0:7:10"),
        (f"OGID={CHECKERS}:W1N:65:B::4:2:7:", f"{BOARD}:1:-1:1:65:2:4:0:7:10"),
        (f"{CHECKERS}:N0N::B:C:6:2:7C:3:15", f"{BOARD}:0:0:-1:00:2:6:1:7:10"),
        (f"{CHECKERS}:N0O::W:D:0:0:0", f"{BOARD}:0:0:-1:D:0:0:0:0:10"),
        (f"{CHECKERS}:N0N", f"{BOARD}:0:0:1:00:0:0:0:0:10"),
        ("0jq:66p:B2N:21:B:R", "XGID=a-----B------------a-----A:2:1:-1:21:0:0:0:0:10"),
    ],
)
def test_an_ogid_says_what_an_xgid_does(ogid, xgid):
    assert read(ogid).xgid == pasted_situation(f"See {ogid}.", "backgammon").xgid == xgid
    assert Position.from_id(ogid) == Position.from_id(xgid)


def test_a_faulty_ogid_is_called_one():
    with pytest.raises(UnreadableError, match="not a valid OGID"):
        read(f"{CHECKERS}:N0N:71:W")


@pytest.mark.parametrize(
    ("fields", "doubled", "cube"),
    [
        ("0:0:1:D:0:0:0", Colour.BLACK, Cube()),
        ("1:-1:-1:D:0:0:0", Colour.WHITE, Cube(2, "on_roll")),
        ("0:0:1:B:0:0:2", Colour.WHITE, Cube(2, "opponent", beavers=True)),
        ("1:1:1:R:0:0:2", Colour.BLACK, Cube(8, "opponent", beavers=True)),
    ],
)
def test_an_id_keeps_a_double_that_awaits_its_answer(fields, doubled, cube):
    situation = read(xgid := f"{BOARD}:{fields}:0:10")
    game = situation.as_game(Game)
    assert (game.doubled, game.stakes.cube, situation.xgid) == (doubled, cube, xgid)


def test_a_gnubg_id_keeps_a_double_too():
    situation = read(f"{BOARD}:0:0:1:D:0:0:0:0:10")
    assert (situation.gnubg_id[15:], read(situation.gnubg_id)) == ("cBEAAAAAAAAE", situation)


def test_a_double_in_the_crawford_game_is_refused():
    with pytest.raises(IllegalPlayError, match="Crawford"):
        read(f"{BOARD}:0:0:1:D:2:6:1:7:10")


@pytest.mark.parametrize("cube", [None, Cube()])
@pytest.mark.parametrize("rules", [*RULESETS, "long-nardy+last-roll"])
def test_an_id_as_we_copy_it_brings_its_rules(rules, cube):
    situation = replace(Situation(Position.start(rules)), stakes=Stakes(cube))
    copied = situation.as_arguments
    assert read(copied) == pasted_situation(f"Your move?\n{copied}\nAnn", "backgammon") == situation
    assert Position.from_id(copied) == situation.position


def test_the_ids_of_one_position_are_one_and_those_of_several_are_several():
    nardy = Situation(Position.start("long-nardy"))
    printed = f"Position ID: {nardy.position.id}\nGNUbgID: {nardy.gnubg_id}\n{nardy.xgid}\n"
    text = f"{printed}--rules long-nardy\nCongratulation\n4HPwATDgc/ABMA"
    assert find_situations(text, "backgammon") == [nardy, Situation(Position.start())]
    with pytest.raises(UnreadableError, match="holds 2 positions"):
        pasted_situation(text, "backgammon")


@pytest.mark.parametrize(
    "text",
    [
        "Match ID: QQn3AEAAEAAE\nPosition ID: 4HPwATCwZ/ABMA",
        f"see /board?id={BOARD}:1:-1:1:65:2:4:0:7:10".replace(":", "%3A"),
        f"**{BOARD}:1:-1:1:65:2:4:0:7:10**",
    ],
)
def test_the_terms_of_an_id_are_found_with_it(text):
    assert pasted_situation(text, "backgammon") == read(f"{BOARD}:1:-1:1:65:2:4:0:7:10")
