"""Environments for learning agents. Games are cubeless, and an action moves one checker by one die.

An observation is 59 small integers, seen by the player who gets it. The first 52 are the two rows
of `Position.to_array`. The next 6 say how many times that player has still to play each number from
1 to 6. The last is 1 if the player has the `last-roll`, -1 if the opponent has it, and else 0.
"""

from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from ..rules.errors import needing_extra
from .actions import ACTIONS, PASS, decode_action, encode_action
from .batch import BatchEnv, Timestep
from .games import Opponent

if TYPE_CHECKING:
    from .gym import GymEnv as GymEnv
    from .zoo import ZooEnv as ZooEnv
else:

    def __getattr__(name: str) -> object:
        if module := {"GymEnv": ".gym", "ZooEnv": ".zoo"}.get(name):
            with needing_extra("rl"):
                return getattr(import_module(module, __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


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

_GYM_ID = "triktrak-v0"

with suppress(ImportError):
    import_module("gymnasium").register(_GYM_ID, "triktrak.rl.gym:GymEnv")


def env(rules: str = "backgammon", *, render_mode: str | None = None) -> "ZooEnv":
    """Return a PettingZoo AEC environment for `player_0` and `player_1`.

    Each agent observes a dict with `observation` and `action_mask`. An action outside the mask
    raises IllegalPlayError. The environment's `position` and `roll` are those at the start of the
    turn. `reset(options={"position": position})` starts from a position, with `player_0` to roll.
    """
    with needing_extra("rl"):
        from .zoo import ZooEnv
    return ZooEnv(rules, render_mode)


def gym_env(
    rules: str = "backgammon", opponent: Opponent = "random", *, render_mode: str | None = None
) -> "GymEnv":
    """Return a Gymnasium environment against `random`, a level, or any player of `triktrak duel`.

    The mask is in `info["action_mask"]`, and `action_masks()` returns it too. An action outside it
    loses the game at the highest score, and `info["illegal"]` says why. `position`, `roll` and
    `options` are as in `env`.
    """
    with needing_extra("rl"):
        from .gym import GymEnv
    return GymEnv(rules, opponent, render_mode)
