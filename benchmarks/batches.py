"""How analysis grows with the number of matches, and how soon the browser has a first result.

Run it with `tests` on PYTHONPATH. The matches are played here, so that no two are alike.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from figures import mean, print_heading, print_row
from records import random_record
from serving import ServerProcess, wait_for
from support import COMMAND

from triktrak import Engine
from triktrak.formats.match_files import write_record

FEW, MANY = 3, 30


def analyse(paths: list[Path]) -> tuple[float, float]:
    """CPU seconds and megabytes."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([*COMMAND, "analyse", "--plies", "2", *paths], **quiet)
    usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def seconds_to_first_result(server: ServerProcess, path: Path) -> float:
    began = time.monotonic()
    [match] = server.http.post("/api/matches", content=path.read_bytes()).json()["matches"]
    wait_for(lambda: server.http.get(f"/api/matches/{match['id']}").json()["reviewed"])
    seconds = time.monotonic() - began
    server.http.delete(f"/api/matches/{match['id']}")
    return seconds


def main() -> None:
    engine = Engine()
    records = [random_record(seed, engine=engine, length=7) for seed in range(MANY)]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.mat") for number in range(MANY)]
        for path, record in zip(paths, records, strict=True):
            path.write_text(write_record(record, "mat"), "utf-8")
        print_heading(["Matches", "Turns", "CPU seconds", "MB"])
        for count in (FEW, MANY):
            turns = sum(len(game.plays) for record in records[:count] for game in record.games)
            print_row(count, turns, *(f"{each:.1f}" for each in analyse(paths[:count])))
        with ServerProcess("serve", "--port", 0, "--database", Path(folder, "games")) as server:
            wait_for(lambda: server.http.get("/healthz").json()["engine_is_ready"])
            waits = [seconds_to_first_result(server, path) for path in paths[:10]]
        print(f"\nThe first game is reviewed after {mean(waits, 2)} seconds.")


if __name__ == "__main__":
    main()
