"""How a player's rating has gone over time, what costs most, and what to study next."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from ..analysis.cube_errors import CubeCost, CubeErrors
from ..analysis.error_rates import ErrorRate, KindCost, Performance
from ..formats.dates import days_meant
from ..rules.game import Colour
from ..rules.variants import find_ruleset
from ..store.decisions import StoredDecision
from ..store.summaries import StoredMatch
from .topics import Topic, topics_to_study

_RECENT_MATCHES = 10


@dataclass(frozen=True)
class MatchProgress:
    match: str
    day: date
    opponent: str
    pr: float
    recent_pr: float  # over this match and the few before it


@dataclass(frozen=True)
class Progress:
    overall: Performance
    matches: list[MatchProgress]  # the earliest first
    kinds: list[KindCost]  # the costliest first
    games: list[str]  # all that the player has played, the most played first
    cube_errors: list[CubeCost]  # empty with no cube decisions
    study: list[Topic]  # the costliest first


class _Played(NamedTuple):
    day: date
    stored: datetime
    match: str
    side: int
    game: str
    opponent: str
    rating: ErrorRate


def count_matches(matches: Iterable[StoredMatch]) -> Counter[str]:
    """Count how many matches each person has played."""
    return Counter(
        name
        for match in matches
        for name in dict.fromkeys(match.summary.people)
        if name is not None
    )


def progress_of(
    matches: Iterable[StoredMatch],
    players: Collection[str],
    game: str | None = None,
    cube_slips: Iterable[StoredDecision] = (),
) -> Progress:
    """Rate a player, who may have several names, in one `game` under any house rules or in all.

    `cube_slips` are all the player's cube decisions that cost anything.
    """
    matches = list(matches)
    played = [
        _Played(
            _day(match),
            match.time,
            match.id,
            side,
            _game(match),
            match.summary.players[1 - side],
            rating,
        )
        for match in matches
        for side, colour in enumerate(Colour)
        if match.summary.people[side] in players
        if (rating := match.rating(colour)).overall.decisions
    ]
    games = [name for name, _ in Counter(each.game for each in played).most_common()]
    played = sorted(each for each in played if game in (None, each.game))
    ratings, marks = [each.rating for each in played], []
    for at, (day, _, key, _, _, opponent, rating) in enumerate(played, 1):
        recent = sum(ratings[max(at - _RECENT_MATCHES, 0) : at], ErrorRate())
        marks.append(
            MatchProgress(key, day, opponent, rating.overall.pr or 0, recent.overall.pr or 0)
        )
    total = sum(ratings, ErrorRate())
    # A game that awaits a fresh review keeps its decisions, but has no part in the rating.
    keys = {each.match for each in played}
    rated = {(m.id, n) for m in matches if m.id in keys for n, it in enumerate(m.games, 1) if it}
    slips = [each.decision for each in cube_slips if (each.match, each.game) in rated]
    ways = CubeErrors(slips).costs(total.overall.decisions) if total.cube.decisions else []
    study = topics_to_study(total, slips, game or games[0]) if played else []
    return Progress(Performance.of("", total), marks, total.costs, games, ways, study)


def _game(match: StoredMatch) -> str:
    return find_ruleset(match.summary.rules).game


def _day(match: StoredMatch) -> date:
    if len(days := days_meant(match.summary.details.get("date", ""))) == 1:
        return days.pop()
    return match.time.astimezone().date()
