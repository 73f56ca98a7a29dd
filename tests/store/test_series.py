from dataclasses import replace

import pytest
from tables import Series

from triktrak import TriktrakError
from triktrak.rules.game import Colour, Result
from triktrak.series.actions import Kind
from triktrak.store.series import DamagedGame


def long_series():
    series = Series(name="Robert'); DROP TABLE series;--", to_points=99)
    series.play_until(lambda table: table.game.result).do(Kind.START).play(3).do(Kind.HINT)
    return series.resign(2).do(Kind.START).play(9).do(Kind.UNDO).do(Kind.RESIGN, points=1)


@pytest.mark.both_databases
def test_a_series_is_kept_whole(repository):
    series = long_series()
    loaded = repository.load(series.save(repository))
    assert loaded == series.table
    assert [play.steps for play in loaded.games[0].plays] == [
        play.steps for play in series.table.games[0].plays
    ]


@pytest.mark.both_databases
def test_the_history_lists_each_game(repository):
    series = long_series()
    series.save(repository)
    third, second, first = repository.games()
    assert (first.result, first.turns) == (
        series.table.games[0].result,
        len(series.table.games[0].plays),
    )
    assert (second.result.ending, second.result.points, second.helps) == (None, 2, {Kind.HINT})
    assert (third.result, third.score) == (None, series.table.score())
    assert repository.games(only_open=True) == [third]
    assert repository.games(offset=1, limit=1) == [second]


@pytest.mark.both_databases
def test_loading_catches_up_from_a_known_state(repository):
    series = Series(to_games=1)
    known, key = series.table, series.save(repository)
    repository.save((series.resign(4).table, series.log[1:]))
    assert repository.load(key, known) == series.table
    assert [(game.result, game.is_open) for game in repository.games()] == [
        (Result(Colour.BLACK, 4, None), False)
    ]


@pytest.mark.both_databases
def test_of_two_writers_from_one_version_the_second_is_refused(repository):
    series = Series()
    key = series.save(repository)
    repository.save((series.play().table, series.log[1:]))
    with pytest.raises(TriktrakError) as refusal:
        repository.save((series.table, series.log[1:]))
    assert refusal.value.code == "stale"
    assert repository.load(key) == series.table


@pytest.mark.both_databases
def test_games_belong_to_their_owner(repository):
    key, stranger = (
        Series().save(repository),
        replace(repository, owner="somebody", player="somebody"),
    )
    assert stranger.games() == []
    with pytest.raises(TriktrakError, match="no such game"):
        stranger.delete(key)
    assert repository.load(key).setup.owner == repository.owner


@pytest.mark.parametrize("cell", ["'{x'", "CAST(x'ff' AS TEXT)", "'[]'"])
def test_a_damaged_game_is_listed_as_that_among_the_rest(repository, cell):
    long_series().save(repository)
    with repository.database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE games SET summary = {cell} WHERE number = 2")
    listed = [(game.number, isinstance(game, DamagedGame)) for game in repository.games()]
    assert listed == [(3, False), (2, True), (1, False)]


@pytest.mark.both_databases
def test_many_series_catch_up_at_once_unless_they_are_far_behind_or_gone(repository):
    known, latest = {}, {}
    for turns in (0, 1, 3, 4):
        series = Series(bot=None)
        known[key := series.save(repository)] = series.table
        if turns:
            repository.save((series.play(turns).table, series.log[1:]))
        latest[key] = series.table if turns <= 3 else None
    assert repository.catch_up(known | {"gone": series.table}) == latest | {"gone": None}


@pytest.mark.both_databases
def test_deleting_leaves_nothing_behind(repository):
    repository.delete(long_series().save(repository))
    with repository.database.reading() as connection:
        for table in ("series", "actions", "games"):
            assert connection.exec_driver_sql(f"SELECT count(*) FROM {table}").scalar() == 0


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM actions WHERE number = 3",
        "DELETE FROM actions",
        "UPDATE actions SET action = '[]' WHERE number = 2",
        "UPDATE actions SET action = '{' WHERE number = 2",
        "UPDATE actions SET action = replace(action, '[[', '[[99, 1], [')",
        "UPDATE series SET seed = 'other'",
        "UPDATE series SET rules = 'chess'",
        "UPDATE series SET seats = replace(seats, 'casual', 'wizard')",
    ],
)
def test_a_damaged_game_says_so(repository, damage):
    key = Series().play(2).save(repository)
    with repository.database.writing() as connection:
        connection.exec_driver_sql(damage)
    with pytest.raises(TriktrakError, match="is damaged"):
        repository.load(key)
