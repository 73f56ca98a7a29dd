"""What every worker does: read its job, answer each case, and time itself."""

import json
import os
import re
import time
from pathlib import Path

_PATH = Path(os.environ["JOB_FILE"])
JOB = json.loads(_PATH.read_text())


def answer_all(prepare, answer) -> None:
    """Warm up on other cases, then answer each case. Only the calls of `answer` are timed."""
    for case in JOB["warm_up"]:
        answer(*prepare(case))
    questions = [prepare(case) for case in JOB["cases"]]
    cpu, clock = time.process_time(), time.perf_counter()
    answers = [answer(*question) for question in questions]
    cpu, clock = time.process_time() - cpu, time.perf_counter() - clock
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    report = {"answers": answers, "cpu": cpu, "clock": clock, "megabytes": int(peak) / 1024}
    _PATH.write_text(json.dumps(report, default=str))
