"""Random positions of the families that good play seldom reaches, in the games with a bar.

Each family has starts at every stage of its plan. A net learns the last steps from the late ones,
and then finds its way to them from the earlier ones.
"""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.random import Generator

from ..engine.kernels.layout import BAR, BOARD, COUNTS, OFF, SIDE, Bytes
from ..rules.ruleset import Ruleset

_CHECKERS = COUNTS - 1


class _Setup:
    """A board being filled. Its first side carries out the plan, and its second is the opponent."""

    def __init__(self, rng: Generator) -> None:
        self.rng, self.board = rng, np.zeros(BOARD, np.uint8)

    def between(self, low: int, high: int) -> int:
        return int(self.rng.integers(low, high + 1))

    def left(self, side: int) -> int:
        return _CHECKERS - int(self.board[side : side + SIDE].sum())

    def put(self, side: int, points: Iterable[int], count: int | None = None) -> None:
        """Scatter `count` checkers, or all that are left, over those of the points that are free.

        If no point is free, the checkers are borne off.
        """
        other = self.board[SIDE - side :]
        free = [point for point in points if point in (OFF, BAR) or not other[BAR - point]]
        count = self.left(side) if count is None else min(count, self.left(side))
        np.add.at(self.board, side + self.rng.choice(free or [OFF], count), 1)


def snake(setup: _Setup) -> None:
    """Set up a prime anywhere on the way home, ahead of one or two stragglers of a crashed side."""
    front, length = setup.between(2, 17), setup.between(4, 7) if setup.between(0, 2) == 0 else 6
    prime = range(front, min(front + length, 23))
    for point in prime:
        setup.put(0, [point], 2 if setup.between(0, 15) else 1)
    setup.put(SIDE, range(BAR + 1 - front, BAR + 1), 1 if setup.between(0, 3) else 2)
    setup.put(SIDE, [OFF], setup.between(1, 10) if setup.between(0, 2) == 0 else 0)
    setup.put(0, range(front, min(prime.stop + setup.between(0, 5), 23)))
    setup.put(SIDE, setup.rng.choice([1, 1, 2, 2, 3], 4).tolist())


def containment(setup: _Setup) -> None:
    """Set up one or two checkers that were hit late in a bear-off, by a side with no board yet."""
    setup.put(SIDE, [BAR], 1 if setup.between(0, 2) else 2)
    setup.put(SIDE, range(1, setup.between(3, 6)), setup.between(1, 12))
    setup.put(SIDE, [OFF])
    setup.put(0, range(10, BAR), setup.between(1, 9))
    setup.put(0, range(setup.between(2, 5), setup.between(8, 14)))


def massive_back_game(setup: _Setup) -> None:
    """Set up two to four anchors, with up to eleven checkers back."""
    anchors = setup.rng.choice(range(20, BAR), setup.rng.choice([2, 3, 3, 3, 4]), replace=False)
    for point in anchors:
        setup.put(0, [point], 2)
    setup.put(0, anchors, max(setup.between(6, 11) - 2 * len(anchors), 0))
    setup.put(0, [13, 13, 8, 8, 8, 6, 6, 6, 6, 5, 4, setup.between(3, 18)])
    setup.put(SIDE, range(14, BAR), setup.between(1, 2) if setup.between(0, 4) == 0 else 0)
    setup.put(SIDE, [6, 6, 7, 8, *range(3, setup.between(10, 14))])


def far_from_home(setup: _Setup) -> None:
    """Set up both sides with most of their checkers in a few stacks, a long way from home."""
    for side in (0, SIDE):
        setup.put(side, setup.rng.integers(setup.between(13, 24), BAR, setup.between(1, 6)), 9)
    for side in (0, SIDE):
        held = np.flatnonzero(setup.board[side : side + BAR])
        setup.put(side, held if setup.between(0, 1) else range(4, BAR))


FAMILIES: dict[Callable[[_Setup], None], float] = {
    snake: 0.3,
    containment: 0.25,
    massive_back_game: 0.42,
    far_from_home: 0.03,
}


def has_hard_families(rules: Ruleset) -> bool:
    return rules.has_bar and rules.checkers == _CHECKERS


def hard_start(rng: Generator) -> Bytes:
    """Return a board of one of the families, with either side on roll."""
    setup = _Setup(rng)
    [*FAMILIES][rng.choice(len(FAMILIES), p=[*FAMILIES.values()])](setup)
    return np.roll(setup.board, SIDE * setup.between(0, 1))
