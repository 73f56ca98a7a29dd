"""Starting, resuming and finishing a training run."""

import os
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from threadpoolctl import threadpool_limits

from ..engine.net import Net
from ..rules.errors import InvalidOptionError
from ..rules.ruleset import Ruleset
from .checkpoint import checkpoint_path, load_checkpoint, save_checkpoint
from .exam import Exam
from .run import Run
from .settings import Settings

_SAVE_SECONDS = (2.0, 60.0)  # a tenth of the time so far, but within these
_CURVE_POINTS = 30


def open_run(
    rules: Ruleset,
    minutes: float,
    out: Path,
    origin: Path | None,
    seed: int | None,
    rate: float | None = None,
) -> Run:
    """The run in `out`'s checkpoint; else a new one, from `origin`, `out` or random weights."""
    if os.path.isdir(out):  # noqa: PTH112 (unlike Path's, these tests never raise)
        raise InvalidOptionError("out_is_folder", path=str(out))
    path = checkpoint_path(out)
    if not os.path.exists(path):  # noqa: PTH110
        if os.path.exists(out) and out.stat().st_size:  # noqa: PTH110
            Net.load(out)  # refuses a file of another kind, which the run would overwrite
            origin = origin or out
        seed = secrets.randbits(32) if seed is None else seed
        settings = Settings() if rate is None else Settings(rate=rate)
        run = Run.begin(rules, 60 * minutes, seed, settings, origin)
        save_checkpoint(run, path)  # so that a place that cannot be written is refused at once
        return run
    run = load_checkpoint(path)
    for option, differs in (
        ("--rules", rules != run.rules),
        ("--seed", seed not in (None, run.seed)),
        ("--rate", rate not in (None, run.settings.rate)),
        ("--from", origin is not None and str(origin.resolve()) != run.origin),
    ):
        if differs:
            raise InvalidOptionError("other_run", path=str(path), option=option)
    run.seconds = 60 * minutes
    return run


def train(run: Run, out: Path, threads: int, report: Callable[[Run], None]) -> None:
    """Train until the run's time is used, then write the net and drop the checkpoint."""
    path = checkpoint_path(out)
    next_save = run.progress.seconds + _SAVE_SECONDS[0]
    # The pool already fills the cores, so NumPy must not start threads of its own.
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        run.warm_up()
        exam, curve = Exam(run.rules), run.progress.curve
        while run.share_done < 1:
            if run.progress.seconds >= next_save:
                save_checkpoint(run, path)
                wait = min(max(run.progress.seconds / 10, _SAVE_SECONDS[0]), _SAVE_SECONDS[1])
                next_save = run.progress.seconds + wait
            run.advance(pool)
            if run.share_done * _CURVE_POINTS >= len(curve) or run.share_done == 1:
                curve.append(
                    (round(run.progress.cpu_seconds / 60, 2), round(exam.error(run.net()), 3))
                )
            report(run)
    run.net().save(out)
    path.unlink(missing_ok=True)
