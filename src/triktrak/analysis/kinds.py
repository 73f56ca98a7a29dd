"""The kinds of position that players name, told apart on arrays of boards."""

from collections.abc import Callable

import numpy as np

from ..rules.board import BAR, HEAD, HOME_POINTS, OFF, PINNED_COUNT
from ..rules.internal import board_of, ruleset_of
from ..rules.position import Position
from ..rules.ruleset import Ruleset
from .board_features import FAR_HOME

_PRIME, _BACK_GAME_DEFICIT = 5, 40  # points in a row; pips
_LAST_ON_THE_HEAD = 3


class _Side:
    """One player's checkers on each of the boards."""

    def __init__(self, rules: Ruleset, counts: np.ndarray) -> None:
        self.rules, self.pinned = rules, counts == PINNED_COUNT
        self.counts = np.where(self.pinned, 1, counts)
        self.rearmost = BAR - (self.counts[:, ::-1] > 0).argmax(axis=1)
        self.pips = self.counts @ np.arange(BAR + 1)
        self.has_anchor = (self.counts[:, FAR_HOME - 1 : BAR] >= 2).any(axis=1)


_Test = Callable[[_Side, _Side], np.ndarray]


def kind_of(position: Position) -> str:
    rules = ruleset_of(position)
    contact = np.array([rules.in_contact(board_of(position))])
    kinds = kinds_of(rules, position.to_array()[None], contact)
    return next(name for name, fits in kinds.items() if fits[0])


def kinds_of(rules: Ruleset, boards: np.ndarray, contact: np.ndarray) -> dict[str, np.ndarray]:
    """Tell which boards are of each kind, for either player. Each has exactly one kind.

    The boards are as from `Position.to_array`, and `contact` says which are not yet races.
    """
    mine, theirs = _Side(rules, boards[:, 0]), _Side(rules, boards[:, 1])
    in_a_fight = _WITH_A_BAR if rules.has_bar else _WITH_PINS if rules.has_pins else _WITH_BLOCKS
    kinds, unnamed = {}, np.ones(len(boards), bool)
    for tests, fits in ((in_a_fight, contact), (_IN_A_RACE, ~contact)):
        for name, test in tests.items():
            kinds[name] = unnamed & fits & (test(mine, theirs) | test(theirs, mine))
            unnamed &= ~kinds[name]
    return kinds | {"other contact": unnamed & contact, "race": unnamed & ~contact}


def _is_saving_gammon(side: _Side, other: _Side) -> np.ndarray:
    return np.asarray((side.counts[:, OFF] == 0) & (side.pips > 2.5 * other.pips))


def _is_contained(side: _Side, _: _Side) -> np.ndarray:
    """Tell where a side has been hit after it began to bear off."""
    return np.asarray((side.counts[:, OFF] > 0) & (side.rearmost > HOME_POINTS))


def _plays_back_game(side: _Side, other: _Side) -> np.ndarray:
    anchors = (side.counts[:, FAR_HOME:BAR] >= 2).sum(axis=1)
    return np.asarray((anchors >= 2) & (side.pips - other.pips >= _BACK_GAME_DEFICIT))


def _is_attacked(side: _Side, other: _Side) -> np.ndarray:
    """Tell where a side is on the bar, with no anchor, against a home that is half closed."""
    closed = (other.counts[:, 1 : HOME_POINTS + 1] >= 2).sum(axis=1)
    return np.asarray((side.counts[:, BAR] > 0) & ~side.has_anchor & (closed >= HOME_POINTS / 2))


def _holds_on(side: _Side, other: _Side) -> np.ndarray:
    """Tell where a side waits on an anchor, and the other's back checkers have escaped."""
    return np.asarray(side.has_anchor & (other.rearmost < FAR_HOME - 1))


def _is_primed(side: _Side, other: _Side) -> np.ndarray:
    ahead = other.counts[:, [*map(side.rules.facing, range(1, BAR))]]
    closed = (ahead >= side.rules.closing_count) | side.pinned[:, 1:BAR]
    runs = np.lib.stride_tricks.sliding_window_view(closed, _PRIME, axis=1).all(axis=2)
    return np.asarray((runs & (side.rearmost[:, None] > np.arange(_PRIME, BAR))).any(axis=1))


def _has_few_on_the_head(side: _Side, _: _Side) -> np.ndarray:
    return np.asarray((side.rearmost == HEAD) & (side.counts[:, HEAD] <= _LAST_ON_THE_HEAD))


_WITH_A_BAR: dict[str, _Test] = {
    "containment": _is_contained,
    "back game": _plays_back_game,
    "prime": _is_primed,
    "blitz": _is_attacked,
    "holding game": _holds_on,
}
_WITH_PINS: dict[str, _Test] = {
    "mother": _has_few_on_the_head,
    "mutual pins": lambda side, other: side.pinned.any(axis=1) & other.pinned.any(axis=1),
    "pin": lambda side, _: side.pinned.any(axis=1),
    "prime": _is_primed,
}
_WITH_BLOCKS: dict[str, _Test] = {
    "prime": _is_primed,
    "clearing the head": _has_few_on_the_head,
    "coming home": lambda side, other: np.maximum(side.rearmost, other.rearmost) < HEAD,
}
_IN_A_RACE: dict[str, _Test] = {
    "saving the gammon": _is_saving_gammon,
    "bear-off": lambda side, other: np.maximum(side.rearmost, other.rearmost) <= HOME_POINTS,
}
