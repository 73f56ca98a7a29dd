"""The shortlist, against judging every reply."""

from dataclasses import replace

import numpy as np
import pytest

from triktrak import Position
from triktrak.engine.boards import to_array
from triktrak.engine.kernels.layout import ROLL_CHANCES, ROLLS
from triktrak.engine.loader import shipped_net
from triktrak.engine.search import Search
from triktrak.rules.internal import board_of
from triktrak.rules.variants import BACKGAMMON, find_single_game
from triktrak.training.games import SelfPlay

SNAKE = Position.from_id("vx8AAAhg27YKAA")


def losses(search, boards):
    """For each board and roll, what the shortlist's reply gives up beside the best of all."""
    results, rolls = boards.repeat(len(ROLLS), axis=0), np.tile(ROLLS, (len(boards), 1))
    search.play_best(results, rolls)
    best = search.equities(results, search.turned().prospects(results, 0))
    return (best - search.equities(*search.replies(boards))).reshape(len(boards), -1)


@pytest.mark.parametrize("game", ["backgammon", "long-nardy", "plakoto", "fevga"])
def test_the_shortlist_loses_little_in_self_play(game):
    rules, rng = find_single_game(game), np.random.default_rng(0)
    player = SelfPlay(shipped_net(rules), rules)
    boards = np.concatenate([player.game(rng).results[:-1:4, 0] for _ in range(16)])
    lost = losses(Search(player.net, rules), boards)
    assert lost.min() > -1e-6
    assert (lost @ ROLL_CHANCES).mean() < 0.0015


def test_a_policy_net_that_is_sure_and_wrong_is_overruled():
    def upside_down(part):
        hidden, output = part.policy.layers
        return replace(part, policy=replace(part.policy, layers=(hidden, -output)))

    net = shipped_net(BACKGAMMON)
    net = replace(upside_down(net), specialist=net.specialist and upside_down(net.specialist))
    lost = losses(Search(net, BACKGAMMON), to_array(board_of(SNAKE))[None])
    assert lost @ ROLL_CHANCES < 0.001
