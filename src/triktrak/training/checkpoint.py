"""A run's whole state on disk, so that a killed run can resume."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from ..engine.net import POLICY_NAME, Net
from ..engine.tensorfile import TensorFormat
from ..rules.variants import find_ruleset
from .examples import Examples, Replay
from .learner import PARTS, Learner
from .run import Progress, Run
from .settings import Settings

_FORMAT = TensorFormat("checkpoint", version=2)
_PARTNER = "partner."
_MOST_GROUPS = 400_000  # These take 130 MB. A larger window refills in minutes.


def checkpoint_path(out: Path) -> Path:
    return out.with_name(f"{out.name}.checkpoint")


def save_checkpoint(run: Run, path: Path) -> None:
    tensors = run.replay.latest(_MOST_GROUPS)._asdict()
    learners = {"net": run.learner, POLICY_NAME: run.policy}
    for name, learner in learners.items():
        for part in PARTS:
            arrays = enumerate(learner.arrays(part))
            tensors |= {f"{name}.{part}.{at}": array for at, array in arrays}
    tensors |= run.partner.tensors(_PARTNER) if run.partner else {}
    details = {
        "rules": run.rules.name,
        "seconds": run.seconds,
        "seed": run.seed,
        "settings": asdict(run.settings),
        "origin": run.origin,
        "teacher": run.teacher,
        "earlier_runs": run.earlier_runs,
        "progress": asdict(run.progress),
        "steps": {name: learner.steps for name, learner in learners.items()},
        "capacity": run.replay.capacity,
    }
    _FORMAT.write(path, tensors, details)


def load_checkpoint(path: Path) -> Run:
    tensors, details = _FORMAT.read(path)
    examples = Examples(*(tensors[name] for name in Examples._fields))
    replay = Replay(details["capacity"], group=examples.boards.shape[1])
    replay.add(examples)
    return Run(
        find_ruleset(details["rules"]),
        details["seconds"],
        details["seed"],
        Settings(**details["settings"]),
        details["origin"],
        tuple(details["earlier_runs"]),
        _learner("net", tensors, details["steps"]["net"]),
        _learner(POLICY_NAME, tensors, details["steps"][POLICY_NAME]),
        replay,
        Progress(**details["progress"]),
        details["teacher"],
        Net.from_tensors(tensors, _PARTNER) if f"{_PARTNER}layer.0" in tensors else None,
    )


def _learner(name: str, tensors: dict[str, np.ndarray], steps: int) -> Learner:
    depth = sum(key.startswith(f"{name}.layers.") for key in tensors)
    learner = Learner(Net(()))
    for part in PARTS:
        setattr(learner, part, [tensors[f"{name}.{part}.{at}"] for at in range(depth)])
    learner.steps = steps
    return learner
