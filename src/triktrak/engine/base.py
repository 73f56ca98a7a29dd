"""The base class of `Engine`: its nets and searches, and the non-public part of `Evaluator`."""

import os
from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from threading import Event

from ..parallel.cores import MOST_THREADS, all_cores
from ..rules.arguments import check_type, checked_count, whole_number
from ..rules.errors import InvalidOptionError, excerpt
from ..rules.internal import board_of, ruleset_of
from ..rules.match import Match
from ..rules.position import Position
from ..rules.roll import ALL_ROLLS, Roll
from ..rules.ruleset import Ruleset
from ..rules.stakes import Stakes
from .arguments import stakes_of, unfinished
from .boards import to_array
from .cache import Cache
from .conversions import cube_decision_of
from .evaluation import CubeDecision
from .evaluator import Payoff
from .kernels.layout import BAR, ROLLS, SIDE
from .levels import (
    MOST_CACHE,
    USUAL_CACHE,
    USUAL_PLIES,
)
from .loader import check_suits, shipped_net
from .many_stakes import prospects_at_each
from .match_table import match_table, payoffs_at
from .net import Net
from .part_playing import play_part
from .parts import Part, Played
from .search import Search
from .shipped import engine_name, net_path, shipped_name


class EngineBase:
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
        # The searches hold large tables, which load again in a moment.
        return self.__dict__ | {"_searches": {}}

    def name_for(self, rules: Ruleset) -> str:
        return self._name or shipped_name(rules.name)

    def warm_up(self, rules: Ruleset) -> None:
        self._search_under(rules, None, None, None).warm_up(unfinished(Position.start(rules))[0])

    def match_chance(self, rules: Ruleset, match: Match, with_cube: bool) -> float:
        return match_table(rules, with_cube).chance(match)

    def payoff(self, rules: Ruleset, stakes: Stakes) -> Payoff:
        payoffs = payoffs_at(rules, stakes)[0]
        taken = payoffs.states["points"][payoffs.states["mine"][0]] if stakes.may_double else ()
        return Payoff(payoffs.unit, tuple(map(float, taken)))

    def cube_decisions(self, position: Position, stakes: Sequence[Stakes]) -> list[CubeDecision]:
        search = self._search(position, None, None)
        found = prospects_at_each(search, unfinished(position), stakes, USUAL_PLIES)
        return [*map(cube_decision_of, map(search.under, stakes), found)]

    def play_part(self, position: Position, part: Part, stakes: Stakes) -> Played:
        return play_part(self._search(position, stakes.cube or False, stakes.match), position, part)

    def shots(self, position: Position) -> dict[Roll, set[int]]:
        if position.outcome:
            return {}
        search, board = self._search(position, None, None), to_array(board_of(position))
        blots = [point for point in range(1, BAR) if board[SIDE + point] == 1]
        return {
            roll: set(compress(blots, (search.results(board, dice)[:, blots] != 1).any(axis=0)))
            for roll, dice in zip(ALL_ROLLS, ROLLS, strict=True)
            if blots
        }

    def _search(
        self, position: Position, cube: object, match: object, cancel: Event | None = None
    ) -> Search:
        if not isinstance(position, Position):
            raise InvalidOptionError("not_a_position", text=excerpt(position))
        return self._search_under(ruleset_of(position), cube, match, cancel)

    def _search_under(
        self, rules: Ruleset, cube: object, match: object, cancel: Event | None
    ) -> Search:
        if cancel is not None and not hasattr(cancel, "is_set"):
            check_type("cancel", cancel, Event)
        if (search := self._searches.get(rules)) is None:
            net = check_suits(self._net, rules) if self._net else shipped_net(rules)
            search = self._searches[rules] = Search(net, rules, self._threads, self._cache)
        return search.under(stakes_of(rules, cube, match), cancel)
