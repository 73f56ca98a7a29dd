"""Looking ahead, on arrays of boards. Each ply averages over one more roll.

A board's *prospects* are the chances of the player on roll and, where the cube is alive, that
player's equity in each of the cube's states.
"""

from concurrent.futures import CancelledError
from functools import partial
from threading import Event
from typing import Any, NamedTuple

import numpy as np

from ..parallel.cores import share
from ..rules.cube import Cube
from ..rules.ruleset import Ruleset
from ..rules.stakes import PLAIN, Stakes
from .bearoff import solver
from .boards import are_hard, are_over, distinct, turned_chances
from .cache import Cache
from .host import IN_BROWSER
from .kernels.bearoff import MOST_PIPS
from .kernels.cube import back_up
from .kernels.layout import (
    BOARD,
    OUTCOMES,
    ROLLS,
    BearoffTables,
    Bytes,
    Floats,
    Integers,
    Model,
    scratch,
    workspace,
)
from .kernels.pruning import MOST_PLAYS
from .kernels.replies import find_replies
from .kernels.search import evaluate_boards, play_best, write_equities
from .loader import local_model
from .match_table import payoffs_at
from .net import Net
from .pruning import PRUNED_PLIES, Pruner


class MoveFilter(NamedTuple):
    """Which plays are searched to `plies`: at most `most`, within `gap` of the stake."""

    plies: int
    most: int
    gap: float


# The gap at 2 plies is wider than a blunder, so that a play near that line is searched.
_TWO_PLIES = MoveFilter(2, MOST_PLAYS, 0.08)
# A narrower gap is enough to find only the best play, unless a cube magnifies the differences.
_TWO_PLIES_FOR_THE_BEST = MoveFilter(2, MOST_PLAYS, 0.05)
_MOVE_FILTERS = {
    0: (),
    1: (MoveFilter(1, 8, 0.12),),
    2: (_TWO_PLIES,),
    3: (_TWO_PLIES, MoveFilter(3, 3, 0.025)),
    4: (_TWO_PLIES, MoveFilter(4, 3, 0.025)),
}
_MOST_BOARDS_A_JOB = 64  # few enough to notice a cancellation soon
_BOARDS_A_LEVEL = 1 << 13  # The replies to this many boards are held at once, in about 30 MB.


