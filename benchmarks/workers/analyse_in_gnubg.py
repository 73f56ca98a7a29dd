"""Runs in GNU Backgammon's own Python, and rates its analysis by our definition of PR."""

import json
import os
import time
from pathlib import Path

import gnubg

path = Path(os.environ["JOB_FILE"])
job = json.loads(path.read_text())
for command in ("set threads 1", *job["commands"], "analyse clear match"):
    gnubg.command(command)
began = time.process_time()
gnubg.command("analyse match")
seconds = time.process_time() - began

match = gnubg.match(analysis=1, boards=0, statistics=0, verbose=0)
length = match["match-info"]["match-length"]


def equity(value, game, cube, player):
    """Return a cube figure as an equity. In a match, gnubg gives the chance of winning it."""
    if not length:
        return value
    score = game["info"]["score-X"], game["info"]["score-O"]
    return gnubg.mwc2eq(value, gnubg.cubeinfo(cube, -1, "XO".index(player), length, score, 0, 0))


losses = {"X": [], "O": []}
for game in match["games"]:
    taken, cube = None, 1
    for entry in game["game"]:
        action, seen = entry["action"], entry.get("analysis", {})
        own = losses.get(entry.get("player"))
        cube *= 2 if action == "take" else 1
        if "nd-cubeful-eq" in seen and action in ("move", "double"):
            figures = seen["nd-cubeful-eq"], seen["dt-cubeful-eq"]
            held, taken = (equity(each, game, cube, entry["player"]) for each in figures)
            if action == "double":
                own.append(max(held - min(taken, 1), 0))
            elif held - min(taken, 1) <= 0.2:
                own.append(max(min(taken, 1) - held, 0))
        if action in ("take", "drop") and taken is not None:
            own.append(max(taken - 1 if action == "take" else 1 - taken, 0))
        scores = [move["score"] for move in seen.get("moves", ())]
        if scores and scores[0] - min(scores) > 0.001 and seen["imove"] < len(scores):
            own.append(max(scores[0] - scores[seen["imove"]], 0))
prs = [500 * sum(each) / max(len(each), 1) for each in losses.values()]
path.write_text(
    json.dumps({"seconds": seconds, "prs": prs, "decisions": [*map(len, losses.values())]})
)
