import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import deep
import numpy as np
import plain_games
import pytest
from harness.crowd import Crowd
from harness.needs import ROOT, need
from support import START, need_gnubg

from triktrak import Position, Roll
from triktrak.engine.boards import to_array
from triktrak.rules.internal import board_of


@pytest.mark.parametrize("folder", ["", "harness", "workers"])
def test_no_benchmark_imports_from_the_tests(folder):
    own = {path.stem for path in (ROOT / "benchmarks").glob("*.py")}
    of_the_tests = {"pytest", *(path.stem for path in (ROOT / "tests").iterdir())} - own
    sources = [path.read_text("utf-8") for path in (ROOT / "benchmarks" / folder).glob("*.py")]
    imported = {*re.findall(r"(?m)^\s*(?:from|import) (\w+)", "".join(sources))}
    assert imported and not imported & of_the_tests


def test_the_crowd_misses_an_action_that_is_gone_or_was_changed(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "games.sqlite")) as database, database:
        database.execute("CREATE TABLE actions (series, number, action)")
        rows = [(2, '{"kind": "roll"}'), (3, '{"kind": "play", "moves": [[8, 3]]}')]
        database.executemany("INSERT INTO actions VALUES ('a', ?, ?)", rows)
    roll = {"kind": "roll", "version": 1}
    play = {"kind": "play", "version": 2, "moves": [{"source": 8, "die": 3}]}
    crowd = Crowd([], 0)
    crowd.acknowledged = {"a": [roll, play]}
    assert crowd.count_lost(path) == 0
    crowd.acknowledged = {"a": [roll, play | {"moves": []}, roll | {"version": 3}]}
    assert crowd.count_lost(path) == 2


@pytest.mark.soak
def test_the_load_is_set_against_a_peers():
    line = [sys.executable, ROOT / "benchmarks" / "load.py", "--peer", ROOT / "src"]
    out = subprocess.check_output([*line, "--tables=4", "--seconds=1", "--rounds=2"], text=True)
    assert re.findall(r"\| (This checkout|The peer) .* \| 0 \|\n", out) == [
        "This checkout",
        "The peer",
    ]
    assert re.search(r"takes [\d.]+ ± [\d.]+ times", out)


def compare(task, *options):
    line = [sys.executable, ROOT / "benchmarks" / "compare.py", "--tasks", task, *options]
    return subprocess.check_output([*line, "--plies", "0", "--peers", "gnubg"], text=True)


def test_the_error_is_500_times_the_mean_loss_for_both_programs(tmp_path):
    need_gnubg()
    start = Position.start()
    good, bad = (
        start.after(start.parse_play(text, Roll(3, 1))).id for text in ("8/5 6/5", "24/20")
    )
    # Both programs play 8/5 6/5: best in the first row, and not listed in the second.
    rows = ["position\troll\tplays", f"{START}\t31\t{good}:0 {bad}:0.2", f"{START}\t31\t{bad}:0.1"]
    (tmp_path / "decisions.tsv").write_text("\n".join(rows))
    out = compare("cubeless", "--plays", tmp_path / "decisions.tsv")
    assert re.findall(r"(\w+) \| 25.00 ± ", out) == ["triktrak", "gnubg"]


def test_a_cube_error_is_shared_between_the_doubler_and_the_taker(tmp_path):
    need_gnubg()
    # Nobody doubles at the start, and everybody takes: the first row calls both wrong.
    rows = ["position\tcube\tno_double\tdouble_take"]
    rows += [f"{START}\tcentred\t0.8\t1.2", f"{START}\towned\t0.1\t-0.2"]
    (tmp_path / "cube.tsv").write_text("\n".join(rows))
    out = compare("cube", "--cubes", tmp_path / "cube.tsv")
    assert re.findall(r"(\w+) \| 50.00 ± ", out) == ["triktrak", "gnubg"]


def test_our_exact_hypergammon_is_makehypers_with_one_checker(tmp_path):
    program = need("makehyper", shutil.which("makehyper") or shutil.which("/usr/games/makehyper"))
    table = tmp_path / "hyper1.bd"
    subprocess.run([program, "-c", "1", "-n", "-f", table], check=True, capture_output=True)
    line = [sys.executable, ROOT / "benchmarks" / "hypergammon.py", "--check", table]
    out = subprocess.check_output(line, text=True)
    assert float(re.search(r"Over 601 positions .* at most ([\d.]+)\.", out)[1]) < 1e-4


def test_the_judges_noise_raises_the_plain_error_but_not_the_crossed():
    case = SimpleNamespace(position=None)
    # One half of the games finds the first play better by 0.03, and the other the second by 0.01.
    judge = SimpleNamespace(rollout_plays=lambda _, __, half: ranking(*half))
    found = deep.errors(judge, case, [ranking(0.001, 0), ranking(0, 0.001)], [(0.03, 0), (0, 0.01)])
    plain, crossed, squared = found.tolist()
    assert plain + crossed == pytest.approx([0, 0.01, -0.015, -0.005])
    assert squared == pytest.approx([-0.029 * 0.011, -0.031 * 0.009])


def ranking(*equities):
    plays = (SimpleNamespace(play=play, equity=equity) for play, equity in enumerate(equities))
    return sorted(plays, key=lambda each: -each.equity)


def test_plain_games_count_the_points_of_the_player_on_roll(engine):
    # One checker on the six-point comes off with 27 rolls of 36, and the opponent then needs one.
    race = Position.from_points({6: 1}, {1: 1}, "backgammon")
    bot = plain_games.Player(engine._search(race, None, None))
    starts, rng = to_array(board_of(race))[None], np.random.default_rng(1)
    assert plain_games.points_of((bot, bot), starts, 4000, rng).mean() == pytest.approx(
        0.5, abs=0.04
    )


def test_a_rule_overrides_the_bot(engine):
    start = Position.start("backgammon")
    boards = np.array([to_array(board_of(start))])
    player = plain_games.Player(engine._search(start, None, None), plain_games.RULES["run"])
    player.play(boards, np.array([[3, 1]]))
    assert (
        boards[0] == to_array(board_of(start.after(start.parse_play("24/23 24/21", Roll(3, 1)))))
    ).all()
