import pickle
import random
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ALL_ROLLS, position, positions, random_position, rolls, weight

from triktrak import Engine, Match, Position, Roll, TriktrakError
from triktrak.engine.levels import LEVELS
from triktrak.engine.loader import shipped_net
from triktrak.rules.variants import BACKGAMMON

START = Position.start()
DEPTHS = [0, 1, 2]


@pytest.fixture(scope="module")
def without_policy(tmp_path_factory):
    """An engine that judges every reply."""
    path = tmp_path_factory.mktemp("net") / "without_policy.safetensors"
    replace(shipped_net(BACKGAMMON), policy=None).save(path)
    return Engine(path)


@pytest.mark.parametrize("plies", DEPTHS)
@pytest.mark.parametrize("rules", ["triktrak", "backgammon"])
def test_the_standard_opening_plays(engine, rules, plies):
    for roll, play in {"31": "8/5 6/5", "42": "8/4 6/4", "61": "13/7 8/7", "65": "24/13"}.items():
        assert str(engine.best(Position.start(rules), Roll.parse(roll), plies)) == play


@settings(max_examples=40)
@given(start=positions, roll=rolls, plies=st.sampled_from(DEPTHS))
def test_rank_lists_every_play_best_first(engine, start, roll, plies):
    ranked = engine.rank(start, roll, plies)
    equities = [entry.equity for entry in ranked]
    assert equities == sorted(equities, reverse=True)
    assert {entry.play for entry in ranked} == set(start.legal_plays(roll))
    assert ranked[0].plies == plies
    if plies < 2:  # the next test is for the search that prunes
        assert engine.best(start, roll, plies) == ranked[0].play
    for entry in ranked[:2]:
        reply = engine.evaluate(start.after(entry.play), entry.plies)
        assert entry.equity == pytest.approx(-reply.equity, abs=2e-3)


@pytest.mark.parametrize("count", [60, pytest.param(300, marks=pytest.mark.soak)])
def test_at_two_plies_best_is_the_first_of_rank_unless_pruning_meets_a_close_call(engine, count):
    losses = []
    for seed in range(count):
        start, roll = random_position(seed), ALL_ROLLS[seed % len(ALL_ROLLS)]
        ranked, best = engine.rank(start, roll, 2), engine.best(start, roll, 2)
        losses += [ranked[0].equity - each.equity for each in ranked[1:] if each.play == best]
    # With the shipped nets, 9 of 300 wild positions get another play, which loses 0.0099 at most.
    assert len(losses) <= 12 and max(losses, default=0) < 0.012 and sum(losses) < 0.06


@pytest.mark.parametrize("stakes", [{}, {"match": Match(5, (3, 1))}], ids=["cubeless", "match"])
def test_dropping_beaten_plays_early_costs_next_to_nothing(engine, stakes):
    dice, now, losses = random.Random(1), START, []
    while len(losses) < 60:
        roll = dice.choice(ALL_ROLLS)
        best = engine.best(now, roll, **stakes)
        equities = {entry.play: entry.equity for entry in engine.rank(now, roll, **stakes)}
        losses.append(max(equities.values()) - equities[best])
        now = START if now.after(best).outcome else now.after(best)
    assert sum(losses) < 0.003


@settings(max_examples=30)
@given(start=positions, plies=st.sampled_from([1, 2]))
def test_each_ply_averages_over_one_more_roll(without_policy, start, plies):
    engine = without_policy
    expected = -sum(
        weight(roll) * engine.evaluate(start.after(engine.best(start, roll, 0)), plies - 1).equity
        for roll in ALL_ROLLS
    )
    assert engine.evaluate(start, plies).equity == pytest.approx(expected, abs=2e-3)


@given(start=positions)
def test_equity_is_the_sum_of_chances_times_points(engine, start):
    view = engine.evaluate(start, plies=0)
    assert view.win + view.lose == pytest.approx(1, abs=1e-5)
    expected = sum(points * (view.wins[points] - view.losses[points]) for points in view.wins)
    assert view.equity == pytest.approx(expected, abs=1e-5)


def test_a_short_bear_off_is_exact(engine):
    # A checker on the 6 point comes off with 27 rolls of 36; otherwise the opponent wins.
    view = engine.evaluate(position("6:1", "1:1"), plies=2)
    assert (view.win, view.equity) == pytest.approx((0.75, 0.5))


@pytest.mark.parametrize("plies", DEPTHS)
def test_a_finished_game_is_worth_its_score(engine, plies):
    lost = position("25:1 6:14", "")
    assert engine.evaluate(lost, plies).losses == {1: 0, 2: 0, 4: 0, 8: 1}
    assert engine.evaluate(lost.swapped(), plies).equity == 8


