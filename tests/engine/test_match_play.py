import pytest
from support import position

from triktrak import Cube, Engine, Match, Position, Roll, TriktrakError
from triktrak.engine.match_table import match_at, match_table
from triktrak.rules.variants import BACKGAMMON, TRIKTRAK

TABLES = [(rules, cube) for rules in (BACKGAMMON, TRIKTRAK) for cube in (True, False)]


@pytest.mark.parametrize(("rules", "cube"), TABLES)
def test_needing_more_is_never_better(rules, cube):
    table = match_table(rules, cube)
    for theirs in range(1, 26):
        chances = [
            table.chance(match_at(mine, theirs, 1 in (mine, theirs))) for mine in range(1, 26)
        ]
        assert chances == sorted(chances, reverse=True)
        assert chances[theirs - 1] == 0.5


@pytest.mark.parametrize(
    ("needs", "published"), [((1, 2), 67.7), ((2, 4), 66.9), ((3, 7), 76.2), ((6, 7), 56.3)]
)
def test_the_table_is_near_kazaross_xg2(needs, published):
    chance = match_table(BACKGAMMON, True).chance(match_at(*needs, crawford=1 in needs))
    assert 100 * chance == pytest.approx(published, abs=0.7)


def test_a_hopeless_score_still_gives_finite_equities(engine):
    for score in ((0, 199), (199, 0)):
        view = engine.evaluate(Position.start("triktrak"), 1, match=Match(200, score))
        assert abs(view.equity) < 10
        assert view.match_win == pytest.approx(float(score[0] > 0), abs=1e-9)


def test_at_double_match_point_only_the_win_counts(engine):
    view = engine.evaluate(Position.start("triktrak"), 1, match=Match(1))
    assert (view.equity, view.match_win) == pytest.approx((2 * view.win - 1, view.win), abs=1e-5)


def test_in_a_series_the_bot_takes_only_the_risks_that_the_score_pays_for(engine):
    # Coming home safely wins most often, but a player who needs 8 points must try for more.
    start = position("15:1 10:1 8:4 7:3 6:3 5:3", "22:2 13:2 7:3 6:2 5:2 3:1 2:2 1:1")
    roll = Roll(5, 2)
    views = [
        engine.rank(start, roll, match=Match(15, (mine, 14)))[0].evaluation for mine in (14, 7)
    ]
    assert views[0].win > views[1].win
    assert views[0].wins[4] + views[0].wins[8] < views[1].wins[4] + views[1].wins[8]


def test_a_match_has_the_cube_if_its_rules_do(engine):
    for rules, usual in (("backgammon", True), ("triktrak", False)):
        start, match = Position.start(rules), Match(7, (1, 5))
        views = [engine.evaluate(start, 0, match=match, cube=c) for c in (None, usual, not usual)]
        assert views[0] == views[1] != views[2]


def test_the_cache_changes_no_answer_whatever_its_size():
    start, cube = Position.start(), Cube(2, "on_roll")
    answers = []
    for engine in (Engine(cache_mb=0), Engine(cache_mb=1), Engine()):
        engine.rank(start, Roll(4, 3), 3, cube=cube)
        engine.rank(Position.start("triktrak"), Roll(4, 3), 2, match=Match(1))
        asked = ({"cube": cube}, {"cube": cube.swapped()}, {"match": Match(1)}, {})
        answers.append([engine.rank(start, Roll(4, 3), 2, **stakes) for stakes in asked])
    assert answers[0] == answers[1] == answers[2]


@pytest.mark.parametrize(
    "options",
    [{"cube": 2}, {"match": 7}, {"match": Match(3), "cube": Cube(beavers=True)}, {"cube": "yes"}],
)
def test_wrong_stakes_get_our_errors(engine, options):
    with pytest.raises(TriktrakError):
        engine.evaluate(Position.start(), **options)


def test_a_sure_loser_cannot_escape_a_gammon_by_doubling_and_passing_a_beaver(engine):
    lost = position("25:2 1:5 2:8", "1:2 2:2", "backgammon")
    decision = engine.cube_decision(lost, 0, cube=Cube(beavers=True))
    assert (decision.action, decision.beavers) == ("no double", False)
    assert decision.double_take == pytest.approx(2 * decision.no_double, abs=0.01)
