"""Games with days for each move. No player stays at the table, or on the same server."""

import pytest
import sqlalchemy as sa
from fakes import settled

from triktrak import Cube
from triktrak.api.turns import list_own_turns, list_turns
from triktrak.api.views.board import stacks
from triktrak.rules.errors import TriktrakError
from triktrak.rules.game import Cause, Colour
from triktrak.rules.variants import BACKGAMMON, RULESETS
from triktrak.series.actions import Action, Due, Kind
from triktrak.series.clock import DAY, Pace
from triktrak.series.dice import Dice
from triktrak.series.setup import Live, Seat, Setup
from triktrak.series.waiting import last_choice
from triktrak.service import play, seating, turns
from triktrak.service.core import Caller, Service
from triktrak.store.club.members import add_member, attach_player
from triktrak.store.club.schema import results
from triktrak.store.players import enrol
from triktrak.store.schema import actions, series
from triktrak.store.series import SeriesRepository

WHITE, BLACK = Colour
HOUR = DAY // 24


class Servers:
    """Every call goes to a new server, which knows only the database and the time."""

    def __init__(self, local):
        self.store, self.clock = local.service.store, local.service.clock
        self.series, self.database = local.series, self.store.database
        self.clock.seconds = 1

    def __call__(self, name=""):
        return Caller(Service(self.store, [], self.clock), name, name)

    def wait(self, milliseconds):
        self.clock.seconds += milliseconds / 1000

    async def join(self, name, key, colour=None):
        await seating.join(caller := self(name), key, name * 8, name, colour)
        await settled(caller)

    async def invite(self, pace=Pace.THREE_DAYS, rules=BACKGAMMON, host="aa", **terms):
        setup = Setup(rules, dict.fromkeys(Colour, Seat()), Dice("1"), **terms or {"to_points": 5})
        await seating.invite(self(host), setup, Live(pace, is_public=True))
        await self.join(host, setup.id, WHITE)
        return setup.id

    async def begin(self, *arguments, **terms):
        await self.join("bb", key := await self.invite(*arguments, **terms))
        return key

    async def do(self, key, kind=Kind.PLAY, **details):
        """Act for whoever is awaited, and return the table once nothing more follows by itself."""
        table = self.series.load(key)
        action = Action(kind, table.awaited, **details)
        if kind is Kind.PLAY:
            action = Action.playing(table.awaited, table.game.position.legal_plays(table.roll)[0])
        await play.act(caller := self(table.holders[table.awaited]), key, table.version, action)
        await settled(caller)
        return self.series.load(key)

    def left(self, key):
        return next(each.time_left for each in list_turns(self("aa")) if each.id == key)

    async def sweep(self, count=1):
        callers = [self() for _ in range(count)]
        for caller in callers:
            await turns.attend_to_overdue(caller.service)
        for caller in callers:
            await settled(caller)


@pytest.fixture
def slowly(run):
    return lambda scenario: run(lambda local: scenario(Servers(local)))


@pytest.mark.both_databases
def test_an_invitation_outlasts_its_host_and_nobody_is_away(slowly):
    async def scenario(at):
        key, quick = await at.invite(), await at.invite(Pace.CASUAL)
        assert [each.setup.id for each in seating.lobby(at("cc"))] == [quick, key]
        at.wait(10 * DAY)
        assert [each.setup.id for each in seating.lobby(at("cc"))] == [key]
        await at.join("bb", key)
        assert at.left(key) == 3 * DAY
        at.wait(2 * DAY)
        room = await play.visit(at("bb"), key)
        assert (room.away, seating.lobby(at("cc"))) == ({}, [])
        with pytest.raises(TriktrakError) as refusal:
            await play.claim(at("bb"), key, room.table.version, BLACK)
        assert refusal.value.code == "not_away"

    slowly(scenario)


def test_each_move_has_its_days_and_neither_rolling_nor_offers_put_it_off(slowly):
    async def scenario(at):
        key = await at.begin(Pace.ONE_DAY, cube=Cube(), to_points=5)

        async def left_after(kind, **details):
            at.wait(5 * HOUR)
            await at.do(key, kind, **details)
            return at.left(key) / HOUR

        assert [await left_after(kind) for kind in (Kind.PLAY, Kind.ROLL)] == [24, 19]
        for after_refusal in (24, 19, 14):
            assert await left_after(Kind.RESIGN, points=1) == 24
            assert await left_after(Kind.REFUSE) == after_refusal
        assert [await left_after(kind) for kind in (Kind.PLAY, Kind.DOUBLE, Kind.TAKE)] == [24] * 3

    slowly(scenario)


@pytest.mark.both_databases
@pytest.mark.parametrize(("pace", "time"), [(Pace.SEVEN_DAYS, 7 * DAY), (Pace.TOURNAMENT, 612_000)])
def test_time_runs_out_once_with_nobody_there(slowly, monkeypatch, pace, time):
    async def scenario(at):
        table = at.series.load(key := await at.begin(pace))
        at.wait(time - 1000)
        with monkeypatch.context() as patch:
            patch.delattr(SeriesRepository, "load")
            await at.sweep()
            assert at.left(key) == 1000
        at.wait(1000)
        await at.sweep(count=2)
        [listing] = at("aa").series.games()
        assert listing.series_result == (table.awaited.other, Cause.TIME)
        assert at.series.load(key).version == table.version + 1
        assert [list_turns(at(name)) + list_own_turns(at(name)) for name in ("aa", "bb")] == [
            [],
            [],
        ]

    slowly(scenario)


