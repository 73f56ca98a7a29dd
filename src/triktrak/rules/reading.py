"""Finding the legal play that some written legs mean, or the rule that they break."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .board import BAR, OFF, Board
from .errors import IllegalPlayError
from .notation import Leg
from .numbering import Lines, point_names
from .roll import Roll
from .ruleset import Ruleset
from .turn import Steps, legal_turns, without

# When routes fail for different reasons, the first of these is the one that helps.
_MOST_TELLING_FIRST = (
    "enter_first",
    "blocked",
    "not_all_home",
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
        self, rules: Ruleset, board: Board, roll: Roll, legs: list[Leg], lines: Lines
    ) -> None:
        self.rules, self.roll, self.names = rules, roll, point_names(lines)
        self.start, self.legs = board, tuple(legs)
        self.written_stops = {leg.target for leg in legs}
        self.refusals: list[tuple[tuple[int, int], IllegalPlayError]] = []

    def attempts(self, dice: tuple[int, ...]) -> list[_Attempt]:
        """Every way to play the legs with these dice of the roll. Raises if there is none."""
        for leg in self.legs:
            if leg.target >= leg.source:
                source, target = self.names[leg.source], self.names[leg.target]
                raise IllegalPlayError("backwards", source=source, target=target)
        if len(self.legs) > (most := len(self.roll.dice)):
            raise IllegalPlayError("too_many_moves", count=most, roll=self.roll.spoken)
        if attempts := list(self._finish(_Attempt(self.start, dice, self.legs))):
            return attempts
        raise min(self.refusals, key=lambda refusal: refusal[0])[1]

    def _finish(self, attempt: _Attempt) -> Iterator[_Attempt]:
        """Every way to play the remaining legs."""
        if not attempt.legs:
            yield attempt
        for leg in dict.fromkeys(attempt.legs):
            others = list(attempt.legs)
            others.remove(leg)
            dice = [die for die in dict.fromkeys(attempt.dice) if _fits(leg, die, attempt.dice)]
            if not dice:
                self._refuse(attempt, self._misfit(attempt.board, leg), leg, leg.target)
            for die in dice:
                if code := self.rules.objection(attempt.board, leg.source, die):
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
        """Why the dice that are left cannot play a leg."""
        if any(_fits(leg, die, self.roll.dice) for die in self.roll.dice):
            return "dice_used"
        off_at_once = leg.target == OFF and self.rules.objection(board, leg.source, leg.source)
        return off_at_once or "wrong_distance"

    def _refuse(self, attempt: _Attempt, code: str, leg: Leg, stop: int) -> None:
        if code == "enter_first" and any(other.source == BAR for other in attempt.legs):
            return  # the player did write an entry, so the fault lies there
        count = self.start.mine[leg.source]
        if count and code in ("no_checker", "nothing_on_bar"):
            code = "too_few_checkers"
        places = {"source": self.names[leg.source], "target": self.names[stop]}
        error = IllegalPlayError(code, **places, count=count, roll=self.roll.spoken)
        self.refusals.append(((len(attempt.legs), _MOST_TELLING_FIRST.index(code)), error))


def _fits(leg: Leg, die: int, dice: tuple[int, ...]) -> bool:
    """Whether a leg can begin with this die and be ended with the rest."""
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
    """The legal results that the legs can mean: one, unless every route hits a different checker.

    A stop that is not written does not hit, unless it must.
    """
    complete = _Reader(rules, board, roll, legs, lines).attempts(roll.dice)
    if any(attempt.dice for attempt in complete):  # else no play can use more of the roll
        legal = legal_turns(rules, board, roll)
        if not (complete := [attempt for attempt in complete if attempt.board in legal]):
            raise unfinished(roll, legal, moved=bool(legs))
    fewest = min(len(attempt.unwritten_hits) for attempt in complete)
    return list({a.board: None for a in complete if len(a.unwritten_hits) == fewest})


def check_leg(
    rules: Ruleset, board: Board, roll: Roll, dice: tuple[int, ...], leg: Leg, lines: Lines
) -> None:
    """Raise unless some of the `dice` that are left of a roll can play a leg."""
    _Reader(rules, board, roll, [leg], lines).attempts(dice)


def unfinished(roll: Roll, legal: Mapping[Board, Steps], moved: bool) -> IllegalPlayError:
    """Why legal steps are not a legal play."""
    playable = len(next(iter(legal.values())))
    if not moved:
        return IllegalPlayError("must_move", roll=roll.spoken)
    if roll.is_double:
        return IllegalPlayError("more_dice", count=playable, die=roll.high)
    if playable == 2:
        return IllegalPlayError("both_dice")
    return IllegalPlayError("larger_die", die=roll.high)
