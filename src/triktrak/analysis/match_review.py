"""A match with the reviews of its games, as the report and `analyse` show it."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from ..language import say
from ..render.records import spoken_name
from ..rules.game import Colour
from ..rules.numbering import Lines
from ..rules.record import Record
from .error_rates import ErrorRate, Performance, results_of
from .explain import explain_decision
from .review import Decision, GameReview, Subject
from .story import Story


class Mistake(NamedTuple):
    game: int
    player: str
    decision: Decision
    lines: Lines

    @property
    def made(self) -> str:
        return self.decision.choices[self.decision.made or 0].written(self.lines)

    @property
    def best(self) -> str:
        return self.decision.choices[0].written(self.lines)

    @property
    def why(self) -> list[str]:
        return explain_decision(self.decision, self.lines)

    @property
    def heading(self) -> str:
        decision = self.decision
        roll = decision.situation.roll
        question = roll.spoken if roll else say(f"review.subject.{decision.subject}")
        facts = {"game": self.game, "turn": decision.move, "name": spoken_name(self.player)}
        return say("review.at", question=question, **facts)

    @property
    def verdict(self) -> str:
        facts = {"made": self.made, "best": self.best, "cost": number(self.decision.cost, ".3f")}
        return say(f"review.{self.decision.grade}", **facts)


def number(value: float | None, style: str) -> str:
    return "-" if value is None else format(value, style).replace(".", say("decimal_mark"))


@dataclass(frozen=True)
class MatchReview:
    name: str  # the name of its file
    record: Record
    games: Sequence[GameReview]
    reader: Colour | None = None  # the side that its stories call "you", if it has no name

    @cached_property
    def error_rates(self) -> dict[Colour, ErrorRate]:
        return {colour: ErrorRate.of(self.games, colour) for colour in Colour}

    @property
    def performances(self) -> list[Performance]:
        record, games = self.record, [(game.result, game.luck) for game in self.games]
        results = partial(results_of, games, record.length > 0, series=record.result)
        return [
            Performance.of(record.name(colour), rate, results(colour))
            for colour, rate in self.error_rates.items()
        ]

    def story(self, game: int) -> list[str]:
        return Story(self.record, game, self.games[game - 1], self.reader).sentences

    def mistakes(self, game: int | None = None) -> Iterator[Mistake]:
        """Yield the errors and blunders of one game or of all, in the order of play."""
        in_lines = self.record.rules.numbered_in_lines
        for number, review in enumerate(self.games, 1):
            for each in review.decisions if game in (None, number) else ():
                if each.is_mistake:
                    name, lines = self.record.name(each.colour), each.colour.lines(in_lines)
                    yield Mistake(number, name, each, lines)

    def fields(self) -> dict[str, Any]:
        """Return the players' figures and the mistakes, as fields for JSON."""
        players = [asdict(performance) for performance in self.performances]
        return {"players": players, "mistakes": [*map(_mistake_fields, self.mistakes())]}


def performance_rows(performances: Sequence[Performance], is_match: bool) -> list[list[str]]:
    """Return a table's cells, with the players' names above a row for each figure."""
    result = "z.1%" if is_match else "+z.2f"
    styles = {"pr": ".1f", "checker_pr": ".1f", "cube_pr": ".1f", "decisions": "d", "errors": "d"}
    styles |= {"blunders": "d", "luck": "+z.2f"}
    if any(each.result is not None for each in performances):
        styles |= {"result": result, "result_without_luck": result}
    rows = [
        [say(f"figure.{name}"), *(number(getattr(each, name), style) for each in performances)]
        for name, style in styles.items()
    ]
    if any(each.band for each in performances):
        bands = (say(f"band.{each.band}") if each.band else "-" for each in performances)
        rows.insert(1, [say("figure.band"), *bands])
    return [["", *(spoken_name(each.name) for each in performances)], *rows]


def _mistake_fields(mistake: Mistake) -> dict[str, Any]:
    decision = mistake.decision
    roll = decision.situation.roll if decision.subject is Subject.PLAY else None
    return {
        "game": mistake.game,
        "turn": decision.turn + 1,
        "player": mistake.player,
        "subject": decision.subject,
        "xgid": decision.xgid,
        "rules": decision.rules,
        "roll": roll and str(roll),
        "made": decision.choices[decision.made or 0].name,
        "best": decision.choices[0].name,
        "cost": decision.cost,
        "grade": decision.grade,
        "plies": decision.choices[0].plies,
        "kind": decision.kind,
        "why": mistake.why,
    }