def test_a_loss_on_time_is_a_result_of_the_club(slowly):
    async def scenario(at):
        with at.database.writing() as connection:
            members = {name: add_member(connection, name) for name in ("aa", "bb")}
            for name, member in members.items():
                enrol(at.database, connection, name)
                attach_player(connection, member, name)
        table = at.series.load(await at.begin())
        at.wait(3 * DAY)
        await at.sweep(count=2)
        [result] = at.database.rows(results.select())
        assert (result["loser"], result["length"]) == (members[table.holders[table.awaited]].id, 5)

    slowly(scenario)


@pytest.mark.parametrize("rules", ["backgammon", "tavli"])
def test_every_visit_has_a_choice_and_the_list_shows_the_board(slowly, rules):
    async def scenario(at):
        key = await at.begin(rules=RULESETS[rules], to_games=2)
        callers, table, forced = {WHITE: at("aa"), BLACK: at("bb")}, at.series.load(key), 0
        while not table.is_over:
            own, game, number = table.awaited, table.game, len(table.games)
            [listed] = list_turns(callers[own])
            assert (listed.is_own_turn, listed.due, table.forced_play) == (True, Due.PLAY, None)
            assert (listed.number, listed.stacks) == (number, stacks(game.position, own))
            assert (listed.score, list_own_turns(callers[own.other])) == (table.score(), [])
            action = Action.playing(own, game.position.legal_plays(table.roll)[0])
            room = await play.act(callers[own], key, table.version, action)
            await settled(callers[own])
            forced, table = forced + room.table.version - table.version - 1, room.table
            assert last_choice(table, own) == (number, len(game.plays) + 1)
        assert len(table.games) == 2 < forced

    slowly(scenario)


@pytest.mark.both_databases
def test_what_a_crash_or_an_upgrade_has_left_undone_is_made_up(slowly):
    async def scenario(at):
        crashed, old, damaged = [await at.begin() for _ in range(3)]
        table = await at.do(crashed, Kind.RESIGN, points=1)
        accepting = Action(Kind.ACCEPT, table.awaited, at=at.clock.uptime())
        at.series.save((table.after(accepting), [accepting]))
        with at.database.writing() as connection:
            upgraded = series.update().where(series.c.id.in_([old, damaged]))
            connection.execute(upgraded.values(awaited=None, turn=None, deadline=0))
            connection.execute(actions.delete().filter_by(series=damaged, number=2))
        await at.sweep()
        listed = {each.id: (each.number, each.time_left) for each in list_turns(at("aa"))}
        assert listed == {crashed: (2, 3 * DAY), old: (1, 3 * DAY), damaged: (1, None)}

    slowly(scenario)


@pytest.mark.both_databases
def test_own_turns_come_first_and_the_most_urgent_first(slowly):
    async def scenario(at):
        keys = [await at.begin(pace) for pace in (None, Pace.THREE_DAYS, Pace.ONE_DAY)]
        at.wait(HOUR)
        moved, invitation = await at.begin(Pace.ONE_DAY), await at.invite()
        for key, wanted in {**dict.fromkeys(keys, WHITE), moved: BLACK}.items():
            if at.series.load(key).awaited is not wanted:
                await at.do(key)
        assert [each.id for each in list_turns(at("aa"))] == [*keys[::-1], moved, invitation]
        assert [list_own_turns(at(name)) for name in ("aa", "bb", "cc")] == [
            keys[::-1],
            [moved],
            [],
        ]

    slowly(scenario)


@pytest.mark.both_databases
def test_a_rematch_waits_in_the_list_of_a_player_who_is_absent(slowly):
    async def scenario(at):
        await at.do(key := await at.begin(), Kind.FORFEIT)

        async def offer():
            await at.join("aa", again := (await seating.rematch(at("aa"), key)).table.setup.id)
            at.wait(20 * DAY)
            [listed] = list_turns(at("bb"))
            assert (listed.id, listed.go_to, list_own_turns(at("bb"))) == (again, key, [again])
            return again

        await offer()
        await seating.call_off_rematch(at("bb"), key)
        assert list_turns(at("aa")) == list_turns(at("bb")) == []
        await at.join("bb", again := await offer())
        assert at.left(again) == 3 * DAY

    slowly(scenario)


def test_no_query_of_the_lists_or_the_deadlines_reads_a_whole_table(slowly):
    async def scenario(at):
        await at.begin()
        asked = []

        def note(_connection, _cursor, statement, parameters, *_):
            asked.append((statement, parameters))

        sa.event.listen(sa.Engine, "before_cursor_execute", note)
        try:
            list_turns(at("aa")), list_own_turns(at("aa")), await at.sweep()
        finally:
            sa.event.remove(sa.Engine, "before_cursor_execute", note)
        with at.database.reading() as connection:
            plans = [
                [row[-1] for row in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values)]
                for sql, values in asked
                if "FROM series" in sql
            ]
        assert len(plans) == 3
        assert [step for plan in plans for step in plan if step.startswith("SCAN")] == []

    slowly(scenario)
