"""A tournament's matches: their results, walkovers and online tables."""

from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sa

from ...club.tournaments.pairing import Pairing, Place, Progress
from ...rules.cube import Cube
from ...rules.variants import find_ruleset
from ...series.dice import Dice
from ...series.errors import ConflictError
from ...series.setup import Live, Setup, agreed_cube
from ...store.club import members, tournaments
from ...store.club.members import Member
from ...store.club.results import Facts, Result, Status, results_like
from ...store.club.tournaments import StoredTournament
from .. import play, seating
from ..core import Caller
from ..errors import ForbiddenError
from . import access, results
from .tournaments import changing, close_table


class Meeting(NamedTuple):
    """A pairing as somebody saw it. It may have been paired anew since."""

    tournament: str
    place: Place
    players: tuple[str, str]  # the winner first, where there is one


def _find(stored: StoredTournament, me: Member, meeting: Meeting) -> Pairing:
    if not (me.is_organiser or me.id in meeting.players):
        raise ForbiddenError("not_your_result")
    for pairing in stored.tournament.pairings:
        if pairing.place == meeting.place and set(pairing.players) == set(meeting.players):
            return pairing
    raise ConflictError("pairing_changed")


def report(caller: Caller, meeting: Meeting) -> None:
    """Say who won. The other player confirms it by saying the same. An organiser corrects it."""
    with changing(caller, meeting.tournament, by_organiser=False) as (connection, me, stored):
        pairing, (winner, loser) = _find(stored, me, meeting), meeting.players
        so_far = stored.play_at(pairing.place)
        if pairing.progress is Progress.WALKOVER:
            access.organiser(connection, caller)
        if not (result := so_far.result):
            if not close_table(connection, caller, so_far):
                raise ConflictError("being_played")
            day, terms = caller.service.clock.now().astimezone().date(), stored.terms
            game = find_ruleset(terms.rules).game
            facts = Facts(day, winner, loser, terms.length_at(pairing.place), game)
            result = _entered_apart(connection, facts) or results.add(connection, caller, me, facts)
            opened = Pairing(pairing.place, pairing.players)
            tournaments.save_pairings(connection, stored.id, [opened], result.id)
        if result.facts.winner != winner and not me.is_organiser:
            raise ConflictError("results_differ")
        if result.facts.winner != winner or results.may_confirm(me, result):
            facts = result.facts._replace(winner=winner, loser=loser)
            results.amend(connection, me, result, facts, Status.COUNTED)


def _entered_apart(connection: sa.Connection, facts: Facts) -> Result | None:
    """Return the same result if it awaits confirmation on the club's own page of results."""
    waiting = (each for each in results_like(connection, facts) if each.state is Status.PENDING)
    return next((each for each in waiting if not tournaments.pairing_of(connection, each)), None)


def give_walkover(caller: Caller, meeting: Meeting) -> None:
    """Let a player win without playing. It is not rated."""
    with changing(caller, meeting.tournament) as (connection, me, stored):
        pairing = _clear(connection, caller, me, stored, meeting)
        given = replace(pairing, progress=Progress.WALKOVER, winner=meeting.players[0])
        tournaments.save_pairings(connection, stored.id, [given])


def undo(caller: Caller, meeting: Meeting) -> None:
    """Open a pairing again. A player may do so only while its result awaits confirmation."""
    with changing(caller, meeting.tournament, by_organiser=False) as (connection, me, stored):
        if _find(stored, me, meeting).progress is not Progress.REPORTED:
            access.organiser(connection, caller)
        pairing = _clear(connection, caller, me, stored, meeting)
        tournaments.save_pairings(connection, stored.id, [pairing])


def _clear(
    connection: sa.Connection,
    caller: Caller,
    me: Member,
    stored: StoredTournament,
    meeting: Meeting,
) -> Pairing:
    """Strike out a pairing's result or let go of its table, and return it as an open one."""
    pairing = _find(stored, me, meeting)
    so_far, opened = stored.play_at(pairing.place), Pairing(pairing.place, pairing.players)
    close_table(connection, caller, so_far)
    tournaments.save_pairings(connection, stored.id, [opened])
    if result := so_far.result:
        results.amend(connection, me, result, result.facts, Status.STRUCK)
    return opened


async def open_table(caller: Caller, meeting: Meeting) -> str:
    """Return the ID of a pairing's online table. Both players get the same one."""
    call = caller.service.store.call
    if isinstance(found := await call(_table_or_setup, caller, meeting), str):
        return found
    await seating.invite(caller, found, found.live)
    agreed = None
    try:
        agreed = await call(_table_or_setup, caller, meeting, found.id)
    finally:
        if agreed != found.id:  # the other player was quicker, or the pairing has changed
            await play.close_invitation(caller, found.id)
    assert isinstance(agreed, str)
    return agreed


def _table_or_setup(caller: Caller, meeting: Meeting, opened: str | None = None) -> str | Setup:
    """Return a pairing's table. If it has none, take one just `opened`, or describe a new one."""
    with changing(caller, meeting.tournament, by_organiser=False) as (connection, me, stored):
        if me.id not in meeting.players:
            raise ForbiddenError("not_your_seat")
        if (pairing := _find(stored, me, meeting)).progress is not Progress.OPEN:
            raise ConflictError("pairing_changed")
        if table := stored.play_at(pairing.place).table:
            return table
        if opened:
            tournaments.save_pairings(connection, stored.id, [pairing], table=opened)
            return opened
        guests = []
        for key in meeting.players:
            if not members.has_device(connection, key):
                raise ConflictError("has_no_device", name=stored.members[key].name)
            guests += members.players_of(connection, key)
        terms, rules = stored.terms, find_ruleset(stored.terms.rules)
        return Setup(
            rules,
            {},
            Dice.from_seed(None),
            terms.length_at(pairing.place),
            cube=agreed_cube(rules, None, Cube(), 0),
            live=Live(terms.clock, guests=tuple(guests)),
        )
