"""The cube panel's figures, against the textbooks' and GNU Backgammon's."""

import cube_panel
import pytest
from support import need_gnubg

from triktrak import Cube, Match, Position
from triktrak.analysis.cube_facts import take_point
from triktrak.analysis.cube_figures import Judged, cube_figures, dead_take_point, gammon_values
from triktrak.rules.situation import Situation
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import BACKGAMMON, RULESETS, TRIKTRAK


def needing(mine, theirs):
    return Stakes(Cube(), Match(7, (7 - mine, 7 - theirs)))


def test_the_figures_for_money(engine):
    money = Stakes(Cube())
    assert dead_take_point(engine, BACKGAMMON, money) == 0.25
    assert gammon_values(engine, BACKGAMMON, money) == {2: 0.5, 3: 1}
    assert gammon_values(engine, TRIKTRAK, money) == {2: 0.5, 4: 1.5, 8: 3.5}
    jacoby = Stakes(Cube(jacoby=True))
    assert gammon_values(engine, BACKGAMMON, jacoby) == {2: 0, 3: 0}
    assert gammon_values(engine, BACKGAMMON, jacoby.taken()) == {2: 0.5, 3: 1}


def test_a_long_race_has_the_take_point_of_a_live_cube(engine):
    race = Position.from_points({8: 5, 7: 5, 6: 5}, {9: 5, 8: 5, 6: 5})
    assert 0.2 < cube_figures(engine, Situation(race, None, Stakes(Cube())), None).take_point < 0.23


# At these scores, the take point is one entry of the Kazaross XG2 table, which gnubg ships.
@pytest.mark.parametrize(("needs", "published"), [((2, 2), 0.3226), ((2, 4), 0.1856)])
def test_take_points_are_those_of_the_published_table(engine, needs, published):
    found = dead_take_point(engine, BACKGAMMON, needing(*needs))
    assert found == pytest.approx(published, abs=0.01)


def test_a_gammon_is_worth_nothing_to_the_leader_and_a_game_to_the_trailer(engine):
    taken = needing(2, 4).taken()
    assert gammon_values(engine, BACKGAMMON, taken)[2] == 0
    assert gammon_values(engine, BACKGAMMON, taken.swapped())[2] == 1


def test_the_figures_are_near_those_of_gnubg(engine):
    need_gnubg()
    largest = abs(cube_panel.differences(engine, cube_panel.SCORES)).max(axis=0)
    assert (largest < (0.08, 0.15, 0.02)).all(), largest


@pytest.mark.parametrize("name", [name for name, rules in RULESETS.items() if not rules.rotation])
def test_the_figures_agree_with_the_engine_in_every_game(engine, name):
    start = Position.start(name)
    for stakes in (Stakes(Cube()), needing(2, 5), needing(4, 1), Stakes(Cube(jacoby=True))):
        situation = Situation(start, None, stakes)
        decision = engine.cube_decision(start, 0, **stakes.keywords)
        seen, figures = decision.evaluation, cube_figures(engine, situation, Judged.of(decision))
        pairs = zip(seen._chances, seen._payoffs, strict=True)
        assert figures.mover.cubeless == pytest.approx(sum(c * p for c, p in pairs), abs=1e-4)
        assert figures.opponent.cubeless_money == pytest.approx(-seen.cubeless)
        after_take = engine.payoff(situation.rules, stakes).after_take
        assert figures.take_point == pytest.approx(take_point(decision, after_take), abs=1e-3)


def test_a_hopeless_score_has_figures_too(engine):
    for score in ((38, 0), (0, 38)):
        stakes = Stakes(Cube(), Match(40, score))
        assert 0 < dead_take_point(engine, BACKGAMMON, stakes) < 0.5
