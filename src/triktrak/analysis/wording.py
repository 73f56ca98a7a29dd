"""Chances and scores as players say them."""

from ..language import say
from ..rules.ruleset import Ruleset

_FINEST = 0.001  # A chance is written with one decimal at most.
_PLAIN_GAP = 0.03  # Whole percents show such a gap well enough.
_NAMED_WINS = {2: "gammon", 3: "backgammon"}


def percent(chance: float, is_fine: bool = False) -> str:
    """Write a chance. A near certainty gets a decimal, so that it does not pass for a certainty."""
    decimals = int(is_fine or min(chance, 1 - chance) < 0.01)
    digits = f"{100 * chance:z.{decimals}f}".removesuffix(".0")
    return say("figure.percent", number=digits.replace(".", say("decimal_mark")))


def percents(first: float, second: float) -> tuple[str, str]:
    """Write two chances so that they read differently, unless they `are_alike`."""
    is_fine = abs(first - second) < _PLAIN_GAP
    return percent(first, is_fine), percent(second, is_fine)


def are_alike(first: float, second: float) -> bool:
    return abs(first - second) <= _FINEST


def is_nil(chance: float) -> bool:
    return chance <= _FINEST


def win_name(rules: Ruleset, score: int) -> str | None:
    """Return `gammon` or `backgammon` for such a score. The ladder's wins go by their numbers."""
    return _NAMED_WINS.get(score) if max(rules.stakes) in _NAMED_WINS else None
