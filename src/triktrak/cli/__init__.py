"""The `triktrak` command. Each command imports the engine only when it runs, to keep help fast."""

import os
import re
import sys
from typing import Annotated

import typer

from ..language import language_of_environment, speaking
from ..rules.errors import TriktrakError
from .analyse import analyse
from .backup import backup, restore
from .bench import bench
from .club import club
from .common import BAD_INPUT
from .convert import convert
from .duel import duel
from .external import external
from .find import find
from .hint import hint
from .info import info
from .play import play
from .rollout import rollout
from .serve import serve
from .train import train
from .verify import verify

_INTERRUPTED = 130
# Dask would log a traceback for each error that we report in one line.
_QUIET_DASK = str(dict.fromkeys(["distributed", "distributed.client"], "critical"))

app = typer.Typer(rich_markup_mode=None, pretty_exceptions_enable=False)
app.command()(play)
app.command()(serve)
app.command()(hint)
app.command()(rollout)
app.command()(analyse)
app.command("analyze", hidden=True)(analyse)
app.command()(find)
app.command()(info)
app.command()(convert)
app.command()(verify)
app.command()(backup)
app.command()(restore)
app.add_typer(club, name="club")
app.command()(duel)
app.command()(train)
app.command()(bench)
app.command()(external)


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Backgammon scored 1, 2, 4, 8, with a self-taught bot. With no command, opens the board."""
    if version:
        from .. import __version__

        print(f"triktrak {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve(browser=True)


def _spelled_out(argument: str) -> str:
    """Spell out `-h`, and add the prefix to a bare XGID, whose dash would look like an option."""
    if re.match(r"-[-a-oA-O]{20}", argument):
        return f"XGID={argument}"
    return "--help" if argument == "-h" else argument


def run(arguments: list[str]) -> int:
    """Run the command, and return its exit status."""
    with speaking(language_of_environment()):
        return _run(arguments)


def _run(arguments: list[str]) -> int:
    try:
        status = app(
            list(map(_spelled_out, arguments)), prog_name="triktrak", standalone_mode=False
        )
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        return _INTERRUPTED
    except OSError as error:  # such as a closed pipe, or a full disk under the output
        if not isinstance(error, BrokenPipeError):
            print(f"triktrak: {error}", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (TriktrakError, typer.TyperException) as error:
        message = getattr(error, "format_message", error.__str__)()
        print("triktrak:", *message.split(), file=sys.stderr)
        return BAD_INPUT
    return status or 0


def main() -> None:
    os.environ.setdefault("DASK_LOGGING", _QUIET_DASK)
    for stream in (sys.stdin, sys.stdout):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace", newline=None)
    sys.exit(run(sys.argv[1:]))
