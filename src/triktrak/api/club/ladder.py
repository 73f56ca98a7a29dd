"""The ladders, and each member's record on them."""

from datetime import date

from pydantic import BaseModel, Field

from ...series.setup import USUAL_RULES
from ...service.club import access
from ...service.core import Caller
from ...store.club import ladder
from ...store.club.members import has_device, load_member
from ...store.club.performance import performances
from ..requests import Paging
from ..routing import Routes
from .members import MemberView
from .views import Game, MemberName, names_of

route = Routes()


class LadderQuery(Paging):
    rules: Game


class StandingView(BaseModel):
    rating: float
    experience: int = Field(description="The sum of the lengths of their matches.")
    wins: int
    losses: int


class RungView(StandingView, MemberName):
    place: int
    pr: float | None = Field(description="If the member shows it.")


class Rival(MemberName):
    wins: int = Field(description="Against this opponent.")
    losses: int


class Profile(StandingView):
    member: MemberView
    games: list[str] = Field(description="In which the member is rated, the most played first.")
    rules: str
    place: int | None
    ratings: list[tuple[date, float]] = Field(description="After each match.")
    rivals: list[Rival] = Field(description="The most often met first.")
    pr: float | None = Field(description="Over their latest matches here, if they show it.")
    pr_matches: int


@route("GET", "/club/ladder")
def read_ladder(caller: Caller, query: LadderQuery) -> list[RungView]:
    """The present members who have played a game, the best first."""
    with access.reading(caller) as connection:
        access.reader(connection, caller)
        rungs = ladder.rungs(connection, query.rules, query.offset, query.limit)
        shown = performances(connection, [each.member for each in rungs], query.rules)
    return [
        RungView(
            id=key,
            name=name,
            place=place,
            pr=shown[key].pr if key in shown else None,
            **standing._asdict(),
        )
        for place, (key, name, standing) in enumerate(rungs, query.offset + 1)
    ]


@route("GET", "/club/members/{key}")
def read_profile(caller: Caller, key: str, rules: Game | None = None) -> Profile:
    """A member's record in one game; by default, in the one that they have played most."""
    with access.reading(caller) as connection:
        me, member = access.reader(connection, caller), load_member(connection, key)
        games = ladder.rated_games(connection, key)
        rules = rules or [*games, USUAL_RULES][0]
        standing = ladder.standings_of(connection, rules, [key])[key]
        is_placed = member.is_active and rules in games
        rivals = ladder.head_to_head(connection, key, rules)
        names = names_of(connection, (each.opponent for each in rivals))
        pr, pr_matches = performances(connection, [key], rules).get(key, (None, 0))
        return Profile(
            **standing._asdict(),
            member=MemberView.of(
                member, has_device(connection, key) if me and me.is_organiser else None
            ),
            games=games,
            rules=rules,
            place=ladder.place_of(connection, rules, standing.rating) if is_placed else None,
            ratings=ladder.ratings_over_time(connection, key, rules),
            rivals=[Rival(**dict(names[who]), wins=won, losses=lost) for who, won, lost in rivals],
            pr=pr,
            pr_matches=pr_matches,
        )
