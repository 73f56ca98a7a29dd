"""Positions as questions with their answers, and a sheet of those to print on both sides."""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.evaluation import verdict_of
from ..formats.collection_file import Note
from ..language import say
from ..rules.numbering import Lines
from .match_review import Mistake
from .report import template
from .review import Decision

COLUMNS, ROWS = 2, 3


class Flashcard(NamedTuple):
    number: int
    decision: Decision
    note: Note

    @property
    def lines(self) -> Lines:
        return self.decision.colour.lines(self.decision.situation.rules.numbered_in_lines)

    @property
    def question(self) -> str:
        decision, roll = self.decision, self.decision.situation.roll
        if not (roll or decision.choices[1:]):
            return ""
        name, dice = say(f"colour.{decision.colour.value}"), roll.spoken if roll else ""
        return say(f"review.question.{decision.subject}", name=name, roll=dice)

    @property
    def answer(self) -> str:
        if both := self.decision.doubling:
            return say(f"verdict.{verdict_of(both.action, both.equities)}")
        return self.decision.choices[0].written(self.lines) if self.question else ""

    @property
    def why(self) -> str:
        mistake = Mistake(0, "", self.decision, self.lines)
        return " ".join([mistake.verdict] * self.decision.is_mistake + mistake.why)


def sides(cards: Sequence[Flashcard]) -> list[tuple[bool, list[Flashcard | None]]]:
    """Return each side of paper: whether it is a back, and its cells in the order of reading.

    A sheet is turned on its long edge, so each row of a back runs the other way.
    """
    found, size = [], COLUMNS * ROWS
    for first in range(0, len(cards), size):
        front = [*cards[first : first + size], *[None] * size][:size]
        back = [cell for at in range(0, size, COLUMNS) for cell in front[at : at + COLUMNS][::-1]]
        found += [(False, front), (True, back)]
    return found


def write_sheet(name: str, cards: Sequence[Flashcard]) -> str:
    return template("sheet.html").render(name=name, sides=sides(cards))
