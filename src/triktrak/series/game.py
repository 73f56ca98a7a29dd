"""A game at a table: the help that was had in it, and the choices that can be taken back."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ..rules.game import Call, Colour, Game
from ..rules.internal import is_forced, position_before
from ..rules.roll import Roll
from .actions import Kind


class Thrown(NamedTuple):
    """What has been entered of the players' own dice."""

    opening: tuple[tuple[int, int], ...] = ()  # White's and Black's, ties first
    roll: Roll | None = None  # of the turn that is to be played


class UndoPoint(NamedTuple):
    """A choice that a person made, and how the game stood before it."""

    colour: Colour
    kind: Kind
    plays: int
    calls: int
    rolled_at: int
    asked_at: int | None
    automatic_from: int | None
    thrown: Thrown


@dataclass(frozen=True)
class TableGame(Game):
    helps: frozenset[Kind] = frozenset()  # of HINT, TUTOR and UNDO
    rolled_at: int = 0  # the latest turn in which the mover chose to roll
    asked_at: int | None = None  # the latest turn at which an automatic race stopped for the cube
    choices: tuple[UndoPoint, ...] = ()
    thrown: Thrown = Thrown()  # noqa: RUF009

    @property
    def has_rolled(self) -> bool:
        """Where there can be no double, the dice roll by themselves."""
        return self.rolled_at == len(self.plays) or bool(self.objection(Call.DOUBLE))

    @property
    def runs_by_itself(self) -> bool:
        """Whether the engine is finishing the race, and has no question for a person."""
        is_asking = self.doubled or (self.asked_at == len(self.plays) and not self.has_rolled)
        return self.automatic_from is not None and not is_asking

    @property
    def call_name(self) -> str:
        """The players' word for the latest call, which may be `redouble` or `raccoon`."""
        call, cube = self.calls[-1].call, self.stakes.cube
        if call is Call.BEAVER and self.calls[-2].call is Call.BEAVER:
            return "raccoon"
        return "redouble" if call is Call.DOUBLE and cube and cube.owner != "centre" else call.value

    @property
    def call_value(self) -> int:
        """The value that the latest call offers, or else the value at which it left the cube."""
        return (self.stakes.taken() if self.doubled else self.stakes).value

    def before_choice(self, colour: Colour, kind: Kind) -> Self:
        """Return the same game, with a note of a choice that a person is about to make."""
        marks = len(self.plays), len(self.calls), self.rolled_at, self.asked_at, self.automatic_from
        return replace(self, choices=(*self.choices, UndoPoint(colour, kind, *marks, self.thrown)))

    def last_choice(self, colour: Colour | None = None, kind: Kind | None = None) -> int | None:
        """Return the index of the latest of the `choices` that fits. A forced play is no choice."""
        for at, choice in reversed(list(enumerate(self.choices))):
            if colour in (None, choice.colour) and kind in (None, choice.kind):
                play = self.plays[choice.plays] if choice.kind is Kind.PLAY else None
                if not play or not is_forced(position_before(play), play.roll):
                    return at
        return None

    def back_to(self, at: int) -> Self:
        """Return the game as it was before one of its `choices`."""
        choice = self.choices[at]
        return replace(
            self,
            plays=self.plays[: choice.plays],
            calls=self.calls[: choice.calls],
            rolled_at=choice.rolled_at,
            asked_at=choice.asked_at,
            automatic_from=choice.automatic_from,
            thrown=choice.thrown,
            choices=self.choices[:at],
        )
