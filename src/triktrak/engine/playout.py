"""Playing a block of games out from one position, with the cube and with variance reduction.

The *judge* is the search that measures luck. A roll's luck is the judge's evaluation after it, less
the average over all rolls. That has a mean of zero however wrong the judge is, so subtracting it
adds no bias.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count
from threading import Event
from typing import NamedTuple

import numpy as np

from ..rules.roll import Roll
from ..rules.ruleset import Ruleset
from ..rules.stakes import Stakes
from .boards import are_over, distinct, turned_chances
from .evaluation import DOUBLING_SLACK
from .kernels.bearoff import MOST_PIPS
from .kernels.layout import OUTCOMES, ROLL_CHANCES, ROLLS, Bytes, Floats, Integers
from .parts import BLOCK
from .search import Search

# A result holds the first mover's chances, and then at this index the game's worth to that player.
WORTH = OUTCOMES
# A 0-ply game stops at a bear-off of this many pips in all, which is then solved. Solving a longer
# one takes more time than playing it.
_QUICKLY_SOLVED = 30


class Line(NamedTuple):
    """Where a rollout's games begin. In an `opening`, the first roll must be an opening roll."""

    board: Bytes
    stakes: Stakes
    may_double_first: bool = True
    opening: bool = False


def opening_odds(rules: Ruleset) -> Floats:
    possible = [rules.may_open_with(Roll(*dice)) for dice in ROLLS]
    odds: Floats = ROLL_CHANCES * possible / ROLL_CHANCES[possible].sum()
    return odds


def draw_rolls(odds: Floats, draws: np.ndarray) -> Integers:
    """Return the indexes in ROLLS that some numbers between 0 and 1 pick, by the rolls' `odds`."""
    ends = np.cumsum(odds, dtype=np.float64)
    return np.searchsorted(ends[:-1] / ends[-1], draws, "right")


def stratified_draws(seed: int, block: int, turn: int) -> np.ndarray:
    """Return the random numbers for one turn of a block's games.

    In each turn a block has each of the 36 throws once. Every 36 blocks have each pair of first and
    second throws once.
    """
    cycle, shift = divmod(block, BLOCK) if turn < 2 else (block, 0)
    strata = np.random.default_rng([seed, cycle, turn]).permutation(BLOCK)
    within = np.random.default_rng([seed, block, turn, 1]).random(BLOCK)
    return np.asarray((np.roll(strata, shift * turn) + within) / BLOCK)


@dataclass(frozen=True)
class Playout:
    """How games are played out. `player` moves at `plies`, and doubles at 1 ply or more."""

    judge: Search
    player: Search
    plies: int
    turns: int | None
    seed: int
    cancel: Event | None = None

    def play(self, line: Line, block: int, games: int, first: int = 0) -> np.ndarray:
        """Return the results of a block's first `games` games. Those before `first` are void."""
        state = _Block(self, np.tile(line.board, (games, 1)), np.zeros((games, OUTCOMES + 1)))
        if are_over(self.judge.rules, line.board):
            winner = self.judge.under(line.stakes.swapped())
            state.results = _mover_values(winner, state.boards)
            return state.turned()
        if self.judge.can_solve(line.board[None])[0]:
            return np.tile(_solved(self.judge.under(line.stakes), line), (games, 1))
        waiting = {line.stakes: np.arange(first, games)}
        for turn in count():
            odds = opening_odds(self.judge.rules) if line.opening and not turn else ROLL_CHANCES
            rolls = draw_rolls(odds, stratified_draws(self.seed, block, turn))
            if turn or line.may_double_first:
                waiting = state.offer_cubes(waiting)
            is_last = turn + 1 == self.turns
            waiting = {
                stakes.swapped(): going
                for stakes, rows in waiting.items()
                if len(going := state.move(stakes, rows, rolls[rows], odds, is_last))
            }
            if not waiting:
                return state.turned() if turn % 2 else state.results
            state.results = state.turned()
        raise AssertionError


