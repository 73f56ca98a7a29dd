"""Compares each player's PR, and the time that analysis takes, with GNU Backgammon's at 2 plies.

Each program has one core and is timed in CPU seconds. Our time includes reading the file and
explaining the mistakes. Files that make GNU Backgammon warn or crash are left out. It does not read
a file's Jacoby rule or its limit on the cube, so this script tells it of those.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from figures import mean, print_heading, print_row
from judged import DATA
from peers import WORKERS

from triktrak import Engine, Position, Roll
from triktrak.analysis.error_rates import ErrorRate
from triktrak.analysis.passes import look_again, review_game
from triktrak.arena.gnubg import find_gnubg
from triktrak.formats.match_files import read_records
from triktrak.rules.game import Colour
from triktrak.rules.record import Record

COMMANDS = {".mat": "import mat", ".txt": "import mat", ".sgf": "load match"}
DECISIONS = ("chequerplay", "cubedecision")
COMPLAINT = re.compile(r"warning|invalid|illegal|unrecogni[sz]ed|not a valid|unknown", re.I)


def in_gnubg(path: Path, record: Record, plies: int) -> dict | None:
    with tempfile.TemporaryDirectory() as folder:
        load = f'{COMMANDS[path.suffix]} "{path.resolve()}"'
        line = [find_gnubg(), "-t", "-q", "-r", "-s", folder]
        options = {"capture_output": True, "text": True, "errors": "replace"}
        trial = subprocess.run(line, input=f"{load}\nshow score\n", **options)
        if COMPLAINT.search(trial.stdout + trial.stderr) or "The score" not in trial.stdout:
            return None
        cube = record.games[0].first_stakes.cube
        commands = [f"set jacoby {'on' if cube and cube.jacoby else 'off'}", load]
        if plies != 2:
            commands += [f"set analysis {part} evaluation plies {plies}" for part in DECISIONS]
        if not cube:
            commands += ["set analysis cube off", "set analysis chequerplay evaluation cubeful off"]
        (job := Path(folder, "job.json")).write_text(json.dumps({"commands": commands}))
        script, environment = WORKERS / "analyse_in_gnubg.py", os.environ | {"JOB_FILE": str(job)}
        ran = subprocess.run([*line, "-p", script], input="", env=environment, **options)
        return None if ran.returncode else json.loads(job.read_text())


def in_triktrak(path: Path, net: str | None) -> dict:
    engine, began = Engine(net, threads=1), time.process_time()
    [record] = read_records(path.read_bytes())
    reviews = [review_game(engine, game, 2) for game in record.games]
    seconds = time.process_time() - began
    again = [look_again(engine, *pair) for pair in zip(record.games, reviews, strict=True)]
    first, second = ([ErrorRate.of(them, c).overall for c in Colour] for them in (reviews, again))
    return {
        "seconds": seconds,
        "decisions": [each.decisions for each in first],
        "prs": [each.pr or 0 for each in first],
        "second_look": [each.pr or 0 for each in second],
    }


def cell(values: object, style: str = ".1f") -> str:
    return " / ".join(f"{value:{style}}" for value in np.ravel(values))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", metavar="FILE")
    parser.add_argument("--net", help="a net file, in place of the shipped one")
    parser.add_argument(
        "--control",
        type=int,
        default=0,
        metavar="N",
        help="hold gnubg at 3 plies against itself at 2, in matches of up to N decisions",
    )
    options = parser.parse_args()
    if not find_gnubg():
        parser.exit(2, "GNU Backgammon is not installed\n")
    files = options.files or sorted((DATA.parent / "matches").glob("*"))
    Engine(options.net).rank(Position.start(), Roll(2, 1), cube=True)
    names = ["File", "PR", "gnubg's", "With a second look", "gnubg's at 3 plies"]
    print_heading([*names, "Decisions", "gnubg's", "Seconds", "gnubg's"])
    gaps, ratios = defaultdict(list), defaultdict(list)
    for path in (path for path in files if path.suffix in COMMANDS):
        record = read_records(path.read_bytes())[0]
        if not (theirs := in_gnubg(path, record, 2)):
            continue
        ours = in_triktrak(path, options.net)
        deeper = in_gnubg(path, record, 3) if sum(ours["decisions"]) <= options.control else None
        found = {"Ours": ours["prs"], "Ours with a second look": ours["second_look"]}
        found |= {"Its own at 3 plies": deeper["prs"]} if deeper else {}
        print_row(
            path.name,
            *map(
                cell,
                (ours["prs"], theirs["prs"], ours["second_look"], deeper["prs"] if deeper else []),
            ),
            *(cell(side["decisions"], "d") for side in (ours, theirs)),
            *(cell(side["seconds"]) for side in (ours, theirs)),
        )
        for name, prs in found.items():
            gaps[name].append(np.subtract(prs, theirs["prs"]))
        kind = "7-point" if record.length == 7 else "Other"
        ratios[kind].append(theirs["seconds"] / ours["seconds"])
    print()
    for name, found in gaps.items():
        close = np.abs(found) <= 1
        print(
            f"{name}: within 1.0 of gnubg's for both players in {close.all(axis=1).sum()} of "
            f"{len(found)} matches, and for {close.sum()} players; "
            f"higher by {mean(np.ravel(found), 2)}."
        )
    for kind, found in ratios.items():
        if found[1:]:
            print(f"{kind} matches: {mean(found, 1)} times as fast.")


if __name__ == "__main__":
    main()
