"""How a player's rating has gone over time, and which kinds of position cost most."""

from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from ..analysis.ratings import PR_SCALE, Performance, Rating
from ..rules.game import Colour
from .summaries import Shelved

_RECENT_MATCHES = 10


@dataclass(frozen=True)
class Mark:
    """One match."""

    match: str
    day: date
    opponent: str
    pr: float
    recent_pr: float  # over this match and the few before it


@dataclass(frozen=True)
class KindCost:
    kind: str
    decisions: int
    pr: float  # in positions of this kind
    share: float  # of the whole PR, in its units


@dataclass(frozen=True)
class Progress:
    overall: Performance
    matches: list[Mark]  # the earliest first
    kinds: list[KindCost]  # the costliest first


def people_on(shelf: Iterable[Shelved]) -> Counter[str]:
    """How many matches each has played."""
    return Counter(name for match in shelf for name in {*match.summary.people} if name is not None)


def progress_of(shelf: Iterable[Shelved], players: Collection[str]) -> Progress:
    """Several names may be one player's."""
    played = sorted(
        (
            (_day(match), match.time, match.id, match.summary.players[1 - side], rating)
            for match in shelf
            for side, colour in enumerate(Colour)
            if match.summary.people[side] in players
            if (rating := match.rating(colour)).overall.decisions
        ),
        key=lambda each: each[:3],
    )
    ratings, marks = [rating for *_, rating in played], []
    for at, (day, _, key, opponent, rating) in enumerate(played, 1):
        recent = sum(ratings[max(at - _RECENT_MATCHES, 0) : at], Rating())
        marks.append(Mark(key, day, opponent, rating.overall.pr or 0, recent.overall.pr or 0))
    total = sum(ratings, Rating())
    kinds = [
        KindCost(kind, its.decisions, its.pr or 0, PR_SCALE * its.loss / total.overall.decisions)
        for kind, its in total.kinds.items()
    ]
    return Progress(Performance.of("", total), marks, sorted(kinds, key=lambda each: -each.share))


def _day(match: Shelved) -> date:
    with suppress(ValueError):
        return date.fromisoformat(match.summary.details.get("date", ""))
    return match.time.astimezone().date()
