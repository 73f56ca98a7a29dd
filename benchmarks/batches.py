"""Measures how analysis grows with the number of matches, and how soon a first review is ready.

The matches are played here, so that no two are alike.
"""

import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

from figures import mean, print_heading, print_row
from harness.serving import COMMAND, ServerProcess, wait_for

from triktrak import Engine, Position, Roll

FEW, MANY, GAMES = 3, 30, 3
COLOURS = "white", "black"


def casual_game(engine: Engine, rng: random.Random) -> dict:
    """Return a cubeless game between two casual bots, as our JSON record has it."""
    position, roll, turns = Position.start(), Roll(*rng.sample(range(1, 7), 2)), []
    while not position.outcome:
        play = engine.choose(position, roll, "casual", rng.getrandbits(30))
        player = COLOURS[len(turns) % 2]
        turns.append({"player": player, "roll": f"{roll.high}{roll.low}", "play": str(play)})
        position, roll = position.after(play), Roll(rng.randint(1, 6), rng.randint(1, 6))
    result = {"winner": player, "points": position.outcome.points}
    return {"starter": "white", "turns": turns, "result": result}


def write_match(path: Path, games: list[dict]) -> None:
    score = [0, 0]
    for game in games:
        game["score"] = [*score]
        score[COLOURS.index(game["result"]["winner"])] += game["result"]["points"]
    heading = {"format": "triktrak match", "version": 1, "rules": "backgammon", "length": 0}
    path.write_text(json.dumps(heading | {"players": ["Ann", "Bo"], "cube": None, "games": games}))


def analyse(paths: list[Path]) -> tuple[float, float]:
    """Analyse the files, and return the CPU seconds and the peak megabytes that it took."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([*COMMAND, "analyse", "--plies", "2", *paths], **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("triktrak analyse failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def seconds_to_first_result(server: ServerProcess, path: Path) -> float:
    began = time.monotonic()
    [match] = server.http.post("/api/matches", content=path.read_bytes()).json()["matches"]
    wait_for(lambda: server.http.get(f"/api/matches/{match['id']}").json()["reviewed"])
    seconds = time.monotonic() - began
    server.http.delete(f"/api/matches/{match['id']}")
    return seconds


def main() -> None:
    engine, rng = Engine(), random.Random(1)
    matches = [[casual_game(engine, rng) for _ in range(GAMES)] for _ in range(MANY)]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.json") for number in range(MANY)]
        for path, games in zip(paths, matches, strict=True):
            write_match(path, games)
        print_heading(["Matches", "Turns", "CPU seconds", "MB"])
        for count in (FEW, MANY):
            turns = sum(len(game["turns"]) for games in matches[:count] for game in games)
            print_row(count, turns, *(f"{each:.1f}" for each in analyse(paths[:count])))
        with ServerProcess("serve", "--port", 0, "--database", Path(folder, "games")) as server:
            server.wait_for_the_engine()
            waits = [seconds_to_first_result(server, path) for path in paths[:10]]
        print(f"\nThe first game is reviewed after {mean(waits, 2)} seconds.")


if __name__ == "__main__":
    main()
