"""Running a tournament: its terms, its entrants, its draw and its rounds."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from ...club.names import checked_name
from ...club.tournaments import round_robin
from ...club.tournaments.pairing import Entrant, Progress
from ...club.tournaments.swiss import usual_rounds
from ...club.tournaments.tournament import MOST_ENTRANTS, System
from ...rules.variants import find_ruleset
from ...series.errors import ConflictError
from ...store.club import ladder, tournaments
from ...store.club.members import Member
from ...store.club.tournaments import StoredTournament, Terms
from .. import limits
from ..core import Caller
from ..errors import BusyError
from . import access

# A wall's link is typed with a television's remote control. These give 51 bits, and spell no word.
_WALL_LETTERS, _WALL_LENGTH = "bcdfghjkmnpqrstvwxz", 12


def read(caller: Caller, key: str) -> tuple[StoredTournament, Member | None]:
    with access.reading(caller) as connection:
        me = access.reader(connection, caller)
        return tournaments.load_tournament(connection, id=key), me


def read_wall(caller: Caller, secret: str) -> StoredTournament:
    with access.reading(caller) as connection:
        return tournaments.load_tournament(connection, wall=secret.lower())


def listing(caller: Caller, is_finished: bool, offset: int, limit: int) -> list[StoredTournament]:
    with access.reading(caller) as connection:
        access.reader(connection, caller)
        return tournaments.list_tournaments(connection, is_finished, offset, limit)


@contextmanager
def changing(
    caller: Caller, key: str, by_organiser: bool = True
) -> Iterator[tuple[sa.Connection, Member, StoredTournament]]:
    """Open a change of an unfinished tournament. It is refused if it would break a bracket."""
    with access.writing(caller) as connection:
        me = (access.organiser if by_organiser else access.member)(connection, caller)
        if (stored := tournaments.load_tournament(connection, id=key)).is_finished:
            raise ConflictError("tournament_finished")
        # What follows may rest on someone's having gone, so their readmission must not undo that.
        field = stored.tournament.entrants
        gone = [each for each in field if not stored.members[each.member].is_active]
        tournaments.save_entrants(connection, key, gone)
        yield connection, me, stored
        tournaments.check_bracket(connection, key)


def create(caller: Caller, terms: Terms) -> str:
    with access.writing(caller) as connection:
        access.organiser(connection, caller)
        _check_room(connection)
        if caller.charge:
            caller.charge(limits.BYTES_OF_A_TABLE)
        return tournaments.add_tournament(connection, _checked(terms), _new_wall())


def _new_wall() -> str:
    return "".join(secrets.choice(_WALL_LETTERS) for _ in range(_WALL_LENGTH))


def _check_room(connection: sa.Connection) -> None:
    if tournaments.count_unfinished(connection) >= limits.UNFINISHED_TOURNAMENTS:
        raise BusyError("too_many_tournaments", limit=limits.UNFINISHED_TOURNAMENTS)


def _checked(terms: Terms) -> Terms:
    return terms._replace(
        name=checked_name(terms.name),
        rules=find_ruleset(terms.rules).name,
        consolation_length=terms.consolation_length if terms.system is System.KNOCKOUT else None,
        rounds=terms.rounds if terms.system is System.SWISS else None,
    )


def change_terms(caller: Caller, key: str, terms: Terms) -> None:
    """After the draw, the system and the game stay. A new length is for matches still to come."""
    with changing(caller, key) as (connection, _, stored):
        terms, old, tournament = _checked(terms), stored.terms, stored.tournament
        _check_size(terms.system, len(tournament.entrants))
        if tournament.is_drawn:
            if (terms.system, terms.rules, terms.is_seeded) != (
                old.system,
                old.rules,
                old.is_seeded,
            ):
                raise ConflictError("already_drawn")
            terms = terms._replace(rounds=terms.rounds or old.rounds)
            if terms.rounds and terms.rounds < tournament.last_round:
                raise ConflictError("round_is_paired", round=tournament.last_round)
        tournaments.change_tournament(connection, key, **terms._asdict())


def _check_size(system: System, entrants: int) -> None:
    if entrants > MOST_ENTRANTS[system]:
        raise ConflictError("too_many_entrants", limit=MOST_ENTRANTS[system])


def enter(caller: Caller, key: str, member: str) -> None:
    """Enter a member, or bring back one who withdrew. Until the draw, anyone may enter alone."""
    with changing(caller, key, by_organiser=False) as (connection, me, stored):
        tournament = stored.tournament
        if member != me.id or tournament.is_drawn:
            access.organiser(connection, caller)
        access.present_member(connection, member)
        if known := [each for each in tournament.entrants if each.member == member]:
            tournaments.save_entrants(connection, key, [known[0]._replace(withdrawal=None)])
            return
        _check_size(tournament.system, len(tournament.entrants) + 1)
        if not (seed := tournament.late_seed(member)):
            raise ConflictError("draw_is_full")
        tournaments.save_entrants(connection, key, [Entrant(member, seed)])
        if tournament.is_drawn and tournament.system is System.ROUND_ROBIN:
            _reschedule(connection, stored, member)


def _reschedule(connection: sa.Connection, stored: StoredTournament, latecomer: str) -> None:
    old = stored.tournament.kept
    begun = {e.place.round for e in old if e.is_decided or any(stored.play_at(e.place))}
    new = round_robin.extended([*stored.members, latecomer], old, begun)
    tournaments.drop_pairings(connection, stored.id, set(old) - set(new))
    tournaments.save_pairings(connection, stored.id, set(new) - set(old))


def withdraw(caller: Caller, key: str, member: str) -> None:
    """Take a player out. After the draw their results stay, and their open matches are lost."""
    with changing(caller, key, by_organiser=False) as (connection, me, stored):
        if member != me.id:
            access.organiser(connection, caller)
        if not (tournament := stored.tournament).is_drawn:
            tournaments.drop_entrants(connection, key, [member])
        elif member in tournament.active:
            [entrant] = (each for each in tournament.entrants if each.member == member)
            number = tournaments.next_withdrawal(tournament.entrants)
            tournaments.save_entrants(connection, key, [entrant._replace(withdrawal=number)])
            # A match that goes on at a table no longer belongs to the tournament.
            own = (each for each in tournament.kept if member in each.players)
            for pairing in (each for each in own if stored.play_at(each.place).table):
                close_table(connection, caller, stored.play_at(pairing.place))
                tournaments.save_pairings(connection, key, [pairing])


def close_table(connection: sa.Connection, caller: Caller, play: tournaments.Play) -> bool:
    return tournaments.close_table(caller.service.store.database, connection, play)


def pair_round(caller: Caller, key: str, number: int) -> None:
    """Make the draw, which is round 1, or pair a Swiss's next round. Asking twice does it once."""
    ladder.bring_up_to_date(caller.service.store.database)
    with changing(caller, key) as (connection, _, stored):
        if number <= (tournament := stored.tournament).last_round:
            return
        if len(tournament.active) < 2:
            raise ConflictError("too_few_entrants")
        if not tournament.is_drawn:
            _draw(connection, stored)
            tournament = tournaments.load_tournament(connection, id=key).tournament
        elif tournament.last_round == tournament.rounds:
            raise ConflictError("no_more_rounds")
        elif waiting := [each for each in tournament.pairings if not each.is_decided]:
            raise ConflictError("round_not_over", **stored.names(waiting[0]))
        # The new round rests on these walkovers, so they must stay if the player comes back.
        walkovers = [each for each in tournament.pairings if each.progress is Progress.WALKOVER]
        tournaments.save_pairings(connection, key, walkovers + tournament.next_pairings())


