import pytest
from records import read
from tables import Series

from triktrak import Roll
from triktrak.formats.match_files import write_record
from triktrak.rules.game import Colour
from triktrak.rules.situation import Situation
from triktrak.series.actions import Action, Due, Kind
from triktrak.series.dice import Dice
from triktrak.series.errors import ConflictError
from triktrak.series.records import people_at, record_of
from triktrak.series.setup import Seat, Setup
from triktrak.series.table import Table

SEATS = {Colour.BLACK: Seat(), Colour.WHITE: Seat(level="expert")}


def playing_on(dice, seed=1):
    start = Situation.read(f"-b---BD-B---eE---c-e----B-:1:-1:-1:{dice}:2:4:0:7:10", "backgammon")
    series = Series()
    series.table, series.log = Table(Setup.playing_on(start, SEATS, Dice.from_seed(seed))), []
    return series.add(Action(Kind.START))


def test_a_match_goes_on_from_its_dice_cube_and_score(repository):
    series = playing_on("65")
    assert (series.table.due, series.table.roll) == (Due.PLAY, Roll(6, 5))
    table = series.resign(4).do(Kind.START).table
    assert table.score() == {Colour.WHITE: 6, Colour.BLACK: 4}
    assert (table.game.first_stakes.match.crawford, table.game.is_set_up) == (True, False)
    assert repository.load(series.save(repository)) == table


def test_without_dice_the_player_may_double_first_and_may_throw_a_double():
    assert playing_on("00").table.cube_choices == [Kind.ROLL, Kind.DOUBLE]
    assert any(playing_on("00", seed).table.roll.is_double for seed in range(30))


def test_a_record_holds_the_finished_games_alone():
    series = playing_on("65").play()
    with pytest.raises(ConflictError):
        record_of(series.table)
    record = record_of(series.resign(2).do(Kind.START).table)
    assert (record.players, people_at(series.table.setup, list(Colour))) == (
        ("triktrak expert", ""),
        (None, ""),
    )
    assert (len(record.games), record.score) == (1, (2, 6))
    assert read(write_record(record, "json")) == record
