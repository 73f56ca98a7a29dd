"""Labelled positions from self-play, and the window of recent ones that is learned from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..engine.boards import turned_chances
from ..engine.kernels.layout import BOARD, OUTCOMES, Bytes, Floats, Workspace
from ..engine.kernels.selfplay import follow_returns, play_game
from ..engine.net import Net

_MAX_TURNS = 400  # only a net that knows nothing plays longer
_SCRAMBLED_SHARE, _MAX_RANDOM_TURNS = 0.25, 10


class Examples(NamedTuple):
    """A group for each decision: the result that was played, then its rivals."""

    boards: Bytes  # group, member, byte
    targets: Floats  # group, member, outcome
    equities: Floats  # group, member; all one ply deep, so that they can be compared

    @classmethod
    def join(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*(np.concatenate(column) for column in zip(*parts, strict=True)))

    @property
    def error(self) -> float:
        """500 times the mean equity by which a rival proved better than the play made."""
        return 500 * float(np.mean(self.equities[:, 0] - self.equities.min(axis=1)))


def self_play(
    work: Workspace,
    net: Net,
    points: Floats,
    start: Bytes,
    group: int,
    reach: float,
    rng: np.random.Generator,
) -> Examples:
    """Play and label one game. With a `group` of 1 there are no rivals, and this is TD(λ)."""
    dice = rng.integers(1, 7, (_MAX_TURNS, 2))
    draws = rng.random(_MAX_TURNS, np.float32)
    # People reach positions that good play does not, so some games open at random.
    scrambled = rng.random() < _SCRAMBLED_SHARE
    random_turns = int(rng.integers(1, _MAX_RANDOM_TURNS + 1)) if scrambled else 0
    boards = np.empty((_MAX_TURNS, group, BOARD), np.uint8)
    guesses = np.empty((_MAX_TURNS, OUTCOMES), np.float32)
    labels = np.empty((_MAX_TURNS, group, OUTCOMES), np.float32)
    turns = play_game(
        work, *net.packed, points, start.copy(), dice, draws, random_turns, boards, guesses, labels
    )
    labels = labels[:turns].copy()
    if group == 1:
        labels[:-1, 0] = turned_chances(guesses[1:turns])
    equities = labels @ points
    returns = labels[:, 0].copy()
    follow_returns(guesses, returns, reach)
    labels[:, 0] = returns
    return Examples(boards[:turns].copy(), labels, equities)


class Replay:
    """The latest examples, up to a fixed number of groups."""

    def __init__(self, capacity: int, group: int) -> None:
        self.capacity, self.group = capacity, group
        self._added = 0
        self._ring = Examples(
            np.zeros((capacity, group, BOARD), np.uint8),
            np.zeros((capacity, group, OUTCOMES), np.float32),
            np.zeros((capacity, group), np.float32),
        )

    def __len__(self) -> int:
        return min(self._added, self.capacity)

    def add(self, examples: Examples) -> None:
        places = (self._added + np.arange(len(examples.boards))) % self.capacity
        for column, new in zip(self._ring, examples, strict=True):
            column[places] = new
        self._added += len(places)

    def sample(self, size: int, window: int, rng: np.random.Generator) -> Examples:
        """Draw from the last `window` groups."""
        return self._by_age(rng.integers(min(window, len(self)), size=size))

    def contents(self) -> Examples:
        """Everything, oldest first."""
        return self._by_age(np.arange(len(self))[::-1])

    def _by_age(self, ages: np.ndarray) -> Examples:
        places = (self._added - 1 - ages) % self.capacity
        return Examples(*(column.take(places, axis=0) for column in self._ring))
