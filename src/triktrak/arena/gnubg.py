"""GNU Backgammon as a player in duels, through its external-player server on loopback."""

import os
import queue
import shutil
import socket
import subprocess
import tempfile
import time
import weakref
from contextlib import ExitStack

from numpy.random import Generator

from ..engine.boards import to_array, to_board
from ..engine.kernels.layout import Bytes, Integers
from ..formats.fibs import write_board
from ..rules.errors import TriktrakError, excerpt
from ..rules.internal import board_of
from ..rules.position import Position
from ..rules.roll import Roll
from ..rules.ruleset import Ruleset
from ..rules.stakes import Stakes
from ..rules.variants import BACKGAMMON

MAX_GNUBG_PLIES = 4
_START_SECONDS, _ANSWER_SECONDS = 30, 600
_LOOPBACK = "127.0.0.1"


def find_gnubg() -> str | None:
    """Return gnubg's path, or None. Debian puts it in a folder that is often not on the PATH."""
    return shutil.which("gnubg", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))


class _Server:
    """One gnubg process, and the connection to it. Both end with `cleanup`."""

    def __init__(self, program: str, plies: int, cubeful: bool, cleanup: ExitStack) -> None:
        with socket.create_server((_LOOPBACK, 0)) as probe:
            port = probe.getsockname()[1]
        settings = cleanup.enter_context(tempfile.TemporaryDirectory())
        process = subprocess.Popen(
            [program, "--tty", "--quiet", "--no-rc", "--prefsdir", settings],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        cleanup.callback(process.wait)
        cleanup.callback(process.kill)
        commands = (
            "set threads 1",
            "set jacoby off",
            "set evaluation sameasanalysis off",
            "set beavers 0",
            *(
                f"set evaluation {decision} evaluation {setting}"
                for decision in ("chequerplay", "cubedecision")
                for setting in (
                    f"plies {plies}",
                    f"cubeful {'on' if cubeful else 'off'}",
                    f"prune {'on' if plies else 'off'}",
                )
            ),
            f"external {_LOOPBACK}:{port}",
        )
        assert process.stdin
        with process.stdin:
            process.stdin.write("\n".join(commands) + "\n")
        self._socket = cleanup.enter_context(_connect(port, process))
        self._answers = cleanup.enter_context(self._socket.makefile(errors="replace"))

    def ask(self, question: str) -> str:
        self._socket.sendall(question.encode() + b"\n")
        if not (answer := self._answers.readline()):
            raise ConnectionError("it closed the connection")
        return answer.strip("\0 \r\n")


def _connect(port: int, process: "subprocess.Popen[str]") -> socket.socket:
    deadline = time.monotonic() + _START_SECONDS
    while True:
        try:
            return socket.create_connection((_LOOPBACK, port), _ANSWER_SECONDS)
        except ConnectionRefusedError:
            if process.poll() is not None or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


class Gnubg:
    """A player that asks gnubg, which always plays for backgammon's scoring.

    Each thread gets its own gnubg process.
    """

    def __init__(self, rules: Ruleset, plies: int, cleanup: ExitStack) -> None:
        if not rules.moves_as_in_backgammon or rules.checkers != BACKGAMMON.checkers:
            raise TriktrakError("not_for_gnubg", rules=rules.name)
        if not (program := find_gnubg()):
            raise TriktrakError("no_gnubg")
        self.plies, self._rules, self._program, self._cleanup = plies, rules, program, cleanup
        self._idle = {cubeful: queue.SimpleQueue[_Server]() for cubeful in (False, True)}

    def __reduce__(self) -> tuple[object, ...]:
        return _on_a_worker, (self._rules, self.plies)

    def play(self, boards: Bytes, rolls: Integers, stakes: Stakes, rng: Generator) -> None:
        for board, dice in zip(boards, rolls, strict=True):
            position, roll = Position(to_board(board), BACKGAMMON), Roll(*dice)
            answer = self._ask(write_board(board_of(position), roll, stakes), stakes)
            try:
                board[:] = to_array(board_of(position.after(position.parse_play(answer, roll))))
            except TriktrakError as error:
                raise TriktrakError(
                    "gnubg_illegal", text=excerpt(answer), id=position.id, roll=str(roll)
                ) from error

    def doubles(self, board: Bytes, stakes: Stakes, rng: Generator) -> bool:
        return self._decide(write_board(to_board(board), None, stakes), stakes, "double", "roll")

    def takes(self, board: Bytes, stakes: Stakes, rng: Generator) -> bool:
        question = write_board(to_board(board), None, stakes, doubled=True)
        return self._decide(question, stakes, "take", "drop")

    def _decide(self, question: str, stakes: Stakes, yes: str, no: str) -> bool:
        if (answer := self._ask(question, stakes)) not in (yes, no):
            raise TriktrakError("gnubg_failed", reason=excerpt(answer))
        return answer == yes

    def _ask(self, question: str, stakes: Stakes) -> str:
        cubeful = stakes.cube is not None
        if stakes.match and not cubeful:
            raise TriktrakError("gnubg_needs_cube")
        try:
            try:
                server = self._idle[cubeful].get_nowait()
            except queue.Empty:
                server = _Server(self._program, self.plies, cubeful, self._cleanup)
            answer = server.ask(question)
        except OSError as error:
            raise TriktrakError("gnubg_failed", reason=error.strerror or str(error)) from error
        self._idle[cubeful].put(server)
        return answer


def _on_a_worker(rules: Ruleset, plies: int) -> Gnubg:
    """Rebuild the player on a Dask worker. Its processes end when it is garbage collected."""
    player = Gnubg(rules, plies, cleanup := ExitStack())
    weakref.finalize(player, cleanup.close)
    return player
