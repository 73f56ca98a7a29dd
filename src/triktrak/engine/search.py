"""Looking ahead, on arrays of boards. Each ply averages over one more roll."""

from typing import NamedTuple

import numpy as np

from ..rules.ruleset import Ruleset
from .boards import are_over, outcome_points, turned_chances
from .kernels.layout import (
    OUTCOMES,
    ROLL_CHANCES,
    ROLLS,
    Bytes,
    Floats,
    Integers,
    scratch,
    workspace,
)
from .kernels.network import judge
from .kernels.search import play_best, weigh
from .net import Net

# Only plays near the top are searched: at most so many, within so much of the stake.
_MOST_CANDIDATES, _WIDEST_GAP = 8, 0.12


class Candidates(NamedTuple):
    """The results of one roll, best first. Chances and equities are the mover's."""

    results: Bytes
    chances: Floats
    equities: Floats
    plies: Integers


class Search:
    """One net, playing for the score of one ruleset."""

    def __init__(self, net: Net, rules: Ruleset) -> None:
        self.rules, self.points = rules, outcome_points(rules)
        self._weights, self._widths = net.packed

    def play_best(self, boards: Bytes, rolls: Integers) -> Floats:
        """Make the best 0-ply play on each board, in place; return the next player's chances."""
        chances = np.empty((len(boards), OUTCOMES), np.float32)
        play_best(scratch.works, self._weights, self._widths, self.points, boards, rolls, chances)
        return chances

    def replies(self, boards: Bytes) -> tuple[Bytes, Floats]:
        """For each board and each of ROLLS in turn, the best result and its chances."""
        results = boards.repeat(len(ROLLS), axis=0)
        return results, self.play_best(results, np.tile(ROLLS, (len(boards), 1)))

    def chances(self, boards: Bytes, plies: int) -> Floats:
        """The chances of the player on roll, before the roll."""
        chances = np.empty((len(boards), OUTCOMES), np.float32)
        judge(workspace(), self._weights, self._widths, boards, chances)
        return self._deepen(boards, chances, plies)

    def _deepen(self, boards: Bytes, chances: Floats, plies: int) -> Floats:
        """Improve 0-ply chances in place."""
        going_on = ~are_over(boards)
        if plies and going_on.any():
            theirs = self._deepen(*self.replies(boards[going_on]), plies - 1)
            by_roll = turned_chances(theirs).reshape(-1, len(ROLLS), OUTCOMES)
            sums = np.einsum("r,bro->bo", ROLL_CHANCES, by_roll)
            chances[going_on] = sums / sums.sum(axis=1, keepdims=True)
        return chances

    def stake(self, chances: Floats) -> float:
        """How many points the game is expected to be worth, to whoever wins it."""
        return float(chances @ np.abs(self.points))

    def rank(self, board: Bytes, roll: Integers, plies: int) -> Candidates:
        """Every result of a roll. The leading ones are searched; the rest stay at 0 plies."""
        return self._search(self._judge_results(board, roll), plies)

    def best(self, board: Bytes, roll: Integers, plies: int) -> Bytes:
        """The first result of `rank`, with no search where nothing comes near it."""
        found = self._judge_results(board, roll)
        result: Bytes = self._search(found, plies if self._leaders(found) > 1 else 0).results[0]
        return result

    def _judge_results(self, board: Bytes, roll: Integers) -> Candidates:
        work, unused = workspace(), np.empty((1, OUTCOMES), np.float32)
        boards, rolls = np.array([board]), np.array([roll])
        weights, widths = self._weights, self._widths
        count = play_best(scratch.works, weights, widths, self.points, boards, rolls, unused)
        chances, plies = turned_chances(work["chances"][:count]), np.zeros(count, np.int64)
        return _in_order(
            Candidates(work["results"][:count], chances, work["equities"][:count], plies)
        )

    def _leaders(self, found: Candidates) -> int:
        floor = found.equities[0] - _WIDEST_GAP * self.stake(found.chances[0])
        return int(np.count_nonzero(found.equities[:_MOST_CANDIDATES] >= floor))

    def _search(self, found: Candidates, plies: int) -> Candidates:
        leaders = self._leaders(found)
        # A play that was passed over can rise among the leaders when they fall; it gets its turn.
        while len(shallow := np.flatnonzero(found.plies[:leaders] < plies)):
            results, equities = found.results[shallow], found.equities[shallow]
            theirs = self._deepen(results, turned_chances(found.chances[shallow]), plies)
            weigh(self.points, results, theirs, equities)
            found.chances[shallow], found.equities[shallow] = turned_chances(theirs), equities
            found.plies[shallow] = plies
            found = _in_order(found)
        return found


def _in_order(found: Candidates) -> Candidates:
    order = np.argsort(-found.equities, kind="stable")
    return Candidates._make(np.take(column, order, axis=0) for column in found)
