"""`triktrak play`."""

from enum import StrEnum
from typing import Annotated

import typer

from ..engine.levels import LEVELS, find_level
from ..rules.errors import InvalidOptionError
from ..rules.game import Colour
from ..rules.variants import find_ruleset
from .common import Rules, Seed, announcing_compilation, make_console

_USUAL_RULES, _USUAL_LEVEL = "triktrak", "intermediate"


class Numbers(StrEnum):
    LINES = "lines"
    POINTS = "points"


def play(
    rules: Rules = _USUAL_RULES,
    level: Annotated[
        str, typer.Option(metavar="NAME", help=f"One of: {', '.join(LEVELS)}.")
    ] = _USUAL_LEVEL,
    to: Annotated[
        int | None, typer.Option(metavar="POINTS", min=1, help="Play a series to this total.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Play a series of so many games.")
    ] = None,
    two_players: Annotated[
        bool, typer.Option("--two-players", help="Two people at one keyboard, and no bot.")
    ] = False,
    colour: Annotated[
        Colour, typer.Option(case_sensitive=False, help="Your checkers, whose home is near you.")
    ] = Colour.WHITE,
    numbers: Annotated[
        Numbers | None,
        typer.Option(
            case_sensitive=False,
            help="Arabic and Roman lines, or points 24 to 1.  [default: lines in triktrak]",
        ),
    ] = None,
    plain: Annotated[bool, typer.Option("--plain", help="Plain text, with no colour.")] = False,
    resume: Annotated[
        bool,
        typer.Option("--resume", help="Go on with the last unfinished game."),
    ] = False,
    seed: Seed = None,
) -> None:
    """Play in the terminal, against the bot or a friend."""
    ruleset = find_ruleset(rules)
    find_level(level)
    if to and games:
        raise InvalidOptionError("either_option", first="--to", second="--games")
    if two_players and level != _USUAL_LEVEL:
        raise InvalidOptionError("either_option", first="--two-players", second="--level")
    usual = (rules, level, seed) == (_USUAL_RULES, _USUAL_LEVEL, None)
    if resume and (to or games or two_players or not usual):
        raise InvalidOptionError("resume_with_options")

    from ..table.dice import Dice
    from ..table.table import Table
    from .terminal.screen import Screen
    from .terminal.sitting import Sitting

    bots = {} if two_players else {colour.other: level.strip().lower()}
    table = Table(ruleset, bots, Dice.from_seed(seed), to, games)
    in_lines = None if numbers is None else numbers is Numbers.LINES
    sitting = Sitting(Screen(make_console(plain), table, colour, in_lines))
    if resume:
        sitting.resume()
    with announcing_compilation():
        sitting.run()
