"""Looking back at a series: its score sheet, its turning point, and the turns that were forced."""

from pydantic import BaseModel, Field

from ..rules.game import Colour
from ..rules.internal import is_forced, position_before
from ..service import play, questions
from ..service.core import Caller
from ..store.errors import NotFoundError
from .routing import Routes
from .views.board import TurnView, turn_view
from .views.table import ResultView, result_view

route = Routes()


class SheetLine(BaseModel):
    number: int
    rules: str
    result: ResultView | None = Field(description="Null while the game goes on.")
    score: dict[Colour, int] = Field(description="After the game.")


class DecidingTurn(BaseModel):
    game: int
    turn: int = Field(description="How many plays came before it.")
    colour: Colour = Field(description="Whose turn it was.")
    roll: tuple[int, int]
    before: float = Field(description="The winner's chance in that game.")
    after: float


@route("GET", "/tables/{key}/sheet")
async def read_sheet(caller: Caller, key: str) -> list[SheetLine]:
    """A line for each game."""
    table = (await play.visit(caller, key)).table
    return [
        SheetLine(
            number=number,
            rules=game.rules.name,
            result=result_view(game.result),
            score=table.score(number),
        )
        for number, game in enumerate(table.games, 1)
    ]


@route("GET", "/tables/{key}/turning-point")
async def read_turning_point(caller: Caller, key: str) -> DecidingTurn | None:
    """Where the winner took the lead for good. Null until the end, or if no game turned."""
    if not (found := await questions.turning_point(caller, key)):
        return None
    number, (turn, before, after) = found
    game = (await play.visit(caller, key)).table.games[number - 1]
    roll = game.plays[turn].roll
    return DecidingTurn(
        game=number,
        turn=turn,
        colour=game.mover_at(turn),
        roll=(roll.high, roll.low),
        before=before,
        after=after,
    )


@route("GET", "/tables/{key}/games/{number}/forced/{turn}")
async def read_forced_turn(caller: Caller, key: str, number: int, turn: int) -> TurnView | None:
    """The steps of a past turn, for a player who makes forced plays by hand. Null if not forced."""
    games = (await play.visit(caller, key)).table.games
    if not (1 <= number <= len(games) and 0 <= turn < len(games[number - 1].plays)):
        raise NotFoundError("no_such_game")
    made, mover = games[number - 1].plays[turn], games[number - 1].mover_at(turn)
    position = position_before(made)
    return turn_view(position, made.roll, mover) if is_forced(position, made.roll) else None
