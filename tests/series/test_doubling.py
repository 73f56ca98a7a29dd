import pytest
from support import position
from tables import Series

from triktrak import Cube, IllegalPlayError, Match, Play, Roll
from triktrak.rules.game import Colour
from triktrak.rules.internal import board_of
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import BACKGAMMON
from triktrak.series.actions import Action, Due, Kind
from triktrak.series.autoplay import automatic_job, cube_courses, is_automatic
from triktrak.series.errors import ConflictError
from triktrak.series.table import Table, TableGame

WHITE, BLACK = Colour


def with_cube(cube=None, **limits):
    """Black, a person too, may roll or double."""
    return Series(rules=BACKGAMMON, bot=None, cube=cube or Cube(), **limits).play()


def at(mine, theirs, stakes, bot="champion"):
    """White is on roll, after a turn in which Black could not move."""
    start = position(mine, theirs, "backgammon")
    series = Series(rules=BACKGAMMON, bot=bot, cube=stakes.cube)
    skipped = Play(start.swapped(), Roll(6, 5), board_of(start).turned(), ())
    game = TableGame(start.swapped(), BLACK, stakes.swapped(), (skipped,))
    return Table(series.table.setup, (game,))


def refusal(series, kind):
    with pytest.raises((ConflictError, IllegalPlayError)) as caught:
        series.do(kind)
    return caught.value.code


def test_the_dice_wait_for_a_player_who_may_double_and_else_roll_by_themselves():
    series = with_cube()
    assert (series.table.due, series.table.cube_choices) == (Due.ROLL, [Kind.ROLL, Kind.DOUBLE])
    assert refusal(series, Kind.PLAY) == "roll_first"
    series.do(Kind.DOUBLE)
    assert (series.table.awaited, series.table.cube_choices) == (WHITE, [Kind.TAKE, Kind.PASS])
    assert {refusal(series, kind) for kind in (Kind.ROLL, Kind.RESIGN, Kind.FINISH)} == {
        "double_pending"
    }
    assert series.do(Kind.TAKE).table.due is Due.PLAY
    assert refusal(series.play().do(Kind.ROLL), Kind.DOUBLE) == "already_rolled"
    assert series.play().table.due is Due.PLAY


def test_a_take_back_undoes_one_choice_at_a_time():
    series = with_cube().do(Kind.ROLL).play().do(Kind.DOUBLE).do(Kind.TAKE)
    seen = []
    for colour in (BLACK, WHITE, BLACK, BLACK, WHITE):
        table = series.add(Action(Kind.UNDO, colour)).table
        seen.append((table.awaited, table.due, len(table.game.plays), len(table.game.calls)))
    assert seen == [
        (BLACK, Due.CUBE_ANSWER, 2, 1),
        (WHITE, Due.ROLL, 2, 0),
        (BLACK, Due.PLAY, 1, 0),
        (BLACK, Due.ROLL, 1, 0),
        (WHITE, Due.PLAY, 0, 0),
    ]
    assert series.table.may_undo == []


def test_a_match_has_one_crawford_game():
    series, seen = with_cube(to_points=3), []
    for points in (2, 1, 1):
        while series.table.game.mover is not (BLACK if points == 2 else WHITE):
            series.play() if series.table.due is Due.PLAY else series.do(Kind.ROLL)
        game = series.resign(points).do(Kind.START).table.game
        stakes = game.stakes if game.mover is WHITE else game.stakes.swapped()
        seen.append(stakes.match)
    assert seen == [Match(3, (2, 0), crawford=True), Match(3, (2, 1)), Match(3, (2, 2))]


@pytest.mark.parametrize(
    ("mine", "beavers", "answer"),
    [
        ("6:1", False, Kind.TAKE),
        ("2:2", False, Kind.TAKE),
        ("3:1", False, Kind.PASS),
        ("6:2", True, Kind.BEAVER),
    ],
)
def test_the_bot_answers_a_double_on_the_last_roll(engine, mine, beavers, answer):
    table = at(mine, "1:1", Stakes(Cube(beavers=beavers))).after(Action(Kind.DOUBLE, WHITE))
    assert is_automatic(table)
    assert automatic_job(table)(engine) == Action(answer, BLACK)


def test_advice_after_a_beaver_is_for_the_doubler(engine):
    table = at("6:2", "1:1", Stakes(Cube(beavers=True)), bot=None)
    table = table.after(Action(Kind.DOUBLE, WHITE)).after(Action(Kind.BEAVER, BLACK))
    advice = cube_courses(engine, table.game)
    assert advice.evaluation.win == pytest.approx(4 / 36)
    assert advice.equities == pytest.approx(
        {Kind.PASS: -1, Kind.TAKE: -14 / 9, Kind.BEAVER: -28 / 9}
    )


def test_the_bot_accepts_a_resignation_that_wins_the_match_however_small(engine):
    def answer(stakes):
        table = at("24:2 6:13", "2:2", stakes).after(Action(Kind.RESIGN, WHITE, points=1))
        return automatic_job(table)(engine).kind

    assert answer(Stakes(Cube())) is Kind.REFUSE
    assert answer(Stakes(Cube(jacoby=True))) is Kind.ACCEPT
    assert answer(Stakes(Cube(), Match(5, (0, 4)))) is Kind.ACCEPT
