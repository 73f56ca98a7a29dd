"""A position on its own, and what the engine makes of it."""

from typing import Self

from pydantic import BaseModel, Field

from ...analysis.explain import explain_decision
from ...analysis.mistakes import Grade
from ...analysis.review import Choice, Decision, Subject
from ...engine.evaluation import verdict_of
from ...language import sentence
from ...rules.errors import IllegalPlayError
from ...rules.game import Colour
from ...rules.internal import board_of
from ...rules.ladder import Standing
from ...rules.ruleset import Ruleset
from ...rules.situation import Situation
from .advice import VERDICT, Chances, Marks, marks
from .board import CubeView, Stacks, StepView, cube_view, stacks, standings
from .stakes import StakesView, stakes_view


class MatchView(BaseModel):
    length: int
    score: dict[Colour, int]
    crawford: bool


class PositionView(BaseModel):
    rules: str
    stacks: Stacks
    mover: Colour
    last_roll: Colour | None = Field(description="Who has it, under that house rule.")
    roll: tuple[int, int] | None
    cube: CubeView | None
    jacoby: bool
    beavers: bool
    cube_limit: int | None
    doubled: Colour | None = Field(description="Who must answer a double that has been offered.")
    match: MatchView | None
    standings: dict[Colour, Standing]
    xgid: str
    dice: list[int] = Field(description="The roll's numbers to play: four for a double.")
    stakes: StakesView
    is_post_crawford: bool

    @classmethod
    def of(cls, situation: Situation, **more: object) -> Self:
        position, roll, mover = situation.position, situation.roll, situation.mover
        cube, match = situation.stakes.cube, situation.stakes.match
        score = dict(zip((mover, mover.other), match.score, strict=True)) if match else {}
        shows_cube = not (match and match.crawford)
        return cls(
            rules=position.rules,
            stacks=stacks(position, mover),
            mover=mover,
            last_roll={1: mover, -1: mover.other}.get(board_of(position).last_roll),
            roll=(roll.high, roll.low) if roll else None,
            cube=cube_view(cube, mover) if cube else None,
            jacoby=bool(cube and cube.jacoby),
            beavers=bool(cube and cube.beavers),
            cube_limit=cube.limit if cube else None,
            doubled=situation.doubled,
            match=MatchView(length=match.length, score=score, crawford=match.crawford)
            if match
            else None,
            standings=standings(situation.rules, board_of(position), mover),
            xgid=situation.xgid,
            dice=list(roll.dice) if roll else [],
            stakes=stakes_view(
                situation.rules, situation.stakes, mover, situation.doubled, shows_cube
            ),
            is_post_crawford=situation.stakes.is_post_crawford,
            **more,
        )


class ChoiceView(Chances, Marks):
    name: str = Field(description="A play in points, or a course with the cube.")
    words: str = Field(description="In the language and the numbering that were asked for.")
    steps: list[StepView] | None = Field(description="Null for a course with the cube.")
    plies: int
    games: int = Field(description="Of the kept rollout that gave its figures; 0 if none did.")


class Doubling(BaseModel):
    action: str
    verdict: str = Field(description=VERDICT)
    equities: dict[str, float] = Field(description="The doubler's, after each course.")


class DecisionView(BaseModel):
    turn: int
    colour: Colour
    subject: Subject
    position: PositionView = Field(description="Its mover is the doubler, if there is a double.")
    choices: list[ChoiceView] = Field(description="The best first.")
    made: int | None = Field(description="Null if the play was illegal, or not made.")
    cost: float
    grade: Grade
    counts: bool = Field(description="Whether it counts towards the rating.")
    is_too_close: bool
    is_deep: bool = Field(description="Whether short rollouts judged its closest choices.")
    rollout: str | None = Field(description="The ID of the kept rollout whose verdict this is.")
    luck: float | None
    why: list[str]
    doubling: Doubling | None = Field(description="For a player who may double.")


def decision_view(decision: Decision, in_lines: bool | None) -> DecisionView:
    situation = decision.situation
    lines = decision.colour.lines(situation.rules.in_lines(in_lines))
    best = decision.choices[0].equity
    why = explain_decision(decision, lines)
    stakes = situation.stakes
    if decision.subject is Subject.DOUBLE and stakes.cube and stakes.objection:
        why.append(sentence(IllegalPlayError(stakes.objection)))
    doubling = None
    if both := decision.doubling:
        doubling = Doubling(**vars(both), verdict=verdict_of(both.action, both.equities))
    return DecisionView(
        position=PositionView.of(situation),
        choices=[
            _choice_view(c, c.written(lines), best, situation.rules) for c in decision.choices
        ],
        why=why,
        doubling=doubling,
        **{name: getattr(decision, name) for name in _AS_THEY_ARE},
    )


_AS_THEY_ARE = DecisionView.model_fields.keys() - {"position", "choices", "why", "doubling"}


def _choice_view(choice: Choice, words: str, best: float, rules: Ruleset) -> ChoiceView:
    steps = None if choice.steps is None else [StepView(*step) for step in choice.steps]
    fields = marks(choice.equity, best, rules) | {"words": words, "steps": steps}
    return ChoiceView.model_validate(vars(choice) | fields)
