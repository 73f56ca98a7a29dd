"""A net and a checkpoint that version 0.1.0 wrote must still load and resume.

The files in `released` are of one small run. Its weights repeat, so that the files compress well.
"""

import json
import lzma
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

from triktrak import Engine, Position, Roll
from triktrak.engine.net import Net
from triktrak.training.checkpoint import checkpoint_path, load_checkpoint, save_checkpoint


def unpack(name, path):
    path.write_bytes(lzma.decompress((Path(__file__).with_name("released") / name).read_bytes()))
    return path


@pytest.fixture
def checkpoint(tmp_path):
    return unpack("checkpoint-2.xz", checkpoint_path(tmp_path / "net"))


def assert_same_tensors(path, other):
    np.testing.assert_equal(load_file(path), load_file(other))


def test_a_released_net_plays_and_is_saved_under_the_same_names(tmp_path):
    net = Net.load(path := unpack("net-1.xz", tmp_path / "net"))
    np.testing.assert_array_equal(net.policy.layers[0], load_file(path)["scout.0"])
    start, roll = Position.start(), Roll(3, 1)
    assert Engine(path).best(start, roll) in start.legal_plays(roll)
    net.save(tmp_path / "again")
    assert_same_tensors(path, tmp_path / "again")


def test_a_released_checkpoint_loads_whole_and_is_saved_under_the_same_names(checkpoint, tmp_path):
    run = load_checkpoint(checkpoint)
    assert (run.seed, run.learner.steps, run.policy.steps, len(run.replay)) == (7, 40, 500, 5)
    np.testing.assert_array_equal(run.policy.layers[0], load_file(checkpoint)["scout.layers.0"])
    save_checkpoint(run, tmp_path / "again")
    assert_same_tensors(checkpoint, tmp_path / "again")


def test_a_released_checkpoint_resumes(command, checkpoint, tmp_path):
    status, out, errors = command("train", "--minutes", 0.03, "--out", tmp_path / "net", "--json")
    assert (status, "Resuming" in errors, checkpoint.exists()) == (0, True, False)
    recipe = json.loads(out)
    assert (recipe["seed"], recipe["games"] > 480) == (7, True)
    assert (recipe["settings"]["scout_rate"], recipe["settings"]["scout_batch"]) == (0.004, 6)
    assert Net.load(tmp_path / "net").policy.hidden == (64,)
