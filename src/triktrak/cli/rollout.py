"""`triktrak rollout`."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..analysis.answers import take_of, without_beavers
from ..engine.evaluation import CubeDecision
from ..engine.levels import MAX_PLIES, USUAL_CACHE
from ..engine.trials import MOST_GAMES, MOST_TURNS, USUAL_GAMES, Rollout, Trials
from ..language import say
from ..rules.errors import InvalidOptionError
from ..rules.position import Play
from .common import (
    Interruption,
    Json,
    ProgressBar,
    Rules,
    Scheduler,
    Seed,
    Threads,
    announcing_compilation,
    print_json,
)
from .question import (
    CacheSize,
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

_USUAL_TOP = 3


def rollout(
    position: PositionId,
    roll: Dice = None,
    rules: Rules = "backgammon",
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=MOST_GAMES, help="Games for each play.")
    ] = USUAL_GAMES,
    plies: Annotated[
        int,
        typer.Option(metavar="N", min=0, max=MAX_PLIES, help="The depth at which they are played."),
    ] = 0,
    turns: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=MOST_TURNS,
            help="Judge a game after so many.  [default: play to the end]",
        ),
    ] = None,
    stderr: Annotated[
        float | None,
        typer.Option(metavar="N", help="Stop at this standard error, and drop beaten plays."),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="The best so many.  [default: 3, or none with --play]"
        ),
    ] = None,
    play: Annotated[
        list[str] | None,
        typer.Option(
            "--play", metavar="PLAY", help='Like "8/5 6/5". Repeat it to compare several.'
        ),
    ] = None,
    cube: WithCube = None,
    score: Score = None,
    length: Length = None,
    crawford: Crawford = None,
    seed: Seed = None,
    net: NetFile = None,
    cache: CacheSize = USUAL_CACHE,
    threads: Threads = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Play the position, or some plays of a roll, out. Ctrl-C gives the result so far."""
    question = Question.asked(position, roll, rules, cube, TypedScore(score, length, crawford))
    named = _named_plays(question, play or [])
    top = top or (0 if named else _USUAL_TOP)
    trials = Trials(games, plies, turns, stderr, secrets.randbits(32) if seed is None else seed)

    from ..engine.engine import Engine

    engine = Engine(net, threads=threads, cache_mb=cache)
    found: list[Rollout] = []
    interruption = Interruption()
    with interruption:
        _roll_out(engine, question, trials, top, named, scheduler, found)
    if found and as_json:
        answer = {"plays": [_fields(question, each) for each in found]}
        print_json(
            question.fields()
            | {"plies": plies, "turns": turns, "seed": trials.seed}
            | (answer if question.roll else _fields(question, found[0]))
        )
    elif found:
        _show(question, found, trials)
    interruption.release()


def _named_plays(question: Question, texts: list[str]) -> list[Play]:
    if not (roll := question.roll):
        if texts:
            raise InvalidOptionError("play_needs_roll")
        return []
    return [question.position.parse_play(text, roll) for text in texts]


def _roll_out(
    engine: "Engine",
    question: Question,
    trials: Trials,
    top: int,
    named: list[Play],
    scheduler: str | None,
    found: list[Rollout],
) -> None:
    """Run the rollout. `found` always holds the result so far, in case of an interruption."""
    position = question.position
    stakes = (without_beavers(question) if question.doubled else question).stakes.keywords
    with announcing_compilation(), ProgressBar(trials.games) as bar:

        def report(latest: list[Rollout]) -> None:
            found[:] = latest
            bar.show(max(each.games for each in found), f"{found[0].equity:+.3f}")

        if question.roll:
            best = engine.rank(position, question.roll, **stakes)[:top] if top else []
            plays = dict.fromkeys([*named, *(entry.play for entry in best)])
            engine.rollout_plays(
                position, plays, trials, report=report, scheduler=scheduler, **stakes
            )
        else:
            engine.rollout(
                position,
                trials,
                report=lambda latest: report([latest]),
                scheduler=scheduler,
                **stakes,
            )


def _fields(question: Question, found: Rollout) -> dict[str, Any]:
    fields = question.play_fields(found.play) if found.play else {}
    fields |= evaluation_fields(found.evaluation) | {"stderr": found.stderr, "games": found.games}
    if found.cube and found.cube_stderr:
        errors = zip(("no_double_stderr", "double_take_stderr"), found.cube_stderr, strict=True)
        fields["cube"] = cube_fields(found.cube) | dict(errors)
    if question.doubled:
        take = take_of(question, found)
        fields["answer"] = {"take": take.equity, "take_stderr": take.stderr, "pass": -1.0}
    return fields


def _show(question: Question, found: list[Rollout], trials: Trials) -> None:
    from ..render.advice import (
        answers_table,
        cube_table,
        cube_verdict,
        evaluation_table,
        rollouts_table,
    )

    console, first = question.show(), found[0]
    if question.roll:
        console.print(rollouts_table(found, console.width, question.stakes))
    elif question.doubled:
        console.print(answers_table(*take_of(question, first)))
    else:
        console.print(evaluation_table(first.evaluation, question.stakes, first))
    if first.cube and not question.doubled:
        console.print()
        console.print(cube_table(first.cube, first.cube_stderr))
        console.print(cube_verdict(first.cube))
        if first.cube_stderr and _is_in_doubt(first.cube, first.cube_stderr):
            console.print(say("rollout.too_close"))
    code = "rollout.truncated" if trials.turns else "rollout.full"
    console.print(say(code, plies=trials.plies, turns=trials.turns, seed=trials.seed))


def _is_in_doubt(cube: CubeDecision, errors: Sequence[float | None]) -> bool:
    """Return whether two standard errors could change either player's decision."""
    if None in errors:
        return True
    no_double, taken = (2 * (error or 0) for error in errors)
    extremes = (
        replace(
            cube,
            no_double=cube.no_double + sign * no_double,
            double_take=(cube.double_take or 0) - sign * taken,
        )
        for sign in (-1, 1)
    )
    return any((each.doubles, each.takes) != (cube.doubles, cube.takes) for each in extremes)
