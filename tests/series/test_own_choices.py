"""The choices that are a person's to make, and the options of money play."""

import pytest
from tables import Series

from triktrak import Cube, TriktrakError
from triktrak.formats.match_files import read_records, write_record
from triktrak.rules.game import Colour
from triktrak.rules.situation import Situation
from triktrak.rules.variants import BACKGAMMON, find_ruleset
from triktrak.rules.variants.house import from_game
from triktrak.series.actions import Action, Due, Kind
from triktrak.series.autoplay import automatic_job, is_automatic
from triktrak.series.dice import Dice
from triktrak.series.records import record_of
from triktrak.store.schema import actions

WHITE, BLACK = Colour
CLOSE_RACE = "XGID=-BBBCCC------------cccbbb-:0:0:1:21:0:0:0:0:10"


def from_id(text, seed=1, **terms):
    start = Situation.read(text, "backgammon")
    return Series(seed, BACKGAMMON, cube=Cube(), start=start, to_games=1, **terms)


def run(series, engine):
    while is_automatic(series.table):
        series.add(automatic_job(series.table)(engine))
    return series.table


def test_a_finished_race_stops_for_each_real_cube_decision(engine, repository):
    stops = set()
    for seed in range(6):
        series = from_id(CLOSE_RACE, seed).do(Kind.FINISH)
        while (table := run(series, engine)).awaited:
            stops.add(table.due)
            assert not any(
                a.kind in (Kind.DOUBLE, Kind.PASS) and a.colour is WHITE for a in series.log
            )
            series.do(Kind.ROLL if table.due is Due.ROLL else Kind.TAKE)
        assert repository.load(series.save(repository)) == table
    assert stops == {Due.ROLL, Due.CUBE_ANSWER}


def test_a_race_rolls_on_where_a_double_is_out_of_the_question(engine):
    series = from_id("XGID=---------CCCCC-------ccc--:0:0:1:21:0:0:0:0:10").do(Kind.FINISH)
    assert run(series, engine).due is not Due.ROLL


def test_finishing_a_race_can_be_taken_back_where_it_stops(engine):
    series = from_id(CLOSE_RACE).do(Kind.FINISH)
    assert run(series, engine).awaited is WHITE
    game = series.do(Kind.UNDO).table.game
    assert (game.plays, game.automatic_from) == ((), None)


def test_a_first_double_can_be_taken_back():
    series = from_id(CLOSE_RACE.replace(":21:", ":00:")).do(Kind.DOUBLE).do(Kind.TAKE)
    table = series.do(Kind.UNDO).table
    assert (table.due, table.game.calls, table.game.stakes.cube) == (Due.ROLL, (), Cube())


def test_an_undo_that_the_fourth_version_stored_goes_back_to_the_last_play(repository):
    series = Series(rules=BACKGAMMON, bot=None, cube=Cube()).play().do(Kind.ROLL).play()
    key = series.do(Kind.DOUBLE).do(Kind.TAKE).do(Kind.UNDO).save(repository)
    assert repository.load(key) == series.table
    with repository.database.writing() as connection:
        last = actions.update().filter_by(number=series.table.version)
        connection.execute(last, {"action": {"kind": "undo", "colour": "white"}})
    table = repository.load(key)
    assert (table.awaited, table.due, len(table.game.plays), table.game.calls) == (
        BLACK,
        Due.PLAY,
        1,
        (),
    )


@pytest.mark.parametrize(("dice", "awaited"), [("D", BLACK), ("B", WHITE), ("R", BLACK)])
def test_a_game_goes_on_from_a_double_that_awaits_its_answer(repository, dice, awaited):
    series = from_id(CLOSE_RACE.replace(":21:", f":{dice}:"))
    table = repository.load(series.save(repository))
    assert (table, table.awaited, table.due) == (series.table, awaited, Due.CUBE_ANSWER)


def test_a_rotation_goes_on_from_any_of_its_games():
    rules = find_ruleset(from_game(find_ruleset("tavli+always-1"), 5))
    series = Series(rules=rules, bot=None, to_points=7)
    for _ in range(3):
        series.resign(1).add(Action(Kind.START))
    [record] = read_records(write_record(record_of(series.table), "json").encode())
    assert [game.rules.name for game in record.games] == [
        f"{name}+always-1" for name in ("plakoto", "fevga", "portes")
    ]


@pytest.mark.parametrize(
    ("most", "limit", "value"), [(0, None, 1), (1, None, 2), (3, None, 4), (3, 2, 2)]
)
def test_ties_of_the_opening_dice_turn_the_cube(repository, most, limit, value):
    seed = next(seed for seed in range(999) if len(Dice.from_seed(seed).opening(1)) == 3)
    series = Series(seed, BACKGAMMON, None, cube=Cube(limit=limit), automatic_doubles=most)
    assert series.table.game.stakes.cube == Cube(value, limit=limit)
    table = repository.load(series.play().resign(value).save(repository))
    assert (table, max(table.score().values())) == (series.table, value)
    assert (
        read_records(write_record(record_of(table), "mat").encode())[0].games
        == record_of(table).games
    )


@pytest.mark.parametrize(
    ("cube", "code"),
    [
        (Cube(beavers=True, raccoons=False), "no_raccoon"),
        (Cube(beavers=True, limit=4), "cube_at_limit"),
    ],
)
def test_a_raccoon_can_be_forbidden(repository, cube, code):
    series = Series(rules=BACKGAMMON, bot=None, cube=cube).play().do(Kind.DOUBLE).do(Kind.BEAVER)
    with pytest.raises(TriktrakError) as refusal:
        repository.load(series.save(repository)).after(Action(Kind.BEAVER, BLACK))
    assert refusal.value.code == code
