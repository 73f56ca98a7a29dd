"""Keeping the list of members: adding, changing, merging, removing and leaving."""

from dataclasses import replace
from typing import Literal

import sqlalchemy as sa

from ...club.names import checked_name, name_key
from ...formats.json_record import read_json, write_json
from ...formats.replay import replay
from ...series.errors import ConflictError
from ...store.club import ladder, members
from ...store.club.log import Entry, LogKind, log
from ...store.club.members import Club, LinkKind, Member, Membership
from ...store.club.results import Status, list_results, load_record, save_record
from ..core import Caller
from ..errors import ForbiddenError
from . import access, joining


def change_club(caller: Caller, name: str | None, is_public: bool | None) -> None:
    with access.writing(caller) as connection:
        access.organiser(connection, caller)
        old = access.the_club(connection)
        name = old.name if name is None else checked_name(name)
        members.save_club(connection, Club(name, old.is_public if is_public is None else is_public))


def relation_to_club(caller: Caller, player: str) -> Literal["member", "visitor"] | None:
    """Tell what a player is to the server's club, if it has one with anything for them."""
    with caller.service.store.database.reading() as connection:
        club, member = members.load_club(connection), members.member_of(connection, player)
    if member and member.is_active:
        return "member"
    return "visitor" if member or (club and club.is_public) else None


def add(caller: Caller, name: str) -> Member:
    """Add a member who has no device."""
    with access.writing(caller) as connection:
        access.organiser(connection, caller)
        return joining.add_member(connection, caller, name)


def change(
    caller: Caller, key: str, name: str | None, is_organiser: bool | None, shows_pr: bool | None
) -> None:
    """A member or an organiser may change the name. Only the member may show their PR."""
    with access.writing(caller) as connection:
        me = access.member(connection, caller)
        if me.id != key or is_organiser is not None:
            access.organiser(connection, caller)
        access.present_member(connection, key)
        if name is not None:
            members.rename(connection, key, checked_name(name))
        if is_organiser is not None:
            if not is_organiser:
                _keep_an_organiser(connection, key)
            members.change_member(connection, key, is_organiser=is_organiser)
        if shows_pr is not None:
            if me.id != key:
                raise ForbiddenError("own_choice")
            members.change_member(connection, key, shows_pr=shows_pr)


def remove(caller: Caller, key: str) -> None:
    """Shut a member out. Their results stay, and the open invitations are closed."""
    with access.writing(caller) as connection:
        me = access.organiser(connection, caller)
        if not members.load_member(connection, key).is_active:
            return
        _keep_an_organiser(connection, key)
        members.change_member(connection, key, state=Membership.REMOVED, is_organiser=False)
        members.close_links(connection, member=key)
        members.close_links(connection, kind=LinkKind.INVITATION)  # or they could join anew
        log(connection, Entry(LogKind.REMOVED, me.id, members=(key,)))


def readmit(caller: Caller, key: str) -> None:
    with access.writing(caller) as connection:
        me = access.organiser(connection, caller)
        if members.load_member(connection, key).state is Membership.REMOVED:
            members.change_member(connection, key, state=Membership.ACTIVE)
            log(connection, Entry(LogKind.READMITTED, me.id, members=(key,)))
        access.present_member(connection, key)


def leave(caller: Caller) -> None:
    """Leave the club, which forgets one's name. The results stay, as others' ratings need them."""
    with access.writing(caller) as connection:
        me = access.past_or_present(connection, caller)
        if members.count_members(connection) > 1:
            _keep_an_organiser(connection, me.id)
        _erase_from_records(connection, me.id)
        members.forget_member(connection, me.id)


def _erase_from_records(connection: sa.Connection, key: str) -> None:
    """A file may call a member anything, so only a name that is known as the opponent's stays."""
    by_name = members.members_by_name(connection)
    for result in list_results(connection, [*Status], key):
        if text := load_record(connection, result.id):
            record, opponent = replay(read_json(text)), {*result.players} - {key}
            white, black = (
                n if by_name.get(name_key(n)) in opponent else "" for n in record.players
            )
            save_record(connection, result.id, write_json(replace(record, players=(white, black))))


def merge(caller: Caller, duplicate: str, key: str) -> None:
    """Give a member the results and devices of their duplicate."""
    with access.writing(caller) as connection:
        me = access.organiser(connection, caller)
        gone, kept = (access.present_member(connection, each) for each in (duplicate, key))
        if gone == kept:
            raise ConflictError("same_member")
        live = Status.PENDING, Status.COUNTED
        if any(key in each.players for each in list_results(connection, live, duplicate)):
            raise ConflictError("not_duplicates")
        log(connection, Entry(LogKind.MERGED, me.id, members=(duplicate, key)))
        ladder.forget_ratings(connection, duplicate)
        members.close_links(connection, member=duplicate)
        members.move_references(connection, duplicate, key)
        members.change_member(connection, key, is_organiser=gone.is_organiser or kept.is_organiser)
        members.rename(connection, key, kept.name)


def _keep_an_organiser(connection: sa.Connection, without: str) -> None:
    if members.present_organisers(connection) == {without}:
        raise ConflictError("last_organiser")
