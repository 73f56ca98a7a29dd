"""A position as plain text, for a forum or a mail. Its ID comes first, so it can be read back."""

from ..language import say
from ..rules.situation import Situation
from .diagram import View, board_lines
from .stakes import describe_stakes


def describe_question(situation: Situation) -> list[str]:
    """Return a line on the score and the cube, and one on who must do what."""
    stakes = describe_stakes(situation.stakes, situation.mover) or say("stakes.cubeless")
    name = say(f"colour.{(situation.doubled or situation.mover).value}")
    facts = {"rules": situation.rules.title, "name": name}
    if situation.roll:
        return [stakes, say("hint.to_play", roll=situation.roll.spoken, **facts)]
    return [stakes, say("hint.to_answer" if situation.doubled else "hint.to_roll", **facts)]


def write_position(situation: Situation, in_lines: bool | None = None) -> str:
    """Write the ID, the board with the player on roll at the bottom, and the question."""
    view = View(situation.mover, situation.rules.in_lines(in_lines))
    board = board_lines(situation.position, situation.mover, view)
    rows = ("".join(text for text, _ in line).rstrip() for line in board)
    stakes, question = describe_question(situation)
    ending = [stakes] if situation.position.outcome else [stakes, f"{question.rstrip(':')}."]
    return "\n".join([situation.as_arguments, "", *rows, "", *ending, ""])
