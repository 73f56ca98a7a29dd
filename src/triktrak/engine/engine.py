"""The engine as the library shows it."""

import os
from pathlib import Path
from threading import Event

import numpy as np

from ..rules.errors import IllegalPlayError, InvalidOptionError, excerpt
from ..rules.position import Play, Position
from ..rules.roll import Roll, whole_number
from ..rules.ruleset import Ruleset
from .boards import to_array, to_board, turned_chances
from .bot import Bot
from .cores import MOST_THREADS, all_cores
from .evaluation import Evaluation, RankedPlay
from .kernels.layout import ROLLS, Bytes, Floats, Integers
from .levels import MAX_PLIES, USUAL_PLIES, find_level
from .net import Net, net_path, shipped_net
from .search import Search

_ROLL_ROWS = {(high, low): np.array([[high, low]]) for high, low in ROLLS.tolist()}


class Engine:
    """Judges positions and plays, for the score of each position's own rules.

    With no `net` file it uses the shipped net for those rules. A search uses all cores, or so many
    `threads`, and its answer is the same on any number. Threads may share an engine.

    `plies` counts as GNU Backgammon does, from 0 to 4. Setting a search's `cancel` event makes it
    raise `concurrent.futures.CancelledError`.
    """

    def __init__(
        self, net: str | os.PathLike[str] | None = None, *, threads: int | None = None
    ) -> None:
        count = all_cores() if threads is None else whole_number(threads)
        if count is None or not 1 <= count <= MOST_THREADS:
            raise InvalidOptionError("bad_threads", text=excerpt(threads), limit=MOST_THREADS)
        self._threads = count
        if not isinstance(net, str | os.PathLike | None):
            raise InvalidOptionError("not_a_path", text=excerpt(net))
        self._net = (
            None if net is None else Net.load(net_path(net) if isinstance(net, str) else Path(net))
        )
        self._searches: dict[Ruleset, Search] = {}

    def best(
        self,
        position: Position,
        roll: Roll,
        plies: int = USUAL_PLIES,
        *,
        cancel: Event | None = None,
    ) -> Play:
        """The best play of a roll."""
        search, boards, rolls = self._turn(position, roll)
        if _checked_plies(plies):
            boards[0] = search.until(cancel).best(boards[0], rolls[0], plies)
        else:
            search.play_best(boards, rolls)
        return _play(position, roll, boards)

    def rank(
        self,
        position: Position,
        roll: Roll,
        plies: int = USUAL_PLIES,
        *,
        cancel: Event | None = None,
    ) -> list[RankedPlay]:
        """Every legal play, best first. Those further behind are searched less deeply."""
        search, boards, rolls = self._turn(position, roll)
        found = search.until(cancel).rank(boards[0], rolls[0], _checked_plies(plies))
        return [
            RankedPlay(
                _play(position, roll, result), _evaluation(position, chances, equity), int(depth)
            )
            for result, chances, equity, depth in zip(*found, strict=True)
        ]

    def evaluate(
        self, position: Position, plies: int = USUAL_PLIES, *, cancel: Event | None = None
    ) -> Evaluation:
        """The prospects of the player on roll, before the roll."""
        search, plies = self._search(position).until(cancel), _checked_plies(plies)
        if (outcome := position.outcome) and outcome.on_roll_won:
            chances = turned_chances(search.chances(to_array(position._board.turned())[None], 0))[0]
        else:
            chances = search.chances(to_array(position._board)[None], plies)[0]
        return _evaluation(position, chances, chances @ search.points)

    def choose(self, position: Position, roll: Roll, level: str, seed: int | None = None) -> Play:
        """The play of a bot at a named level. The same `seed` gives the same mistakes."""
        search, boards, rolls = self._turn(position, roll)
        if seed is not None and whole_number(seed) is None:
            raise InvalidOptionError("bad_seed", text=excerpt(seed))
        rng = np.random.default_rng(None if seed is None else int(seed) % 2**128)
        Bot(search, find_level(level)).play(boards, rolls, rng)
        return _play(position, roll, boards)

    def _search(self, position: Position) -> Search:
        if not isinstance(position, Position):
            raise InvalidOptionError("not_a_position", text=excerpt(position))
        rules = position._ruleset
        if (search := self._searches.get(rules)) is None:
            net = self._net or shipped_net(rules)
            search = self._searches[rules] = Search(net, rules, self._threads)
        return search

    def _turn(self, position: Position, roll: Roll) -> tuple[Search, Bytes, Integers]:
        search = self._search(position)
        if not isinstance(roll, Roll):
            raise InvalidOptionError("not_a_roll", text=excerpt(roll))
        if position.outcome:
            raise IllegalPlayError("game_over")
        return search, to_array(position._board)[None], _ROLL_ROWS[roll.high, roll.low]


def _checked_plies(plies: int) -> int:
    depth = whole_number(plies)
    if depth is None or not 0 <= depth <= MAX_PLIES:
        raise InvalidOptionError("bad_plies", text=excerpt(plies), limit=MAX_PLIES)
    return depth


def _play(position: Position, roll: Roll, result: Bytes) -> Play:
    return Play(position, roll, to_board(result).turned())


def _evaluation(position: Position, chances: Floats, equity: float) -> Evaluation:
    return Evaluation(float(equity), tuple(chances.tolist()), position._ruleset.scores)
