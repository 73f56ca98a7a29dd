import re
import socket
import subprocess
import threading
from contextlib import closing, contextmanager

import pytest
from harness.needs import need
from harness.serving import COMMAND
from hypothesis import given
from hypothesis import strategies as st
from support import position, positions, rolls

from triktrak import Cube, Match, Position, Roll, read_matches
from triktrak.arena.gnubg import find_gnubg
from triktrak.external import ExternalPlayer
from triktrak.formats.fibs import read_board, write_board
from triktrak.listening import listen
from triktrak.rules.internal import board_of, ruleset_of
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import BACKGAMMON

OPENING = write_board(board_of(Position.start()), Roll(3, 1), Stakes(Cube()))
STAKES = [
    Stakes(Cube()),
    Stakes(Cube(4, "opponent")),
    Stakes(Cube(2, "on_roll"), Match(7, (2, 4))),
    Stakes(Cube(), Match(7, (6, 4), crawford=True)),
    Stakes(Cube(), Match(7, (1, 6))),
]


@pytest.fixture
def player(engine):
    return ExternalPlayer(engine, BACKGAMMON, None, 0)


@given(positions, st.none() | rolls, st.sampled_from(STAKES), st.booleans())
def test_a_board_reads_back(start, roll, stakes, doubled):
    line = write_board(board_of(start), roll, stakes, doubled)
    assert read_board(line, ruleset_of(start)) == (start, roll, stakes, doubled)


def test_each_question_gets_its_kind_of_answer(player, engine):
    def ask(mine, theirs, roll=None, doubled=False, who=player):
        return who.answer(write_board(board_of(position(mine, theirs)), roll, STAKES[0], doubled))

    assert player.answer(OPENING) == "8/5 6/5"
    assert ask("25:1", "6:2", Roll(6, 6)) == ""
    assert ask("2:1 1:1", "6:2", Roll(2, 1)) == "2/0 1/0"
    assert (ask("5:1 2:1", "1:1"), ask("6:2", "1:1")) == ("double", "roll")
    assert (ask("5:1 2:1", "1:1", doubled=True), ask("1:1", "6:2", doubled=True)) == (
        "take",
        "drop",
    )
    eager = ExternalPlayer(engine, BACKGAMMON, "champion", 0, beavers=True)
    assert ask("6:2", "6:1", doubled=True, who=eager) == "beaver"


@given(st.integers(0, 52), st.integers(-30, 30) | st.integers() | st.text(max_size=3))
def test_a_spoiled_board_gets_an_error_or_an_answer(engine, field, value):
    fields = OPENING.split(":")
    fields[field] = str(value)
    answer = ExternalPlayer(engine, BACKGAMMON, None, 0).answer(":".join(fields))
    assert re.fullmatch(r"Error: .+|take|drop|(\d+/\d+ ?)*", answer)


@contextmanager
def external(*options):
    line = [*COMMAND, "external", "--port", "0", *options]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as it:
        try:
            yield int(re.search(r":(\d+)", it.stdout.readline())[1])
        finally:
            it.terminate()
        assert (it.wait(), "Traceback" in it.stderr.read()) == (0, False)


def test_clients_come_and_go_and_bad_lines_stop_nobody(command):
    with external("--plies", "0") as port:
        idle, busy, endless = (socket.create_connection(("127.0.0.1", port), 60) for _ in range(3))
        with idle, busy, endless:
            endless.sendall(b"x" * 4096)
            assert endless.makefile().read().startswith("Error: not a board")
            busy.sendall(b"\xff hello\r\n" + f"{OPENING}\n\0".encode() * 2)
            busy.shutdown(socket.SHUT_WR)
            error, *answers = busy.makefile(encoding="utf-8").read().splitlines()
        assert (error[:7], answers) == ("Error: ", ["8/5 6/5"] * 2)
        assert command("external", "--port", port)[::2] == (
            2,
            f"triktrak: port {port} is busy; choose another\n",
        )


@contextmanager
def overhearing(port):
    """A port that leads to ours, and the questions and answers that pass through it."""
    heard = []

    def relay():
        with listener.accept()[0] as gnubg, socket.create_connection(("127.0.0.1", port)) as ours:
            answers = ours.makefile("rb")
            for line in gnubg.makefile("rb"):
                if question := line.strip(b"\0\n").decode():
                    ours.sendall(line)
                    gnubg.sendall(answer := answers.readline())
                    heard.append((question, answer.decode().strip()))

    with closing(listen("127.0.0.1", 0)) as listener:
        threading.Thread(target=relay, daemon=True).start()
        yield listener.getsockname()[1], heard


def match_against_gnubg(port, seat, length, seed, folder):
    with overhearing(port) as (port, heard):
        commands = [
            *("set display off", "set automatic game on", f"set seed {seed}"),
            f"set player {1 - seat} gnubg",
            *(
                f"set player {1 - seat} {d} evaluation plies 0"
                for d in ("chequerplay", "cubedecision")
            ),
            f"set player {seat} external 127.0.0.1:{port}",
            f"new match {length}",
            f"save match {folder}/{seed}.sgf",
        ]
        line = [need("gnubg", find_gnubg()), "-t", "-q", "-r", "-s", folder]
        ran = subprocess.run(line, input="\n".join([*commands, ""]), capture_output=True, text=True)
    assert not re.search("illegal|invalid|error|badly|didn't", ran.stdout + ran.stderr, re.I)
    [record] = read_matches(folder / f"{seed}.sgf")
    assert (record.warnings, max(record.score) >= length) == ((), True)
    return record, heard


@pytest.mark.parametrize("matches", [2, pytest.param(20, marks=pytest.mark.soak)])
def test_gnubg_makes_every_play_and_call_that_we_answer(matches, tmp_path):
    with external("--plies", "1") as port:
        played = [match_against_gnubg(port, n % 2, 7, n, tmp_path) for n in range(matches)]
    for number, (record, heard) in enumerate(played):
        seat, plays, calls = number % 2, [], []
        for turn in (turn for game in record.games for turn in game.turns):
            if turn.player == seat and turn.play:
                plays.append((turn.position, turn.play, Stakes(turn.cube, turn.match)))
            if turn.calls:
                calls.append((turn.position, turn.match, turn.calls[turn.player != seat]))
        asked = [(read_board(question, BACKGAMMON), answer) for question, answer in heard]
        assert plays == [
            (it.position, it.position.parse_play(answer, it.roll), it.stakes)
            for it, answer in asked
            if it.roll
        ]
        assert calls == [
            (it.position, it.stakes.match, answer.replace("drop", "pass"))
            for it, answer in asked
            if not it.roll and answer != "roll"
        ]


def test_money_games_have_gnubgs_own_rules_unless_told_otherwise(player, command):
    hopeless = write_board(board_of(position("6:2", "1:1")), None, STAKES[0], doubled=True)
    assert (player.answer(hopeless), player.jacoby) == ("beaver", True)
    defaults = re.findall(r"default:\s+(\S*(?:jacoby|beavers))\]", command("external", "--help")[1])
    assert defaults == ["jacoby", "beavers"]
