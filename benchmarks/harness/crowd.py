"""Many live tables at once, played over the sockets that browsers use."""

import asyncio
import json
import random
import secrets
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException


class Player:
    def __init__(self, url):
        self.url, self.headers = url, {"Authorization": f"Bearer {secrets.token_hex(16)}"}
        self.table = self._socket = self._answer = None

    async def listen(self, key):
        address = f"ws{self.url[4:]}/api/tables/{key}/changes"
        while True:
            with suppress(OSError, WebSocketException):
                async with connect(
                    address, additional_headers=self.headers, proxy=None, ping_interval=None
                ) as self._socket:
                    async for message in self._socket:
                        change = json.loads(message)
                        self.table = change.get("table") or self.table
                        if change["answer"]:
                            self._settle(change["answer"]["error"])
            self.table = None
            self._settle({"code": "disconnected"})
            await asyncio.sleep(random.uniform(1, 2))

    def _settle(self, error):
        if self._answer and not self._answer.done():
            self._answer.set_result(error)

    async def send(self, action):
        self._answer = asyncio.get_running_loop().create_future()
        with suppress(WebSocketException):
            await self._socket.send(json.dumps(action))
        return await self._answer


def any_action(table, rng):
    if table["game"]["result"]:
        return {"kind": "start", "version": table["version"]}
    if table["due"] == "roll":
        return {"kind": "roll", "version": table["version"], "colour": table["awaited"]}
    stages, stage, moves = table["turn"]["stages"], 0, []
    while steps := stages[stage]["steps"]:
        step = rng.choice(steps)
        moves.append({"source": step["source"], "die": step["die"]})
        stage = step["stage"]
    return {"kind": "play", "version": table["version"], "colour": table["awaited"], "moves": moves}


class Crowd:
    """With several servers, the two players of a table are on different ones."""

    def __init__(self, urls, seconds_between_actions):
        self._urls, self._pause, self._rng = urls, seconds_between_actions, random.Random(1)
        self._tasks, self._tables = [], {}
        self.acknowledged, self.waits, self.refusals = {}, [], Counter()

    async def sit_down(self, count, rules="backgammon"):
        async with httpx.AsyncClient(timeout=120, trust_env=False) as http:
            for number in range(count):
                pair = [Player(self._urls[(number + n) % len(self._urls)]) for n in (0, 1)]

                async def post(player, path, body):
                    url = f"{player.url}/api/invitations{path}"
                    answer = await http.post(url, json=body, headers=player.headers)
                    return answer.raise_for_status().json()

                key = (await post(pair[0], "", {"rules": rules, "live": {"clock": "tournament"}}))[
                    "id"
                ]
                for player in pair:
                    await post(player, f"/{key}/join", {"salt": secrets.token_hex(16)})
                    self._tasks.append(asyncio.create_task(player.listen(key)))
                self._tables[key], self.acknowledged[key] = pair, []

    def begin(self):
        self._tasks += [asyncio.create_task(self._play(key)) for key in self._tables]

    async def _play(self, key):
        due = time.monotonic() + self._rng.uniform(0, self._pause)
        while True:
            await asyncio.sleep(due - time.monotonic())
            while not (player := self._awaited(key)):
                await asyncio.sleep(0.005)
            action, sent = any_action(player.table, self._rng), time.monotonic()
            if error := await player.send(action):
                self.refusals[error["code"]] += 1
            else:
                self.waits.append(time.monotonic() - sent)
                self.acknowledged[key].append(action)
            due = max(due + self._pause, time.monotonic())

    def _awaited(self, key):
        seated = [player for player in self._tables[key] if player.table]
        latest = max((player.table["version"] for player in seated), default=0)
        for player in seated:
            table = player.table
            if table["version"] == latest and (
                table["turn"] or table["cube_choices"] or table["game"]["result"]
            ):
                return player
        return None

    async def until_each_has_acted(self, times=1):
        goals = {key: len(actions) + times for key, actions in self.acknowledged.items()}
        async with asyncio.timeout(300):
            while any(len(self.acknowledged[key]) < goal for key, goal in goals.items()):
                await asyncio.sleep(0.05)

    async def leave(self):
        for task in self._tasks:
            task.cancel()
        ends = await asyncio.gather(*self._tasks, return_exceptions=True)
        assert all(isinstance(end, asyncio.CancelledError) for end in ends), ends

    def count_lost(self, location):
        """Count the acknowledged actions that are not in the database, each at its own place."""
        lost, log = 0, _stored_actions(str(location))
        for key, actions in self.acknowledged.items():
            for action in actions:
                stored = log.get((key, action["version"] + 1), {})
                moves = [[move["source"], move["die"]] for move in action.get("moves", ())]
                lost += (stored.get("kind"), stored.get("moves", [])) != (action["kind"], moves)
        return lost


def _stored_actions(location):
    """Read every action by plain SQL, so that the database may be that of any version."""
    if location.startswith("postgresql://"):
        import psycopg

        connection = psycopg.connect(location)
    else:
        connection = sqlite3.connect(location)
    with closing(connection):
        rows = connection.execute("SELECT series, number, CAST(action AS TEXT) FROM actions")
        return {(series, number): json.loads(action) for series, number, action in rows}
