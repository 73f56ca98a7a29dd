"""Checkers, steps and the ladder, by colour and place.

A *place* is `"1"` to `"24"` as White counts, or a bar or yard, like `"white-bar"` or `"black-off"`.
A *point* is a number from 0 (off) to 25 (the bar), as its own player counts.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated

from pydantic import BaseModel, Field
from typing_extensions import TypedDict  # the one that pydantic needs before Python 3.12

from ...rules.board import BAR, OFF, Board
from ...rules.cube import Cube
from ...rules.draft import Edge, step_graph
from ...rules.game import Colour
from ...rules.internal import board_of, position_before, ruleset_of, stack_on
from ...rules.ladder import Standing, ladder_of
from ...rules.numbering import point_names
from ...rules.position import Play, Position
from ...rules.roll import Roll
from ...rules.ruleset import Ruleset
from ...rules.variants.house import house_choices
from .view import View

Stacks = dict[str, str]


class HouseChoice(View):
    words: list[str] = Field(description="One of them may follow the name, after a plus sign.")
    usual: str


class RulesView(View):
    name: str
    stakes: list[int]
    numbered_in_lines: bool
    has_cube: bool = Field(description="Unless the players agree otherwise.")
    has_bar: bool
    has_pins: bool
    is_parallel: bool = Field(description="Both sides go the same way, and lines have no meaning.")
    is_rotation: bool = Field(description="A series plays several games in turn.")
    house: dict[str, HouseChoice]
    tracks: dict[Colour, list[str]] = Field(description="The place of each of a colour's points.")
    lines: dict[str, str] = Field(description="The Arabic or Roman name of each place.")
    start: Stacks


class CubeView(BaseModel):
    value: int
    owner: Colour | None


@dataclass(slots=True)
class StepView:
    source: int
    target: int
    die: int
    hit: bool


class StageView(TypedDict):  # a turn can have thousands, and a dict is the quickest to make
    steps: Annotated[list[Edge], Field(description="None are left once the play is whole.")]
    standings: Annotated[
        dict[str, Standing], Field(description="By colour. One that is left out is as at first.")
    ]


class TurnView(View):
    """A roll to be played, with every step that may be taken. It begins at the first stage."""

    colour: Colour
    roll: tuple[int, int]
    dice: list[int]
    position: str
    stages: list[StageView]


class PlayView(View):
    steps: list[StepView]
    in_points: str
    in_lines: str


@cache
def rules_view(rules: Ruleset) -> RulesView:
    tracks = {colour: _track(rules, colour) for colour in Colour}
    return RulesView(
        name=rules.name,
        stakes=list(rules.stakes),
        numbered_in_lines=rules.numbered_in_lines,
        has_cube=rules.has_cube,
        has_bar=rules.has_bar,
        has_pins=rules.has_pins,
        is_parallel=rules.is_parallel,
        is_rotation=bool(rules.rotation),
        house={
            field: HouseChoice(
                words=list(values),
                usual=next(word for word in values if values[word] == getattr(rules, field)),
            )
            for field, values in house_choices(rules).items()
        },
        tracks=tracks,
        lines=dict(zip(tracks[Colour.WHITE][1:BAR], point_names("white")[1:BAR], strict=True)),
        start=stacks(Position.start(rules), Colour.WHITE),
    )


@cache
def _track(rules: Ruleset, colour: Colour) -> list[str]:
    points = range(OFF + 1, BAR)
    places = points if colour is Colour.WHITE else map(rules.facing, points)
    return [f"{colour.value}-off", *map(str, places), f"{colour.value}-bar"]


def _sides(board: Board, mover: Colour) -> dict[Colour, bytes]:
    return {mover: board.mine, mover.other: board.theirs}


@lru_cache(maxsize=1024)
def stacks(position: Position, mover: Colour) -> Stacks:
    """The checkers in each place, from the bottom up, as `w` and `b`."""
    rules, letters = ruleset_of(position), {True: mover.value[0], False: mover.other.value[0]}
    found = {
        place: "".join(letters[is_mine] for is_mine in stack_on(position, point))
        for point, place in enumerate(_track(rules, mover)[1:BAR], 1)
    }
    for colour, side in _sides(board_of(position), mover).items():
        found |= {_track(rules, colour)[end]: colour.value[0] * side[end] for end in (OFF, BAR)}
    return {place: stack for place, stack in found.items() if stack}


def position_of(checkers: Stacks, mover: Colour, rules: Ruleset, has_last_roll: bool) -> Position:
    """The position that `stacks` describes. Whatever is not on the board is off."""
    sides, pins = [], []
    for colour in (mover, mover.other):
        own, other = colour.value[0], colour.other.value[0]
        piles = {at: checkers.get(_track(rules, colour)[at], "") for at in range(1, BAR + 1)}
        sides.append({point: pile.count(own) for point, pile in piles.items()})
        pins.append([at for at, pile in piles.items() if rules.has_pins and own + other in pile])
    return Position.from_points(
        sides[0], sides[1], rules, pinned=(pins[0], pins[1]), has_last_roll=has_last_roll
    )


def cube_view(cube: Cube, mover: Colour) -> CubeView:
    return CubeView(value=cube.value, owner=mover.owner_of(cube))


def standings(rules: Ruleset, board: Board, mover: Colour) -> dict[Colour, Standing]:
    ladder = ladder_of(rules)
    return {mover: ladder.standing(board.mine), mover.other: ladder.standing(board.theirs)}


def turn_view(position: Position, roll: Roll, mover: Colour) -> TurnView:
    standing, unhit = ladder_of(ruleset_of(position)).standing, board_of(position).theirs
    mine, theirs = mover.value, mover.other.value  # an enum is slow to write as JSON
    stages: list[StageView] = []
    for (board, _), steps in zip(*step_graph(position, roll), strict=True):
        sides = {mine: standing(board.mine)}
        if not stages or board.theirs != unhit:
            sides[theirs] = standing(board.theirs)
        stages.append({"steps": steps, "standings": sides})
    return TurnView(
        colour=mover,
        roll=(roll.high, roll.low),
        dice=list(roll.dice),
        position=position.id,
        stages=stages,
    )


def play_view(play: Play, mover: Colour) -> PlayView:
    return PlayView(
        steps=[StepView(*step) for step in play.steps],
        in_points=play.notation(),
        in_lines=play.notation(lines=mover.lines(ruleset_of(position_before(play)).in_lines(True))),
    )
