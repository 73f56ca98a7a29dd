"""What the tests share: positions, strategies, the command and GNU Backgammon."""

import csv
import hashlib
import json
import os
import random
import re
import subprocess
from collections import Counter

from harness.needs import need, shared
from harness.serving import COMMAND
from hypothesis import strategies as st

from triktrak import InvalidPositionError, Position, Roll
from triktrak.rules.internal import board_after

START = "4HPwATDgc/ABMA"
ALL_ROLLS = [Roll(high, low) for high in range(1, 7) for low in range(1, high + 1)]


def points(text):
    """`"24:2 13:5"` as a dict."""
    return {int(point): int(count) for point, count in re.findall(r"(\d+):(\d+)", text)}


def position(mine, theirs, rules="triktrak"):
    """A `p` after a count marks a pinned checker."""
    pinned = tuple([*map(int, re.findall(r"(\d+):1p", side))] for side in (mine, theirs))
    return Position.from_points(points(mine), points(theirs), rules, pinned=pinned)


def plays(start, roll):
    return {str(play) for play in start.legal_plays(Roll.parse(roll))}


def weight(roll):
    return (1 if roll.is_double else 2) / 36


def shared_rows(name):
    with shared(f"data/{name}").open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def digest(results):
    ids = " ".join(sorted(result.id for result in results))
    return hashlib.sha256(ids.encode()).hexdigest()[:12]


def need_gnubg():
    from triktrak.arena.gnubg import find_gnubg

    need("gnubg", find_gnubg())


def uncompiled(cache):
    """The environment of a process that has no compiled kernels: none is built for this CPU."""
    return {"TRIKTRAK_CACHE": str(cache), "TRIKTRAK_CPU": "", "NUMBA_CPU_NAME": "generic"}


def run_command(*arguments, typed="", **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        text=True,
        env=os.environ | environment,
        timeout=3000,
    )


def random_position(seed):
    """An unfinished position. Each side is spread anywhere, or bears off, or waits far back."""
    rng = random.Random(seed)
    while True:
        sides = [{}, {}]
        for side, other in (sides, sides[::-1]):
            reach = rng.choice(
                [range(1, 26), range(1, 26), range(1, 7), range(1, 9), range(17, 26)]
            )
            free = [point for point in reach if point == 25 or 25 - point not in other] or [25]
            places = rng.sample(free, rng.randint(1, min(len(free), 12)))
            for _ in range(rng.choice([15, 15, rng.randint(1, 15)])):
                point = rng.choice(places)
                side[point] = side.get(point, 0) + 1
        try:
            return Position.from_points(*sides, rng.choice(["triktrak", "backgammon"]))
        except InvalidPositionError:
            continue


def random_turns(rules, seed):
    """Positions and rolls, without end. Each game favours plays of one style, to build blocks."""
    rng = random.Random(seed)
    styles = [lambda side: 0, lambda side: side.count(0), lambda side: side.count(1)]
    while True:
        start, style = Position.start(rules), rng.choice(styles)
        while not start.outcome:
            yield start, (roll := rng.choice(ALL_ROLLS))
            some = rng.choices(start.legal_plays(roll), k=8)
            start = start.after(min(some, key=lambda play: style(board_after(play).mine)))


positions = st.integers(0, 2**32).map(random_position)
rolls = st.sampled_from(ALL_ROLLS)


def ask_gnubg(expression, ids, folder, setup=""):
    """The value of an expression in gnubg's own Python for each position, given as `board`."""
    from triktrak.arena.gnubg import find_gnubg

    script, answers = folder / "ask.py", folder / "answers.json"
    script.write_text(
        "import json, gnubg\n"
        "def money(owner):\n"
        "    plain = {'jacoby': 0, 'beavers': 0, 'gammonprice': ((1, 1), (1, 1))}\n"
        "    return gnubg.cubeinfo(1, owner, 0, 0, (0, 0), 0, 0) | plain\n"
        "depth = lambda cubeful: gnubg.evalcontext(cubeful, 0, 1, 0, 0.0)\n"
        f"{setup}\n"
        f"found = [{expression} for board in map(gnubg.positionfromid, {ids!r})]\n"
        f"with open({str(answers)!r}, 'w') as file: json.dump(found, file)\n"
    )
    line = [need("gnubg", find_gnubg()), "-t", "-q", "-r", "-s", folder, "-p", script]
    subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    return json.loads(answers.read_text())


def bear_off(rng, least=1, most=15):
    """Both sides are home, each with about so many checkers."""
    sides = (Counter(rng.choices(range(1, 7), k=rng.randint(least, most))) for _ in range(2))
    return Position.from_points(*sides)
