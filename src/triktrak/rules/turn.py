"""From single steps to whole turns: as many dice as possible, and the larger if only one."""

from .board import Board, Step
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
