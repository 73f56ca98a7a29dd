"""Searching the decisions of all reviewed games."""

from datetime import date
from typing import Annotated

from pydantic import BaseModel, Field

from ..analysis.review import Subject
from ..formats.collection_file import MOST_TAGS, Note, read_tags
from ..rules.cube import Cube
from ..rules.game import Colour
from ..rules.id_finding import pasted_situation
from ..rules.match import LONGEST_MATCH
from ..rules.pattern import read_pattern
from ..rules.variants import find_ruleset
from ..service.core import Caller
from ..service.library import library_of
from ..store.features import CubePlace, Score, position_key
from ..store.search import Search
from .requests import InLines, Paging
from .routing import Routes
from .views.matches import FoundDecision, found_decision

route = Routes()

_PATTERN = "By that side's own points. `6:2 5=0 bar` is two or more, exactly none, and any."
Cost = Annotated[float | None, Field(allow_inf_nan=False)]
Away = Annotated[int | None, Field(ge=1, le=LONGEST_MATCH, description="Points still needed.")]
Lead = Annotated[int | None, Field(ge=-1000, le=1000, description="In pips, before the roll.")]
Pattern = Annotated[str, Field(max_length=300, description=_PATTERN)]


class Filters(BaseModel):
    """All is seen by the player who must decide."""

    player: list[str] = Field([], max_length=50, description="Each name that the player goes by.")
    opponent: str | None = Field(None, max_length=100)
    since: date | None = None
    until: date | None = None
    rules: str | None = None
    subject: Subject | None = None
    kind: str | None = Field(
        None, max_length=100, description="Of position, such as `blitz`; or `cube`."
    )
    min_cost: Cost = None
    max_cost: Cost = None
    score: Score | None = None
    away: Away = None
    opponent_away: Away = None
    cube: CubePlace | None = None
    cube_value: int | None = None
    race: bool | None = None
    min_lead: Lead = None
    max_lead: Lead = None
    tag: list[str] = Field([], max_length=MOST_TAGS, description="It must have them all.")
    own: Pattern = ""
    theirs: Pattern = ""
    like: str | None = Field(
        None, max_length=600, description="An ID, with any `--rules`. The nearest then come first."
    )

    def search(self) -> Search:
        return Search(
            self.player or None,
            find_ruleset(self.rules).game if self.rules else None,
            self.subject,
            self.kind,
            self.min_cost,
            most_cost=self.max_cost,
            opponent=self.opponent,
            since=self.since,
            until=self.until,
            score=self.score,
            away=self.away,
            their_away=self.opponent_away,
            cube=self.cube,
            cube_value=None if self.cube_value is None else Cube(self.cube_value).value,
            is_race=self.race,
            least_lead=self.min_lead,
            most_lead=self.max_lead,
            tags=read_tags(self.tag),
            own=read_pattern(self.own),
            theirs=read_pattern(self.theirs),
            like=pasted_situation(self.like, self.rules or "backgammon") if self.like else None,
        )


class DecisionQuery(Paging, Filters):
    in_lines: InLines = None


class SearchResult(FoundDecision):
    players: dict[Colour, str]
    people: dict[Colour, str | None]
    day: date = Field(description="Of the match; with no date, when it was stored.")
    note: str
    tags: list[str]


@route("GET", "/decisions")
def find_decisions(caller: Caller, query: DecisionQuery) -> list[SearchResult]:
    """The decisions of all reviewed games that fit, the costliest first."""
    found = caller.decisions.find(query.search(), query.offset, query.limit)
    keys = [position_key(each.decision.situation) for each in found]
    notes = library_of(caller).notes(keys)
    headings = caller.decisions.headings([each.match for each in found])
    return [
        SearchResult(
            **dict(found_decision(each, query.in_lines)),
            **headings[each.match]._asdict(),
            note=notes.get(key, Note()).text,
            tags=[*notes.get(key, Note()).tags],
        )
        for each, key in zip(found, keys, strict=True)
        if each.match in headings
    ]


@route("GET", "/tags")
def list_tags(caller: Caller) -> list[str]:
    return library_of(caller).tags()
