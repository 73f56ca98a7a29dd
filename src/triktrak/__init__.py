"""Backgammon scored 1, 2, 4, 8, and its family: exact rules and a self-taught engine."""

from importlib import import_module
from typing import TYPE_CHECKING

from .engine.batches import Evaluations, Rankings
from .engine.errors import NetError
from .engine.evaluation import CubeDecision, Evaluation, RankedPlay
from .engine.trials import Rollout, Trials
from .parallel.errors import ClusterError
from .rules.board import Step
from .rules.cube import Cube
from .rules.errors import (
    AmbiguousPlayError,
    FileError,
    IllegalPlayError,
    InvalidOptionError,
    InvalidPositionError,
    MissingExtraError,
    TriktrakError,
    UnreadableError,
)
from .rules.match import Match
from .rules.outcome import Ending, Outcome
from .rules.position import Play, Position
from .rules.roll import Roll

__all__ = [
    "AmbiguousPlayError",
    "ClusterError",
    "Cube",
    "CubeDecision",
    "Ending",
    "Engine",
    "Evaluation",
    "Evaluations",
    "FileError",
    "GameRecord",
    "IllegalPlayError",
    "InvalidOptionError",
    "InvalidPositionError",
    "Match",
    "MatchRecord",
    "MissingExtraError",
    "NetError",
    "Outcome",
    "Play",
    "Position",
    "RankedPlay",
    "Rankings",
    "Roll",
    "Rollout",
    "Step",
    "Trials",
    "TriktrakError",
    "Turn",
    "UnreadableError",
    "analyse",
    "read_matches",
]

if TYPE_CHECKING:
    from . import rl as rl
    from .engine.engine import Engine
    from .matches import GameRecord, MatchRecord, Turn, analyse, read_matches

    __version__: str
else:

    def __getattr__(name: str) -> object:
        # These are slow to import, and the rules do not need them.
        if name == "rl":
            return import_module(".rl", __name__)
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        if name in __all__:
            module = ".engine.engine" if name == "Engine" else ".matches"
            return getattr(import_module(module, __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
