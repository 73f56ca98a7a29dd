"""Steps as numbers."""

from ..engine.kernels.steps import ACTIONS, FACES, PASS
from ..rules.arguments import checked_count, whole_number
from ..rules.board import BAR
from ..rules.errors import InvalidOptionError, excerpt

__all__ = ["ACTIONS", "PASS", "checked_action", "decode_action", "encode_action"]


def encode_action(source: int, die: int) -> int:
    """The action that plays a die from a point of the mover, or from the bar, which is 25."""
    return FACES * (checked_count("source", source, BAR) - 1) + checked_count("die", die, FACES) - 1


def decode_action(action: int) -> tuple[int, int] | None:
    """The source and the die of an action; None for PASS, which only a blocked roll allows."""
    source, face = divmod(number := checked_action(action), FACES)
    return None if number == PASS else (source + 1, face + 1)


def checked_action(action: object) -> int:
    number = whole_number(action)
    if number is None or not 0 <= number <= PASS:
        raise InvalidOptionError("bad_action", text=excerpt(action), limit=PASS)
    return number
