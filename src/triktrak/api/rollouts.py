"""Rollouts that are queued, and kept with their positions."""

from typing import Annotated

from pydantic import Field, StrictBool

from ..analysis.rollouts import MOST_GAMES, MOST_PLAYS, MOST_PLIES, MOST_SEED
from ..engine.trials import MOST_TURNS, USUAL_GAMES
from ..rules.situation import Situation
from ..service import rollouts
from ..service.core import Caller
from ..store.rollout_rows import DamagedRollout, KeptRollout
from .positions import Written
from .requests import InLines, Paging, PositionQuery, Request
from .routing import Routes
from .views.rollouts import DamagedRolloutView, RolloutView, rollout_view

route = Routes()

Games = Annotated[
    int, Field(ge=1, le=MOST_GAMES, description="For each choice, rounded up to a multiple of 36.")
]
Listed = RolloutView | DamagedRolloutView


class NewRollout(PositionQuery):
    plays: list[Written] = Field(
        [], max_length=MOST_PLAYS, description="Of the ID's dice. None for a cube decision."
    )
    games: Games = USUAL_GAMES
    plies: int = Field(0, ge=0, le=MOST_PLIES, description="The depth at which they are played.")
    turns: int | None = Field(None, ge=1, le=MOST_TURNS, description="Null plays to the end.")
    seed: int = Field(1, ge=0, le=MOST_SEED)


class RolloutChange(Request):
    """What is left out stays as it is."""

    games: Games | None = None
    is_paused: StrictBool | None = None


class QueueQuery(Paging):
    in_lines: InLines = None


class PlaceQuery(PositionQuery):
    in_lines: InLines = None


def _view(
    caller: Caller, kept: KeptRollout, in_lines: bool | None, situation: Situation | None = None
) -> RolloutView:
    return rollout_view(kept, caller.service.rollouts.failure(kept), in_lines, situation)


def _listed(caller: Caller, kept: KeptRollout | DamagedRollout, in_lines: bool | None) -> Listed:
    if isinstance(kept, DamagedRollout):
        return DamagedRolloutView(id=kept.id)
    return _view(caller, kept, in_lines)


@route("POST", "/rollouts")
def begin_rollout(caller: Caller, asked: NewRollout) -> Listed:
    """Queue a rollout. If one has the same position and settings, that one goes on instead."""
    how = asked.model_dump(include={"plays", "games", "plies", "turns", "seed"})
    key = rollouts.begin(caller, asked.in_play(), **how)
    return _listed(caller, caller.rollouts.load(key), None)


@route("GET", "/rollouts")
def list_rollouts(caller: Caller, query: QueueQuery) -> list[Listed]:
    """The unfinished ones in the order of the queue, and then the newest of the others."""
    found = rollouts.listed(caller, query.offset, query.limit)
    return [_listed(caller, each, query.in_lines) for each in found]


@route("GET", "/position/rollouts")
def find_rollouts(caller: Caller, query: PlaceQuery) -> list[RolloutView]:
    """Those of a position with its rules, dice, cube and score, the newest first."""
    found = rollouts.of_position(caller, situation := query.situation())
    return [_view(caller, each, query.in_lines, situation) for each in found]


@route("PATCH", "/rollouts/{key}")
def change_rollout(caller: Caller, key: str, change: RolloutChange) -> None:
    """Raise its number of games, or pause or resume it. One that has failed is tried again."""
    rollouts.change(caller, key, change.games, change.is_paused)


@route("DELETE", "/rollouts/{key}")
def delete_rollout(caller: Caller, key: str) -> None:
    """Forget it. The reviews that it has judged get the engine's verdict back."""
    rollouts.delete(caller, key)
