"""A real server in a process of its own, and a real browser."""

import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache

import httpx
from websockets.sync.client import connect

from .needs import need

COMMAND = [sys.executable, "-m", "triktrak"]


def wait_for(look, seconds=120, pause=0.02):
    """Return the first true value of `look`. The limit only keeps a fault from hanging a test."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return seen


def client_for(url):
    return httpx.Client(base_url=url, timeout=120, trust_env=False)


class Member:
    """A visitor with a secret."""

    def __init__(self, url, name="", secret=None):
        self.url, self.name, self.secret = url, name, secret or secrets.token_hex(16)
        self.headers = {"Authorization": f"Bearer {self.secret}"}

    def ask(self, method, path, body=None, **options):
        url = f"{self.url}/api{path}"
        return _shared_client().request(method, url, json=body, headers=self.headers, **options)

    def get(self, path):
        return self.ask("GET", path).raise_for_status().json()

    def post(self, path, body=None):
        answer = self.ask("POST", path, body or {})
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def refusal(self, path, body=None, method="POST"):
        return self.ask(method, path, body or {}).json()["error"]["code"]

    def join(self, key, colour=None):
        seat = {"salt": secrets.token_hex(16), "name": self.name, "colour": colour}
        return self.post(f"/invitations/{key}/join", seat)

    def invite(self, guest=None, live=(), **terms):
        """Open a live table at which this member is White, and return its ID."""
        key = self.post("/invitations", {"live": dict(live), **terms})["id"]
        self.join(key, "white")
        if guest:
            guest.join(key)
        return key

    def act(self, key, kind, **details):
        table = self.get(f"/tables/{key}")
        sender = {"version": table["version"], "colour": table["setup"]["live"]["seat"]}
        return self.ask("POST", f"/tables/{key}/actions", {"kind": kind, **sender, **details})

    def socket(self, key):
        url = f"ws{self.url[4:]}/api/tables/{key}/changes"
        return connect(url, additional_headers=self.headers, proxy=None, max_queue=None)


@cache
def _shared_client():
    return client_for("")


def mover_at(key, *members):
    """Return the member who has a play to choose, and the table as that member sees it."""

    def look():
        seen = [(member, member.get(f"/tables/{key}")) for member in members]
        return next((pair for pair in seen if pair[1]["turn"] or pair[1]["game"]["result"]), None)

    return wait_for(look)


def play_turns(key, *members, turns=10_000):
    for _ in range(turns):
        member, table = mover_at(key, *members)
        if table["game"]["result"]:
            break
        member.post(f"/tables/{key}/actions", first_play(table))
    return members[0].get(f"/tables/{key}")


def play_until_turn_of(member, other, key):
    while mover_at(key, member, other)[0] is not member:
        play_turns(key, member, other, turns=1)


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

    def wait_for_the_engine(self):
        wait_for(lambda: self.http.get("/healthz").json()["engine_is_ready"], seconds=300)

    def kill(self):
        """Kill the server, and wait for the engine's processes, which share its pipes."""
        self.process.kill()
        self.process.communicate(timeout=60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        if self.process.returncode is None:
            self.kill()


def first_play(table):
    """Return the action that takes the first step on offer, until the play is whole."""
    stages, stage, moves = table["turn"]["stages"], 0, []
    while steps := stages[stage]["steps"]:
        moves.append({"source": steps[0]["source"], "die": steps[0]["die"]})
        stage = steps[0]["stage"]
    return {"kind": "play", "version": table["version"], "colour": table["awaited"], "moves": moves}


def chromium_options():
    """Return what Playwright needs to launch the installed Chromium."""
    names = (os.environ.get("TRIKTRAK_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = need("Chromium", next(filter(None, map(shutil.which, names)), None))
    flags = ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP club.test 127.0.0.1"]
    return {"executable_path": program, "args": flags}


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    options = chromium_options()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**options)
        yield browser
        browser.close()


class Profile:
    """Stands in for a browser. Each of its contexts is a new Chromium on one folder of data."""

    def __init__(self, browser, folder):
        self._type, self._folder = browser.browser_type, folder

    def new_context(self, **options):
        return self._type.launch_persistent_context(self._folder, **chromium_options(), **options)
