"""`triktrak play`."""

from contextlib import closing
from enum import StrEnum
from typing import Annotated

import typer

from ..engine.levels import LEVELS
from ..rules.cube import Cube
from ..rules.errors import InvalidOptionError
from ..rules.game import Colour
from ..rules.variants import find_ruleset
from ..series.dice import Dice
from ..series.setup import (
    LONGEST_SERIES,
    MOST_AUTOMATIC_DOUBLES,
    USUAL_LEVEL,
    USUAL_RULES,
    Seat,
    Setup,
    agreed_cube,
)
from .common import (
    Language,
    Rules,
    Seed,
    announcing_compilation,
    completing,
    make_console,
    speak_chosen,
)


class Numbers(StrEnum):
    LINES = "lines"
    POINTS = "points"


def play(
    rules: Rules = USUAL_RULES,
    level: Annotated[
        str,
        typer.Option(
            metavar="NAME", help=f"One of: {', '.join(LEVELS)}.", autocompletion=completing(LEVELS)
        ),
    ] = USUAL_LEVEL,
    to: Annotated[
        int | None,
        typer.Option(
            metavar="POINTS", min=1, max=LONGEST_SERIES, help="Play a series to this total."
        ),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=LONGEST_SERIES, help="Play a series of so many games."
        ),
    ] = None,
    cube: Annotated[
        bool | None,
        typer.Option(
            "--cube/--no-cube", help="The doubling cube.  [default: as the rules have it]"
        ),
    ] = None,
    jacoby: Annotated[
        bool, typer.Option("--jacoby", help="Until a double is taken, every win counts 1.")
    ] = False,
    beavers: Annotated[
        bool, typer.Option("--beavers", help="A taker may at once double again, and keep the cube.")
    ] = False,
    raccoons: Annotated[
        bool, typer.Option(help="With beavers, the doubler may answer one in kind.")
    ] = True,
    automatic_doubles: Annotated[
        int,
        typer.Option(
            metavar="N",
            min=0,
            max=MOST_AUTOMATIC_DOUBLES,
            help="Up to so many ties of the opening dice double the stake.",
        ),
    ] = 0,
    cube_limit: Annotated[
        int | None, typer.Option(metavar="N", help="The highest that the cube may go, like 8.")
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
    language: Language = None,
    seed: Seed = None,
) -> None:
    """Play in the terminal, against the bot or a friend."""
    speak_chosen(language)
    ruleset = find_ruleset(rules)
    if to and games:
        raise InvalidOptionError("either_option", first="--to", second="--games")
    if two_players and level != USUAL_LEVEL:
        raise InvalidOptionError("either_option", first="--two-players", second="--level")
    usual = (rules, level, seed, cube) == (USUAL_RULES, USUAL_LEVEL, None, None)
    options = Cube(jacoby=jacoby, beavers=beavers, limit=cube_limit, raccoons=raccoons)
    has_options = options != Cube() or automatic_doubles
    if resume and (to or games or two_players or has_options or not usual):
        raise InvalidOptionError("resume_with_options")

    from ..series.table import Table
    from .terminal.screen import Screen
    from .terminal.session import Session

    seats = {colour: Seat(), colour.other: Seat(level=None if two_players else level)}
    agreed = agreed_cube(ruleset, cube, options, automatic_doubles)
    dice = Dice.from_seed(seed)
    table = Table(
        Setup(ruleset, seats, dice, to, games, agreed, automatic_doubles=automatic_doubles)
    )
    in_lines = None if numbers is None else numbers is Numbers.LINES
    screen = Screen(make_console(plain), table, colour, in_lines)
    with closing(Session(screen)) as session:
        if resume:
            session.resume()
        with announcing_compilation():
            session.run()
