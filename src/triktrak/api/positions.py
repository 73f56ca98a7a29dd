"""Any position: reading and writing its IDs, and asking the engine about it."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictBool

from ..engine.levels import DEEP_PLIES, USUAL_PLIES
from ..render.forum import write_position
from ..render.picture import draw_png, draw_svg
from ..rules.cube import Cube, Owner
from ..rules.errors import IllegalPlayError, InvalidOptionError
from ..rules.game import Colour, Game
from ..rules.match import Match
from ..rules.place_words import in_spoken_words
from ..rules.roll import Roll
from ..rules.situation import Situation
from ..rules.stakes import Stakes
from ..rules.variants import find_ruleset
from ..service import questions
from ..service.core import Caller
from .requests import Deep, Die, InLines, PositionQuery, Request
from .routing import Download, Routes
from .views.board import CubeView, Stacks, position_of
from .views.positions import DecisionView, MatchView, PositionView, decision_view

route = Routes()

Written = Annotated[str, Field(max_length=100)]


class IdentifiedPosition(PositionView):
    position_id: str
    gnubg_id: str
    as_arguments: str = Field(description="The XGID, with the options that name its rules.")


class EditedPosition(Request):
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


class TextQuery(PositionQuery):
    in_lines: InLines = None


class WrittenPosition(BaseModel):
    text: str = Field(description="The ID, a board for a font of fixed width, and the question.")
    as_arguments: str
    gnubg_id: str


class AdviceRequest(PositionQuery):
    in_lines: StrictBool = False
    deep: Deep = False


class RollsRequest(PositionQuery):
    in_lines: StrictBool = False
    after: Written | None = Field(None, description="A play of the ID's dice, to be made first.")


class RolloutRequest(PositionQuery):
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


def _identified(situation: Situation) -> IdentifiedPosition:
    return IdentifiedPosition.of(
        situation,
        position_id=situation.position.id,
        gnubg_id=situation.gnubg_id,
        as_arguments=situation.as_arguments,
    )


@route("GET", "/position")
def read_position(query: PositionQuery) -> IdentifiedPosition:
    """The checkers, dice, cube and score that an ID holds, and its other IDs."""
    return _identified(query.situation())


@route("POST", "/position")
def check_position(edited: EditedPosition) -> IdentifiedPosition:
    """The IDs of a position, if it is possible."""
    mover, cube, match = edited.mover, None, None
    if edited.match:
        score = edited.match.score.get(mover, 0), edited.match.score.get(mover.other, 0)
        match = Match(edited.match.length, score, edited.match.crawford)
    if edited.cube:
        owners: dict[Colour | None, Owner] = {mover: "on_roll", mover.other: "opponent"}
        owner = owners.get(edited.cube.owner, "centre")
        cube = Cube(edited.cube.value, owner, edited.jacoby, edited.beavers, edited.cube_limit)
        if match and match.crawford and (cube.value > 1 or owner != "centre"):
            raise InvalidOptionError("crawford_cube")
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


@route("GET", "/position/picture.{extension}")
def draw_position(extension: Literal["svg", "png"], query: PositionQuery) -> Download:
    """The player on roll is at the bottom."""
    situation = query.situation()
    picture = draw_png(situation) if extension == "png" else draw_svg(situation).encode()
    return Download(f"position.{extension}", picture)


@route("GET", "/position/text")
def write_as_text(query: TextQuery) -> WrittenPosition:
    """The position for a forum or a mail."""
    situation = query.situation()
    return WrittenPosition(
        text=write_position(situation, query.in_lines),
        as_arguments=situation.as_arguments,
        gnubg_id=situation.gnubg_id,
    )


@route("POST", "/position/advice")
async def advise(caller: Caller, asked: AdviceRequest) -> DecisionView:
    """The best plays of the ID's dice; with none, the cube decision."""
    plies = DEEP_PLIES if asked.deep else USUAL_PLIES
    return decision_view(await questions.advise(caller, asked.in_play(), plies), asked.in_lines)


@route("POST", "/position/rolls")
async def map_rolls(caller: Caller, asked: RollsRequest) -> RollMap:
    """What each roll is worth to the player who throws it."""
    colour, best = await questions.map_rolls(caller, situation := asked.in_play(), asked.after)
    lines = colour.lines(situation.rules.in_lines(asked.in_lines))
    rolls = [
        MappedRoll(
            roll=(roll.high, roll.low),
            words=in_spoken_words(it.play.notation(lines=lines)),
            equity=it.equity,
        )
        for roll, it in best.items()
    ]
    mean = sum(roll.ways * entry.equity for roll, entry in best.items()) / 36
    return RollMap(colour=colour, mean=mean, rolls=rolls)


@route("POST", "/position/rollout")
async def roll_out(caller: Caller, asked: RolloutRequest) -> list[RolledOut]:
    """A few games, luck subtracted. `POST /rollouts` plays more, and keeps them."""
    found = await questions.roll_out(caller, asked.in_play(), asked.plays, asked.games, asked.seed)
    return [RolledOut(name=name, **estimate._asdict()) for name, estimate in found.items()]
