"""Knowing a match again, in whatever format it comes."""

import hashlib
from collections.abc import Iterator

from ..rules.ids import write_id
from ..rules.record import Record, RecordedGame
from ..rules.situation import Situation

TELLING_TURNS = 20  # two matches that share so many are not alike by chance


def match_digest(record: Record, turns: list[str]) -> str:
    """Of some of its first turns. A very short match could be played twice, so its names count."""
    names = sorted(map(str.casefold, record.players)) if len(turns) < TELLING_TURNS else ()
    return digest(record.rules, record.length, names, turns)


def turns_of(record: Record) -> list[str]:
    """What happened, in words that depend on neither format nor colours."""
    return [turn for game in record.games for turn in _game_turns(game)]


def _game_turns(game: RecordedGame) -> Iterator[str]:
    yield game.start.id
    for turn in range(len(game.plays) + 1):
        yield from (said.call.value for said in game.calls_at(turn))
        for play in game.plays[turn : turn + 1]:
            yield f"{play.roll} {write_id(play._result)}"
    if game.result:
        yield "over"


def game_digest(game: RecordedGame) -> str:
    start = Situation(game.start, game.last_roll, game.first_stakes, game.starter)
    return digest(start.xgid, game.score_after, *_game_turns(game))


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
