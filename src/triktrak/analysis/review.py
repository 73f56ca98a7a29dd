"""What analysis finds, as plain values that can be stored and sent."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from ..engine.evaluation import Evaluation, RankedPlay
from ..engine.levels import DEEP_PLIES, USUAL_PLIES
from ..language import say
from ..rules.board import Step
from ..rules.game import Colour
from ..rules.notation import write_steps
from ..rules.numbering import Lines
from ..rules.place_words import in_spoken_words
from ..rules.situation import Situation
from ..rules.variants import find_ruleset
from .courses import ROLL
from .mistakes import Grade, grade, is_too_close, scale

FINAL_PLIES = USUAL_PLIES + 1  # A review is final after its second look, at this depth.
# A search is seldom wrong when its best choice leads by more than these.
_SAFE_PLAY_LEAD, _SAFE_CUBE_LEAD = 0.04, 0.08


class Subject(StrEnum):
    PLAY = "play"
    DOUBLE = "double"  # whether to double or to roll
    ANSWER = "answer"  # the answer to a double


@dataclass(frozen=True)
class Fact:
    """One sentence of an explanation: the code of its words, and its values."""

    code: str
    values: dict[str, Any]


@dataclass(frozen=True)
class Choice:
    """A play or a cube action, with the prospects of the player who chooses it."""

    name: str
    equity: float
    plies: int
    win: float
    wins: dict[int, float]
    losses: dict[int, float]
    match_win: float | None
    steps: tuple[Step, ...] | None = None  # only for a play
    games: int = 0  # of the rollout that gave its figures, if one did

    @classmethod
    def of(cls, name: str, equity: float, plies: int, seen: Evaluation, **more: Any) -> "Choice":
        wins, losses = ({n: round(p, 5) for n, p in of.items()} for of in (seen.wins, seen.losses))
        return cls(name, equity, plies, round(seen.win, 5), wins, losses, seen.match_win, **more)

    @classmethod
    def of_play(cls, entry: RankedPlay) -> "Choice":
        play = entry.play
        return cls.of(str(play), entry.equity, entry.plies, entry.evaluation, steps=play.steps)

    def written(self, lines: Lines = None) -> str:
        if self.steps is None:
            return say("course.no_double" if self.name == ROLL else f"call.{self.name}")
        return in_spoken_words(write_steps(self.steps, lines)) or say("advice.no_play")


@dataclass(frozen=True)
class Doubling:
    """What both players should do, and the doubler's equity after each course."""

    action: str
    equities: dict[str, float]


@dataclass(frozen=True)
class RolledOut:
    """The mark of a decision that a kept rollout has judged."""

    id: str
    games: int
    is_too_close: bool | None  # None unless it had both of the choices that are compared
    by_engine: "Decision"


@dataclass(frozen=True)
class Decision:
    """A roll to play, or a cube decision. After a double, `xgid` has the doubler on roll."""

    turn: int
    colour: Colour
    subject: Subject
    rules: str
    has_cube: bool
    xgid: str
    kind: str  # the kind of position
    choices: tuple[Choice, ...]  # the best first
    made: int | None  # None if the play was illegal, or not made
    counts: bool  # it counts towards the error rate
    luck: float | None = None  # only for a roll
    facts: tuple[Fact, ...] = ()
    doubling: Doubling | None = None  # only for a player who may double
    is_hopeless: bool = False  # such a double does not count, but a wrong one still has its cost
    rolled_out: RolledOut | None = None

    @property
    def by_engine(self) -> "Decision":
        """The decision as it was before any rollout."""
        return self.rolled_out.by_engine if self.rolled_out else self

    @property
    def rollout(self) -> str | None:
        return self.rolled_out.id if self.rolled_out else None

    @property
    def situation(self) -> Situation:
        situation = Situation.read(self.xgid, self.rules, self.has_cube)
        return replace(situation, doubled=self.colour if self.subject is Subject.ANSWER else None)

    @property
    def move(self) -> int:
        """Its line on a score sheet, which has a turn of each player."""
        return self.turn // 2 + 1

    @property
    def cost(self) -> float:
        if self.made is None or not (self.counts or self.is_hopeless):
            return 0.0
        return max(self.choices[0].equity - self.choices[self.made].equity, 0.0)

    @property
    def grade(self) -> Grade:
        return grade(self.cost, find_ruleset(self.rules))

    @property
    def is_deep(self) -> bool:
        return self.by_engine.choices[0].plies == DEEP_PLIES

    @property
    def is_mistake(self) -> bool:
        return self.grade in (Grade.ERROR, Grade.BLUNDER)

    @property
    def needs_second_look(self) -> bool:
        """Whether the choice is a mistake, nearly a mistake, or a close call with the cube."""
        if self.subject is not Subject.PLAY and self.is_too_close:
            return True
        return grade(2 * self.cost, find_ruleset(self.rules)) in (Grade.ERROR, Grade.BLUNDER)

    @property
    def needs_deep_look(self) -> bool:
        """Whether the choice made was not the best, or the best choice is in doubt."""
        if self.made is None or not self.choices[1:] or not (self.counts or self.cost):
            return False
        safe = _SAFE_PLAY_LEAD if self.subject is Subject.PLAY else _SAFE_CUBE_LEAD
        lead = self.choices[0].equity - self.choices[1].equity
        return self.made > 0 or lead < safe * scale(find_ruleset(self.rules))

    @property
    def is_too_close(self) -> bool:
        """Whether the choice made and its nearest rival lie within the engine's own error."""
        if not self.choices[1:] or (self.made is not None and not self.counts):
            return False
        if self.rolled_out and self.rolled_out.is_too_close is not None:
            return self.rolled_out.is_too_close
        best, rival = self.choices[0], self.choices[self.made or 1]
        rules, plies = find_ruleset(self.rules), min(best.plies, rival.plies)
        return not self.is_mistake and is_too_close(best.equity - rival.equity, plies, rules)


@dataclass(frozen=True)
class GameReview:
    """The judged decisions of a game.

    `luck` and `result` are in points for money, and in chances of winning for a match.
    """

    plies: int
    decisions: tuple[Decision, ...]
    luck: float  # White's luck less Black's
    result: float | None  # for White, once the game is over; None if it is unfinished
    engine: str = ""  # the engine's name, which the oldest stored reviews lack
