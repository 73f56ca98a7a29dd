"""Results of matches on real boards: entering, confirming and correcting them."""

from datetime import date, timedelta

import sqlalchemy as sa

from ...formats.json_record import read_json, write_json
from ...formats.match_files import read_records, write_record
from ...formats.replay import replay
from ...rules.errors import FileError, InvalidOptionError
from ...rules.record import Record
from ...series.errors import ConflictError
from ...store.club import results
from ...store.club.log import Entry, LogKind, log
from ...store.club.members import Member, load_member
from ...store.club.results import Facts, Result, Status
from ...store.club.tournaments import check_result
from ...store.errors import NotFoundError
from .. import limits
from ..core import Caller
from ..errors import BusyError, ForbiddenError
from . import access

EARLIEST_DAY = date(1900, 1, 1)


def enter(caller: Caller, facts: Facts, occurrence: int = 1) -> tuple[Result, bool]:
    """Enter a result, and tell whether that has changed anything.

    It is the day's first match with these facts, or a later `occurrence`. If that one has been
    entered already, it is not added again, and the other player's entering it confirms it.
    """
    with access.writing(caller) as connection:
        me = access.member(connection, caller)
        alike = results.results_like(connection, facts)
        if len(alike) < occurrence:
            return add(connection, caller, me, facts), True
        _require_part(me, facts)
        same = next((each for each in alike if may_confirm(me, each)), None)
        if same and same.id >= alike[occurrence - 1].id:
            return results.change_result(connection, same, facts, Status.COUNTED), True
        return alike[occurrence - 1], False


def add(connection: sa.Connection, caller: Caller, me: Member, facts: Facts) -> Result:
    """Add a result. An organiser's counts at once, and a player's awaits the other's word."""
    _require_part(me, facts)
    _check(caller, facts)
    for key in (facts.winner, facts.loser):
        access.present_member(connection, key)
    if not me.is_organiser:
        waiting = results.list_results(connection, [Status.PENDING], me.id)
        if sum(each.entered_by == me.id for each in waiting) >= limits.PENDING_RESULTS:
            raise BusyError("too_many_pending", limit=limits.PENDING_RESULTS)
    if caller.charge:
        caller.charge(limits.BYTES_OF_A_TABLE)
    state = Status.COUNTED if me.is_organiser else Status.PENDING
    return results.add_result(connection, facts, state, me.id)


def _require_part(me: Member, facts: Facts) -> None:
    if not (me.is_organiser or me.id in (facts.winner, facts.loser)):
        raise ForbiddenError("not_your_result")


def _check(caller: Caller, facts: Facts) -> None:
    if facts.winner == facts.loser:
        raise InvalidOptionError("same_member")
    # Somewhere it is already tomorrow.
    if not EARLIEST_DAY <= facts.day <= caller.service.clock.now().date() + timedelta(days=1):
        raise InvalidOptionError("bad_day", text=str(facts.day))


def may_confirm(me: Member, result: Result) -> bool:
    is_other_player = me.id in result.players and me.id != result.entered_by
    return result.state is Status.PENDING and (me.is_organiser or is_other_player)


def may_strike(me: Member, result: Result) -> bool:
    """Either player may reject a result until it counts. After that, only an organiser may."""
    is_open_to_me = result.state is Status.PENDING and me.id in result.players
    return result.state is not Status.STRUCK and (me.is_organiser or is_open_to_me)


def confirm(caller: Caller, key: int) -> None:
    with access.writing(caller) as connection:
        me, result = access.member(connection, caller), results.load_result(connection, key)
        _require_part(me, result.facts)
        if may_confirm(me, result):
            results.change_result(connection, result, result.facts, Status.COUNTED)
        elif result.state is Status.STRUCK:
            raise ConflictError("result_struck")
        elif result.state is Status.PENDING:
            raise ForbiddenError("own_entry")


def strike(caller: Caller, key: int) -> None:
    with access.writing(caller) as connection:
        me, result = access.member(connection, caller), results.load_result(connection, key)
        _require_part(me, result.facts)
        if result.state is Status.COUNTED:
            access.organiser(connection, caller)
        amend(connection, me, result, result.facts, Status.STRUCK)


def correct(caller: Caller, key: int, facts: Facts) -> None:
    """Make a result say something else, and count. This also brings back one that was struck."""
    with access.writing(caller) as connection:
        me, result = access.organiser(connection, caller), results.load_result(connection, key)
        _check(caller, facts)
        for member in (facts.winner, facts.loser):
            load_member(connection, member)
        amend(connection, me, result, facts, Status.COUNTED)


def amend(
    connection: sa.Connection, me: Member, old: Result, facts: Facts, state: Status
) -> Result:
    """Correct a result or strike it out, and log that. The caller has checked the right to."""
    if state is Status.STRUCK and old.state is not state:
        kind = LogKind.REJECTED if old.state is Status.PENDING else LogKind.STRUCK
        log(connection, Entry(kind, me.id, before=old.facts))
    elif facts != old.facts:
        log(connection, Entry(LogKind.CORRECTED, me.id, old.facts, facts))
    elif old.state is Status.STRUCK and old.state is not state:
        log(connection, Entry(LogKind.REINSTATED, me.id, after=facts))
    check_result(connection, new := results.change_result(connection, old, facts, state))
    return new


def attach_record(caller: Caller, key: int, content: bytes) -> None:
    """Keep a match file with a result. Only an organiser may replace one."""
    with access.reading(caller) as connection:
        result = _open_for_a_record(connection, caller, key)
    if len(found := read_records(content)) != 1 or found[0].is_position:
        raise FileError("not_one_match")
    _check_fit(found[0], result.facts)
    text = write_json(found[0])
    if caller.charge:
        caller.charge(len(text))
    with access.writing(caller) as connection:
        _open_for_a_record(connection, caller, key)
        results.save_record(connection, key, text)


def _open_for_a_record(connection: sa.Connection, caller: Caller, key: int) -> Result:
    me, result = access.member(connection, caller), results.load_result(connection, key)
    _require_part(me, result.facts)
    if results.with_records(connection, [key]):
        access.organiser(connection, caller)
    return result


def _check_fit(record: Record, facts: Facts) -> None:
    if record.length and record.length != facts.length:
        raise FileError("record_of_other_length", file=record.length, result=facts.length)


def read_record(caller: Caller, key: int, extension: str) -> bytes:
    with access.reading(caller) as connection:
        access.member(connection, caller)
        if not (text := results.load_record(connection, key)):
            raise NotFoundError("no_such_match")
    return write_record(replay(read_json(text)), extension).encode()
