"""The engine as the library shows it."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path
from threading import Event

import numpy as np
from numpy.typing import ArrayLike

from ..rules.arguments import check_type, checked_count, whole_number
from ..rules.cube import Cube
from ..rules.errors import InvalidOptionError, excerpt
from ..rules.match import Match
from ..rules.position import Play, Position
from ..rules.roll import Roll
from ..rules.ruleset import Ruleset
from .batches import Evaluations, Rankings
from .boards import are_over, to_array, turned_chances
from .bot import Bot
from .brain import check_suits, shipped_net
from .cache import Cache
from .cores import MOST_THREADS, all_cores
from .counts import read_boards
from .crews import hiring
from .deep import rank_deeply, weigh_deeply
from .editions import engine_name, net_path, shipped_name
from .evaluation import CubeDecision, Evaluation, RankedPlay
from .kernels.layout import BAR, ROLLS, SIDE, Bytes
from .levels import (
    MOST_CACHE,
    USUAL_CACHE,
    USUAL_PLIES,
    checked_plies,
    checked_seed,
    find_level,
)
from .many import evaluate_all, rank_all
from .net import Net
from .playout import Line
from .questions import ALL_ROLLS, is_deep, play_of, stakes_of, turn_of, unfinished
from .rollout import Roller, Tally
from .search import Search
from .trials import Rollout, Trials
from .verdicts import cube_decision_of, cube_rollout_of, evaluation_of, ranking_of, rollout_of

_USUAL_TRIALS = Trials()


class Engine:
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

    def __init__(
        self,
        net: str | os.PathLike[str] | None = None,
        *,
        threads: int | None = None,
        cache_mb: int = USUAL_CACHE,
    ) -> None:
        count = all_cores() if threads is None else checked_count("threads", threads, MOST_THREADS)
        megabytes = whole_number(cache_mb)
        if megabytes is None or not 0 <= megabytes <= MOST_CACHE:
            raise InvalidOptionError("bad_cache", text=excerpt(cache_mb), limit=MOST_CACHE)
        if not isinstance(net, str | os.PathLike | None):
            raise InvalidOptionError("not_a_path", text=excerpt(net))
        self._threads, self._cache = count, Cache(megabytes)
        self._net, self._name = None, None
        if net is not None:
            path = net_path(net) if isinstance(net, str) else Path(net)
            self._net, self._name = Net.load(path), engine_name(path)
        self._searches: dict[Ruleset, Search] = {}

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_searches": {}}  # the tables are large, and load in a moment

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
        wanted = None if include is None else to_array(position.after(include)._board)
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

    def _name_under(self, rules: Ruleset) -> str:
        return self._name or shipped_name(rules.name)

    def _warm_up(self, rules: Ruleset) -> None:
        self._search_under(rules, None, None, None).warm_up(unfinished(Position.start(rules))[0])

    def _shots(self, position: Position) -> dict[Roll, set[int]]:
        """For each roll, the blots that it can hit or pin, by their owner's points."""
        if position.outcome:
            return {}
        search, board = self._search(position, None, None), to_array(position._board)
        blots = [point for point in range(1, BAR) if board[SIDE + point] == 1]
        return {
            roll: set(compress(blots, (search.results(board, dice)[:, blots] != 1).any(axis=0)))
            for roll, dice in zip(ALL_ROLLS, ROLLS, strict=True)
            if blots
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
        return self._weigh(search, to_array(position._board)[None], plies, deep, cancel).evaluation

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
        lines = [Line(to_array(position.after(play)._board), stakes) for play in plays]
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

    def _search(
        self, position: Position, cube: object, match: object, cancel: Event | None = None
    ) -> Search:
        if not isinstance(position, Position):
            raise InvalidOptionError("not_a_position", text=excerpt(position))
        return self._search_under(position._ruleset, cube, match, cancel)

    def _search_under(
        self, rules: Ruleset, cube: object, match: object, cancel: Event | None
    ) -> Search:
        if cancel is not None and not hasattr(cancel, "is_set"):
            check_type("cancel", cancel, Event)
        if (search := self._searches.get(rules)) is None:
            net = check_suits(self._net, rules) if self._net else shipped_net(rules)
            search = self._searches[rules] = Search(net, rules, self._threads, self._cache)
        return search.under(stakes_of(rules, cube, match), cancel)
