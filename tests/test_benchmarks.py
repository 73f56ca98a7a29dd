import re
import subprocess
import sys

from support import ROOT, START, need_gnubg

from triktrak import Position, Roll


def test_the_error_is_500_times_the_mean_loss_for_both_programs(tmp_path):
    need_gnubg()
    start = Position.start()
    good, bad = (
        start.after(start.parse_play(text, Roll(3, 1))).id for text in ("8/5 6/5", "24/20")
    )
    # Both programs play 8/5 6/5: best in the first row, and not listed in the second.
    rows = ["position\troll\tplays", f"{START}\t31\t{good}:0 {bad}:0.2", f"{START}\t31\t{bad}:0.1"]
    (tmp_path / "decisions.tsv").write_text("\n".join(rows))
    line = [sys.executable, ROOT / "benchmarks" / "decisions.py", tmp_path / "decisions.tsv"]
    out = subprocess.check_output(line, text=True)
    assert re.findall(r"(\w+) +error 25.00 ", out) == ["triktrak", "gnubg"]
