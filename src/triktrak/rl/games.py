"""Games that are played a step at a time, side by side. Every environment is built on this."""

import os
import weakref
from contextlib import ExitStack

import numpy as np
from numpy.typing import NDArray

from ..arena.players import find_player
from ..engine.boards import kernel_rules, outcome_points, to_array, to_board
from ..engine.counts import PLACES, Counts, to_counts
from ..engine.kernels.layout import (
    BOARD,
    LAST_ROLL,
    ROLL_CHANCES,
    ROLLS,
    SIDE,
    Floats,
    Integers,
    workspace,
)
from ..engine.kernels.steps import (
    ACTIONS,
    FACES,
    Turns,
    begin_turns,
    mark_actions,
    read_outcomes,
    take_steps,
)
from ..engine.levels import LEVELS
from ..engine.playout import draw_rolls, opening_odds
from ..rules.draft import Draft
from ..rules.errors import IllegalPlayError, InvalidOptionError, excerpt
from ..rules.internal import board_of, ruleset_of
from ..rules.position import Position
from ..rules.roll import Roll
from ..rules.ruleset import Ruleset
from ..rules.stakes import PLAIN
from ..rules.turn import Stage
from .actions import decode_action

Opponent = str | os.PathLike[str]

_DICE, _LAST_ROLL = slice(2 * PLACES, -1), -1
OBSERVATION = 2 * PLACES + FACES + 1
_THROWS = np.repeat(ROLLS, np.rint(36 * ROLL_CHANCES).astype(int), axis=0)


