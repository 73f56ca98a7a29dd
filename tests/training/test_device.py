"""PyTorch's path against NumPy's. With no GPU it runs on the CPU."""

import json
from dataclasses import replace

import numpy as np
import pytest

from triktrak.engine.brain import shipped_net
from triktrak.engine.net import Net
from triktrak.engine.search import Search
from triktrak.rules.variants import TRIKTRAK
from triktrak.training.examples import rival_examples
from triktrak.training.games import SelfPlay
from triktrak.training.learner import Learner
from triktrak.training.scout import random_scout
from triktrak.training.settings import Settings

torch = pytest.importorskip("torch", reason="PyTorch, of the train extra, is not installed")
NAME = "cuda" if torch.cuda.is_available() else "cpu"
TOLERANCE = 1e-2 if NAME == "cuda" else 2e-4  # a GPU multiplies with shorter numbers


@pytest.fixture
def device():
    from triktrak.training.device import Device

    return Device(NAME)


def examples(labeller):
    rng = np.random.default_rng(1)
    game = SelfPlay(shipped_net(TRIKTRAK), TRIKTRAK).game(rng)
    return rival_examples(game, labeller, Settings(), rng)


def some_net():
    rng = np.random.default_rng(2)
    return replace(Net.random((128, 64), rng), scout=random_scout(rng))


def test_the_labels_are_the_same(device):
    ours, theirs = (
        examples(device.labeller(some_net(), TRIKTRAK)),
        examples(Search(some_net(), TRIKTRAK)),
    )
    np.testing.assert_allclose(ours.equities, theirs.equities, atol=TOLERANCE)


def test_the_steps_are_the_same(device):
    search = Search(shipped_net(TRIKTRAK), TRIKTRAK)
    batch, learners = examples(search), [Learner(some_net()), device.learner(Learner(some_net()))]
    for learner in learners:
        for _ in range(3):
            learner.step(learner.gradients(batch, TRIKTRAK, Settings()), 0.05, 0.05)
    for part in ("means", "layers"):
        for ours, theirs in zip(*(learner.arrays(part) for learner in learners), strict=True):
            np.testing.assert_allclose(ours, theirs, atol=10 * TOLERANCE)
    assert not np.allclose(learners[1].arrays("layers")[1], some_net().layers[1], atol=1e-3)


def test_a_run_on_a_device_writes_a_net(command, tmp_path):
    options = ("--hidden", 64, "--device", NAME, "--out", tmp_path / "net", "--json")
    run = json.loads(command("train", "--minutes", 0.01, *options)[1])
    assert (run["settings"]["batch"], Net.load(tmp_path / "net").hidden) == (8192, (64,))
