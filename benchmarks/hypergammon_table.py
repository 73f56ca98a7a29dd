"""Finds the exact cubeless equities of hypergammon, by value iteration over every position."""

from dataclasses import replace
from itertools import combinations, combinations_with_replacement
from math import comb
from pathlib import Path

import numpy as np
from numba import njit

from triktrak import Roll
from triktrak.rules.board import BAR, OFF, Board
from triktrak.rules.ruleset import TurnStart
from triktrak.rules.variants import RULESETS

DICE = range(1, 7)
TOLERANCE = 3e-5
# Each pip of a die that is played earns more than any equity, so the best play uses the most.
BONUS = np.float32(8)


def side_of(points: tuple[int, ...]) -> bytes:
    return bytes(points.count(point) for point in range(BAR + 1))


def number_of(side: bytes) -> int:
    """Return a side's row or column, as the files of gnubg's `makehyper` number them."""
    return sum(comb(sum(side[BAR + 1 - k :]) + k - 1, k) for k in range(1, BAR + 1))


@njit(fastmath=True)
def _after_a_die(worths, moves, landings, bonus, out):
    for mine in range(len(worths)):
        row = out[mine]
        row[:] = worths[mine]
        for after, target in moves[mine]:
            if after >= 0:
                onward, landing = worths[after], landings[target]
                for theirs in range(len(row)):
                    if landing[theirs] >= 0:
                        row[theirs] = max(row[theirs], onward[landing[theirs]] + bonus)
    return out


@njit(fastmath=True)
def _add_roll(total, first, second, chance):
    for mine in range(len(total)):
        for theirs in range(len(total)):
            best = max(first[mine, theirs], second[mine, theirs])
            total[mine, theirs] += chance * (best - BONUS * np.floor(best / BONUS + 0.5))


class Solver:
    """Takes its steps from the rules: where a side can move, and what that does to the other."""

    def __init__(self, checkers: int) -> None:
        rules = replace(RULESETS["hypergammon"], start=((24, checkers),))
        sides = map(side_of, combinations_with_replacement(range(BAR + 1), checkers))
        sides, gone = sorted(sides, key=number_of), side_of((OFF,) * checkers)
        self.losses = np.array([rules.score(rules.ending_of(side)) for side in sides], np.float32)
        self.moves = np.full((len(DICE) + 1, len(sides), checkers, 2), -1, np.int32)
        self.landings = np.tile(np.arange(len(sides), dtype=np.int32), (BAR, 1))
        for number, side in enumerate(sides):
            alone = Board(side, gone)
            for die in DICE:
                steps = rules.steps(TurnStart(alone, Roll(die, die)), alone, die)
                for slot, (step, after) in enumerate(steps):
                    self.moves[die, number, slot] = number_of(after.mine), step.target
            for target in range(OFF + 1, BAR):
                board = Board(side_of((target + 1,)), side)
                after = rules.take_step(board, target + 1, 1)[1]
                is_closed = rules.landing_objection(board, target)
                self.landings[target, number] = -1 if is_closed else number_of(after.theirs)
        held = np.array([list(side[OFF + 1 : BAR]) for side in sides], np.float32)
        self.possible = held @ held[:, ::-1].T == 0
        self.possible[0, 0] = False

    def solve(self) -> np.ndarray:
        """Return the equity of each row's side when it is on roll against each column's side."""
        equities = np.zeros(self.possible.shape, np.float32)
        *room, low, high = np.empty((len(DICE) + 2, *equities.shape), np.float32)
        while True:
            before, equities = equities, np.zeros_like(equities)
            played = np.ascontiguousarray(-before.T)
            once = {die: self._play(played, die, room[die - 1]) for die in DICE}
            for small, large in combinations(DICE, 2):
                self._play(once[large], small, low)
                self._play(once[small], large, high)
                _add_roll(equities, low, high, 2 / 36)
            for die in DICE:
                self._play(self._play(self._play(once[die], die, low), die, high), die, low)
                _add_roll(equities, low, low, 1 / 36)
            equities[:, 0], equities[0] = -self.losses, self.losses
            if np.abs(equities - before)[self.possible].max() < TOLERANCE:
                return equities

    def _play(self, worths: np.ndarray, die: int, out: np.ndarray) -> np.ndarray:
        return _after_a_die(worths, self.moves[die], self.landings, die * BONUS, out)


def read_makehyper(path: Path) -> np.ndarray:
    """Read a table. It has 40 bytes, then 28 for each position: first five chances of 3 bytes."""
    rows = np.fromfile(path, np.uint8, offset=40).reshape(-1, 28)[:, :15].reshape(-1, 5, 3)
    chances = rows @ np.array([1, 1 << 8, 1 << 16], np.float32) / 0xFFFFFF
    size = round(len(rows) ** 0.5)
    return (chances @ np.array([2, 1, 1, -1, -1], np.float32) - 1).reshape(size, size)
