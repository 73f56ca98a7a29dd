"""What searches know of a position. All is seen by the player who must decide."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

from ..formats.fingerprint import digest
from ..rules.board import BAR, pips
from ..rules.internal import board_of
from ..rules.situation import Situation

SIDE = BAR + 1  # letters in `board` for each side
_LETTERS = b"abcdefghijklmnop"  # for the counts; every collation orders these alike
_AS_LETTERS = bytes.maketrans(bytes(range(len(_LETTERS))), _LETTERS)
# A bit for each checker, and two for the one that makes a point. Those above seven do not count.
_AS_BITS = bytes.maketrans(_LETTERS, bytes([0, 1, 7, 15, 31, 63, 127, *[255] * 9]))


class Score(StrEnum):
    MONEY = "money"
    MATCH = "match"  # in a search, this takes in the next two
    CRAWFORD = "crawford"
    POST_CRAWFORD = "post-crawford"


class CubePlace(StrEnum):
    NONE = "none"
    CENTRE = "centre"
    OWN = "own"
    OPPONENT = "opponent"


def position_key(situation: Situation) -> str:
    """Name a decision's position, whatever its colours and whichever file it came from."""
    stakes, doubled = situation.stakes, situation.doubled
    cube = stakes.cube and f"{stakes.cube.value} {stakes.cube.owner} {stakes.only_singles_count}"
    match = stakes.match and f"{stakes.match.needs} {bool(cube) and stakes.match.crawford}"
    question = str(situation.roll), doubled and doubled is situation.mover
    return digest(situation.rules.name, situation.position.id, *question, cube, match)[:16]


def features(situation: Situation) -> dict[str, Any]:
    """Return the columns by which a decision is found."""
    board, stakes = board_of(situation.position), situation.stakes
    is_race = not situation.rules.in_contact(board)
    if situation.doubled is situation.mover.other:
        board, stakes = board.turned(), stakes.swapped()
    cube, match = stakes.cube, stakes.match
    score = Score.MATCH if match else Score.MONEY
    if cube and match and match.crawford:
        score = Score.CRAWFORD
    elif stakes.is_post_crawford:
        score = Score.POST_CRAWFORD
    return {
        "position": position_key(situation),
        "board": (board.mine + board.theirs).translate(_AS_LETTERS).decode(),
        "pips": pips(board.mine),
        "their_pips": pips(board.theirs),
        "is_race": is_race,
        "score": score.value,
        "away": match.needs[0] if match else 0,
        "their_away": match.needs[1] if match else 0,
        "cube": cube.owner.replace("on_roll", CubePlace.OWN) if cube else CubePlace.NONE.value,
        "doublings": stakes.value.bit_length() - 1,
    }


def letter(count: int) -> str:
    return chr(_LETTERS[count])


def distance_from(board: str) -> Callable[[str], int]:
    """Return a function that counts the checkers by which another board differs from this one."""
    bits = _bits(board)
    return lambda other: (bits ^ _bits(other)).bit_count()


def _bits(board: str) -> int:
    return int.from_bytes(board.encode().translate(_AS_BITS))
