from dataclasses import replace

import pytest
from support import position
from tables import Series, white_in_a_race

from triktrak import Roll, TriktrakError
from triktrak.rules.game import Colour
from triktrak.series.actions import Action, Kind
from triktrak.series.autoplay import automatic_job, is_automatic
from triktrak.series.setup import Seat
from triktrak.series.table import TableGame

WHITE, BLACK = Colour


@pytest.mark.parametrize(("bot", "turns_back"), [("casual", 2), (None, 2)])
def test_undo_returns_to_a_persons_choice_with_the_same_dice(bot, turns_back):
    series = Series(bot=bot).play(4)
    plays = series.table.game.plays
    table = series.do(Kind.UNDO).table
    assert table.game.plays == plays[:-turns_back]
    assert table.roll == plays[-turns_back].roll


def test_help_marks_only_its_own_game():
    series = Series().play(2).do(Kind.HINT).do(Kind.UNDO).resign(1).do(Kind.START)
    assert [game.helps for game in series.table.games] == [{Kind.HINT, Kind.UNDO}, set()]


def test_a_series_ends_at_its_total():
    series = Series(to_points=5).resign(4)
    assert (series.table.is_over, series.table.is_unfinished) == (False, True)
    table = series.do(Kind.START).resign(8).table
    assert table.is_over
    assert sum(table.score().values()) == 12


def test_a_series_ends_after_its_games():
    series = Series(to_games=2).resign(8).do(Kind.START)
    assert not series.table.is_over
    assert series.resign(1).table.is_over


@pytest.mark.parametrize(
    ("series", "action", "code"),
    [
        (Series(), Action(Kind.START), "game_in_progress"),
        (Series(), Action(Kind.PLAY, BLACK, moves=((8, 2), (6, 1))), "out_of_turn"),
        (Series(), Action(Kind.PLAY, WHITE, moves=((8, 2),)), "both_dice"),
        (Series(), Action(Kind.PLAY, WHITE, Roll(3, 1), ((8, 3), (6, 1))), "other_dice"),
        (Series(), Action(Kind.RESIGN, WHITE, points=3), "bad_stake"),
        (Series(), Action(Kind.ACCEPT, WHITE), "no_offer"),
        (Series(), Action(Kind.UNDO, WHITE), "nothing_to_undo"),
        (Series(), Action(Kind.FINISH, WHITE), "not_a_race"),
        (Series().do(Kind.RESIGN, points=1), Action(Kind.ACCEPT, WHITE), "out_of_turn"),
        (Series().do(Kind.RESIGN, points=1), Action(Kind.HINT, BLACK), "offer_pending"),
        (Series().resign(1), Action(Kind.UNDO, WHITE), "between_games"),
        (Series(to_games=1).resign(1), Action(Kind.START), "series_over"),
    ],
)
def test_an_action_out_of_place_is_refused(series, action, code):
    with pytest.raises(TriktrakError) as refusal:
        series.table.after(action)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("mine", "least"), [("6:14", 1), ("7:4 6:11", 2), ("13:8 6:7", 4), ("25:5 6:10", 8)]
)
def test_the_bot_refuses_less_than_it_expects(engine, mine, least):
    table = next(s.table for s in map(Series, range(99)) if s.table.roll == Roll(3, 3))
    table = replace(table, games=(TableGame(position(mine, "1:1"), WHITE),))
    assert least in table.game.possible_points
    for points in table.game.possible_points:
        offered = table.after(Action(Kind.RESIGN, WHITE, points=points))
        answer = automatic_job(offered)(engine)
        assert answer.kind is (Kind.ACCEPT if points >= least else Kind.REFUSE)


def test_a_race_is_finished_by_the_engine_only_when_asked(engine):
    series = white_in_a_race()
    assert not is_automatic(series.table)
    turn = len(series.do(Kind.FINISH).table.game.plays)
    while is_automatic(series.table):
        series.add(automatic_job(series.table)(engine))
    assert series.table.game.result.ending
    assert series.table.game.automatic_from == turn


@pytest.mark.parametrize("name", ["x" * 41, "a\0b", "a\x1b[2J", "\u202eoops", "\ud800"])
def test_a_name_is_short_and_plain(name):
    with pytest.raises(TriktrakError, match="no control characters"):
        Seat(name)


def test_a_name_may_be_in_any_script():
    assert Seat("  Анна \n Kővári 👩‍👧 ").name == "Анна Kővári 👩‍👧"
