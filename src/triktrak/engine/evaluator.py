"""The one interface through which bots, hints and analysis reach an engine.

`Engine` implements it, and a test may implement it too. Importing this loads no compiled code.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, Unpack

from ..rules.match import Match
from ..rules.position import Play, Position
from ..rules.roll import Roll
from ..rules.ruleset import Ruleset
from ..rules.stakes import StakeKeywords, Stakes
from .evaluation import CubeDecision, RankedPlay
from .parts import Part, Played
from .trials import Rollout, Trials


class Payoff(NamedTuple):
    """What a game pays at some stakes."""

    unit: float  # the points, or the chance of winning the match, that an equity of 1 is worth
    after_take: tuple[float, ...]  # the doubler's equity in each outcome; empty if none may double


class Evaluator(Protocol):
    """`Engine` describes the methods that have no description here."""

    def rank(
        self,
        position: Position,
        roll: Roll,
        plies: int = ...,
        *,
        deep: bool = ...,
        include: Play | None = ...,
        **stakes: Unpack[StakeKeywords],
    ) -> list[RankedPlay]: ...

    def best_by_roll(
        self, position: Position, plies: int = ..., **stakes: Unpack[StakeKeywords]
    ) -> dict[Roll, RankedPlay]: ...

    def cube_decision(
        self,
        position: Position,
        plies: int = ...,
        *,
        deep: bool = ...,
        **stakes: Unpack[StakeKeywords],
    ) -> CubeDecision: ...

    def cube_decisions(self, position: Position, stakes: Sequence[Stakes]) -> list[CubeDecision]:
        """Return what `cube_decision` would at each of some stakes, at the usual depth."""

    def choose(
        self, position: Position, roll: Roll, level: str, seed: int, **stakes: Unpack[StakeKeywords]
    ) -> Play: ...

    def choose_cube(
        self, position: Position, level: str, seed: int, **stakes: Unpack[StakeKeywords]
    ) -> CubeDecision: ...

    def rollout(
        self, position: Position, trials: Trials, **stakes: Unpack[StakeKeywords]
    ) -> Rollout: ...

    def rollout_plays(
        self,
        position: Position,
        plays: Iterable[Play],
        trials: Trials,
        **stakes: Unpack[StakeKeywords],
    ) -> list[Rollout]: ...

    def play_part(self, position: Position, part: Part, stakes: Stakes) -> Played:
        """Play some of the games that `rollout` or `rollout_plays` would, for one choice."""

    def shots(self, position: Position) -> dict[Roll, set[int]]:
        """Return the blots that each roll can hit or pin, by their owner's points."""

    def match_chance(self, rules: Ruleset, match: Match, with_cube: bool) -> float:
        """Return the first player's chance of winning a match, before its next game begins."""

    def payoff(self, rules: Ruleset, stakes: Stakes) -> Payoff: ...

    def name_for(self, rules: Ruleset) -> str:
        """Return the name by which a review of a game under these rules knows its engine."""

    def warm_up(self, rules: Ruleset) -> None:
        """Load all that a game needs, so that its first answer is as quick as later ones."""
