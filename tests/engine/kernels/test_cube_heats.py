import pytest
from support import random_position

from triktrak import Cube, Engine, Match, Position
from triktrak.engine import search as searching
from triktrak.engine.kernels.cube_heats import run_cube_heats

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


def test_a_clear_decision_searches_few_rolls_and_a_close_one_all(monkeypatch):
    searched = []

    def watched(*arguments):
        run_cube_heats(*arguments)
        searched.append(arguments[-3]["deep"][0].any(axis=1).sum())

    monkeypatch.setattr(searching, "run_cube_heats", watched)
    engine = Engine(threads=1)
    engine.choose_cube(Position.start(), "champion")
    race = [
        Position.from_points({6: 4, 7: 3, 8: 3, 9: 4, last: 1}, {6: 3, 7: 2, 8: 3, 9: 3, 11: 4})
        for last in range(1, 14)
        if not 6 <= last <= 9
    ]
    close = min(race, key=lambda each: abs(engine.cube_decision(each).double_take - 1))
    quick = engine.choose_cube(close, "champion")
    assert searched[0] <= 2
    assert searched[1] >= 15
    assert quick.double_take == pytest.approx(engine.cube_decision(close).double_take, abs=0.003)


def test_any_number_of_threads_find_the_same_prospects():
    positions = [random_position(seed) for seed in range(30)]
    alone, shared = (
        [engine.choose_cube(position, "champion") for position in positions]
        for engine in (Engine(threads=1), Engine(threads=4))
    )
    assert shared == alone
