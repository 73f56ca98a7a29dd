import pytest

from triktrak import Cube, IllegalPlayError, InvalidOptionError, Match, Position, Roll
from triktrak.rules.game import Call, Colour, Game
from triktrak.rules.ids import read_id
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import BACKGAMMON

WHITE, BLACK = Colour
START = "-b----E-C---eE---c-e----B-"


def game_for(stakes, turns=1):
    game = Game(Position.start(), WHITE, stakes)
    return played(game, turns)


def played(game, turns=1):
    for _ in range(turns):
        game = game.after(game.position.legal_plays(Roll(2, 1))[0])
    return game


def said(game, *calls):
    for call in calls:
        game = game.called(Call(call))
    return game


def won_against(loser, stakes):
    start = Position.from_points({1: 1}, loser)
    return played(Game(start, WHITE, stakes)).result


def test_a_take_doubles_the_stake_and_only_the_taker_may_double_next():
    game = said(game_for(Stakes(Cube())), "double", "take")
    assert (game.mover, game.stakes.cube) == (BLACK, Cube(2, "opponent"))
    game = played(game)
    assert game.stakes.cube == Cube(2, "on_roll")
    assert played(game).objection(Call.DOUBLE) == "their_cube"
    assert said(game, "double", "pass").result[:2] == (WHITE, 2)


def test_there_is_no_limit_at_64():
    game = game_for(Stakes(Cube()))
    for _ in range(8):
        game = played(said(game, "double", "take"))
    assert game.stakes.value == 256


@pytest.mark.parametrize(
    ("stakes", "turns", "calls", "code"),
    [
        (Stakes(), 1, ["double"], "no_cube"),
        (Stakes(Cube()), 0, ["double"], "opening_roll"),
        (Stakes(Cube()), 1, ["take"], "no_double"),
        (Stakes(Cube()), 1, ["double", "double"], "double_pending"),
        (Stakes(Cube()), 1, ["double", "take", "double"], "their_cube"),
        (Stakes(Cube()), 1, ["double", "beaver"], "no_beaver"),
        (Stakes(Cube()), 1, ["double", "pass", "double"], "game_over"),
        (Stakes(Cube(beavers=True)), 1, ["double", *["beaver"] * 3], "no_beaver"),
        (Stakes(Cube(2, limit=2)), 1, ["double"], "cube_at_limit"),
        (Stakes(Cube(), Match(1)), 1, ["double"], "dead_cube"),
        (Stakes(Cube(2, "on_roll"), Match(5, (3, 0))), 2, ["double"], "dead_cube"),
        (Stakes(Cube(), Match(5, (4, 0), crawford=True)), 1, ["double"], "crawford_game"),
    ],
)
def test_a_forbidden_call_names_its_rule(stakes, turns, calls, code):
    with pytest.raises(IllegalPlayError) as caught:
        said(game_for(stakes, turns), *calls)
    assert caught.value.code == code


def test_the_taker_keeps_the_cube_through_beavers_and_raccoons():
    game = said(game_for(Stakes(Cube(beavers=True))), "double", "beaver")
    assert game.doubled is BLACK
    assert said(game, "pass").result[:2] == (WHITE, 2)
    assert said(game, "take").stakes.cube == Cube(4, "opponent", beavers=True)
    assert said(game, "beaver", "pass").result[:2] == (BLACK, 4)
    assert said(game, "beaver", "take").stakes.cube == Cube(8, "opponent", beavers=True)


@pytest.mark.parametrize(
    ("loser", "points"), [({18: 1, 6: 14}, 4), ({19: 1, 6: 14}, 6), ({19: 1, 6: 13}, 2)]
)
def test_the_cube_multiplies_each_win_and_lifts_the_jacoby_rule(loser, points):
    assert won_against(loser, Stakes(Cube(2, "opponent", jacoby=True))).points == points
    single = won_against(loser, Stakes(Cube(jacoby=True)))
    assert (single.points, single.jacoby) == (1, points > 2)


def test_a_resignation_is_times_the_cube():
    game = said(game_for(Stakes(Cube(jacoby=True))), "double", "take")
    assert (game_for(Stakes(Cube(jacoby=True))).possible_points, game.possible_points) == (
        (1,),
        (2, 4, 6),
    )
    assert game.resigned(4).result[:2] == (WHITE, 4)
    with pytest.raises(InvalidOptionError):
        game.resigned(3)


def test_the_crawford_game_comes_once():
    crawford = Match(5, (2, 1)).after(2)
    assert crawford == Match(5, (4, 1), crawford=True)
    assert crawford.after(-1) == Match(5, (4, 2))
    assert crawford.after(-1).after(-2) == Match(5, (4, 4))
    assert crawford.after(1) is crawford.after(-6) is None


@pytest.mark.parametrize(
    ("text", "stakes"),
    [
        ("4HPwATDgc/ABMA:QYkqASAAIAAA", Stakes(Cube(2, "opponent"), Match(9, (4, 2)))),
        ("4HPwATDgc/ABMA:cAkAAAAAAAAA", Stakes(Cube(jacoby=True))),
        ("4HPwATDgc/ABMA:cAkAAAAAAAAE", Stakes(Cube())),
        ("sGfwATDgc/ABMA:AQH3AEAAEAAE", Stakes(Cube(2, "on_roll"), Match(7, (4, 2)))),
        (f"{START}:1:-1:-1:65:2:4:0:7:0", Stakes(Cube(2, "on_roll"), Match(7, (4, 2)))),
        (f"{START}:1:1:-1:43:0:0:0:0:10", Stakes(Cube(2, "opponent"))),
        (f"{START}:0:0:1:D:9:9:3:0:3", Stakes(Cube(jacoby=True, beavers=True, limit=8))),
        (f"{START}:0:0:1:00:4:2:1:5", Stakes(Cube(), Match(5, (4, 2), crawford=True))),
        (f"{START}:0:0:1:00:0:2:1:5", Stakes(Cube(), Match(5, (0, 2)))),
    ],
)
def test_an_id_gives_the_cube_and_score_of_the_player_on_roll(text, stakes):
    assert read_id(text, BACKGAMMON.facing).terms.stakes() == stakes


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Cube(3),
        lambda: Cube(0),
        lambda: Cube("2"),
        lambda: Cube(2**2000),
        lambda: Cube(2, "mine"),
        lambda: Cube(2, []),
        lambda: Match(0),
        lambda: Match(201),
        lambda: Match(5, (5, 0)),
        lambda: Match(5, (1,)),
        lambda: Match(5, (-1, 0.5)),
        lambda: Match(5, (1, 2), crawford=True),
        lambda: Stakes(Cube(jacoby=True), Match(5)),
        lambda: read_id(f"{START}:9999999:1:1:00:0:0:0:0:10", BACKGAMMON.facing).terms.stakes(),
    ],
)
def test_impossible_stakes_are_refused(mistake):
    with pytest.raises(InvalidOptionError):
        mistake()
