"""Who may read the club, and who may change it.

A right is checked in the transaction that uses it, so that nobody acts after being removed.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from ...series.errors import ConflictError
from ...store.club.ladder import bring_up_to_date
from ...store.club.members import Club, Member, load_club, load_member, member_of, present_member_of
from ...store.errors import NotFoundError
from ..core import Caller
from ..errors import ForbiddenError


@contextmanager
def reading(caller: Caller) -> Iterator[sa.Connection]:
    """Open a view of the club, in which the ratings are up to date."""
    bring_up_to_date(database := caller.service.store.database)
    with database.reading() as connection:
        yield connection


@contextmanager
def writing(caller: Caller) -> Iterator[sa.Connection]:
    """Open a transaction that no other change of the club overlaps."""
    with caller.service.store.database.writing() as connection:
        yield connection


def the_club(connection: sa.Connection) -> Club:
    if not (club := load_club(connection)):
        raise NotFoundError("no_such_club")
    return club


def reader(connection: sa.Connection, caller: Caller) -> Member | None:
    """Return the caller as a member. Anybody else is None in a public club, and else refused."""
    if the_club(connection).is_public:
        return present_member_of(connection, caller.player)
    return member(connection, caller)


def member(connection: sa.Connection, caller: Caller) -> Member:
    if not (found := past_or_present(connection, caller)).is_active:
        raise ForbiddenError("removed_from_club")
    return found


def past_or_present(connection: sa.Connection, caller: Caller) -> Member:
    """Return the caller as a member. One who was removed may still take their data and leave."""
    if not (found := member_of(connection, caller.player)):
        the_club(connection)
        raise ForbiddenError("members_only")
    return found


def organiser(connection: sa.Connection, caller: Caller) -> Member:
    if not (found := member(connection, caller)).is_organiser:
        raise ForbiddenError("organisers_only")
    return found


def present_member(connection: sa.Connection, key: str) -> Member:
    """Return a member who is being named for something new. Raise if they have gone."""
    if not (found := load_member(connection, key)).is_active:
        raise ConflictError("member_has_gone")
    return found
