"""The Gymnasium environment."""

from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ..engine.levels import checked_seed
from ..rules.errors import IllegalPlayError
from . import _GYM_ID
from .actions import ACTIONS
from .games import Opponent
from .single import METADATA, SingleGame, observation_space

Observation = NDArray[np.int8]


class GymEnv(SingleGame, gymnasium.Env[Observation, np.int64]):
    """A Gymnasium environment in which the agent is player 0."""

    metadata = METADATA

    def __init__(
        self,
        rules: str = "backgammon",
        opponent: Opponent = "random",
        render_mode: str | None = None,
    ) -> None:
        super().__init__(rules, opponent or "", render_mode)
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)
        self.observation_space = observation_space()
        given = {"rules": rules, "opponent": opponent, "render_mode": render_mode}
        self.spec = replace(gymnasium.spec(_GYM_ID), kwargs=given)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=checked_seed(seed))
        self._start(seed, options, self.np_random)
        return self._observation(0), {"action_mask": self._mask(0)}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        info = {}
        try:
            reward = self._act(action, self.np_random)
        except IllegalPlayError as error:  # Tools that ignore masks must be able to go on.
            reward, self._is_going = -float(max(self._games.rules.scores)), False
            info["illegal"] = str(error)
        mask = {"action_mask": self._mask(0)}
        return self._observation(0), reward, not self._is_going, False, mask | info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the legal actions, under the name that maskable learners look for."""
        return self._mask(0).view(bool)
