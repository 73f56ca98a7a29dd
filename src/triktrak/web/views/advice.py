"""The engine's judgement of plays and of the cube."""

from pydantic import BaseModel, Field

from ...analysis.mistakes import Grade, grade
from ...engine.evaluation import CubeAction, Evaluation, RankedPlay
from ...rules.game import Colour
from ...rules.internal import position_before, ruleset_of
from ...rules.position import Play
from ...rules.ruleset import Ruleset
from ...series.actions import Kind
from ...series.advice import CubeAdvice
from .board import PlayView, play_view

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


class JudgedPlay(PlayView, Chances, Marks):
    place: int
    is_own: bool = Field(description="Whether it is the play that was asked about.")
    why: list[str] = Field([], description="Why a mistake is one.")


class JudgedCourse(Marks):
    kind: Kind


class JudgedCube(Chances):
    """For the player who must decide."""

    courses: list[JudgedCourse] = Field(description="The best first.")
    action: CubeAction | None = Field(description="Null for a player who has been doubled.")
    verdict: str | None = Field(description=VERDICT)


def judged_play(
    entry: RankedPlay, ranked: list[RankedPlay], mover: Colour, own: Play | None
) -> JudgedPlay:
    return JudgedPlay(
        **dict(play_view(entry.play, mover)),
        **dict(_chances(entry.evaluation)),
        **dict(_marks(entry.equity, ranked[0].equity, ruleset_of(position_before(entry.play)))),
        place=ranked.index(entry) + 1,
        is_own=entry.play == own,
    )


def judged_cube(advice: CubeAdvice, rules: Ruleset) -> JudgedCube:
    best = max(advice.courses.values())
    courses = [
        JudgedCourse(kind=kind, **dict(_marks(equity, best, rules)))
        for kind, equity in advice.courses.items()
    ]
    both = advice.doubling
    return JudgedCube(
        **dict(_chances(advice.evaluation)),
        courses=courses,
        action=both.action if both else None,
        verdict=both._verdict if both else None,
    )


def _chances(evaluation: Evaluation) -> Chances:
    return Chances.model_validate(evaluation, from_attributes=True)


def _marks(equity: float, best: float, rules: Ruleset) -> Marks:
    return Marks(equity=equity, cost=best - equity, grade=grade(best - equity, rules))
