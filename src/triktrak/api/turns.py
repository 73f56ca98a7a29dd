"""The live tables at which one is playing, and those at which it is one's turn."""

from pydantic import BaseModel, Field

from ..rules.game import Colour
from ..series.actions import Due
from ..service import turns
from ..service.core import Caller
from .routing import Routes
from .views.board import Stacks, stacks
from .views.table import SetupView, setup_view

route = Routes()


class UnfinishedView(BaseModel):
    id: str
    go_to: str = Field(description="The table to open: the one before it, to answer a rematch.")
    setup: SetupView
    is_own_turn: bool
    due: Due | None = Field(description="Null before the first game, and between two.")
    time_left: int | None = Field(description="For whoever is awaited, in milliseconds.")
    number: int = Field(description="Of the game; 0 before the first.")
    score: dict[Colour, int]
    stacks: Stacks


@route("GET", "/turns")
def list_turns(caller: Caller) -> list[UnfinishedView]:
    """One's unfinished live tables: one's own turns first, and the least time first."""
    now = caller.service.clock.uptime()
    return [
        UnfinishedView(
            id=turn.setup.id,
            go_to=go_to,
            setup=setup_view(turn.setup, turn.seat),
            is_own_turn=turn.is_own,
            due=turn.due,
            time_left=max(turn.deadline - now, 0) if turn.deadline and turn.due else None,
            number=turn.number,
            score=turn.score,
            stacks=stacks(turn.position, turn.mover),
        )
        for turn, go_to in turns.unfinished(caller)
    ]


@route("GET", "/turns/own")
def list_own_turns(caller: Caller) -> list[str]:
    """Only the IDs of the tables at which it is one's turn, in the same order. Poll this one."""
    return turns.awaiting(caller)
