import random
import struct
from dataclasses import replace

import pytest
from records import SHORT, random_record, read, warnings_of, xg_content, xg_file
from support import ask_gnubg

from triktrak import Cube, Position
from triktrak.formats.match_files import formats_for, left_out, write_record
from triktrak.rules.game import Colour
from triktrak.rules.record import Comment

TEXTS = [
    "Why not 24/13?\n\nIt runs.",
    "a]b\\c: (;GM[6]",
    "Set Pos=x",
    '[Event "y"]',
    "Game 2",
    "Ян",
]
SGF = "(;GM[6]MI[length:7][game:0][ws:0][bs:0];W[31hefe]{})"
USUAL = "AE[a:y]AW[x][x][m][m][m][m][m][h][h][h][f][f][f][f][f]"
USUAL += "AB[a][a][l][l][l][l][l][q][q][q][s][s][s][s][s]"


def commented(record, seed):
    rng = random.Random(seed)

    def comments(game):
        # In a text match, a beaver is taken without a word.
        last = game.actions + 1 if len(game.calls) < 3 else 1
        return tuple(Comment(at, rng.choice(TEXTS)) for at in range(last) if rng.random() < 0.3)

    return replace(record, games=tuple(replace(g, comments=comments(g)) for g in record.games))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("extension", ["mat", "sgf", "json"])
def test_comments_survive_every_format(extension, seed):
    record = commented(random_record(seed), seed)
    assert read(write_record(record, extension)).games == record.games


@pytest.mark.parametrize("extension", ["mat", "sgf"])
def test_gnubg_reads_a_match_with_comments(extension, tmp_path):
    record = read(SHORT.replace("Wins 4", "Wins 2"))
    notes = tuple(Comment(at, "Doubles? 31: 8/5\nWins") for at in range(6))
    record = replace(record, games=tuple(replace(game, comments=notes) for game in record.games))
    (path := tmp_path / f"m.{extension}").write_text(write_record(record, extension))
    load = f"gnubg.command('{'import mat' if extension == 'mat' else 'load match'} {path}')"
    points = "[game['info']['points-won'] for game in gnubg.match(analysis=0)['games']]"
    assert ask_gnubg(points, ["4HPwATDgc/ABMA"], tmp_path, load) == [[1, 2]]


def test_a_typed_comment_goes_to_the_last_action_before_it():
    text = SHORT.replace("  3)  Doubles", "; a fine point\n# or not\n  3)  Doubles")
    assert read(f"; Our final\n{text}").games[0].comments == (
        (0, "Our final"),
        (4, "a fine point\nor not"),
    )


def test_xg_s_comments_come_as_plain_text():
    content = bytearray(xg_content(read(SHORT)))
    for at in range(0, len(content), 2560):
        for offset in {0: (576, 580), 1: (56, 60), 3: (2524,)}.get(content[at + 8], ()):
            struct.pack_into("<i", content, at + offset, -1)
    struct.pack_into("<i", content, 3 * 2560 + 2524, 1)  # the first play
    struct.pack_into("<i", content, 10 * 2560 + 292, 0)  # the double
    lines = [rb"{\rtf1\ansi Too early.\par" + b"\1\2" + rb"Wait.}", rb"{\rtf1\ansi Caf\'e9 play}"]
    record = read(xg_file(bytes(content), comments=b"\r\n".join(lines)))
    assert record.games[0].comments == ((1, "Café play"), (5, "Too early.\nWait."))


def test_a_conversion_says_what_it_leaves_out():
    record = read(SGF.format("A[0][hefe E]WR[1500](;B[42qusu])(;B[64aggk])"))
    assert [*map(str, left_out(record, "json"))] == [
        "The other program's analysis is left out.",
        "The side variations are left out.",
        "These fields are left out: WR.",
    ]
    record = read('; [Match ID "7"]\n' + SHORT.replace("Ann", "#1"))
    assert [each.code for each in left_out(record, "mat")] == ["left_fields", "left_name"]
    assert left_out(read(SHORT), "mat") == []


@pytest.mark.parametrize(
    ("nodes", "second"),
    [
        (f";PL[B]{USUAL};B[42qusu]", Colour.BLACK),
        (f";PL[B]{USUAL};W[42hdfd]", Colour.WHITE),
        (f";PL[B]DI[42];PL[B]{USUAL};B[42qusu]", Colour.BLACK),
    ],
)
def test_a_game_goes_on_from_a_board_that_was_set_in_its_middle(nodes, second):
    record = read(SGF.format(nodes))
    [game] = record.games
    assert (game.situation(1).position, game.mover_at(1)) == (Position.start(), second)
    assert (str(game.plays[1]), warnings_of(record)[:-1]) == ("8/4 6/4", [])
    assert formats_for(record) == ["sgf", "json"]
    assert [read(write_record(record, each)).games for each in ("sgf", "json")] == [(game,)] * 2


def test_a_double_goes_on_from_a_cube_that_was_set():
    [game] = read(SGF.format(";CV[2];CP[b];B[double];W[take];B[42qusu]")).games
    assert [game.before(turn).stakes.cube for turn in (0, 1)] == [Cube(), Cube(4, "opponent")]
