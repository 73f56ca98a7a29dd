"""Exact prospects for short bear-offs. The latest solutions are kept, and threads share them."""

import math
from collections import defaultdict
from contextlib import nullcontext
from itertools import accumulate
from threading import Lock

import numpy as np

from ...rules.ruleset import Ruleset
from ..kernels.bearoff import MOST_PIPS, find_pairs
from ..kernels.bearoff_plays import Numbers
from ..kernels.layout import BOARD, LAST_ROLL, OUTCOMES, SIDE, Bytes, Floats
from ..payoffs import Payoffs
from .sides import EVERY_PLAY, LIKELY_PLAYS
from .solution import Equities, Game, Solution

# With a live cube a slower play can be the best, above all near the end. So every legal play is
# tried up to this many pips in all. Beyond that it takes too long, and gains under 0.003.
_EVERY_PLAY_PIPS = 52
_MOST_PAIRS = 3_000_000  # in one solution for several boards
_PAIRS_TO_START = 30_000  # Setting up a solution takes as long as solving this many pairs.
_KEPT_BYTES, _MOST_KEPT = 32 << 20, 16
_LARGE_BYTES = 4 << 20


class _Recent:
    """The latest solutions that fit in _KEPT_BYTES, or the last one alone if it is larger.

    An equity is the same in every solution that has it, so a hit cannot change an answer. The list
    needs no lock: it is only ever replaced whole, and losing another thread's change only costs
    time.
    """

    def __init__(self) -> None:
        self.solutions: list[Solution] = []
        self._solving_large = Lock()  # Large ones are solved one at a time, to limit memory.

    def read(self, game: Game, pairs: Numbers) -> Equities | None:
        return next(filter(None, (each.read(game, pairs) for each in self.solutions)), None)

    def solve(self, solution: Solution) -> None:
        with self._solving_large if solution.nbytes > _LARGE_BYTES else nullcontext():
            self.solutions = self._beside(solution)
            solution.solve()
            self.solutions = [solution, *self._beside(solution)]

    def _beside(self, new: Solution) -> list[Solution]:
        old = self.solutions[: _MOST_KEPT - 1]
        totals = accumulate(each.nbytes for each in old)
        return old[: sum(new.nbytes + total <= _KEPT_BYTES for total in totals)]


_recent = _Recent()


def are_short(boards: Bytes, most_pips: int = MOST_PIPS) -> np.ndarray:
    """Return which boards are bear-offs that can be solved, with at most `most_pips` in all."""
    return np.asarray(pairs_of(boards, most_pips)[:, 0] > 0)


def solve(rules: Ruleset, payoffs: Payoffs, boards: Bytes, prospects: Floats) -> Floats:
    """Make the 0-ply prospects of some short bear-offs exact, in place."""
    pairs, games = pairs_of(boards), defaultdict[Game, list[int]](list)
    last_rolls = boards[:, LAST_ROLL].astype(int) - boards[:, SIDE + LAST_ROLL]
    tries_all = are_short(boards, _EVERY_PLAY_PIPS) & bool(payoffs.cube_columns)
    # The rows are sorted by rank, so that each half has much in common when they are split.
    for row in np.argsort(pairs[:, 0]).tolist():
        slack = EVERY_PLAY if tries_all[row] else LIKELY_PLAYS
        games[Game(rules, payoffs.stakes, int(last_rolls[row]), slack)].append(row)
    due = [(game, np.array(rows)) for game, rows in games.items()]
    while due:
        game, rows = due.pop()
        if found := _equities(game, payoffs, pairs[rows]):
            prospects[rows, :OUTCOMES] = _fitted(prospects[rows, :OUTCOMES], payoffs, found)
            prospects[rows[:, None], OUTCOMES + found.states] = found.cubeful
        else:
            due += [(game, half) for half in np.array_split(rows, 2)]
    return prospects


def warm_up(rules: Ruleset, payoffs: Payoffs) -> None:
    """Compile or load the solver's kernels and its lists of plays."""
    boards = np.zeros((1, BOARD), np.uint8)
    boards[0, [1, SIDE + 1]] = 1
    solve(rules, payoffs, boards, np.zeros((1, OUTCOMES + payoffs.cube_columns), np.float32))


def forget() -> None:
    _recent.solutions = []


def pairs_of(boards: Bytes, most_pips: int = MOST_PIPS) -> Numbers:
    """Return the ranks of each board's two sides, or zeros if it is not a short bear-off."""
    pairs = np.zeros((len(boards), 2), np.int32)
    find_pairs(boards, most_pips, pairs)
    return pairs


def _equities(game: Game, payoffs: Payoffs, pairs: Numbers) -> Equities | None:
    """Return the equities of some pairs, or None if it is faster to solve them separately."""
    if found := _recent.read(game, pairs):
        return found
    mine, theirs = map(game.sides.reach, pairs.T)
    together = len(mine.sides) * len(theirs.sides)
    if len(pairs) > 1 and together > min(len(pairs) * _PAIRS_TO_START, _MOST_PAIRS):
        alone = math.prod(
            len(game.sides.reach(side).sides) for side in pairs[len(pairs) // 2, :, None]
        )
        if together > min(len(pairs) * (alone + _PAIRS_TO_START), _MOST_PAIRS):
            return None
    _recent.solve(solution := Solution(game, payoffs, mine, theirs))
    return solution.read(game, pairs)


def _fitted(chances: Floats, payoffs: Payoffs, exact: Equities) -> Floats:
    """Shift each row's chances between its two main outcomes, to give the exact cubeless equity."""
    rows, points = np.arange(len(chances)), payoffs.points
    likeliest = chances.argmax(axis=1)
    gains = points - points[likeliest, None]
    other = np.abs(chances * gains).argmax(axis=1)
    gain, missing = gains[rows, other], exact.cubeless - (chances * points).sum(axis=1)
    shift = missing / np.where(chances[rows, other] * gain, gain, np.inf)
    shift = np.clip(shift, -chances[rows, other], chances[rows, likeliest])
    chances[rows, other] += shift
    chances[rows, likeliest] -= shift
    return chances
