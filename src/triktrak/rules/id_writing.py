"""Writing the IDs that hold dice, cube and score. `ids.py` reads them."""

import base64

from .board import BAR, Board
from .cube import Cube
from .errors import InvalidOptionError
from .id_fields import NO_LIMIT
from .ids import XGID_OFFERS, write_id, write_suffix
from .roll import Roll
from .ruleset import Ruleset
from .stakes import Stakes

_LARGEST_GNUBG_CUBE = 2**15


def write_xgid(
    rules: Ruleset,
    board: Board,
    roll: Roll | None,
    stakes: Stakes,
    on_top: bool = False,
    offers: int = 0,
) -> str:
    """Return an XGID. The player on roll sits at the bottom, unless `on_top`.

    `stakes` are those from before any doubles or beavers that `offers` counts.
    """
    seen = board.turned() if on_top else board
    bottom = [0, *(seen.mine[at] * (at not in seen.my_pinned) for at in range(1, BAR + 1))]
    top = [seen.theirs[at] for at in (BAR, *map(rules.facing, range(1, BAR)))] + [0]
    letters = "".join(
        _letter("A", near) or _letter("a", far) or "-"
        for near, far in zip(bottom, top, strict=True)
    )
    cube, match, turn = stakes.cube or Cube(), stakes.match, -1 if on_top else 1
    limit = cube.limit or max(2**NO_LIMIT, 2 * cube.value)
    fields = (
        letters,
        _doublings(cube.value),
        {"centre": 0, "on_roll": turn, "opponent": -turn}[cube.owner],
        turn,
        roll or XGID_OFFERS[offers],
        *(match.score[::turn] if match else (0, 0)),
        int(match.crawford) if match else cube.jacoby + 2 * cube.beavers,
        match.length if match else 0,
        _doublings(limit),
    )
    return "XGID=" + ":".join(map(str, fields)) + write_suffix(board)


def write_gnubg_id(
    board: Board, roll: Roll | None, stakes: Stakes, on_top: bool = False, doubled: bool = False
) -> str:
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
        11: mover ^ doubled,
        12: doubled,
        15: roll.high if roll else 0,
        18: roll.low if roll else 0,
        21: match.length if match else 0,
        36: scores[0],
        51: scores[1],
        66: not cube.jacoby,
    }
    bits = sum(value << first for first, value in fields.items())
    match_id = base64.b64encode(bits.to_bytes(9, "little")).decode()
    return f"{write_id(board)}:{match_id}{write_suffix(board)}"


def _letter(first: str, count: int) -> str:
    return chr(ord(first) + count - 1) if count else ""


def _doublings(value: int) -> int:
    return value.bit_length() - 1
