import re
import subprocess
import sys
import warnings
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from harness.needs import ROOT
from support import position

from triktrak import IllegalPlayError, InvalidOptionError, Position, Roll, rl
from triktrak.engine.boards import to_array
from triktrak.rl.games import Games
from triktrak.rules.draft import step_graph
from triktrak.rules.internal import board_of, gain_of, ruleset_of
from triktrak.rules.variants import RULESETS, find_ruleset

with warnings.catch_warnings(action="ignore"):
    from pettingzoo.test import api_test, render_test, seed_test

ALL_RULES = [*RULESETS, "long-nardy+last-roll"]
WAYS_TO_MOVE = ["backgammon", "hypergammon", "plakoto", "fevga", "long-nardy+last-roll"]


@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("rules", ALL_RULES)
def test_the_libraries_own_checks_pass(rules):
    api_test(rl.env(rules=rules), num_cycles=1000)
    seed_test(lambda: rl.env(rules=rules))
    with warnings.catch_warnings(action="error"):
        check_env(rl.gym_env(rules=rules, opponent="casual"), skip_close_check=True)


def test_gymnasium_makes_it_by_name_and_it_starts_from_a_position():
    env = gymnasium.make("triktrak.rl:triktrak-v0", rules="triktrak", opponent="beginner")
    _, info = env.reset(seed=1, options={"position": position("1:1", "25:1 6:14")})
    assert env.step(info["action_mask"].argmax())[1:3] == (8, True)


def test_every_mode_renders(capsys):
    render_test(lambda render_mode: rl.env(render_mode=render_mode))
    assert "(W) White" in capsys.readouterr().out
    env = rl.gym_env(render_mode="rgb_array")
    env.reset(seed=1)
    assert len(np.unique(env.render().reshape(-1, 3), axis=0)) > 10


def follow_the_rules(rules, turns):
    """Play at random, and hold each mask, observation and reward against the Python rules."""
    env, rng, ends = rl.env(rules), np.random.default_rng(1), 0
    env.reset(seed=1)
    for _ in range(turns):
        start, mover = env.position, env.agent_selection
        stages, steps = step_graph(start, env.roll)
        stage = stages[at := 0]
        while True:
            seen = env.observe(mover)
            onward = {rl.encode_action(e["source"], e["die"]): e["stage"] for e in steps[at]}
            onward = onward or {rl.PASS: at}
            assert set(np.flatnonzero(seen["action_mask"])) == set(onward), (start, env.roll)
            now = Position(stage.board, ruleset_of(start))
            dice = [stage.dice.count(die) for die in range(1, 7)]
            assert [*seen["observation"]] == [*now.to_array().flat, *dice, stage.board.last_roll]
            # The lower actions, which run with the front checkers, leave others to be blocked.
            env.step(action := min(rng.choice([*onward], rng.integers(1, 3))))
            stage = stages[at := onward[action]]
            if not steps[at]:
                break
        assert env.agent_selection != mover
        assert board_of(env.position) == stage.board.turned()
        outcome = env.position.outcome
        assert env.terminations[mover] == bool(outcome)
        assert env.rewards[mover] == (-gain_of(outcome) if outcome else 0)
        assert sum(env.rewards.values()) == 0
        if outcome:
            ends += 1
            env.reset()
    assert ends > 5


@pytest.mark.parametrize("rules", WAYS_TO_MOVE)
@pytest.mark.parametrize("turns", [2500, pytest.param(100_000, marks=pytest.mark.soak)])
def test_masks_offer_just_the_steps_of_legal_plays(rules, turns):
    follow_the_rules(rules, turns)


def games_at(start, roll):
    games = Games(find_ruleset(start.rules), 1, None)
    games.turns.boards[0] = to_array(board_of(start))
    games._begin(np.array([0]), np.array([[roll.high, roll.low]]))
    return games


@pytest.mark.parametrize(
    ("mine", "theirs", "offered", "refused", "code"),
    [
        ("24:1", "12:2", [(24, 6)], (24, 5), "larger_die"),
        ("24:1 10:1", "6:2 12:2 21:2", [(24, 6), (10, 5)], (10, 6), "blocked"),
        ("24:1 14:1", "7:2 12:2 22:2", [(24, 5), (14, 6)], (14, 5), "both_dice"),
    ],
)
def test_a_refusal_names_the_rule(mine, theirs, offered, refused, code):
    games = games_at(position(mine, theirs), Roll(6, 5))
    assert sorted(map(rl.decode_action, np.flatnonzero(games.masks()))) == sorted(offered)
    with pytest.raises(IllegalPlayError) as caught:
        games.step(np.array([rl.encode_action(*refused)]), None)
    assert caught.value.values["reason"].code == code


