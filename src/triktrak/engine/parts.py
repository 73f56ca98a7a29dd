"""A part of a rollout: some of its games, for one of its choices.

A game depends only on the seed and its own number. So the parts of a rollout may be played at any
time, in any process, and together they are the games that `Engine.rollout` plays.
"""

from typing import NamedTuple

from ..rules.position import Play

BLOCK = 36  # So many games share out each turn's throws between them.


class Part(NamedTuple):
    """Games that begin after a `play`; or else before the roll, with or without a taken double."""

    play: Play | None
    is_taken: bool
    games: range  # their numbers, from 0, which must lie within one block
    plies: int
    turns: int | None
    seed: int


class Played(NamedTuple):
    """What the games of a part gave the mover, with luck subtracted."""

    equities: list[float]  # of each game
    chances: list[float]  # summed over the games: of winning by each ending, then of losing
    match_win: float | None  # summed too
