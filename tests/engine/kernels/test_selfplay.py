from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from support import ALL_ROLLS

from triktrak import Position
from triktrak.engine.boards import are_over, to_board
from triktrak.engine.brain import shipped_net
from triktrak.engine.kernels.selfplay import follow_returns
from triktrak.engine.search import Search
from triktrak.rules.variants import TRIKTRAK
from triktrak.training.examples import rival_examples
from triktrak.training.games import SelfPlay, Turns
from triktrak.training.learner import Learner
from triktrak.training.scout import random_scout, scout_gradients
from triktrak.training.settings import Settings

PLAYER = SelfPlay(shipped_net(TRIKTRAK), TRIKTRAK)


def test_a_game_is_legal_to_its_end_and_plays_the_nets_favourite():
    game = PLAYER.game(np.random.default_rng(1))
    played = [Position(to_board(board), TRIKTRAK) for board in game.results[:, 0]]
    assert list(np.flatnonzero(are_over(TRIKTRAK, game.results[:, 0]))) == [len(played) - 1]
    for before, after in pairwise(played):
        assert any(before.after(p) == after for roll in ALL_ROLLS for p in before.legal_plays(roll))
    for chances, count in zip(game.chances, game.counts, strict=True):
        assert np.all(np.diff(chances[:count] @ PLAYER.points) >= -5e-4)


def test_labels_come_nearer_to_a_full_search_as_the_scout_learns():
    rng = np.random.default_rng(2)
    scout, game = Learner(random_scout(rng)), PLAYER.game(rng)

    def shortfall():
        examples = rival_examples(
            game, Search(replace(PLAYER.net, scout=scout.net), TRIKTRAK), Settings(), rng
        )
        exact = Search(replace(PLAYER.net, scout=None), TRIKTRAK).prospects(
            examples.boards.reshape(-1, 64), plies=1
        )
        missed = exact @ PLAYER.points - examples.equities.ravel()
        assert missed.min() > -5e-4
        return missed.mean()

    untrained = shortfall()
    for _ in range(200):
        turns = Turns.join([PLAYER.game(rng) for _ in range(4)])
        scout.step(scout_gradients(scout.net, turns, TRIKTRAK), 0.01, 0)
    assert shortfall() < min(0.005, untrained / 5)


def test_a_surprise_reaches_back_turned_round_and_fading():
    guesses = np.zeros((3, 10), np.float32)
    targets = guesses.copy()
    targets[2, 0] = 1
    follow_returns(guesses, targets, np.full(3, 0.5))
    assert (targets[1, 5], targets[0, 0], targets.sum()) == pytest.approx((0.5, 0.25, 1.75))
