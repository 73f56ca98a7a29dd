"""A throwaway PostgreSQL server on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from .needs import need


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    def __init__(self):
        debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
        found = need("PostgreSQL", shutil.which("pg_ctl") or (debians and debians[-1]))
        self._programs, self._port = Path(found).resolve().parent, free_port()
        self._folder = Path(tempfile.mkdtemp())
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "club", "-A", "trust", "-E", "UTF8", "--no-sync", "-D", "data")
        self.start()

    def _run(self, program, *arguments):
        line = [self._programs / program, *map(str, arguments)]
        return subprocess.run(
            line, cwd=self._folder, user=self._user, check=True, capture_output=True
        )

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -k ''"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def new_database(self, *options):
        name = f"games_{secrets.token_hex(4)}"
        self._run("createdb", "-U", "club", "-h", "127.0.0.1", "-p", self._port, *options, name)
        return f"postgresql://club@127.0.0.1:{self._port}/{name}"

    def dump_schema(self, location):
        return self._run("pg_dump", "--schema-only", "--no-owner", location).stdout.decode()

    def close(self):
        self.crash()
        shutil.rmtree(self._folder)
