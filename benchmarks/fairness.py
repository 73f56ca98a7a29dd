"""Measures how long one player waits for a bot and for a review while others keep the engine busy.

Each rival keeps four requests of the largest size queued. Every measurement starts a fresh server,
so that no answer comes from the engine's cache.
"""

import argparse
import json
import random
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from batches import casual_game, write_match
from figures import mean, print_heading, print_row
from harness.needs import ROOT
from harness.serving import Member, ServerProcess, first_play

from triktrak import Engine, Position, Roll

START = Position.start()
PLAYS = [str(play) for play in START.legal_plays(Roll(4, 3))[:6]]
ROLLOUT = "/position/rollout", {"id": START.id, "roll": "43", "plays": PLAYS, "games": 144}
DEEP = "/position/advice", {"id": START.id, "roll": "43", "deep": True}
RIVALS = {
    "Nobody": [],
    "One, with rollouts": [ROLLOUT],
    "Two, with rollouts": [ROLLOUT] * 2,
    "One, at the deep level": [DEEP],
}
REQUESTS_QUEUED, BOT_TURNS, GAMES, MOST_SECONDS = 4, 30, 2, 60


def bot_seconds(player: Member) -> float:
    """Return the mean time from a player's play until the champion's reply is on the socket."""
    waits: list[float] = []
    while len(waits) < BOT_TURNS:
        new = {"rules": "backgammon", "cube": False, "seats": {"black": {"level": "champion"}}}
        with player.socket(player.post("/tables", new)["id"]) as socket:
            sent, version = None, 0
            for table in (json.loads(text)["table"] for text in socket):
                if table["version"] <= version or not (table["turn"] or table["game"]["result"]):
                    continue
                waits += [time.monotonic() - sent] if sent else []
                if table["game"]["result"] or len(waits) == BOT_TURNS:
                    break
                time.sleep(0.1)  # or the socket's own rate limit would be met
                sent, version = time.monotonic(), table["version"]
                socket.send(json.dumps(first_play(table)))
    return float(np.mean(waits))


def review_seconds(player: Member, match: Path) -> float:
    """Return the time until a match's review is final, or MOST_SECONDS if it is not by then."""
    began = time.monotonic()
    [stored] = player.ask("POST", "/matches", content=match.read_bytes()).json()["matches"]
    while not player.get(f"/matches/{stored['id']}")["is_final"]:
        if time.monotonic() - began > MOST_SECONDS:
            return MOST_SECONDS
        time.sleep(0.1)
    return time.monotonic() - began


def measure(source: Path, rivals: list[tuple[str, dict]], match: Path) -> tuple[float, float]:
    done = threading.Event()

    def keep_asking(rival: Member, path: str, body: dict) -> None:
        while not done.is_set():
            rival.post(path, body)

    line = "serve", "--port", 0, "--url", "http://club.test", "--database"
    with (
        tempfile.TemporaryDirectory() as folder,
        ThreadPoolExecutor(REQUESTS_QUEUED * 2) as pool,
        ServerProcess(*line, Path(folder, "games"), PYTHONPATH=str(source)) as server,
    ):
        server.wait_for_the_engine()
        player = Member(server.url)
        player.post("/position/advice", {"id": START.id, "roll": "21"})
        asking = [
            pool.submit(keep_asking, rival, *request)
            for request in rivals
            for rival in [Member(server.url)] * REQUESTS_QUEUED
        ]
        time.sleep(3)  # for the queue to fill, and the spare process to start
        figures = bot_seconds(player), review_seconds(player, match)
        done.set()
        for each in asking:
            if each.done():
                each.result()  # a rival who was refused has kept nothing busy
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--source", type=Path, default=ROOT / "src", help="of the server")
    options = parser.parse_args()
    engine, rng, runs = Engine(), random.Random(1), {name: [] for name in RIVALS}
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(options.rounds):
            write_match(
                match := Path(folder, "match.json"),
                [casual_game(engine, rng) for _ in range(GAMES)],
            )
            for name, rivals in RIVALS.items():
                runs[name].append(measure(options.source, rivals, match))
    print_heading(["Rivals", "The bot's reply, ms", "A review, s", "Its ratio to the idle one"])
    idle = np.array(runs["Nobody"])[:, 1]
    for name, figures in runs.items():
        bots, reviews = np.array(figures).T
        print_row(name, mean(1000 * bots, 0), mean(reviews, 1), mean(reviews / idle, 2))


if __name__ == "__main__":
    main()
