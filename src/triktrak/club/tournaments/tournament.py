"""A tournament as it stands, whatever its system."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from . import knockout, round_robin, standings, swiss
from .pairing import Entrant, Pairing, Place, Progress, withdrawals


class System(StrEnum):
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round_robin"


MOST_ENTRANTS = {System.SWISS: 256, System.KNOCKOUT: 256, System.ROUND_ROBIN: 64}
MOST_ROUNDS = 15  # of a Swiss


@dataclass(frozen=True)
class Tournament:
    """Of a knockout, `kept` holds only the pairings that were acted on."""

    system: System
    entrants: Sequence[Entrant]
    kept: Sequence[Pairing] = ()
    swiss_rounds: int = 0
    has_consolation: bool = False
    is_drawn: bool = True

    @cached_property
    def pairings(self) -> list[Pairing]:
        """All that are known. The open matches of those who have withdrawn are walkovers."""
        if self.system is System.KNOCKOUT and self.is_drawn:
            return knockout.bracket(self.entrants, self.kept, self.has_consolation)
        withdrawn = withdrawals(self.entrants)
        return [each.after(withdrawn) for each in sorted(self.kept, key=lambda each: each.place)]

    @cached_property
    def standings(self) -> list[standings.Rank]:
        ranked = {
            System.SWISS: standings.swiss,
            System.KNOCKOUT: standings.knockout,
            System.ROUND_ROBIN: standings.round_robin,
        }
        return ranked[self.system](self.entrants, self.pairings)

    @property
    def active(self) -> list[str]:
        ordered = sorted(self.entrants, key=lambda each: each.seed)
        return [each.member for each in ordered if not each.is_withdrawn]

    @property
    def last_round(self) -> int:
        """The last that has been paired."""
        return max((each.place.round for each in self.pairings), default=0)

    @property
    def rounds(self) -> int:
        return max(self.swiss_rounds * (self.system is System.SWISS), self.last_round)

    @property
    def current_round(self) -> int:
        """The first that has a match to be decided, or else the last."""
        undecided = (each.place.round for each in self.pairings if not each.is_decided)
        return min(undecided, default=self.last_round)

    @property
    def is_settled(self) -> bool:
        return all(each.is_decided for each in self.pairings)

    @property
    def is_complete(self) -> bool:
        is_last = self.last_round == self.rounds or len(self.active) < 2
        return self.is_drawn and self.is_settled and is_last

    @property
    def consolation_winner(self) -> str | None:
        final = self.pairings[-1:]
        return next((each.winner for each in final if each.place.is_consolation), None)

    @property
    def misfits(self) -> list[Pairing]:
        """The kept pairings of a knockout to which its results no longer lead."""
        players = {each.place: each.players for each in self.pairings}
        return [each for each in self.kept if players.get(each.place) != each.players]

    def next_pairings(self) -> list[Pairing]:
        """Return the next round of a Swiss, or the whole schedule of a round robin."""
        if self.system is System.SWISS:
            return swiss.pair_round(self.entrants, self.pairings, self.rounds)
        return round_robin.schedule(self.active) if self.system is System.ROUND_ROBIN else []

    def late_pairings(self) -> list[Pairing]:
        """Return matches in a Swiss's last round for its latecomers. One may replace its bye."""
        if self.system is not System.SWISS or self.is_settled:
            return []
        last = [each for each in self.pairings if each.place.round == self.last_round]
        byes = {each.winner: each.place.board for each in last if each.progress is Progress.BYE}
        placed = {player for each in last for player in each.players}
        free: list[str | None] = [each for each in self.active if each not in placed]
        if len(free) % 2:
            free += [each for each in byes if each in self.active]
        met = {frozenset(each.players) for each in self.pairings}
        pairs = [p for p in zip(free[::2], free[1::2], strict=False) if frozenset(p) not in met]
        first = max(each.place.board for each in last) + 1
        return [
            Pairing(Place(self.last_round, byes.get(pair[1], board)), pair)
            for board, pair in enumerate(pairs, first)
        ]

    def late_seed(self, member: str) -> int | None:
        """Return a latecomer's seed. In a knockout it takes a bye away, if it still can."""
        taken = {each.seed for each in self.entrants}
        if self.system is not System.KNOCKOUT or not self.is_drawn:
            return max(taken, default=0) + 1
        for seed in range(1, knockout.size_of(self.entrants) + 1):
            if seed not in taken:
                larger = replace(self, entrants=[*self.entrants, Entrant(member, seed)])
                if not larger.misfits:
                    return seed
        return None
