"""Moving results between the club and a spreadsheet."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import sqlalchemy as sa

from ...club.names import name_key
from ...club.spreadsheet import Line
from ...rules.errors import FileError
from .log import Entry, LogKind, log
from .members import add_member, check_room, members_by_name, stand_in
from .results import Facts, Result, Status, add_lines, all_results, note_lines
from .schema import members


class Imported(NamedTuple):
    added: int
    already_there: int
    new_members: list[str]  # their names


def import_lines(connection: sa.Connection, lines: Sequence[Line], actor: str | None) -> Imported:
    """Add the results that the club lacks, and the members whom they name.

    A line that was imported before is known by its digest, even if its result has since been
    corrected. Any other may be a result that the club has from elsewhere. Each stored result
    stands for one line at most, so two like matches on one day stay two.
    """
    digests, stored = [*_digests(lines)], [*all_results(connection)]
    known, in_file = {each.line for each in stored}, set(digests)
    unclaimed = defaultdict[Facts, list[Result]](list)
    for result in stored:
        if result.line not in in_file and result.state is not Status.STRUCK:
            unclaimed[result.facts].append(result)
    by_name, new_members = members_by_name(connection), []
    fresh = [
        (line, digest) for line, digest in zip(lines, digests, strict=True) if digest not in known
    ]
    keys = {
        name: name_key(name) for name in {n for line, _ in fresh for n in (line.winner, line.loser)}
    }
    check_room(connection, len({*keys.values()} - by_name.keys()))

    def member(name: str) -> str:
        if (key := keys[name]) not in by_name:
            by_name[key] = add_member(connection, name).id
            new_members.append(name)
        return by_name[key]

    new, claimed = [], {}
    for line, digest in fresh:
        facts = Facts(line.day, member(line.winner), member(line.loser), line.length, line.rules)
        if facts.winner == facts.loser:
            raise FileError("one_member_twice", row=line.row, first=line.winner, second=line.loser)
        if not unclaimed.get(facts):
            new.append((facts, digest))
        elif not (same := unclaimed[facts].pop()).line:
            claimed[same.id] = digest
    note_lines(connection, claimed)
    add_lines(connection, new, actor)
    if new:
        log(connection, Entry(LogKind.IMPORTED, actor, results=len(new)))
    return Imported(len(new), len(lines) - len(new), new_members)


def _digests(lines: Iterable[Line]) -> Iterator[str]:
    seen, key_of = Counter[str](), cache(name_key)
    for line in lines:
        names = key_of(line.winner), key_of(line.loser)
        seen[text := json.dumps([str(line.day), *names, line.length, line.rules])] += 1
        yield hashlib.sha256(f"{text}{seen[text]}".encode()).hexdigest()[:32]


def export_lines(connection: sa.Connection, member: str | None = None) -> list[Line]:
    """List the results that count, or those of one member, in the order of their rating."""
    rows = connection.execute(sa.select(*members.c["id", "name"]))
    names = {key: name or stand_in(key) for key, name in rows}
    counted = (
        each.facts
        for each in all_results(connection)
        if each.state is Status.COUNTED and member in (None, *each.players)
    )
    return [
        Line(day, names[winner], names[loser], length, rules, row)
        for row, (day, winner, loser, length, rules) in enumerate(counted, 2)
    ]
