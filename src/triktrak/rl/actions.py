"""Steps as numbers."""

from ..engine.kernels.steps import ACTIONS, FACES, PASS
from ..rules.board import BAR
from ..rules.errors import InvalidOptionError, excerpt
from ..rules.roll import whole_number

__all__ = ["ACTIONS", "PASS", "checked_action", "decode_action", "encode_action"]


def encode_action(source: int, die: int) -> int:
    """The action that plays a die from a point of the mover, or from the bar, which is 25."""
    for name, value, limit in (("source", source, BAR), ("die", die, FACES)):
        if not 1 <= (whole_number(value) or 0) <= limit:
            raise InvalidOptionError("bad_range", name=name, text=excerpt(value), limit=limit)
    return FACES * (int(source) - 1) + int(die) - 1


def decode_action(action: int) -> tuple[int, int] | None:
    """The source and the die of an action; None for PASS, which only a blocked roll allows."""
    source, face = divmod(number := checked_action(action), FACES)
    return None if number == PASS else (source + 1, face + 1)


def checked_action(action: object) -> int:
    number = whole_number(action)
    if number is None or not 0 <= number <= PASS:
        raise InvalidOptionError("bad_action", text=excerpt(action), limit=PASS)
    return number
