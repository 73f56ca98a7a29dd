"""A Dask cluster on loopback, started as users start one."""

import socket
import subprocess
import sys
from contextlib import ExitStack

from distributed import Client

from .serving import wait_for


class LocalCluster(ExitStack):
    """Its workers have one thread each, and nobody restarts them."""

    def __init__(self, folder, python=sys.executable):
        super().__init__()
        self._python = python
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.address, self._folder, self.workers = f"tcp://127.0.0.1:{port}", folder, []
        self.scheduler = self._start("scheduler", "--port", port)
        self.client = self.enter_context(Client(self.address, timeout=120, set_as_default=False))

    def add_worker(self):
        self.workers.append(self._start("worker", self.address, "--no-nanny", "--nthreads", 1))
        wait_for(lambda: len(self.client.nthreads()) == len(self.workers))

    def kill_a_worker(self):
        self.workers.pop(0).kill()

    def _start(self, *words):
        quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        line = [self._python, "-m", "dask", *map(str, words), *quiet]
        process = subprocess.Popen(line, cwd=self._folder, stderr=subprocess.DEVNULL)
        self.callback(process.wait)
        self.callback(process.kill)
        return process
