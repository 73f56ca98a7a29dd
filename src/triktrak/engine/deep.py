"""The deep level: short rollouts, which go on only while the choices are still close.

All choices get the same dice, which are seeded by the position alone. So an answer is the same
every time, on any number of threads.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from threading import Event
from zlib import crc32

import numpy as np

from ..parallel.cores import share
from .cache import Cache
from .conversions import Judged, decision_of, ranking_of, rollout_of
from .evaluation import CubeDecision
from .kernels.layout import OUTCOMES, Bytes
from .levels import DEEP_PLIES
from .parts import BLOCK
from .playout import Line, Playout
from .rollout import Tally, standard_error
from .search import Candidates, Search

# These limit the games for the best play, and for a cube decision.
LEAST_GAMES, MOST_GAMES = 4 * BLOCK, 24 * BLOCK
_GROWTH = 1.5  # The number of games grows by this factor between checks of the results.

# At first, at most _MOST_AT_FIRST plays are rolled out: those within _REACH of the best, as a share
# of the stake.
_REACH, _MOST_AT_FIRST = 0.03, 8
_MOST_FOR_ORDER = 24  # Beyond this many plays, another is rolled out only if it seems the best.

# Two choices are close if an error of _STANDARD_ERRORS could reverse them by more than _SLACK.
_STANDARD_ERRORS, _SLACK = 2.5, 0.0005
_SETTLED = 2e-4  # If all games end this near the search's equity, that equity is kept.


class _Games:
    """The games that have been played so far from each of some lines."""

    def __init__(
        self, search: Search, board: Bytes, lines: Sequence[Line], threads: int, stop: Event | None
    ) -> None:
        alone = search.single_threaded()
        self._playout = Playout(alone, alone, 0, DEEP_PLIES, crc32(board.tobytes()), stop)
        self._lines, self._threads, self._payoffs = lines, threads, search.payoffs
        self.tallies = [Tally() for _ in lines]

    def count(self, line: int) -> int:
        return len(self.tallies[line].worths)

    def play_on(self, lines: Iterable[int], games: int) -> None:
        """Play more games of some lines, until each has `games`."""
        jobs = [(at, b) for at in lines for b in range(self.count(at) // BLOCK, games // BLOCK)]
        results = {}

        def play(job: tuple[int, int]) -> None:
            results[job] = self._playout.play(self._lines[job[0]], job[1], BLOCK)

        share(play, jobs, self._threads)
        for job in jobs:
            self.tallies[job[0]].add(results[job])

    def equities(self, line: int, sign: int = 1) -> np.ndarray:
        """Return each game's equity. `sign` is -1 for a line in which the opponent is on roll."""
        worths = np.multiply(self.tallies[line].worths, sign)
        return np.asarray((worths - self._payoffs.offset) / self._payoffs.unit)


def rank_deeply(
    search: Search,
    board: Bytes,
    found: Candidates,
    wanted: Bytes | None,
    threads: int,
    cancel: Event | None,
) -> list[Judged]:
    """Improve a search's ranking by rollouts, and return it with the rolled-out plays first."""
    stakes, stake = search.payoffs.stakes.swapped(), search.stake(found.chances[0])
    games = _Games(search, board, [Line(each, stakes) for each in found.results], threads, cancel)
    equities, is_rolled = found.equities.copy(), np.zeros(len(found.results), bool)
    is_due = equities >= equities[0] - _REACH * stake
    is_due[_MOST_AT_FIRST:] = False
    if wanted is not None:
        is_due |= (found.results == wanted).all(axis=1)
    due, count = np.flatnonzero(is_due).tolist(), BLOCK
    while due:
        games.play_on(due, count)
        is_rolled[due] = True
        for at in due:
            equities[at] = _mean(games.equities(at, -1), found.equities[at])
        if due := _passed_over(equities, is_rolled):
            count = BLOCK
        else:
            due, count = _still_close(games, equities, is_rolled, stake)
    ranking = ranking_of(search, found)
    for at in np.flatnonzero(is_rolled).tolist():
        seen = ranking[at].evaluation
        if equities[at] != found.equities[at]:
            seen = rollout_of(search, games.tallies[at], is_opponents=True).evaluation
        ranking[at] = Judged(found.results[at], seen, DEEP_PLIES, games.count(at))
    return [ranking[at] for at in np.lexsort((np.where(is_rolled, -equities, 0), ~is_rolled))]


