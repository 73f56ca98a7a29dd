"""Series of the other games: at a table, in the repository, in the terminal and in a review."""

import json

import pytest
from support import position
from tables import Series

from triktrak import Position, Roll
from triktrak.analysis.anki import write_deck
from triktrak.analysis.passes import review_game
from triktrak.formats.match_files import read_records, write_record
from triktrak.rules.game import Colour
from triktrak.rules.situation import Situation
from triktrak.rules.variants import RULESETS, find_ruleset
from triktrak.series.actions import Kind
from triktrak.series.records import record_of

GAMES = [name for name in RULESETS if name not in ("triktrak", "backgammon")]


def test_tavli_goes_round_its_games_and_the_winner_starts():
    series = Series(rules=RULESETS["tavli"], bot=None, to_points=7)
    for _ in range(4):
        winner = series.resign(1).table.game.result.winner
        table = series.do(Kind.START).table
        assert (table.game.starter, table.opening(len(table.games))) == (winner, [])
    names = [game.rules.name for game in table.games]
    assert names == ["portes", "plakoto", "fevga", "portes", "plakoto"]


def test_after_a_draw_the_players_throw_for_the_start(repository):
    start = Situation(position("24:1p 7:1 6:13", "24:1 10:13 1:1", "plakoto"), Roll(6, 6))
    series = Series(rules=start.rules, bot=None, start=start).play()
    assert series.table.game.result[:2] == (None, 0)
    table = series.do(Kind.START).table
    assert table.score() == dict.fromkeys(Colour, 0) and table.opening(2)
    assert repository.load(series.save(repository)).games == table.games
    assert [game.result for game in repository.games()][1] == table.games[0].result
    [again] = read_records(write_record(record_of(table), "json").encode(), "backgammon")
    assert again.games[0].result == table.games[0].result


@pytest.mark.parametrize(("word", "is_fresh"), [("opening-dice", False), ("fresh-roll", True)])
def test_the_opening_is_as_the_table_chose(word, is_fresh):
    tables = [Series(seed, find_ruleset(f"long-nardy+{word}")).table for seed in range(12)]
    assert any(table.roll != Roll(*table.opening(1)[-1]) for table in tables) == is_fresh


@pytest.mark.parametrize("rules", [*GAMES, "long-nardy+last-roll"])
def test_a_game_is_stored_converted_and_analysed(rules, engine, repository, command, tmp_path):
    series = Series(rules=find_ruleset(rules), to_games=1).play(2)
    table = series.play_until(lambda table: table.game.result, engine).table
    assert repository.load(series.save(repository)).games == table.games
    (path := tmp_path / "game.json").write_text(write_record(record_of(table), "json"))
    status, out, _ = command("analyse", path, "--plies", 0, "--html", tmp_path / "report.html")
    assert (status, "PR" in out) == (0, True)
    assert json.loads(command("info", path, "--json")[1])["rules"] == rules


@pytest.mark.parametrize("language", ["en", "hu", "ru"])
@pytest.mark.parametrize("rules", GAMES)
def test_the_terminal_plays_each_game(command, rules, language):
    typed = "help\nnumbers\n" + "hint\n1\n" * 2
    options = "--rules", rules, "--seed", 3, "--no-cube", "--level", "beginner"
    status, out, errors = command("play", *options, "--language", language, typed=typed)
    assert (status, errors) == (0, "")
    assert "{" not in out and out.count(" pip" if language != "ru" else "пипс") > 3


def test_one_game_of_tavli_keeps_its_own_rules(command, tmp_path):
    series = Series(rules=RULESETS["tavli"], to_points=7).resign(1).do(Kind.START).play(6).resign(1)
    (path := tmp_path / "match.json").write_text(write_record(record_of(series.table), "json"))
    [alone] = read_records(command("convert", path, "json", "--game", 2)[1].encode(), "backgammon")
    assert (alone.rules.name, alone.games[0].plays) == ("plakoto", series.table.game.plays)
    *_, xgid, rules = command("info", path, "--game", 2, "--turn", 5)[1].splitlines()
    assert command("hint", xgid, *rules.split(), "--plies", 0)[0] == 0


def test_a_draw_is_listed_among_the_chances(command):
    last = Position.from_points({3: 3}, {1: 1}, "long-nardy+last-roll", has_last_roll=True)
    assert "Draw" in command("hint", last.id, "21", "--rules", last.rules)[1]


def test_a_blunder_under_house_rules_makes_an_anki_card(engine):
    record = record_of(Series(rules=find_ruleset("fevga+always-1")).play(40).resign(1).table)
    mistakes = [d for d in review_game(engine, record.games[0], 0).decisions if d.is_mistake]
    assert mistakes and write_deck(mistakes[:1]).startswith(b"PK")
