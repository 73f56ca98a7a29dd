from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from support import position
from threadpoolctl import threadpool_limits

from triktrak import Position
from triktrak.engine.boards import are_hard, net_inputs, to_array, to_board
from triktrak.engine.loader import shipped_net
from triktrak.engine.net import Net, softmax
from triktrak.engine.search import Search
from triktrak.engine.shipped import net_path
from triktrak.rules.internal import board_of
from triktrak.rules.variants import BACKGAMMON
from triktrak.training.checkpoint import load_checkpoint, save_checkpoint
from triktrak.training.examples import Examples, Replay, rival_examples, td_examples
from triktrak.training.games import SelfPlay, Turns
from triktrak.training.gradients import net_gradients
from triktrak.training.hard_starts import hard_start
from triktrak.training.run import Run
from triktrak.training.settings import Settings, for_strong_net
from triktrak.training.starts import Starts
from triktrak.training.trainer import RunOptions, open_run
from triktrak.training.validation import ValidationSet

# So long that the clock never changes the rate, and a run depends on its seed alone.
FOREVER = 1e12
SMALL = Settings(hidden=(64, 64), rate=0.01, td_batch=256, window=(20_000, 20_000))


@pytest.fixture(scope="module")
def validation():
    return ValidationSet(BACKGAMMON)


def advance(run, rounds, threads=2):
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        for _ in range(rounds):
            run.advance(pool)
    return run


def test_the_gradient_is_the_slope_of_the_loss():
    rng, settings = np.random.default_rng(0), Settings()
    player = SelfPlay(shipped_net(BACKGAMMON), BACKGAMMON)
    batch = rival_examples(player.game(rng), Search(player.net, BACKGAMMON), settings, rng)
    inputs, possible = net_inputs(BACKGAMMON, batch.boards.reshape(-1, 64))

    def loss(layers):
        chances = softmax(Net(layers).signals(inputs.astype(float))[-1], possible)
        logs = np.log(chances, where=possible > 0, out=np.zeros_like(chances))
        errors = (chances @ player.points).reshape(-1, 3) - batch.equities
        gaps, width = abs(errors - errors.mean(axis=1, keepdims=True)), settings.rival_width
        huber = np.where(gaps < width, gaps**2 / (2 * width), gaps - width / 2)
        entropy = -(batch.targets.reshape(-1, 10) * logs).sum(axis=1)
        return entropy.mean() + settings.rival_weight * huber.mean()

    net = Net.random((64, 64), rng)
    for at, gradient in enumerate(net_gradients(net, batch, BACKGAMMON, settings)):
        nudge = 1e-7 * rng.normal(size=gradient.shape)
        nudged = tuple(layer + nudge if i == at else layer for i, layer in enumerate(net.layers))
        assert loss(nudged) - loss(net.layers) == pytest.approx((gradient * nudge).sum(), rel=0.01)


@pytest.mark.soak
def test_self_play_learns_from_random_weights_in_both_stages(validation):
    run = Run.begin(BACKGAMMON, FOREVER, 1, replace(SMALL, td_games=8000), origin=None)
    assert validation.error(run.net()) > 40
    after_td = validation.error(advance(run, 50).net())
    assert after_td < 20
    assert validation.error(advance(run, 25).net()) < after_td
    assert (run.progress.td_games, run.replay.group) == (8000, 3)


def test_a_checkpoint_holds_the_whole_run(tmp_path):
    run = advance(Run.begin(BACKGAMMON, FOREVER, 1, SMALL, origin=None), 3)
    save_checkpoint(run, tmp_path / "checkpoint")
    resumed = load_checkpoint(tmp_path / "checkpoint")
    assert resumed.progress == run.progress
    ours, theirs = advance(run, 2, threads=1).net(), advance(resumed, 2, threads=3).net()
    for layer, twin in zip(ours.layers, theirs.layers, strict=True):
        np.testing.assert_array_equal(layer, twin)


@pytest.mark.parametrize("specialist", [True, False])
def test_a_run_changes_one_part_of_a_net_and_keeps_the_other(tmp_path, specialist):
    shipped = shipped_net(BACKGAMMON)
    replace(shipped, specialist=shipped.parts[-1]).save(tmp_path / "net")
    before = Net.load(tmp_path / "net")
    settings = replace(SMALL, specialist=specialist, hidden=shipped.hidden, batch=32)
    run = advance(Run.begin(BACKGAMMON, FOREVER, 1, settings, tmp_path / "net"), 2)
    save_checkpoint(run, tmp_path / "checkpoint")
    after = load_checkpoint(tmp_path / "checkpoint").net().tensors()
    assert after.keys() == before.tensors().keys()
    for name, tensor in before.tensors().items():
        assert (tensor != after[name]).any() == (name.startswith("specialist") == specialist), name
    assert set(are_hard(run.replay.latest(10**6).boards[:, 0])) == {specialist}


def test_every_hard_start_is_a_legal_position_that_is_not_over():
    rng = np.random.default_rng(0)
    boards = np.array([hard_start(rng) for _ in range(500)])
    for board in boards:
        start = Position(to_board(board), BACKGAMMON)
        assert Position.from_points(*start.to_points()) == start
        assert start.outcome is None
    assert are_hard(boards).mean() > 0.9


