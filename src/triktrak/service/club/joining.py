"""Founding a club, and the links by which people come into it."""

from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from ...club.names import checked_name, name_key
from ...series.errors import ConflictError
from ...series.setup import LOCAL_PLAYER
from ...store.club import members
from ...store.club.log import Entry, LogKind, log
from ...store.club.members import Club, Link, LinkKind, Member
from ...store.database import Database, stamp_of
from ...store.errors import NotFoundError
from ...store.players import add_device, enrol, revoke_devices
from .. import limits
from ..clock import Clock
from ..core import Caller
from ..errors import ForbiddenError
from ..players import device_of, new_secret
from . import access

LINK_LASTS = timedelta(days=14)


class NewLink(NamedTuple):
    secret: str
    expires: datetime


class Offer(NamedTuple):
    """What a link leads to."""

    club: Club
    kind: LinkKind
    member: Member | None  # whose personal link it is
    own: Member | None  # the member that the caller already is


def found_club(database: Database, name: str | None, renews_link: bool) -> str | None:
    """Found a club if it is named and there is none. Return a link if it needs an organiser."""
    with database.writing() as connection:
        if not members.load_club(connection):
            if name is None:
                return None
            members.save_club(connection, Club(checked_name(name)))
        if members.present_organisers(connection) and not renews_link:
            return None
        members.close_links(connection, kind=LinkKind.ORGANISER)
        return _new_link(connection, Clock(), LinkKind.ORGANISER).secret


def invite(caller: Caller) -> NewLink:
    """Return a link by which anybody can join. Earlier ones go on working."""
    with access.writing(caller) as connection:
        access.organiser(connection, caller)
        _charge(caller)
        return _new_link(connection, caller.service.clock, LinkKind.INVITATION)


def close_invitations(caller: Caller) -> None:
    with access.writing(caller) as connection:
        access.organiser(connection, caller)
        members.close_links(connection, kind=LinkKind.INVITATION)


def personal_link(caller: Caller, key: str) -> NewLink:
    """Return a link that makes one device a member's, in place of any that they had."""
    with access.writing(caller) as connection:
        access.organiser(connection, caller)
        access.present_member(connection, key)
        members.close_links(connection, member=key)
        return _new_link(connection, caller.service.clock, LinkKind.PERSONAL, key)


def _new_link(
    connection: sa.Connection, clock: Clock, kind: LinkKind, member: str | None = None
) -> NewLink:
    link = NewLink(new_secret(), clock.now() + LINK_LASTS)
    members.add_link(connection, Link(device_of(link.secret), kind, member), stamp_of(link.expires))
    return link


def read_link(caller: Caller, secret: str) -> Offer:
    with access.reading(caller) as connection:
        return _offer(connection, caller, secret)


def _offer(connection: sa.Connection, caller: Caller, secret: str) -> Offer:
    now = stamp_of(caller.service.clock.now())
    if not (link := members.find_link(connection, device_of(secret), now)):
        raise NotFoundError("no_such_invitation")
    member = members.load_member(connection, link.member) if link.member else None
    own = members.member_of(connection, caller.player)
    if own and not own.is_active and link.kind is LinkKind.INVITATION:
        raise ForbiddenError("removed_from_club")
    me = members.present_member_of(connection, caller.player)
    return Offer(access.the_club(connection), link.kind, member, me)


def join(caller: Caller, secret: str, name: str) -> str | None:
    """Follow a link. Return the secret that this device must now hold, if it needs a new one."""
    if not caller.player:
        raise ForbiddenError("no_secret")
    with access.writing(caller) as connection:
        _, kind, member, own = _offer(connection, caller, secret)
        if member and own:
            if own.id == member.id:
                return None
            raise ConflictError("already_a_member", name=own.name)
        if kind is not LinkKind.INVITATION:
            members.close_links(connection, id=device_of(secret))
        if kind is LinkKind.ORGANISER:
            # Whoever runs the server may be anybody, such as a name from the old spreadsheet.
            key = members.members_by_name(connection).get(name_key(name))
            member = own or (access.present_member(connection, key) if key else None)
        member = member or own or add_member(connection, caller, name)
        if kind is LinkKind.ORGANISER:
            members.change_member(connection, member.id, is_organiser=True)
        return None if own else _give_device(connection, caller, member)


def add_member(connection: sa.Connection, caller: Caller, name: str) -> Member:
    members.check_room(connection, 1)
    _charge(caller)
    return members.add_member(connection, checked_name(name))


def _give_device(connection: sa.Connection, caller: Caller, member: Member) -> str | None:
    """Make the caller a member. One who had a player gets it back, with its games."""
    earlier = members.players_of(connection, member.id)
    if earlier:
        log(connection, Entry(LogKind.RESTORED, member.id, members=(member.id,)))
    # No organiser may hand out the server's owner, whose backups hold the seeds of games.
    lost = [player for player in earlier if player not in (LOCAL_PLAYER, caller.player)]
    for player in lost:
        revoke_devices(connection, player)
    if lost:
        add_device(connection, lost[0], device_of(secret := new_secret()))
        return secret
    enrol(caller.service.store.database, connection, caller.player)
    members.attach_player(connection, member, caller.player)
    return None


def _charge(caller: Caller) -> None:
    if caller.charge:
        caller.charge(limits.BYTES_OF_A_TABLE)
