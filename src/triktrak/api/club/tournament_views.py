"""A tournament as its pages show it."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from ...club.tournaments.pairing import Pairing, Progress
from ...club.tournaments.tournament import System
from ...series.clock import Pace
from ...service.club.results import may_confirm
from ...store.club.members import Member
from ...store.club.tournaments import Play, StoredTournament
from .views import MemberName


class TournamentTermsView(BaseModel):
    name: str
    system: System
    rules: str
    length: int
    consolation_length: int | None
    rounds: int | None
    is_seeded: bool
    clock: Pace | None


class TournamentSummary(BaseModel):
    id: str
    terms: TournamentTermsView
    time: datetime
    stage: Literal["entries", "playing", "complete", "finished"]
    size: int = Field(description="The number of entrants.")
    current_round: int = Field(description="The first that has a match to be decided.")
    rounds: int
    winners: list[MemberName] = Field(description="Those in first place, once it is over.")


class EntrantView(MemberName):
    is_withdrawn: bool
    place: int
    wins: int
    losses: int
    buchholz: int
    sonneborn_berger: int


class PairingView(BaseModel):
    round: int
    board: int
    is_consolation: bool
    players: tuple[str | None, str | None]
    progress: Progress
    winner: str | None = Field(description="It may yet await confirmation.")
    is_online: bool
    table: str | None = Field(description="Where it is being played. Only members are told.")
    may_confirm: bool


class TournamentView(TournamentSummary):
    entrants: list[EntrantView] = Field(description="The leader first.")
    pairings: list[PairingView]
    consolation_winner: str | None
    late_pairings: list[PairingView] = Field(description="What the latecomers could play now.")
    me: str | None = Field(description="The caller's ID as a member.")
    wall: str | None = Field(description="The secret of the wall screen. Only organisers are told.")


def tournament_summary(stored: StoredTournament) -> TournamentSummary:
    tournament, stage = stored.tournament, _stage(stored)
    ranks = tournament.standings if stage in ("complete", "finished") else []
    leaders = [stored.members[each.member] for each in ranks if each.place == 1 and each.wins]
    if tournament.system is System.KNOCKOUT and len(leaders) > 1:  # it ended before its final
        leaders = []
    return TournamentSummary(
        id=stored.id,
        terms=TournamentTermsView(**stored.terms._asdict()),
        time=stored.time,
        stage=stage,
        size=len(tournament.entrants),
        current_round=tournament.current_round,
        rounds=tournament.rounds,
        winners=[MemberName(id=each.id, name=each.name) for each in leaders],
    )


def _stage(stored: StoredTournament) -> Literal["entries", "playing", "complete", "finished"]:
    if stored.is_finished:
        return "finished"
    if not stored.tournament.is_drawn:
        return "entries"
    return "complete" if stored.tournament.is_complete else "playing"


def tournament_view(stored: StoredTournament, me: Member | None) -> TournamentView:
    tournament, active = stored.tournament, set(stored.tournament.active)
    return TournamentView(
        **dict(tournament_summary(stored)),
        entrants=[
            EntrantView(
                id=rank.member,
                name=stored.members[rank.member].name,
                is_withdrawn=rank.member not in active,
                **rank._asdict(),
            )
            for rank in tournament.standings
        ],
        pairings=[_pairing(each, stored.play_at(each.place), me) for each in tournament.pairings],
        consolation_winner=tournament.consolation_winner,
        late_pairings=[_pairing(each, Play(), me) for each in tournament.late_pairings()],
        me=me.id if me else None,
        wall=stored.wall if me and me.is_organiser else None,
    )


def _pairing(pairing: Pairing, play: Play, me: Member | None) -> PairingView:
    result = play.result if pairing.progress is Progress.REPORTED else None
    table = play.table if pairing.progress is Progress.OPEN else None
    return PairingView(
        **pairing.place._asdict(),
        players=pairing.players,
        progress=pairing.progress,
        winner=result.facts.winner if result else pairing.winner,
        is_online=bool(table),
        table=table if me else None,
        may_confirm=bool(me and result and may_confirm(me, result)),
    )
