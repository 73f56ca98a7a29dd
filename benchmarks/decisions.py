"""Error and CPU time on a file of judged decisions, beside GNU Backgammon's in the same run.

The error is 500 times the mean equity lost. The two programs take turns on slices of the file,
one core each, and each times itself; the standard errors of the times are over those slices.
"""

import argparse
import csv
import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from triktrak import Engine, Play, Position, Roll, TriktrakError
from triktrak.engine.levels import LEVELS
from triktrak.training.gnubg import find_gnubg

HERE = Path(__file__).resolve().parent
SLICES = 6


@dataclass(frozen=True)
class Decision:
    position: Position
    roll: Roll
    costs: dict[str, float]  # by the ID of the result

    def cost(self, play: Play) -> float:
        """A play that is not listed costs as much as the worst that is."""
        return self.costs.get(self.position.after(play).id, max(self.costs.values()))


@dataclass
class Marks:
    errors: list[float] = field(default_factory=list)
    milliseconds: list[float] = field(default_factory=list)  # for a play, in each slice

    def add(self, decisions: list[Decision], plays: list[Play], seconds: float) -> None:
        self.errors += [500 * case.cost(play) for case, play in zip(decisions, plays, strict=True)]
        self.milliseconds.append(1000 * seconds / len(plays))


def read_decisions(path: Path) -> list[Decision]:
    with path.open(encoding="utf-8-sig") as file:
        return [
            Decision(
                Position.from_id(row["position"]),
                Roll.parse(row["roll"]),
                {play[:14]: float(play[15:]) for play in row["plays"].split()},
            )
            for row in csv.DictReader(file, delimiter="\t")
        ]


def our_plays(engine: Engine, decisions: list[Decision], plies: int) -> tuple[list[Play], float]:
    began = time.process_time()
    plays = [engine.best(case.position, case.roll, plies) for case in decisions]
    return plays, time.process_time() - began


def gnubg_plays(program: str, decisions: list[Decision], plies: int) -> tuple[list[Play], float]:
    turns = [(case.position.id, (case.roll.high, case.roll.low)) for case in decisions]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "decisions.json")
        path.write_text(json.dumps({"plies": plies, "turns": turns}))
        subprocess.run(
            [program, "-t", "-q", "-r", "-s", folder, "-p", HERE / "gnubg_plays.py"],
            env=os.environ | {"DECISIONS_FILE": str(path)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            check=True,
        )
        answer = json.loads(path.read_text())
    plays = []
    for case, move in zip(decisions, answer["moves"], strict=True):
        pairs = zip(move[::2], move[1::2], strict=True)
        text = " ".join(f"{source}/{max(target, 0)}" for source, target in pairs if source > 0)
        plays.append(case.position.parse_play(text, case.roll))
    return plays, answer["seconds"]


def mean(values: list[float] | np.ndarray, digits: int) -> str:
    stderr = np.std(values, ddof=1) / len(values) ** 0.5
    return f"{np.mean(values):.{digits}f} +/- {stderr:.{digits}f}"


def measure(engine: Engine, decisions: list[Decision], plies: int, program: str | None) -> None:
    ours, theirs = Marks(), Marks()
    our_plays(engine, decisions[:20], plies)
    for first in range(min(SLICES, len(decisions))):
        part = decisions[first::SLICES]
        ours.add(part, *our_plays(engine, part, plies))
        if program:
            theirs.add(part, *gnubg_plays(program, part, plies))
    for name, marks in (("triktrak", ours), ("gnubg", theirs)):
        if marks.errors:
            error, cost = mean(marks.errors, 2), mean(marks.milliseconds, 4)
            print(f"{plies}-ply {name:8}  error {error}  {cost} ms a play")
    if program:
        gap = mean(np.subtract(ours.errors, theirs.errors), 2)
        ratio = mean(np.divide(theirs.milliseconds, ours.milliseconds), 1)
        print(f"{plies}-ply triktrak less gnubg: error {gap}; {ratio} times as fast", flush=True)


def measure_levels(engine: Engine, decisions: list[Decision]) -> None:
    for level in LEVELS:
        errors = [
            500 * case.cost(engine.choose(case.position, case.roll, level, seed))
            for seed, case in enumerate(decisions)
        ]
        print(f"{level:12}  error {mean(errors, 2)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = HERE.parent.parent / "shared" / "data" / "decisions.tsv"
    parser.add_argument("file", nargs="?", type=Path, default=default)
    parser.add_argument("--plies", type=int, nargs="+", default=[0], choices=range(3))
    parser.add_argument("--net", type=Path, help="a net file, in place of the shipped one")
    parser.add_argument("--first", type=int, metavar="N", help="use only so many decisions")
    parser.add_argument("--alone", action="store_true", help="leave gnubg out")
    parser.add_argument("--levels", action="store_true", help="give each level's error instead")
    options = parser.parse_args()
    program = None if options.alone else find_gnubg()
    if not program and not options.alone:
        print("gnubg is not installed, so triktrak is measured alone.")
    try:
        engine, decisions = Engine(options.net), read_decisions(options.file)[: options.first]
    except (OSError, TriktrakError) as error:
        parser.exit(2, f"{error}\n")
    except (KeyError, ValueError, AttributeError):
        parser.exit(2, f"{options.file} needs tab-separated columns position, roll and plays\n")
    if len(decisions) < 2:
        parser.exit(2, "at least two decisions are needed\n")
    print(f"{len(decisions)} decisions")
    if options.levels:
        measure_levels(engine, decisions)
        return
    for plies in options.plies:
        measure(engine, decisions, plies, program)


if __name__ == "__main__":
    main()
