"""PyTorch's path against NumPy's. With no GPU it runs on the CPU."""

import json
from dataclasses import replace

import numpy as np
import pytest

from triktrak.engine.boards import are_over, outcome_points, turned_chances
from triktrak.engine.kernels.layout import ROLLS
from triktrak.engine.loader import shipped_net
from triktrak.engine.net import Net
from triktrak.engine.search import Search
from triktrak.rules.variants import TRIKTRAK, find_single_game
from triktrak.training.examples import rival_examples
from triktrak.training.games import SelfPlay
from triktrak.training.gradients import net_gradients
from triktrak.training.learner import Learner
from triktrak.training.policy import RAW, policy_gradients, random_policy
from triktrak.training.settings import Settings
from triktrak.training.starts import Starts

torch = pytest.importorskip("torch", reason="PyTorch, of the train extra, is not installed")

from triktrak.training.device import games, learning  # noqa: E402
from triktrak.training.device.hardware import Device  # noqa: E402
from triktrak.training.device.judge import Judge  # noqa: E402

pytestmark = pytest.mark.device

NAME = "cuda" if torch.cuda.is_available() else "cpu"
TOLERANCE = 1e-2 if NAME == "cuda" else 3e-3  # the kernels round to 16 bits, and a GPU more
WAYS_TO_MOVE = [*map(find_single_game, ("triktrak", "long-nardy", "plakoto", "fevga"))]
each_way_to_move = pytest.mark.parametrize("rules", WAYS_TO_MOVE, ids=lambda rules: rules.name)


@pytest.fixture
def device():
    torch.manual_seed(0)  # the dice on a device come from PyTorch
    return Device(NAME)


def without_policy(rules):
    return Search(replace(shipped_net(rules), policy=None), rules)


def some_game(rules):
    return SelfPlay(shipped_net(rules), rules).game(np.random.default_rng(1))


def some_boards(rules):
    boards = some_game(rules).results[-120:, 0]
    return boards[~are_over(rules, boards)]


@each_way_to_move
def test_the_plays_are_the_same(device, rules):
    boards, search = some_boards(rules), Search(shipped_net(rules), rules)
    rolls = ROLLS[np.arange(len(boards)) % len(ROLLS)]
    judge = Judge(device, rules, shipped_net(rules))
    results, counts = judge.results(device.tensor(boards), device.tensor(rolls))
    expected = [search.results(*turn).copy() for turn in zip(boards, rolls, strict=True)]
    assert counts.tolist() == [*map(len, expected)]
    np.testing.assert_array_equal(results.cpu(), np.concatenate(expected))


@each_way_to_move
def test_the_chances_are_the_same(device, rules):
    boards, search = some_boards(rules), without_policy(rules)
    judge = Judge(device, rules, shipped_net(rules))
    evaluated = judge.evaluate_boards(device.tensor(boards))
    np.testing.assert_allclose(evaluated.chances.cpu(), search.prospects(boards, 0), atol=TOLERANCE)
    boards = boards[evaluated.are_exact.cpu() == 0]
    deeper = judge.look_ahead(device.tensor(boards))
    np.testing.assert_allclose(deeper.cpu(), search.prospects(boards, 1), atol=TOLERANCE)


def test_each_turn_plays_its_best_result_and_is_labelled_with_its_return(device):
    net, settings = shipped_net(TRIKTRAK), Settings(dull_share=1)
    judge, search = Judge(device, TRIKTRAK, net), without_policy(TRIKTRAK)
    hall = games.Games(device, judge, 16)
    no_boards = some_boards(TRIKTRAK)[:0]
    hall.draw_starts(Starts(TRIKTRAK, settings, no_boards), np.random.default_rng(3))
    hall.play(12)
    segment, points = hall.play(2), outcome_points(TRIKTRAK)
    assert segment.goes_on.all()
    equities = segment.chances.cpu().numpy() @ points
    assert (np.diff(equities[..., :10]) > -TOLERANCE).all()

    examples = games.rival_examples(segment, judge, device.tensor(points), settings)
    boards, targets, equities = (column.cpu().numpy() for column in examples)
    np.testing.assert_array_equal(boards[:, 0], segment.results[:, :, 0].flatten(0, 1).cpu())
    expected = search.prospects(boards.reshape(-1, boards.shape[-1]), 1).reshape(targets.shape)
    np.testing.assert_allclose(equities, expected @ points, atol=3 * TOLERANCE)
    td_errors = expected[16:, 0] - search.prospects(boards[16:, 0].copy(), 0)
    expected[:16, 0] += settings.reach * turned_chances(td_errors)
    # Two replies of equal equity may have different chances.
    np.testing.assert_allclose(targets @ points, expected @ points, atol=3 * TOLERANCE)
    assert np.isclose(targets, expected, atol=TOLERANCE).mean() > 0.99