@dataclass
class _Block:
    """Games that take their turns together. Meanwhile `results` are for the player on roll."""

    playout: Playout
    boards: Bytes
    results: np.ndarray

    def __post_init__(self) -> None:
        # The replies that the cube decisions found are kept for the move that follows.
        self._replies: dict[Stakes, tuple[Bytes, Floats]] = {}

    def turned(self) -> np.ndarray:
        return np.column_stack([turned_chances(self.results), -self.results[:, WORTH]])

    def offer_cubes(self, waiting: dict[Stakes, Integers]) -> dict[Stakes, Integers]:
        """Make the cube decisions, and return the games that go on, by their new stakes."""
        going: defaultdict[Stakes, list[Integers]] = defaultdict(list)
        for stakes, rows in waiting.items():
            if not stakes.may_double:
                going[stakes].append(rows)
                continue
            player = self.playout.player.under(stakes, self.playout.cancel)
            if self._judge_plays:
                replies = _replies(player, self.boards[rows])
                prospects = player.average(replies[1])
            else:
                prospects = player.prospects(self.boards[rows], max(self.playout.plies, 1))
            payoffs = player.payoffs
            held, taken = payoffs.undoubled(prospects), payoffs.taken(prospects)
            doubles = np.minimum(taken, 1) + DOUBLING_SLACK > held
            passed = doubles & (taken > 1)
            self._add(rows[passed], prospects[passed, :OUTCOMES], payoffs.worth(1.0))
            going[stakes].append(rows[~doubles])
            going[stakes.taken()].append(rows[doubles & ~passed])
            if self._judge_plays:
                kept = np.repeat(~doubles, len(ROLLS))
                self._replies[stakes] = replies[0][kept], replies[1][kept]
        return {stakes: np.concatenate(parts) for stakes, parts in going.items()}

    def move(
        self, stakes: Stakes, rows: Integers, rolls: Integers, odds: Floats, is_last: bool
    ) -> Integers:
        """Play a turn of some games, and return those that go on."""
        replies = self._replies.pop(stakes, None)
        if not len(rows):
            return rows
        judge = self.playout.judge.under(stakes, self.playout.cancel)
        results, theirs = replies or _replies(judge, self.boards[rows])
        values = _mover_values(judge, results, theirs).reshape(len(rows), len(ROLLS), -1)
        self.results[rows] += odds @ values - values[np.arange(len(rows)), rolls]
        if self._judge_plays:
            boards = results[np.arange(len(rows)) * len(ROLLS) + rolls]
        else:
            player = self.playout.player.under(stakes, self.playout.cancel)
            turns = zip(self.boards[rows], ROLLS[rolls], strict=True)
            boards = np.array([player.best(*turn, self.playout.plies) for turn in turns])
        self.boards[rows] = boards
        solved = judge.can_solve(boards, MOST_PIPS if self.playout.plies else _QUICKLY_SOLVED)
        if solved.any():
            exact = judge.turned().prospects(boards[solved], 1)
            self.results[rows[solved]] += _mover_values(judge, boards[solved], exact)
        if (ended := (are_over(judge.rules, boards) | is_last) & ~solved).any():
            self.results[rows[ended]] += _mover_values(judge, boards[ended])
        going: Integers = rows[~(ended | solved)]
        return going

    @property
    def _judge_plays(self) -> bool:
        return self.playout.player is self.playout.judge and not self.playout.plies

    def _add(self, rows: Integers, chances: Floats, worth: float) -> None:
        self.results[rows, :OUTCOMES] += chances
        self.results[rows, WORTH] += worth


def _replies(search: Search, boards: Bytes) -> tuple[Bytes, Floats]:
    """Call `Search.replies`, but search a board that several games share only once."""
    unique, copies = distinct(boards)
    rows = (len(ROLLS) * copies[:, None] + np.arange(len(ROLLS))).ravel()
    results, prospects = search.replies(unique)
    return results[rows], prospects[rows]


def _solved(judge: Search, line: Line) -> np.ndarray:
    """Return the result of a line that begins in a short bear-off."""
    payoffs, prospects = judge.payoffs, judge.prospects(line.board[None], 1)
    equity = float(payoffs.undoubled(prospects)[0])
    if line.may_double_first and line.stakes.may_double:
        equity = max(equity, min(float(payoffs.taken(prospects)[0]), 1))
    return np.array([*prospects[0, :OUTCOMES], payoffs.worth(equity)], np.float64)


def _mover_values(judge: Search, boards: Bytes, theirs: Floats | None = None) -> np.ndarray:
    """Return the mover's chances and worth after some plays.

    `theirs` are the next player's prospects. If they are not given, they are judged at 0 plies.
    """
    theirs = judge.turned().prospects(boards, 0) if theirs is None else theirs
    worths = judge.payoffs.worth(judge.equities(boards, theirs))
    return np.column_stack([turned_chances(theirs), worths])