def test_an_illegal_action_changes_nothing_in_a_batch_and_loses_a_gym_game():
    envs = rl.BatchEnv(3)
    before, actions = envs.reset(1), envs.random_actions()
    with pytest.raises(IllegalPlayError, match=r"in row 2: action 150 .* may not pass"):
        envs.step([*actions[:2], rl.PASS])
    assert (envs._games.observations() == before.observations).all()
    env = rl.gym_env("triktrak")
    env.reset(seed=1)
    _, reward, terminated, _, info = env.step(rl.encode_action(25, 1))
    assert (reward, terminated, info["action_mask"].any()) == (-8, True, False)
    assert "not in the mask" in info["illegal"]


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: rl.BatchEnv(0), "bad_range"),
        (lambda: rl.BatchEnv(2, "tavli"), "several_games"),
        (lambda: rl.BatchEnv(2).step([0, 0]), "reset_first"),
        (lambda: rl.env().step(0), "reset_first"),
        (lambda: rl.env(render_mode="3d"), "not_one_of"),
        (lambda: rl.env().last(), "reset_first"),
        (lambda: rl.env().observe("white"), "not_one_of"),
        (lambda: rl.gym_env(opponent=3), "unknown_player"),
        (lambda: rl.env().reset(options={"position": "4HPwATDgc/ABMA"}), "wrong_type"),
        (lambda: rl.env("tavla").reset(options={"position": Position.start()}), "mixed_rules"),
        (lambda: rl.gym_env(opponent="grandmaster"), "unknown_player"),
        (lambda: rl.gym_env().reset(seed="1"), "bad_seed"),
        (lambda: rl.decode_action(151), "bad_action"),
        (lambda: rl.encode_action(0, 1), "bad_range"),
    ],
)
def test_bad_arguments_are_named(call, code):
    with pytest.raises(InvalidOptionError) as caught:
        call()
    assert caught.value.code == code


@pytest.mark.parametrize("actions", [[0], [0.5, 1], [-1, 0], [0, 151], "ab", [[0], [1, 2]], None])
def test_actions_that_are_no_actions_never_reach_the_kernel(actions):
    (envs := rl.BatchEnv(2)).reset()
    with pytest.raises(InvalidOptionError):
        envs.step(actions)


def random_play(envs, seed, steps):
    now = envs.reset(seed)
    for _ in range(steps):
        actions = envs.random_actions()
        assert now.masks[np.arange(len(actions)), actions].all()
        yield (now := envs.step(actions))


def test_a_seed_repeats_a_batch_and_finished_games_start_again():
    first, again, other = ([*random_play(rl.BatchEnv(20), seed, 400)] for seed in (1, 1, 2))
    assert all((a.observations == b.observations).all() for a, b in zip(first, again, strict=True))
    assert (first[-1].observations != other[-1].observations).any()
    fresh = np.concatenate([step.observations[step.dones] for step in first])
    assert len(fresh) > 20
    assert (fresh[:, :52] == Position.start().to_array().ravel()).all()
    assert all((step.rewards > 0).tolist() == step.dones.tolist() for step in first)


def test_dice_starters_and_random_actions_are_fair():
    envs = rl.BatchEnv(36_000, "triktrak")
    now = envs.reset(1)
    rolls = Counter(map(bytes, now.observations[:, 52:58]))
    assert len(rolls) == 21
    assert all(abs(n / (1000 if 4 in roll else 2000) - 1) < 0.12 for roll, n in rolls.items())
    assert abs(now.players.mean() - 0.5) < 0.01
    expected = (now.masks / now.masks.sum(axis=1, keepdims=True)).sum(axis=0)
    found = np.bincount(envs.random_actions(), minlength=rl.ACTIONS)
    assert (abs(found - expected) <= 4 * expected**0.5).all()
    assert rl.BatchEnv(1000).reset(1).observations[:, 52:58].max() == 1  # no opening double


def test_an_opponent_moves_by_itself_and_its_wins_are_the_agents_losses():
    steps = [*random_play(rl.BatchEnv(50, opponent="0-ply"), 1, 200)]
    assert not any(step.players.any() for step in steps)
    rewards = np.concatenate([step.rewards[step.dones] for step in steps])
    assert len(rewards) > 50
    assert rewards.mean() < -2


def test_the_engine_can_play_through_the_environment(engine):
    env, rewards = rl.gym_env("tavli"), {}
    for game in range(3):
        env.reset(seed=None if game else 1)
        while env.roll:
            steps = engine.best(env.position, env.roll, plies=0).steps
            for action in [rl.encode_action(s.source, s.die) for s in steps] or [rl.PASS]:
                _, rewards[env.position.rules], *_ = env.step(action)
    assert [*rewards] == ["portes", "plakoto", "fevga"]
    assert min(rewards.values()) > 0


@pytest.mark.soak
def test_the_example_learns_to_beat_random_play():
    out = subprocess.check_output([sys.executable, ROOT / "examples" / "learn.py"], text=True)
    first, *_, last = map(int, re.findall(r"won (\d+)%", out))
    assert first < 60 < 75 < last
