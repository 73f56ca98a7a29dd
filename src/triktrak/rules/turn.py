"""Building whole turns from single steps.

A player must use as many dice as possible, and the larger die if only one can be used.
"""

import operator
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from .board import OFF, Board, Step, occupied
from .roll import Roll
from .ruleset import Ruleset, TurnStart

Steps = tuple[Step, ...]


class Stage(NamedTuple):
    """A moment within a turn: the checkers, and the dice that are left."""

    board: Board
    dice: tuple[int, ...]


@cache
def without(dice: tuple[int, ...], die: int) -> tuple[int, ...]:
    at = dice.index(die)
    return dice[:at] + dice[at + 1 :]


def next_stages(rules: Ruleset, turn: TurnStart, stage: Stage) -> list[tuple[Step, Stage]]:
    """Return each step that the remaining dice allow, with the stage that it leads to."""
    return [
        (step, Stage(board, left))
        for die in dict.fromkeys(stage.dice)
        for left in [without(stage.dice, die)]
        for step, board in rules.steps(turn, stage.board, die)
    ]


def stages_from(rules: Ruleset, turn: TurnStart, stage: Stage) -> Iterator[dict[Stage, Steps]]:
    """Yield the stages after 0, 1, 2 and more steps, each with one way to reach it."""
    reached: dict[Stage, Steps] = {stage: ()}
    while reached:
        yield reached
        further: dict[Stage, Steps] = {}
        for before, steps in reached.items():
            for step, after in next_stages(rules, turn, before):
                further.setdefault(after, (*steps, step))
        reached = further


def legal_turns(rules: Ruleset, board: Board, roll: Roll) -> dict[Board, Steps]:
    """Return each board that a roll can leave, seen by the mover, with one way to reach it."""
    levels = [*stages_from(rules, TurnStart(board, roll), Stage(board, roll.dice))]
    ends = legal_ends(rules, board, levels)
    reached = levels[len(roll.dice) - len(ends[0].dice)]
    return {end.board: reached[end] for end in ends}


def legal_ends(rules: Ruleset, start: Board, levels: Sequence[Collection[Stage]]) -> list[Stage]:
    """Return the stages at which a play may end. `levels` is what `stages_from` yields."""
    for reached in reversed(levels):
        if ends := [stage for stage in reached if not rules.end_objection(stage.board)]:
            least_left = min(sum(end.dice) for end in ends)
            ends = [end for end in ends if sum(end.dice) == least_left]
            return [end for end in ends if not rules.last_resort(start, end.board)] or ends
    return [*levels[0]]


def fault_at_end(rules: Ruleset, start: Board, board: Board) -> str | None:
    """Return the code of any rule against a play from `start` ending on `board`.

    If there is none, steps that use all the dice are a legal play, whatever else could be played.
    """
    return rules.end_objection(board) or rules.last_resort(start, board)


def has_choice(rules: Ruleset, board: Board, roll: Roll) -> bool:
    """Tell whether a roll has several legal plays, mostly without listing them all."""
    turn = TurnStart(board, roll)

    def results(board: Board, dice: tuple[int, ...]) -> Iterator[Board]:
        if not (dice or fault_at_end(rules, turn.start, board)):
            yield board
        for die in dice[:1]:
            for _, after in rules.steps(turn, board, die):
                yield from results(after, dice[1:])

    found = results(board, roll.dice)
    first = next(found, None)
    return any(each != first for each in found) or len(legal_turns(rules, board, roll)) > 1


def steps_to(rules: Ruleset, board: Board, roll: Roll, result: Board) -> Steps:
    """Return the steps that `legal_turns` gives for one board, without finding the other boards."""
    best: Steps = ()
    for steps in _routes(rules, TurnStart(board, roll), Stage(board, roll.dice), result):
        if len(steps) == len(roll.dice):
            return steps
        best = max(best, steps, key=lambda route: sum(step.die for step in route))
    return best


def _routes(rules: Ruleset, turn: TurnStart, stage: Stage, result: Board) -> Iterator[Steps]:
    board, dice = stage
    if board == result:
        yield ()
        return
    # For each point, count the checkers on it or behind it that must still move past it.
    surplus = [*accumulate(map(operator.sub, board.mine[::-1], result.mine[::-1]))][::-1]
    sources = [source for source in occupied(board.mine) if surplus[source]]
    for die in dict.fromkeys(dice):
        for source in sources:
            is_wanted = all(surplus[max(source - die, OFF) + 1 : source])
            if is_wanted and rules.objection(turn, board, source, die) is None:
                step, after = rules.take_step(board, source, die)
                for rest in _routes(rules, turn, Stage(after, without(dice, die)), result):
                    yield step, *rest
