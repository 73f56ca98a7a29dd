"""`triktrak hint`."""

from typing import Annotated, Any

import typer

from ..engine.evaluation import Evaluation
from ..engine.levels import MAX_PLIES, USUAL_PLIES
from ..language import say
from ..rules.errors import IllegalPlayError
from ..rules.game import Colour
from ..rules.ids import read_id
from ..rules.position import Position
from ..rules.roll import Roll
from .common import Json, Rules, Threads, announcing_compilation, make_console, print_json

_SHOWN_BY_DEFAULT = 8


def hint(
    position: Annotated[str, typer.Argument(help="A Position ID, GNUbgID or XGID.")],
    roll: Annotated[str | None, typer.Argument(help="Like 31.  [default: the ID's dice]")] = None,
    rules: Rules = "backgammon",
    plies: Annotated[
        int, typer.Option(metavar="N", min=0, max=MAX_PLIES, help="Rolls to look ahead.")
    ] = USUAL_PLIES,
    top: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Plays to list.  [default: 8, or all in JSON]"),
    ] = None,
    net: Annotated[str | None, typer.Option(metavar="FILE", help="A net of your own.")] = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Rank the plays of a roll, or judge a position before the roll."""
    reading = read_id(position)
    start = Position.from_points(reading.mine, reading.theirs, rules)
    dice = reading.roll if roll is None else Roll.parse(roll)
    if start.outcome:
        raise IllegalPlayError("game_over")

    from ..engine.engine import Engine

    engine = Engine(net, threads=threads)
    with announcing_compilation():
        ranked = engine.rank(start, dice, plies) if dice else []
        evaluation = ranked[0].evaluation if ranked else engine.evaluate(start, plies)
    if as_json:
        plays = [
            {"play": str(entry.play), "id": start.after(entry.play).id, "plies": entry.plies}
            | _prospects(entry.evaluation)
            for entry in ranked[:top]
        ]
        answer = {"roll": str(dice), "plays": plays} if dice else _prospects(evaluation)
        print_json({"position": start.id, "rules": start.rules, "plies": plies} | answer)
        return

    from ..render.advice import evaluation_table, plays_table
    from ..render.text import View, draw_board

    console = make_console()
    console.print(draw_board(start, Colour.WHITE, View(Colour.WHITE, in_lines=False)))
    console.print()
    if dice:
        console.print(say("hint.to_play", roll=dice.spoken, rules=start.rules))
        console.print(plays_table(ranked[: top or _SHOWN_BY_DEFAULT], None, console.width))
    else:
        console.print(say("hint.to_roll", rules=start.rules))
        console.print(evaluation_table(evaluation))


def _prospects(evaluation: Evaluation) -> dict[str, Any]:
    return {name: getattr(evaluation, name) for name in ("equity", "win", "wins", "losses")}
