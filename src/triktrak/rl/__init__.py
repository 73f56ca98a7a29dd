"""Environments for learning agents. Games are cubeless, and an action moves one checker by one die.

An observation is 59 small integers, seen by the player who gets it: the two rows of
`Position.to_array`; how often that player has still to play each number from 1 to 6; and 1 or -1 if
the player or the opponent has the `last-roll`.
"""

from typing import TYPE_CHECKING

from ..rules.errors import needing_extra
from .actions import ACTIONS, PASS, decode_action, encode_action
from .batch import BatchEnv, Timestep

if TYPE_CHECKING:
    from .gym import GymEnv
    from .zoo import ZooEnv

__all__ = [
    "ACTIONS",
    "PASS",
    "BatchEnv",
    "Timestep",
    "decode_action",
    "encode_action",
    "env",
    "gym_env",
]


def env(rules: str = "backgammon", *, render_mode: str | None = None) -> "ZooEnv":
    """A PettingZoo AEC environment for `player_0` and `player_1`.

    Each observes a dict with `observation` and `action_mask`. An action outside the mask raises
    IllegalPlayError. Its `position` and `roll` are those at the start of the turn.
    """
    with needing_extra("rl"):
        from .zoo import ZooEnv
    return ZooEnv(rules, render_mode)


def gym_env(
    rules: str = "backgammon", opponent: str = "random", *, render_mode: str | None = None
) -> "GymEnv":
    """A Gymnasium environment against `random`, a level, a depth such as `1-ply`, or a net file.

    The mask is `info["action_mask"]`, and `action_masks()`. An action outside it loses the game at
    the highest score, and `info["illegal"]` says why. It has `position` and `roll` as `env` has.
    """
    with needing_extra("rl"):
        from .gym import GymEnv
    return GymEnv(rules, opponent, render_mode)
