"""Which bear-offs are solved, and the solutions that are kept."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import bear_off, position

from triktrak import Cube, Match
from triktrak.engine.bearoff import solver
from triktrak.engine.boards import to_array
from triktrak.rules.internal import board_of
from triktrak.rules.stakes import Stakes


@pytest.fixture(autouse=True)
def nothing_solved_yet():
    solver.forget()


@pytest.mark.parametrize(
    ("mine", "theirs", "is_short"),
    [
        ("4:10", "4:10", True),
        ("4:9 5:1", "4:10", False),
        ("6:10", "2:10", True),
        ("2:10 3:5", "1:15", True),
        ("2:9 3:6", "1:1", False),
        ("7:1", "1:1", False),
    ],
)
def test_the_limit_of_what_is_solved(mine, theirs, is_short):
    start = position(mine, theirs)
    boards = np.array([to_array(board_of(each)) for each in (start, start.swapped())])
    assert solver.are_short(boards).tolist() == [is_short] * 2


def test_no_answer_depends_on_what_was_solved_before_or_beside_it(engine, monkeypatch):
    rng, stakes = random.Random(5), Stakes(Cube(), Match(7, (4, 2)))
    starts = [bear_off(rng, 5, 9) for _ in range(24)]

    def equity(start):
        return engine.evaluate(start, **stakes.keywords).equity

    alone = []
    for start in starts:
        solver.forget()
        alone.append(equity(start))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(equity, starts)) == alone
    monkeypatch.setattr(solver, "_MOST_PAIRS", 300_000)
    assert engine.evaluate_many(starts, **stakes.keywords).equity.tolist() == alone
    for start, expected in zip(starts, alone, strict=True):
        solver.forget()
        engine.evaluate(start.swapped(), **stakes.swapped().keywords)
        assert equity(start) == expected
        assert len(solver._recent.solutions) == 1


def test_the_solutions_that_are_kept_stay_within_their_bound(engine, monkeypatch):
    monkeypatch.setattr(solver, "_KEPT_BYTES", limit := 1 << 20)
    for score in range(8):
        engine.evaluate(position("2:8", "1:3 3:4", "backgammon"), match=Match(9, (score, 3)))
        assert 0 < sum(each.nbytes for each in solver._recent.solutions) <= limit
    assert 1 < len(solver._recent.solutions) < 8
