"""What the club's routes share."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Annotated

import sqlalchemy as sa
from pydantic import AfterValidator, BaseModel, Field

from ...rules.variants import find_ruleset
from ...service.club.results import may_confirm, may_strike
from ...store.club import ladder
from ...store.club.members import Member, load_members
from ...store.club.results import Facts, Result, Status, with_records

Game = Annotated[str, AfterValidator(lambda name: find_ruleset(name).game)]
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]  # PostgreSQL cannot even look for a NUL
ResultId = Annotated[int, Field(ge=1, lt=2**31)]


class MemberName(BaseModel):
    id: str
    name: str = Field(description="Empty for a member who has left.")


class FactsView(BaseModel):
    day: date
    winner: MemberName
    loser: MemberName
    length: int
    rules: str


class ClubResultView(FactsView):
    id: int
    state: Status
    changes: tuple[float, float] | None = Field(description="To the winner's and loser's ratings.")
    table: str | None = Field(
        description="If it was played here. Members are told, until either player leaves."
    )
    has_record: bool
    may_confirm: bool
    may_strike: bool


def names_of(connection: sa.Connection, keys: Iterable[str]) -> dict[str, MemberName]:
    found = load_members(connection, {*keys})
    return {key: MemberName(id=key, name=member.name) for key, member in found.items()}


def facts_view(facts: Facts, names: dict[str, MemberName]) -> FactsView:
    named = {"winner": names[facts.winner], "loser": names[facts.loser]}
    return FactsView.model_validate(facts._asdict() | named)


def result_views(
    connection: sa.Connection, me: Member | None, results: Sequence[Result]
) -> list[ClubResultView]:
    names = names_of(connection, (key for each in results for key in each.players))
    keys = [each.id for each in results]
    changes, recorded = ladder.changes(connection, keys), with_records(connection, keys)
    return [
        ClubResultView(
            **dict(facts_view(each.facts, names)),
            id=each.id,
            state=each.state,
            changes=(changes[each.id, each.facts.winner], changes[each.id, each.facts.loser])
            if all((each.id, key) in changes for key in each.players)
            else None,
            # A table shows the name of a member who has left, so the club no longer leads there.
            table=each.series if me and all(names[key].name for key in each.players) else None,
            has_record=bool(me) and each.id in recorded,
            may_confirm=bool(me and may_confirm(me, each)),
            may_strike=bool(me and may_strike(me, each)),
        )
        for each in results
    ]