def assert_the_steps_are_the_same(device, net, gradients, loss):
    ours, theirs = Learner(net), learning.DeviceLearner(device, Learner(net), loss)
    for _ in range(5):
        ours.step(gradients(ours.net), 0.02, 0.05)
    theirs.learn(5, 0.02, 0.05)
    # The last biases of a policy net have no gradient except rounding, which Adam scales up.
    for part in ("means", "layers", "averages"):
        for mine, its in zip(ours.arrays(part), theirs.arrays(part), strict=True):
            np.testing.assert_allclose(mine[1:], its[1:], atol=TOLERANCE / 5)
    assert not np.allclose(theirs.arrays("layers")[0], net.layers[0], atol=1e-3)


def test_the_nets_steps_are_the_same(device):
    rng, settings, teacher = np.random.default_rng(2), Settings(), shipped_net(TRIKTRAK)
    batch = rival_examples(some_game(TRIKTRAK), Search(teacher, TRIKTRAK), settings, rng)
    boards, *labels = map(device.tensor, batch)
    encoded = Judge(device, TRIKTRAK, teacher).encode(boards.flatten(0, 1))
    points = device.tensor(outcome_points(TRIKTRAK))
    assert_the_steps_are_the_same(
        device,
        Net.random((128, 64), rng),
        lambda net: net_gradients(net, batch, TRIKTRAK, settings),
        lambda layers: learning.net_loss(layers, encoded, labels, points, settings),
    )


def test_the_policy_nets_steps_are_the_same(device):
    game, judge = some_game(TRIKTRAK), Judge(device, TRIKTRAK, shipped_net(TRIKTRAK))
    results, chances, counts = map(device.tensor, game)
    inputs = judge.encode(results.flatten(0, 1))[0] * device.tensor(RAW)
    points = device.tensor(outcome_points(TRIKTRAK))
    assert_the_steps_are_the_same(
        device,
        random_policy(np.random.default_rng(2)),
        lambda policy: policy_gradients(policy, game, TRIKTRAK),
        lambda layers: learning.policy_loss(layers, inputs, chances, counts, points),
    )


def test_a_window_draws_from_its_latest_rows(device):
    window = learning.Window(device, 5)
    for rows in device.count_to(8).split(3):
        window.add([rows])
    assert set(window.sample(200)[0].tolist()) == {3, 4, 5, 6, 7}
    window.keep_to(2)
    assert set(window.sample(200)[0].tolist()) == {6, 7}


@pytest.mark.parametrize("start", [("--hidden", 64), ("--from", "backgammon"), ("--specialist",)])
@pytest.mark.parametrize("name", sorted({"cpu", NAME}))
def test_a_run_on_a_device_writes_a_net(command, tmp_path, start, name):
    options = (*start, "--device", name, "--out", tmp_path / "net", "--json")
    run = json.loads(command("train", "--minutes", 0.05, *options)[1])
    assert run["device_hours"] > 0
    assert Net.load(tmp_path / "net").recipe[-1]["games"] == run["games"] > 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--device", "mps"), "not on 'mps'"),
        (("--device", "abacus"), "cannot use the device"),
        (("--device", NAME, "--scheduler", "tcp://127.0.0.1:1"), "leave out --scheduler"),
    ],
)
def test_a_device_that_cannot_train_is_refused(command, tmp_path, options, cause):
    code, _, errors = command("train", "--minutes", 1, "--out", tmp_path / "net", *options)
    assert code != 0
    assert cause in errors
    assert not [*tmp_path.iterdir()]
