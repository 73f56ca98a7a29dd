"""What does not change: the choices for a new game, the words, and the lessons."""

from typing import Any, get_args

from pydantic import BaseModel, Field

from ..engine.levels import LEVELS
from ..language import LANGUAGES, catalogue
from ..rules.draft import step_graph
from ..rules.errors import excerpt
from ..rules.game import Colour
from ..rules.internal import board_after, ruleset_of
from ..rules.stakes import PLAIN
from ..rules.variants import RULESETS
from ..series.setup import LONGEST_NAME, LONGEST_SERIES, USUAL_LEVEL, USUAL_RULES
from ..service.core import Service
from ..service.lessons import BASICS, LESSONS, OF_GAMES, Exercise
from ..store.errors import NotFoundError
from .routing import Routes
from .tables import Phrase
from .views.board import (
    RulesView,
    Stacks,
    StepView,
    TurnView,
    play_view,
    rules_view,
    stacks,
    turn_view,
)
from .views.new_game import NewGameChoices, new_game_choices
from .views.stakes import StakesView, stakes_view

route = Routes()


class Options(BaseModel):
    url: str | None = Field(description="At which others find this server; null if they cannot.")
    phrases: list[str] = list(get_args(Phrase))
    rules: list[RulesView] = [rules_view(rules) for rules in RULESETS.values()]
    levels: list[str] = list(LEVELS)
    usual_rules: str = USUAL_RULES
    suggested_rules: dict[str, str] = Field(
        default={"ru": "long-nardy", "tr": "tavla", "el": "tavli"},
        description="By language: the game that its speakers are likeliest to look for.",
    )
    usual_level: str = USUAL_LEVEL
    longest_name: int = LONGEST_NAME
    longest_series: int = LONGEST_SERIES
    languages: dict[str, str] = LANGUAGES
    lessons: list[str] = list(BASICS)
    games_with_lessons: list[str] = list(OF_GAMES)
    new_game: NewGameChoices = new_game_choices()


class ExerciseView(BaseModel):
    name: str
    rules: RulesView
    board: Stacks
    stakes: StakesView
    turn: TurnView
    right_stages: list[int] = Field(description="The stages that solve it.")
    answer: list[StepView] = Field(description="One way to solve it.")
    shows_route: bool
    shows_ladder: bool


@route("GET", "/options")
async def options(service: Service) -> Options:
    return Options(url=service.url)


@route("GET", "/words/{language}")
def words(language: str) -> dict[str, Any]:
    """The part of a language's catalogue that the pages use."""
    if language not in LANGUAGES:
        raise NotFoundError("unknown_language", name=excerpt(language), choices=tuple(LANGUAGES))
    return catalogue(language, without=("errors", "explanations", "terminal", "*_host"))


@route("GET", "/lessons/{name}")
def lesson(name: str) -> list[ExerciseView]:
    if name not in LESSONS:
        raise NotFoundError("no_such_lesson")
    return [_exercise_view(exercise) for exercise in LESSONS[name]]


def _exercise_view(exercise: Exercise) -> ExerciseView:
    position, roll = exercise.position, exercise.roll
    right = {board_after(play) for play in exercise.right_plays}
    stages = enumerate(zip(*step_graph(position, roll), strict=True))
    return ExerciseView(
        name=exercise.name,
        rules=rules_view(ruleset_of(position)),
        board=stacks(position, Colour.WHITE),
        stakes=stakes_view(ruleset_of(position), PLAIN, Colour.WHITE, None, False),
        turn=turn_view(position, roll, Colour.WHITE),
        right_stages=[n for n, (stage, steps) in stages if not steps and stage.board in right],
        answer=play_view(exercise.right_plays[0], Colour.WHITE).steps,
        shows_route=exercise.shows_route,
        shows_ladder=exercise.shows_ladder,
    )
