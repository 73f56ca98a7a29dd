"""A game clock. Times are milliseconds of the servers' uptime, so an outage costs nobody any."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from ..rules.game import Colour
from .actions import Action, Kind


class Pace(StrEnum):
    CASUAL = "casual"
    TOURNAMENT = "tournament"
    ONE_DAY = "one_day"
    THREE_DAYS = "three_days"
    SEVEN_DAYS = "seven_days"


DAY = 86_400_000
DAYS_FOR_A_MOVE = {Pace.ONE_DAY: 1, Pace.THREE_DAYS: 3, Pace.SEVEN_DAYS: 7}
_FOR_A_POINT = {Pace.CASUAL: 300_000, Pace.TOURNAMENT: 120_000}
_DELAY = {Pace.CASUAL: 30_000, Pace.TOURNAMENT: 12_000}
_POINTS_IN_A_LONE_GAME = 2


@dataclass(frozen=True)
class GameClock:
    """The awaited player's `delay` runs out first, and then that player's reserve."""

    pace: Pace
    reserves: Mapping[Colour, int]
    delay: int
    since: int

    @classmethod
    def started(cls, pace: Pace, to_points: int | None, now: int) -> "GameClock":
        if days := DAYS_FOR_A_MOVE.get(pace):
            return SlowClock(pace, dict.fromkeys(Colour, days * DAY), 0, now)
        reserve = _FOR_A_POINT[pace] * (to_points or _POINTS_IN_A_LONE_GAME)
        return cls(pace, dict.fromkeys(Colour, reserve), _DELAY[pace], now)

    def at(self, now: int, running: Colour | None) -> Self:
        if not running:
            return replace(self, since=now)
        spent = max(now - self.since, 0)
        left = max(self.reserves[running] - max(spent - self.delay, 0), 0)
        reserves = {**self.reserves, running: left}
        return replace(self, reserves=reserves, delay=max(self.delay - spent, 0), since=now)

    def deadline(self, running: Colour) -> int:
        return self.since + self.delay + self.reserves[running]

    def pressed(self, action: Action) -> "GameClock":
        # Else a player could gain time without end, by offers that are sure to be refused.
        delay = 0 if action.kind is Kind.REFUSE else _DELAY[self.pace]
        return GameClock(self.pace, self.reserves, delay, self.since)


@dataclass(frozen=True)
class SlowClock(GameClock):
    """Each move has the same number of days, and none are saved up.

    An offer to resign may be refused at any hour, so the player then has their days again. That
    happens once in a move, or it could be put off for ever.
    """

    was_refused: bool = False

    def pressed(self, action: Action) -> GameClock:
        full = GameClock.started(self.pace, None, self.since).reserves
        if action.kind is Kind.RESIGN:
            return self
        if action.kind is Kind.REFUSE and action.colour and self.was_refused:
            return replace(self, reserves={**self.reserves, action.colour: full[action.colour]})
        return replace(self, reserves=full, was_refused=action.kind is Kind.REFUSE)
