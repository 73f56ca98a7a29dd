"""The PettingZoo environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ..engine.levels import checked_seed
from ..rules.errors import InvalidOptionError, excerpt
from .actions import ACTIONS
from .single import METADATA, SingleGame, observation_space

_AGENTS = ("player_0", "player_1")


class ZooEnv(SingleGame, AECEnv):  # type: ignore[misc]
    """A PettingZoo environment. An agent stays selected until its turn is complete."""

    metadata = METADATA | {"is_parallelizable": False}

    def __init__(self, rules: str, render_mode: str | None) -> None:
        SingleGame.__init__(self, rules, None, render_mode)
        AECEnv.__init__(self)
        self.possible_agents, self.agents = [*_AGENTS], list[str]()
        self.agent_selection = _AGENTS[0]
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_space(), action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8)
            )
            for agent in _AGENTS
        }
        self._rng = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(checked_seed(seed))
        self._start(seed, options, self._rng)
        self.agents, self.agent_selection = [*_AGENTS], _AGENTS[self._mover]
        self.rewards, self._cumulative_rewards = (dict.fromkeys(_AGENTS, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(_AGENTS, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        if agent not in _AGENTS:
            raise InvalidOptionError(
                "not_one_of", name="agent", text=excerpt(agent), choices=_AGENTS
            )
        player = _AGENTS.index(agent)
        return {"observation": self._observation(player), "action_mask": self._mask(player)}

    def step(self, action: int | None) -> None:
        if self.agents and not self._is_going:
            self._was_dead_step(action)
            return
        points = self._act(action, self._rng)
        if not self._is_going:
            self.rewards = {a: points if a == self.agent_selection else 0 - points for a in _AGENTS}
            self.terminations = dict.fromkeys(_AGENTS, True)
            self._accumulate_rewards()
        self.agent_selection = _AGENTS[self._mover]
