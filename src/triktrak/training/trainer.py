"""Starting, resuming and finishing a training run."""

import os
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from threadpoolctl import threadpool_limits

from ..engine.brain import check_suits
from ..engine.crews import Crew
from ..engine.editions import shipped_path
from ..engine.net import Net
from ..rules.errors import InvalidOptionError, needing_extra
from ..rules.ruleset import Ruleset
from .checkpoint import checkpoint_path, load_checkpoint, save_checkpoint
from .exam import Exam
from .hard_starts import has_hard_families
from .run import Run, parts_of
from .settings import DEVICE_SETTINGS, Settings, for_specialist

if TYPE_CHECKING:
    from .device.hardware import Device

_SAVE_SECONDS = (2.0, 60.0)  # a tenth of the time so far, but within these
_CURVE_POINTS = 30


@dataclass(frozen=True)
class Wishes:
    """What was asked of a run. None leaves the choice to its checkpoint, its net or the recipe."""

    origin: Path | None = None
    teacher: Path | None = None
    seed: int | None = None
    rate: float | None = None
    hidden: tuple[int, ...] | None = None
    device: str | None = None
    specialist: bool = False


def open_run(rules: Ruleset, minutes: float, out: Path, wishes: Wishes) -> Run:
    """The run in `out`'s checkpoint; else a new one, from an origin, `out` or random weights."""
    if os.path.isdir(out):  # noqa: PTH112 (unlike Path's, these tests never raise)
        raise InvalidOptionError("out_is_folder", path=str(out))
    device = None if wishes.device is None else _find_device(wishes.device)
    path = checkpoint_path(out)
    if os.path.exists(path):  # noqa: PTH110
        run = _resumed(path, rules, wishes)
        run.seconds = 60 * minutes
    else:
        run = _new_run(rules, minutes, out, wishes)
        save_checkpoint(run, path)  # so that a place that cannot be written is refused at once
    run.device = device
    return run


def _find_device(name: str) -> "Device":
    with needing_extra("train"):
        from .device.hardware import Device
    return Device(name)


def _new_run(rules: Ruleset, minutes: float, out: Path, wishes: Wishes) -> Run:
    origin, hidden = wishes.origin, wishes.hidden
    if os.path.exists(out) and out.stat().st_size:  # noqa: PTH110
        Net.load(out)  # refuses a file of another kind, which the run would overwrite
        origin = origin or out
    if wishes.specialist:
        if not has_hard_families(rules):
            raise InvalidOptionError("no_specialist", rules=rules.name)
        origin = origin or shipped_path(rules)
    if origin:
        net = parts_of(Net.load(origin), wishes.specialist)[0]
        if not net.fits_within(hidden := hidden or net.hidden):
            raise InvalidOptionError("cannot_shrink", hidden=",".join(map(str, net.hidden)))
    if wishes.teacher:
        check_suits(Net.load(wishes.teacher), rules)
    usual = DEVICE_SETTINGS if wishes.device else Settings()
    usual = for_specialist(usual) if wishes.specialist else usual
    settings = replace(usual, hidden=hidden or usual.hidden, rate=wishes.rate or usual.rate)
    seed = secrets.randbits(32) if wishes.seed is None else wishes.seed
    return Run.begin(rules, 60 * minutes, seed, settings, origin, wishes.teacher)


def _resumed(path: Path, rules: Ruleset, wishes: Wishes) -> Run:
    run = load_checkpoint(path)
    for option, wish, fact in (
        ("--rules", rules, run.rules),
        ("--seed", wishes.seed, run.seed),
        ("--rate", wishes.rate, run.settings.rate),
        ("--hidden", wishes.hidden, tuple(run.settings.hidden)),
        ("--specialist", wishes.specialist or None, run.settings.specialist),
        ("--from", wishes.origin and str(wishes.origin.resolve()), run.origin),
        ("--teacher", wishes.teacher and str(wishes.teacher.resolve()), run.teacher),
    ):
        if wish not in (None, fact):
            raise InvalidOptionError("other_run", path=str(path), option=option)
    return run


def train(
    run: Run, out: Path, threads: int, report: Callable[[Run], None], cluster: Crew | None = None
) -> None:
    """Train until the run's time is used, then write the net and drop the checkpoint.

    A `cluster` plays and labels the games. They are always learned here.
    """
    path = checkpoint_path(out)
    next_save = run.progress.seconds + _SAVE_SECONDS[0]
    # The pool already fills the cores, so NumPy must not start threads of its own.
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        run.warm_up()
        # A new game has no shipped net to set an exam.
        exam = Exam(run.rules, run.settings.specialist) if shipped_path(run.rules) else None
        curve = run.progress.curve
        while run.share_done < 1:
            if run.progress.seconds >= next_save:
                save_checkpoint(run, path)
                wait = min(max(run.progress.seconds / 10, _SAVE_SECONDS[0]), _SAVE_SECONDS[1])
                next_save = run.progress.seconds + wait
            run.advance(pool, cluster)
            if exam and (run.share_done * _CURVE_POINTS >= len(curve) or run.share_done == 1):
                curve.append(
                    (round(run.progress.cpu_seconds / 60, 2), round(exam.error(run.net()), 3))
                )
            report(run)
    run.net().save(out)
    path.unlink(missing_ok=True)
