"""The club itself, its members, and the links that let them in.

Each function takes an open connection, so that the service can check and change in one transaction.
"""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

import sqlalchemy as sa

from ...club.names import name_key
from ...rules.errors import InvalidOptionError
from ...series.errors import ConflictError
from ...series.setup import new_id
from ..database import now
from ..errors import NotFoundError
from ..players import IS_IN_USE
from ..schema import devices, metadata, players
from .schema import club, club_links, member_names, member_players, members

MOST_MEMBERS = 10_000


class Club(NamedTuple):
    name: str
    is_public: bool = False


class Membership(StrEnum):
    ACTIVE = "active"
    REMOVED = "removed"
    LEFT = "left"
    MERGED = "merged"


class Member(NamedTuple):
    id: str
    name: str  # empty for one who has left
    state: Membership = Membership.ACTIVE
    is_organiser: bool = False
    shows_pr: bool = False

    @property
    def is_active(self) -> bool:
        return self.state is Membership.ACTIVE


class LinkKind(StrEnum):
    INVITATION = "invitation"  # for any number of new members
    PERSONAL = "personal"  # for one device of one member
    ORGANISER = "organiser"  # for one organiser, from whoever runs the server


class Link(NamedTuple):
    id: str
    kind: LinkKind
    member: str | None


_COLUMNS = [members.c[field] for field in Member._fields]
_MEMBERS = sa.select(*_COLUMNS)
_OF_A_PLAYER = _MEMBERS.join_from(members, member_players).where(
    member_players.c.player == sa.bindparam("player")
)
_HAS_A_DEVICE = sa.exists().where(
    member_players.c.member == members.c.id,
    member_players.c.player == devices.c.player,
    IS_IN_USE,
)


def load_club(connection: sa.Connection) -> Club | None:
    row = connection.execute(sa.select(club.c.name, club.c.is_public)).first()
    return Club(*row) if row else None


def save_club(connection: sa.Connection, terms: Club) -> None:
    if not connection.execute(club.update(), terms._asdict()).rowcount:
        connection.execute(club.insert(), {"id": 1, **terms._asdict()})


def _member(row: Sequence[Any]) -> Member:
    return Member(row[0], row[1], Membership(row[2]), row[3], row[4])


def load_members(connection: sa.Connection, keys: Collection[str]) -> dict[str, Member]:
    rows = connection.execute(_MEMBERS.where(members.c.id.in_(keys)))
    return {row.id: _member(row) for row in rows}


def load_member(connection: sa.Connection, key: str) -> Member:
    member = load_members(connection, [key]).get(key)
    if not member or member.state is Membership.MERGED:
        raise NotFoundError("no_such_member")
    return member


def member_of(connection: sa.Connection, player: str) -> Member | None:
    """Return the member that a player is, even one who has been removed."""
    row = connection.execute(_OF_A_PLAYER, {"player": player}).first()
    return _member(row) if row else None


def present_member_of(connection: sa.Connection, player: str) -> Member | None:
    found = member_of(connection, player)
    return found if found and found.is_active else None


def players_of(connection: sa.Connection, key: str) -> list[str]:
    """List a member's players, the latest first."""
    query = sa.select(member_players.c.player).filter_by(member=key)
    return [*connection.scalars(query.order_by(member_players.c.time.desc()))]


def list_members(
    connection: sa.Connection, states: Collection[Membership], text: str, offset: int, limit: int
) -> list[tuple[Member, bool]]:
    """List by name the members whose names hold a text, each with whether they have a device."""
    query = sa.select(*_COLUMNS, _HAS_A_DEVICE).where(members.c.state.in_(states))
    if key := name_key(text):
        query = query.where(members.c.key.contains(key, autoescape=True))
    rows = connection.execute(query.order_by(members.c.key).offset(offset).limit(limit))
    return [(_member(row), bool(row[-1])) for row in rows]


def count_members(connection: sa.Connection) -> int:
    query = sa.select(sa.func.count()).where(members.c.state == Membership.ACTIVE)
    return connection.scalar(query) or 0


def check_room(connection: sa.Connection, newcomers: int) -> None:
    if count_members(connection) + newcomers > MOST_MEMBERS:
        raise InvalidOptionError("club_full", limit=MOST_MEMBERS)


