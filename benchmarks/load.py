"""Measures the actions that a server takes a second at live tables, and how long each waits.

Each table has two sockets and a clock, and acts every two seconds. With `--peer`, each acts as fast
as the server allows, and this checkout and the peer take turns on a fresh server and database.
The players run in this process, so they share the machine's cores with the server. It needs Linux.
"""

import argparse
import asyncio
import gc
import os
import resource
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

import numpy as np
from figures import mean, print_heading, print_row
from harness.crowd import Crowd
from harness.needs import ROOT
from harness.postgres import Cluster
from harness.serving import ServerProcess

SLICES = 6
USUAL_PAUSE = 2  # seconds between a table's actions


class Run(NamedTuple):
    rate: float  # actions a second
    waits: np.ndarray  # in milliseconds, in the order of the answers
    cores: float  # that the servers kept busy
    own_cores: float  # that the players kept busy; near 1, they are the limit
    megabytes: float
    refused: int
    lost: int


def family(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for path in lists for child in path.read_text().split())]


def megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def play(
    servers: list[ServerProcess],
    location: str,
    tables: int,
    pause: float,
    options: argparse.Namespace,
) -> Run:
    crowd, pids = Crowd([each.url for each in servers], pause), [s.process.pid for s in servers]
    await crowd.sit_down(tables, options.rules)
    gc.disable()  # a pause here would count against the server
    crowd.begin()
    await crowd.until_each_has_acted(2)
    crowd.waits.clear()
    began, cpu, own_cpu = time.monotonic(), sum(map(cpu_seconds, pids)), time.process_time()
    await asyncio.sleep(options.seconds)
    waits, seconds = 1000 * np.array(crowd.waits), time.monotonic() - began
    cores = (sum(map(cpu_seconds, pids)) - cpu) / seconds
    own_cores = (time.process_time() - own_cpu) / seconds
    memory = sum(megabytes(each) for pid in pids for each in family(pid))
    await crowd.leave()
    gc.enable()
    faults = crowd.refusals.total(), crowd.count_lost(location)
    return Run(len(waits) / seconds, waits, cores, own_cores, memory, *faults)


def measure(source: Path, tables: int, pause: float, options: argparse.Namespace) -> Run:
    """Start servers from a `src` folder on an empty database, and return what a crowd finds."""
    with ExitStack() as cleanup:
        location = f"{cleanup.enter_context(tempfile.TemporaryDirectory())}/games.sqlite"
        if options.postgresql:
            location = cleanup.enter_context(closing(Cluster())).new_database()
        line = "serve", "--port", 0, "--database", location, "--url", "http://club.test"
        servers = [
            cleanup.enter_context(ServerProcess(*line, PYTHONPATH=str(source)))
            for _ in range(options.postgresql or 1)
        ]
        for server in servers:
            server.wait_for_the_engine()  # compiling would take a core
        return asyncio.run(play(servers, location, tables, pause, options))


def report_waits(options: argparse.Namespace) -> None:
    names = ["Tables", "Actions a second", "Median, ms", "99th percentile", "Cores", "MB"]
    print_heading([*names, "Refused", "Lost"])
    for tables in options.tables or [1000]:
        run = measure(ROOT / "src", tables, USUAL_PAUSE, options)
        slices = np.array_split(run.waits, SLICES)
        waits = (mean([np.percentile(each, share) for each in slices], 0) for share in (50, 99))
        costs = f"{run.cores:.2f}", f"{run.megabytes:.0f}"
        print_row(f"{tables:,}", f"{run.rate:.0f}", *waits, *costs, run.refused, run.lost)


def report_ratio(tables: int, options: argparse.Namespace) -> None:
    sources = {"This checkout": ROOT / "src", "The peer": options.peer.resolve()}
    runs: dict[str, list[Run]] = {name: [] for name in sources}
    for number in range(options.rounds):
        # The order changes each round, so that a drift in the machine's speed favours neither.
        for name in [*sources][:: -1 if number % 2 else 1]:
            runs[name].append(measure(sources[name], tables, 0, options))
    names = ["Actions a second", "Server's cores", "Players' cores", "Refused", "Lost"]
    print_heading([f"{tables:,} tables of {options.rules}", *names])
    for name, own in runs.items():
        rates, _, cores, own_cores, _, refused, lost = zip(*own, strict=True)
        print_row(name, mean(rates), mean(cores, 2), mean(own_cores, 2), sum(refused), sum(lost))
    ratios = [ours.rate / peers.rate for ours, peers in zip(*runs.values(), strict=True)]
    print(f"\nThis checkout takes {mean(ratios, 2)} times the peer's actions a second.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--tables", type=int, nargs="+", metavar="N", help="1,000 by default, or 300 with a peer")
    add("--rules", default="backgammon", help="with no cube, each action is a play")
    add("--seconds", type=float, help="of each measurement: 60 by default, or 15 with a peer")
    add("--postgresql", type=int, metavar="N", help="use so many servers on PostgreSQL")
    add("--peer", type=Path, metavar="SRC", help="the src folder of another commit")
    add("--rounds", type=int, default=4, help="how often each is measured, with a peer")
    options = parser.parse_args()
    if options.peer and not (options.peer / "triktrak").is_dir():
        parser.error(f"{options.peer} holds no triktrak package")
    if options.rounds < 2:
        parser.error("a standard error needs at least 2 rounds")
    options.seconds = options.seconds or (15 if options.peer else 60)
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    if options.peer:
        for tables in options.tables or [300]:
            report_ratio(tables, options)
    else:
        report_waits(options)


if __name__ == "__main__":
    main()
