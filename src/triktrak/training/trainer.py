"""Starting, resuming and finishing a training run."""

import os
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from threadpoolctl import threadpool_limits

from ..engine.loader import check_suits
from ..engine.net import Net
from ..engine.shipped import shipped_path
from ..parallel.workers import Workers
from ..rules.errors import InvalidOptionError, needing_extra
from ..rules.ruleset import Ruleset
from .checkpoint import checkpoint_path, load_checkpoint, save_checkpoint
from .hard_starts import has_hard_families
from .run import Run, parts_of
from .settings import DEVICE_SETTINGS, Settings, for_specialist, for_strong_net
from .validation import ValidationSet

if TYPE_CHECKING:
    from .device.hardware import Device

# Checkpoints are a tenth of the time so far apart, but within these limits.
_SAVE_SECONDS = (2.0, 60.0)
_CURVE_POINTS = 30
_LONG_RUN_MINUTES = 20  # A shorter run would spend most of its time on filling a large window.


@dataclass(frozen=True)
class RunOptions:
    """The options given for a run. None leaves the choice to its checkpoint, net or defaults."""

    origin: Path | None = None
    teacher: Path | None = None
    seed: int | None = None
    rate: float | None = None
    hidden: tuple[int, ...] | None = None
    device: str | None = None
    specialist: bool = False


def open_run(rules: Ruleset, minutes: float, out: Path, options: RunOptions) -> Run:
    """Return the run in `out`'s checkpoint, or else a new run.

    A new run starts from the origin net, else from the net in `out`, else from random weights.
    """
    if os.path.isdir(out):  # noqa: PTH112 (unlike Path's, these tests never raise)
        raise InvalidOptionError("out_is_folder", path=str(out))
    device = None if options.device is None else _find_device(options.device)
    path = checkpoint_path(out)
    if os.path.exists(path):  # noqa: PTH110
        run = _resumed(path, rules, options)
        run.seconds = 60 * minutes
    else:
        run = _new_run(rules, minutes, out, options)
        # Saving at once refuses a place that cannot be written, before any training.
        save_checkpoint(run, path)
    run.device = device
    return run


def _find_device(name: str) -> "Device":
    with needing_extra("train"):
        from .device.hardware import Device
    return Device(name)


def _new_run(rules: Ruleset, minutes: float, out: Path, options: RunOptions) -> Run:
    origin, hidden = options.origin, options.hidden
    if os.path.exists(out) and out.stat().st_size:  # noqa: PTH110
        Net.load(out)  # This refuses a file of another kind, which the run would overwrite.
        origin = origin or out
    if options.specialist:
        if not has_hard_families(rules):
            raise InvalidOptionError("no_specialist", rules=rules.name)
        origin = origin or shipped_path(rules)
    if origin:
        net = parts_of(Net.load(origin), options.specialist)[0]
        if not net.fits_within(hidden := hidden or net.hidden):
            raise InvalidOptionError("cannot_shrink", hidden=",".join(map(str, net.hidden)))
    if options.teacher:
        check_suits(Net.load(options.teacher), rules)
    usual = DEVICE_SETTINGS if options.device else Settings()
    if options.specialist:
        usual = for_specialist(usual)
    elif origin and minutes >= _LONG_RUN_MINUTES and not options.device:
        usual = for_strong_net(usual)
    settings = replace(usual, hidden=hidden or usual.hidden, rate=options.rate or usual.rate)
    seed = secrets.randbits(32) if options.seed is None else options.seed
    return Run.begin(rules, 60 * minutes, seed, settings, origin, options.teacher)


def _resumed(path: Path, rules: Ruleset, options: RunOptions) -> Run:
    run = load_checkpoint(path)
    for option, asked, stored in (
        ("--rules", rules, run.rules),
        ("--seed", options.seed, run.seed),
        ("--rate", options.rate, run.settings.rate),
        ("--hidden", options.hidden, tuple(run.settings.hidden)),
        ("--specialist", options.specialist or None, run.settings.specialist),
        ("--from", options.origin and str(options.origin.resolve()), run.origin),
        ("--teacher", options.teacher and str(options.teacher.resolve()), run.teacher),
    ):
        if asked not in (None, stored):
            raise InvalidOptionError("other_run", path=str(path), option=option)
    return run


def train(
    run: Run, out: Path, threads: int, report: Callable[[Run], None], cluster: Workers | None = None
) -> None:
    """Train until the run's time is used, then write the net and delete the checkpoint.

    A `cluster` plays and labels the games, but the net always learns on this machine.
    """
    path = checkpoint_path(out)
    next_save = run.progress.seconds + _SAVE_SECONDS[0]
    # The pool already fills the cores, so NumPy must not start threads of its own.
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        run.warm_up()
        # A new game has no shipped net to judge a validation set.
        validation = (
            ValidationSet(run.rules, run.settings.specialist) if shipped_path(run.rules) else None
        )
        curve = run.progress.curve
        while run.share_done < 1:
            if run.progress.seconds >= next_save:
                save_checkpoint(run, path)
                wait = min(max(run.progress.seconds / 10, _SAVE_SECONDS[0]), _SAVE_SECONDS[1])
                next_save = run.progress.seconds + wait
            run.advance(pool, cluster)
            if validation and (run.share_done * _CURVE_POINTS >= len(curve) or run.share_done == 1):
                curve.append(
                    (round(run.progress.cpu_seconds / 60, 2), round(validation.error(run.net()), 3))
                )
            report(run)
    run.net().save(out)
    path.unlink(missing_ok=True)
