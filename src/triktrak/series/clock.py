"""A game clock. Times are milliseconds of the servers' uptime, so an outage costs nobody any."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from ..rules.game import Colour


class Pace(StrEnum):
    CASUAL = "casual"
    TOURNAMENT = "tournament"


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
        reserve = _FOR_A_POINT[pace] * (to_points or _POINTS_IN_A_LONE_GAME)
        return cls(pace, dict.fromkeys(Colour, reserve), _DELAY[pace], now)

    def at(self, now: int, running: Colour | None) -> "GameClock":
        if not running:
            return GameClock(self.pace, self.reserves, self.delay, now)
        spent = max(now - self.since, 0)
        left = max(self.reserves[running] - max(spent - self.delay, 0), 0)
        return GameClock(
            self.pace, {**self.reserves, running: left}, max(self.delay - spent, 0), now
        )

    def pressed(self, with_delay: bool = True) -> "GameClock":
        return GameClock(self.pace, self.reserves, _DELAY[self.pace] * with_delay, self.since)
