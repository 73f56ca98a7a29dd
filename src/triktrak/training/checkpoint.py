"""A run's whole state on disk, so that a killed run goes on where it was."""

from dataclasses import asdict
from pathlib import Path

from ..engine.net import Net
from ..engine.tensorfile import TensorFormat
from ..rules.variants import find_ruleset
from .examples import Examples, Replay
from .learner import Learner
from .run import Run, Tally
from .settings import Settings

_FORMAT = TensorFormat("checkpoint", version=1)
_LEARNER_PARTS = ("layers", "means", "squares")


def checkpoint_path(out: Path) -> Path:
    return out.with_name(f"{out.name}.checkpoint")


def save_checkpoint(run: Run, path: Path) -> None:
    tensors = run.replay.contents()._asdict()
    for part in _LEARNER_PARTS:
        tensors |= {f"{part}.{at}": array for at, array in enumerate(getattr(run.learner, part))}
    details = {
        "rules": run.rules.name,
        "seconds": run.seconds,
        "seed": run.seed,
        "settings": asdict(run.settings),
        "origin": run.origin,
        "earlier_runs": run.earlier_runs,
        "tally": asdict(run.tally),
        "steps": run.learner.steps,
        "capacity": run.replay.capacity,
    }
    _FORMAT.write(path, tensors, details)


def load_checkpoint(path: Path) -> Run:
    tensors, details = _FORMAT.read(path)
    settings = Settings(**details["settings"])
    layers, means, squares = (
        [tensors[f"{part}.{at}"] for at in range(len(settings.hidden) + 1)]
        for part in _LEARNER_PARTS
    )
    learner = Learner(Net(tuple(layers)))
    learner.means, learner.squares, learner.steps = means, squares, details["steps"]
    examples = Examples(*(tensors[name] for name in Examples._fields))
    replay = Replay(details["capacity"], group=examples.boards.shape[1])
    replay.add(examples)
    return Run(
        find_ruleset(details["rules"]),
        details["seconds"],
        details["seed"],
        settings,
        details["origin"],
        tuple(details["earlier_runs"]),
        learner,
        replay,
        Tally(**details["tally"]),
    )
