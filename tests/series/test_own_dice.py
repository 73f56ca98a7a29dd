"""A table whose players throw real dice."""

from dataclasses import replace

import pytest
from fakes import PipCounter
from tables import Series

from triktrak import Cube, Roll
from triktrak.rules.errors import InvalidOptionError
from triktrak.rules.game import Colour
from triktrak.rules.variants import BACKGAMMON, RULESETS
from triktrak.series.actions import Action, Due, Kind
from triktrak.series.autoplay import automatic_job, is_automatic
from triktrak.series.errors import ConflictError
from triktrak.series.records import record_of

WHITE, BLACK = Colour


def own(rules=BACKGAMMON, **terms):
    return Series(rules=rules, own_dice=True, **terms)


def throw(series, *throws):
    for dice in throws:
        series.do(Kind.THROW, dice=dice)
    return series.table


def test_the_opening_dice_choose_the_starter_and_ties_turn_the_cube():
    series = own(cube=Cube(), automatic_doubles=2)
    assert throw(series, (4, 4)).due is Due.OPENING
    table = throw(series, (1, 3))
    assert (table.awaited, table.roll, table.game.stakes.value) == (BLACK, Roll(3, 1), 2)
    assert table.opening(1) == [(4, 4), (1, 3)] and is_automatic(table)


def test_the_bot_waits_for_its_dice_and_nobody_may_act_for_it():
    series = own()
    throw(series, (3, 1))
    with pytest.raises(ConflictError, match="no dice"):
        throw(series, (6, 6))
    table = series.play().table
    assert (table.awaited, table.due, is_automatic(table)) == (BLACK, Due.THROW, False)
    for kind in (Kind.PLAY, Kind.RESIGN, Kind.DOUBLE, Kind.HINT):
        with pytest.raises(ConflictError, match="enter the dice"):
            table.after(Action(kind, BLACK, points=1))
    assert automatic_job(throw(series, (6, 6)))(PipCounter()).roll == Roll(6, 6)


def test_wrong_dice_are_taken_back_as_far_as_the_opening():
    series = own()
    throw(series, (3, 1))
    throw(series.play(), (6, 6))
    series.play()
    dues = [series.add(Action(Kind.UNDO, WHITE)).table.due for _ in range(3)]
    assert dues == [Due.THROW, Due.PLAY, Due.OPENING]
    assert throw(series, (2, 5)).awaited is BLACK


@pytest.mark.parametrize("name", RULESETS)
def test_every_game_is_stored_and_its_record_claims_no_seal(name, repository):
    series = own(RULESETS[name], to_games=2)
    for _ in range(2):
        while series.table.due is not Due.PLAY:
            throw(series, (5, 2))
        throw(series.play(), (2, 1))
        series.resign(1)
        if not series.table.is_over:
            series.add(Action(Kind.START))
    assert repository.load(series.save(repository)) == series.table
    record = record_of(series.table)
    assert record.dice is None and [game.plays[0].roll for game in record.games] == [Roll(5, 2)] * 2


@pytest.mark.parametrize("term", ["awaits_salt", "is_repeat"])
def test_they_cannot_be_sealed_or_played_again(term):
    with pytest.raises(InvalidOptionError, match="own dice"):
        replace(own().table.setup, **{term: True})
