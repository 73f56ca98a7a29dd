"""The engine under Pyodide, held to its native twin."""

import random
import shutil
from importlib.util import find_spec
from itertools import islice
from operator import methodcaller

import numpy as np
import pytest
from harness.needs import need
from harness.pyodide import Pyodide, find_tools
from support import bear_off, position, random_turns
from workers.in_both_hosts import add_built_file, ask, opened_files, table_samples, watch_files

from sitebuild.__main__ import compiled_engine
from triktrak import Cube, Match, Position, Roll, Trials
from triktrak.engine import loader
from triktrak.engine.arguments import turn_of
from triktrak.engine.bearoff.tables import NO_TABLES
from triktrak.engine.levels import LEVELS
from triktrak.engine.search import Search
from triktrak.rules.internal import ruleset_of
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import RULESETS

CLOSE = 1e-6  # The kernels round alike, but NumPy's last few sums need not.
START = Position.start("backgammon")
RACE = position("8:2 7:2 6:4 5:4 4:3", "9:1 7:3 6:4 5:3 3:4", "backgammon")
STAKES = {"cubeless": {}, "money": {"cube": True}, "match": {"match": Match(7, (1, 3))}}
# One game for each class of kernels runs in CI, and the others in `make soak`.
each_game = pytest.mark.parametrize(
    "rules",
    [
        pytest.param(
            name,
            marks=()
            if name in ("backgammon", "plakoto", "fevga", "long-nardy")
            else pytest.mark.soak,
        )
        for name in RULESETS
    ],
)
each_stakes = pytest.mark.parametrize("stakes", STAKES.values(), ids=STAKES)


@pytest.fixture(scope="module")
def built():
    """The very files that the site ships."""
    need("Node", shutil.which("node"))
    find_tools()
    need("ziglang", find_spec("ziglang"))
    return compiled_engine()


@pytest.fixture(scope="module")
def pyodide(built):
    with Pyodide(built) as running:
        yield running


@pytest.fixture
def twins(pyodide):
    """A function that returns the pairs of answers to some questions, the native one first."""
    return lambda questions: [*zip(ask(questions), pyodide.call(ask, questions), strict=True)]


def turns(rules, count, step=1):
    return [*islice(random_turns(rules, 1), 0, count * step, step)]


def gap(ours, theirs):
    """The largest gap in equity between two rankings, among the plays searched equally deep."""
    others = {each.play: each for each in theirs}
    assert len(ours) == len(theirs) and {each.play for each in ours} == others.keys()
    pairs = [(each, others[each.play]) for each in ours]
    return max(abs(a.equity - b.equity) for a, b in pairs if a.plies == b.plies)


def cube_gap(ours, theirs):
    return max(
        abs(ours.no_double - theirs.no_double),
        abs((ours.double_take or 0) - (theirs.double_take or 0)),
    )


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("count", [100, pytest.param(2000, marks=pytest.mark.soak)])
def test_each_game_has_the_native_plays_and_their_equities(twins, rules, count):
    answers = twins([methodcaller("rank", *turn, 0) for turn in turns(rules, count)])
    assert max(gap(*pair) for pair in answers) < CLOSE


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize(
    ("count", "step"), [(12, 7), pytest.param(2000, 1, marks=pytest.mark.soak)]
)
def test_each_game_has_the_native_equities_at_2_plies(twins, rules, count, step):
    asked = turns(rules, count, step)
    answers = twins([methodcaller("evaluate", start, 2) for start, _ in asked])
    assert max(abs(ours.equity - theirs.equity) for ours, theirs in answers) < CLOSE
    rankings = twins([methodcaller("rank", *turn, 2) for turn in asked[::100]])
    assert max(gap(*pair) for pair in rankings) < CLOSE


def test_a_checker_may_not_hit_and_run(twins):
    start = position("8:1 6:14", "21:1 6:14", "takhteh")
    [rankings] = twins([methodcaller("rank", start, Roll(4, 2), 2)])
    assert (len(rankings[1]), gap(*rankings) < CLOSE) == (3, True)


@each_stakes
@pytest.mark.parametrize("plies", [0, 2])
def test_cube_decisions_are_the_native_ones(twins, stakes, plies):
    starts = [start for start, _ in turns("backgammon", 25, 7)]
    answers = twins([methodcaller("cube_decision", start, plies, **stakes) for start in starts])
    assert max(cube_gap(*pair) for pair in answers) < CLOSE


@each_game
def test_a_search_at_many_stakes_gives_what_a_search_at_each_gives(pyodide, rules):
    stakes = [Stakes(Cube()), *(Stakes(Cube(), Match(7, (n, 5 - n))) for n in range(6))]
    for start, _ in turns(rules, 3, 11):
        each = [methodcaller("cube_decision", start, **it.keywords) for it in stakes]
        together, *alone = pyodide.call(ask, [methodcaller("cube_decisions", start, stakes), *each])
        assert together == alone


@each_stakes
@pytest.mark.parametrize(("plies", "count"), [(0, 50), (2, 30), (3, 3)])
def test_pruning_finds_the_native_play(twins, stakes, plies, count):
    asked = turns("backgammon", count, 5)
    answers = twins([methodcaller("best", *turn, plies, **stakes) for turn in asked])
    assert all(ours == theirs for ours, theirs in answers)


