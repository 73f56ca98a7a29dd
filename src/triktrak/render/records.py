"""Describing matches and their games, in words and as fields for JSON."""

from typing import Any

from ..engine.levels import LEVELS
from ..language import say
from ..rules.game import Colour
from ..rules.record import FileWarning, Record

BOT_LEVELS = {f"triktrak {level}": level for level in LEVELS}  # by a bot's name in a record


def spoken_name(name: str) -> str:
    """Return a player's name. That of our bot has its level in the current language."""
    return f"triktrak {say(f'level.{BOT_LEVELS[name]}')}" if name in BOT_LEVELS else name


def describe_record(record: Record) -> str:
    facts = {"rules": record.rules.title, "count": len(record.games)}
    kind = say("record.match", length=record.length) if record.length else say("record.money")
    summary = say("record.summary", kind=kind, score="-".join(map(str, record.score)), **facts)
    if not (forfeit := record.forfeit):
        return summary
    assert forfeit.winner
    sides = {"winner": forfeit.winner, "loser": forfeit.winner.other}
    names = {role: spoken_name(record.name(colour)) for role, colour in sides.items()}
    return f"{summary} {say(f'record.won_by_{forfeit.cause}', **names)}"


def describe_game(record: Record, number: int) -> str:
    game = record.games[number - 1]
    start = say("record.game", number=number, score="-".join(map(str, game.score)))
    if record.rules.rotation:
        start += f", {game.rules.title}"
    if not (result := game.result):
        return f"{start}: {say('record.unfinished')}"
    if not result.winner:
        return f"{start}: {say('record.drawn')}"
    how = "passed" if result.passed else "played" if result.ending else "resigned"
    how = f"by_{result.forfeit}" if result.forfeit else how
    name = spoken_name(record.name(result.winner))
    return f"{start}: {say(f'record.{how}', name=name, points=result.points)}"


def record_fields(record: Record) -> dict[str, Any]:
    winner, cause = record.result or (None, None)
    return {
        "rules": record.rules.name,
        "length": record.length,
        "games": len(record.games),
        "players": [record.name(colour) for colour in Colour],
        "score": record.score,
        "finished": not record.is_unfinished,
        "winner": winner and winner.value,
        "cause": cause and cause.value,
        "details": record.details,
        "warnings": [*map(warning_fields, record.warnings)],
    }


def warning_fields(warning: FileWarning) -> dict[str, Any]:
    return {
        "code": warning.code,
        "game": warning.game,
        "line": warning.line,
        "message": str(warning),
    }
