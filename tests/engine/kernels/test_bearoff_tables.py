import random
from collections import Counter
from functools import cache

import numpy as np
import pytest
from support import ALL_ROLLS, ask_gnubg, bear_off, position, weight

from triktrak import Cube, Position
from triktrak.engine.bearoff.tables import arrangements, bearoff_tables


@cache
def by_the_rules(start, owner):
    """The equity of a short bear-off if the player on roll does not double now."""
    theirs = {"on_roll": "opponent", "opponent": "on_roll"}.get(owner, owner)

    def after(result):
        if result.outcome:
            return 1
        held = by_the_rules(result, theirs)
        if theirs in ("centre", "on_roll"):
            held = max(held, min(2 * by_the_rules(result, "opponent"), 1))
        return -held

    return sum(
        weight(roll) * max(after(start.after(play)) for play in start.legal_plays(roll))
        for roll in ALL_ROLLS
    )


@cache
def rolls_to_get_home(outside):
    """The mean, and the chance of not being home after one roll and after two."""
    if not outside:
        return np.zeros(3)
    start, found = Position.from_points(Counter(outside), {1: 1}), np.array([1.0, 0, 0])
    for roll in ALL_ROLLS:
        sides = (start.after(play).to_points()[1] for play in start.legal_plays(roll))
        left = {tuple(p for p in Counter(side).elements() if p > 6) for side in sides}
        best = min(left, key=lambda each: rolls_to_get_home(each)[0])
        mean, after_one, _ = rolls_to_get_home(best)
        found += weight(roll) * np.array([mean, bool(best), after_one])
    return found


def test_the_tables_have_every_arrangement_once():
    assert [len(table) for table in bearoff_tables()] == [54_264, 54_264, 33_649, 924]
    assert len(np.unique(arrangements(1, 6, 15), axis=0)) == 54_264


@pytest.mark.parametrize("seed", range(4))
def test_a_short_bear_off_has_the_equities_that_the_rules_give(engine, seed):
    start = bear_off(random.Random(seed), 2, 3)
    assert engine.evaluate(start, 0).equity == pytest.approx(by_the_rules(start, None), abs=1e-5)
    for owner in ("centre", "on_roll", "opponent"):
        decision = engine.cube_decision(start, 0, cube=Cube(2, owner))
        assert decision.no_double == pytest.approx(by_the_rules(start, owner), abs=1e-5)


@pytest.mark.parametrize("outside", [(7,), (13, 8), (12, 9, 7), (8, 8, 7, 7, 7), (18,)])
def test_stragglers_get_home_as_the_rules_allow(engine, outside):
    mine = Counter(outside) + Counter({6: 15 - len(outside)})
    # Four checkers on the ace point come off in two rolls, or in one with a double.
    start = Position.from_points(mine, {1: 4}, "triktrak")
    _, after_one, after_two = rolls_to_get_home(outside)
    caught = after_one / 6 + after_two * 5 / 6
    assert engine.evaluate(start, 0).losses[4] == pytest.approx(caught, abs=1e-5)
    assert engine.evaluate(start.swapped(), 0).wins[4] == pytest.approx(1 / 6 + after_one * 5 / 6)


def test_the_first_checker_off_saves_the_gammon(engine):
    # With no checker on the 1, 2 or 3 point, only 2-1 fails to bear one off.
    assert engine.evaluate(position("6:5 5:5 4:5", "1:1"), 0).losses[2] == pytest.approx(2 / 36)


@pytest.mark.parametrize("count", [60, pytest.param(3000, marks=pytest.mark.soak)])
def test_bear_offs_agree_with_gnubgs_one_sided_table(engine, tmp_path, count):
    rng = random.Random(1)
    starts = [bear_off(rng, 7) for _ in range(count)]
    for start in starts[: count // 2]:
        few = Counter(rng.choices(range(1, 7), k=rng.randint(1, 5)))
        race = Position.from_points(few, Counter(rng.choices(range(2, 7), k=15)))
        starts.append(race if start.pips[0] % 2 else race.swapped())
    ids = [start.id for start in starts]
    theirs = ask_gnubg("gnubg.evaluate(board, money(-1), depth(0))[:4]", ids, tmp_path)
    for start, (win, gammon, _, gammoned) in zip(starts, theirs, strict=True):
        ours = engine.evaluate(start, 0)
        found = ours.win, ours.wins[2], ours.losses[2]
        assert found == pytest.approx((win, gammon, gammoned), abs=5e-4), start


def test_where_that_table_strays_most_ours_has_the_right_value(engine):
    # Solved apart, in double precision, with the plays that need the fewest rolls. gnubg: 0.220253.
    start = Position.from_id("eS0AAHRfCwAAAA")
    assert engine.evaluate(start, 0).win == pytest.approx(0.2206127, abs=2e-6)


@pytest.mark.parametrize("count", [40, pytest.param(3000, marks=pytest.mark.soak)])
def test_the_cube_agrees_with_gnubgs_two_sided_table(engine, tmp_path, count):
    rng = random.Random(2)
    starts = [bear_off(rng, 1, 6) for _ in range(count)]
    question = "[gnubg.cfevaluate(board, money(owner), depth(1))[1:3] for owner in (-1, 0)]"
    theirs = ask_gnubg(question, [start.id for start in starts], tmp_path)
    for start, pairs in zip(starts, theirs, strict=True):
        for owner, pair in zip(("centre", "on_roll"), pairs, strict=True):
            ours = engine.cube_decision(start, 0, cube=Cube(1, owner))
            assert (ours.no_double, ours.double_take) == pytest.approx(pair, abs=3e-4), start
