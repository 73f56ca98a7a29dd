"""The engine as the library shows it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from threading import Event

import numpy as np
from numpy.typing import ArrayLike

from ..parallel.backend import open_workers
from ..rules.arguments import check_type
from ..rules.cube import Cube
from ..rules.errors import InvalidOptionError, excerpt
from ..rules.internal import board_of
from ..rules.match import Match
from ..rules.position import Play, Position
from ..rules.roll import ALL_ROLLS, Roll
from .arguments import is_deep, play_of, turn_of, unfinished
from .base import EngineBase
from .batches import Evaluations, Rankings
from .boards import are_over, to_array, turned_chances
from .bot import Bot
from .conversions import cube_decision_of, cube_rollout_of, evaluation_of, ranking_of, rollout_of
from .counts import read_boards
from .deep import decide_cube_deeply, rank_deeply
from .evaluation import CubeDecision, Evaluation, RankedPlay
from .kernels.layout import Bytes
from .levels import (
    USUAL_PLIES,
    checked_plies,
    checked_seed,
    find_level,
)
from .many import evaluate_all, rank_all
from .playout import Line
from .rollout import RolloutRunner, Tally
from .search import Search
from .trials import Rollout, Trials

_USUAL_TRIALS = Trials()


class Engine(EngineBase):
    """Judges positions, plays and the cube, under the scoring of each position's own rules.

    With no `net` file it uses the shipped net for those rules. A search uses all cores, or the
    given number of `threads`, and its answer is the same on any number. Threads may share an
    engine. It caches what it has searched in up to `cache_mb` megabytes.

    `plies` is counted as in GNU Backgammon, from 0 to 4. With `deep`, the choices are then judged
    by short rollouts, which is the strongest level and gives the same answer every time. Setting a
    search's `cancel` event makes it raise `concurrent.futures.CancelledError`.

    Answers are cubeless, unless a `cube` or a `match` is given; both are seen by the player on
    roll. `cube=True` is a centred cube. A match also has a centred cube if its rules use one,
    unless `cube=False`.
    """

    def best(
        self,
        position: Position,
        roll: Roll,
        plies: int = USUAL_PLIES,
        *,
        deep: bool = False,
        cube: Cube | bool | None = None,
        match: Match | None = None,
        cancel: Event | None = None,
    ) -> Play:
        """Return the best play of a roll."""
        if is_deep(deep):
            ranked = self.rank(
                position, roll, plies, deep=deep, cube=cube, match=match, cancel=cancel
            )
            return ranked[0].play
        search = self._search(position, cube, match, cancel)
        boards, rolls = turn_of(position, roll)
        if checked_plies(plies):
            boards[0] = search.best(boards[0], rolls[0], plies)
        else:
            search.play_best(boards, rolls)
        return play_of(position, roll, boards)

    def rank(
        self,
        position: Position,
        roll: Roll,
        plies: int = USUAL_PLIES,
        *,
        deep: bool = False,
        include: Play | None = None,
        cube: Cube | bool | None = None,
        match: Match | None = None,
        cancel: Event | None = None,
    ) -> list[RankedPlay]:
        """Return every legal play, best first.

        Plays that are far behind are searched less deeply, and are listed after the others. The
        play given as `include` is always searched in full.
        """
        search = self._search(position, cube, match, cancel)
        boards, rolls = turn_of(position, roll)
        wanted = None if include is None else to_array(board_of(position.after(include)))
        found = search.rank(boards[0], rolls[0], checked_plies(plies), wanted)
        if is_deep(deep):
            rows = rank_deeply(search, boards[0], found, wanted, self._threads, cancel)
        else:
            rows = ranking_of(search, found)
        return [RankedPlay(play_of(position, roll, row.result), *row[1:]) for row in rows]

    def best_by_roll(
        self,
        position: Position,
        plies: int = 0,
        *,
        cube: Cube | bool | None = None,
        match: Match | None = None,
        cancel: Event | None = None,
    ) -> dict[Roll, RankedPlay]:
        """Return a play for each of the 21 rolls, chosen at 0 plies and then judged at `plies`."""
        search, plies = self._search(position, cube, match, cancel), checked_plies(plies)
        results, theirs = search.replies(unfinished(position))
        theirs = search.turned().prospects(results, plies) if plies else theirs
        rows = zip(
            ALL_ROLLS,
            results,
            turned_chances(theirs),
            search.equities(results, theirs),
            strict=True,
        )
        return {
            roll: RankedPlay(play_of(position, roll, result), evaluation_of(search, *seen), plies)
            for roll, result, *seen in rows
        }

    def evaluate(
        self,
        position: Position,
        plies: int = USUAL_PLIES,
        *,
        deep: bool = False,
        cube: Cube | bool | None = None,
        match: Match | None = None,
        cancel: Event | None = None,
    ) -> Evaluation:
        """Return the chances and equity of the player on roll, before the roll and any double."""
        search, plies = self._search(position, cube, match, cancel), checked_plies(plies)
        return self._decide_cube(
            search, to_array(board_of(position))[None], plies, deep, cancel
        ).evaluation

    def evaluate_many(
        self,
        positions: Sequence[Position] | ArrayLike,
        plies: int = USUAL_PLIES,
        *,
        rules: str | None = None,
        has_last_roll: ArrayLike = False,
        cube: Cube | bool | None = None,
        match: Match | None = None,
        cancel: Event | None = None,
    ) -> Evaluations:
        """Evaluate many positions of one game, and return the results as arrays.

        The positions may be one array of shape (n, 2, 26), with rows as in `Position.to_array`.
        Then `rules` and `has_last_roll` are as in `Position.from_array`. `has_last_roll` may be one
        value for all positions, or one for each.
        """
        ruleset, boards = read_boards(positions, rules, has_last_roll)
        search = self._search_under(ruleset, cube, match, cancel)
        return evaluate_all(search, boards, checked_plies(plies), self._threads)

    def rank_many(
        self,
        positions: Sequence[Position] | ArrayLike,
        rolls: Roll | Sequence[Roll] | ArrayLike,
        plies: int = USUAL_PLIES,
        *,
        rules: str | None = None,
        has_last_roll: ArrayLike = False,
        cube: Cube | bool | None = None,
        match: Match | None = None,
        cancel: Event | None = None,
    ) -> Rankings:
        """Rank the plays of many positions of one game, and return the results as arrays.

        The positions are given as in `evaluate_many`. `rolls` is one roll for all of them, or one
        for each, which may be an array of shape (n, 2).
        """
        ruleset, boards = read_boards(positions, rules, has_last_roll)
        search = self._search_under(ruleset, cube, match, cancel)
        return rank_all(search, boards, rolls, checked_plies(plies), self._threads)

    def cube_decision(
        self,
        position: Position,
        plies: int = USUAL_PLIES,
        *,
        deep: bool = False,
        cube: Cube | bool | None = True,
        match: Match | None = None,
        cancel: Event | None = None,
    ) -> CubeDecision:
        """Return whether the player on roll should double, and whether the opponent should take."""
        search = self._search(position, cube, match, cancel)
        return self._decide_cube(search, unfinished(position), checked_plies(plies), deep, cancel)

    def _decide_cube(
        self, search: Search, boards: Bytes, plies: int, deep: bool, cancel: Event | None
    ) -> CubeDecision:
        if is_deep(deep) and not are_over(search.rules, boards[0]):
            return decide_cube_deeply(search, boards[0], self._threads, self._cache, cancel)
        return cube_decision_of(search, search.prospects(boards, plies)[0])

    def choose(
        self,
        position: Position,
        roll: Roll,
        level: str,
        seed: int | None = None,
        *,
        cube: Cube | bool | None = None,
        match: Match | None = None,
    ) -> Play:
        """Return the play of a bot at a named level. The same `seed` gives the same mistakes."""
        bot = Bot(self._search(position, cube, match), find_level(level))
        boards, rolls = turn_of(position, roll)
        bot.play(boards, rolls, np.random.default_rng(checked_seed(seed)))
        return play_of(position, roll, boards)

    def choose_cube(
        self,
        position: Position,
        level: str,
        seed: int | None = None,
        *,
        cube: Cube | bool | None = True,
        match: Match | None = None,
    ) -> CubeDecision:
        """Return the cube decision as a bot at a named level sees it.

        The champion stops searching once its action is clear, so its equities are rough. For
        accurate equities, use `cube_decision`.
        """
        bot = Bot(self._search(position, cube, match), find_level(level))
        return bot.decide_cube(unfinished(position)[0], np.random.default_rng(checked_seed(seed)))

    def rollout(
        self,
        position: Position,
        trials: Trials = _USUAL_TRIALS,
        *,
        cube: Cube | bool | None = None,
        match: Match | None = None,
        cancel: Event | None = None,
        report: Callable[[Rollout], None] | None = None,
        scheduler: str | None = None,
    ) -> Rollout:
        """Roll a position out from before the roll, and return the result.

        `report` is called with the result so far as it grows. With the address of a Dask
        `scheduler`, that cluster's workers play the games.
        """
        search = self._search(position, cube, match, cancel)
        check_type("report", report, Callable)
        board, stakes = unfinished(position)[0], search.payoffs.stakes
        courses = [stakes, stakes.taken()] if stakes.may_double else [stakes]
        lines = [Line(board, course, may_double_first=False) for course in courses]
        for tallies in self._roll(search, lines, False, trials, cancel, scheduler):
            found = (
                cube_rollout_of(search, tallies) if tallies[1:] else rollout_of(search, tallies[0])
            )
            if report:
                report(found)
        return found

    def rollout_plays(
        self,
        position: Position,
        plays: Iterable[Play],
        trials: Trials = _USUAL_TRIALS,
        *,
        cube: Cube | bool | None = None,
        match: Match | None = None,
        cancel: Event | None = None,
        report: Callable[[list[Rollout]], None] | None = None,
        scheduler: str | None = None,
    ) -> list[Rollout]:
        """Roll some plays out, all with the same dice, and return the results, best first."""
        search = self._search(position, cube, match, cancel)
        check_type("report", report, Callable)
        if not isinstance(plays, Iterable):
            raise InvalidOptionError("not_plays", text=excerpt(plays))
        plays, stakes, found = list(plays), search.payoffs.stakes.swapped(), []
        lines = [Line(to_array(board_of(position.after(play))), stakes) for play in plays]
        for tallies in self._roll(search, lines, True, trials, cancel, scheduler):
            found = [
                replace(rollout_of(search, tally, is_opponents=True), play=play)
                for tally, play in zip(tallies, plays, strict=True)
            ]
            found.sort(key=lambda each: -each.equity)
            if report:
                report(found)
        return found

    def _roll(
        self,
        search: Search,
        lines: list[Line],
        rivals: bool,
        trials: Trials,
        cancel: Event | None,
        scheduler: str | None,
    ) -> Iterator[list[Tally]]:
        if not isinstance(trials, Trials):
            raise InvalidOptionError("not_trials", text=excerpt(trials))
        with open_workers(self._threads, scheduler, cancel) as workers:
            runner = RolloutRunner(search.single_threaded(), trials, workers, cancel)
            yield from runner.run(lines, search.payoffs.unit, rivals)
