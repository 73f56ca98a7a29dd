"""Rollouts that are kept: asking for one, following it, and changing one's mind."""

from collections.abc import Sequence
from functools import partial

from ..analysis.rollouts import Plan
from ..engine.parts import BLOCK
from ..rules.errors import IllegalPlayError, InvalidOptionError
from ..rules.situation import Situation
from ..store.rollout_rows import DamagedRollout, KeptRollout
from ..store.rollouts import Counts
from . import limits
from .core import NOBODY, Caller
from .errors import BusyError

KEPT, UNFINISHED = 5000, 100  # of a player
BYTES_OF_A_ROLLOUT = 4000  # as it is charged


def begin(
    caller: Caller,
    situation: Situation,
    plays: Sequence[str],
    games: int,
    *,
    plies: int = 0,
    turns: int | None = None,
    seed: int = 1,
) -> str:
    """Queue a rollout of some plays, or with no dice of the cube decision. Return its ID."""
    position, roll = situation.position, situation.roll
    if plays and not roll:
        raise IllegalPlayError("roll_first")
    if roll and not plays:
        raise InvalidOptionError("no_plays_to_roll_out")
    names = sorted({str(position.parse_play(text, roll)) for text in plays if roll})
    place = situation.rules.name, bool(situation.stakes.cube), situation.xgid
    plan = Plan(*place, tuple(names), plies, turns, seed)
    stored = caller.matches.size() if caller.charge else 0
    key = caller.rollouts.keep(plan, _in_blocks(games), partial(_admit, caller, stored))
    _go_on(caller, key)
    return key


def change(
    caller: Caller, key: str, games: int | None = None, is_paused: bool | None = None
) -> None:
    """Extend, pause or resume a rollout. One that has failed is tried again."""
    caller.rollouts.change(key, games and _in_blocks(games), is_paused)
    _go_on(caller, key)


def delete(caller: Caller, key: str) -> None:
    caller.rollouts.delete(key)
    caller.service.rollouts.forget_failure(key)


def listed(caller: Caller, offset: int, limit: int) -> list[KeptRollout | DamagedRollout]:
    found = caller.rollouts.page(offset, limit)
    _follow(caller, found)
    return found


def of_position(caller: Caller, situation: Situation) -> list[KeptRollout]:
    found = [] if caller.owner == NOBODY else caller.rollouts.at(situation)
    _follow(caller, found)
    return found


def _follow(caller: Caller, found: Sequence[KeptRollout | DamagedRollout]) -> None:
    """Take up a queue that is being looked at. The server or tab that played it may have gone."""
    if any(isinstance(it, KeptRollout) and not (it.is_finished or it.is_paused) for it in found):
        caller.service.rollouts.wake(caller.owner)


def _go_on(caller: Caller, key: str) -> None:
    caller.service.rollouts.forget_failure(key)
    caller.service.rollouts.wake(caller.owner)


def _in_blocks(games: int) -> int:
    """Round up, so that each throw comes equally often."""
    return games + -games % BLOCK


def _admit(caller: Caller, stored: int, counts: Counts) -> None:
    if counts.kept >= KEPT:
        raise BusyError("too_many_rollouts", limit=KEPT)
    if counts.unfinished >= UNFINISHED:
        raise BusyError("too_many_unfinished_rollouts", limit=UNFINISHED)
    if caller.charge:
        if stored + (counts.kept + 1) * BYTES_OF_A_ROLLOUT > limits.STORED_MATCHES:
            raise BusyError("player_stores_too_much")
        caller.charge(BYTES_OF_A_ROLLOUT)
