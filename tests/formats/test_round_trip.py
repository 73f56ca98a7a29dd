import json
import re
import subprocess
from dataclasses import replace

import pytest
from records import SHORT, random_record, read, xg_content, xg_file
from support import need

from triktrak import FileError
from triktrak.arena.gnubg import find_gnubg
from triktrak.formats.matches import formats_for, write_record
from triktrak.rules.record import Record
from triktrak.rules.situation import Situation
from triktrak.rules.variants import RULESETS, TRIKTRAK, find_ruleset

WITH_ILLEGAL_PLAYS = SHORT.replace("61: 13/6", "61: 13/5").replace("13/3(2)", "13/3(3)")
POSITIONS = [
    "XGID=-b---BD-B---eE---c-e----B-:1:-1:-1:65:2:4:0:7:10",
    "XGID=a-BBBBC-----------------c-:2:-1:1:43:0:0:1:0:10",
]


def check_formats(seed):
    record = random_record(seed)
    for extension in ("mat", "sgf", "json"):
        again = read(write_record(record, extension))
        assert again == record, (seed, extension)
        assert {oddity.code for oddity in again.oddities} <= {"hidden_play", "unfinished"}


@pytest.mark.parametrize("seed", range(12))
def test_a_random_match_survives_each_format(seed):
    check_formats(seed)


@pytest.mark.soak
def test_a_thousand_do():
    for seed in range(1000):
        check_formats(seed)


@pytest.mark.parametrize("extension", ["mat", "sgf", "json"])
def test_illegal_plays_survive(extension):
    record = read(WITH_ILLEGAL_PLAYS)
    again = read(write_record(record, extension))
    assert again == record
    assert [oddity.code for oddity in again.oddities] == ["illegal_play"] * 2


@pytest.mark.parametrize("extension", ["sgf", "json"])
@pytest.mark.parametrize("xgid", POSITIONS)
def test_a_position_survives(xgid, extension):
    again = read(write_record(read(xgid), extension))
    assert (again.is_position, again.games[0].situation(0).xgid) == (True, xgid)


def test_the_ladder_is_refused_by_other_formats_and_kept_whole_in_ours():
    record = random_record(1, TRIKTRAK, length=9)
    record = replace(record, games=(replace(record.games[0], automatic_from=2), *record.games[1:]))
    assert read(write_record(record, "json")) == record
    for extension in ("mat", "sgf"):
        with pytest.raises(FileError, match=r"cannot hold the rules triktrak; write \.json"):
            write_record(record, extension)
    assert formats_for(read(POSITIONS[0])) == ["sgf", "json"]


@pytest.mark.parametrize(
    "name", ["a: 3 b", "; x", "# 1", '[Site "x"]', "1) 31: 8/5", "];B[double]"]
)
@pytest.mark.parametrize("extension", ["mat", "sgf"])
def test_a_name_stays_a_name(name, extension):
    record = replace(read(SHORT), players=(name, name))
    again = read(write_record(record, extension))
    assert (again.games, again.oddities) == (record.games, ())
    assert [len(each) for each in again.players] == [len(name)] * 2


def test_the_first_version_of_our_record_opens():
    turns = [
        {"player": "black", "roll": "31", "play": "8/5 6/5"},
        {"player": "white", "call": "double"},
        {"player": "black", "call": "take"},
        {"player": "white", "roll": "66"},
    ]
    game = {"score": [1, 2], "starter": "black", "turns": turns}
    document = {"format": "triktrak match", "version": 1, "rules": "triktrak", "length": 15}
    document |= {
        "players": ["Ann", "Bo"],
        "cube": {"jacoby": False, "beavers": False, "limit": None},
    }
    record = read(
        json.dumps(document | {"games": [game | {"result": {"winner": "black", "points": 8}}]})
    )
    assert (record.rules, record.score, record.games[0].stakes.value) == (TRIKTRAK, (1, 10), 2)
    with pytest.raises(FileError, match="upgrade"):
        read(json.dumps(document | {"version": 2}))


