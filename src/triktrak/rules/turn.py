"""From single steps to whole turns: as many dice as possible, and the larger if only one."""

import operator
from collections.abc import Iterator
from itertools import accumulate

from .board import OFF, Board, Step, occupied
from .roll import Roll
from .ruleset import Ruleset

Steps = tuple[Step, ...]


def without(dice: tuple[int, ...], die: int) -> tuple[int, ...]:
    at = dice.index(die)
    return dice[:at] + dice[at + 1 :]


def legal_turns(rules: Ruleset, board: Board, roll: Roll) -> dict[Board, Steps]:
    """Each distinct result of a roll, still seen by the mover, with one way to reach it."""
    reached: dict[tuple[Board, tuple[int, ...]], Steps] = {(board, roll.dice): ()}
    while True:
        further: dict[tuple[Board, tuple[int, ...]], Steps] = {}
        for (before, dice), steps in reached.items():
            for die in dict.fromkeys(dice):
                left = without(dice, die)
                for step, after in rules.steps(before, die):
                    further.setdefault((after, left), (*steps, step))
        if not further:
            break
        reached = further
    least_left = min(sum(dice) for _, dice in reached)
    return {after: steps for (after, dice), steps in reached.items() if sum(dice) == least_left}


def steps_to(rules: Ruleset, board: Board, roll: Roll, result: Board) -> Steps:
    """The steps that `legal_turns` gives for one of its results, found without the others."""
    best: Steps = ()
    for steps in _routes(rules, board, roll.dice, result):
        if len(steps) == len(roll.dice):
            return steps
        best = max(best, steps, key=lambda route: sum(step.die for step in route))
    return best


def _routes(rules: Ruleset, board: Board, dice: tuple[int, ...], result: Board) -> Iterator[Steps]:
    if board == result:
        yield ()
        return
    # How many checkers must still leave each point and those behind it.
    surplus = [*accumulate(map(operator.sub, board.mine[::-1], result.mine[::-1]))][::-1]
    sources = [source for source in occupied(board.mine) if surplus[source]]
    for die in dict.fromkeys(dice):
        for source in sources:
            is_wanted = all(surplus[max(source - die, OFF) + 1 : source])
            if is_wanted and rules.objection(board, source, die) is None:
                step, after = rules.take_step(board, source, die)
                for rest in _routes(rules, after, without(dice, die), result):
                    yield step, *rest
