"""What the other packages may know of positions, plays and the cube, and users may not.

The library's classes keep these in private attributes, so that they are not public API.
"""

from dataclasses import replace
from typing import Any

from .board import Board
from .cube import Cube
from .outcome import Outcome
from .position import Play, Position
from .roll import Roll
from .ruleset import Ruleset
from .turn import Steps, has_choice, legal_turns


def board_of(position: Position) -> Board:
    return position._board


def ruleset_of(position: Position) -> Ruleset:
    return position._ruleset


def position_before(play: Play) -> Position:
    return play._position


def position_after(play: Play) -> Position:
    """Return the position that a play leaves, seen by the next player."""
    return play._position.after(play)


def board_after(play: Play) -> Board:
    """Return the board that a play leaves, still seen by the player who made it."""
    return play._result


def stack_on(position: Position, point: int) -> list[bool]:
    """List the checkers on one of the mover's points, from the bottom up; True for the mover's."""
    board = position._board
    mine = [True] * board.mine[point]
    theirs = [False] * board.theirs[position._ruleset.facing(point)]
    return mine + theirs if point in board.my_pinned else theirs + mine


def is_forced(position: Position, roll: Roll) -> bool:
    """Tell whether a roll has only one legal play, which may be the empty one."""
    return not has_choice(position._ruleset, position._board, roll)


def legal_boards(position: Position, roll: Roll) -> dict[Board, Steps]:
    """Return the `board_after` each legal play, with one order of steps that reaches it."""
    return legal_turns(position._ruleset, position._board, roll)


def unturned(cube: Cube) -> Cube:
    """Return a cube with the same rules, at 1 in the centre."""
    return replace(cube, value=1, owner="centre")


def cube_options(cube: Cube) -> dict[str, Any]:
    """Return the rules of a cube as the keywords that make it, which is how they are stored."""
    options = {"jacoby": cube.jacoby, "beavers": cube.beavers, "limit": cube.limit}
    return options if cube.raccoons else options | {"raccoons": False}


def gain_of(outcome: Outcome) -> int:
    """Return the points for the player on roll, which are negative after a loss."""
    return outcome.points if outcome.on_roll_won else -outcome.points
