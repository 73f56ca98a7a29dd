"""The engine as the library shows it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from threading import Event

import numpy as np
from numpy.typing import ArrayLike

from ..rules.arguments import check_type
from ..rules.cube import Cube
from ..rules.errors import InvalidOptionError, excerpt
from ..rules.internal import board_of
from ..rules.match import Match
from ..rules.position import Play, Position
from ..rules.roll import ALL_ROLLS, Roll
from .base import EngineBase
from .batches import Evaluations, Rankings
from .boards import are_over, to_array, turned_chances
from .bot import Bot
from .counts import read_boards
from .crews import hiring
from .deep import rank_deeply, weigh_deeply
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
from .questions import is_deep, play_of, turn_of, unfinished
from .rollout import Roller, Tally
from .search import Search
from .trials import Rollout, Trials
from .verdicts import cube_decision_of, cube_rollout_of, evaluation_of, ranking_of, rollout_of

_USUAL_TRIALS = Trials()


class Engine(EngineBase):
    """Judges positions, plays and the cube, for the score of each position's own rules.

    With no `net` file it uses the shipped net for those rules. A search uses all cores, or so many
    `threads`, and its answer is the same on any number. Threads may share an engine. It remembers
    what it has searched in up to `cache_mb` megabytes.

    `plies` counts as GNU Backgammon does, from 0 to 4. With `deep`, the choices are then judged by
    short rollouts, which is the strongest level, and gives the same answer every time. Setting a
    search's `cancel` event makes it raise `concurrent.futures.CancelledError`.

    Answers are cubeless, unless a `cube` or a `match` is given; both are seen by the player on
    roll. `cube=True` is one in the centre. A match has that too if its rules do, unless
    `cube=False`.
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
        """The best play of a roll."""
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
        """Every legal play, best first.

        Those far behind are searched less, but for `include`, and are listed after the others.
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
        """For each of the 21 rolls, the play that a quick look picks, judged at `plies`."""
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
        """The prospects of the player on roll, before the roll and any double."""
        search, plies = self._search(position, cube, match, cancel), checked_plies(plies)
        return self._weigh(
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
        """`evaluate` for many positions of one game.

        They may be one array of shape (n, 2, 26), with rows as in `Position.to_array`. Then
        `rules`, and `has_last_roll` for all or for each, are as in `Position.from_array`.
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
        """`rank` for positions as in `evaluate_many`, with one roll for all or one for each.

        The rolls may be an array of shape (n, 2).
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
        """Whether the player on roll should double, and whether the opponent should take."""
        search = self._search(position, cube, match, cancel)
        return self._weigh(search, unfinished(position), checked_plies(plies), deep, cancel)

    def _weigh(
        self, search: Search, boards: Bytes, plies: int, deep: bool, cancel: Event | None
    ) -> CubeDecision:
        if is_deep(deep) and not are_over(search.rules, boards[0]):
            return weigh_deeply(search, boards[0], self._threads, self._cache, cancel)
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
        """The play of a bot at a named level. The same `seed` gives the same mistakes."""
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
        """The cube decision as a bot at a named level sees it.

        The champion stops looking once its choice is clear. For equities, use `cube_decision`.
        """
        bot = Bot(self._search(position, cube, match), find_level(level))
        return bot.weigh_cube(unfinished(position)[0], np.random.default_rng(checked_seed(seed)))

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
        """Play a position out, from before the roll. `report` is given the result as it grows.

        With the address of a Dask `scheduler`, its workers play the games.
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
        """Play some plays out, all on the same dice. The best comes first."""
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
        with hiring(self._threads, scheduler, cancel) as crew:
            roller = Roller(search.alone(), trials, crew, cancel)
            yield from roller.run(lines, search.payoffs.unit, rivals)
