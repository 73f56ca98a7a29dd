"""Short bear-offs, against a solver that shares no part with the engine."""

import math
import random
import time
from collections import Counter

import pytest
from plain_bear_off import BearOff
from support import ALL_ROLLS, position, weight

from triktrak import Cube, Match, Position, Trials
from triktrak.engine.match_table import match_table
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import RULESETS, find_ruleset

CLOSE = 3e-4  # search takes an equity within 0.0002 of the cubeless one to be that one
OWNERS = {"centre": None, "on_roll": 0, "opponent": 1}
STAKES = {
    "cubeless": ("backgammon", Stakes()),
    "money": ("backgammon", Stakes(Cube())),
    "owned": ("backgammon", Stakes(Cube(4, "on_roll"))),
    "unowned": ("backgammon", Stakes(Cube(2, "opponent"))),
    "jacoby and beavers": ("backgammon", Stakes(Cube(jacoby=True, beavers=True))),
    "limit": ("backgammon", Stakes(Cube(2, "on_roll", limit=4))),
    "2-away 2-away": ("backgammon", Stakes(Cube(), Match(5, (3, 3)))),
    "3-away 5-away": ("backgammon", Stakes(Cube(), Match(7, (4, 2)))),
    "redouble": ("backgammon", Stakes(Cube(2, "on_roll"), Match(11, (2, 7)))),
    "crawford": ("backgammon", Stakes(Cube(), Match(5, (1, 4), True))),
    "post-crawford": ("backgammon", Stakes(Cube(), Match(5, (1, 4)))),
    "ladder": ("triktrak", Stakes()),
    "ladder series": ("triktrak", Stakes(None, Match(9, (3, 6)))),
}


class Exact:
    """The plain solver's answers, in the engine's units. Only the match equity table is shared."""

    def __init__(self, rules, stakes, last_roll=None):
        rules, cube, match = find_ruleset(rules), stakes.cube, stakes.match
        self.stakes, self.cube = stakes, (stakes.value, OWNERS[cube.owner] if cube else None)

        def worth(points):
            if not match:
                return points
            after = match.after(points)
            return match_table(rules, bool(cube)).chance(after) if after else float(points > 0)

        caps = match.needs if match else [(cube and cube.limit) or math.inf] * 2
        if not cube or (match and match.crawford):
            caps = 0, 0
        is_money, jacoby = caps[0] == math.inf, bool(cube and cube.jacoby)
        self.plain = BearOff(worth, caps, is_money, jacoby, rules.checkers, last_roll)
        self.won, self.lost = worth(stakes.value), worth(-stakes.value)

    def scaled(self, worth):
        return (2 * worth - self.won - self.lost) / (self.won - self.lost)

    def cube_errors(self, engine, start):
        found, (value, owner) = engine.cube_decision(start, **self.stakes.keywords), self.cube
        yield abs(found.no_double - self.scaled(self.plain.held(0, *sides(start), value, owner)))
        if found.double_take is not None:
            taken = self.scaled(self.plain.held(0, *sides(start), 2 * value, 1))
            if self.stakes.cube.beavers:
                taken = min(taken, max(2 * taken, -2))
            yield abs(found.double_take - taken)

    def play_errors(self, engine, start, roll):
        def equity(play):
            return self.scaled(self.plain.after(0, *sides(start.after(play))[::-1], *self.cube))

        for each in engine.rank(start, roll, **self.stakes.keywords):
            yield abs(each.equity - equity(each.play))
        best = engine.best(start, roll, **self.stakes.keywords)
        yield max(map(equity, start.legal_plays(roll))) - equity(best)

    def worst_error(self, engine, start, roll):
        return max(*self.cube_errors(engine, start), *self.play_errors(engine, start, roll))


def sides(start):
    counts = (Counter(side).elements() for side in start.to_points())
    return [tuple(sorted(point for point in side if point)) for side in counts]


def close_race(rng, rules, checkers, top):
    """Each side has so many checkers or up to two fewer, on the points up to `top`."""
    counts = (rng.randint(checkers - 2, checkers) for _ in range(2))
    both = (Counter(rng.choices(range(1, top + 1), k=count)) for count in counts)
    return Position.from_points(*both, rules)


def test_ten_on_the_ace_point_each_is_no_redouble(engine):
    # XGID=-J----------------------j-:1:1:1:00:0:0:0:0:10
    found = engine.cube_decision(position("1:10", "1:10", "backgammon"), cube=Cube(2, "on_roll"))
    assert (found.no_double, found.double_take) == pytest.approx((0.753, 0.727), abs=5e-4)
    assert found.action == "no double"


def test_a_redouble_at_5_away_6_away_is_a_pass(engine):
    # XGID=-BDA-------------------dd-:1:-1:-1:00:1:2:0:7:10
    start = position("1:4 2:4", "1:2 2:4 3:1", "backgammon")
    found = engine.cube_decision(start, cube=Cube(2, "on_roll"), match=Match(7, (2, 1)))
    assert found.double_take == pytest.approx(1.055, abs=0.005)
    assert found.action == "double, pass"


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ("2:1 3:2 4:2", "2:1 3:3"),
        ("1:4 2:2 3:2", "2:4 4:2 5:1"),
    ],
)
def test_with_a_cube_the_best_play_may_be_a_slower_one(engine, mine, theirs):
    # Trying only the plays that could be best without a cube puts these out by up to 0.06.
    start, exact = position(mine, theirs, "backgammon"), Exact(*STAKES["money"])
    assert max(exact.cube_errors(engine, start)) < 1e-5