@pytest.mark.parametrize("seed", [1, 3, 4])
def test_xgs_records_give_the_same_games(seed):
    record = random_record(seed, length=5)
    again = read(xg_file(xg_content(record)))
    assert (again.players, again.details["date"]) == (record.players, "2026-01-31")
    assert again.games == record.games


def test_an_xgp_is_a_position():
    situation = Situation.read("XGID=-b---BD-B---eE---c-e----B-:0:0:-1:65:2:4:0:7:10", "backgammon")
    again = read(xg_file(xg_content(Record.of_position(situation))))
    assert (again.is_position, again.games[0].situation(0)) == (True, situation)


def in_gnubg(record, extension, folder):
    (path := folder / f"match.{extension}").write_text(write_record(record, extension), "utf-8")
    load = "import mat" if extension == "mat" else "load match"
    line = [need("gnubg", find_gnubg()), "-t", "-q", "-r", "-s", folder]
    typed = f"{load} {path}\nshow score\nshow board\n"
    ran = subprocess.run(line, input=typed, capture_output=True, text=True, errors="replace")
    assert not re.search("warning|invalid|illegal|unrecogni", ran.stdout + ran.stderr, re.I), ran
    return ran.stdout


def check_in_gnubg(record, extension, folder):
    endings = [[said.call for said in game.calls[-2:]] for game in record.games]
    if extension == "mat" and ["beaver", "pass"] in endings:
        return  # gnubg cannot read that back from its own text files either
    shown = in_gnubg(replace(record, players=("Ann", "Bo")), extension, folder)
    [score] = re.findall(r"The score .* is: Ann (\d+), Bo (\d+)", shown)[-1:]
    assert tuple(map(int, score)) == record.score


@pytest.mark.parametrize("extension", ["mat", "sgf"])
def test_gnubg_loads_ours_with_the_same_score(extension, tmp_path):
    records = [random_record(seed) for seed in range(5)]
    records.append(
        next(
            r
            for r in map(random_record, range(99))
            if "beaver" in write_record(r, "json").replace("beavers", "")
        )
    )
    for record in (*records, read(WITH_ILLEGAL_PLAYS)):
        check_in_gnubg(record, extension, tmp_path)


@pytest.mark.soak
@pytest.mark.parametrize("extension", ["mat", "sgf"])
def test_gnubg_loads_hundreds(extension, tmp_path):
    for seed in range(200):
        check_in_gnubg(random_record(seed), extension, tmp_path)


@pytest.mark.parametrize("xgid", POSITIONS)
def test_gnubg_sets_a_position_up_as_we_do(xgid, tmp_path):
    record = read(xgid)
    shown = in_gnubg(record, "sgf", tmp_path)
    ids = ":".join(re.findall(r"(?:Position|Match) ID *: (\S+)", shown)[-2:])
    theirs, ours = Situation.read(ids, "backgammon"), record.games[0].situation(0)
    assert (theirs.position, theirs.roll, theirs.stakes.match) == (
        ours.position,
        ours.roll,
        ours.stakes.match,
    )
    assert (theirs.stakes.value, theirs.stakes.cube.owner) == (
        ours.stakes.value,
        ours.stakes.cube.owner,
    )


@pytest.mark.parametrize("rules", [*RULESETS, "long-nardy+last-roll", "tavli+always-1"])
def test_every_game_survives_our_record(rules):
    record = random_record(2, find_ruleset(rules), length=3)
    assert read(write_record(record, "json")) == record


@pytest.mark.parametrize("extension", ["mat", "sgf"])
@pytest.mark.parametrize("rules", ["nackgammon", "hypergammon"])
def test_gnubgs_variations_survive_its_formats(rules, extension, tmp_path):
    record = random_record(2, RULESETS[rules], length=3)
    assert read(write_record(record, extension)) == record
    check_in_gnubg(record, extension, tmp_path)
