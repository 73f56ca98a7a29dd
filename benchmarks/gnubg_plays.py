"""Runs inside GNU Backgammon's own Python: plays the decisions in a file and times itself.

Each call sleeps while it waits for a worker, so only CPU time says what a play costs.
"""

import json
import os
import time
from pathlib import Path

import gnubg

path = Path(os.environ["DECISIONS_FILE"])
job = json.loads(path.read_text())
gnubg.command("set threads 1")
cube = gnubg.cubeinfo(1, -1, 0, 0, (0, 0), 0, 0) | {"jacoby": 0, "gammonprice": ((1, 1), (1, 1))}
context = gnubg.evalcontext(0, job["plies"], 1, 0, 0.0) | {"prune": int(job["plies"] > 0)}
turns = [(gnubg.positionfromid(position), tuple(dice)) for position, dice in job["turns"]]

began = time.process_time()
moves = [gnubg.findbestmove(board, cube, context, dice) for board, dice in turns]
path.write_text(json.dumps({"seconds": time.process_time() - began, "moves": moves}))
