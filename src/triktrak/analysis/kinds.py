"""The kinds of position that players name, told apart on arrays of boards."""

import numpy as np

from ..engine.boards import in_contact, rearmost_points, sides
from ..engine.kernels.layout import BAR, OFF, Bytes
from ..rules.board import HOME_POINTS
from .shapes import FAR_HOME

_PRIME, _BACK_GAME_DEFICIT = 5, 40  # points in a row; pips


def kinds_of(boards: Bytes) -> dict[str, np.ndarray]:
    """Which of the boards are of each kind, for either player. A board is of exactly one."""
    mine, theirs = sides(boards)
    contact = in_contact(boards)
    tests = {
        "saving the gammon": (_is_saving_gammon, ~contact),
        "containment": (_is_contained, contact),
        "back game": (_plays_back_game, contact),
        "prime": (_is_primed, contact),
        "blitz": (_is_attacked, contact),
        "holding game": (_holds_on, contact),
        "bear-off": (lambda side, other: _is_home(side) & _is_home(other), ~contact),
    }
    kinds, unnamed = {}, np.ones(len(boards), bool)
    for name, (test, fits) in tests.items():
        kinds[name] = unnamed & fits & (test(mine, theirs) | test(theirs, mine))
        unnamed &= ~kinds[name]
    return kinds | {"other contact": unnamed & contact, "race": unnamed & ~contact}


def _pips(side: Bytes) -> np.ndarray:
    return side @ np.arange(BAR + 1)


def _is_saving_gammon(side: Bytes, other: Bytes) -> np.ndarray:
    return np.asarray((side[:, OFF] == 0) & (_pips(side) > 2.5 * _pips(other)))


def _is_contained(side: Bytes, _: Bytes) -> np.ndarray:
    """Hit after it began to bear off."""
    return np.asarray((side[:, OFF] > 0) & (rearmost_points(side) > HOME_POINTS))


def _plays_back_game(side: Bytes, other: Bytes) -> np.ndarray:
    anchors = (side[:, FAR_HOME:BAR] >= 2).sum(axis=1)
    return np.asarray((anchors >= 2) & (_pips(side) - _pips(other) >= _BACK_GAME_DEFICIT))


def _is_home(side: Bytes) -> np.ndarray:
    return np.asarray(rearmost_points(side) <= HOME_POINTS)


def _has_anchor(side: Bytes) -> np.ndarray:
    return np.asarray((side[:, FAR_HOME - 1 : BAR] >= 2).any(axis=1))


def _is_attacked(side: Bytes, other: Bytes) -> np.ndarray:
    """On the bar, with no anchor, against a home that is half closed."""
    closed = (other[:, 1 : HOME_POINTS + 1] >= 2).sum(axis=1)
    return np.asarray((side[:, BAR] > 0) & ~_has_anchor(side) & (closed >= HOME_POINTS / 2))


def _holds_on(side: Bytes, other: Bytes) -> np.ndarray:
    """It waits on an anchor for a shot at a side whose back checkers have escaped."""
    return np.asarray(_has_anchor(side) & (rearmost_points(other) < FAR_HOME - 1))


def _is_primed(side: Bytes, other: Bytes) -> np.ndarray:
    closed = other[:, BAR - 1 : OFF : -1] >= 2  # by this side's points, from 1
    runs = np.lib.stride_tricks.sliding_window_view(closed, _PRIME, axis=1).all(axis=2)
    behind = rearmost_points(side)[:, None] > np.arange(_PRIME, BAR)
    return np.asarray((runs & behind).any(axis=1))
