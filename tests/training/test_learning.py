from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from triktrak.engine.boards import net_inputs
from triktrak.engine.net import Net, shipped_net, softmax
from triktrak.engine.search import Search
from triktrak.rules.variants import BACKGAMMON
from triktrak.training.checkpoint import load_checkpoint, save_checkpoint
from triktrak.training.exam import Exam
from triktrak.training.examples import Examples, Replay, rival_examples
from triktrak.training.games import SelfPlay
from triktrak.training.gradients import net_gradients
from triktrak.training.run import Run
from triktrak.training.settings import Settings

# So long that the clock never changes the rate, and a run depends on its seed alone.
FOREVER = 1e12
SMALL = Settings(hidden=(64, 64), rate=0.01, td_batch=256, window=(20_000, 20_000))


def advance(run, rounds, threads=2):
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        for _ in range(rounds):
            run.advance(pool)
    return run


def test_the_gradient_is_the_slope_of_the_loss():
    rng, settings = np.random.default_rng(0), Settings()
    player = SelfPlay(shipped_net(BACKGAMMON), BACKGAMMON)
    batch = rival_examples(player.game(rng), Search(player.net, BACKGAMMON), settings, rng)
    inputs, possible = net_inputs(batch.boards.reshape(-1, 64))

    def loss(layers):
        chances = softmax(Net(layers).signals(inputs.astype(float))[-1], possible)
        logs = np.log(chances, where=possible > 0, out=np.zeros_like(chances))
        errors = (chances @ player.points).reshape(-1, 3) - batch.equities
        gaps, width = abs(errors - errors.mean(axis=1, keepdims=True)), settings.rival_width
        huber = np.where(gaps < width, gaps**2 / (2 * width), gaps - width / 2)
        entropy = -(batch.targets.reshape(-1, 10) * logs).sum(axis=1)
        return entropy.mean() + settings.rival_weight * huber.mean()

    net = Net.random((64, 64), rng)
    for at, gradient in enumerate(net_gradients(net, batch, player.points, settings)):
        nudge = 1e-7 * rng.normal(size=gradient.shape)
        nudged = tuple(layer + nudge if i == at else layer for i, layer in enumerate(net.layers))
        assert loss(nudged) - loss(net.layers) == pytest.approx((gradient * nudge).sum(), rel=0.01)


def test_self_play_learns_from_random_weights_in_both_stages():
    exam = Exam(BACKGAMMON)
    run = Run.begin(BACKGAMMON, FOREVER, 1, replace(SMALL, td_games=8000), origin=None)
    assert exam.error(run.net()) > 40
    after_td = exam.error(advance(run, 50).net())
    assert after_td < 20
    assert exam.error(advance(run, 25).net()) < after_td
    assert (run.progress.td_games, run.replay.group) == (8000, 3)


def test_a_checkpoint_holds_the_whole_run(tmp_path):
    run = advance(Run.begin(BACKGAMMON, FOREVER, 1, SMALL, origin=None), 3)
    save_checkpoint(run, tmp_path / "checkpoint")
    resumed = load_checkpoint(tmp_path / "checkpoint")
    assert resumed.progress == run.progress
    ours, theirs = advance(run, 2, threads=1).net(), advance(resumed, 2, threads=3).net()
    for layer, twin in zip(ours.layers, theirs.layers, strict=True):
        np.testing.assert_array_equal(layer, twin)


def test_the_replay_keeps_the_latest():
    replay = Replay(capacity=5, group=1)
    for first in (0, 4, 8):
        numbers = np.arange(first, first + 4, dtype=np.float32)[:, None]
        replay.add(Examples(np.zeros((4, 1, 64)), np.zeros((4, 1, 10)), numbers))
    assert list(replay.contents().equities.ravel()) == [7, 8, 9, 10, 11]
    assert set(replay.sample(50, 2, np.random.default_rng(0)).equities.ravel()) == {10, 11}
