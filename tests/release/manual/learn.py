"""Teach a linear policy to beat random play, by REINFORCE. It takes some seconds."""

import numpy as np

from triktrak.rl import ACTIONS, BatchEnv

GAMES, ROUNDS, RATE = 256, 20, 8.0
envs, rng = BatchEnv(GAMES, "backgammon", opponent="random"), np.random.default_rng(1)


def features(observations):
    """For each place of each side: is there one checker, and are there more?"""
    counts = observations[:, :52]
    return np.hstack([counts == 1, counts > 1, np.ones((len(counts), 1))], dtype=np.float32)


def play(weights, seed):
    """One game on each board. Return their points, and what is needed to learn from them."""
    now, going = envs.reset(seed), np.ones(GAMES, bool)
    points, history = np.zeros(GAMES, np.float32), []
    while going.any():
        inputs = features(now.observations)
        logits = np.where(now.masks, inputs @ weights, -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        sums = odds.cumsum(axis=1)
        actions = (sums > rng.random((GAMES, 1)) * sums[:, -1:]).argmax(axis=1)
        slopes = -odds / sums[:, -1:]  # of the chosen action's log chance
        slopes[np.arange(GAMES), actions] += 1
        history.append((inputs * going[:, None], slopes))
        now = envs.step(actions)
        points += going * now.rewards
        going &= ~now.dones
    return points, history


weights = np.zeros((105, ACTIONS), np.float32)
for seed in range(ROUNDS):
    points, history = play(weights, seed)
    print(f"round {seed}: won {np.mean(points > 0):.0%} of {GAMES} games")
    advantages = (points - points.mean())[:, None] / GAMES
    for inputs, slopes in history:
        weights += RATE * inputs.T @ (advantages * slopes)
