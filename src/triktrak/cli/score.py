"""The options that put a position at another score."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

import typer

from ..rules.errors import InvalidOptionError, UnreadableError, excerpt
from ..rules.game import Game
from ..rules.match import LONGEST_MATCH, Match
from ..rules.situation import Situation
from ..rules.stakes import Stakes

Score = Annotated[
    str | None,
    typer.Option(metavar="A-B", help="Like 2-4, the player on roll first.  [default: the ID's]"),
]
Length = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=0, max=LONGEST_MATCH, help="Of the match; 0 is money.  [default: the ID's]"
    ),
]
Crawford = Annotated[
    bool | None,
    typer.Option(
        "--crawford/--post-crawford",
        help="Where a player needs one point.  [default: as the ID says, or post-Crawford]",
    ),
]


@dataclass(frozen=True)
class TypedScore:
    """What the options say. Whatever is None is left to the ID."""

    score: str | None
    length: int | None
    crawford: bool | None

    @property
    def is_given(self) -> bool:
        return (self.score, self.length, self.crawford) != (None, None, None)

    def applied(self, situation: Situation) -> Situation:
        if not self.is_given:
            return situation
        cube, match = situation.stakes.cube, self._match(situation.stakes.match)
        if cube and match:
            if match.crawford and (cube.value > 1 or cube.owner != "centre"):
                raise InvalidOptionError("crawford_cube")
            cube = replace(cube, jacoby=False, beavers=False)
        situation = replace(situation, stakes=Stakes(cube, match))
        situation.as_game(Game)  # only to check any double
        return situation

    def _match(self, old: Match | None) -> Match | None:
        length = (old.length if old else 0) if self.length is None else self.length
        score = (old.score if old else (0, 0)) if self.score is None else _read(self.score)
        if not length:
            if self.score is not None or self.crawford is not None:
                raise InvalidOptionError("score_needs_length")
            return None
        match = Match(length, score, bool(self.crawford))
        if self.crawford is None and old and old.needs == match.needs:
            return replace(match, crawford=old.crawford)
        return match


def _read(score: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*([0-9]{1,9})\s*[-:,\u2013 ]\s*([0-9]{1,9})\s*", score)):
        raise UnreadableError("unreadable_score", text=excerpt(score))
    return int(found[1]), int(found[2])
