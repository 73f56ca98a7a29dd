"""`triktrak bench`."""

from typing import Annotated

import typer

from ..language import say
from ..parallel.cores import all_cores
from ..rules.variants import find_single_game
from .common import Json, Rules, Threads, announcing_compilation, print_json


def bench(
    rules: Rules = "backgammon",
    games: Annotated[
        int, typer.Option(metavar="N", min=2, max=1000, help="Games to take positions from.")
    ] = 40,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Measure the engine's speed on this machine."""
    ruleset = find_single_game(rules)

    from ..arena.speed import measure_speed

    with announcing_compilation():
        speed = measure_speed(ruleset, games, threads or all_cores())
    if as_json:
        print_json(speed)
        return
    print(say("bench.title", **speed))
    for depth in speed["depths"]:
        print(say("bench.depth", **depth))
    print(say("bench.games", **speed))
    print(say("bench.signature", **speed))
