import os
import re
import signal
import subprocess

import pytest
from harness.serving import COMMAND
from support import position

from triktrak import Position
from triktrak.cli.terminal.screen import Screen
from triktrak.series.actions import Action, Kind

FOLLOW_HINTS = "hint\n1\n" * 400
WHITE_STARTS_WITH_21 = ("--seed", 3)


def latest(repository):
    return repository.load(repository.games()[0].setup.id)


def test_a_series_to_a_total_says_why_each_game_counts(command, repository):
    status, out, _ = command(
        "play", "--to", 3, "--seed", 1, "--level", "beginner", typed=FOLLOW_HINTS
    )
    wins = re.findall(r"(White|Black) wins (\d) points?: (.*)\.", out)
    assert status == 0
    reasons = {
        "1": "at least one",
        "2": "all 15 at home",
        "4": "none on the bar",
        "8": "a checker on the bar",
    }
    assert all(reasons[points] in why for _, points, why in wins)
    winner, most = re.search(r"(White|Black) wins the series, (\d+) to", out).groups()
    assert int(most) == sum(int(points) for name, points, _ in wins if name == winner) >= 3
    games = repository.games()
    assert [game.result.points for game in reversed(games)] == [int(win[1]) for win in wins]
    assert all(game.helps == {Kind.HINT} and not game.is_open for game in games)


def test_a_seed_repeats_a_game_and_no_seed_does_not(command):
    def transcript(*options):
        return command("play", "--games", 1, *options, typed="hint\n1\n" * 6)[1].split("Game 1")[1]

    assert transcript("--seed", 9) == transcript("--seed", 9)
    assert transcript() != transcript()


def test_mistakes_are_explained_and_play_goes_on(command):
    typed = "hint\n9\nfly away\n8/6\n13/12 8/6\n30/29\n8/6 6/5\n"
    status, out, _ = command("play", *WHITE_STARTS_WITH_21, typed=typed)
    for words in (
        "neither a play nor a command",
        "both dice can be played",
        "12 is blocked",
        "no line",
        "numbered from 1 to 5",
    ):
        assert words in out.lower()
    assert (status, out.count("Black throws")) == (0, 1)


@pytest.mark.parametrize("numbers", ["lines", "points"])
@pytest.mark.parametrize("typed", ["I/II XII/11", "24/23 13/11"])
def test_either_numbering_is_understood(command, repository, numbers, typed):
    command("play", *WHITE_STARTS_WITH_21, "--numbers", numbers, typed=typed)
    assert str(latest(repository).game.plays[0]) == "24/23 13/11"


def test_the_numbering_can_be_switched(command):
    before, after = command("play", *WHITE_STARTS_WITH_21, typed="numbers\n")[1].split(">")[:2]
    assert ("VIII" in before, "VIII" in after, " 24 " in after) == (True, False, True)


def test_undo_gives_the_same_dice_again(command):
    out = command("play", *WHITE_STARTS_WITH_21, typed="undo\n8/5\nUNDO\n")[1]
    first, _, _, again = re.findall(r"to play (\d-\d)", out)
    assert first == again
    assert "no choice to take back" in out


def test_an_ambiguous_play_is_asked_about(command, monkeypatch):
    monkeypatch.setattr(Position, "start", lambda rules: position("13:2", "14:1 13:1 1:2"))
    out = command("play", *WHITE_STARTS_WITH_21, "--two-players", typed="XII/10\n2\nid\n")[1]
    assert "1. XII/11*/10\n 2. XII/12*/10" in out
    assert position("25:1 14:1 1:2", "13:1 10:1").id in out


def test_two_people_may_refuse_and_accept_a_resignation(command):
    typed = "resign 3\nresign 1\nn\nresign\n4\ny\n"
    out = command("play", *WHITE_STARTS_WITH_21, "--two-players", "--games", 1, typed=typed)[1]
    for words in (
        "resign 1, 2, 4 or 8 points",
        "Black refuses",
        "Black wins 4 points: White resigned",
    ):
        assert words in out


def test_the_bot_refuses_too_little(command, monkeypatch):
    monkeypatch.setattr(Position, "start", lambda rules: position("13:8 6:7", "1:1"))
    out = command("play", *WHITE_STARTS_WITH_21, typed="resign 2\nresign 4\nn\n")[1]
    assert "refuses, expecting 4.00" in out
    assert "Score: White 0, Black 4" in out


