"""The bot as GNU Backgammon's external player: a line comes in, and a line goes out."""

import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, replace

from .engine.engine import Engine
from .formats.fibs import LONGEST_LINE, read_board, write_play
from .rules.errors import TriktrakError
from .rules.ruleset import Ruleset

_MOST_CLIENTS = 64


@dataclass(frozen=True)
class ExternalPlayer:
    """Answers the protocol's boards, at a `level` if it has one, and else at `plies`.

    The protocol does not say whether a money game has `jacoby` or `beavers`, so they are set here.
    """

    engine: Engine
    rules: Ruleset
    level: str | None
    plies: int
    jacoby: bool = True
    beavers: bool = True

    def answer(self, line: str) -> str:
        try:
            return self._decide(line)
        except TriktrakError as error:
            return f"Error: {error}"

    def _decide(self, line: str) -> str:
        position, roll, stakes, doubled = read_board(line, self.rules)
        if stakes.cube and not stakes.match:
            cube = replace(stakes.cube, jacoby=self.jacoby, beavers=self.beavers)
            stakes = replace(stakes, cube=cube)
        engine, terms = self.engine, stakes.keywords
        if roll and not doubled:
            if self.level:
                return write_play(engine.choose(position, roll, self.level, **terms))
            return write_play(engine.best(position, roll, self.plies, **terms))
        if self.level:
            decision = engine.choose_cube(position, self.level, **terms)
        else:
            decision = engine.cube_decision(position, self.plies, **terms)
        if not doubled:
            return "double" if decision.doubles else "roll"
        return "beaver" if decision.beavers else "take" if decision.takes else "drop"

    def serve(self, listener: socket.socket) -> None:
        """Serve each client on its own thread, for ever. Past the limit, a new client waits."""
        slots = threading.Semaphore(_MOST_CLIENTS)
        while slots.acquire():
            client, _ = listener.accept()
            threading.Thread(target=self._serve_client, args=(client, slots), daemon=True).start()

    def _serve_client(self, client: socket.socket, slots: threading.Semaphore) -> None:
        try:
            with suppress(OSError), client, client.makefile("rb") as lines:
                while data := lines.readline(LONGEST_LINE):
                    # Each board is followed by a NUL, after its newline.
                    if line := data.decode(errors="replace").strip("\0 \t\r\n"):
                        client.sendall(f"{self.answer(line)}\n".encode())
                    if not data.endswith(b"\n"):
                        return
        finally:
            slots.release()
