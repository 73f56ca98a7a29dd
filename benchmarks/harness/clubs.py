"""A club on a running server."""

import random
from datetime import date, timedelta

from triktrak.club.tournaments.pairing import Entrant
from triktrak.club.tournaments.swiss import usual_rounds
from triktrak.club.tournaments.tournament import System
from triktrak.service.club.joining import found_club
from triktrak.service.players import new_secret
from triktrak.store.club import tournaments
from triktrak.store.club.results import Facts, Status, add_result

from .serving import Member


def found(database, url, name="Tuesday Tavla", organiser="Olga"):
    """Found a club, and return its organiser."""
    return joined(url, found_club(database, name, False), organiser)


def joined(url, link, name):
    member = Member(url, name)
    member.post("/club/join", {"secret": link, "name": name})
    member.id = member.get("/club")["me"]["id"]
    return member


def admit(organiser, *names):
    link = organiser.post("/club/invitations")["secret"]
    return [joined(organiser.url, link, name) for name in names]


def old_spreadsheet(names, results):
    """Return ten years of results, in which those who are named first are the stronger."""
    dice, rows = random.Random(1), ["date,winner,loser,length"]
    for number in range(results):
        day = date(2015, 1, 6) + timedelta(weeks=520 * number // results)
        pair = sorted(dice.sample(range(len(names)), 2), reverse=dice.random() < 0.35)
        rows.append(f"{day},{names[pair[0]]},{names[pair[1]]},{dice.choice([3, 5, 7, 11])}")
    return "\n".join(rows).encode()


def add_past_swiss(connection, members):
    """Store a finished Swiss of an even number of members, with all its results."""
    rounds = usual_rounds(len(members))
    terms = tournaments.Terms("Cup", System.SWISS, "backgammon", 5, rounds=rounds)
    key = tournaments.add_tournament(connection, terms, new_secret())
    tournaments.change_tournament(connection, key, is_drawn=True, is_finished=True)
    field = [Entrant(member, seed) for seed, member in enumerate(members, 1)]
    tournaments.save_entrants(connection, key, field)
    for _ in range(rounds):
        for pairing in tournaments.load_tournament(connection, id=key).tournament.next_pairings():
            facts = Facts(date(2025, 1, 7), *pairing.players, terms.length, terms.rules)
            result = add_result(connection, facts, Status.COUNTED)
            tournaments.save_pairings(connection, key, [pairing], result.id)