def has_device(connection: sa.Connection, key: str) -> bool:
    return bool(connection.scalar(sa.select(members.c.id).filter_by(id=key).where(_HAS_A_DEVICE)))


def present_organisers(connection: sa.Connection) -> set[str]:
    """Return the IDs of the organisers who have a device."""
    query = sa.select(members.c.id).filter_by(is_organiser=True, state=Membership.ACTIVE)
    return {*connection.scalars(query.where(_HAS_A_DEVICE))}


def members_by_name(connection: sa.Connection) -> dict[str, str]:
    """Return the member's ID for the key of each name, earlier names included."""
    return {row.key: row.member for row in connection.execute(member_names.select())}


def add_member(connection: sa.Connection, name: str, is_organiser: bool = False) -> Member:
    member = Member(new_id(), name, is_organiser=is_organiser)
    _check_free(connection, name, member.id)
    connection.execute(members.insert(), {**member._asdict(), "key": name_key(name)})
    _note_name(connection, name, member.id)
    return member


def rename(connection: sa.Connection, key: str, name: str) -> None:
    _check_free(connection, name, key)
    change_member(connection, key, name=name)
    _note_name(connection, name, key)
    _name_players(connection, key, name)


def _name_players(connection: sa.Connection, key: str, name: str | None) -> None:
    theirs = players.c.id.in_(players_of(connection, key))
    connection.execute(players.update().where(theirs), {"name": name})


def _check_free(connection: sa.Connection, name: str, key: str) -> None:
    others = sa.select(members.c.name).filter_by(key=name_key(name), merged_into=None)
    if taken := connection.scalar(others.where(members.c.id != key)):
        raise ConflictError("name_taken", name=taken)


def _note_name(connection: sa.Connection, name: str, key: str) -> None:
    connection.execute(member_names.delete().filter_by(key=name_key(name)))
    connection.execute(member_names.insert(), {"key": name_key(name), "member": key})


def change_member(connection: sa.Connection, key: str, **fields: object) -> None:
    if isinstance(name := fields.get("name"), str):
        fields["key"] = name_key(name)
    connection.execute(members.update().filter_by(id=key), fields)


def attach_player(connection: sa.Connection, member: Member, player: str) -> None:
    """Make a stored player this member, and no longer any other."""
    connection.execute(member_players.delete().filter_by(player=player))
    row = {"player": player, "member": member.id, "time": now()}
    connection.execute(member_players.insert(), row)
    connection.execute(players.update().filter_by(id=player), {"name": member.name})


def forget_member(connection: sa.Connection, key: str) -> None:
    """Erase a member's names, and all that ties them to a player."""
    _name_players(connection, key, None)
    for table in (member_names, member_players, club_links):
        connection.execute(table.delete().filter_by(member=key))
    _note_name(connection, stand_in(key), key)
    connection.execute(members.update().filter_by(merged_into=key), {"name": "", "key": ""})
    change_member(
        connection, key, name="", state=Membership.LEFT, is_organiser=False, shows_pr=False
    )


def stand_in(key: str) -> str:
    """Return what a spreadsheet calls a member who has left."""
    return f"#{key[:8]}"


def move_references(connection: sa.Connection, old: str, new: str) -> None:
    """Give one member all that is another's. Raise a ConflictError if both cannot be one."""
    try:
        for table in metadata.tables.values():
            for column in (each for each in table.columns if each.references(members.c.id)):
                connection.execute(table.update().where(column == old).values({column: new}))
    except sa.exc.IntegrityError as error:
        raise ConflictError("not_duplicates") from error
    change_member(connection, old, state=Membership.MERGED, merged_into=new, is_organiser=False)


def add_link(connection: sa.Connection, link: Link, expires: int) -> None:
    connection.execute(club_links.insert(), {**link._asdict(), "expires": expires})


def find_link(connection: sa.Connection, key: str, moment: int) -> Link | None:
    query = club_links.select().filter_by(id=key).where(club_links.c.expires > moment)
    row = connection.execute(query).first()
    return Link(row.id, LinkKind(row.kind), row.member) if row else None


def close_links(connection: sa.Connection, **which: str) -> None:
    connection.execute(club_links.delete().filter_by(**which))
