import random
import threading
from concurrent.futures import CancelledError

import numpy as np
import pytest
from support import bear_off, position

from triktrak import Cube, Engine, Match, Position, Roll, Trials, TriktrakError
from triktrak.engine.bearoff.tables import NO_TABLES
from triktrak.engine.boards import to_array
from triktrak.engine.kernels.layout import ROLL_CHANCES
from triktrak.engine.loader import shipped_net
from triktrak.engine.net import Net
from triktrak.engine.playout import Line, draw_rolls, stratified_draws
from triktrak.engine.rollout import RolloutRunner, standard_error
from triktrak.engine.search import Search
from triktrak.parallel.workers import Threads
from triktrak.rules.internal import board_of
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import BACKGAMMON

START = Position.start()


def test_a_block_has_every_roll_and_36_blocks_every_pair():
    rolls = [
        [draw_rolls(ROLL_CHANCES, stratified_draws(1, b, t)) for b in range(36)] for t in (0, 1, 9)
    ]
    ways = np.rint(36 * ROLL_CHANCES)
    assert all(np.array_equal(np.bincount(block), ways) for turn in rolls for block in turn)
    pairs = np.bincount(np.ravel(rolls[0]) * 21 + np.ravel(rolls[1]))
    assert np.array_equal(pairs, np.outer(ways, ways).ravel())


@pytest.mark.parametrize("cube", [None, Cube(), Cube(2, "opponent")])
def test_with_an_exact_judge_no_luck_is_left(engine, cube):
    start = position("6:2 4:2 2:1", "5:3 3:2", "backgammon")
    found, exact = (
        engine.rollout(start, Trials(36, seed=1), cube=cube),
        engine.evaluate(start, 0, cube=cube),
    )
    assert (found.equity, found.stderr) == pytest.approx((exact.equity, 0), abs=2e-4)


@pytest.mark.parametrize("cube", [None, Cube()])
@pytest.mark.parametrize("count", [40, pytest.param(1000, marks=pytest.mark.soak)])
def test_the_intervals_hold_the_exact_value_even_with_a_foolish_judge(engine, cube, count):
    rng, perfect = random.Random(3), Search(shipped_net(BACKGAMMON), BACKGAMMON)
    foolish = Search(Net.random((64,), np.random.default_rng(0)), BACKGAMMON, tables=NO_TABLES)
    misses = []
    while len(misses) < count:
        start = bear_off(rng, 3, 5)
        exact = engine.cube_decision(start, 0, cube=cube).no_double
        if abs(exact) < 0.7:
            runner = RolloutRunner(
                foolish, Trials(36, seed=len(misses)), Threads(1), player=perfect
            )
            *_, [tally] = runner.run(
                [Line(to_array(board_of(start)), Stakes(cube), False)], 1, False
            )
            misses.append((np.mean(tally.worths) - exact) / standard_error(tally.worths))
    print("inside:", inside := np.mean(np.abs(misses) < 1.96), "mean miss:", np.mean(misses))
    assert inside >= 0.9
    assert abs(np.mean(misses)) < 3 / count**0.5 + 0.1


def test_one_turn_is_one_ply(engine):
    stakes = {"cube": Cube(2, "on_roll"), "match": Match(7, (1, 3))}
    found, searched = (
        engine.rollout(START, Trials(5, turns=1), **stakes),
        engine.cube_decision(START, 1, **stakes),
    )
    assert found.cube.no_double == pytest.approx(searched.no_double, abs=1e-5)
    assert found.cube.double_take == pytest.approx(searched.double_take, abs=0.02)
    assert found.evaluation.match_win == pytest.approx(searched.evaluation.match_win, abs=1e-5)


def test_the_result_follows_the_seed_and_not_the_threads():
    plays, trials = START.legal_plays(Roll(3, 1))[:3], Trials(500, turns=3, stderr=1e-4, seed=5)
    alone, shared = (
        Engine(threads=n).rollout_plays(START, plays, trials, cube=True) for n in (1, 3)
    )
    assert alone == shared


def test_a_beaten_play_stops_early_and_so_does_a_known_one(engine):
    plays = [START.parse_play(text, Roll(3, 1)) for text in ("6/2", "8/5 6/5")]
    best, beaten = engine.rollout_plays(START, plays, Trials(400, turns=3, stderr=1e-6, seed=1))
    assert (best.play, best.games, beaten.games) == (plays[1], 400, 288)
    assert engine.rollout(START, Trials(5000, turns=3, stderr=0.01, seed=1)).games == 288


def test_a_deeper_player_and_a_play_that_ends_the_game(engine):
    start = position("3:1 2:1", "6:15")
    found = engine.rollout_plays(start, start.legal_plays(Roll(3, 2)), Trials(3, plies=2, seed=1))
    assert (str(found[0].play), found[0].equity, found[0].stderr) == ("3/off 2/off", 2, 0)
    assert found[1].equity < 2


def test_a_rollout_can_be_cancelled(engine):
    cancel = threading.Event()
    with pytest.raises(CancelledError):
        engine.rollout(START, Trials(9999, turns=2), cancel=cancel, report=lambda _: cancel.set())


@pytest.mark.parametrize(
    "mistake",
    [
        lambda _: Trials(0),
        lambda _: Trials(turns=0),
        lambda _: Trials(stderr=float("nan")),
        lambda _: Trials(plies=9),
        lambda engine: engine.rollout(START, 360),
        lambda engine: engine.rollout(position("6:1", "")),
        lambda engine: engine.rollout_plays(START, 5),
        lambda engine: engine.rollout_plays(START, ["8/5 6/5"]),
    ],
)
def test_wrong_arguments_get_our_errors(engine, mistake):
    with pytest.raises(TriktrakError):
        mistake(engine)


@pytest.mark.parametrize("name", ["cancel", "report"])
def test_an_argument_of_the_wrong_type_is_named(engine, name):
    with pytest.raises(TriktrakError, match=f"{name} must be"):
        engine.rollout(Position.start(), **{name: True})
