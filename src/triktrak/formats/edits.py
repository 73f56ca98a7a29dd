"""Applying what a file sets by hand, at the start of a game or in its middle."""

from dataclasses import replace

from ..rules.cube import Cube
from ..rules.game import Colour
from ..rules.position import Position
from ..rules.record import Edit, RecordedGame
from .transcript import SetUpEntry
from .turns import position_of


def edited(game: RecordedGame, entry: SetUpEntry) -> RecordedGame:
    """Return the game with a set-up entry applied. Raise if its position is impossible."""
    turn, mover = len(game.plays), entry.mover or game.mover
    is_turned = mover is not game.mover
    position = game.position.swapped() if is_turned else game.position
    if entry.checkers:
        position = position_of(entry.checkers, mover, game.rules)
    stakes = game.stakes.swapped() if is_turned else game.stakes
    stakes = replace(stakes, cube=stakes.cube and _cube_as_set(stakes.cube, entry, mover))
    if turn and (position, mover, stakes) == (game.position, game.mover, game.stakes):
        return game
    # An edit is stored before its turn's calls, which stand unless it changes the cube or mover.
    uncalled = replace(game, calls=tuple(said for said in game.calls if said.turn < turn))
    if is_turned or stakes != game.stakes:
        game = uncalled
    else:
        stakes = uncalled.stakes
    if turn:
        earlier = (edit for edit in game.edits if edit.turn < turn)
        return replace(game, edits=(*earlier, Edit(turn, position, mover, stakes)))
    is_given = bool(entry.checkers and entry.mover) or position != Position.start(game.rules)
    game = replace(game, start=position, starter=mover, first_stakes=stakes)
    return replace(game, is_set_up=game.is_set_up or is_given)


def _cube_as_set(cube: Cube, entry: SetUpEntry, mover: Colour) -> Cube:
    cube = replace(cube, value=entry.cube or cube.value)
    if entry.owner is None:
        return cube
    if entry.owner == "centre":
        return replace(cube, owner="centre")
    return replace(cube, owner="on_roll" if entry.owner is mover else "opponent")
