"""A club for tests, on the service alone."""

from dataclasses import replace
from datetime import date

import pytest
from fakes import FakeClock

from triktrak.api.club import ladder, results
from triktrak.api.requests import Paging
from triktrak.rules.errors import TriktrakError
from triktrak.service.club import access, joining
from triktrak.service.core import Caller, Service
from triktrak.service.players import device_of, new_secret
from triktrak.store.club.results import Facts
from triktrak.store.store import Store

DAY = date(2025, 12, 2)


class Person:
    """A browser, which may be a member's."""

    def __init__(self, service):
        self.secret, self._service = new_secret(), service

    @property
    def caller(self):
        anybody, device = Caller(self._service), device_of(self.secret)
        player = anybody.players.owner_of(device) or device
        return replace(anybody, owner=player, player=player)

    @property
    def id(self):
        with access.reading(self.caller) as connection:
            return access.past_or_present(connection, self.caller).id

    def follow(self, link, name=""):
        self.secret = joining.join(self.caller, link, name) or self.secret
        return self


class Club:
    """Olga is its organiser."""

    def __init__(self, database, service=None):
        self.service = service or Service(Store(database), [], FakeClock())
        self.olga = self.stranger().follow(joining.found_club(database, "Tuesdays", False), "Olga")

    def stranger(self):
        return Person(self.service)

    def join(self, *names):
        link = joining.invite(self.olga.caller).secret
        return [self.stranger().follow(link, name) for name in names]

    def ladder(self, rules="backgammon"):
        query = ladder.LadderQuery(rules=rules, limit=1000)
        return {each.name: each for each in ladder.read_ladder(self.olga.caller, query)}

    def scores(self, rules="backgammon"):
        return {name: (each.wins, each.losses) for name, each in self.ladder(rules).items()}

    def results(self, **query):
        return results.read_results(self.olga.caller, results.ResultQuery(**query))

    def log(self):
        return results.read_corrections(self.olga.caller, Paging())[::-1]


def facts(winner, loser, length=5, day=DAY, rules="backgammon"):
    return Facts(day, winner.id, loser.id, length, rules)


def refusal(work, *arguments):
    with pytest.raises(TriktrakError) as raised:
        work(*arguments)
    return raised.value.code
