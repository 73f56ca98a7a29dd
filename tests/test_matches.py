import json

import pytest
from records import random_record

from triktrak import FileError, InvalidOptionError, Match, analyse, read_matches
from triktrak.formats.match_files import write_record

TEXT = b""" 3 point match

 Game 1
 Anna : 0                     Bela : 0
  1) 31: 8/5 6/5              65: 24/13
  2)  Doubles => 2             Takes
  3) 42: 8/4 6/4               Doubles => 4
  4)  Drops                    Wins 2 points
"""


def test_a_game_shows_each_turn_as_its_player_saw_it():
    [match] = read_matches(TEXT)
    assert (match.players, match.length, match.score) == (("Anna", "Bela"), 3, (0, 2))
    [game] = match.games
    assert (game.score, game.winner, game.points) == ((0, 0), 1, 2)
    assert [(t.player, t.calls, t.play and str(t.play), t.cube.owner) for t in game.turns] == [
        (0, (), "8/5 6/5", "centre"),
        (1, (), "24/13", "centre"),
        (0, ("double", "take"), "8/4 6/4", "opponent"),
        (1, ("double", "pass"), None, "on_roll"),
    ]
    assert game.turns[0].position.after(game.turns[0].play) == game.turns[1].position
    assert game.turns[1].match == Match(3)
    assert read_matches(match.to_text("sgf").encode())[0].games == match.games


def test_analysis_is_the_commands(command, engine, tmp_path):
    (path := tmp_path / "a.mat").write_text(
        write_record(random_record(1, engine=engine, length=1), "mat"), "utf-8"
    )
    [printed] = json.loads(command("analyse", path, "--plies", 0, "--json")[1])["matches"]
    found = analyse(read_matches(tmp_path)[0], 0, engine=engine)
    assert json.loads(json.dumps(found)) | {"file": str(path)} == printed


def test_bad_sources_are_named(tmp_path):
    with pytest.raises(FileError, match=r"absent\.mat: .*no such file"):
        read_matches(tmp_path / "absent.mat")
    for call in (lambda: read_matches(TEXT.decode()), lambda: analyse("a.mat")):
        with pytest.raises(InvalidOptionError):
            call()
