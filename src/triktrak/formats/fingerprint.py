"""Recognising a match again, in any format, and even after it has been corrected."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from ..rules.game import CubeCall
from ..rules.ids import write_id
from ..rules.internal import board_after
from ..rules.record import Record, RecordedGame
from ..rules.situation import Situation
from .history import history

DISTINCTIVE_TURNS = 20  # Two matches do not share so many turns by chance.
ROLLS_IN_A_KEY = 4
# Two records of one match have this share of the shorter one's pairs of turns in common.
# Two matches that only had the same dice share far fewer.
_SHARE_IN_COMMON = 0.7
_CORRECTED_TURNS = 2  # the most turns in which two records of a short match may differ
_LONGEST_CORRECTION = 3  # the most pairs of turns in a row that a correction may change


def match_digest(record: Record, turns: list[str]) -> str:
    """Return a hash of a match's turns.

    A very short match could be played twice by chance, so its players' names are hashed too.
    """
    names = sorted(map(str.casefold, record.players)) if len(turns) < DISTINCTIVE_TURNS else ()
    return digest(record.rules, record.length, names, turns)


def turns_of(record: Record) -> list[str]:
    """Return what happened, as texts that depend on neither the format nor the colours."""
    return [turn for game in record.games for turn in _game_turns(game)]


def _game_turns(game: RecordedGame) -> Iterator[str]:
    yield game.start.id
    for turn in range(len(game.plays) + 1):
        yield from (said.call.value for said in game.calls_at(turn))
        for play in game.plays[turn : turn + 1]:
            yield f"{play.roll} {write_id(board_after(play))}"
    if game.result:
        yield "over"


def game_digest(game: RecordedGame) -> str:
    start = Situation(game.start, game.last_roll, game.first_stakes, game.starter)
    edits = (Situation(edit.position, None, edit.stakes, edit.mover).xgid for edit in game.edits)
    return digest(start.xgid, game.score_after, *_game_turns(game), *edits)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def roll_keys(record: Record) -> tuple[str, str]:
    """Return a match's first rolls and its last.

    A longer or a corrected record of the same match shares at least one of the two.
    """
    rolls = _rolls(record)
    return " ".join(rolls[:ROLLS_IN_A_KEY]), " ".join(rolls[-ROLLS_IN_A_KEY:])


def is_same_match(one: Record, other: Record) -> bool:
    """Tell whether two records are of one match, though either may be cut short or faulty."""
    shorter, longer = sorted(map(written_turns, (one, other)), key=len)
    if one.rules != other.rules:
        return False
    if len(shorter) >= DISTINCTIVE_TURNS:
        common = Counter(pairwise(shorter)) & Counter(pairwise(longer))
        return common.total() >= _SHARE_IN_COMMON * len(shorter)
    names = [sorted(map(str.casefold, each.players)) for each in (one, other)]
    if names[0] != names[1] or one.games[0].start != other.games[0].start:
        return False
    if len(shorter) < ROLLS_IN_A_KEY and one.length != other.length:
        return False
    faults = sum(turn != same for turn, same in zip(shorter, longer, strict=False))
    return faults <= min(_CORRECTED_TURNS, len(shorter) // ROLLS_IN_A_KEY)


def only_corrects(record: Record, other: Record) -> bool:
    """Tell whether a record has all the turns of another, apart from scattered corrections."""
    pairs = set(pairwise(written_turns(record)))
    runs = groupby(pairwise(written_turns(other)), pairs.__contains__)
    return all(is_kept or len([*run]) <= _LONGEST_CORRECTION for is_kept, run in runs)


def written_turns(record: Record) -> list[str]:
    """Return the plays and calls as a score sheet has them, so one wrong play alters no other."""
    return [
        event.call.value if isinstance(event, CubeCall) else _written_play(game, event)
        for game in record.games
        for event, _ in history(game)
        if isinstance(event, CubeCall) or (isinstance(event, int) and event < len(game.plays))
    ]


def _written_play(game: RecordedGame, turn: int) -> str:
    play = game.plays[turn]
    return f"{play.roll} {play}".replace("*", "")


def _rolls(record: Record) -> list[str]:
    return [str(play.roll) for game in record.games for play in game.plays]


def holds_all_of(record: Record, other: Record) -> bool:
    """Tell whether a record is of the same match as another, and lacks nothing that it has."""
    comments = [{note.text for g in each.games for note in g.comments} for each in (record, other)]
    is_as_long = len(written_turns(record)) >= len(written_turns(other))
    is_alike = is_same_match(record, other) and only_corrects(record, other)
    has_forfeit = record.forfeit or not other.forfeit
    return is_alike and is_as_long and bool(has_forfeit) and comments[0] >= comments[1]
