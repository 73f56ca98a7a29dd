"""Each player's PR, and the time that analysis takes, beside GNU Backgammon at 2 plies.

One core each, in CPU seconds. Ours includes reading the file and explaining the mistakes. Files
that GNU Backgammon cannot load without a warning, or that crash it, are left out.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from figures import mean, print_heading, print_row
from judged import DATA
from peers import WORKERS

from triktrak import Engine, Position, Roll
from triktrak.analysis.judge import looked_at_again, review_game
from triktrak.analysis.ratings import Rating
from triktrak.formats.matches import read_records
from triktrak.rules.game import Colour
from triktrak.training.gnubg import find_gnubg

COMMANDS = {".mat": "import mat", ".txt": "import mat", ".sgf": "load match"}
COMPLAINT = re.compile(r"warning|invalid|illegal|unrecogni[sz]ed|not a valid|unknown", re.I)


def in_gnubg(path: Path) -> dict | None:
    with tempfile.TemporaryDirectory() as folder:
        load = f'{COMMANDS[path.suffix]} "{path}"'
        line = [find_gnubg(), "-t", "-q", "-r", "-s", folder]
        options = {"capture_output": True, "text": True, "errors": "replace"}
        trial = subprocess.run(line, input=f"{load}\nshow score\n", **options)
        if COMPLAINT.search(trial.stdout + trial.stderr) or "The score" not in trial.stdout:
            return None
        (job := Path(folder, "job.json")).write_text(json.dumps({"load": load}))
        script, environment = WORKERS / "analyse_in_gnubg.py", os.environ | {"JOB_FILE": str(job)}
        ran = subprocess.run([*line, "-p", script], input="", env=environment, **options)
        return None if ran.returncode else json.loads(job.read_text())


def in_triktrak(path: Path, net: str | None, looks_again: bool) -> dict:
    engine, began = Engine(net, threads=1), time.process_time()
    [record] = read_records(path.read_bytes())
    reviews = [review_game(engine, game, 2) for game in record.games]
    if looks_again:
        reviews = [
            looked_at_again(engine, *pair) for pair in zip(record.games, reviews, strict=True)
        ]
    totals = [Rating.of(reviews, colour).overall for colour in Colour]
    prs, decisions = [each.pr or 0 for each in totals], [each.decisions for each in totals]
    seconds = time.process_time() - began
    return {"seconds": seconds, "prs": prs, "decisions": decisions, "length": record.length}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", metavar="FILE")
    parser.add_argument("--net", help="a net file, in place of the shipped one")
    parser.add_argument("--second-look", action="store_true", help="at mistakes, at 3 plies")
    options = parser.parse_args()
    if not find_gnubg():
        parser.exit(2, "GNU Backgammon is not installed\n")
    files = options.files or sorted((DATA.parent / "matches").glob("*"))
    Engine(options.net).rank(Position.start(), Roll(2, 1), cube=True)
    print_heading(["File", "PR", "gnubg's", "Decisions", "gnubg's", "Seconds", "gnubg's"])
    gaps, ratios = [], {}
    for path in files:
        if path.suffix in COMMANDS and (theirs := in_gnubg(path.resolve())):
            ours = in_triktrak(path, options.net, options.second_look)
            cells = [
                " / ".join(f"{value:{style}}" for value in np.ravel(side[name]))
                for name, style in (("prs", ".1f"), ("decisions", "d"), ("seconds", ".1f"))
                for side in (ours, theirs)
            ]
            print_row(path.name, *cells)
            gaps.append(np.subtract(ours["prs"], theirs["prs"]))
            ratios.setdefault(ours["length"] == 7, []).append(theirs["seconds"] / ours["seconds"])
    agreed = sum(np.abs(gap).max() <= 1 for gap in gaps)
    print(f"\nBoth players' PR lie within 1.0 of gnubg's in {agreed} of {len(gaps)} matches.")
    if gaps:
        print(f"Ours is higher by {mean(np.ravel(gaps), 2)} on average.")
    for is_seven, found in ratios.items():
        if found[1:]:
            print(f"{'7-point' if is_seven else 'Other'} matches: {mean(found, 1)} times as fast.")


if __name__ == "__main__":
    main()
