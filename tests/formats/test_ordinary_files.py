"""The files of ../shared/inputs, each with the answer that the README there gives."""

import pytest
from harness.needs import shared
from records import read

from triktrak import Cube
from triktrak.formats.match_files import formats_for, read_records, write_record
from triktrak.rules.game import Call, Colour
from triktrak.rules.record import IllegalPlay

POSITION = "XGID=-b---BD-B---eE---c-e----B-:1:-1:1:65:2:4:0:7:10"


def xgids(*records):
    return [record.games[0].situation(0).xgid for record in records if record.is_position]


def plays(record):
    assert not any(isinstance(play, IllegalPlay) for play in record.games[0].plays)
    return len(record.games[0].plays)


def calls(record):
    return " ".join(said.call for said in record.games[0].calls)


def summary(record):
    return record.players, record.length, record.score


def is_dated(record):
    return record.details["date"] == "2024-08-14"


def won(*score):
    return lambda record: record.score == score


def named(*players):
    return lambda record: summary(record) == (players, 3, (1, 0))


RIGHT = {
    **dict.fromkeys(
        ("gnubg-board.txt", "bgblitz-ids.txt", "xgid-sentence.txt", "ogid.txt"),
        lambda record: xgids(record) == [POSITION],
    ),
    "gnubg-dice-first.sgf": lambda r: (
        xgids(r)
        == [
            POSITION.replace("1:-1:1:65:2:4", "1:-1:-1:65:4:2").replace(
                "-b---BD-B---eE---c-e----B-", "-b----E-C---eE---b-db---B-"
            )
        ]
    ),
    "three-ids.txt": lambda *records: (
        [each.split(":")[4] for each in xgids(*records)] == ["52", "53", "00"]
    ),
    "set-pos.mat": lambda r: (plays(r), r.score, r.games[0].start.pips) == (5, (1, 0), (25, 18)),
    "set-pos-cube.mat": won(0, 2),
    "gnubg-cube-set.sgf": lambda r: (
        [r.games[0].situation(turn).stakes.cube for turn in (0, 1)] == [Cube(), Cube(2, "on_roll")]
    ),
    "xg-edited.xg": lambda r: (plays(r), len(r.games[0].edits), r.score) == (51, 1, (1, 0)),
    "gnubg-raccoon.mat": lambda r: (calls(r), r.score) == ("double beaver beaver take", (8, 0)),
    "xg-raccoon.xg": won(0, 8),
    "xg-automatic-double.xg": won(0, 2),
    "xg-passed-beaver.xg": lambda r: (calls(r), r.score) == ("double beaver pass", (0, 2)),
    "xg-cube-limit.xg": lambda r: r.games[0].first_stakes.cube.limit == 8,
    "galaxy-unlimited.txt": lambda r: (r.length, r.is_unfinished) == (0, False),
    "playstrategy-black-starts.sgf": lambda r: (
        (r.games[0].starter, r.score) == (Colour.BLACK, (0, 1))
    ),
    "playstrategy-nack.sgf": lambda r: (r.rules.name, plays(r)) == ("nackgammon", 4),
    "playstrategy-resign.sgf": won(1, 0),
    "gibbon-resign.sgf": won(2, 0),
    "zero-zero.mat": lambda r: plays(r) == 57 and r.games[0].result.ending,
    "zero-roll2.txt": lambda r: (plays(r), r.score) == (5, (1, 0)),
    **dict.fromkeys(("mail-quoted.mat", "title-game.mat", "length-words.mat"), named("Ann", "Bo")),
    **dict.fromkeys(("curly-quotes.mat", "date-day-first.mat"), is_dated),
    "hash-name.mat": named("#1 Ann", "Bo"),
    "unknown-roll.txt": lambda r: (plays(r), str(r.games[0].plays[5].roll)) == (8, "54"),
    "score-sheet.txt": lambda r: (
        (r.length, plays(r), r.games[0].calls[0][1:], calls(r))
        == (0, 4, (Colour.WHITE, Call.DOUBLE), "double take")
    ),
    "comments.sgf": lambda r: (
        r.games[0].comments == ((1, "My note: always make the five point"), (2, "run"))
    ),
    "koi8-r.mat": named("Иван Петров", "Ольга"),
    "windows-1250.mat": named("Jiří Dvořák", "Bo"),
    "windows-1253.mat": named("Γιώργος", "Νίκος"),
}
# Beside a match that stops unfinished, these alone have something to warn of.
WARNED = {"score-sheet.txt": {"no_length"}, "playstrategy-black-starts.sgf": {"unplayed"}}


def records_in(name):
    return read_records(shared(f"inputs/{name}").read_bytes())


@pytest.mark.parametrize("name", RIGHT)
def test_each_file_gives_its_right_answer(name):
    records = records_in(name)
    assert RIGHT[name](*records)
    codes = {warning.code for record in records for warning in record.warnings}
    assert codes - {"unfinished"} == WARNED.get(name, set())


@pytest.mark.parametrize("name", RIGHT)
def test_each_file_survives_every_format_that_can_hold_it(name):
    for record in records_in(name):
        for extension in formats_for(record):
            assert read(write_record(record, extension)).games == record.games, extension


def test_no_file_is_left_unchecked():
    assert {path.name for path in shared("inputs").iterdir()} - {"README.md"} <= set(RIGHT)


def test_a_site_s_nonsense_points_are_not_counted():
    assert read(shared("matches/studio-03.txt").read_bytes()).score == (0, 5)
