import random
import threading
from concurrent.futures import CancelledError
from functools import cache

import numpy as np
import pytest
from support import position

from triktrak import Cube, Engine, Match, Position, Roll, TriktrakError
from triktrak.analysis.judge import advise
from triktrak.engine.bearoff.tables import NO_TABLES
from triktrak.engine.boards import to_array
from triktrak.engine.cache import Cache
from triktrak.engine.deep import LEAST_GAMES, decide_cube_deeply, rank_deeply
from triktrak.engine.levels import DEEP_PLIES
from triktrak.engine.net import Net
from triktrak.engine.search import Search
from triktrak.rules.internal import board_of
from triktrak.rules.situation import Situation
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import BACKGAMMON

START = Position.start()
LATE = position("13:2 8:2 6:4 5:3 4:2 3:2", "24:2 6:4 5:3 4:3 3:3", "backgammon")


def assert_in_order(ranked):
    """A play that was judged less deeply is never listed above another, and is never better."""
    for figures in ([each.plies for each in ranked], [each.equity for each in ranked]):
        assert figures == sorted(figures, reverse=True)


def test_games_go_to_the_plays_that_are_close(engine):
    ranked = engine.rank(START, Roll(4, 3), deep=True)
    games = [each.games for each in ranked]
    assert games[0] == max(games) > LEAST_GAMES
    assert 0 < min(filter(None, games)) < LEAST_GAMES
    assert games[-1] == 0
    assert all((each.plies == DEEP_PLIES) == bool(each.games) for each in ranked)
    assert {each.play for each in ranked} == set(START.legal_plays(Roll(4, 3)))
    assert ranked[0].evaluation.cubeless == pytest.approx(ranked[0].equity, abs=1e-3)
    assert_in_order(ranked)


def test_a_clear_play_gets_few_games_and_a_play_that_is_asked_for_gets_some(engine):
    own = START.parse_play("13/9", Roll(3, 1))
    ranked = engine.rank(START, Roll(3, 1), deep=True, include=own, match=Match(7, (1, 2)))
    assert (str(ranked[0].play), ranked[0].games) == ("8/5 6/5", LEAST_GAMES)
    assert 0 < next(each.games for each in ranked if each.play == own) < LEAST_GAMES
    assert_in_order(ranked)


def test_the_answer_depends_on_neither_threads_nor_the_cache():
    def ask(engine):
        plays = engine.rank(LATE, Roll(6, 1), deep=True)
        return plays, engine.cube_decision(LATE, deep=True)

    shared = Engine(threads=3)
    assert ask(Engine(threads=1, cache_mb=0)) == ask(shared)
    assert shared.evaluate(LATE, deep=True, cube=True) == ask(shared)[1].evaluation


@cache
def chance_to_win(mine, theirs):
    """With so many checkers each on the ace point, where a double takes four and any other two."""
    if theirs <= 0:
        return 0.0
    return 1 - (chance_to_win(theirs, mine - 4) + 5 * chance_to_win(theirs, mine - 2)) / 6


@pytest.fixture(scope="module")
def foolish():
    return Search(Net.random((64,), np.random.default_rng(0)), BACKGAMMON, tables=NO_TABLES)


def test_rollouts_find_the_value_that_a_foolish_net_misses(foolish):
    board, exact = to_array(board_of(position("1:8", "1:8", "backgammon"))), chance_to_win(8, 8)
    searched = foolish.prospects(board[None], 2)[0, :5].sum()
    found = decide_cube_deeply(foolish, board, 1, Cache(0), None).evaluation.win
    assert abs(found - exact) < 0.06 < abs(searched - exact)


def test_a_play_that_the_search_passed_over_is_rolled_out_when_the_others_fall(foolish):
    board = to_array(board_of(position("6:3 5:3 4:3", "1:4", "backgammon")))
    found = foolish.rank(board, np.array([2, 1]), 0)
    found.equities[1:] = np.minimum(found.equities[1:], found.equities[0] - 0.2)
    ranked = rank_deeply(foolish, board, found, None, 1, None)
    assert [(each.evaluation.win, each.plies) for each in ranked] == len(found.results) * [
        (pytest.approx(0, abs=0.02), DEEP_PLIES)
    ]


@pytest.mark.parametrize("cube", [None, Cube(2, "opponent")])
@pytest.mark.parametrize(
    ("mine", "theirs"), [("6:2 4:2 2:1", "5:3 3:2"), ("9:2 6:5 5:5 4:2", "1:2")]
)
def test_an_exact_or_settled_ranking_is_kept(engine, mine, theirs, cube):
    start = position(mine, theirs, "backgammon")
    searched, deep = (engine.rank(start, Roll(3, 1), deep=d, cube=cube) for d in (False, True))
    assert (deep[0].play, deep[0].equity) == (
        searched[0].play,
        pytest.approx(searched[0].equity, abs=1e-4),
    )
    assert engine.best(start, Roll(3, 1), deep=True, cube=cube) == searched[0].play


def test_a_clear_cube_decision_gets_few_games_and_names_a_beaver(engine):
    start = position("6:4 5:4 4:3 3:3", "6:3 5:3 4:3 3:2", "backgammon")
    found = engine.cube_decision(start, deep=True, cube=Cube(beavers=True))
    assert (found.action, found.beavers, found.games) == ("no double", True, LEAST_GAMES)
    plain = engine.cube_decision(start, deep=True)
    assert (plain.beavers, plain.no_double) == (False, found.no_double)
    assert found.double_take < plain.double_take < 0


def test_a_finished_game_has_its_score(engine):
    over = position("6:1", "", "backgammon")
    assert engine.evaluate(over, deep=True).equity == -1


def test_it_can_be_cancelled_and_refuses_what_is_no_truth_value(engine):
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(CancelledError):
        engine.cube_decision(START, deep=True, cube=Cube(2, "on_roll"), cancel=cancel)
    with pytest.raises(TriktrakError, match="deep must be"):
        engine.rank(START, Roll(3, 1), deep="yes")


@pytest.mark.parametrize("plies", [1, 2, 3])
@pytest.mark.parametrize("count", [6, pytest.param(300, marks=pytest.mark.soak)])
def test_no_unsearched_play_is_listed_above_one_that_was_searched(engine, plies, count):
    dice, start = random.Random(plies), START
    for _ in range(count):
        roll = Roll(dice.randint(1, 6), dice.randint(1, 6))
        own = dice.choice(start.legal_plays(roll))
        ranked = engine.rank(start, roll, plies, include=own, cube=True)
        shown = advise(engine, Situation(start, roll, Stakes(Cube())), plies, own).choices
        many = engine.rank_many([start], roll, plies).plies.tolist()
        for depths in ([each.plies for each in ranked], [each.plies for each in shown], many):
            assert depths == sorted(depths, key=lambda depth: depth == 0)
        assert ranked == sorted(ranked, key=lambda each: -each.equity)
        start = START if start.after(own).outcome else start.after(own)
