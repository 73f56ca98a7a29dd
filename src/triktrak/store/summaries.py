"""What is stored beside a match and its reviews, so that lists need read neither."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter

from ..analysis.error_rates import ErrorRate, Performance, results_of
from ..analysis.review import FINAL_PLIES, GameReview
from ..engine.shipped import shipped_name
from ..rules.game import Colour, SeriesResult
from ..rules.record import FileWarning
from ..rules.variants import find_ruleset

Value = TypeVar("Value")

# Whose progress and drills each side counts towards. "" is whoever plays here without a name.
People = tuple[str | None, str | None]


@dataclass(frozen=True)
class MatchSummary:
    name: str  # of its file
    rules: str
    length: int
    players: tuple[str, str]
    people: People
    score: tuple[int, int]
    details: dict[str, str]
    oddities: tuple[FileWarning, ...]
    file_heading: dict[str, str] | None = None  # the names and details before any edit
    result: SeriesResult | None = None
    notes: tuple[tuple[int, int], ...] = ()  # the game and action of each comment written here


@dataclass(frozen=True)
class GameSummary:
    plies: int
    ratings: dict[Colour, ErrorRate]
    result: float | None
    luck: float
    worst: float  # the cost of its worst decision
    engine: str = ""

    @classmethod
    def of(cls, review: GameReview) -> "GameSummary":
        ratings = {colour: ErrorRate.of([review], colour) for colour in Colour}
        worst = max((decision.cost for decision in review.decisions), default=0)
        return cls(review.plies, ratings, review.result, review.luck, worst, review.engine)


class DamagedMatch(NamedTuple):
    """A match whose row cannot be read."""

    id: str


@dataclass(frozen=True)
class StoredMatch:
    id: str
    series: str | None  # if it was played here
    time: datetime
    summary: MatchSummary
    games: Sequence[GameSummary | None]  # None until it is reviewed

    @property
    def is_final(self) -> bool:
        """Whether every game has had the second look at its mistakes."""
        return all(game and game.plies >= FINAL_PLIES for game in self.games)

    @property
    def outdated(self) -> list[int]:
        """The numbers of the games that another engine than the shipped one has reviewed."""
        rules = find_ruleset(self.summary.rules)
        return [
            number
            for number, game in enumerate(self.games, 1)
            if game and game.engine != shipped_name(rules.of_game(number).name)
        ]

    def rating(self, colour: Colour) -> ErrorRate:
        return sum((game.ratings[colour] for game in self.games if game), ErrorRate())

    def performance(self, colour: Colour) -> Performance:
        """Rate a side over the reviewed games. Its results count only once all are reviewed."""
        games = [(game.result, game.luck) for game in self.games if game]
        is_match, series = self.summary.length > 0, self.summary.result
        results = results_of(games, is_match, colour, series) if all(self.games) else None
        name = self.summary.players[colour is Colour.BLACK]
        return Performance.of(name, self.rating(colour), results)


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def dumped(value: object) -> Any:
    return _adapter(type(value)).dump_python(value, mode="json")


def loaded(kind: type[Value], fields: object) -> Value:
    value: Value = _adapter(kind).validate_python(fields)
    return value
