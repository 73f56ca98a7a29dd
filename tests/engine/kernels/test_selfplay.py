from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from support import ALL_ROLLS

from triktrak import Position
from triktrak.engine.boards import are_over, net_inputs, to_board
from triktrak.engine.kernels.selfplay import RANKED, follow_returns
from triktrak.engine.loader import shipped_net
from triktrak.engine.search import Search
from triktrak.rules.variants import TRIKTRAK
from triktrak.training.examples import rival_examples
from triktrak.training.games import SelfPlay, Turns
from triktrak.training.learner import Learner
from triktrak.training.policy import RAW, policy_gradients, random_policy
from triktrak.training.settings import Settings

PLAYER = SelfPlay(shipped_net(TRIKTRAK), TRIKTRAK)


def test_a_game_is_legal_to_its_end_and_plays_the_nets_favourite():
    game = PLAYER.game(np.random.default_rng(1))
    played = [Position(to_board(board), TRIKTRAK) for board in game.results[:, 0]]
    assert list(np.flatnonzero(are_over(TRIKTRAK, game.results[:, 0]))) == [len(played) - 1]
    for before, after in pairwise(played):
        assert any(before.after(p) == after for roll in ALL_ROLLS for p in before.legal_plays(roll))
    for chances, count in zip(game.chances, game.counts, strict=True):
        assert np.all(np.diff(chances[: min(count, RANKED)] @ PLAYER.points) >= -5e-4)


def test_labels_are_near_a_full_search_even_with_a_policy_net_that_knows_nothing():
    full, misses = Search(replace(PLAYER.net, policy=None), TRIKTRAK), []
    for rng in map(np.random.default_rng, range(8)):  # One game's mean varies twentyfold.
        misled = Search(replace(PLAYER.net, policy=random_policy(rng)), TRIKTRAK)
        examples = rival_examples(PLAYER.game(rng), misled, Settings(), rng)
        exact = full.prospects(examples.boards.reshape(-1, 64), plies=1)
        misses.extend(exact @ PLAYER.points - examples.equities.ravel())
    assert min(misses) > -5e-4
    assert np.mean(misses) < 0.003


def test_a_policy_net_learns_to_favour_good_plays():
    rng = np.random.default_rng(2)
    policy, game = Learner(random_policy(rng)), PLAYER.game(rng)

    def cost_of_its_favourites():
        costs = []
        for results, chances, count in zip(*game, strict=True):
            scores = policy.net.signals(net_inputs(TRIKTRAK, results[:count])[0] * RAW)[-1]
            costs.append((chances[scores.argmax()] - chances[0]) @ PLAYER.points)
        return np.mean(costs)

    untrained = cost_of_its_favourites()
    for _ in range(200):
        turns = Turns.join([PLAYER.game(rng) for _ in range(4)])
        policy.step(policy_gradients(policy.net, turns, TRIKTRAK), 0.01, 0)
    assert cost_of_its_favourites() < untrained / 3


def test_a_td_error_reaches_earlier_turns_for_the_other_side_and_decays():
    guesses = np.zeros((3, 10), np.float32)
    targets = guesses.copy()
    targets[2, 0] = 1
    follow_returns(guesses, targets, np.full(3, 0.5))
    assert (targets[1, 5], targets[0, 0], targets.sum()) == pytest.approx((0.5, 0.25, 1.75))
