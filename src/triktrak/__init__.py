"""Backgammon scored 1, 2, 4, 8, and its family: exact rules and a self-taught engine."""

from typing import TYPE_CHECKING

from .engine.evaluation import CubeDecision, Evaluation, RankedPlay
from .engine.trials import Rollout, Trials
from .rules.board import Step
from .rules.cube import Cube
from .rules.errors import (
    AmbiguousPlayError,
    FileError,
    IllegalPlayError,
    InvalidOptionError,
    InvalidPositionError,
    NetError,
    TriktrakError,
    UnreadableError,
)
from .rules.match import Match
from .rules.outcome import Ending, Outcome
from .rules.position import Play, Position
from .rules.roll import Roll

__all__ = [
    "AmbiguousPlayError",
    "Cube",
    "CubeDecision",
    "Ending",
    "Engine",
    "Evaluation",
    "FileError",
    "IllegalPlayError",
    "InvalidOptionError",
    "InvalidPositionError",
    "Match",
    "NetError",
    "Outcome",
    "Play",
    "Position",
    "RankedPlay",
    "Roll",
    "Rollout",
    "Step",
    "Trials",
    "TriktrakError",
    "UnreadableError",
]

if TYPE_CHECKING:
    from .engine.engine import Engine
else:

    def __getattr__(name: str) -> object:
        # Numba is slow to import, and the rules do not need it.
        if name == "Engine":
            from .engine.engine import Engine

            return Engine
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
