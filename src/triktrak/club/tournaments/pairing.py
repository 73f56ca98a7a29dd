"""The entrants of a tournament, and its matches."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from math import inf
from typing import NamedTuple


class Entrant(NamedTuple):
    member: str
    seed: int  # the place in the draw, from 1
    withdrawal: int | None = None  # its number among the tournament's withdrawals, from 1

    @property
    def is_withdrawn(self) -> bool:
        return self.withdrawal is not None


def withdrawals(entrants: Iterable[Entrant]) -> dict[str | None, int]:
    return {each.member: each.withdrawal for each in entrants if each.withdrawal is not None}


class Place(NamedTuple):
    """Where a pairing stands in its tournament. Rounds and boards count from 1."""

    round: int
    board: int
    is_consolation: bool = False


class Progress(StrEnum):
    WAITING = "waiting"  # for an earlier match to name a player
    OPEN = "open"
    REPORTED = "reported"  # its result awaits confirmation
    PLAYED = "played"
    WALKOVER = "walkover"  # with no winner if both players withdrew at once
    BYE = "bye"  # with no winner at a place of a bracket that nobody reaches


@dataclass(frozen=True)
class Pairing:
    place: Place
    players: tuple[str | None, str | None]
    progress: Progress = Progress.OPEN
    winner: str | None = None

    @classmethod
    def of(cls, place: Place, first: str | None, second: str | None) -> "Pairing":
        """Make a match, or a bye if a player is missing."""
        if first and second:
            return cls(place, (first, second))
        return cls(place, (first, second), Progress.BYE, first or second)

    @property
    def is_decided(self) -> bool:
        return self.progress in (Progress.PLAYED, Progress.WALKOVER, Progress.BYE)

    @property
    def loser(self) -> str | None:
        return self.opponent_of(self.winner) if self.winner else None

    def opponent_of(self, player: str) -> str | None:
        return self.players[self.players[0] == player]

    def after(self, withdrawals: Mapping[str | None, int]) -> "Pairing":
        """Return this pairing, or a walkover if it is open and one of its players has withdrawn.

        Whoever stayed longer wins it, so that no later withdrawal changes it.
        """
        first, second = (withdrawals.get(player, inf) for player in self.players)
        if self.progress is not Progress.OPEN or first == second == inf:
            return self
        winner = None if first == second else self.players[second > first]
        return replace(self, progress=Progress.WALKOVER, winner=winner)
