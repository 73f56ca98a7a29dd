"""Pip counts, in positions from games between two of our bots.

A card is a skill, like `late-count-1`. Its position is new each time, or it would be learnt by
heart.
"""

import random
from typing import NamedTuple

from ...engine.evaluator import Evaluator
from ...rules.board import OFF
from ...rules.position import Position
from ...rules.roll import Roll
from ...rules.ruleset import Ruleset

# Parts of a game, the easiest to count first.
_STAGES = {"end": (0.8, 0.92), "late": (0.6, 0.8), "middle": (0.35, 0.6), "early": (0.12, 0.35)}
_QUESTIONS = ("count", "count", "count", "lead", "lead")
_ROUNDS, _LEVEL, _MOST_TURNS = 3, "expert", 300
CARDS = [
    f"{stage}-{question}-{lap * len(_QUESTIONS) + number}"
    for lap in range(_ROUNDS)
    for stage in _STAGES
    for number, question in enumerate(_QUESTIONS, 1)
]


class Term(NamedTuple):
    distance: int
    checkers: int


def asks_for_the_lead(card: str) -> bool:
    return card.split("-")[1] == "lead"


def position_to_count(engine: Evaluator, rules: Ruleset, card: str, seed: int) -> Position:
    """Play a game, and return a position of the card's stage. A seed always gives the same."""
    dice, position, seen = random.Random(f"{card} {seed}"), Position.start(rules), list[Position]()
    while not position.outcome and len(seen) < _MOST_TURNS:
        roll = Roll(dice.randint(1, 6), dice.randint(1, 6))
        if seen or rules.may_open_with(roll):
            seen.append(position)
            play = engine.choose(
                position, roll, _LEVEL, dice.getrandbits(32), cube=False, match=None
            )
            position = position.after(play)
    first, last = (int(len(seen) * part) for part in _STAGES[card.split("-")[0]])
    stage = seen[first : last + 1]
    if asks_for_the_lead(card):  # nobody counts a race whose leader is plain
        stage = sorted(stage, key=lambda each: abs(right_answer(card, each)))[: len(stage) // 2 + 1]
    return dice.choice(stage)


def right_answer(card: str, position: Position) -> int:
    """Return the count of the player on roll, or that player's lead."""
    mine, theirs = position.pips
    return theirs - mine if asks_for_the_lead(card) else mine


def terms(position: Position) -> list[list[Term]]:
    """Return how each side's count adds up, the farthest checkers first."""
    return [
        [Term(point, side[point]) for point in sorted(side, reverse=True) if point != OFF]
        for side in position.to_points()
    ]