@pytest.mark.parametrize("name", STAKES)
@pytest.mark.parametrize(
    ("shapes", "count"),
    [
        ([(10, 2), (7, 3), (4, 6)], 1),
        pytest.param([(10, 3), (7, 4), (5, 6)], 20, marks=pytest.mark.soak),
    ],
)
def test_the_cube_and_the_plays_are_those_of_the_plain_solver(engine, name, shapes, count):
    (rules, stakes), rng, began = STAKES[name], random.Random(name), time.process_time()
    exact = Exact(rules, stakes)
    starts = [close_race(rng, rules, *shape) for shape in shapes * count]
    worst = max(exact.worst_error(engine, start, rng.choice(ALL_ROLLS)) for start in starts)
    seconds = time.process_time() - began
    print(f"{name}: {len(starts)} positions, worst error {worst:.6f}, {seconds:.0f} CPU seconds")
    assert worst < CLOSE


@pytest.mark.parametrize("name", ["ladder", "owned", "jacoby and beavers", "post-crawford"])
def test_gammons_count_where_a_side_has_borne_nothing_off(engine, name):
    rules, stakes = STAKES[name]
    start, exact = position("1:12 2:2 4:1", "1:2 3:1", rules), Exact(rules, stakes)
    assert 0 < engine.evaluate(start.swapped()).wins[2] < 1
    for each in (start, start.swapped()):
        assert exact.worst_error(engine, each, ALL_ROLLS[1]) < CLOSE


@pytest.mark.parametrize(
    "rules",
    [
        "hypergammon",
        *(
            pytest.param(name, marks=pytest.mark.soak)
            for name, rules in RULESETS.items()
            if not rules.rotation and name not in ("hypergammon", "backgammon", "triktrak")
        ),
    ],
)
def test_every_game_is_solved(engine, rules):
    rng, checkers = random.Random(rules), min(find_ruleset(rules).checkers, 5)
    for stakes in (Stakes(), Stakes(Cube())):
        exact = Exact(rules, stakes)
        for _ in range(4):
            start = close_race(rng, rules, checkers, 6)
            assert exact.worst_error(engine, start, rng.choice(ALL_ROLLS)) < CLOSE


@pytest.mark.parametrize("stakes", [Stakes(), Stakes(Cube())])
@pytest.mark.parametrize("player", [0, 1])
def test_a_last_roll_can_draw(engine, stakes, player):
    rules = "long-nardy+last-roll"
    exact = Exact(rules, stakes, last_roll=player)
    for both in (({1: 3, 2: 2, 4: 2}, {1: 2, 3: 4}), ({1: 1, 5: 1}, {2: 1, 4: 1})):
        start = Position.from_points(*both, rules, has_last_roll=player == 0)
        assert exact.worst_error(engine, start, ALL_ROLLS[-3]) < CLOSE


@pytest.mark.parametrize("owner", OWNERS)
def test_a_drawn_game_is_worth_nothing_whoever_has_the_cube(engine, owner):
    start = Position.from_points({1: 1}, {}, "long-nardy+last-roll", has_last_roll=True)
    [drawn] = engine.rank(start, ALL_ROLLS[1], cube=Cube(2, owner))
    assert drawn.equity == pytest.approx(0, abs=1e-5)


def test_a_rollout_of_a_short_bear_off_is_exact(engine):
    start, stakes = position("1:3 2:4 3:3", "1:4 2:3 3:3", "backgammon"), STAKES["redouble"][1]
    exact = engine.cube_decision(start, **stakes.keywords)
    found = engine.rollout(start, Trials(36, seed=1), **stakes.keywords)
    assert (found.cube.no_double, found.cube.double_take, found.stderr) == pytest.approx(
        (exact.no_double, exact.double_take, 0), abs=1e-5
    )
    ranked = engine.rank(start, ALL_ROLLS[1], **stakes.keywords)
    plays = [each.play for each in ranked]
    rolled = engine.rollout_plays(start, plays, Trials(36, seed=1), **stakes.keywords)
    assert [each.equity for each in rolled] == pytest.approx([r.equity for r in ranked], abs=CLOSE)


@pytest.mark.parametrize("plies", [0, 1])
def test_a_rollout_ends_where_its_bear_off_is_solved(engine, plies):
    start, stakes = position("1:8 7:1", "1:10", "backgammon"), STAKES["owned"][1]
    exact = Exact("backgammon", stakes)

    def equity(roll):
        result = start.after(engine.best(start, roll, plies, **stakes.keywords))
        return exact.scaled(exact.plain.after(0, *sides(result)[::-1], *exact.cube))

    # Every roll brings the last checker home, and 36 games have every roll once.
    found = engine.rollout(start, Trials(36, plies=plies, seed=1), **stakes.keywords)
    expected = sum(weight(roll) * equity(roll) for roll in ALL_ROLLS)
    assert found.cube.no_double == pytest.approx(expected, abs=CLOSE)