def _draw(connection: sa.Connection, stored: StoredTournament) -> None:
    terms, players = stored.terms, stored.tournament.active
    secrets.SystemRandom().shuffle(players)
    if terms.is_seeded:
        known = ladder.standings_of(connection, find_ruleset(terms.rules).game, players)
        players.sort(key=lambda player: -known[player].rating)
    field = [Entrant(player, seed) for seed, player in enumerate(players, 1)]
    tournaments.drop_entrants(connection, stored.id, stored.members)
    tournaments.save_entrants(connection, stored.id, field)
    rounds = terms.rounds or usual_rounds(len(field)) if terms.system is System.SWISS else None
    tournaments.change_tournament(connection, stored.id, is_drawn=True, rounds=rounds)


def pair_latecomers(caller: Caller, key: str) -> None:
    with changing(caller, key) as (connection, _, stored):
        tournaments.save_pairings(connection, key, stored.tournament.late_pairings())


def take_back_round(caller: Caller, key: str, number: int) -> None:
    """Unpair a Swiss from some round on, unless it has begun. Round 1 is any system's draw."""
    with changing(caller, key) as (connection, _, stored):
        if number > 1 and stored.terms.system is not System.SWISS:
            raise ConflictError("already_drawn")
        later = [each for each in stored.tournament.kept if each.place.round >= number]
        for pairing in later:
            play = stored.play_at(pairing.place)
            if play.result or not close_table(connection, caller, play):
                raise ConflictError("later_match", **stored.names(pairing))
        tournaments.drop_pairings(connection, key, later)
        if number == 1:
            tournaments.change_tournament(connection, key, is_drawn=False)
            withdrawn = set(stored.members).difference(stored.tournament.active)
            tournaments.drop_entrants(connection, key, withdrawn)


def finish(caller: Caller, key: str) -> None:
    """Close a tournament as it stands, even with matches unplayed."""
    with changing(caller, key) as (connection, _, stored):
        if not stored.tournament.is_drawn:
            raise ConflictError("not_drawn")
        tournaments.change_tournament(connection, key, is_finished=True)


@contextmanager
def _managing(caller: Caller, key: str) -> Iterator[sa.Connection]:
    """Open a change that a finished tournament allows too."""
    with access.writing(caller) as connection:
        access.organiser(connection, caller)
        tournaments.load_tournament(connection, id=key)
        yield connection


def reopen(caller: Caller, key: str) -> None:
    with _managing(caller, key) as connection:
        _check_room(connection)
        tournaments.change_tournament(connection, key, is_finished=False)


def renew_wall(caller: Caller, key: str) -> None:
    with _managing(caller, key) as connection:
        tournaments.change_tournament(connection, key, wall=_new_wall())


def delete(caller: Caller, key: str) -> None:
    """Forget a tournament. Its matches stay among the club's results."""
    with _managing(caller, key) as connection:
        tournaments.delete_tournament(connection, key)
