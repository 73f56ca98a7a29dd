"""Options and output that several commands share."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..language import LANGUAGES, first_known, say, speak
from ..parallel.cores import MOST_THREADS
from ..parallel.errors import ClusterError
from ..rules.errors import InvalidOptionError, excerpt
from ..rules.position import Position
from ..rules.variants import OTHER_NAMES, RULESETS

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

_RULES_HELP = (
    f"One of: {', '.join(RULESETS)}. Their near kin {', '.join(OTHER_NAMES)} are taken too. "
    "House rules follow after plus signs: 1-2-4-8, 1-2-3, 1-2 or always-1; fresh-roll or "
    "opening-dice; no-hit-and-run; last-roll; plakoto-first or fevga-first."
)


def completing(names: Iterable[str]) -> Callable[[], list[str]]:
    """Return a function that offers these names for the shell to complete."""
    return lambda: [*names]


Rules = Annotated[
    str, typer.Option(metavar="NAME", help=_RULES_HELP, autocompletion=completing(RULESETS))
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Make the dice repeatable.")]
Threads = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, max=MOST_THREADS, help="Cores to use.  [default: all]"),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Let the workers of a Dask scheduler do the work."),
]
Language = Annotated[
    str | None,
    typer.Option(
        metavar="CODE",
        help=f"One of: {', '.join(LANGUAGES)}.  [default: your locale's]",
        autocompletion=completing(LANGUAGES),
    ),
]

BAD_INPUT = 2  # an exit status
_SECONDS_BETWEEN_LOG_LINES = 30


def speak_chosen(language: str | None) -> None:
    if language is None:
        return
    if not language.strip().lower().startswith(spoken := first_known([language])):
        choices = tuple(LANGUAGES)
        raise InvalidOptionError("unknown_language", name=excerpt(language), choices=choices)
    speak(spoken)


def spelled_out(position: str, rules: str) -> str:
    """Return the ID of the starting position for the word `start`, and any other text as it is."""
    return Position.start(rules).id if position.strip().lower() == "start" else position


def make_console(plain: bool = False, stderr: bool = False) -> "Console":
    """Return a console that prints text as it is, with no markup."""
    from rich.console import Console

    colours: Any = None if plain else "auto"
    return Console(stderr=stderr, color_system=colours, markup=False, highlight=False, emoji=False)


def print_json(document: dict[str, Any]) -> None:
    print(json.dumps(document, indent=2))


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def announcing_compilation() -> Iterator[None]:
    """Tell the user, once, if a kernel has to be compiled and not just loaded."""
    from ..engine.kernels.compiler import compile_listeners

    unsaid = [say("compiling")]

    def announce() -> None:
        if unsaid:
            note(unsaid.pop())

    compile_listeners.append(announce)
    try:
        yield
    finally:
        compile_listeners.remove(announce)


class Interruption:
    """Holds back Ctrl-C, or the loss of a cluster, until the result so far has been given."""

    def __init__(self) -> None:
        self._cause: BaseException | None = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        self._cause = error
        return isinstance(error, KeyboardInterrupt | ClusterError)

    def release(self) -> None:
        if self._cause:
            raise self._cause


class ProgressBar:
    """A progress bar on standard error. If that is no terminal, it prints a line now and then."""

    def __init__(self, total: float) -> None:
        from rich import progress

        console = make_console(stderr=True)
        self._bar: Progress = progress.Progress(
            progress.BarColumn(bar_width=24),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn(),
            progress.TextColumn("{task.description}", markup=False),
            console=console,
            transient=True,
            redirect_stdout=sys.stdout.isatty(),  # Output to a file must not be diverted.
            refresh_per_second=2,
            speed_estimate_period=300,
            disable=not console.is_terminal,
        )
        self._task, self._total = self._bar.add_task("", total=total), total
        self._last_line = self._bar.get_time()

    def __enter__(self) -> "ProgressBar":
        self._bar.__enter__()
        return self

    def __exit__(self, *error: Any) -> None:
        if not self._bar.disable:
            self._bar.__exit__(*error)

    def show(self, done: float, status: str) -> None:
        now = self._bar.get_time()
        if not self._bar.disable:
            self._bar.update(self._task, completed=done, description=status)
        elif now - self._last_line >= _SECONDS_BETWEEN_LOG_LINES:
            self._last_line = now
            note(f"{done / self._total:4.0%} {status}")
