import pytest
from support import position

from triktrak import Ending, IllegalPlayError, InvalidOptionError, Position, Roll
from triktrak.rules.game import Colour, Game, Result


@pytest.mark.parametrize(
    ("loser", "ending", "triktrak", "backgammon"),
    [
        ("6:5 5:5 4:4", Ending.BORNE_OFF, 1, 1),
        ("25:1 6:13", Ending.BORNE_OFF, 1, 1),
        ("19:1 6:13", Ending.BORNE_OFF, 1, 1),
        ("6:5 5:5 4:5", Ending.ALL_HOME, 2, 2),
        ("7:1 6:14", Ending.IN_OUTFIELD, 4, 2),
        ("18:1 6:14", Ending.IN_OUTFIELD, 4, 2),
        ("19:1 6:14", Ending.IN_WINNERS_HOME, 4, 3),
        ("24:1 6:14", Ending.IN_WINNERS_HOME, 4, 3),
        ("25:1 6:14", Ending.ON_BAR, 8, 3),
    ],
)
def test_the_ladder(loser, ending, triktrak, backgammon):
    for rules, score in (("triktrak", triktrak), ("backgammon", backgammon)):
        outcome = position(loser, "", rules).outcome
        assert (outcome.points, outcome.ending, outcome.on_roll_won) == (score, ending, False)
        turned = position("", loser, rules).outcome
        assert (turned.points, turned.on_roll_won) == (score, True)


def test_whoever_first_bears_off_everything_wins():
    game = Game(position("2:1", "24:1 6:14"), Colour.BLACK)
    assert game.result is None
    game = game.after(game.position.parse_play("2/off", Roll(4, 1)))
    assert game.result == Result(Colour.BLACK, 8, Ending.ON_BAR)
    with pytest.raises(IllegalPlayError):
        game.resigned(1)


def test_players_take_turns():
    game = Game(Position.start("triktrak"), Colour.BLACK)
    for mover in (Colour.BLACK, Colour.WHITE, Colour.BLACK):
        assert game.mover is mover
        game = game.after(game.position.legal_plays(Roll(2, 1))[0])


@pytest.mark.parametrize(
    ("rules", "stakes"), [("triktrak", {1, 2, 4, 8}), ("backgammon", {1, 2, 3})]
)
def test_a_player_resigns_one_of_the_stakes(rules, stakes):
    game = Game(Position.start(rules), Colour.WHITE)
    for offer in range(10):
        if offer in stakes:
            assert game.resigned(offer).result == Result(Colour.BLACK, offer, None)
        else:
            with pytest.raises(InvalidOptionError):
                game.resigned(offer)