@each_game
def test_every_level_plays_and_doubles_as_natively(twins, rules):
    asked = [(level, *turn) for level in LEVELS for turn in turns(rules, 3, 13)]
    plays = twins([methodcaller("choose", start, roll, level, 5) for level, start, roll in asked])
    assert all(ours == theirs for ours, theirs in plays)
    cubes = twins([methodcaller("choose_cube", start, level, 5) for level, start, _ in asked])
    assert max(cube_gap(*pair) for pair in cubes) < CLOSE


def test_the_bear_off_tables_are_the_native_ones(pyodide):
    for ours, theirs in zip(table_samples(101), pyodide.call(table_samples, 101), strict=True):
        assert np.abs(np.subtract(ours, theirs)).max() < 1e-6


@each_stakes
def test_bear_offs_are_solved_as_natively(twins, stakes):
    rng = random.Random(1)
    starts = [bear_off(rng, most=9) for _ in range(15)]
    answers = twins([methodcaller("rank", start, Roll(2, 1), **stakes) for start in starts])
    assert max(gap(*pair) for pair in answers) < 1e-4


@each_game
def test_rollouts_are_the_native_ones(twins, rules):
    start, roll = turns(rules, 2, 9)[1]
    plays, cube = start.legal_plays(roll)[:2], RULESETS[rules].has_cube
    (whole, cut) = twins(
        [
            methodcaller("rollout", start, Trials(games=4, seed=1), cube=cube),
            methodcaller("rollout_plays", start, plays, Trials(games=2, plies=1, turns=3, seed=1)),
        ]
    )
    for ours, theirs in (whole, *zip(*cut, strict=True)):
        assert (theirs.play, theirs.games) == (ours.play, ours.games)
        assert theirs.equity == pytest.approx(ours.equity, abs=CLOSE)


def test_the_deep_level_is_the_native_one(twins):
    ranked, decided = twins(
        [
            methodcaller("rank", START, Roll(3, 1), deep=True),
            methodcaller("cube_decision", RACE, deep=True),
        ]
    )
    assert ranked[1][0].games and decided[1].games
    assert max(gap(*ranked), cube_gap(*decided)) < CLOSE


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_the_rest_of_an_evaluator_answers_as_natively(twins, rules):
    start, match = turns(rules.name, 2, 9)[1][0], Match(25, (2, 9))
    shots, name, chance, payoff, by_roll = twins(
        [
            methodcaller("shots", start),
            methodcaller("name_for", rules),
            methodcaller("match_chance", rules, match, True),
            methodcaller("payoff", rules, Stakes(Cube(), match)),
            methodcaller("best_by_roll", start, 1),
        ]
    )
    assert (shots[1], name[1]) == (shots[0], name[0])
    assert chance[1] == pytest.approx(chance[0], abs=CLOSE)
    assert payoff[1].unit == pytest.approx(payoff[0].unit, abs=CLOSE)
    for roll, ours in by_roll[0].items():
        assert by_roll[1][roll].equity == pytest.approx(ours.equity, abs=CLOSE)


def test_many_positions_are_judged_as_natively(twins):
    starts, rolls = zip(*turns("plakoto", 20, 3), strict=True)
    judged, ranked = twins(
        [methodcaller("evaluate_many", starts, 1), methodcaller("rank_many", starts, rolls, 0)]
    )
    for ours, theirs in (judged, [each.evaluations for each in ranked]):
        assert theirs.equity == pytest.approx(ours.equity, abs=CLOSE)


@pytest.mark.parametrize("rules", ["backgammon", "plakoto", "fevga", "long-nardy"])
def test_loading_the_tables_late_changes_no_answer(monkeypatch, rules):
    ruleset, loads = RULESETS[rules], []
    usual = Search(net := loader.shipped_net(ruleset), ruleset)
    monkeypatch.setattr(loader, "IN_BROWSER", True)
    for start, roll in turns(rules, 60, 3):
        late, ((board,), (dice,)) = Search(net, ruleset), turn_of(start, roll)
        assert (late.best(board, dice, 2) == usual.best(board, dice, 2)).all()
        assert (late.prospects(board[None], 2) == usual.prospects(board[None], 2)).all()
        loads.append(late._local.model.tables is not NO_TABLES)
    assert any(loads) and not any(loads[:3])


@pytest.mark.soak
def test_a_file_is_opened_once_and_only_when_it_is_needed(built):
    opening = [
        methodcaller("warm_up", ruleset_of(START)),
        methodcaller("name_for", ruleset_of(START)),
        methodcaller("choose", START, Roll(3, 1), "champion", 1, match=Match(7)),
        methodcaller("cube_decision", START),
    ]
    with Pyodide(built) as fresh:
        fresh.call(watch_files)
        fresh.call(ask, opening)
        assert sorted(fresh.call(opened_files)) == ["backgammon.safetensors", "bundle.zlib"]
        for expected in (["all_off", "first_off", "all_home", "two_sided"], []):
            fresh.call(ask, [methodcaller("rank", RACE, Roll(6, 5))])
            assert fresh.call(opened_files) == [f"{name}.bin.zlib" for name in expected]


@pytest.mark.soak
def test_a_failed_download_is_tried_again_or_made_up_for(built, tmp_path):
    questions = [
        methodcaller("rank", start, Roll(2, 1), cube=True)
        for start in (RACE, position("6:2 4:2 1:2", "5:3 3:2", "backgammon"))
    ]
    with Pyodide(tmp_path) as offline:
        with pytest.raises(RuntimeError, match=r"FileNotFoundError.*bundle"):
            offline.call(ask, questions)
        offline.call(add_built_file, "bundle.zlib", (built / "bundle.zlib").read_bytes())
        assert max(map(gap, ask(questions), offline.call(ask, questions))) < CLOSE
