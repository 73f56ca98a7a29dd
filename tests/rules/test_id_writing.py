import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import positions, rolls

from triktrak import Cube, Match
from triktrak.rules.game import Colour
from triktrak.rules.internal import board_after, board_of, ruleset_of
from triktrak.rules.situation import Situation
from triktrak.rules.stakes import Stakes
from triktrak.rules.turn import steps_to

cubes = st.builds(
    Cube, st.sampled_from([1, 2, 64]), st.sampled_from(["centre", "on_roll", "opponent"])
)
matches = st.sampled_from([None, Match(7, (2, 4)), Match(5, (4, 1), True), Match(5, (1, 4))])


@pytest.mark.parametrize(
    ("xgid", "gnubg_id"),
    [
        ("XGID=-b---BD-B---eE---c-e----B-:1:-1:-1:65:2:4:0:7:10", "sGfwATDgc/ABMA:AQH3AEAAEAAE"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:1:0:10", "4HPwATDgc/ABMA:cAkAAAAAAAAA"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10", "4HPwATDgc/ABMA:cAkAAAAAAAAE"),
    ],
)
def test_each_long_id_gives_the_other(xgid, gnubg_id):
    assert Situation.read(xgid, "backgammon").gnubg_id == gnubg_id
    assert Situation.read(gnubg_id, "backgammon").xgid == xgid


@given(positions, st.none() | rolls, cubes, matches, st.sampled_from(Colour))
def test_long_ids_read_back(position, roll, cube, match, mover):
    situation = Situation(position, roll, Stakes(cube, match), mover)
    for text in (situation.xgid, situation.gnubg_id):
        again = Situation.read(text, position.rules, with_cube=True)
        assert (again.xgid, again.position, again.mover) == (situation.xgid, position, mover)


@given(positions, rolls)
def test_the_steps_to_one_result_are_those_of_the_full_list(position, roll):
    for play in position.legal_plays(roll)[:40]:
        assert (
            steps_to(ruleset_of(position), board_of(position), roll, board_after(play))
            == play.steps
        )