def test_the_replay_keeps_the_latest():
    replay = Replay(capacity=5, group=1)
    for first in (0, 4, 8):
        numbers = np.arange(first, first + 4, dtype=np.float32)[:, None]
        replay.add(Examples(np.zeros((4, 1, 64)), np.zeros((4, 1, 10)), numbers))
    assert list(replay.latest(6).equities.ravel()) == [7, 8, 9, 10, 11]
    assert list(replay.latest(2).equities.ravel()) == [10, 11]
    assert set(replay.sample(50, 2, np.random.default_rng(0)).equities.ravel()) == {10, 11}


def test_a_widened_net_gives_the_same_answers():
    rng = np.random.default_rng(0)
    net, inputs = Net.random((64, 64), rng), rng.random((5, 296), np.float32)
    wider = net.grown((192, 128), rng)
    np.testing.assert_allclose(wider.signals(inputs)[-1], net.signals(inputs)[-1], atol=1e-5)
    assert (wider.hidden, wider.fits_within((128, 128))) == ((192, 128), False)


@pytest.mark.soak
def test_a_teacher_brings_a_new_net_on_faster_than_it_could_itself(validation):
    taught, alone = (
        advance(Run.begin(BACKGAMMON, FOREVER, 1, replace(SMALL, batch=64), None, teacher), 8)
        for teacher in (net_path("backgammon"), None)
    )
    assert validation.error(taught.net()) < validation.error(alone.net()) / 2
    assert taught.net().recipe[:-1] == shipped_net(BACKGAMMON).recipe


def test_returns_do_not_reach_from_one_game_into_the_one_before():
    player = SelfPlay(shipped_net(BACKGAMMON), BACKGAMMON)
    games = [player.game(np.random.default_rng(seed)) for seed in (1, 2)]
    apart = Examples.join([td_examples(game, BACKGAMMON, 0.7) for game in games])
    together = td_examples(Turns.join(games), BACKGAMMON, 0.7)
    np.testing.assert_array_equal(together.targets, apart.targets)


def test_some_games_start_from_hard_kinds_or_with_checkers_sent_back():
    hard = to_array(board_of(position("24:2 22:2 13:3 8:3 6:5", "8:3 6:4 5:3 4:3 2:2")))
    starts, rng = Starts(BACKGAMMON, Settings(), hard[None]), np.random.default_rng(0)
    drawn = Counter(to_board(starts.draw(rng)[0]) for _ in range(1000))
    assert 100 < drawn.pop(to_board(hard)) < 200
    assert drawn.pop(board_of(Position.start())) > 700
    for board in drawn:
        mine, _ = Position.from_points(*Position(board, BACKGAMMON).to_points()).to_points()
        assert (sum(mine.values()), sum(n for p, n in mine.items() if p > 18) > 3) == (15, True)
    assert drawn


def test_labels_that_follow_a_reply_are_on_average_two_plies_deep():
    rng, net, copies = np.random.default_rng(0), shipped_net(BACKGAMMON), 600
    search, game = Search(net, BACKGAMMON), SelfPlay(net, BACKGAMMON).game(rng)
    game = game.only(np.flatnonzero(game.counts > 1)[:12])
    best_two = game.results[:, :2].reshape(-1, 64)
    one, two = ((search.prospects(best_two, n) @ search.points).reshape(-1, 2) for n in (1, 2))
    turn = np.abs(two - one).sum(axis=1).argmax()

    settings = Settings(reply_reach=1.0)
    examples = rival_examples(game.only(np.full(copies, turn)), search, settings, rng)
    rivals, replies = examples.only(np.s_[:copies]), examples.only(np.s_[copies:])
    margin = 4 * rivals.equities[:, :2].std(axis=0) / copies**0.5
    assert (np.abs(rivals.equities[:, :2].mean(axis=0) - two[turn]) < margin).all()
    assert (np.abs(one[turn] - two[turn]) > 2 * margin).any()
    np.testing.assert_allclose(rivals.targets[:, 1] @ search.points, rivals.equities[:, 1], 0, 1e-5)
    assert len(replies.boards) == copies
    labels = search.prospects(replies.boards[0], 1)
    np.testing.assert_allclose(replies.targets[0], labels, atol=1e-6)


@pytest.mark.parametrize(
    ("minutes", "origin", "is_strong"),
    [(60, net_path("backgammon"), True), (1, net_path("backgammon"), False), (60, None, False)],
)
def test_only_a_long_run_from_a_net_has_the_settings_for_a_strong_net(
    tmp_path, minutes, origin, is_strong
):
    out = tmp_path / "net.safetensors"
    begun = open_run(BACKGAMMON, minutes, out, RunOptions(origin))
    assert (begun.settings == for_strong_net(begun.settings)) == is_strong
    resumed = open_run(BACKGAMMON, 90, out, RunOptions(origin))
    assert resumed.settings.reply_reach == begun.settings.reply_reach
