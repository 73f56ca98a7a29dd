"""Positions that a shortlist or a net once got badly wrong."""

import numpy as np
import pytest

from triktrak import Position, Trials

SNAKE = Position.from_id("vx8AAAhg27YKAA", "backgammon")
FAR_SNAKE = Position.from_id("XGID=-----------aBBBBBB----Cce-:1:1:1:00:0:0:0:0:10", "backgammon")


@pytest.mark.parametrize("plies", range(3))
def test_a_prime_that_must_be_rolled_home_is_a_clear_favourite(engine, plies):
    assert engine.evaluate(SNAKE, plies).equity > 0.55  # GNU Backgammon's rollout gives 0.55


def test_two_stacks_far_from_home_are_judged_alike_at_each_depth(engine):
    position = Position.from_id("AACA/z8AAID/Pw", "triktrak")
    assert np.ptp([engine.evaluate(position, plies).equity for plies in range(3)]) < 0.1


def test_a_rollout_rolls_the_prime_home(engine):
    assert engine.rollout(SNAKE, Trials(36, seed=1)).equity > 0.55


def test_the_bot_plays_a_snake_better_than_a_rule_that_only_keeps_the_prime(engine):
    assert engine.rollout(FAR_SNAKE, Trials(36, seed=1)).equity > -0.09
