import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ALL_ROLLS, position, positions, weight

from triktrak import Cube, Match, Position
from triktrak.rules.stakes import Stakes

OWNERS = ["on_roll", "centre", "opponent"]


@st.composite
def stakes(draw):
    owner = draw(st.sampled_from(OWNERS))
    value = 1 if owner == "centre" else draw(st.sampled_from([2, 4]))
    if draw(st.booleans()):
        return Stakes(
            Cube(value, owner, draw(st.booleans()), limit=draw(st.sampled_from([None, 8])))
        )
    match = Match(9, (draw(st.integers(0, 8)), draw(st.integers(0, 8))))
    return Stakes(draw(st.sampled_from([Cube(value, owner), None])), match)


@settings(max_examples=40)
@given(start=positions, stakes=stakes())
def test_a_ply_averages_what_the_opponent_can_make_of_each_roll(engine, start, stakes):
    def after(roll):
        result = start.after(engine.best(start, roll, 0, **stakes.keywords))
        return engine.evaluate(result, 0, **stakes.swapped().keywords).equity

    expected = -sum(weight(roll) * after(roll) for roll in ALL_ROLLS)
    # The policy net can miss the best reply, most of all in a random position.
    assert -1e-3 < expected - engine.cube_decision(start, 1, **stakes.keywords).no_double < 0.25


@settings(max_examples=60)
@given(start=positions, stakes=stakes())
def test_a_take_leads_to_the_doubled_game(engine, start, stakes):
    decision = engine.cube_decision(start, 0, **stakes.keywords)
    if not stakes.may_double:
        assert (decision.action, decision.double_take) == ("no double", None)
        return
    doubled = engine.evaluate(start, 0, **stakes.taken().keywords)
    if not stakes.match:
        assert decision.double_take == pytest.approx(2 * doubled.equity, abs=1e-4)
    elif decision.action == "double, take":
        assert decision.evaluation.match_win == pytest.approx(doubled.match_win, abs=1e-3)


@given(start=positions)
def test_the_cube_is_worth_most_to_its_owner(engine, start):
    equities = [engine.evaluate(start, 0, cube=Cube(1, owner)).equity for owner in OWNERS]
    assert np.all(np.diff(equities) < 1e-5)


def test_janowskis_formula_for_an_owned_cube(engine):
    view = engine.evaluate(Position.start(), 0, cube=Cube(2, "on_roll"))
    won, lost = (sum(n * p for n, p in side.items()) for side in (view.wins, view.losses))
    mean_win, mean_loss = won / view.win, lost / view.lose
    expected = view.win * (mean_win + mean_loss + 0.5 * 0.68) - mean_loss
    assert view.equity == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("plies", [0, 2])
@pytest.mark.parametrize(
    ("mine", "theirs", "options", "action"),
    [
        ("6:1", "1:1", {}, "double, take"),
        ("1:6", "1:6", {}, "double, pass"),
        ("1:8", "1:8", {}, "double, take"),
        ("1:10", "1:9 2:1", {"cube": Cube(2, "opponent")}, "no double"),
        ("6:3 5:3 4:3 3:2 2:2 1:2", "25:3 13:6 8:6", {}, "too good"),
        ("6:3 5:3 4:3 3:2 2:2 1:2", "25:3 13:6 8:6", {"cube": Cube(jacoby=True)}, "double, pass"),
        ("24:2 13:5 8:3 6:5", "24:2 13:5 8:3 6:5", {}, "no double"),
        ("24:2 13:5 8:3 6:5", "24:2 13:5 8:3 6:5", {"match": Match(5, (2, 4))}, "double, take"),
        ("24:2 13:5 8:3 6:5", "24:2 13:5 8:3 6:5", {"match": Match(5, (2, 4), True)}, "no double"),
        # Far behind in a match, a last-roll redouble costs nothing.
        ("6:2", "1:1", {"match": Match(7, (0, 5)), "cube": Cube(2, "on_roll")}, "double, take"),
    ],
)
def test_decisions_that_every_club_player_knows(engine, plies, mine, theirs, options, action):
    start = position(mine, theirs, "backgammon")
    assert engine.cube_decision(start, plies, **options).action == action


@pytest.mark.parametrize("plies", [0, 1, 2, 3])
def test_playing_on_after_the_crawford_game_is_not_overrated(engine, plies):
    # A rollout gives 0.999 ± 0.001 for playing on, and GNU Backgammon 0.985 at 2 plies.
    start = Position.from_id("4HPKATCYZ/ABMA")
    decision = engine.cube_decision(start, plies, match=Match(7, (3, 6)))
    assert 0.95 < decision.no_double < 1.003
    assert not decision.takes
