"""What a server remembers of a table: its state, who watches, and what is not in its log."""

import asyncio
from dataclasses import dataclass, field
from typing import NamedTuple

from ..rules.errors import TriktrakError
from ..rules.game import Colour
from ..series.table import Table

# In milliseconds since a player was last seen by any server; for a forfeit, since any action too.
AWAY_AFTER, FORFEIT_AFTER = 15_000, 120_000


class Sighting(NamedTuple):
    seen: int
    phrase: str | None
    said: int | None


@dataclass(eq=False)
class Room:
    table: Table
    watchers: dict[asyncio.Event, str] = field(default_factory=dict)  # and whose each is
    sightings: dict[Colour, Sighting] = field(default_factory=dict)
    away: dict[Colour, bool] = field(default_factory=dict)  # True once that may cost the series
    trouble: TriktrakError | None = None  # why it cannot be read, or go on by itself
    is_warm: bool = False  # whether the engine is ready for it
    driver: asyncio.Task[None] | None = None

    def is_present(self, colour: Colour) -> bool:
        """On this server."""
        return self.table.holders.get(colour) in self.watchers.values()

    @property
    def may_begin(self) -> bool:
        """A host who has gone to send the link must not come back to a clock that is running."""
        table = self.table
        is_full = table.setup.live and not (table.games or table.free_seats)
        return bool(is_full and len(self.sightings) == len(Colour) and not self.away)

    def announce(self) -> None:
        for changed in self.watchers:
            changed.set()

    def set_trouble(self, trouble: TriktrakError | None) -> None:
        if (trouble and trouble.code) != (self.trouble and self.trouble.code):
            self.trouble = trouble
            self.announce()

    def set_warmth(self, is_warm: bool) -> None:
        if is_warm != self.is_warm:
            self.is_warm = is_warm
            self.announce()

    def sight(self, colour: Colour, sighting: Sighting) -> None:
        before, self.sightings[colour] = self.sightings.get(colour), sighting
        if sighting.said != (before and before.said):
            self.announce()

    def note_absences(self, now: int) -> None:
        away = {
            colour: now - max(sighting.seen, self.table.at) >= FORFEIT_AFTER
            for colour, sighting in self.sightings.items()
            if now - sighting.seen >= AWAY_AFTER and not self.is_present(colour)
        }
        if away != self.away:
            self.away = away
            self.announce()
