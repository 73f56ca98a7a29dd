"""Looking ahead, on arrays of boards. Each ply averages over one more roll.

A board's *prospects* are the chances of the player on roll and, where the cube is alive, that
player's equity in each of the cube's states.
"""

from concurrent.futures import CancelledError
from threading import Event
from typing import Any, NamedTuple

import numpy as np

from ..rules.cube import Cube
from ..rules.ruleset import Ruleset
from ..rules.stakes import PLAIN, Stakes
from . import heats
from .bearoff import solver
from .boards import are_hard, are_over, distinct, turned_chances
from .brain import ThreadsOwn, brain_of
from .cache import Cache
from .cores import share
from .kernels.bearoff import MOST_PIPS
from .kernels.cube import back_up
from .kernels.heats import MOST_PLAYS
from .kernels.layout import (
    BOARD,
    OUTCOMES,
    ROLLS,
    Brain,
    Bytes,
    Endings,
    Floats,
    Integers,
    States,
    scratch,
    workspace,
)
from .kernels.replies import find_replies
from .kernels.search import appraise, play_best, weigh
from .match_table import payoffs_at
from .net import Net


class Filter(NamedTuple):
    """The plays that are searched to `plies`: at most so many, within so much of the stake."""

    plies: int
    most: int
    gap: float


# The gap at 2 plies is wider than a blunder, so that a play near that line is searched.
_TWO_PLIES = Filter(2, MOST_PLAYS, 0.08)
# To find the best play alone a narrower one will do, unless a cube magnifies the differences.
_TWO_PLIES_FOR_THE_BEST = Filter(2, MOST_PLAYS, 0.05)
_STAGES = {
    0: (),
    1: (Filter(1, 8, 0.12),),
    2: (_TWO_PLIES,),
    3: (_TWO_PLIES, Filter(3, 3, 0.025)),
    4: (_TWO_PLIES, Filter(4, 3, 0.025)),
}
_MOST_BOARDS_A_JOB = 64  # few enough to notice a cancellation soon
_BOARDS_A_LEVEL = 1 << 13  # whose replies are held at once, in about 30 MB


class Candidates(NamedTuple):
    """The results of one roll, best first, with the next player's prospects."""

    results: Bytes
    prospects: Floats
    equities: np.ndarray  # the mover's
    plies: Integers

    @property
    def chances(self) -> Floats:
        """The mover's."""
        return turned_chances(self.prospects)


