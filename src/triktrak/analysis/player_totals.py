"""Players' figures over many matches, added up so that no match has to stay in memory."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from ..formats.fingerprint import match_digest, turns_of
from ..language import say
from ..render.records import spoken_name
from .cube_errors import CubeError, CubeErrors
from .error_rates import ErrorRate, Performance, Totals
from .match_review import MatchReview, Mistake, number, performance_rows

_MOST_COLUMNS = 4


class Summary(NamedTuple):
    """The tables of totals. The kinds and the worst mistakes are those of the first player."""

    name: str
    figures: list[list[str]]
    kinds: list[list[str]]
    worst: list[tuple[str, Mistake]]


class PlayerTotals:
    """Adds up each player's figures.

    `own_names` all belong to one player, in any letter case, and count as the first of them.
    """

    def __init__(self, own_names: Sequence[str], mistakes_kept: int) -> None:
        self._own = {name.casefold().strip(): own_names[0] for name in own_names}
        self._mistakes_kept = mistakes_kept
        self._files: dict[str, str] = {}
        self._played = Counter[str]()
        self._rates = defaultdict[str, ErrorRate](ErrorRate)
        self._cube_errors = defaultdict[str, CubeErrors](CubeErrors)
        self._worst = defaultdict[str, list[tuple[str, Mistake]]](list)

    def add(self, match: MatchReview) -> str | None:
        """Count a match. If it was counted before, return the name of the earlier file instead."""
        if match.record.is_position:
            return None
        key = match_digest(match.record, turns_of(match.record))
        if key in self._files:
            return self._files[key]
        self._files[key] = match.name
        for colour, rate in match.error_rates.items():
            name = match.record.name(colour)
            name = self._own.get(name.casefold(), name)
            self._played[name] += 1
            self._rates[name] += rate
            self._cube_errors[name].add(
                each for game in match.games for each in game.decisions if each.colour is colour
            )
            worst = self._worst[name]
            worst += [(match.name, m) for m in match.mistakes() if m.decision.colour is colour]
            worst.sort(key=lambda each: -each[1].decision.cost)
            del worst[self._mistakes_kept :]
        return None

    @property
    def lacks_player(self) -> bool:
        return bool(self._own) and self._played.keys().isdisjoint(self._own.values())

    def summary(self) -> Summary | None:
        """Return the tables for the named player, or else for those who have played most."""
        regulars = [name for name, count in self._played.most_common(_MOST_COLUMNS) if count > 1]
        names = [*self._played.keys() & self._own.values()] if self._own else regulars
        if not names:
            return None
        figures = performance_rows([Performance.of(n, self._rates[n]) for n in names], False)
        ways = [self._cube_errors[name] for name in names]
        if any(self._rates[name].cube.decisions for name in names):
            figures += [
                [say(f"cube_error.{way}"), *(str(its.get(way, Totals()).mistakes) for its in ways)]
                for way in CubeError
                if any(way in its for its in ways)
            ]
        figures.append([say("figure.matches"), *(str(self._played[name]) for name in names)])
        kinds = [["", say("review.share"), say("figure.decisions"), say("figure.pr")]]
        for each in self._rates[names[0]].costs:
            title = say("kind." + re.sub(r"\W", "_", each.kind))
            kinds.append(
                [title, number(each.share, ".1f"), str(each.decisions), number(each.pr, ".1f")]
            )
        return Summary(spoken_name(names[0]), figures, kinds, self._worst[names[0]])

    def fields(self) -> list[dict[str, Any]]:
        """Return every player's figures for JSON, starting with whoever has played most."""
        return [
            asdict(Performance.of(name, self._rates[name]))
            | {"matches": count, "kinds": [*map(asdict, self._rates[name].costs)]}
            | {"cube_errors": [*map(asdict, self._cube_errors[name].costs(decisions))]}
            for name, count in self._played.most_common()
            for decisions in [self._rates[name].overall.decisions]
        ]
