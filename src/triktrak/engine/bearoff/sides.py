"""One player's checkers in a bear-off: the plays worth trying, and the sides they lead to."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from ..kernels.bearoff import MOST_CHECKERS, MOST_PIPS_OF_MORE
from ..kernels.bearoff_plays import (
    FIRST_OFF,
    RISKS,
    Numbers,
    Plays,
    list_useful_plays,
    mark_reachable,
    renumber,
)
from ..kernels.layout import (
    ENDINGS,
    HOME_POINTS,
    OUTCOMES,
    POINT_NUMBERS,
    SIDE,
    Bytes,
    Floats,
    Integers,
)
from ..kernels.native import store
from ..kernels.transpose import TILE
from ..kernels.variants.barless import DRAW
from ..tensorfile import decode, encode
from .tables import arrangements, successors

EVERY_PLAY, LIKELY_PLAYS = math.inf, 0.06  # the values of `slack` that are used
_SIDES_AT_ONCE = 256


class Reachable(NamedTuple):
    """The sides that some sides can lead to, in tiles. Each leads only to earlier tiles."""

    sides: Integers  # by place; the finished side is first, and also fills the gaps
    places: Numbers  # by side; 0 if it is not reached
    plays: Plays  # by place

    def has(self, sides: Numbers) -> bool:
        return bool(sides.max() < len(self.places) and self.places[sides].all())


class Sides(NamedTuple):
    """The plays of every side that a short bear-off can have. The first fields are its `Plays`."""

    starts: Numbers
    ends: Numbers
    plays: Numbers
    most_rolls: Bytes
    unfinished: Floats  # the least chance of not being done, now and after one more roll
    none_off: Floats  # the same chances of having borne nothing off

    def reach(self, sides: Numbers) -> Reachable:
        table = Plays(self.starts, self.ends, self.plays)
        marks = np.zeros(sides.max() + 1, np.uint8)
        marks[sides] = marks[0] = 1
        mark_reachable(table, marks)
        found = np.flatnonzero(marks)
        found = found[np.argsort(self.most_rolls[found], kind="stable")]
        rolls = self.most_rolls[found]
        gaps = -np.bincount(rolls) % TILE
        places = np.zeros(len(marks), np.int32)
        places[found] = np.arange(len(found)) + (gaps.cumsum() - gaps)[rolls]
        tiled = np.zeros(len(found) + gaps.sum(), np.int64)
        tiled[places[found]] = found
        plays = _no_plays(len(tiled), (self.ends[found] - self.starts[found]).sum())
        renumber(table, tiled, places, plays)
        return Reachable(tiled, places, plays)

    def final_chances(self, sides: Integers, has_last_roll: bool) -> Floats:
        """Return the chances of some sides on roll, once the opponent has borne all off."""
        rolls = int(has_last_roll)
        lost, gammon = self.unfinished[sides, rolls], self.none_off[sides, rolls]
        chances = np.zeros((len(sides), OUTCOMES), np.float32)
        chances[:, DRAW] = 1 - lost
        chances[:, ENDINGS], chances[:, ENDINGS + 1] = lost - gammon, gammon
        return chances


@cache
def sides_of(checkers: int, slack: float) -> Sides:
    """Return the sides of a game with `checkers`. They are listed once, and then stored.

    Each side has the plays that could be best without a cube, and all others that need at most
    `slack` more rolls on average than the fastest.
    """
    name = _file_name(checkers, slack)
    if (content := store.read(name)) is not None:
        return Sides(**decode(content)[0])
    sides = list_sides(checkers, slack)
    store.write(name, encode(sides._asdict()))
    return sides


def side_files(checkers: int) -> dict[str, bytes]:
    """Return the files that `sides_of` reads in such a game, by name."""
    return {
        _file_name(checkers, slack): encode(sides_of(checkers, slack)._asdict())
        for slack in (EVERY_PLAY, LIKELY_PLAYS)
    }


def _file_name(checkers: int, slack: float) -> str:
    return f"bear-off-plays/{checkers}-{slack}.bin"


def list_sides(checkers: int, slack: float) -> Sides:
    boards = arrangements(1, HOME_POINTS, checkers)
    counts, pips = boards.sum(axis=1), (boards[:, :SIDE] * POINT_NUMBERS).sum(axis=1)
    short = np.flatnonzero((counts <= MOST_CHECKERS) | (pips <= MOST_PIPS_OF_MORE))
    short = short.astype(np.int64)
    risks, most_rolls = np.zeros((len(boards), RISKS), np.float32), np.zeros(len(boards), np.uint8)
    risks[counts == checkers, FIRST_OFF] = 1
    table = _no_plays(len(boards), 0)
    for first in range(1, len(short), _SIDES_AT_ONCE):
        part = short[first : first + _SIDES_AT_ONCE]
        results, ends = successors(boards[part], 1, HOME_POINTS)
        roomy = table._replace(plays=np.pad(table.plays, (0, ends[-1])))
        start = len(table.plays)
        end = list_useful_plays(part, results, ends, slack, start, roomy, risks, most_rolls)
        table = roomy._replace(plays=roomy.plays[:end])
    return Sides(*table, most_rolls, risks[:, :2].copy(), risks[:, FIRST_OFF:][:, :2].copy())


def _no_plays(sides: int, plays: int) -> Plays:
    return Plays._make(np.zeros(size, np.int32) for size in (sides, sides, plays))