@pytest.mark.parametrize(("options", "typed"), [(["--resume"], "id\n"), ([], "resume\nid\n")])
def test_a_game_that_was_left_is_resumed(command, options, typed):
    out = command("play", *WHITE_STARTS_WITH_21, "--to", 7, typed="8/5\nid\nquit\n")[1]
    assert "Your game is kept" in out
    place = re.search(r"Position ID: \S+\s+White to play \d-\d", out)[0]
    again = command("play", *options, typed=typed)[1]
    assert place in again
    assert "to 7 points" in again


def test_a_damaged_game_does_not_hide_a_good_one_and_a_game_can_be_abandoned(command, repository):
    for _ in range(2):
        command("play", *WHITE_STARTS_WITH_21, typed="8/5\n")
    damaged = latest(repository).setup.id
    with repository.database.writing() as connection:
        connection.exec_driver_sql(
            "DELETE FROM actions WHERE series = ? AND number = 2", (damaged,)
        )
    status, out, _ = command("play", "--resume", typed="abandon\n")
    assert (status, "is damaged" in out, "White to play" in out) == (0, True, True)
    assert [game.setup.id for game in repository.games()] == [damaged]
    assert "is damaged" in command("play", "--resume")[2]


@pytest.mark.parametrize(("answer", "games"), [("", 2), ("y", 0)])
def test_abandoning_finished_games_is_asked_about(command, repository, answer, games):
    command("play", "--two-players", typed=f"resign 8\ny\ny\nabandon\n{answer}\n")
    assert len(repository.games()) == games


def test_a_game_that_nobody_played_in_is_not_stored(command, repository):
    command("play", typed="board\nquit\n")
    assert repository.games() == []


def test_a_game_that_went_on_elsewhere_is_caught_up_with(command, repository, monkeypatch):
    command("play", *WHITE_STARTS_WITH_21, "--two-players", typed="8/5\n")
    table, ask = latest(repository), Screen.prompt
    elsewhere = Action.playing(table.awaited, table.game.position.legal_plays(table.roll)[0])

    def ask_after_another_has_played(screen):
        if screen.table.version == table.version:
            repository.save((table.after(elsewhere), [elsewhere]))
        return ask(screen)

    monkeypatch.setattr(Screen, "prompt", ask_after_another_has_played)
    assert "continued somewhere else" in command("play", "--resume", typed="resign 8\n")[1]
    assert latest(repository) == table.after(elsewhere)


@pytest.mark.parametrize(
    ("locale", "options", "typed", "words"),
    [
        ("ru_RU.UTF-8", [], "8/6\nсдаться 4 очка\nда\n", ["обе кости", "выигрывают 4 очка"]),
        ("C", ["--language", "hu"], "8/6\nfelad 4\nigen\n", ["Mindkét kocka", "(V)", "(S)"]),
        ("de:hu", [], "resign 4\ny\n", ["Sötét 4 pontot nyer"]),
        ("de_DE", [], "resign 4\ny\n", ["Black wins 4 points"]),
    ],
)
def test_the_game_speaks_the_players_language(command, monkeypatch, locale, options, typed, words):
    monkeypatch.setenv("LANGUAGE", locale)
    out = command("play", *WHITE_STARTS_WITH_21, "--two-players", *options, typed=typed)[1]
    assert [phrase for phrase in words if phrase not in out] == []


def test_black_is_told_how_points_read_in_lines(command):
    out = command("play", *WHITE_STARTS_WITH_21, "--two-players", typed="8/5\n8/4 8/5\n")[1]
    assert "that play is VIII/V VIII/IV" in out


def test_a_data_folder_that_cannot_be_written_does_not_stop_the_game(command, tmp_path):
    (tmp_path / "home").touch()
    status, out, _ = command("play", *WHITE_STARTS_WITH_21, typed="8/5\nhint\n1\n")
    assert (status, out.count("Cannot store games"), "not be stored" in out) == (0, 1, True)


@pytest.mark.parametrize(("options", "coloured"), [([], True), (["--plain"], False)])
def test_colour_can_be_turned_off(command, monkeypatch, options, coloured):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    assert ("\x1b[" in command("play", "--two-players", *options)[1]) == coloured


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_leaves_cleanly_even_after_bytes_that_are_not_text():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "play", "--two-players"], **pipes) as game:
        game.stdin.write(b"\xff\xfe\n")
        game.stdin.flush()
        seen = b""
        while seen.count(b">") < 2:
            seen += (byte := game.stdout.read(1))
            assert byte
        game.send_signal(signal.SIGINT)
        out, errors = game.communicate(timeout=60)
    assert (game.returncode, out.strip(), errors) == (0, b"Goodbye.", b"")
