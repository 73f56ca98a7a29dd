"""Ratings by the formula of FIBS."""

from math import sqrt
from typing import NamedTuple


class Standing(NamedTuple):
    """A player's place on one game's ladder. The defaults are a newcomer's."""

    rating: float = 1500.0
    experience: int = 0  # the sum of the lengths of their matches
    wins: int = 0
    losses: int = 0


def chance(rating: float, other: float, length: int) -> float:
    """Return the chance that a player of one rating beats another in a match."""
    return float(1 / (10 ** ((other - rating) * sqrt(length) / 2000) + 1))


def after_match(winner: Standing, loser: Standing, length: int) -> tuple[Standing, Standing]:
    stake = 4 * sqrt(length) * chance(loser.rating, winner.rating, length)
    return _moved(winner, stake, length, True), _moved(loser, -stake, length, False)


def _moved(player: Standing, stake: float, length: int, has_won: bool) -> Standing:
    ramp = max(1, 5 - player.experience / 100)
    return Standing(
        player.rating + ramp * stake,
        player.experience + length,
        player.wins + has_won,
        player.losses + (not has_won),
    )
