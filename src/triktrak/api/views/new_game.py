"""Which terms of a new game fit together, so that a form need know no rules."""

from typing import Literal

from pydantic import BaseModel, Field

from ...rules.internal import board_of
from ...rules.position import Position
from ...rules.ruleset import Ruleset
from ...rules.variants import RULESETS, TRIKTRAK
from ...series.clock import DAYS_FOR_A_MOVE, Pace
from ...series.setup import LARGEST_CUBE_LIMIT
from ...service.lessons import BASICS

Length = Literal["single", "to_points", "to_games"]


class CubeChoice(BaseModel):
    """Fields of a new table, with the names of the `cube_terms` that may go with them."""

    cube: bool = True
    jacoby: bool = False
    beavers: bool = False
    terms: list[str] = []


class GameChoice(BaseModel):
    lengths: list[Length] = Field(description="The usual one first.")
    first_lesson: str
    same_board: list[str] = Field(description="The games in which its positions can be set up.")


class Scoring(BaseModel):
    stakes: list[int]
    usual_points: int = Field(description="The usual length of a series to a total.")


class NewGameChoices(BaseModel):
    games: dict[str, GameChoice] = Field(description="By the name of the rules.")
    scorings: dict[str, Scoring] = Field(description="By the word of the house rule `scores`.")
    cubes: dict[Length, dict[str, CubeChoice]]
    cube_terms: dict[str, list[str]] = Field(description="The values of each, the usual one first.")
    clocks: list[Pace]
    slow_clocks: list[Pace] = Field(description="Those of them that give days for each move.")


def new_game_choices() -> NewGameChoices:
    terms = ["automatic_doubles", "cube_limit"]
    for_a_match = {"none": CubeChoice(cube=False), "plain": CubeChoice()}
    for_money = for_a_match | {
        "plain": CubeChoice(terms=terms),
        "jacoby": CubeChoice(jacoby=True, terms=terms),
        "beavers": CubeChoice(beavers=True, terms=["raccoons", *terms]),
        "both": CubeChoice(jacoby=True, beavers=True, terms=["raccoons", *terms]),
    }
    limits = [2**power for power in range(1, LARGEST_CUBE_LIMIT.bit_length())]
    return NewGameChoices(
        games={name: _game_choice(rules) for name, rules in RULESETS.items()},
        scorings={
            word: _scoring(sorted(set(scores) - {0}))
            for rules in RULESETS.values()
            for word, scores in rules.scorings.items()
        },
        cubes={"single": for_money, "to_points": for_a_match, "to_games": for_money},
        cube_terms={
            "raccoons": ["yes", "no"],
            "automatic_doubles": ["0", "1", "2", "3"],
            "cube_limit": ["0", *map(str, limits)],
        },
        clocks=list(Pace),
        slow_clocks=list(DAYS_FOR_A_MOVE),
    )


def _game_choice(rules: Ruleset) -> GameChoice:
    series: list[Length] = ["to_points", "to_games"]
    return GameChoice(
        lengths=series if rules.rotation else ["single", *series],
        first_lesson=next(iter(BASICS)) if rules.has_bar else rules.name,
        same_board=[name for name, other in RULESETS.items() if _board(other) == _board(rules)],
    )


def _board(rules: Ruleset) -> tuple[bool, bool, int]:
    return rules.has_bar, rules.is_parallel, sum(board_of(Position.start(rules)).mine)


def _scoring(stakes: list[int]) -> Scoring:
    return Scoring(stakes=stakes, usual_points=15 if tuple(stakes) == TRIKTRAK.stakes else 5)
