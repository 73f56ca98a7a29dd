"""What the PettingZoo and Gymnasium environments share: one game, and its picture."""

import io
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from PIL import Image

from ..engine.levels import checked_seed
from ..render.picture import draw_png
from ..render.text import View, draw_board
from ..rules.arguments import check_type
from ..rules.board import PINNED_COUNT
from ..rules.errors import InvalidOptionError, excerpt
from ..rules.game import Colour
from ..rules.position import Position
from ..rules.roll import Roll
from ..rules.situation import Situation
from ..rules.variants import find_ruleset
from .actions import checked_action
from .games import OBSERVATION, Games, Opponent

_MODES = ("human", "ansi", "rgb_array")
_MOST_CHECKERS = 15
METADATA: dict[str, Any] = {"name": "triktrak_v0", "render_modes": [*_MODES], "render_fps": 2}


def observation_space() -> spaces.Space[Any]:
    return spaces.Box(PINNED_COUNT, _MOST_CHECKERS, (OBSERVATION,), np.int8)


class SingleGame:
    """One game at a time. In a rotation such as tavli, each reset starts the next game.

    A reset with a seed starts the rotation's first game.
    """

    def __init__(self, rules: str, opponent: Opponent | None, render_mode: str | None) -> None:
        if render_mode is not None and render_mode not in _MODES:
            raise InvalidOptionError(
                "not_one_of", name="render_mode", text=excerpt(render_mode), choices=_MODES
            )
        ruleset, self.render_mode = find_ruleset(rules), render_mode
        self._rotation = [Games(each, 1, opponent) for each in ruleset.rotation or [ruleset]]
        self._started, self._is_going = 0, False

    @property
    def position(self) -> Position:
        """The position as the turn began, seen by the player whose turn it is."""
        return self._games.position(0)

    @property
    def roll(self) -> Roll | None:
        """The turn's dice; None once the game is over."""
        return self._games.roll(0)

    def render(self) -> Any:
        """Draw the board with the steps so far. `player_0` is White."""
        position, mover = self._games.position(0, so_far=True), [*Colour][self._mover]
        if self.render_mode == "rgb_array":
            picture = draw_png(Situation(position, self.roll, mover=mover))
            return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"))
        text = draw_board(position, mover, View(Colour.WHITE, in_lines=False)).plain
        text += f"\nplayer_{self._mover}: {self.roll.spoken}" if self.roll else ""
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """End an opponent's processes, if it has any."""
        for games in self._rotation:
            games.cleanup.close()

    @property
    def _games(self) -> Games:
        if not self._started:
            raise InvalidOptionError("reset_first")
        return self._rotation[(self._started - 1) % len(self._rotation)]

    @property
    def _mover(self) -> int:
        return int(self._games.players[0])

    def _start(
        self, seed: int | None, options: dict[str, Any] | None, rng: np.random.Generator
    ) -> None:
        check_type("options", options, dict)
        check_type("position", position := (options or {}).get("position"), Position)
        number = self._started + 1 if checked_seed(seed) is None else 1
        games = self._rotation[(number - 1) % len(self._rotation)]
        if position:
            games.start_from(position, rng)
        else:
            games.start(np.zeros(1, np.int64), rng)
        self._started, self._is_going = number, True
        self._show()

    def _act(self, action: object, rng: np.random.Generator) -> float:
        if not self._is_going:
            raise InvalidOptionError("reset_first")
        rewards, dones = self._games.step(np.array([checked_action(action)]), rng)
        self._is_going = not dones[0]
        self._show()
        return float(rewards[0]) + 0.0  # Adding 0.0 turns a draw's -0.0 into 0.0.

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _observation(self, player: int) -> NDArray[np.int8]:
        return self._games.observations(of_mover=player == self._mover).ravel()

    def _mask(self, player: int) -> NDArray[np.int8]:
        may_act = self._is_going and player == self._mover
        return (self._games.masks().ravel() & may_act).view(np.int8)
