"""Matches for tests: random ones, small written ones, and XG's container."""

import csv
import random
import re
import struct
import subprocess
import zlib
from dataclasses import replace

import pytest
from harness.needs import SHARED
from support import ALL_ROLLS, need

from triktrak import Cube, Match, Position
from triktrak.arena.gnubg import find_gnubg
from triktrak.formats.match_files import read_records, write_record
from triktrak.rules.board import BAR
from triktrak.rules.game import Call, Colour
from triktrak.rules.internal import board_after, board_of
from triktrak.rules.record import Record, RecordedGame
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import BACKGAMMON

# Ann blunders with both her first rolls. Every cube decision but the last take is absurd.
SHORT = """
 3 point match

 Game 1
 Ann : 0                        Bo : 0
  1) 31: 6/2                    42: 8/4 6/4
  2) 61: 13/6                   53: 8/3 6/3
  3)  Doubles => 2               Drops
      Wins 1 point

 Game 2
 Ann : 1                        Bo : 0
  1)                            61: 13/7 8/7
  2) 65: 13/2                    Doubles => 2
  3)  Takes                     55: 13/3(2)
  4) 21: 24/21
                                 Wins 4 points and the match
"""


def read(content, rules="backgammon", encoding=None):
    data = content if isinstance(content, bytes) else content.encode()
    [record] = read_records(data, rules, encoding)
    return record


def warnings_of(record):
    return [(each.code, each.game, each.line) for each in record.warnings]


def in_gnubg(record, extension, folder):
    (path := folder / f"match.{extension}").write_text(write_record(record, extension), "utf-8")
    load = "import mat" if extension == "mat" else "load match"
    line = [need("gnubg", find_gnubg()), "-t", "-q", "-r", "-s", folder]
    typed = f"{load} {path}\nshow score\nshow board\n"
    ran = subprocess.run(line, input=typed, capture_output=True, text=True, errors="replace")
    assert not re.search("warning|invalid|illegal|unrecogni", ran.stdout + ran.stderr, re.I), ran
    return ran.stdout


def real_files():
    """Return the rows of expected.tsv as parameters. Without it, return one that names it.

    A test opens its row's file with `shared`, and so is skipped or fails on that one.
    """
    if not (table := SHARED / "matches" / "expected.tsv").exists():
        return [pytest.param({"file": table.name}, id=table.name)]
    with table.open() as file:
        return [pytest.param(row, id=row["file"]) for row in csv.DictReader(file, delimiter="\t")]


def random_record(seed, rules=BACKGAMMON, engine=None, length=None):
    """Short games with doubles, beavers and resignations. An engine plays them better."""
    rng = random.Random(seed)
    length = rng.choice([0, 0, 1, 3, 5]) if length is None else length
    options = (False, False) if length else (rng.random() < 0.5, rng.random() < 0.5)
    cube = Cube(1, "centre", *options) if rules.has_cube and rng.random() < 0.9 else None
    match, games, score = Match(length) if length else None, [], (0, 0)
    while (match or not length) and len(games) < (9 if length else 3):
        starter, stakes = rng.choice(list(Colour)), Stakes(cube, match)
        stakes = stakes if starter is Colour.WHITE else stakes.swapped()
        game = RecordedGame(
            Position.start(rules.of_game(len(games) + 1)), starter, stakes, score=score
        )
        games.append(game := _played(game, rng, engine))
        gain, score = (
            game.score_after[0] - score[0] - game.score_after[1] + score[1],
            game.score_after,
        )
        match = match and (match.after(gain) if gain else match)
    players = rng.choice([("Ann", "Bo"), ("Ánna Ő", "Борис 2"), ("a]b\\c", "Wins 31")])
    return Record(rules, length, players, tuple(games), {"event": "A [cup]", "date": "2026-01-31"})


