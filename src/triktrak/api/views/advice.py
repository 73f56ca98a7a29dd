"""The engine's judgement of plays and of the cube."""

from typing import Any

from pydantic import BaseModel, Field

from ...analysis.explain import explain
from ...analysis.mistakes import Grade, grade
from ...engine.evaluation import CubeAction, Evaluation
from ...rules.game import Call, Colour
from ...rules.internal import position_before, ruleset_of
from ...rules.place_words import in_spoken_words
from ...rules.position import Play
from ...rules.ruleset import Ruleset
from ...rules.situation import Situation
from ...series.actions import Kind
from ...service.tutor import Advice, CubeAdvice
from .board import StepView, play_view

VERDICT = (
    "`no_double`, `double` or `too_good`, joined to the opponent's right answer: `_take`, `_pass` "
    "or `_beaver`."
)


class Chances(BaseModel):
    win: float
    wins: dict[int, float] = Field(
        description="Of winning exactly so many points, before the cube."
    )
    losses: dict[int, float]
    match_win: float | None = Field(description="Of winning a series to a total.")


class Marks(BaseModel):
    equity: float = Field(
        description="The points to be expected, for a cube of 1. In a series to a total, the "
        "chance of winning it, scaled so that a single win is +1 and a single loss -1."
    )
    cost: float = Field(description="How much less that is than with the best choice.")
    grade: Grade


class JudgedPlay(Chances, Marks):
    steps: list[StepView]
    in_points: str
    in_lines: str
    place: int
    points: float = Field(description="The equity times the cube's value.")
    is_own: bool = Field(description="Whether it is the play that was asked about.")
    why: list[str] = Field([], description="Why a mistake is one.")


class JudgedCourse(Marks):
    kind: Kind


class JudgedCube(Chances):
    """For the player who must decide."""

    courses: list[JudgedCourse] = Field(description="The best first.")
    action: CubeAction | None = Field(description="Null for a player who has been doubled.")
    verdict: str | None = Field(description=VERDICT)
    xgid: str
    double_take: float | None = Field(description="The doubler's equity, if known without beavers.")
    is_mover: bool = Field(description="Whether that player is on roll.")


def judged_plays(advice: Advice, mover: Colour, in_lines: bool) -> list[JudgedPlay]:
    rules, ranked = ruleset_of(position_before(advice.ranked[0].play)), advice.ranked
    lines = mover.lines(rules.in_lines(in_lines))
    return [
        JudgedPlay(
            **_spoken_play(entry.play, mover),
            **_chances(entry.evaluation),
            **marks(entry.equity, ranked[0].equity, rules),
            place=ranked.index(entry) + 1,
            points=entry.equity * advice.room.table.game.stakes.value,
            is_own=entry.play == advice.own,
            why=explain(advice.facts.get(entry.play, ()), rules, lines),
        )
        for entry in advice.shown
    ]


def judged_cube(advice: CubeAdvice) -> JudgedCube | None:
    if not advice.courses:
        return None
    (equities, evaluation, both), rules = advice.courses, advice.room.table.game.rules
    courses = [
        JudgedCourse(kind=Kind(name), **marks(equity, max(equities.values()), rules))
        for name, equity in equities.items()
    ]
    action, verdict = (both.action, both._verdict) if both else (None, None)
    game = advice.room.table.game
    return JudgedCube(
        **_chances(evaluation),
        courses=courses,
        action=action,
        verdict=verdict,
        xgid=Situation.of(game).xgid,
        double_take=both._equities.get("double_take") if both else -equities[Call.TAKE],
        is_mover=game.doubled is not game.mover.other,
    )


def _spoken_play(play: Play, mover: Colour) -> dict[str, Any]:
    """Advice goes to one viewer, so unlike a table's turns it can be in that viewer's language."""
    view = play_view(play, mover)
    written = {name: in_spoken_words(getattr(view, name)) for name in ("in_points", "in_lines")}
    return vars(view) | written


def _chances(evaluation: Evaluation) -> dict[str, Any]:
    return {name: getattr(evaluation, name) for name in Chances.model_fields}


def marks(equity: float, best: float, rules: Ruleset) -> dict[str, Any]:
    """Return the fields of `Marks`."""
    cost = max(best - equity, 0)
    return {"equity": equity, "cost": cost, "grade": grade(cost, rules)}
