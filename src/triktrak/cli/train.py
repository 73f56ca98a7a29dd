"""`triktrak train`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from ..language import say
from ..parallel.backend import open_workers
from ..parallel.cores import all_cores
from ..render.chart import draw_curve
from ..rules.errors import InvalidOptionError
from ..rules.variants import find_single_game
from .common import (
    Json,
    ProgressBar,
    Rules,
    Scheduler,
    Threads,
    announcing_compilation,
    note,
    print_json,
)

_MAX_MINUTES, _MAX_RATE = 1_000_000, 0.1


def train(
    minutes: Annotated[
        float, typer.Option(metavar="N", help="The whole run's time, by the clock.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where the net is written.")],
    rules: Rules = "backgammon",
    origin: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="NET",
            help="A net file to start from, or the rules of a shipped net.  "
            "[default: the net in --out, else random weights]",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Seeds weights and dice.")
    ] = None,
    rate: Annotated[
        float | None,
        typer.Option(metavar="N", help="The learning rate at its highest.  [default: 0.003]"),
    ] = None,
    hidden: Annotated[
        str | None,
        typer.Option(
            metavar="WIDTHS",
            help="The hidden layers; a net to start from is widened to them.  "
            "[default: that net's, else 256,128,64]",
        ),
    ] = None,
    teacher: Annotated[
        str | None,
        typer.Option(metavar="NET", help="A net that plays and labels the games instead."),
    ] = None,
    specialist: Annotated[
        bool,
        typer.Option(
            "--specialist",
            help="Train the net's second part, for snakes, containment and massive back games.",
        ),
    ] = False,
    device: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Play and learn through PyTorch: cuda, or cpu to test."),
    ] = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Train a net by self-play. The same command resumes a run that was stopped."""
    ruleset = find_single_game(rules)
    if not 0 < minutes <= _MAX_MINUTES:
        raise InvalidOptionError("bad_minutes", text=minutes, limit=_MAX_MINUTES)
    if rate is not None and not 0 < rate <= _MAX_RATE:
        raise InvalidOptionError("bad_rate", text=rate, limit=_MAX_RATE)
    if device is not None and scheduler is not None:
        raise InvalidOptionError("device_with_scheduler")

    from ..engine.net import read_widths
    from ..engine.shipped import net_path
    from ..training import trainer
    from ..training.run import Run

    widths = None if hidden is None else read_widths(hidden)
    start, teacher_path = (net_path(name) if name else None for name in (origin, teacher))
    options = trainer.RunOptions(start, teacher_path, seed, rate, widths, device, specialist)
    run = trainer.open_run(ruleset, minutes, out, options)
    if run.progress.rounds:
        note(say("train.resuming", minutes=run.progress.seconds / 60, games=run.progress.games))
    else:
        note(say("train.from_net", path=run.origin) if run.origin else say("train.from_nothing"))
    connection = nullcontext() if scheduler is None else open_workers(1, scheduler)
    try:
        with connection as cluster, announcing_compilation(), ProgressBar(1) as bar:

            def report(run: Run) -> None:
                error = f"{run.progress.curve[-1][1]:.2f}" if run.progress.curve else "?"
                bar.show(run.share_done, say("train.status", games=run.progress.games, error=error))

            trainer.train(run, out, threads or all_cores(), report, cluster)
    except KeyboardInterrupt:
        note(say("train.stopped"))
        raise
    recipe = run.net().recipe[-1]
    if as_json:
        print_json({"out": str(out), "curve": run.progress.curve} | recipe)
        return
    if run.progress.curve:
        print(say("train.curve"))
        print(draw_curve(run.progress.curve, say("train.cpu_minutes")))
        print(say("train.errors", first=run.progress.curve[0][1], last=run.progress.curve[-1][1]))
    print(say("train.done", path=out, games=recipe["games"], minutes=run.progress.cpu_seconds / 60))
