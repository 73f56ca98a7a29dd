"""The engines that are compared. Each runs a script of `workers/` in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from judged import Case, CubeCase, PlayCase

from triktrak import Play, Position, Roll
from triktrak.arena.gnubg import find_gnubg

WORKERS = Path(__file__).resolve().with_name("workers")
_SHORT_FIGHT = Position.from_points({8: 1, 2: 2}, {22: 1, 6: 2})  # cheap at any depth


class Report(NamedTuple):
    answers: list[Any]  # plays, or a cube decision's two equities
    cpu: float
    clock: float
    megabytes: float


@dataclass(frozen=True)
class Peer:
    name: str
    command: tuple[str, ...]
    read_play: Callable[[Position, Roll, Any], Play]
    most_plies: int = 4
    is_timed_with_cube: bool = True
    net: str | None = None
    threads: int = 1
    champion: bool = (
        False  # whether cube decisions go to our best bot, which finds the action alone
    )
    source: Path | None = None  # holds a `triktrak` package that goes before the installed one

    def ask(
        self, cases: Sequence[Case], plies: int, cubeful: bool, warm_up: Sequence[Case]
    ) -> Report:
        easy = PlayCase(_SHORT_FIGHT, Roll(2, 1), {}), CubeCase(_SHORT_FIGHT, False, 0, 0)
        job = {"plies": plies, "cubeful": cubeful, "net": self.net, "threads": self.threads}
        job |= {
            "champion": self.champion,
            "warm_up": [*map(_describe, (*easy[: 1 + cubeful], *warm_up))],
            "cases": [*map(_describe, cases)],
        }
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "job.json")).write_text(json.dumps(job))
            folders = WORKERS, self.source, os.environ.get("PYTHONPATH")
            paths = os.pathsep.join(str(each) for each in folders if each)
            subprocess.run(
                [part.format(folder=folder) for part in self.command],
                env=os.environ | {"JOB_FILE": str(path), "PYTHONPATH": paths},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                check=True,
            )
            report = Report(**json.loads(path.read_text()))
        for at, case in enumerate(cases):
            if case.roll:
                report.answers[at] = self.read_play(case.position, case.roll, report.answers[at])
        return report


def _describe(case: Case) -> dict[str, Any]:
    dice = case.roll and (case.roll.high, case.roll.low)
    position = case.position
    return {"id": position.id, "points": position.to_points(), "dice": dice, "owned": case.owned}


def _from_text(position: Position, roll: Roll, text: str) -> Play:
    return position.parse_play(text, roll)


def _from_steps(position: Position, roll: Roll, ends: list[int]) -> Play:
    pairs = zip(ends[::2], ends[1::2], strict=True)
    text = " ".join(f"{source}/{max(target, 0)}" for source, target in pairs if source > 0)
    return position.parse_play(text, roll)


def _from_board(position: Position, roll: Roll, board: list[int]) -> Play:
    mine = {at: count for at, count in enumerate(board) if count > 0 and at}
    theirs = {25 - at: abs(count) for at, count in enumerate(board) if count < 0 or not at}
    result = Position.from_points(theirs, mine)
    return next(play for play in position.legal_plays(roll) if position.after(play) == result)


def installed_peers(net: str | None) -> dict[str, Peer]:
    def worker(name: str) -> str:
        return str(WORKERS / f"in_{name}.py")

    peers = [Peer("triktrak", (sys.executable, worker("triktrak")), _from_text, net=net)]
    if program := find_gnubg():
        command = program, "-t", "-q", "-r", "-s", "{folder}", "-p", worker("gnubg")
        peers.append(Peer("gnubg", command, _from_steps))
    if find_spec("bgsage"):
        # With a cube it is about six times slower, which would add half an hour to a run.
        command = sys.executable, worker("bgsage")
        peers.append(Peer("bgsage", command, _from_board, most_plies=3, is_timed_with_cube=False))
    return {peer.name: peer for peer in peers}
