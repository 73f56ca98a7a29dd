"""Any position: reading and writing its IDs, and asking the engine about it."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field, StrictBool

from ...analysis.answers import take_of, without_beavers
from ...engine.levels import DEEP_PLIES, USUAL_PLIES
from ...engine.trials import Rollout, Trials
from ...render.picture import draw_png, draw_svg
from ...rules.cube import Cube, Owner
from ...rules.errors import IllegalPlayError
from ...rules.game import Colour, Game
from ...rules.match import Match
from ...rules.position import Play
from ...rules.roll import Roll
from ...rules.situation import Situation
from ...rules.stakes import Stakes
from ...rules.variants import find_ruleset
from .. import jobs
from ..views.board import CubeView, Stacks, position_of
from ..views.positions import DecisionView, MatchView, PositionView, decision_view
from .common import Deep, Die, Place, Request, TheHall, attachment

router = APIRouter()

Written = Annotated[str, Field(max_length=100)]
_PICTURE: dict[str, Any] = {"content": {"image/svg+xml": {}, "image/png": {}}}


class Identified(PositionView):
    position_id: str
    gnubg_id: str
    as_arguments: str = Field(description="The XGID, with the options that name its rules.")


class Edited(Request):
    rules: str
    stacks: Stacks
    mover: Colour
    last_roll: Colour | None = None
    roll: tuple[Die, Die] | None = None
    cube: CubeView | None = None
    jacoby: StrictBool = False
    beavers: StrictBool = False
    cube_limit: int | None = None
    doubled: Colour | None = None
    match: MatchView | None = None


class Asking(Place):
    in_lines: StrictBool = False


class Consulting(Asking):
    deep: Deep = False


class Mapping(Asking):
    after: Written | None = Field(None, description="A play of the ID's dice, to be made first.")


class Rolling(Place):
    plays: list[Written] = Field([], max_length=6, description="With none, the cube decision.")
    games: int = Field(36, ge=2, le=144)
    seed: int | None = None


class MappedRoll(BaseModel):
    roll: tuple[int, int]
    words: str = Field(description="Its best play.")
    equity: float


class RollMap(BaseModel):
    colour: Colour
    mean: float
    rolls: list[MappedRoll]


class RolledOut(BaseModel):
    name: str = Field(description="A play; `roll`, and `double` if it is taken; or else `take`.")
    equity: float = Field(description="For the player who chooses.")
    stderr: float


def _identified(situation: Situation) -> Identified:
    return Identified.of(
        situation,
        position_id=situation.position.id,
        gnubg_id=situation.gnubg_id,
        as_arguments=situation.as_arguments,
    )


@router.get("/position")
def read_position(place: Annotated[Place, Query()]) -> Identified:
    """The checkers, dice, cube and score that an ID holds, and its other IDs."""
    return _identified(place.situation())


@router.post("/position")
def check_position(edited: Edited) -> Identified:
    """The IDs of a position, if it is possible."""
    mover, cube, match = edited.mover, None, None
    if edited.match:
        score = edited.match.score.get(mover, 0), edited.match.score.get(mover.other, 0)
        match = Match(edited.match.length, score, edited.match.crawford)
    if edited.cube:
        owners: dict[Colour | None, Owner] = {mover: "on_roll", mover.other: "opponent"}
        owner = owners.get(edited.cube.owner, "centre")
        cube = Cube(edited.cube.value, owner, edited.jacoby, edited.beavers, edited.cube_limit)
    rules = find_ruleset(edited.rules)
    has_last_roll = rules.has_last_roll and edited.last_roll is mover
    position = position_of(edited.stacks, mover, rules, has_last_roll)
    roll = Roll(*edited.roll) if edited.roll else None
    doubled = edited.doubled if cube and not roll else None
    if doubled and cube and cube.owner != "opponent":
        doubled = mover.other
    elif doubled and cube and not (cube.beavers and cube.value >> (1 if doubled is mover else 2)):
        raise IllegalPlayError("their_cube")  # only a beaver leaves it there
    situation = Situation(position, roll, Stakes(cube, match), mover, doubled)
    situation.as_game(Game)  # only to check the double
    return _identified(situation)


@router.get("/position/picture.{extension}", response_class=Response, responses={200: _PICTURE})
def draw_position(extension: Literal["svg", "png"], place: Annotated[Place, Query()]) -> Response:
    """The player on roll is at the bottom."""
    situation = place.situation()
    picture = draw_png(situation) if extension == "png" else draw_svg(situation).encode()
    return attachment(picture, f"position.{extension}")


@router.post("/position/advice")
async def advise(asked: Consulting, hall: TheHall) -> DecisionView:
    """The best plays of the ID's dice; with none, the cube decision."""
    plies = DEEP_PLIES if asked.deep else USUAL_PLIES
    decision = await hall.apply(jobs.advise, asked.in_play(), plies, None, deep=asked.deep)
    return decision_view(decision, asked.in_lines)


@router.post("/position/rolls")
async def map_rolls(asked: Mapping, hall: TheHall) -> RollMap:
    """What each roll is worth to the player who throws it."""
    situation = asked.in_play()
    if asked.after is not None:
        position = situation.position.after(_play(situation, asked.after))
        situation = Situation(position, None, situation.stakes.swapped(), situation.mover.other)
    best = await hall.apply(jobs.map_rolls, situation)
    lines = situation.mover.lines(situation.rules.in_lines(asked.in_lines))
    return RollMap(
        colour=situation.mover,
        mean=sum(roll.ways * entry.equity for roll, entry in best.items()) / 36,
        rolls=[
            MappedRoll(
                roll=(roll.high, roll.low),
                words=entry.play.notation(lines=lines),
                equity=entry.equity,
            )
            for roll, entry in best.items()
        ],
    )


@router.post("/position/rollout")
async def roll_out(asked: Rolling, hall: TheHall) -> list[RolledOut]:
    """A few games, luck subtracted. For more, ask again with other seeds and take the mean."""
    situation = without_beavers(asked.in_play())
    names = {_play(situation, text): text for text in asked.plays}
    found = await hall.apply(
        jobs.roll_out, situation, [*names], Trials(asked.games, seed=asked.seed)
    )
    if situation.doubled:
        take = take_of(situation, found[0])
        return [RolledOut(name="take", equity=take.equity, stderr=take.stderr or 0)]
    return [line for rollout in found for line in _lines(rollout, names)]


def _lines(found: Rollout, names: dict[Play, str]) -> list[RolledOut]:
    if not (found.cube and found.cube_stderr):
        name = names[found.play] if found.play else "roll"
        return [RolledOut(name=name, equity=found.equity, stderr=found.stderr or 0)]
    equities = {"roll": found.cube.no_double, "double": found.cube.double_take or 0}
    return [
        RolledOut(name=name, equity=equities[name], stderr=stderr or 0)
        for name, stderr in zip(equities, found.cube_stderr, strict=True)
    ]


def _play(situation: Situation, text: str) -> Play:
    if not situation.roll:
        raise IllegalPlayError("roll_first")
    return situation.position.parse_play(text, situation.roll)
