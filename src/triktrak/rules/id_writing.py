"""Writing the IDs that hold dice, cube and score. `ids.py` reads them."""

import base64

from .board import BAR, Board
from .cube import Cube
from .errors import InvalidOptionError
from .ids import NO_LIMIT, write_id
from .roll import Roll
from .stakes import Stakes

_LARGEST_GNUBG_CUBE = 2**15


def write_xgid(board: Board, roll: Roll | None, stakes: Stakes, on_top: bool = False) -> str:
    """The player on roll sits at the bottom, unless `on_top`."""
    bottom, top = board.turned() if on_top else board
    letters = "".join(
        _letter("A", bottom[at] * (at > 0)) or _letter("a", top[BAR - at] * (at < BAR)) or "-"
        for at in range(BAR + 1)
    )
    cube, match, turn = stakes.cube or Cube(), stakes.match, -1 if on_top else 1
    limit = cube.limit or max(2**NO_LIMIT, 2 * cube.value)
    fields = (
        letters,
        _doublings(cube.value),
        {"centre": 0, "on_roll": turn, "opponent": -turn}[cube.owner],
        turn,
        roll or "00",
        *(match.score[::turn] if match else (0, 0)),
        int(match.crawford) if match else cube.jacoby + 2 * cube.beavers,
        match.length if match else 0,
        _doublings(limit),
    )
    return "XGID=" + ":".join(map(str, fields))


def write_gnubg_id(board: Board, roll: Roll | None, stakes: Stakes, on_top: bool = False) -> str:
    cube, match, mover = stakes.cube or Cube(), stakes.match, int(not on_top)
    if cube.value > _LARGEST_GNUBG_CUBE:
        raise InvalidOptionError("cube_too_large", limit=_LARGEST_GNUBG_CUBE)
    scores = match.score[:: 1 if on_top else -1] if match else (0, 0)
    fields = {
        0: _doublings(cube.value),
        4: {"centre": 3, "on_roll": mover, "opponent": 1 - mover}[cube.owner],
        6: mover,
        7: bool(match and match.crawford),
        8: 1,  # a game is being played
        11: mover,
        15: roll.high if roll else 0,
        18: roll.low if roll else 0,
        21: match.length if match else 0,
        36: scores[0],
        51: scores[1],
        66: not cube.jacoby,
    }
    bits = sum(value << first for first, value in fields.items())
    return f"{write_id(board)}:{base64.b64encode(bits.to_bytes(9, 'little')).decode()}"


def _letter(first: str, count: int) -> str:
    return chr(ord(first) + count - 1) if count else ""


def _doublings(value: int) -> int:
    return value.bit_length() - 1
