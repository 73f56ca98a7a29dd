"""What the requests of several routes share."""

from contextlib import AbstractContextManager
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from ..language import first_known, speaking, spoken_language
from ..rules.board import BAR, OFF
from ..rules.errors import IllegalPlayError, UnreadableError
from ..rules.id_finding import pasted_situation
from ..rules.roll import Roll
from ..rules.situation import Situation

Point = Annotated[int, Field(strict=True, ge=OFF, le=BAR)]
Die = Annotated[int, Field(strict=True, ge=1, le=6)]
Deep = Annotated[bool, Field(description="Judge the close choices by short rollouts.")]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Move(Request):
    """One checker moved by one die, from a point in the mover's own numbering."""

    source: Annotated[Point, Field(gt=OFF)]
    die: Die


Moves = Annotated[list[Move], Field(max_length=4)]


def pairs(moves: list[Move]) -> tuple[tuple[int, int], ...]:
    return tuple((move.source, move.die) for move in moves)


class PositionQuery(Request):
    """A position, by any ID."""

    id: str = Field(
        description="A Position ID, GNUbgID, XGID or OGID.", examples=["4HPwATDgc/ABMA"]
    )
    rules: str = "backgammon"
    roll: str | None = Field(default=None, description="Like `31`. Null leaves the dice to the ID.")
    cube: bool | None = Field(None, description="Whether it has one. Null leaves that to the ID.")

    def situation(self) -> Situation:
        try:
            situation = pasted_situation(self.id, self.rules, self.cube)
        except UnreadableError:  # a plus sign that was typed into an address arrives as a space
            situation = Situation.read(self.id.replace(" ", "+"), self.rules, self.cube)
        return situation if self.roll is None else situation.with_roll(Roll.parse(self.roll))

    def in_play(self) -> Situation:
        if (situation := self.situation()).position.outcome:
            raise IllegalPlayError("game_over")
        return situation


class Paging(BaseModel):
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(50, ge=1, le=1000)


InLines = Annotated[bool | None, Field(description="How points are named. Null follows the rules.")]
Language = Annotated[str | None, Field(description="In place of the header Accept-Language.")]


def speaking_as_asked(language: str | None) -> AbstractContextManager[None]:
    return speaking(first_known([language]) if language else spoken_language())
