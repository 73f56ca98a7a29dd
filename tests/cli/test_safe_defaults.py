import json
from contextlib import closing

import pytest
from records import SHORT
from tables import Series

from triktrak.formats.match_files import write_record
from triktrak.rules.variants import BACKGAMMON
from triktrak.series.records import record_of
from triktrak.store.location import database_path, open_database
from triktrak.store.matches import MatchRepository
from triktrak.store.series import SeriesRepository

LAST_ROLL = "XGID=------A-----------------a-"
DOUBLED = f"{LAST_ROLL}:0:0:1:D:0:0:0:0:10"  # the doubler is off with 27 rolls of 36


@pytest.fixture
def files(tmp_path):
    texts = {
        "a.mat": SHORT,
        "b.mat": SHORT.replace("Ann", "Cy"),
        "notes.txt": "Milk",
        "noted.mat": SHORT + "; Why?",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize("name", ["b.mat", "notes.txt", "noted.mat"])
def test_convert_replaces_something_else_only_by_force(command, files, name):
    before = (files / name).read_text()
    status, _, errors = command("convert", files / "a.mat", files / name)
    assert (status, "--force" in errors, (files / name).read_text()) == (2, True, before)
    assert command("convert", files / "a.mat", files / name, "--force")[0] == 0
    assert (files / name).read_text() != before


def test_convert_replaces_an_earlier_copy_of_the_same_match(command, files):
    assert [
        command("convert", files / name, files / "c.sgf")[0] for name in ("a.mat", "noted.mat")
    ] == [0, 0]
    assert "C[Why?]" in (files / "c.sgf").read_text()


def test_a_report_never_replaces_a_match(command, files):
    assert command("analyse", "--html", files / "a.mat", files / "b.mat")[0] == 2
    assert (files / "a.mat").read_text() == SHORT


def test_an_encoding_can_be_given(command, files):
    (files / "a.mat").write_text(SHORT.replace("Ann", "Ян"), "cp1251")
    assert "Ян - Bo" in command("info", files / "a.mat", "--encoding", "windows-1251")[1]


@pytest.mark.both_databases
def test_every_command_uses_the_database_of_the_environment(command, files, monkeypatch, location):
    location = location.replace("games.sqlite", "other.sqlite")
    monkeypatch.setenv("TRIKTRAK_DATABASE", location)
    command("play", "--seed", 3, typed="hint\n1\nquit\n")
    command("analyse", files / "a.mat", "--plies", 0, "--keep")
    assert command("play", "--resume", typed="quit\n")[0] == 0
    with closing(open_database(location)) as database:
        assert (len(SeriesRepository(database).games()), len(list(MatchRepository(database)))) == (
            1,
            1,
        )
    assert not database_path().exists()


def test_a_double_that_waits_is_judged_for_the_player_who_must_answer(command):
    hint = json.loads(command("hint", DOUBLED, "--json")[1])
    rollout = json.loads(
        command("rollout", DOUBLED.replace("------A", "-----A-"), "--games", 36, "--json")[1]
    )
    assert hint["answer"] == pytest.approx({"take": -1, "pass": -1}, abs=0.001)
    assert rollout["answer"]["take"] == pytest.approx(-2 * (31 - 5) / 36, abs=0.001)
    for name in ("hint", "rollout"):
        assert "Black must answer the double" in command(name, DOUBLED)[1]


def test_an_id_is_judged_by_the_rules_that_were_copied_with_it(command, tmp_path):
    copied = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10 --rules tavla"
    (tmp_path / "id.txt").write_text(copied)
    for arguments in (("hint", copied), ("info", copied), ("info", tmp_path / "id.txt")):
        assert json.loads(command(*arguments, "--json")[1])["rules"] == "tavla"


def forged(tmp_path, engine, change):
    series = Series(rules=BACKGAMMON, bot=None, name="Ann", to_points=1)
    series.play_until(lambda table: table.is_over, engine)
    record = json.loads(write_record(record_of(series.table), "json"))
    change(record, record["games"][0])
    (path := tmp_path / "record.json").write_text(json.dumps(record))
    return path


def other_winner(_, game):
    game["result"]["winner"] = {"white": "black", "black": "white"}[game["result"]["winner"]]


@pytest.mark.parametrize(
    ("change", "is_ok", "unproved"),
    [
        (lambda record, game: None, True, ["unproved_names"]),
        (lambda record, game: record["players"].reverse(), True, ["unproved_names"]),
        (
            lambda record, game: game.update(turns=game["turns"][:9]),
            True,
            ["unproved_result", "unproved_names"],
        ),
        (
            lambda record, game: record.update(length=9, result=None),
            True,
            ["unproved_end", "unproved_names"],
        ),
        (other_winner, False, ["unproved_names"]),
        (lambda record, game: game.update(score=[0, 4]) or record.update(length=5), False, None),
    ],
)
def test_verify_fails_or_says_what_it_has_not_proved(
    command, tmp_path, engine, change, is_ok, unproved
):
    answer = json.loads(command("verify", path := forged(tmp_path, engine, change), "--json")[1])
    assert answer["ok"] == is_ok
    assert unproved in (None, [each["code"] for each in answer["not_proved"]])
    assert not is_ok or all(
        each["message"] in command("verify", path)[1] for each in answer["not_proved"]
    )


def test_money_options_are_announced(command):
    options = "--beavers", "--no-raccoons", "--automatic-doubles", 1, "--cube-limit", 8
    out = command("play", *options, typed="quit\n")[1]
    assert all(words in out for words in ("by a raccoon", "Automatic doubles", "no higher than 8"))
    assert command("play", "--automatic-doubles", 1, "--to", 5)[0] == 2


def test_either_of_two_players_takes_back_their_own_choice(command):
    typed = "hint\n1\nundo\nundo white\nquit\n"
    out = command("play", "--two-players", "--seed", 3, typed=typed)[1]
    assert "no choice to take back" in out and "White takes the last choice back" in out