class Search:
    """One net, playing for some stakes under one ruleset.

    A board's prospects depend on that board alone, so neither threads nor the cache change them.
    """

    def __init__(
        self,
        net: Net,
        rules: Ruleset,
        threads: int = 1,
        cache: Cache | None = None,
        endings: Endings | None = None,
    ) -> None:
        self.rules, self.net, self._endings = rules, net, endings
        self.payoffs, self._their_payoffs = payoffs_at(rules, PLAIN)
        self._own = ThreadsOwn(brain_of(net, rules, endings))
        self.threads, self._cache = threads, cache
        self._cancel: Event | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """The tables are large, and are built again where it arrives."""
        parts = self.net, self.rules, self.threads, self._cache, self._endings
        return _restored, (parts, self.payoffs.stakes)

    def _twin(self) -> "Search":
        """Unlike `copy`, which would go by `__reduce__`, this shares the tables."""
        search = object.__new__(type(self))
        search.__dict__.update(self.__dict__)
        return search

    def under(self, stakes: Stakes, cancel: Event | None = None) -> "Search":
        """The same search for other stakes. It raises CancelledError soon after `cancel` is set."""
        if cancel is self._cancel and stakes is self.payoffs.stakes:
            return self
        search = self._twin()
        search.payoffs, search._their_payoffs = payoffs_at(self.rules, stakes)
        search._cancel = cancel
        return search

    def turned(self) -> "Search":
        """The same search, for the other player."""
        search = self._twin()
        search.payoffs, search._their_payoffs = self._their_payoffs, self.payoffs
        return search

    def alone(self) -> "Search":
        """The same search on one thread, for a caller that shares out its own work."""
        search = self._twin()
        search.threads = 1
        return search

    @property
    def judge(self) -> tuple[Brain, States, States]:
        """What a kernel of this thread judges by: the brain, and each player's states."""
        return self._own.brain, self.payoffs.states, self._their_payoffs.states

    @property
    def points(self) -> Floats:
        return self.payoffs.points

    def stake(self, chances: Floats) -> float:
        """How much the game is expected to be worth, to whoever wins it."""
        return float(chances @ np.abs(self.points))

    def play_best(self, boards: Bytes, rolls: Integers) -> int:
        """Make the best 0-ply play on each board, in place; count the last board's plays."""
        return play_best(scratch.works, self._own.brain, self._their_payoffs.states, boards, rolls)

    def results(self, board: Bytes, roll: Integers) -> Bytes:
        """Every result of a roll, until this thread's next search."""
        results: Bytes = workspace()["results"][: self.play_best(np.array([board]), roll[None])]
        return results

    def equities(self, results: Bytes, prospects: Floats) -> np.ndarray:
        """What some results are worth to the mover, from the next player's prospects."""
        equities = np.empty(len(results))
        weigh(self._their_payoffs.states, results, prospects, equities)
        return equities

    def replies(self, boards: Bytes) -> tuple[Bytes, Floats]:
        """For each unfinished board and each of ROLLS, the best result and its prospects."""
        results = np.empty((len(boards), len(ROLLS), BOARD), np.uint8)
        prospects = self.blank(len(boards), len(ROLLS))
        share(
            lambda at: self._reply(boards[at], results[at], prospects[at]),
            _jobs(len(boards), self.threads),
            self.threads,
        )
        return results.reshape(-1, BOARD), prospects.reshape(-1, prospects.shape[-1])

    def check_cancel(self) -> None:
        if self._cancel and self._cancel.is_set():
            raise CancelledError

    def _reply(self, boards: Bytes, results: Bytes, prospects: Floats) -> None:
        self.check_cancel()
        states = self._their_payoffs.states
        find_replies(scratch.works, self._own.brain, states, boards, results, prospects)

    def blank(self, *rows: int) -> Floats:
        """Room for prospects."""
        return np.empty((*rows, OUTCOMES + self.payoffs.cube_columns), np.float32)

    def prospects(self, boards: Bytes, plies: int) -> Floats:
        """The prospects of the player on roll, before the roll. Short bear-offs are solved."""
        prospects = self.blank(len(boards))
        appraise(workspace(), self._own.brain, self.payoffs.states, boards, prospects)
        if not plies or not (short := self.can_solve(boards)).any():
            return self.deepen(boards, prospects, plies)
        prospects[short] = solver.solve(self.rules, self.payoffs, boards[short], prospects[short])
        prospects[~short] = self.deepen(boards[~short], prospects[~short], plies)
        return prospects

    def can_solve(self, boards: Bytes, most_pips: int = MOST_PIPS) -> np.ndarray:
        """Which boards are short bear-offs. A search that was given its `endings` solves none."""
        return solver.are_short(boards, most_pips if self._endings is None else 0)

    def deepen(self, boards: Bytes, prospects: Floats, plies: int) -> Floats:
        """Improve 0-ply prospects in place. A board that several lines reach is searched once."""
        if plies and len(going_on := np.flatnonzero(~are_over(self.rules, boards))):
            unique, copies = distinct(boards[going_on])
            firsts = range(0, len(unique), _BOARDS_A_LEVEL)
            parts = [self._recall(unique[at : at + _BOARDS_A_LEVEL], plies) for at in firsts]
            prospects[going_on] = np.concatenate(parts)[copies]
        return prospects

    def _recall(self, boards: Bytes, plies: int) -> Floats:
        if not self._cache:
            return self._look_ahead(boards, plies)
        question = b"%s%d%s" % (self.payoffs.key, plies, self.rules.name.encode())
        prospects = self.blank(len(boards))
        if missing := self._cache.fetch(question, boards, prospects):
            prospects[missing] = found = self._look_ahead(new := boards[missing], plies)
            self._cache.keep(question, new, found)
        return prospects

    def _look_ahead(self, boards: Bytes, plies: int) -> Floats:
        return self.average(self.turned().deepen(*self.replies(boards), plies - 1))

    def average(self, after_each_roll: Floats) -> Floats:
        """The prospects of some boards, from the next player's after each of their `replies`."""
        prospects = self.blank(len(after_each_roll) // len(ROLLS))
        back_up(self._their_payoffs.states, after_each_roll, prospects)
        return prospects

    def rank(
        self, board: Bytes, roll: Integers, plies: int, wanted: Bytes | None = None
    ) -> Candidates:
        """Every result of a roll. Unless it is `wanted`, one far behind is not searched in full."""
        found = self._judge_results(board, roll)
        if plies and self.can_solve(board[None])[0]:
            return self._solved(found, plies)
        for stage in _STAGES[plies]:
            found = self._search(found, stage, wanted)
        # No play is left unsearched above one that was searched.
        while len(passed_over := np.flatnonzero(np.trim_zeros(found.plies, "b") == 0)):
            found = self._deepened(found, passed_over, _STAGES[plies][0].plies)
            found = self._search(found, _STAGES[plies][-1])
        return found

    def best(self, board: Bytes, roll: Integers, plies: int) -> Bytes:
        """The first result of `rank`, all but always, with no search that it does not need."""
        found = self._judge_results(board, roll)
        for stage in _STAGES[plies]:
            if stage is _TWO_PLIES and not self.payoffs.cube_columns:
                stage = _TWO_PLIES_FOR_THE_BEST
            if (size := self._leaders(found, stage)) == 1:
                break
            if self.can_solve(board[None])[0]:
                return np.asarray(self._solved(found, plies).results[0])
            leaders = found.results[:size]
            if stage.plies == plies >= heats.PLIES and not are_over(self.rules, leaders).any():
                at, equity = heats.find_best(self, found, size, plies)
                if not (found.equities[size:] > equity).any():  # else another gets its turn
                    return np.asarray(leaders[at])
            found = self._search(found, stage)
        result: Bytes = found.results[0]
        return result

    def prospects_to_decide(self, board: Bytes, plies: int) -> Floats:
        """An unfinished board's `prospects`, but only close enough to give the cube action."""
        boards = board[None]
        is_usual = plies == heats.PLIES and self.payoffs.stakes.may_double
        # On a hard board, one more ply can change everything.
        if not is_usual or are_hard(boards)[0] or self.can_solve(boards)[0]:
            return np.asarray(self.prospects(boards, plies)[0])
        return heats.weigh_cube(self, board)

    def warm_up(self, board: Bytes) -> None:
        """Compile or load all the kernels of a search."""
        found = self.rank(board, ROLLS[0], 1)
        for plies in (2, 3):
            heats.find_best(self, found, 1, plies)
        heats.weigh_cube(self.under(Stakes(Cube())), board)
        solver.warm_up(self.rules, self.payoffs)

    def _solved(self, found: Candidates, plies: int) -> Candidates:
        theirs = self.turned().prospects(found.results, plies)
        equities = self.equities(found.results, theirs)
        return _in_order(Candidates(found.results, theirs, equities, found.plies + plies))

    def _judge_results(self, board: Bytes, roll: Integers) -> Candidates:
        work, count = workspace(), self.play_best(np.array([board]), np.array([roll]))
        prospects = work["prospects"][:count, : OUTCOMES + self.payoffs.cube_columns]
        plies = np.zeros(count, np.int64)
        return _in_order(
            Candidates(work["results"][:count], prospects, work["equities"][:count], plies)
        )

    def _leaders(self, found: Candidates, stage: Filter) -> int:
        floor = found.equities[0] - stage.gap * self.stake(turned_chances(found.prospects[0]))
        return int(np.count_nonzero(found.equities[: stage.most] >= floor))

    def _search(self, found: Candidates, stage: Filter, wanted: Bytes | None = None) -> Candidates:
        leaders = self._leaders(found, stage)
        # A play that was passed over can rise among the leaders when they fall; it gets its turn.
        while len(shallow := _due(found, leaders, stage.plies, wanted)):
            found = self._deepened(found, shallow, stage.plies)
        return found

    def _deepened(self, found: Candidates, rows: Integers, plies: int) -> Candidates:
        results = found.results[rows]
        theirs = self.turned().deepen(results, found.prospects[rows], plies)
        found.prospects[rows], found.plies[rows] = theirs, plies
        found.equities[rows] = self.equities(results, theirs)
        return _in_order(found)


def _restored(parts: tuple[Any, ...], stakes: Stakes) -> Search:
    return Search(*parts).under(stakes)


def _due(found: Candidates, leaders: int, plies: int, wanted: Bytes | None) -> Integers:
    is_due = found.plies < plies
    is_due[leaders:] &= False if wanted is None else (found.results[leaders:] == wanted).all(axis=1)
    return np.flatnonzero(is_due)


def _jobs(boards: int, threads: int) -> list[slice]:
    """Ever smaller shares of the boards, so that the threads finish together."""
    jobs, first = [], 0
    while first < boards:
        size = boards if threads == 1 else max((boards - first) // (threads + 1), 2)
        jobs.append(slice(first, first := first + min(size, _MOST_BOARDS_A_JOB)))
    return jobs


def _in_order(found: Candidates) -> Candidates:
    order = np.argsort(-found.equities, kind="stable")
    return Candidates._make(column.take(order, axis=0) for column in found)