class Candidates(NamedTuple):
    """The results of one roll, best first, with the next player's prospects."""

    results: Bytes
    prospects: Floats
    equities: np.ndarray  # the mover's
    plies: Integers

    @property
    def chances(self) -> Floats:
        """The mover's chances after each result."""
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
        tables: BearoffTables | None = None,
    ) -> None:
        self.rules, self.net, self._tables = rules, net, tables
        self.payoffs, self._their_payoffs = payoffs_at(rules, PLAIN)
        self._local = local_model(net, rules, tables)
        self.threads, self._cache = threads, cache
        self._cancel: Event | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the search without its large tables, which are loaded again on arrival."""
        parts = self.net, self.rules, self.threads, self._cache, self._tables
        return _restored, (parts, self.payoffs.stakes)

    def _copy(self) -> "Search":
        """Return a copy that shares the tables. `copy.copy` would rebuild them by `__reduce__`."""
        search = object.__new__(type(self))
        search.__dict__.update(self.__dict__)
        return search

    def under(self, stakes: Stakes, cancel: Event | None = None) -> "Search":
        """Return this search for other stakes. Setting `cancel` makes it raise CancelledError."""
        if cancel is self._cancel and stakes is self.payoffs.stakes:
            return self
        search = self._copy()
        search.payoffs, search._their_payoffs = payoffs_at(self.rules, stakes)
        search._cancel = cancel
        return search

    def turned(self) -> "Search":
        """Return the same search, for the other player."""
        search = self._copy()
        search.payoffs, search._their_payoffs = self._their_payoffs, self.payoffs
        return search

    def single_threaded(self) -> "Search":
        """Return this search on one thread, for a caller that shares out its own work."""
        search = self._copy()
        search.threads = 1
        return search

    @property
    def _pruner(self) -> Pruner:
        return Pruner(self._local, self.payoffs.states, self._their_payoffs.states, self.threads)

    @property
    def points(self) -> Floats:
        return self.payoffs.points

    def model_for(self, boards: Bytes) -> Model:
        return self._local.model_for(boards)

    def stake(self, chances: Floats) -> float:
        """Return how much the game is expected to be worth to whoever wins it."""
        return float(chances @ np.abs(self.points))

    def play_best(self, boards: Bytes, rolls: Integers) -> int:
        """Make the best 0-ply play on each board in place. Return the last board's play count."""
        model = self.model_for(boards)
        return play_best(scratch.works, model, self._their_payoffs.states, boards, rolls)

    def results(self, board: Bytes, roll: Integers) -> Bytes:
        """Return every result of a roll. The array is valid until this thread's next search."""
        results: Bytes = workspace()["results"][: self.play_best(np.array([board]), roll[None])]
        return results

    def equities(self, results: Bytes, prospects: Floats) -> np.ndarray:
        """Return what some results are worth to the mover, from the next player's prospects."""
        equities = np.empty(len(results))
        write_equities(self._their_payoffs.states, results, prospects, equities)
        return equities

    def replies(self, boards: Bytes) -> tuple[Bytes, Floats]:
        """Return the best result and its prospects, for each unfinished board and each of ROLLS."""
        results = np.empty((len(boards), len(ROLLS), BOARD), np.uint8)
        prospects = self.empty_prospects(len(boards), len(ROLLS))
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
        model, states = self.model_for(boards), self._their_payoffs.states
        find_replies(scratch.works, model, states, boards, results, prospects)

    def empty_prospects(self, *rows: int) -> Floats:
        """Return an uninitialised array with room for prospects."""
        return np.empty((*rows, OUTCOMES + self.payoffs.cube_columns), np.float32)

    def prospects(self, boards: Bytes, plies: int) -> Floats:
        """Return the prospects of the player on roll. From 1 ply on, short bear-offs are solved."""
        model, prospects = self.model_for(boards), self.empty_prospects(len(boards))
        evaluate_boards(workspace(), model, self.payoffs.states, boards, prospects)
        if not plies or not (short := self.can_solve(boards)).any():
            return self.deepen(boards, prospects, plies)
        prospects[short] = solver.solve(self.rules, self.payoffs, boards[short], prospects[short])
        prospects[~short] = self.deepen(boards[~short], prospects[~short], plies)
        return prospects

    def can_solve(self, boards: Bytes, most_pips: int = MOST_PIPS) -> np.ndarray:
        """Return which boards are short bear-offs. A search with its own `tables` solves none."""
        return solver.are_short(boards, most_pips if self._tables is None else 0)

    def deepen(self, boards: Bytes, prospects: Floats, plies: int) -> Floats:
        """Improve 0-ply prospects in place. A board that several lines reach is searched once."""
        if plies and len(going_on := np.flatnonzero(~are_over(self.rules, boards))):
            unique, copies = distinct(boards[going_on])
            firsts = range(0, len(unique), _BOARDS_A_LEVEL)
            parts = [
                self._cached_look_ahead(unique[at : at + _BOARDS_A_LEVEL], plies) for at in firsts
            ]
            prospects[going_on] = np.concatenate(parts)[copies]
        return prospects

    def _cached_look_ahead(self, boards: Bytes, plies: int) -> Floats:
        if not self._cache:
            return self._look_ahead(boards, plies)
        prefix = b"%s%d%s" % (self.payoffs.key, plies, self.rules.name.encode())
        prospects = self.empty_prospects(len(boards))
        if missing := self._cache.fetch(prefix, boards, prospects):
            prospects[missing] = found = self._look_ahead(new := boards[missing], plies)
            self._cache.keep(prefix, new, found)
        return prospects

    def _look_ahead(self, boards: Bytes, plies: int) -> Floats:
        return self.average(self.turned().deepen(*self.replies(boards), plies - 1))

    def average(self, after_each_roll: Floats) -> Floats:
        """Return some boards' prospects, given the next player's after each of their `replies`."""
        prospects = self.empty_prospects(len(after_each_roll) // len(ROLLS))
        back_up(self._their_payoffs.states, after_each_roll, prospects)
        return prospects

    def rank(
        self, board: Bytes, roll: Integers, plies: int, wanted: Bytes | None = None
    ) -> Candidates:
        """Return every result of a roll, best first.

        A result that is far behind is not searched in full, unless it is the `wanted` one.
        """
        # Step 1. Judge every play at 0 plies.
        found = self._judge_results(board, roll)
        # Step 2. Solve a short bear-off exactly, which needs no search.
        if plies and self.can_solve(board[None])[0]:
            return self._solved(found, plies)
        # Step 3. Search the plays that pass each move filter.
        for move_filter in _MOVE_FILTERS[plies]:
            found = self._search(found, move_filter, wanted)
        # Step 4. Search any play that was filtered out but now ranks above a searched one.
        while len(passed_over := np.flatnonzero(np.trim_zeros(found.plies, "b") == 0)):
            found = self._deepened(found, passed_over, _MOVE_FILTERS[plies][0].plies)
            found = self._search(found, _MOVE_FILTERS[plies][-1])
        return found

    def best(self, board: Bytes, roll: Integers, plies: int) -> Bytes:
        """Return a roll's best result. It is nearly always `rank`'s first, but found faster."""
        # Step 1. Judge every play at 0 plies.
        found = self._judge_results(board, roll)
        for move_filter in _MOVE_FILTERS[plies]:
            # Step 2. Apply the move filter, and stop if only one play passes it.
            if move_filter is _TWO_PLIES and not self.payoffs.cube_columns:
                move_filter = _TWO_PLIES_FOR_THE_BEST
            if (size := self._leaders(found, move_filter)) == 1:
                break
            # Step 3. Solve a short bear-off exactly.
            if self.can_solve(board[None])[0]:
                return np.asarray(self._solved(found, plies).results[0])
            # Step 4. At the final depth, prune the leaders. The winner stands unless a play that
            # was filtered out now looks better.
            leaders = found.results[:size]
            can_prune = move_filter.plies == plies >= PRUNED_PLIES
            if can_prune and not are_over(self.rules, leaders).any():
                at, equity = self._best_by_pruning(found, size, plies)
                if not (found.equities[size:] > equity).any():
                    return np.asarray(leaders[at])
            # Step 5. Otherwise search the leaders in full.
            found = self._search(found, move_filter)
        result: Bytes = found.results[0]
        return result

    def prospects_to_decide(self, board: Bytes, plies: int) -> Floats:
        """Return an unfinished board's prospects, just precisely enough for the cube action."""
        boards = board[None]
        is_usual = plies == PRUNED_PLIES and self.payoffs.stakes.may_double
        # On a hard board, one more ply can change everything.
        if not is_usual or are_hard(boards)[0] or self.can_solve(boards)[0]:
            return np.asarray(self.prospects(boards, plies)[0])
        self.check_cancel()
        return self._pruner.cube_prospects(board)

    def warm_up(self, board: Bytes) -> None:
        """Compile or load all the kernels of a search."""
        found = self.rank(board, ROLLS[0], 1)
        for plies in (2, 3):
            self._best_by_pruning(found, 1, plies)
        self.under(Stakes(Cube()))._pruner.cube_prospects(board)
        if not IN_BROWSER:  # There, the solver's lists are downloaded when a bear-off needs them.
            solver.warm_up(self.rules, self.payoffs)

    def _best_by_pruning(self, found: Candidates, count: int, plies: int) -> tuple[int, float]:
        """Return the index of the best of the first `count` results, and its estimated equity."""
        self.check_cancel()
        plays = found.results[:count], found.equities[:count], self.stake(found.chances[0])
        if plies == PRUNED_PLIES:
            return self._pruner.best_play(*plays)
        replies, prospects = self.turned().replies(found.results[:count])
        self.deepen(replies, prospects, plies - 2)
        deepen = partial(self.deepen, plies=plies - 1)
        return self._pruner.best_play_deeply(*plays, replies, prospects, deepen)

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

    def _leaders(self, found: Candidates, move_filter: MoveFilter) -> int:
        floor = found.equities[0] - move_filter.gap * self.stake(turned_chances(found.prospects[0]))
        return int(np.count_nonzero(found.equities[: move_filter.most] >= floor))

    def _search(
        self, found: Candidates, move_filter: MoveFilter, wanted: Bytes | None = None
    ) -> Candidates:
        leaders = self._leaders(found, move_filter)
        # When the leaders fall, a play that was filtered out can rise among them, and is searched
        # too.
        while len(shallow := _due(found, leaders, move_filter.plies, wanted)):
            found = self._deepened(found, shallow, move_filter.plies)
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
    """Split the boards into ever smaller shares, so that the threads finish together."""
    jobs, first = [], 0
    while first < boards:
        size = boards if threads == 1 else max((boards - first) // (threads + 1), 2)
        jobs.append(slice(first, first := first + min(size, _MOST_BOARDS_A_JOB)))
    return jobs


def _in_order(found: Candidates) -> Candidates:
    order = np.argsort(-found.equities, kind="stable")
    return Candidates._make(column.take(order, axis=0) for column in found)
