"""Looking ahead, on arrays of boards. Each ply averages over one more roll."""

from concurrent.futures import CancelledError
from copy import copy
from threading import Event
from typing import NamedTuple

import numpy as np

from ..rules.ruleset import Ruleset
from .boards import are_over, distinct, outcome_points, turned_chances
from .cores import share
from .kernels.layout import (
    BOARD,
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
from .kernels.replies import scouted_replies
from .kernels.search import play_best, weigh
from .net import Net
from .scout import scout_table


class Filter(NamedTuple):
    """The plays that are searched to `plies`: at most so many, within so much of the stake."""

    plies: int
    most: int
    gap: float


# The gap at 2 plies is wider than a blunder, so that a play near that line is searched.
_TWO_PLIES = Filter(2, 8, 0.08)
_STAGES = {
    0: (),
    1: (Filter(1, 8, 0.12),),
    2: (_TWO_PLIES,),
    3: (_TWO_PLIES, Filter(3, 3, 0.025)),
    4: (_TWO_PLIES, Filter(4, 3, 0.025)),
}
_SCOUT_MARGIN = 3.0  # replies that the scout finds e**3 times less likely are not judged
_BOARDS_A_JOB = (4, 64)  # enough to be worth a thread; few enough to notice a cancellation soon
_BOARDS_A_LEVEL = 1 << 14  # whose replies are held at once, in about 50 MB


class Candidates(NamedTuple):
    """The results of one roll, best first. Chances and equities are the mover's."""

    results: Bytes
    chances: Floats
    equities: Floats
    plies: Integers


class Search:
    """One net, playing for the score of one ruleset.

    The replies to a board depend on that board alone, so `threads` cannot change an answer.
    """

    def __init__(self, net: Net, rules: Ruleset, threads: int = 1) -> None:
        self.rules, self.points = rules, outcome_points(rules)
        self._weights, self._widths = net.packed
        self._scout = scout_table(net.scout) if net.scout else None
        self._threads = threads
        self._cancel: Event | None = None

    def until(self, cancel: Event | None) -> "Search":
        """The same search, which raises CancelledError soon after the event is set."""
        if cancel is None:
            return self
        search = copy(self)
        search._cancel = cancel
        return search

    def play_best(self, boards: Bytes, rolls: Integers) -> Floats:
        """Make the best 0-ply play on each board, in place; return the next player's chances."""
        chances = np.empty((len(boards), OUTCOMES), np.float32)
        play_best(scratch.works, self._weights, self._widths, self.points, boards, rolls, chances)
        return chances

    def replies(self, boards: Bytes) -> tuple[Bytes, Floats]:
        """For each unfinished board and each of ROLLS in turn, the best result and its chances."""
        results = np.empty((len(boards), len(ROLLS), BOARD), np.uint8)
        chances = np.empty((len(boards), len(ROLLS), OUTCOMES), np.float32)
        least, most = _BOARDS_A_JOB
        size = min(max(len(boards) // (4 * self._threads - 3), least), most)
        parts = [slice(first, first + size) for first in range(0, len(boards), size)]
        share(lambda at: self._reply(boards[at], results[at], chances[at]), parts, self._threads)
        return results.reshape(-1, BOARD), chances.reshape(-1, OUTCOMES)

    def _reply(self, boards: Bytes, results: Bytes, chances: Floats) -> None:
        if self._cancel and self._cancel.is_set():
            raise CancelledError
        if self._scout is None:
            results[:] = boards[:, None]
            found = self.play_best(results.reshape(-1, BOARD), np.tile(ROLLS, (len(boards), 1)))
            chances[:] = found.reshape(chances.shape)
        else:
            net = self._weights, self._widths, self.points
            scouted_replies(
                scratch.works, *net, self._scout, _SCOUT_MARGIN, boards, results, chances
            )

    def chances(self, boards: Bytes, plies: int) -> Floats:
        """The chances of the player on roll, before the roll."""
        chances = np.empty((len(boards), OUTCOMES), np.float32)
        judge(workspace(), self._weights, self._widths, boards, chances)
        return self.deepen(boards, chances, plies)

    def deepen(self, boards: Bytes, chances: Floats, plies: int) -> Floats:
        """Improve 0-ply chances in place. A board that several lines reach is searched once."""
        if plies and len(going_on := np.flatnonzero(~are_over(boards))):
            unique, copies = distinct(boards[going_on])
            firsts = range(0, len(unique), _BOARDS_A_LEVEL)
            parts = [self._average(unique[at : at + _BOARDS_A_LEVEL], plies) for at in firsts]
            chances[going_on] = np.concatenate(parts)[copies]
        return chances

    def _average(self, boards: Bytes, plies: int) -> Floats:
        theirs = self.deepen(*self.replies(boards), plies - 1).reshape(-1, len(ROLLS), OUTCOMES)
        sums = turned_chances(np.einsum("r,bro->bo", ROLL_CHANCES, theirs))
        chances: Floats = sums / sums.sum(axis=1, keepdims=True)
        return chances

    def stake(self, chances: Floats) -> float:
        """How many points the game is expected to be worth, to whoever wins it."""
        return float(chances @ np.abs(self.points))

    def rank(self, board: Bytes, roll: Integers, plies: int) -> Candidates:
        """Every result of a roll. The further behind one is, the sooner its search stops."""
        found = self._judge_results(board, roll)
        for stage in _STAGES[plies]:
            found = self._search(found, stage)
        return found

    def best(self, board: Bytes, roll: Integers, plies: int) -> Bytes:
        """The first result of `rank`, with no more search once nothing comes near it."""
        found = self._judge_results(board, roll)
        for stage in _STAGES[plies]:
            if self._leaders(found, stage) == 1:
                break
            found = self._search(found, stage)
        result: Bytes = found.results[0]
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

    def _leaders(self, found: Candidates, stage: Filter) -> int:
        floor = found.equities[0] - stage.gap * self.stake(found.chances[0])
        return int(np.count_nonzero(found.equities[: stage.most] >= floor))

    def _search(self, found: Candidates, stage: Filter) -> Candidates:
        leaders = self._leaders(found, stage)
        # A play that was passed over can rise among the leaders when they fall; it gets its turn.
        while len(shallow := np.flatnonzero(found.plies[:leaders] < stage.plies)):
            results, equities = found.results[shallow], found.equities[shallow]
            theirs = self.deepen(results, turned_chances(found.chances[shallow]), stage.plies)
            weigh(self.points, results, theirs, equities)
            found.chances[shallow], found.equities[shallow] = turned_chances(theirs), equities
            found.plies[shallow] = stage.plies
            found = _in_order(found)
        return found


def _in_order(found: Candidates) -> Candidates:
    order = np.argsort(-found.equities, kind="stable")
    return Candidates._make(column.take(order, axis=0) for column in found)
