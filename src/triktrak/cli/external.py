"""`triktrak external`."""

import signal
from contextlib import suppress
from typing import Annotated

import typer

from ..engine.levels import LEVELS, MAX_PLIES, USUAL_CACHE, USUAL_PLIES, find_level
from ..language import say
from ..listening import bracketed, listen
from ..rules.errors import InvalidOptionError
from ..rules.variants import find_single_game
from .common import Rules, Threads, announcing_compilation, completing
from .question import CacheSize, NetFile


def external(
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any.")],
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets in everyone on your network.")
    ] = "127.0.0.1",
    plies: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=MAX_PLIES, help="Rolls to look ahead.  [default: 2]"),
    ] = None,
    level: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help=f"In place of --plies, one of: {', '.join(LEVELS)}.",
            autocompletion=completing(LEVELS),
        ),
    ] = None,
    rules: Rules = "backgammon",
    jacoby: Annotated[
        bool, typer.Option(help="Money games have the Jacoby rule, as in GNU Backgammon.")
    ] = True,
    beavers: Annotated[bool, typer.Option(help="Money games have beavers, as there.")] = True,
    net: NetFile = None,
    cache: CacheSize = USUAL_CACHE,
    threads: Threads = None,
) -> None:
    """Play as GNU Backgammon's external player, until Ctrl-C."""
    if not (ruleset := find_single_game(rules)).moves_as_in_backgammon:
        raise InvalidOptionError("not_for_gnubg", rules=ruleset.name)
    if level is not None and find_level(level) and plies is not None:
        raise InvalidOptionError("either_option", first="--level", second="--plies")

    from ..engine.engine import Engine
    from ..external import ExternalPlayer

    with listen(host, port) as listener, announcing_compilation():
        engine = Engine(net, threads=threads, cache_mb=cache)
        engine.warm_up(ruleset)
        depth = USUAL_PLIES if plies is None else plies
        player = ExternalPlayer(engine, ruleset, level, depth, jacoby, beavers)
        bound, taken = listener.getsockname()[:2]
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            print(say("external.ready", address=f"{bracketed(bound)}:{taken}"), flush=True)
            player.serve(listener)
