"""Measures how soon a fresh install gives a hint, beside the release. It needs Linux.

Each is installed in an environment of its own. A first hint has an empty cache, and a later hint
follows it. The two programs take turns, so that the machine's other work slows both.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from figures import mean, print_heading, print_row
from harness.needs import ROOT

RELEASE = "b923573"
HINT = ("hint", "4HPwATDgc/ABMA", "31")
WHOLE_GAME = ("play", "--level", "champion", "--games", "1", "--seed", "3")
LATER_RUNS = 4  # after each first one


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def install(source: str, folder: Path) -> Path:
    """Install triktrak unless the folder has it already, and return its command."""
    if not (command := folder / "bin" / "triktrak").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin" / "pip", "install", "--quiet", source], check=True)
    return command


def run(command: Path, arguments: tuple[str, ...], folder: str, typed: str = "") -> Cost:
    environment = os.environ | {"TRIKTRAK_CACHE": folder, "TRIKTRAK_HOME": folder}
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    began = time.perf_counter()
    with subprocess.Popen(
        [command, *arguments], env=environment, stdin=subprocess.PIPE, **quiet
    ) as process:
        process.stdin.write(typed.encode())
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} {' '.join(arguments)} failed")
    return Cost(
        time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    )


def one_round(commands: list[Path]) -> dict[str, np.ndarray]:
    """Return the costs of each task, with a row for each program."""
    with tempfile.TemporaryDirectory() as folder:

        def in_turn(arguments: tuple[str, ...], runs: int = 1, typed: str = "") -> np.ndarray:
            costs = [
                [run(each, arguments, f"{folder}/{at}", typed) for at, each in enumerate(commands)]
                for _ in range(runs)
            ]
            return np.mean(costs, axis=0)

        return {
            "First hint": in_turn(HINT),
            "Later hint": in_turn(HINT, LATER_RUNS),
            "`--help`": in_turn(("--help",)),
            "A whole game": in_turn(WHOLE_GAME, typed="hint\n1\n" * 200),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--environments", type=Path, help="a folder that keeps them between runs")
    options = parser.parse_args()
    if options.rounds < 2:
        parser.error("a standard error needs at least 2 rounds")
    os.environ.pop("PYTHONPATH", None)
    # Older pips want a host in the address of a repository.
    release = f"{ROOT.as_uri().replace('file://', 'git+file://localhost')}@{RELEASE}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.environments or Path(scratch)
        commands = [install(str(ROOT), folder / "ours"), install(release, folder / "release")]
        rounds = [one_round(commands) for _ in range(options.rounds)]
    costs = {task: np.array([each[task] for each in rounds]) for task in rounds[0]}
    for at, unit in enumerate(("Seconds", "CPU seconds", "Peak MB")):
        print_heading((unit, "This version", "The release", "Ratio"))
        for task, found in costs.items():
            ours, theirs = found[:, :, at].T
            print_row(task, mean(ours), mean(theirs), mean(ours / theirs))
        ours, theirs = (costs["First hint"] / costs["Later hint"])[:, :, at].T
        print_row("First over later hint", mean(ours), mean(theirs), "")


if __name__ == "__main__":
    main()
