from collections import Counter

from tables import Series

from triktrak import Roll
from triktrak.rules.game import Colour
from triktrak.rules.variants import BACKGAMMON
from triktrak.series.dice import Dice


def test_the_higher_opening_die_starts_and_a_tie_is_thrown_again():
    openings = [Dice.from_seed(seed).opening(1) for seed in range(100)]
    for seed, (*ties, (white, black)) in enumerate(openings):
        assert all(first == second for first, second in ties)
        assert white != black
        assert Series(seed).table.awaited is (Colour.WHITE if white > black else Colour.BLACK)
    assert any(len(throws) > 1 for throws in openings)


def test_the_first_roll_is_fresh_in_triktrak_and_the_opening_dice_in_backgammon():
    assert any(Series(seed).table.roll.is_double for seed in range(100))
    for seed in range(100):
        assert Series(seed, BACKGAMMON).table.roll == Roll(*Dice.from_seed(seed).opening(1)[-1])


def test_the_dice_are_even():
    dice = Dice.from_seed(0)
    counts = Counter(dice.roll(1, turn) for turn in range(36_000))
    expected = {roll: 1000 if roll.is_double else 2000 for roll in counts}
    # 45.3 is the 99.9th percentile of chi-squared with 20 degrees of freedom.
    assert len(counts) == 21
    assert sum((counts[roll] - mean) ** 2 / mean for roll, mean in expected.items()) < 45.3


def test_without_a_seed_the_dice_differ():
    assert Dice.from_seed(None) != Dice.from_seed(None)
