"""Coming to a live table and leaving it, with each player on a server of their own."""

from contextlib import AsyncExitStack

import pytest
from fakes import settled

from triktrak.api.views.table import table_view
from triktrak.rules.errors import TriktrakError
from triktrak.rules.game import Cause, Colour
from triktrak.rules.variants import TRIKTRAK
from triktrak.series.actions import Action, Kind
from triktrak.series.dice import Dice
from triktrak.series.setup import Live, Seat, Setup
from triktrak.service import play, seating
from triktrak.service.core import Caller, Service
from triktrak.service.rooms import Room

WHITE, BLACK = Colour
pytestmark = pytest.mark.both_databases


class Person:
    """A player whose service shares only the database and the time with the others."""

    def __init__(self, local, name):
        self.name, self._pages = name, {}
        self.caller = Caller(Service(local.service.store, [], local.service.clock), name, name)

    async def invite(self):
        setup = Setup(TRIKTRAK, dict.fromkeys(Colour, Seat()), Dice("1"), to_points=15)
        await seating.invite(self.caller, setup, Live())
        return setup.id

    async def join(self, key, colour=None):
        return await seating.join(self.caller, key, self.name * 8, self.name, colour)

    async def look(self, key):
        room = await play.visit(self.caller, key)
        await settled(self.caller)
        return room

    async def open(self, key):
        room = await play.visit(self.caller, key)
        page = self._pages[key] = AsyncExitStack()
        await page.enter_async_context(play.attending(self.caller, room))
        await settled(self.caller)
        return room

    async def close(self, key):
        await self._pages.pop(key).aclose()

    async def beat(self):
        rooms = self.caller.service.rooms
        await rooms.catch_up(await rooms.poll(self._pages))
        await rooms.save_presences(self._pages)

    async def do(self, key, kind, colour, **details):
        version = (await self.look(key)).table.version
        await play.act(self.caller, key, version, Action(kind, colour, **details))


async def seated(local):
    ann, bo = Person(local, "aa"), Person(local, "bb")
    await ann.join(key := await ann.invite(), WHITE)
    await bo.join(key)
    return {WHITE: ann, BLACK: bo}, key


async def refusal(work):
    with pytest.raises(TriktrakError) as caught:
        await work
    return caught.value.code


def test_play_starts_when_both_are_there_and_not_a_moment_after_one_has_gone(run):
    async def scenario(local):
        ann, bo = Person(local, "aa"), Person(local, "bb")
        await ann.join(key := await ann.invite())
        await ann.open(key)
        await ann.close(key)
        await bo.open(key)
        await bo.join(key)
        await bo.close(key)
        assert not (await ann.open(key)).table.games
        assert (await bo.open(key)).table.games

    run(scenario)


def test_a_guest_gives_back_the_seat_and_the_salt_and_the_host_deletes_the_table(run):
    async def scenario(local):
        ann, bo, cy = (Person(local, name) for name in ("aa", "bb", "cc"))
        await bo.join(key := await ann.invite(), BLACK)
        local.service.clock.seconds += 20
        await ann.join(key)
        await play.delete(bo.caller, key)
        assert await refusal(play.delete(bo.caller, key)) == "no_such_game"
        table = (await ann.look(key)).table
        assert (table.free_seats, table.setup.seats[BLACK].name) == ([BLACK], "")
        await cy.join(key)
        setup = local.series.load(key).setup
        assert (setup.dice.salts, setup.seats[BLACK].name) == (("aa" * 8, "cc" * 8), "cc")
        assert [len(each.caller.series.games()) for each in (ann, bo, cy)] == [1, 0, 1]

        await bo.join(key := await ann.invite())  # a host need not have a seat
        await play.delete(ann.caller, key)
        assert await refusal(bo.look(key)) == "no_such_game"

    run(scenario)


@pytest.mark.parametrize("moment", ["own turn", "their turn", "between games"])
def test_a_win_is_claimed_whoever_is_to_act_unless_the_other_is_back(run, moment):
    async def scenario(local):
        people, key = await seated(local)
        mover = (await people[WHITE].look(key)).table.awaited
        if moment == "between games":
            await people[mover].do(key, Kind.RESIGN, mover, points=1)
            await people[mover.other].do(key, Kind.ACCEPT, mover.other)
        own = mover.other if moment == "their turn" else mover
        stayer, leaver = people[own], people[own.other]
        room = await stayer.open(key)

        async def wait(seconds):
            local.service.clock.seconds += seconds
            await stayer.beat()
            return room.may_claim(own)

        assert [await wait(119), await wait(1)] == [False, True]
        await leaver.open(key)
        assert await refusal(play.claim(stayer.caller, key, room.table.version, own)) == "not_away"
        await leaver.close(key)
        assert await wait(120)
        await play.claim(stayer.caller, key, room.table.version, own)
        assert (room.table.result, await wait(120)) == ((own, Cause.CLAIM), False)

    run(scenario)


def test_a_rematch_is_followed_from_another_server_and_waits_for_who_offered_it(run):
    async def scenario(local):
        people, key = await seated(local)
        (ann, bo), cy = people.values(), Person(local, "cc")
        await bo.do(key, Kind.FORFEIT, BLACK)
        watched = await cy.open(key)

        async def offer():
            await ann.join(again := (await seating.rematch(ann.caller, key)).table.setup.id)
            await cy.beat()
            assert watched.rematch == (again, "aa", False)
            return again

        declined = await offer()
        await seating.call_off_rematch(bo.caller, key)
        await cy.beat()
        assert (watched.rematch, await refusal(ann.look(declined))) == (None, "no_such_game")

        await ann.open(key)
        again = await offer()
        await ann.close(key)
        assert not (await bo.join(again)).table.games
        await cy.beat()
        assert watched.rematch == (again, "aa", True)
        assert (await ann.open(again)).table.games

    run(scenario)


def test_a_game_is_described_once_for_both_players_however_many_tables_change_at_once(run):
    async def scenario(caller):
        seats = dict.fromkeys(Colour, Seat())
        room = await seating.open_table(caller, Setup(TRIKTRAK, seats, Dice("1")))
        rooms = [Room(room.table) for _ in range(1000)]
        first = [table_view(caller, each).game for each in rooms]
        assert table_view(caller, rooms[0]).game is first[0]
        chosen = room.table.game.position.legal_plays(room.table.roll)[0]
        rooms[0].table = room.table.after(Action.playing(room.table.awaited, chosen))
        assert len(table_view(caller, rooms[0]).game.turns) == 1
        assert table_view(caller, rooms[0], turns_left_out=1).game.turns == []

    run(scenario)
