"""`triktrak hint`."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cache
from typing import TYPE_CHECKING, Annotated

import typer

from ..analysis.cube_figures import CubeFigures, Judged, cube_figures
from ..engine.evaluation import CubeDecision
from ..engine.levels import MAX_PLIES, USUAL_CACHE, USUAL_PLIES, Depth
from ..language import say, sentence
from ..rules.cube import Cube
from ..rules.errors import IllegalPlayError
from ..rules.game import Game
from ..rules.roll import Roll
from ..rules.stakes import Stakes
from .common import Json, Rules, Threads, announcing_compilation, print_json
from .question import (
    CacheSize,
    Deep,
    Dice,
    NetFile,
    PositionId,
    Question,
    WithCube,
    cube_fields,
    evaluation_fields,
)
from .score import Crawford, Length, Score, TypedScore

if TYPE_CHECKING:
    from ..engine.engine import Engine

_SHOWN_BY_DEFAULT = 8


def hint(
    position: PositionId,
    roll: Dice = None,
    rules: Rules = "backgammon",
    plies: Annotated[
        int, typer.Option(metavar="N", min=0, max=MAX_PLIES, help="Rolls to look ahead.")
    ] = USUAL_PLIES,
    deep: Deep = False,
    cube: WithCube = None,
    score: Score = None,
    length: Length = None,
    crawford: Crawford = None,
    top: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Plays to list.  [default: 8, or all in JSON]"),
    ] = None,
    net: NetFile = None,
    cache: CacheSize = USUAL_CACHE,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Rank the plays of a roll or, with no dice, give the cube decision."""
    question = Question.asked(position, roll, rules, cube, TypedScore(score, length, crawford))

    from ..engine.engine import Engine

    engine = Engine(net, threads=threads, cache_mb=cache)
    depth = Depth(plies=plies, deep=deep)
    with announcing_compilation():
        if question.roll:
            _rank(engine, question, question.roll, depth, top, as_json)
        elif question.doubled:
            _answer(engine, question, depth, as_json)
        else:
            _judge(engine, question, depth, cube is not False, as_json)


def _rank(
    engine: "Engine", question: Question, roll: Roll, depth: Depth, top: int | None, as_json: bool
) -> None:
    ranked = engine.rank(question.position, roll, **depth, **question.stakes.keywords)
    if as_json:
        plays = [
            question.play_fields(entry.play)
            | {"plies": entry.plies, "games": entry.games}
            | evaluation_fields(entry.evaluation)
            for entry in ranked[:top]
        ]
        print_json(question.fields() | dict(depth) | {"plays": plays})
        return

    from ..render.advice import deep_key, plays_table

    console = question.show()
    console.print(
        plays_table(ranked[: top or _SHOWN_BY_DEFAULT], None, console.width, question.stakes)
    )
    if depth["deep"]:
        console.print(deep_key())


def _answer(engine: "Engine", question: Question, depth: Depth, as_json: bool) -> None:
    """Show the choices of a player who has been doubled, as that player sees them."""
    from ..analysis.courses import courses_of

    @cache
    def weigh(stakes: Stakes) -> CubeDecision:
        return engine.cube_decision(question.position, **depth, **stakes.keywords)

    courses = courses_of(question.as_game(Game), weigh)
    figures = cube_figures(engine, question, Judged.of(weigh(question.stakes.without_beavers())))
    if as_json:
        doubling = weigh(question.stakes)
        fields = evaluation_fields(doubling.evaluation) | {"cube": cube_fields(doubling)}
        fields |= {"answer": courses.equities, "figures": asdict(figures)}
        print_json(question.fields() | dict(depth) | fields)
        return

    from ..render.advice import courses_table, evaluation_table

    console = question.show()
    console.print(evaluation_table(courses.evaluation, question.stakes))
    console.print(courses_table(list(courses.equities.items()), question.stakes))
    console.print(say(f"verdict.{next(iter(courses.equities))}"))
    console.print("", *_figure_lines(question, figures), sep="\n")


def _judge(
    engine: "Engine", question: Question, depth: Depth, with_cube: bool, as_json: bool
) -> None:
    """Show the evaluation and, if `with_cube`, the cube decision, even where the ID has no cube."""
    position, stakes = question.position, question.stakes
    supposed = replace(stakes, cube=Cube()) if with_cube and not stakes.cube else stakes
    decision = engine.cube_decision(position, **depth, **supposed.keywords)
    evaluation = decision.evaluation
    if supposed != stakes:
        evaluation = engine.evaluate(position, **depth, **stakes.keywords)
    plain = decision
    if decision.beavers:
        plain = engine.cube_decision(position, **depth, **supposed.without_beavers().keywords)
    figures = cube_figures(engine, replace(question, stakes=supposed), Judged.of(plain))
    if as_json:
        answer = evaluation_fields(evaluation)
        answer |= {"cube": cube_fields(decision), "figures": asdict(figures)}
        print_json(question.fields() | dict(depth) | answer)
        return

    from ..render.advice import cube_table, cube_verdict, deep_key, evaluation_table

    console = question.show()
    console.print(evaluation_table(evaluation, stakes))
    if not with_cube:
        return
    console.print()
    if supposed.objection:
        console.print(
            *map(sentence, (say("course.no_double"), IllegalPlayError(supposed.objection)))
        )
        return
    if supposed != stakes:
        console.print(say("hint.with_a_cube"))
    console.print(cube_table(decision))
    console.print(cube_verdict(decision))
    if decision.games:
        console.print(deep_key(decision.games))
    console.print("", *_figure_lines(question, figures), sep="\n")


def _figure_lines(question: Question, figures: CubeFigures) -> Iterator[str]:
    mover, other = (say(f"colour.{each.value}") for each in (question.mover, question.mover.other))
    yield say("hint.cubeless", name=mover, equity=figures.mover.cubeless)
    if figures.take_point is not None:
        yield say(
            "hint.take_point", name=other, live=figures.take_point, dead=figures.dead_take_point
        )
    for name, side in ((mover, figures.mover), (other, figures.opponent)):
        if side.gammon_values and (taken := side.gammon_values_taken):
            now, later = (
                ", ".join(f"+{points} {value:z.2f}" for points, value in values.items())
                for values in (side.gammon_values, taken)
            )
            yield say("hint.gammon_values", name=name, now=now, taken=later)