def _played(game, rng, engine):
    quitting = rng.choice([0, 0.03, 0.1])
    while not game.result:
        if not game.objection(Call.DOUBLE) and rng.random() < 0.04 and game.stakes.value < 16:
            game = game.called(Call.DOUBLE)
            while game.doubled:
                game = game.called(rng.choice([call for call in Call if not game.objection(call)]))
            if game.result:
                break
        roll = rng.choice([r for r in ALL_ROLLS if game.plays or not r.is_double])
        if game.plays[1:] and rng.random() < quitting:
            game = game.resigned(rng.choice(game.possible_points))
            is_choice = len(game.position.legal_plays(roll)) > 1
            return replace(game, last_roll=roll if is_choice and rng.random() < 0.5 else None)
        plays = game.position.legal_plays(roll)
        if engine:
            game = game.after(engine.choose(game.position, roll, "casual", rng.getrandbits(30)))
        else:  # seldom hitting, so that games are short
            game = game.after(
                min(rng.choices(plays, k=3), key=lambda p: board_after(p).theirs[BAR])
            )
    return game


def xg_content(record):
    """The records of an XG match, as far as the reader needs them."""
    name = record.players[0].encode("cp1252", "replace")
    wide = [(880 + 258 * at, "258s", n.encode("utf-16-le")) for at, n in enumerate(record.players)]
    head = [(9, "41p", name), (92, "i", record.length or 99999), (100, "?", True), (552, "i", 30)]
    parts = [_xg_record(0, *head, (556, "4s", b"DMLI"), (128, "d", 46053.5), *wide)]
    for game in record.games:
        match = game.first_stakes.match
        parts.append(_xg_record(1, (12, "2i", *game.score), (20, "?", match and match.crawford)))
        for turn in range(len(game.plays) + 1):
            parts += _xg_turn(game, turn)
        if result := game.result:
            parts.append(_xg_record(4, (24, "2i", _sign(result.winner), result.points)))
    return b"".join(parts)


def _sign(colour):
    return 1 if colour is Colour.WHITE else -1


def _signed(board):
    mine, theirs = board.sides
    return [mine[at] * (at > 0) - theirs[BAR - at] * (at < BAR) for at in range(BAR + 1)]


def _xg_turn(game, turn):
    situation = game.situation(turn)
    board, mover = board_of(situation.position), _sign(situation.mover)
    before = _signed(board if mover > 0 else board.turned())
    calls = [said.call for said in game.calls if said.turn == turn]
    answers = [{Call.PASS: 0, Call.TAKE: 1, Call.BEAVER: 2}[call] for call in calls[1:]]
    said = mover, bool(calls), *(*answers, -1, -1, -1)[:3]
    yield _xg_record(2, (12, "5i", *said), (36, "26b", *before), (292, "i", -1))
    if roll := situation.roll:
        fields = [(9, "26b", *before), (64, "i", mover), (100, "2i", roll.high, roll.low)]
        for play in game.plays[turn : turn + 1]:
            ends = [end - 1 for step in play.steps for end in step[:2]]
            fields += [(35, "26b", *_signed(board_after(play))), (68, "8i", *(ends + [-1] * 8)[:8])]
            fields += [(2308, "?", True)]
        yield _xg_record(3, *fields)


def _xg_record(kind, *fields):
    record = bytearray(2560)
    for offset, layout, *values in ((8, "B", kind), *fields):
        struct.pack_into(f"<{layout}", record, offset, *values)
    return bytes(record)


def xg_file(content, stated_size=None, comments=b""):
    member, index = b"", b""
    for name, part in {b"temp.xg": content, b"temp.xgc": comments}.items():
        packed = zlib.compress(part)
        entry = name, stated_size or len(part), len(packed), len(member), zlib.crc32(part), 0
        member, index = member + packed, index + struct.pack("<256p256x4IB3x", *entry)
    index = zlib.compress(index)
    trailer = struct.pack("<6I12x", zlib.crc32(member + index), 1, 1, len(index), len(member), 1)
    return b"RGMH".ljust(8232, b"\0") + member + index + trailer
