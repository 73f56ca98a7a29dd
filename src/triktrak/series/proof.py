"""Checking a record's rolls against the seed that it reveals."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..language import say
from ..rules.errors import FileError, InvalidOptionError, excerpt
from ..rules.game import Colour
from ..rules.record import Record
from .dice import Dice


class Finding(NamedTuple):
    code: str
    values: dict[str, Any]

    def __str__(self) -> str:
        return say(f"verify.{self.code}", **self.values)


class Proof(NamedTuple):
    rolls: int  # how many were checked
    mismatches: list[Finding]
    unproved: list[Finding]  # what the record says, and no dice could show


def check_dice(record: Record, seal: str | None = None, salt: str | None = None) -> Proof:
    """Check every roll of a record. `seal` and `salt` are what a player noted before the game."""
    if not record.dice:
        raise FileError("no_opened_dice")
    if seal is not None and not re.fullmatch(r"\s*[0-9a-fA-F]{64}\s*", seal):
        raise InvalidOptionError("bad_seal", text=excerpt(seal))
    dice = Dice(record.dice.seed, record.dice.salts)
    seals = {each.strip().lower() for each in (record.dice.seal, seal) if each is not None}
    findings = [*_findings(record, dice)]
    mismatches = [Finding("seal", {})] * (seals != {dice.seal}) + [*filter(None, findings)]
    if salt is not None and salt.strip().lower() not in dice.salts:
        mismatches.append(Finding("salt", {}))
    if not record.games[0].is_set_up and any(record.games[0].score):
        mismatches.append(Finding("head_start", {}))
    if not record.games[-1].result:
        mismatches.append(Finding("unfinished", {}))
    # If a roll was changed and its play was not, reading the record has given a warning.
    mismatches += [
        Finding("odd", {"warning": str(warning)})
        for warning in record.warnings
        if warning.code != "unfinished"
    ]
    return Proof(len(findings), mismatches, [*_unproved(record)])


def _unproved(record: Record) -> Iterator[Finding]:
    """Yield what the record claims and the dice cannot prove.

    Only a game that was played out proves its winner. Any other could have been cut short.
    """
    for number, game in enumerate(record.games, 1):
        if (result := game.result) and result.winner and not (result.ending or result.forfeit):
            facts = {"name": record.name(result.winner), "turns": len(game.plays)}
            yield Finding("unproved_result", {"game": number, **facts})
        if game.is_set_up:
            yield Finding("unproved_start", {"game": number})
    if (forfeit := record.forfeit) and forfeit.winner:
        yield Finding("unproved_forfeit", {"name": record.name(forfeit.winner)})
    if not record.reaches_length:
        yield Finding("unproved_end", {"game": len(record.games)})
    yield Finding("unproved_names", {colour.value: record.name(colour) for colour in Colour})


def _findings(record: Record, dice: Dice) -> Iterator[Finding | None]:
    for number, game in enumerate(record.games, 1):
        earlier = record.games[number - 2] if number > 1 else None
        is_given = game.is_set_up and not earlier  # its first roll may have come with the position
        if not is_given and (game.is_set_up or game.starter is not dice.starter(number, earlier)):
            yield Finding("starter", {"game": number})
        if game.edits:
            yield Finding("edited", {"game": number})
        for turn in range(is_given, len(game.plays)):
            shown, due = game.plays[turn].roll, dice.roll_in(game, number, turn, earlier)
            values = {"game": number, "turn": turn + 1, "shown": shown.spoken, "due": due.spoken}
            yield None if shown == due else Finding("roll", values)
