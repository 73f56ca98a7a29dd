"""Live tables on loopback, each with two sockets and a clock, and an action every two seconds.

Run it with `tests` on PYTHONPATH. The players are in this process, and share the cores.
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

import numpy as np
from crowd import Crowd
from figures import mean, print_heading, print_row
from postgres import Cluster
from serving import ServerProcess

from triktrak.store.location import open_database

SLICES = 6


def family(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for path in lists for child in path.read_text().split())]


def megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def measure(
    servers: list[ServerProcess], location: str, tables: int, options: argparse.Namespace
) -> None:
    crowd, pids = Crowd([each.url for each in servers], 2), [each.process.pid for each in servers]
    await crowd.sit_down(tables, options.rules)
    gc.disable()  # a pause here would count against the server
    crowd.begin()
    await crowd.until_each_has_acted(2)
    crowd.waits.clear()
    began, cpu = time.monotonic(), sum(map(cpu_seconds, pids))
    await asyncio.sleep(options.seconds)
    waits, seconds = 1000 * np.array(crowd.waits), time.monotonic() - began
    busy = (sum(map(cpu_seconds, pids)) - cpu) / seconds
    memory = sum(megabytes(each) for pid in pids for each in family(pid))
    await crowd.leave()
    gc.enable()
    with closing(open_database(location)) as database:
        lost = crowd.count_lost(database)
    slices = np.array_split(waits, SLICES)
    quantiles = (mean([np.percentile(each, share) for each in slices], 0) for share in (50, 99))
    rate, refused = f"{len(waits) / seconds:.0f}", crowd.refusals.total()
    print_row(f"{tables:,}", rate, *quantiles, f"{busy:.2f}", f"{memory:.0f}", refused, lost)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[1000], metavar="N")
    parser.add_argument("--rules", default="backgammon", help="with no cube, each action is a play")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--postgresql", type=int, metavar="N", help="with so many servers")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    names = ["Tables", "Actions a second", "Median, ms", "99th percentile", "Cores", "MB"]
    print_heading([*names, "Refused", "Lost"])
    for tables in options.tables:
        with ExitStack() as cleanup:
            location = f"{cleanup.enter_context(tempfile.TemporaryDirectory())}/games.sqlite"
            if options.postgresql:
                location = cleanup.enter_context(closing(Cluster())).new_database()
            line = "serve", "--port", 0, "--database", location, "--url", "http://club.test"
            servers = [
                cleanup.enter_context(ServerProcess(*line)) for _ in range(options.postgresql or 1)
            ]
            asyncio.run(measure(servers, location, tables, options))


if __name__ == "__main__":
    main()
