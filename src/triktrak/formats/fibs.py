"""The one-line FIBS board of GNU Backgammon's external-player protocol."""

from ..rules.board import BAR, OFF, Board
from ..rules.roll import Roll
from ..rules.stakes import Stakes


def write_board(board: Board, roll: Roll | None, stakes: Stakes, doubled: bool = False) -> str:
    """Ask the mover, who is the positive player, for a play or, with no roll, for a double.

    If the mover has `doubled`, it asks the other player for the answer.
    """
    match, owner = stakes.match, stakes.cube.owner if stakes.cube else "centre"
    length, score = (match.length, match.score) if match else (0, (0, 0))
    crawford = bool(match and match.crawford)
    is_past_crawford = bool(match and 1 in match.needs and not crawford)
    points = [board.mine[point] - board.theirs[BAR - point] for point in range(1, BAR)]
    fields = (
        *("board", "mover", "opponent"),
        *(length, *(score if doubled else score[::-1])),
        *(-board.theirs[BAR], *points, board.mine[BAR]),
        1,  # who is on roll
        *((roll.high, roll.low) if roll else (0, 0)) * 2,
        *(stakes.value, int(owner != "opponent"), int(owner != "on_roll"), int(doubled)),
        *(1, -1, OFF, BAR),  # colour, direction, home and bar
        *(board.mine[OFF], board.theirs[OFF]),
        *(0, 0, 0, 0),  # unused
        *(int(is_past_crawford), int(not crawford)),
    )
    return ":".join(map(str, fields))
