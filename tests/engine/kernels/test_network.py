from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ALL_ROLLS, position, positions, random_position, weight

from triktrak import Ending
from triktrak.engine.bearoff.tables import NO_TABLES
from triktrak.engine.boards import are_hard, net_inputs, to_array
from triktrak.engine.loader import shipped_net
from triktrak.engine.net import Net, softmax
from triktrak.engine.search import Search
from triktrak.rules.internal import board_of
from triktrak.rules.variants import BACKGAMMON

HITS = 133  # the input that counts the rolls that hit, in 18ths


def arrays(starts):
    return np.array([to_array(board_of(start)) for start in starts])


def random_net(hidden):
    rng = np.random.default_rng(1)
    net = Net.random(hidden, rng)
    for layer in net.layers:
        layer[0] = rng.normal(0, 0.3, layer.shape[1])
    return net


@pytest.mark.parametrize("hidden", [None, (64,), (128, 64), (1024, 64, 192, 64)])
@settings(max_examples=15)
@given(first=st.integers(0, 10**6), count=st.integers(1, 150))
def test_the_kernel_agrees_with_numpy(hidden, first, count):
    net = random_net(hidden) if hidden else shipped_net(BACKGAMMON)
    boards = arrays(map(random_position, range(first, first + count)))
    inputs, possible = net_inputs(BACKGAMMON, boards)
    main, specialist = (softmax(net.parts[at].signals(inputs)[-1], possible) for at in (0, -1))
    expected = np.where(are_hard(boards)[:, None], specialist, main)
    found = Search(net, BACKGAMMON, tables=NO_TABLES).prospects(boards, 0)
    np.testing.assert_allclose(found, expected, atol=2e-3)


def test_a_board_gets_the_same_chances_whatever_is_judged_with_it():
    net = replace(random_net((128, 64)), specialist=random_net((64,)))
    search, boards = Search(net, BACKGAMMON), arrays(map(random_position, range(200)))
    assert 10 < are_hard(boards).sum() < 190
    alone = [search.prospects(board[None], 0)[0] for board in boards]
    np.testing.assert_array_equal(search.prospects(boards, 0), alone)


@pytest.mark.parametrize(
    ("mine", "theirs", "is_hard"),
    [
        ("24:2 13:5 8:3 6:5", "24:2 13:5 8:3 6:5", False),
        ("24:2 23:2 13:4 8:3 6:4", "24:2 23:2 13:4 8:3 6:4", False),
        ("24:2 23:2 22:2 8:4 6:5", "8:5 6:5 5:5", True),
        ("17:2 16:2 15:2 14:2 13:2 12:2 6:3", "24:1 4:7 3:7", True),
        ("13:5 8:5 6:5", "25:1 2:3 1:3", True),
        ("24:2 6:6 5:7", "3:3 2:3", False),
    ],
)
def test_the_specialist_takes_the_hard_families_whoever_is_on_roll(mine, theirs, is_hard):
    start = position(mine, theirs)
    assert list(are_hard(arrays([start, start.swapped()]))) == [is_hard] * 2


@given(positions)
def test_counts_become_five_planes(start):
    inputs = net_inputs(BACKGAMMON, arrays([start]))[0][0]
    for side, half in zip(board_of(start).sides, np.split(inputs, 2), strict=True):
        counts = np.array(list(side))
        planes = [counts == 1, counts >= 2, counts >= 3, counts >= 4, np.maximum(counts - 4, 0) / 2]
        np.testing.assert_array_equal(half[:130], np.concatenate(planes))


@given(positions)
def test_both_sides_are_described_alike(start):
    inputs = net_inputs(BACKGAMMON, arrays([start, start.swapped()]))[0]
    np.testing.assert_allclose(inputs[0], np.roll(inputs[1], inputs.shape[1] // 2))


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ("13:1", "18:1"),
        ("24:1 13:2", "2:1 5:2 20:1"),
        ("25:1 13:2", "6:2 4:2 14:1"),
        ("25:2 13:2", "6:2 4:1 14:1"),
        ("24:2", "13:1 7:2"),
    ],
)
def test_the_rolls_that_hit_are_counted(mine, theirs):
    start = position(mine, theirs)
    hitting = [r for r in ALL_ROLLS if any("*" in str(play) for play in start.legal_plays(r))]
    assert net_inputs(BACKGAMMON, arrays([start]))[0][0, HITS] / 2 == pytest.approx(
        sum(map(weight, hitting))
    )


@pytest.mark.parametrize(
    ("mine", "theirs", "wins", "losses"),
    [
        ("24:15", "24:15", "11111", "11111"),
        ("24:14", "24:15", "11111", "10000"),
        ("6:15", "7:15", "11100", "11000"),
        ("1:3", "19:15", "11110", "10000"),
        ("1:3", "25:1 6:14", "11111", "10000"),
    ],
)
def test_outcomes_that_cannot_happen_get_no_chance(mine, theirs, wins, losses):
    possible = net_inputs(BACKGAMMON, arrays([position(mine, theirs)]))[1][0]
    assert "".join(map(str, possible)) == wins + losses


@given(positions)
def test_a_finished_game_has_the_ending_that_the_rules_give(start):
    finished = start.from_points(start.to_points()[0], {})
    possible = net_inputs(BACKGAMMON, arrays([finished]))[1][0]
    assert list(np.flatnonzero(possible)) == [5 + list(Ending).index(finished.outcome.ending)]
