"""How long the command takes to start, and the peak memory of a game. For Linux."""

import os
import resource
import subprocess
import sys
import tempfile
import time

from figures import mean

# The bot starts with this seed, so the run ends just after its first move.
FIRST_MOVE = ("play", "--level", "champion", "--colour", "black", "--seed", "3")
WHOLE_GAME = ("play", "--level", "champion", "--games", "1", "--seed", "3")


def seconds(arguments: tuple[str, ...], folder: str, typed: str = "") -> float:
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "triktrak", *arguments],
        env=os.environ | {"TRIKTRAK_CACHE": folder, "TRIKTRAK_HOME": folder},
        input=typed.encode(),
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        cold = [seconds(FIRST_MOVE, f"{folder}/{run}") for run in range(3)]
        warm = [seconds(FIRST_MOVE, f"{folder}/0") for _ in range(10)]
        helps = [seconds(("--help",), folder) for _ in range(10)]
        seconds(WHOLE_GAME, f"{folder}/0", typed="hint\n1\n" * 200)
    print(f"--help                 {mean(helps, 3)} s")
    print(f"first move, first run  {mean(cold, 1)} s")
    print(f"first move, later      {mean(warm, 2)} s")
    print(
        f"peak memory            {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10} MB"
    )


if __name__ == "__main__":
    main()
