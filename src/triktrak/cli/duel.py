"""`triktrak duel`."""

import secrets
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Annotated

import typer

from ..engine.levels import LEVELS, MAX_PLIES
from ..language import say
from ..parallel.backend import open_workers
from ..parallel.cores import all_cores
from ..rules.match import LONGEST_MATCH
from ..rules.variants import find_single_game
from .common import (
    Interruption,
    Json,
    ProgressBar,
    Rules,
    Scheduler,
    Seed,
    Threads,
    announcing_compilation,
    completing,
    print_json,
)

if TYPE_CHECKING:
    from ..arena.tally import DuelTally

_PLAYERS = completing([*LEVELS, "random", "gnubg", *(f"{n}-ply" for n in range(MAX_PLIES + 1))])


def duel(
    player: Annotated[
        str, typer.Argument(help="The player whose result is given.", autocompletion=_PLAYERS)
    ],
    opponent: Annotated[str, typer.Argument(help="Its opponent.", autocompletion=_PLAYERS)],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**9, help="Games to play, or matches.")
    ] = 1000,
    rules: Rules = "backgammon",
    match: Annotated[
        int | None,
        typer.Option(
            metavar="LENGTH",
            min=1,
            max=LONGEST_MATCH,
            help="Play matches, with the cube if the rules have it.",
        ),
    ] = None,
    seed: Seed = None,
    keep_luck: Annotated[
        bool, typer.Option("--keep-luck", help="Do not subtract luck: faster, but far noisier.")
    ] = False,
    threads: Threads = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Play two players against each other: cubeless games, or matches.

    A player is a level, random, a depth such as 0-ply, a net file, the name of the rules that a
    shipped net was trained for, or gnubg. The last three take a depth too: gnubg:2-ply.
    """
    ruleset = find_single_game(rules)
    seed = secrets.randbits(32) if seed is None else seed

    from ..arena.duel import Duel
    from ..arena.match_duel import MatchDuel
    from ..arena.players import find_player
    from ..engine.loader import shipped_net
    from ..engine.search import Search

    tally, interruption = None, Interruption()
    with ExitStack() as cleanup:
        players = find_player(player, ruleset, cleanup), find_player(opponent, ruleset, cleanup)
        judge = None if keep_luck else Search(shipped_net(ruleset), ruleset)
        terms = players, ruleset, seed, judge
        contest = MatchDuel(*terms, match) if match else Duel(*terms)
        tallies = contest.run(
            games, cleanup.enter_context(open_workers(threads or all_cores(), scheduler))
        )
        with (
            interruption,
            announcing_compilation(),
            ProgressBar(games) as bar,
            closing(tallies),
        ):
            for tally in tallies:
                bar.show(tally.games, _figure(tally, match))
    if tally and as_json:
        names = ("games", "ppg", "stderr", "wins", "points")
        result = {name: getattr(tally, name) for name in names}
        given = {"players": [player, opponent], "rules": ruleset.name, "match": match, "seed": seed}
        print_json(given | result)
    elif tally and match:
        code = "duel.matches_with_luck" if keep_luck else "duel.matches"
        print(say(code, a=player, b=opponent, figure=_figure(tally, match), length=match))
        facts = {"count": tally.games, "rules": ruleset.name, "share": tally.wins / tally.games}
        print(say("duel.match_details", seed=seed, a=player, **facts))
    elif tally:
        code = "duel.result_with_luck" if keep_luck else "duel.result"
        print(say(code, a=player, b=opponent, figure=_figure(tally, match)))
        share, plain = tally.wins / tally.games, tally.points / tally.games
        print(
            say(
                "duel.details",
                count=tally.games,
                rules=ruleset.name,
                seed=seed,
                a=player,
                share=share,
                plain=plain,
            )
        )
    interruption.release()


def _figure(tally: "DuelTally", match: int | None) -> str:
    style = ".2%" if match else ".4f"
    error = "?" if tally.stderr is None else format(tally.stderr, style)
    return f"{tally.ppg:{'' if match else '+'}{style}} +/- {error}"
