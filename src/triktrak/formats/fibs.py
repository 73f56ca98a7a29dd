"""The one-line FIBS board of GNU Backgammon's external-player protocol."""

from ..rules.board import BAR, OFF, Board
from ..rules.roll import Roll


def write_board(board: Board, roll: Roll) -> str:
    """Ask for the play of a roll in a money game, the mover being the positive player."""
    points = [board.mine[point] - board.theirs[BAR - point] for point in range(1, BAR)]
    fields = (
        *("board", "mover", "opponent"),
        *(0, 0, 0),  # match length and scores
        *(-board.theirs[BAR], *points, board.mine[BAR]),
        1,  # who is on roll
        *(roll.high, roll.low) * 2,
        *(1, 1, 1, 0),  # the cube, who may double, and whether it is offered
        *(1, -1, OFF, BAR),  # colour, direction, home and bar
        *(board.mine[OFF], board.theirs[OFF]),
        *(0, 0, 0, 0, 0, 1),  # unused, and the Crawford flags
    )
    return ":".join(map(str, fields))
