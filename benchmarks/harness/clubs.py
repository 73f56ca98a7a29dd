"""A club on a running server."""

import random
from datetime import date, timedelta

from triktrak.service.club.joining import found_club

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
