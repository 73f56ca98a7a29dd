from collections import Counter

import pytest
from support import position

from triktrak import Roll, TriktrakError
from triktrak.rules.game import Colour, Game
from triktrak.rules.variants import BACKGAMMON, TRIKTRAK
from triktrak.table.dice import Dice
from triktrak.table.saves import load_table, save_table
from triktrak.table.table import Table

BOT = {Colour.BLACK: "casual"}


def started(seed=1, rules=TRIKTRAK, bots=BOT, **limits):
    table = Table(rules, bots, Dice.from_seed(seed), **limits)
    table.start_game()
    return table


def play_turns(table, count):
    for _ in range(count):
        table.play(table.game.position.legal_plays(table.roll)[0])


def test_the_higher_opening_die_starts_and_a_tie_is_thrown_again():
    tables = [started(seed) for seed in range(100)]
    for table in tables:
        *ties, (white, black) = table.opening_throws
        assert all(first == second for first, second in ties)
        assert white != black
        assert table.game.mover is (Colour.WHITE if white > black else Colour.BLACK)
    assert any(len(table.opening_throws) > 1 for table in tables)


def test_the_first_roll_is_fresh_in_triktrak_and_the_opening_dice_in_backgammon():
    assert any(started(seed).roll.is_double for seed in range(100))
    for seed in range(100):
        table = started(seed, BACKGAMMON)
        assert table.roll == Roll(*table.opening_throws[-1])


def test_the_dice_are_even():
    dice = Dice.from_seed(0)
    counts = Counter(dice.roll(TRIKTRAK, 1, turn) for turn in range(36_000))
    expected = {roll: 1000 if roll.is_double else 2000 for roll in counts}
    # 45.3 is the 99.9th percentile of chi-squared with 20 degrees of freedom.
    assert len(counts) == 21
    assert sum((counts[roll] - mean) ** 2 / mean for roll, mean in expected.items()) < 45.3


def test_without_a_seed_the_dice_differ():
    assert Dice.from_seed(None) != Dice.from_seed(None)


@pytest.mark.parametrize(("bots", "least"), [(BOT, {1, 2}), ({}, {1})])
def test_undo_returns_to_a_persons_choice_with_the_same_dice(bots, least):
    table = started(bots=bots)
    assert not table.undo()
    play_turns(table, 4)
    plays = table.game.plays
    assert table.undo()
    assert 4 - len(table.game.plays) in least
    assert table.game.mover not in bots
    assert table.roll == plays[len(table.game.plays)].roll


def test_a_series_ends_at_its_total():
    table = started(to_points=5)
    table.resign(4)
    assert not table.is_over
    table.start_game()
    table.resign(8)
    assert table.is_over
    assert sum(table.score.values()) == 12


def test_a_series_ends_after_its_games():
    table = started(to_games=2)
    table.resign(8)
    table.start_game()
    assert not table.is_over
    table.resign(1)
    assert table.is_over


@pytest.mark.parametrize(
    ("mine", "least"), [("6:14", 1), ("7:4 6:11", 2), ("13:8 6:7", 4), ("25:5 6:10", 8)]
)
def test_the_bot_refuses_less_than_it_expects(engine, mine, least):
    table = next(table for table in map(started, range(99)) if table.roll == Roll(3, 3))
    table.games[0] = Game(position(mine, "1:1"), Colour.WHITE)
    accepted = [points for points in TRIKTRAK.stakes if table.bot_accepts(engine, points)]
    assert accepted == [points for points in TRIKTRAK.stakes if points >= least]


def test_an_unfinished_game_scores_nothing_and_is_kept_whole(tmp_path):
    table = started(to_points=9)
    table.resign(2)
    table.start_game()
    play_turns(table, 30)
    save_table(table, tmp_path / "game.json")
    assert load_table(tmp_path / "game.json") == table
    assert sum(table.score.values()) == 2


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ('"version": 1', '"version": 2', "newer_file"),
        ('"plays": ["', '"plays": ["1/2 ', "damaged_file"),
        ("casual", "wizard", "damaged_file"),
        ('"games"', '"game"', "damaged_file"),
        ("}]}", "", "damaged_file"),
    ],
)
def test_a_damaged_save_says_so(tmp_path, old, new, code):
    table, path = started(), tmp_path / "game.json"
    play_turns(table, 2)
    save_table(table, path)
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(TriktrakError) as refusal:
        load_table(path)
    assert refusal.value.code == code
