"""Thousands of games as NumPy arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.counts import whole_numbers
from ..engine.kernels.steps import pick_actions
from ..engine.levels import checked_seed
from ..rules.arguments import checked_count
from ..rules.errors import IllegalPlayError, InvalidOptionError
from ..rules.variants import find_single_game
from .actions import checked_action
from .games import Games, Opponent

_MOST_GAMES = 10_000_000


class Timestep(NamedTuple):
    """The state of every game after a step, a row for each game.

    `players` says who acts next, 0 or 1, and `observations` and `masks` are for that player.
    `rewards` are the points won by the player who has just acted. Where `dones` is true, a game has
    ended, and the other fields show the start of the next game.
    """

    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    players: NDArray[np.int8]
    rewards: NDArray[np.float32]
    dones: NDArray[np.bool_]


class BatchEnv:
    """Many `games` at once, on one core. It needs neither PettingZoo nor Gymnasium.

    You act for both players. With an `opponent`, named as in `gym_env`, you act only for player 0.
    """

    def __init__(
        self, games: int, rules: str = "backgammon", opponent: Opponent | None = None
    ) -> None:
        self._count = checked_count("games", games, _MOST_GAMES)
        self._games = Games(find_single_game(rules), self._count, opponent)
        self._rng: np.random.Generator | None = None

    def reset(self, seed: int | None = None) -> Timestep:
        """Start every game afresh. The same `seed` and actions give the same games."""
        if seed is not None or not self._rng:
            self._rng, self._choices = np.random.default_rng(checked_seed(seed)).spawn(2)
        self._games.start(np.arange(self._count), self._begun())
        return self._timestep(np.zeros(self._count, np.float32), np.zeros(self._count, bool))

    def step(self, actions: ArrayLike) -> Timestep:
        """Take an action in each game. If one is outside its mask, raise and take none."""
        rng, numbers = self._begun(), whole_numbers("actions", actions, (self._count,))
        for extreme in (numbers.min(), numbers.max()):
            checked_action(int(extreme))
        try:
            rewards, dones = self._games.step(np.array(numbers, np.int64), rng)
        except IllegalPlayError as error:
            raise IllegalPlayError("in_row", row=error.values["row"], reason=error) from None
        if dones.any():
            self._games.start(np.flatnonzero(dones), rng)
        return self._timestep(rewards, dones)

    def random_actions(self) -> NDArray[np.int64]:
        """Return a legal action for each game, picked with equal chances."""
        self._begun()
        pick_actions(self._games.turns, actions := self._choices.integers(2**32, size=self._count))
        return actions

    def close(self) -> None:
        """End an opponent's processes, if it has any."""
        self._games.cleanup.close()

    def _begun(self) -> np.random.Generator:
        if not self._rng:
            raise InvalidOptionError("reset_first")
        return self._rng

    def _timestep(self, rewards: NDArray[np.float32], dones: NDArray[np.bool_]) -> Timestep:
        games = self._games
        return Timestep(games.observations(), games.masks(), games.players.copy(), rewards, dones)