def _mean(equities: np.ndarray, searched: float) -> float:
    """Return the games' mean equity, or the search's more exact one if all games agree with it."""
    return searched if np.abs(equities - searched).max() < _SETTLED else float(equities.mean())


def _passed_over(equities: np.ndarray, is_rolled: np.ndarray) -> list[int]:
    """Return the plays that have no games yet, but seem better than a play that has."""
    room = max(_MOST_FOR_ORDER - int(is_rolled.sum()), 0)
    floor = equities[is_rolled].min() if room else equities[is_rolled].max()
    rows: list[int] = np.flatnonzero(~is_rolled & (equities > floor)).tolist()
    return rows[: room or _MOST_AT_FIRST]


def _still_close(
    games: _Games, equities: np.ndarray, is_rolled: np.ndarray, stake: float
) -> tuple[list[int], int]:
    """Return the plays that need more games, and how many they should then have."""
    best = int(np.argmax(np.where(is_rolled, equities, -np.inf)))
    lead, close = games.equities(best, -1), [best]
    for at in np.flatnonzero(is_rolled).tolist():
        shared = min(games.count(at), len(lead))
        gaps = lead[:shared] - games.equities(at, -1)[:shared]
        if at != best and _is_close(float(gaps.mean()), gaps, stake):
            close.append(at)
    fewest = min(map(games.count, close))
    if fewest >= (MOST_GAMES if close[1:] else LEAST_GAMES):
        return [], fewest
    count = _more_than(fewest) if close[1:] else LEAST_GAMES
    return [at for at in close if games.count(at) < count], count


def _is_close(lead: float, samples: np.ndarray, stake: float) -> bool:
    return _STANDARD_ERRORS * (standard_error(samples) or 0) - lead > _SLACK * stake


def _more_than(games: int) -> int:
    return min(BLOCK * int(np.ceil(_GROWTH * games / BLOCK)), MOST_GAMES)


def decide_cube_deeply(
    search: Search, board: Bytes, threads: int, cache: Cache, cancel: Event | None
) -> CubeDecision:
    """Return the cube decision before the roll.

    It is cached, because a double and the answer to it both need it.
    """
    prefix = b"%sdeep%s" % (search.payoffs.key, search.rules.name.encode())
    row = np.empty((1, OUTCOMES + 3), np.float32)
    if cache.fetch(prefix, board[None], row):
        row[0] = _roll_courses(search, board, threads, cancel)
        cache.keep(prefix, board[None], row)
    held, taken, count = row[0, OUTCOMES:].tolist()
    decision = decision_of(
        search, row[0], held, taken if search.payoffs.stakes.may_double else None
    )
    return replace(decision, games=int(count))


def _roll_courses(search: Search, board: Bytes, threads: int, cancel: Event | None) -> list[float]:
    """Return the chances, the equities without a double and after a take, and the game count."""
    stakes = search.payoffs.stakes
    courses = [stakes, stakes.taken()] if stakes.may_double else [stakes]
    lines = [Line(board, course, may_double_first=False) for course in courses]
    games, count = _Games(search, board, lines, threads, cancel), LEAST_GAMES
    while True:
        games.play_on(range(len(lines)), count)
        held, taken = games.equities(0), games.equities(-1)
        chances = games.tallies[0].chances
        margins = taken - 1, held - (taken if taken.mean() < 1 else 1)
        is_close = any(_is_close(abs(each.mean()), each, search.stake(chances)) for each in margins)
        if count == MOST_GAMES or not (stakes.may_double and is_close):
            return [*chances, held.mean(), taken.mean(), count]
        count = _more_than(count)