@pytest.mark.parametrize("plies", DEPTHS)
def test_the_ladder_changes_the_play(engine, plies):
    # The opponent is off next turn. Only triktrak pays for getting the last checker home.
    before = position("11:1 6:14", "1:2")
    assert str(engine.best(before, Roll(4, 1), plies)) == "11/6"
    assert engine.rank(before, Roll(4, 1), 2)[0].equity == pytest.approx(-2, abs=1e-4)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", ["triktrak", "backgammon"])
@pytest.mark.parametrize(
    ("mine", "theirs", "roll", "expected"),
    [
        ("2:1 1:1", "6:14", "21", "2/off 1/off"),
        ("6:1 3:2 2:2 1:1", "12:2 6:12", "21", "2/off 1/off"),
        ("6:4 5:4 4:2 2:2 1:2", "1:2", "21", "2/off 1/off"),
    ],
)
def test_in_a_decided_race_the_bot_still_bears_off(
    engine, level, rules, mine, theirs, roll, expected
):
    assert str(engine.choose(position(mine, theirs, rules), Roll.parse(roll), level)) == expected


def test_weaker_levels_lose_more_but_never_pick_from_the_worse_half(engine):
    cost = dict.fromkeys(list(LEVELS)[:-1], 0.0)
    for seed in range(300):
        roll = ALL_ROLLS[seed % 21]
        ranked = engine.rank(START, roll, plies=0)
        for level in cost:
            play = engine.choose(START, roll, level, seed)
            place = [entry.play for entry in ranked].index(play)
            assert place < len(ranked) / 2
            assert engine.choose(START, roll, level, seed) == play
            cost[level] += ranked[0].equity - ranked[place].equity
    assert list(cost.values()) == sorted(cost.values(), reverse=True)


def test_threads_may_share_an_engine(engine):
    def judge(seed):
        return engine.rank(random_position(seed), ALL_ROLLS[seed % 21], plies=1)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(judge, range(60))) == [judge(seed) for seed in range(60)]


@pytest.mark.parametrize("plies", [1, 2, 3])
def test_the_answer_is_the_same_on_any_number_of_threads(plies):
    engines = [Engine(threads=threads) for threads in (1, 2, 7)]
    for seed in range(4):
        alone, *shared = (each.rank(random_position(seed), Roll(4, 1), plies) for each in engines)
        assert shared == [alone, alone]


def test_four_plies_see_a_two_roll_bear_off_exactly(engine):
    # Four checkers on each ace point: I lose only if I miss a double and the opponent throws one.
    ranked = engine.rank(position("3:1 2:1 1:4", "1:6"), Roll(3, 2), plies=4)
    assert engine.evaluate(position("1:4", "1:4"), 4).lose == pytest.approx(5 / 36)
    assert (str(ranked[0].play), ranked[0].plies) == ("3/off 2/off", 4)


def test_a_search_can_be_cancelled_and_the_engine_goes_on(engine):
    class SetAfterSomeWork(threading.Event):
        looks = 0

        def is_set(self):
            self.looks += 1
            return self.looks > 20

    cancel = SetAfterSomeWork()
    with pytest.raises(CancelledError):
        engine.evaluate(START, plies=4, cancel=cancel)
    assert str(engine.best(START, Roll(3, 1), cancel=threading.Event())) == "8/5 6/5"


def test_an_engine_and_its_answers_can_be_pickled(engine):
    ranked = engine.rank(START, Roll(3, 1), 0)
    assert pickle.loads(pickle.dumps(ranked)) == pickle.loads(pickle.dumps(engine)).rank(
        START, Roll(3, 1), 0
    )


@pytest.mark.parametrize(
    "mistake",
    [
        lambda engine: engine.best(START, Roll(3, 1), plies=5),
        lambda engine: engine.rank(START, Roll(3, 1), plies=-1),
        lambda engine: engine.evaluate(START, plies=1.5),
        lambda engine: engine.evaluate(position("", "6:1"), plies="2"),
        lambda engine: engine.evaluate(START.id),
        lambda engine: engine.best(START, (3, 1)),
        lambda engine: engine.best(position("6:1", ""), Roll(3, 1)),
        lambda engine: engine.choose(START, Roll(3, 1), "wizard"),
        lambda engine: engine.choose(START, Roll(3, 1), "casual", seed="x"),
        lambda _: Engine(5),
        lambda _: Engine(threads=0),
        lambda _: Engine(threads="2"),
    ],
)
def test_wrong_arguments_get_our_errors(engine, mistake):
    with pytest.raises(TriktrakError):
        mistake(engine)


@pytest.mark.parametrize("plies", [1, 2])
def test_no_play_is_left_unsearched_above_one_that_was_searched(plies):
    engine = Engine()
    for seed in range(30):
        now, roll = random_position(seed), ALL_ROLLS[seed % 21]
        weak = engine.rank(now, roll, 0)[:12][-1].play
        for include in (None, weak):
            ranked = engine.rank(now, roll, plies, include=include)
            for column in ([each.plies for each in ranked], [each.equity for each in ranked]):
                assert column == sorted(column, reverse=True)
