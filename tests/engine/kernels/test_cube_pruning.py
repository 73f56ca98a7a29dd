from itertools import combinations

import pytest
from support import random_position

from triktrak import Cube, Engine, Match, Position
from triktrak.engine import pruning as searching
from triktrak.engine.kernels.cube_pruning import prune_cube

STAKES = {
    "money": {},
    "beavers": {"cube": Cube(beavers=True)},
    "match": {"match": Match(7, (2, 4))},
}


@pytest.mark.parametrize("stakes", STAKES.values(), ids=STAKES)
def test_the_champion_doubles_and_answers_as_the_full_search_does(stakes):
    engine = Engine(threads=1)
    for position in map(random_position, range(150)):
        quick = engine.choose_cube(position, "champion", **stakes)
        full = engine.cube_decision(position, **stakes)
        assert (quick.doubles, quick.takes) == (full.doubles, full.takes)
        assert quick.beavers == full.beavers or full.double_take < -1.9  # where it gains nothing


def test_a_clear_decision_searches_fewer_rolls_than_a_close_one(monkeypatch):
    searched = []

    def watched(*arguments):
        prune_cube(*arguments)
        searched.append(arguments[-3]["deep"][0].any(axis=1).sum())

    monkeypatch.setattr(searching, "prune_cube", watched)
    engine = Engine(threads=1)
    engine.choose_cube(Position.start(), "champion")
    home = {4: 3, 5: 3, 6: 4, 8: 2}
    race = [
        Position.from_points(home | {9: 3}, home | dict.fromkeys(points, 1), "backgammon")
        for points in combinations(range(10, 16), 3)
    ]
    close = min(race, key=lambda each: abs(engine.cube_decision(each).double_take - 1))
    quick = engine.choose_cube(close, "champion")
    assert searched[0] <= 2 < searched[1]
    assert quick.double_take == pytest.approx(engine.cube_decision(close).double_take, abs=0.01)


def test_any_number_of_threads_find_the_same_prospects():
    positions = [random_position(seed) for seed in range(30)]
    alone, shared = (
        [engine.choose_cube(position, "champion") for position in positions]
        for engine in (Engine(threads=1), Engine(threads=4))
    )
    assert shared == alone
