import json
import random
import subprocess
import time

import pytest
from harness.serving import COMMAND

from triktrak.engine.loader import shipped_net
from triktrak.engine.net import Net
from triktrak.rules.variants import BACKGAMMON
from triktrak.training.checkpoint import checkpoint_path, load_checkpoint


def test_a_trained_net_has_a_recipe_and_plays(command, tmp_path):
    out = tmp_path / "my net"
    status, text, _ = command("train", "--minutes", 0.03, "--out", out, "--seed", 4)
    assert (status, "CPU minutes" in text, "##" in text) == (0, True, True)
    [run] = Net.load(out).recipe
    assert (run["rules"], run["seed"], run["settings"]["hidden"]) == (
        "backgammon",
        4,
        [256, 128, 64],
    )
    assert min(run["games"], run["cpu_hours"]) > 0
    assert [path.name for path in tmp_path.iterdir()] == ["my net"]
    assert command("duel", out, "random", "--games", 2)[0] == 0

    command("train", "--minutes", 0.001, "--out", out)
    assert Net.load(out).recipe[:-1] == (run,)


def test_a_run_from_a_shipped_net_keeps_its_history(command, tmp_path):
    options = ("--rules", "triktrak", "--from", "backgammon", "--out", tmp_path / "net", "--json")
    assert json.loads(command("train", "--minutes", 0.01, *options)[1])["td_games"] == 0
    assert Net.load(tmp_path / "net").recipe[:-1] == shipped_net(BACKGAMMON).recipe


@pytest.mark.parametrize("kills", [1, 20])
@pytest.mark.soak
def test_a_killed_run_resumes(command, tmp_path, kills):
    out, games = tmp_path / "net", 0
    checkpoint, rng = checkpoint_path(out), random.Random(0)
    for _ in range(kills):
        line = [*COMMAND, "train", "--minutes", "60", "--out", out, "--seed", "1"]
        with subprocess.Popen(line, stderr=subprocess.DEVNULL) as trainer:
            try:
                while (
                    not checkpoint.exists() or load_checkpoint(checkpoint).progress.games <= games
                ):
                    assert trainer.poll() is None
                    time.sleep(0.3)
                time.sleep(rng.uniform(0, 2.5))
            finally:
                trainer.kill()
        games = load_checkpoint(checkpoint).progress.games

    status, _, errors = command("train", "--minutes", 1, "--out", out, "--rules", "triktrak")
    assert (status, "another --rules" in errors) == (2, True)
    minutes = load_checkpoint(checkpoint).progress.seconds / 60 + 0.001
    assert "Resuming" in command("train", "--minutes", minutes, "--out", out)[2]
    [run] = Net.load(out).recipe
    assert (run["seed"], run["games"] > games, checkpoint.exists()) == (1, True, False)