class Games:
    """Games played side by side. An `opponent`, if given, plays for player 1.

    A finished game waits to be started again.
    """

    def __init__(self, rules: Ruleset, count: int, opponent: Opponent | None) -> None:
        self.rules, self._kernel = rules, kernel_rules(rules)
        self._start, self._points = to_array(board_of(Position.start(rules))), outcome_points(rules)
        self._opening_odds = opening_odds(rules)
        self.cleanup = ExitStack()  # ends an opponent's processes
        weakref.finalize(self, self.cleanup.close)
        self._opponent = (
            None if opponent is None else find_player(_name(opponent), rules, self.cleanup)
        )
        self.players = np.zeros(count, np.int8)  # who acts next
        self.turns = Turns(
            starts=np.zeros((count, BOARD), np.uint8),
            boards=np.zeros((count, BOARD), np.uint8),
            rolls=np.zeros((count, 2), np.int64),
            dice=np.zeros((count, FACES), np.uint8),
            offered=np.zeros((count, FACES), np.int64),
        )

    def start(self, rows: Integers, rng: np.random.Generator) -> None:
        self.turns.boards[rows], self.players[rows] = self._start, rng.integers(2, size=len(rows))
        rolls = ROLLS[draw_rolls(self._opening_odds, rng.random(len(rows)))]
        if self._opponent and (are_theirs := self.players[rows] == 1).any():
            self._reply(rows[are_theirs], rolls[are_theirs], rng)
            rolls[are_theirs] = _throw(are_theirs.sum(), rng)
        self._begin(rows, rolls)

    def start_from(self, position: Position, rng: np.random.Generator) -> None:
        """Start every game from a position, with player 0 to roll."""
        if ruleset_of(position) != self.rules:
            raise InvalidOptionError("mixed_rules", first=self.rules.name, second=position.rules)
        if position.outcome:
            raise IllegalPlayError("game_over")
        self.turns.boards[:], self.players[:] = to_array(board_of(position)), 0
        self._begin(rows := np.arange(len(self.players)), _throw(len(rows), rng))

    def step(self, actions: Integers, rng: np.random.Generator) -> tuple[Floats, NDArray[np.bool_]]:
        """Take an action in each game. Return the actors' rewards, and which games have ended."""
        have_ended = np.empty(len(actions), np.uint8)
        if (row := take_steps(workspace(), self._kernel, self.turns, actions, have_ended)) >= 0:
            action = int(actions[row])
            reason = self._objection(row, action)
            raise IllegalPlayError("masked_action", action=action, row=row, reason=reason)
        rewards, dones = np.zeros(len(actions), np.float32), np.zeros(len(actions), bool)
        if not len(rows := np.flatnonzero(have_ended)):
            return rewards, dones
        self.players[rows] ^= 1
        going = self._settle(rows, -1, rewards, dones)
        if self._opponent:
            self._reply(going, _throw(len(going), rng), rng)
            going = self._settle(going, 1, rewards, dones)
        self._begin(going, _throw(len(going), rng))
        return rewards, dones

    def _reply(self, rows: Integers, rolls: Integers, rng: np.random.Generator) -> None:
        assert self._opponent
        self._opponent.play(boards := self.turns.boards[rows], rolls, PLAIN, rng)
        self.turns.boards[rows], self.players[rows] = boards, 0

    def _settle(
        self, rows: Integers, sign: int, rewards: Floats, dones: NDArray[np.bool_]
    ) -> Integers:
        """Score those of some games that are over, and return the others."""
        read_outcomes(self._kernel, self.turns.boards, rows, outcomes := np.empty_like(rows))
        if not (are_over := outcomes >= 0).any():
            return rows
        over = rows[are_over]
        rewards[over], dones[over] = sign * self._points[outcomes[are_over]], True
        self._begin(over, np.zeros((len(over), 2), np.int64))
        return rows[~are_over]

    def _begin(self, rows: Integers, rolls: Integers) -> None:
        begin_turns(workspace(), self._kernel, self.turns, rows, rolls)

    def observations(self, of_mover: bool = True) -> Counts:
        boards, seen = self.turns.boards, np.empty((len(self.players), OBSERVATION), np.int8)
        other, mover = to_counts(self.rules, boards).swapaxes(0, 1)
        seen[:, :PLACES], seen[:, PLACES : _DICE.start] = (
            (mover, other) if of_mover else (other, mover)
        )
        seen[:, _DICE] = self.turns.dice.view(np.int8) if of_mover else 0
        last_roll = (boards[:, SIDE + LAST_ROLL] - boards[:, LAST_ROLL]).view(np.int8)
        seen[:, _LAST_ROLL] = last_roll if of_mover else -last_roll
        return seen

    def masks(self) -> NDArray[np.bool_]:
        masks = np.zeros((len(self.players), ACTIONS), np.uint8)
        mark_actions(self.turns, masks)
        return masks.view(bool)

    def position(self, row: int, so_far: bool = False) -> Position:
        """Return the position as the mover's turn began, or after the steps `so_far`."""
        board = (self.turns.boards if so_far else self.turns.starts)[row]
        return Position(to_board(board, turned=True), self.rules)

    def roll(self, row: int) -> Roll | None:
        return Roll(*self.turns.rolls[row]) if self.turns.rolls[row, 0] else None

    def _objection(self, row: int, action: int) -> IllegalPlayError:
        roll = self.roll(row)
        assert roll
        if not (step := decode_action(action)):
            return IllegalPlayError("must_move", roll=roll.spoken)
        dice = np.repeat(np.arange(FACES, 0, -1), self.turns.dice[row, ::-1]).tolist()
        stage = Stage(board_of(self.position(row, so_far=True)), tuple(dice))
        return Draft(self.position(row), roll, stage, ()).fault(step[0], die=step[1])


def _throw(count: int, rng: np.random.Generator) -> Integers:
    rolls: Integers = _THROWS.take(rng.integers(len(_THROWS), size=count), axis=0)
    return rolls


def _name(opponent: object) -> str:
    if isinstance(opponent, str | os.PathLike):
        return os.fsdecode(opponent)
    raise InvalidOptionError("unknown_player", name=excerpt(opponent), levels=", ".join(LEVELS))
