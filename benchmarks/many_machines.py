"""Times a long rollout on a local Dask cluster of one worker process, and on one of two.

It needs two idle cores. The times are by the wall clock, and include connecting.
"""

import tempfile
import time

import numpy as np
from figures import mean, print_heading, print_row
from harness.dask_cluster import LocalCluster

from triktrak import Engine, Position, Trials

SLICES, GAMES = 3, 2160


def main() -> None:
    engine, start = Engine(), Position.start()
    with (
        tempfile.TemporaryDirectory() as folder,
        LocalCluster(folder) as small,
        LocalCluster(folder) as large,
    ):
        for cluster in (small, large, large):
            cluster.add_worker()
        seconds, answers = np.empty((SLICES, 2)), set()
        for cluster in (small, large):
            engine.rollout(start, Trials(288), scheduler=cluster.address)  # loads the kernels
        for row, column in np.ndindex(seconds.shape):
            began, address = time.monotonic(), (small, large)[column].address
            answers.add(engine.rollout(start, Trials(GAMES, seed=1), scheduler=address))
            seconds[row, column] = time.monotonic() - began
    print_heading(["Seconds on one worker", "On two", "Times as fast", "Different answers"])
    print_row(*map(mean, seconds.T), mean(seconds[:, 0] / seconds[:, 1]), len(answers))


if __name__ == "__main__":
    main()
