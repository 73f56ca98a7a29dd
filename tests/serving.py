"""A real server in a process of its own, and a real browser."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

import httpx
from support import COMMAND, need


def wait_for(look, seconds=120):
    """The first true value of `look`. The limit only keeps a fault from hanging the tests."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return seen


def client_for(url):
    return httpx.Client(base_url=url, timeout=120, trust_env=False)


class ServerProcess:
    def __init__(self, *arguments, command=COMMAND, **environment):
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | environment,
        )
        self.greeting = ""
        while not (address := re.search(r"http://\S+/", self.greeting)):
            self.greeting += (line := self.process.stdout.readline())
            assert line, self.process.stderr.read()
        self.url = address[0].rstrip("/")
        self.http = client_for(self.url)

    def kill(self):
        """Returns only when the engine's process, which shares the pipes, has ended too."""
        self.process.kill()
        self.process.communicate(timeout=60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        if self.process.returncode is None:
            self.kill()


def first_play(table):
    """The action that takes the first step on offer, until the play is whole."""
    stages, stage, moves = table["turn"]["stages"], 0, []
    while steps := stages[stage]["steps"]:
        moves.append({"source": steps[0]["source"], "die": steps[0]["die"]})
        stage = steps[0]["stage"]
    return {"kind": "play", "version": table["version"], "colour": table["awaited"], "moves": moves}


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("TRIKTRAK_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = need("Chromium", next(filter(None, map(shutil.which, names)), None))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()
