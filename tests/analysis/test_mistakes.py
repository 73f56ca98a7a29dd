import pytest

from triktrak import Position, Roll
from triktrak.analysis.mistakes import blunder, grade
from triktrak.rules.variants import BACKGAMMON, TRIKTRAK


@pytest.mark.parametrize(
    ("cost", "standard", "ladder"),
    [
        (0, "best", "best"),
        (0.019, "close", "close"),
        (0.02, "error", "close"),
        (0.08, "blunder", "error"),
        (0.121, "blunder", "blunder"),
    ],
)
def test_the_ladders_thresholds_are_larger(cost, standard, ladder):
    assert (grade(cost, BACKGAMMON), grade(cost, TRIKTRAK)) == (standard, ladder)


def test_only_a_blunder_is_stopped(engine):
    start, roll = Position.start(), Roll(3, 1)
    ranked = engine.rank(start, roll, plies=0)
    found = [blunder(ranked, start.parse_play(text, roll)) for text in ("8/5 6/5", "6/2")]
    assert [entry and str(entry.play) for entry in found] == [None, "6/2"]
