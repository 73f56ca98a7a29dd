"""Finding the legal play that some written legs mean, or the rule that they break."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .board import BAR, OFF, Board
from .errors import IllegalPlayError
from .notation import Leg
from .numbering import Lines, Names, point_names
from .roll import Roll
from .ruleset import Ruleset, TurnStart
from .turn import Stage, Steps, fault_at_end, legal_turns, without

# When the routes of a play fail for different reasons, the one that comes first here is reported.
_MOST_HELPFUL_FIRST = (
    "enter_first",
    "pinned",
    "head",
    "head_twice",
    "first_checker",
    "block",
    "blocked",
    "occupied",
    "pinning",
    "not_all_home",
    "off_while_pinned",
    "higher_checker",
    "wrong_distance",
    "dice_used",
    "too_few_checkers",
    "nothing_on_bar",
    "no_checker",
)


class _Attempt(NamedTuple):
    """Some of the legs, played in some order with some of the dice."""

    board: Board
    dice: tuple[int, ...]
    legs: tuple[Leg, ...]
    unwritten_hits: frozenset[int] = frozenset()


class _Reader:
    def __init__(
        self, rules: Ruleset, turn: TurnStart, stage: Stage, legs: list[Leg], names: Names
    ) -> None:
        self.rules, self.turn, self.roll, self.names = rules, turn, turn.roll, names
        self.start, self.legs = stage, tuple(legs)
        self.written_stops = {leg.target for leg in legs}
        self.refusals: list[tuple[tuple[int, int], IllegalPlayError]] = []

    def attempts(self) -> list[_Attempt]:
        """Return every way to play the legs with the dice that are left. Raise if there is none."""
        for leg in self.legs:
            if leg.target >= leg.source:
                source, target = self.names[leg.source], self.names[leg.target]
                raise IllegalPlayError("backwards", source=source, target=target)
        if len(self.legs) > (most := len(self.roll.dice)):
            raise IllegalPlayError("too_many_moves", count=most, roll=self.roll.spoken)
        if attempts := list(self._finish(_Attempt(*self.start, self.legs))):
            return attempts
        raise min(self.refusals, key=lambda refusal: refusal[0])[1]

    def _finish(self, attempt: _Attempt) -> Iterator[_Attempt]:
        """Yield every way to play the remaining legs."""
        if not attempt.legs:
            yield attempt
        for leg in dict.fromkeys(attempt.legs):
            others = list(attempt.legs)
            others.remove(leg)
            dice = [die for die in dict.fromkeys(attempt.dice) if _fits(leg, die, attempt.dice)]
            if not dice:
                self._refuse(attempt, self._misfit(attempt.board, leg), leg, leg.target)
            for die in dice:
                if code := self.rules.objection(self.turn, attempt.board, leg.source, die):
                    self._refuse(attempt, code, leg, max(leg.source - die, OFF))
                    continue
                step, board = self.rules.take_step(attempt.board, leg.source, die)
                rest = [] if step.target == leg.target else [Leg(step.target, leg.target)]
                hits = attempt.unwritten_hits
                if step.hit and step.target not in self.written_stops:
                    hits |= {step.target}
                yield from self._finish(
                    _Attempt(board, without(attempt.dice, die), (*rest, *others), hits)
                )

    def _misfit(self, board: Board, leg: Leg) -> str:
        """Return the code of the reason why the dice that are left cannot play a leg."""
        if any(_fits(leg, die, self.roll.dice) for die in self.roll.dice):
            return "dice_used"
        if leg.target != OFF:
            return "wrong_distance"
        return self.rules.objection(self.turn, board, leg.source, leg.source) or "wrong_distance"

    def _refuse(self, attempt: _Attempt, code: str, leg: Leg, stop: int) -> None:
        if code == "enter_first" and any(other.source == BAR for other in attempt.legs):
            return  # the player did write an entry, so the fault lies there
        count = self.start.board.mine[leg.source]
        if count and code in ("no_checker", "nothing_on_bar"):
            code = "too_few_checkers"
        places = {"source": self.names[leg.source], "target": self.names[stop]}
        error = IllegalPlayError(code, **places, count=count, roll=self.roll.spoken)
        self.refusals.append(((len(attempt.legs), _MOST_HELPFUL_FIRST.index(code)), error))


def _fits(leg: Leg, die: int, dice: tuple[int, ...]) -> bool:
    """Tell whether a leg can begin with this die and be ended with the rest."""
    left = leg.source - die
    if left <= leg.target:
        return left == leg.target or leg.target == OFF
    rest = without(dice, die)
    return any(_fits(Leg(left, leg.target), other, rest) for other in rest)


def match_legs(
    rules: Ruleset,
    board: Board,
    roll: Roll,
    legs: list[Leg],
    lines: Lines,
) -> list[Board]:
    """Return the boards that the legs can legally lead to.

    A stop that is not written does not hit, unless it must. So there is one board, unless every
    route hits a different checker.
    """
    turn = TurnStart(board, roll)
    complete = _Reader(rules, turn, Stage(board, roll.dice), legs, point_names(lines)).attempts()
    if any(a.dice or fault_at_end(rules, board, a.board) for a in complete):  # else all are legal
        legal, ends = legal_turns(rules, board, roll), [Stage(*a[:2]) for a in complete]
        if not (complete := [attempt for attempt in complete if attempt.board in legal]):
            raise no_play(rules, turn, legal, ends)
    fewest = min(len(attempt.unwritten_hits) for attempt in complete)
    return list({a.board: None for a in complete if len(a.unwritten_hits) == fewest})


def stages_after(
    rules: Ruleset, turn: TurnStart, stage: Stage, leg: Leg, names: Names
) -> list[Stage]:
    """Return the stages that a leg can reach with the remaining dice. Raise if there are none."""
    return [Stage(*a[:2]) for a in _Reader(rules, turn, stage, [leg], names).attempts()]


def no_play(
    rules: Ruleset, turn: TurnStart, legal: Mapping[Board, Steps], ends: Sequence[Stage]
) -> IllegalPlayError:
    """Return the error for steps that are each legal, but do not make a legal play."""
    (start, roll), steps = turn, next(iter(legal.values()))
    unplayable = sum(roll.dice) - sum(step.die for step in steps)
    for end in ends:
        if sum(end.dice) <= unplayable and (code := fault_at_end(rules, start, end.board)):
            return IllegalPlayError(code)
    if all(end.dice == roll.dice for end in ends):
        return IllegalPlayError("must_move", roll=roll.spoken)
    if roll.is_double:
        return IllegalPlayError("more_dice", count=len(steps), die=roll.high)
    if len(steps) == 2:
        return IllegalPlayError("both_dice")
    return IllegalPlayError("larger_die", die=roll.high)
