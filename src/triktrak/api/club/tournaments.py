"""The club's tournaments."""

from typing import Annotated

from pydantic import BaseModel, Field, StrictBool

from ...club.tournaments.pairing import Place
from ...club.tournaments.tournament import MOST_ROUNDS, System
from ...series.clock import Pace
from ...service.club import tables, tournament_matches, tournaments
from ...service.club.tournament_matches import Meeting
from ...service.core import Caller
from ...store.club.tournaments import Terms
from ..requests import Paging, Request
from ..routing import Routes
from ..seating import Length
from .tournament_views import TournamentSummary, TournamentView, tournament_summary, tournament_view
from .views import Text

route = Routes()

Round = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]


class TournamentQuery(Paging):
    limit: int = Field(20, ge=1, le=50)
    is_finished: bool = False


class TournamentTerms(Request):
    name: str
    system: System = System.SWISS
    rules: str = "backgammon"
    length: Length = 5
    consolation_length: Length | None = Field(None, description="Gives a knockout a consolation.")
    rounds: Round | None = Field(None, description="Of a Swiss. Null leaves one player unbeaten.")
    is_seeded: StrictBool = Field(False, description="By rating; otherwise the draw is by lot.")
    clock: Pace | None = Field(None, description="At its online tables.")


class NamedPairing(Request):
    round: int
    board: int
    is_consolation: StrictBool = False
    players: tuple[Text, Text] = Field(description="The winner first, where one is named.")

    def of(self, tournament: str) -> Meeting:
        return Meeting(tournament, Place(self.round, self.board, self.is_consolation), self.players)


class PairingTable(BaseModel):
    id: str


class TournamentName(BaseModel):
    id: str
    name: str


class ClubTableView(BaseModel):
    is_rated: bool = Field(description="As long as members take any seats that are free.")
    tournament: TournamentName | None


@route("GET", "/club/tables/{key}")
def read_club_table(caller: Caller, key: str) -> ClubTableView:
    """Whether an online table's match counts, and the tournament that it belongs to."""
    is_rated, found = tables.club_table(caller, key)
    tournament = TournamentName(id=found[0], name=found[1]) if found else None
    return ClubTableView(is_rated=is_rated, tournament=tournament)


@route("GET", "/club/tournaments")
def read_tournaments(caller: Caller, query: TournamentQuery) -> list[TournamentSummary]:
    """The latest first."""
    found = tournaments.listing(caller, query.is_finished, query.offset, query.limit)
    return [*map(tournament_summary, found)]


@route("POST", "/club/tournaments", 201)
def create_tournament(caller: Caller, terms: TournamentTerms) -> TournamentView:
    return read_tournament(caller, tournaments.create(caller, Terms(**dict(terms))))


@route("GET", "/club/tournaments/{key}")
def read_tournament(caller: Caller, key: str) -> TournamentView:
    return tournament_view(*tournaments.read(caller, key))


@route("PATCH", "/club/tournaments/{key}")
def change_tournament(caller: Caller, key: str, terms: TournamentTerms) -> None:
    """After the draw, the system, the rules and the seeding must stay as they are."""
    tournaments.change_terms(caller, key, Terms(**dict(terms)))


@route("DELETE", "/club/tournaments/{key}")
def delete_tournament(caller: Caller, key: str) -> None:
    """Its matches stay among the club's results."""
    tournaments.delete(caller, key)


@route("POST", "/club/tournaments/{key}/entrants/{member}")
def enter_tournament(caller: Caller, key: str, member: str) -> None:
    """Enter a member, or bring back one who withdrew. After the draw, only an organiser may."""
    tournaments.enter(caller, key, member)


@route("DELETE", "/club/tournaments/{key}/entrants/{member}")
def withdraw_from_tournament(caller: Caller, key: str, member: str) -> None:
    tournaments.withdraw(caller, key, member)


@route("POST", "/club/tournaments/{key}/rounds/{number}")
def pair_round(caller: Caller, key: str, number: Round) -> None:
    """Make the draw, which is round 1, or pair the next round of a Swiss."""
    tournaments.pair_round(caller, key, number)


@route("DELETE", "/club/tournaments/{key}/rounds/{number}")
def take_back_round(caller: Caller, key: str, number: Round) -> None:
    """Take back the draw, or a round of a Swiss, while none of its matches has a result."""
    tournaments.take_back_round(caller, key, number)


@route("POST", "/club/tournaments/{key}/latecomers")
def pair_latecomers(caller: Caller, key: str) -> None:
    """Add the `late_pairings` to the round that is being played."""
    tournaments.pair_latecomers(caller, key)


@route("POST", "/club/tournaments/{key}/result")
def report_pairing(caller: Caller, key: str, pairing: NamedPairing) -> None:
    """The other player's sending the same confirms it. An organiser's counts, or corrects it."""
    tournament_matches.report(caller, pairing.of(key))


@route("POST", "/club/tournaments/{key}/walkover")
def give_walkover(caller: Caller, key: str, pairing: NamedPairing) -> None:
    tournament_matches.give_walkover(caller, pairing.of(key))


@route("POST", "/club/tournaments/{key}/undo")
def undo_pairing(caller: Caller, key: str, pairing: NamedPairing) -> None:
    """Open a pairing again. Its result is struck out."""
    tournament_matches.undo(caller, pairing.of(key))


@route("POST", "/club/tournaments/{key}/table")
async def open_pairing_table(caller: Caller, key: str, pairing: NamedPairing) -> PairingTable:
    """An invitation for the pairing's two players. Both get the same one."""
    return PairingTable(id=await tournament_matches.open_table(caller, pairing.of(key)))


@route("POST", "/club/tournaments/{key}/finish")
def finish_tournament(caller: Caller, key: str) -> None:
    tournaments.finish(caller, key)


@route("DELETE", "/club/tournaments/{key}/finish")
def reopen_tournament(caller: Caller, key: str) -> None:
    tournaments.reopen(caller, key)


@route("POST", "/club/tournaments/{key}/wall")
def renew_wall(caller: Caller, key: str) -> None:
    """Give the wall screen a new secret. The old one no longer works."""
    tournaments.renew_wall(caller, key)


@route("GET", "/club/walls/{secret}")
def read_wall(caller: Caller, secret: str) -> TournamentView:
    """Whoever has the secret may read this one tournament, even in a private club."""
    return tournament_view(tournaments.read_wall(caller, secret), None)
