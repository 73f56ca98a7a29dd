"""Actions: the numbers that stand for moving one checker by one die."""

from ..engine.kernels.steps import ACTIONS, FACES, PASS
from ..rules.arguments import checked_count, whole_number
from ..rules.board import BAR
from ..rules.errors import InvalidOptionError, excerpt

__all__ = ["ACTIONS", "PASS", "checked_action", "decode_action", "encode_action"]


def encode_action(source: int, die: int) -> int:
    """Return the action that plays a die from one of the mover's points. The bar is 25."""
    return FACES * (checked_count("source", source, BAR) - 1) + checked_count("die", die, FACES) - 1


def decode_action(action: int) -> tuple[int, int] | None:
    """Return an action's source and die, or None for PASS, which only a blocked roll allows."""
    source, face = divmod(number := checked_action(action), FACES)
    return None if number == PASS else (source + 1, face + 1)


def checked_action(action: object) -> int:
    number = whole_number(action)
    if number is None or not 0 <= number <= PASS:
        raise InvalidOptionError("bad_action", text=excerpt(action), limit=PASS)
    return number
