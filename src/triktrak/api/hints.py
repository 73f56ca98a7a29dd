"""Plain answers for programs: legal plays, hints and cube decisions, in the command's JSON."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from ..analysis.cube_figures import Judged
from ..analysis.score_grid import LONGEST_GRID, SHORTEST_GRID, USUAL_GRID, at_score, score_rows
from ..engine.evaluation import CubeAction, Evaluation
from ..engine.levels import USUAL_PLIES
from ..rules.errors import InvalidOptionError
from ..rules.internal import position_after
from ..rules.position import Play
from ..rules.roll import Roll
from ..rules.situation import Situation
from ..service import questions
from ..service.core import Caller
from ..service.limits import MOST_PLIES
from .requests import Deep, PositionQuery, Request
from .routing import Routes
from .views.board import StepView
from .views.cube import CubeFiguresView, ScoreCell, ScoreGrid

route = Routes()

Chance = Annotated[float, Field(ge=0, le=1.001)]  # a sum of chances may be rounded up


class SearchQuery(PositionQuery):
    plies: int = Field(USUAL_PLIES, ge=0, le=MOST_PLIES)
    deep: Deep = False


class HintQuery(SearchQuery):
    top: int | None = Field(None, ge=1, description="Plays to list. Null lists them all.")


class GridQuery(PositionQuery):
    length: int = Field(USUAL_GRID, ge=SHORTEST_GRID, le=LONGEST_GRID)


class EarlierSearch(Request):
    """What a search or a rollout found for the player on roll."""

    wins: dict[int, Chance]
    losses: dict[int, Chance]
    double_take: float | None = Field(None, ge=-1000, le=1000, description="With no beaver.")


class FiguresRequest(PositionQuery):
    judged: EarlierSearch | None = Field(None, description="Null searches the position now.")


class LegalPlay(BaseModel):
    play: str = Field(description="Empty if the roll is blocked.", examples=["8/5 6/5"])
    id: str = Field(description="Of the position that it leaves, seen by the next player.")
    steps: list[StepView] = Field(description="One legal order, a die at a time.")


class Prospects(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    equity: float = Field(description="With a cube or a match, winning the cube's value is +1.")
    cubeless: float
    win: float
    draw: float
    wins: dict[int, float] = Field(description="The chance of winning exactly so many points.")
    losses: dict[int, float]
    match_win: float | None


class RankedView(Prospects, LegalPlay):
    plies: int = Field(description="Fewer than were asked for, if it is far behind.")
    games: int = Field(description="Of its short rollouts, whose turns `plies` then counts; or 0.")


class LegalPlays(BaseModel):
    plays: list[LegalPlay] = Field(description="One for each distinct result.")


class Hints(BaseModel):
    plays: list[RankedView] = Field(description="The best first.")


class CubeCourses(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    action: CubeAction
    no_double: float
    double_take: float | None = Field(description="Null if the player may not double.")
    double_pass: float | None
    takes: bool
    beavers: bool
    games: int = Field(description="Of the short rollouts of each course; or 0.")


class CubeAnswer(Prospects):
    cube: CubeCourses


@route("GET", "/position/plays")
def list_plays(query: PositionQuery) -> LegalPlays:
    """The legal plays of a roll. A blocked roll has one, and a finished game none."""
    situation = query.situation()
    plays = situation.position.legal_plays(_roll_of(situation))
    return LegalPlays(plays=[*map(_legal, plays)])


@route("GET", "/position/hint")
async def rank_plays(caller: Caller, query: HintQuery) -> Hints:
    """The plays of a roll, with their equities and chances."""
    situation = query.in_play()
    _roll_of(situation)
    plays = [
        RankedView(**dict(_legal(e.play)), **_fields(e.evaluation), plies=e.plies, games=e.games)
        for e in await questions.rank(caller, situation, query.plies, query.deep, query.top)
    ]
    return Hints(plays=plays)


@route("GET", "/position/cube")
async def decide_cube(caller: Caller, query: SearchQuery) -> CubeAnswer:
    """The prospects before the roll. Unless `cube` is false, an ID with no cube is given one."""
    situation = query.model_copy(update={"cube": query.cube is not False}).in_play()
    decision = await questions.decide_cube(caller, situation, query.plies, query.deep)
    return CubeAnswer(cube=CubeCourses.model_validate(decision), **_fields(decision.evaluation))


@route("POST", "/position/cube/figures")
async def figure_cube(caller: Caller, asked: FiguresRequest) -> CubeFiguresView:
    """Each player's chances, cubeless equity and gammon values, and the take points."""
    situation = asked.in_play()
    judged = Judged(**dict(asked.judged)) if asked.judged else None
    figures = await questions.figure_cube(caller, situation, judged)
    return CubeFiguresView.of(figures, situation.mover)


@route("GET", "/position/cube/scores")
async def judge_scores(caller: Caller, query: GridQuery) -> ScoreGrid:
    """The cube decision for money, and at every score of a match of some length."""
    situation = query.in_play()
    rows = [[at_score(situation, None)], *score_rows(situation, query.length)]
    found = await questions.judge_scores(caller, rows)
    [money], *cells = ([*map(ScoreCell.of, *row)] for row in zip(rows, found, strict=True))
    return ScoreGrid(money=money, rows=cells)


def _roll_of(situation: Situation) -> Roll:
    if not situation.roll:
        raise InvalidOptionError("no_roll_given")
    return situation.roll


def _legal(play: Play) -> LegalPlay:
    steps = [StepView(*step) for step in play.steps]
    return LegalPlay(play=str(play), id=position_after(play).id, steps=steps)


def _fields(evaluation: Evaluation) -> dict[str, Any]:
    return dict(Prospects.model_validate(evaluation))
