from itertools import product

import numpy as np
import pytest
from support import ALL_ROLLS, position, random_position

from triktrak import Engine, Match, Position, Roll
from triktrak.engine import pruning as searching
from triktrak.engine.boards import to_array
from triktrak.engine.kernels import pruning
from triktrak.engine.kernels.layout import ROLLS
from triktrak.rules.internal import board_of

STAKES = [{}, {"cube": True}, {"match": Match(7, (2, 4))}]


def best_plays(engine, **stakes):
    turns = [(random_position(seed), ALL_ROLLS[seed % 21]) for seed in range(40)]
    return [engine.best(*turn, **stakes) for turn in turns]


@pytest.mark.parametrize("stakes", STAKES, ids=["cubeless", "money", "match"])
def test_any_number_of_threads_find_the_same_play(stakes):
    alone, *threaded = (best_plays(Engine(threads=n), **stakes) for n in (1, 2, 7))
    assert threaded == [alone, alone]


def searched(shared):
    """Return whether the reply to each play and roll was searched in full."""
    return shared["deep"].any(axis=1).reshape(pruning.MOST_PLAYS, -1)


@pytest.fixture
def winners(monkeypatch):
    """Collect the winner of each pruned search, its equity, and the shared record."""
    seen = []

    def watched(*arguments):
        at, equity = pruning.prune_plays(*arguments)
        shared = arguments[-2][0]
        seen.append((shared["plays"][at], equity, shared))
        return at, equity

    monkeypatch.setattr(searching, "prune_plays", watched)
    return seen


@pytest.mark.parametrize("stakes", STAKES, ids=["cubeless", "money", "match"])
def test_a_play_that_reaches_the_last_stage_is_worth_what_the_full_search_says(winners, stakes):
    search = Engine(threads=1)._search(Position.start(), stakes.get("cube"), stakes.get("match"))
    compared, start = 0, to_array(board_of(Position.start()))
    for turn in product(search.replies(start[None])[0], ROLLS):
        winners.clear()
        search.best(*turn, 2)
        for best, equity, shared in winners:
            if searched(shared).all(axis=1).any():
                full = search.rank(*turn, 2, best)
                [at] = np.flatnonzero((full.results == best).all(axis=1))
                assert equity == pytest.approx(full.equities[at], abs=1e-6)
                compared += 1
    assert compared >= 3


@pytest.mark.parametrize("stakes", STAKES, ids=["cubeless", "money", "match"])
def test_pruning_at_three_plies_finds_the_play_that_the_full_search_does(stakes):
    engine, losses = Engine(), []
    for roll in ALL_ROLLS[1::3]:
        best = engine.best(Position.start(), roll, 3, **stakes)
        ranked = engine.rank(Position.start(), roll, 3, **stakes)
        losses += [ranked[0].equity - each.equity for each in ranked if each.play == best]
    assert len(losses) == 7
    assert max(losses) < 0.003


def test_boards_that_a_stalled_thread_has_claimed_are_searched_all_the_same(monkeypatch):
    expected = best_plays(Engine(threads=1))

    def with_all_claimed(*arguments):
        arguments[-2]["marks"] = 1
        return pruning.prune_plays(*arguments)

    monkeypatch.setattr(searching, "prune_plays", with_all_claimed)
    assert best_plays(Engine(threads=1)) == expected


def test_rolls_that_leave_the_same_board_are_searched_once(winners):
    closed_out = position("1:2 2:2 3:2 4:2 5:2 6:2 13:1 14:1 15:1", "25:1 6:5 5:5 4:4")
    Engine(threads=1).best(closed_out, Roll(2, 1))
    [(*_, shared)] = winners
    assert searched(shared).sum(axis=1).max() == 1
