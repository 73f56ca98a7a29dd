"""Chances and scores as players say them."""

from ..language import say
from ..rules.ruleset import Ruleset

_MOST_DECIMALS = 2
_NAMED_WINS = {2: "gammon", 3: "backgammon"}


def percent(chance: float, decimals: int = 0) -> str:
    """Write a chance. A near certainty gets a decimal, so that it does not pass for a certainty."""
    if not decimals and min(chance, 1 - chance) <= 0.005:
        decimals = 1
    digits = f"{100 * chance:z.{decimals}f}"
    digits = digits.rstrip("0").rstrip(".") if decimals else digits
    return say("figure.percent", number=digits.replace(".", say("decimal_mark")))


def percents(first: float, second: float) -> tuple[str, str]:
    """Write two chances with the decimals that show their gap. A tiny gap leaves them alike."""
    gap = abs(first - second)
    decimals = 0 if gap >= 0.03 else 1 if gap > 0.001 else _MOST_DECIMALS
    return percent(first, decimals), percent(second, decimals)


def win_name(rules: Ruleset, score: int) -> str | None:
    """Return `gammon` or `backgammon` for such a score. The ladder's wins go by their numbers."""
    return _NAMED_WINS.get(score) if max(rules.stakes) in _NAMED_WINS else None
