"""The club and its members."""

from datetime import datetime

from pydantic import BaseModel, Field, StrictBool

from ...service.club import access, joining, members, own
from ...service.club.results import may_confirm
from ...service.core import Caller
from ...store.club.ladder import rated_games
from ...store.club.members import MOST_MEMBERS, LinkKind, Member, Membership, list_members
from ...store.club.results import Status, list_results
from ..requests import Paging, Request
from ..routing import Download, Routes
from .views import MemberName, Text

route = Routes()

_MOST_AWAITING = 99


class MemberView(MemberName):
    state: Membership
    is_organiser: bool
    shows_pr: bool
    has_device: bool | None = Field(description="Only an organiser is told.")

    @classmethod
    def of(cls, member: Member, has_device: bool | None = None) -> "MemberView":
        return cls(**member._asdict(), has_device=has_device)


class ClubView(BaseModel):
    name: str
    is_public: bool
    me: MemberView | None
    games: list[str] = Field(description="Those that have a ladder, the most played first.")
    awaiting: int = Field(description="How many results the caller may confirm, up to 99.")


class ClubChange(Request):
    name: str | None = None
    is_public: StrictBool | None = None


class MemberQuery(Paging):
    text: str = Field("", max_length=100, description="Part of a name.")


class NewMember(Request):
    name: str


class MemberChange(Request):
    name: str | None = None
    is_organiser: StrictBool | None = None
    shows_pr: StrictBool | None = None


class Merger(Request):
    duplicate: Text = Field(description="The member who is absorbed.")


class ClubLink(BaseModel):
    secret: str = Field(description="It is not stored, so it cannot be shown again.")
    expires: datetime


class FollowedLink(Request):
    secret: str
    name: Text = Field("", description="A personal link needs none.")


class ClubOffer(BaseModel):
    club: str
    kind: LinkKind
    member: str | None = Field(description="The name of the member whose personal link it is.")
    own: str | None = Field(description="The caller's name, if they are a member already.")


@route("GET", "/club")
def read_club(caller: Caller) -> ClubView:
    with access.reading(caller) as connection:
        me, pending = access.reader(connection, caller), []
        if me:
            whose = None if me.is_organiser else me.id
            pending = list_results(connection, [Status.PENDING], whose, limit=_MOST_AWAITING)
        return ClubView(
            **access.the_club(connection)._asdict(),
            me=MemberView.of(me) if me else None,
            games=rated_games(connection),
            awaiting=sum(may_confirm(me, each) for each in pending) if me else 0,
        )


@route("PATCH", "/club")
def change_club(caller: Caller, change: ClubChange) -> None:
    members.change_club(caller, change.name, change.is_public)


@route("GET", "/club/members")
def read_members(caller: Caller, query: MemberQuery) -> list[MemberView]:
    """By name. An organiser also sees those who have been removed."""
    with access.reading(caller) as connection:
        sees_all = bool((me := access.reader(connection, caller)) and me.is_organiser)
        states = [Membership.ACTIVE, *[Membership.REMOVED] * sees_all]
        found = list_members(connection, states, query.text, query.offset, query.limit)
    return [MemberView.of(member, has if sees_all else None) for member, has in found]


@route("GET", "/club/roster")
def read_roster(caller: Caller) -> list[MemberName]:
    """Every present member, by name."""
    with access.reading(caller) as connection:
        access.member(connection, caller)
        found = list_members(connection, [Membership.ACTIVE], "", 0, MOST_MEMBERS)
    return [MemberName(id=member.id, name=member.name) for member, _ in found]


@route("POST", "/club/members", 201)
def add_member(caller: Caller, new: NewMember) -> MemberView:
    """Add a member who has no device."""
    return MemberView.of(members.add(caller, new.name), False)


@route("PATCH", "/club/members/{key}")
def change_member(caller: Caller, key: str, change: MemberChange) -> None:
    members.change(caller, key, **dict(change))


@route("DELETE", "/club/members/{key}")
def remove_member(caller: Caller, key: str) -> None:
    """Shut a member out, and close the open invitations. Their results stay."""
    members.remove(caller, key)


@route("POST", "/club/members/{key}/readmit")
def readmit_member(caller: Caller, key: str) -> None:
    members.readmit(caller, key)


@route("POST", "/club/members/{key}/merge")
def merge_members(caller: Caller, key: str, merger: Merger) -> None:
    """Give this member the results and devices of a duplicate. It cannot be undone."""
    members.merge(caller, merger.duplicate, key)


@route("POST", "/club/members/{key}/link", 201)
def make_member_link(caller: Caller, key: str) -> ClubLink:
    """A link that works once. The device that follows it replaces all that the member had."""
    return ClubLink(**joining.personal_link(caller, key)._asdict())


@route("POST", "/club/invitations", 201)
def invite_members(caller: Caller) -> ClubLink:
    """A link by which any number of people can join."""
    return ClubLink(**joining.invite(caller)._asdict())


@route("DELETE", "/club/invitations")
def close_invitations(caller: Caller) -> None:
    joining.close_invitations(caller)


@route("POST", "/club/check")
def check_club_link(caller: Caller, link: FollowedLink) -> ClubOffer:
    """What a link leads to. Nothing is changed."""
    club, kind, member, mine = joining.read_link(caller, link.secret)
    named, own_name = (each.name if each else None for each in (member, mine))
    return ClubOffer(club=club.name, kind=kind, member=named, own=own_name)


@route("POST", "/club/me/reviews")
async def review_club_matches(caller: Caller) -> None:
    """Begin to analyse one's latest matches here, from which one's PR is worked out."""
    await own.review_recent_matches(caller)


@route("GET", "/club/me/data.zip")
def take_own_data(caller: Caller) -> Download:
    return Download("club-data.zip", own.own_data(caller))


@route("DELETE", "/club/me")
def leave_club(caller: Caller) -> None:
    """The club forgets one's name. One's results stay, since the others' ratings rest on them."""
    members.leave(caller)
