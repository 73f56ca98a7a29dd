import pytest
from records import read
from tables import Series

from triktrak import Cube
from triktrak.formats.match_files import write_record
from triktrak.rules.game import Colour
from triktrak.rules.variants import BACKGAMMON
from triktrak.series.actions import Action, Kind
from triktrak.series.clock import Pace
from triktrak.series.records import record_of
from triktrak.series.setup import Live


def timed(**terms):
    return Series(bot=None, live=Live(Pace.TOURNAMENT), **terms)


def play_at(series, seconds):
    table = series.table
    play = Action.playing(table.awaited, table.game.position.legal_plays(table.roll)[0])
    return series.do(Kind.PLAY, moves=play.moves, at=1000 * seconds)


def left(series):
    return [series.table.clock.reserves[colour] / 1000 for colour in Colour]


def test_only_what_is_beyond_the_delay_is_charged():
    series = timed(to_points=5)
    assert left(play_at(series, 12)) == [600, 600]
    assert left(play_at(series, 42)) == [600, 582]
    assert not series.table.is_out_of_time(42_000 + 611_999)
    assert series.table.is_out_of_time(42_000 + 612_000)


def test_a_player_with_no_reserve_left_still_has_the_delay():
    table = timed(to_points=5).table
    clock = table.clock.at(612_000, table.awaited)
    assert clock.reserves[table.awaited] == 0
    assert clock.pressed(Action(Kind.PLAY)).deadline(table.awaited) == 612_000 + 12_000


def test_rolling_does_not_renew_the_delay():
    series = play_at(timed(rules=BACKGAMMON, cube=Cube(), to_points=3), 0)
    assert sorted(left(play_at(series.do(Kind.ROLL, at=10_000), 20))) == [352, 360]


def test_offers_that_are_refused_gain_no_time():
    series = timed(to_points=5).do(Kind.RESIGN, points=1, at=11_000).do(Kind.REFUSE, at=12_000)
    assert left(play_at(series, 22)) == [590, 600]


@pytest.mark.parametrize(("terms", "reserves"), [({"to_points": 5}, [592, 600]), ({}, [240, 240])])
def test_a_match_has_one_reserve_and_the_pause_between_games_is_free(terms, reserves):
    series = timed(**terms).do(Kind.RESIGN, points=1, at=20_000).do(Kind.ACCEPT, at=21_000)
    assert left(series.do(Kind.START, at=9_000_000)) == reserves


@pytest.mark.parametrize("loser", Colour)
@pytest.mark.parametrize("beavers", [0, 1, 2])
def test_a_forfeit_while_a_double_is_open_leaves_a_sound_record(loser, beavers):
    series = play_at(timed(rules=BACKGAMMON, cube=Cube(beavers=True)), 0).do(Kind.DOUBLE)
    for _ in range(beavers):
        series.do(Kind.BEAVER)
    table = series.add(Action(Kind.FORFEIT, loser)).table
    assert (table.result, table.game.result.points) == ((loser.other, "leaving"), 2**beavers)
    record = record_of(table)
    assert read(write_record(record, "json")) == record
