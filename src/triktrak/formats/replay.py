"""Replaying a transcript by the rules, to make a record of as much as can be followed."""

from dataclasses import replace
from itertools import zip_longest

from ..rules.cube import Cube
from ..rules.errors import FileError
from ..rules.game import Call, Colour
from ..rules.match import LONGEST_MATCH, Match
from ..rules.position import Position
from ..rules.record import DETAILS, FileWarning, Record, RecordedGame
from ..rules.stakes import Stakes
from .dates import read_date
from .game_replay import GameReplay, first_mover
from .results import with_result
from .text import label
from .transcript import CallEntry, GameTranscript, SetUpEntry, Transcript
from .turns import position_of

_MOST_WARNINGS = 200


def replay(transcript: Transcript) -> Record:
    if not 0 <= transcript.length <= LONGEST_MATCH:
        raise FileError("bad_length", text=transcript.length, limit=LONGEST_MATCH)
    notes = transcript.games
    while notes[1:] and not (notes[-1].entries or notes[-1].start or _has_result(notes[-1])):
        notes = notes[:-1]  # The last game was begun, but not played.
    games: list[RecordedGame] = []
    warnings = list(transcript.warnings)
    for number, (game, following) in enumerate(zip_longest(notes, notes[1:]), 1):
        player = GameReplay(opening_of(transcript, game, games), number, warnings)
        if games and player.game.score != games[-1].score_after:
            scores = (_written(score) for score in (player.game.score, games[-1].score_after))
            player.warn(
                "other_score", game.line, **dict(zip(("stated", "real"), scores, strict=True))
            )
        if transcript.length and not player.game.first_stakes.match:
            player.warn("after_the_end", game.line)
        if following and game.forfeit:
            player.warn("other_result", game.result_line)
            game.forfeit = None
        games.append(player.run(game, following, transcript))
    if not any(g.plays or g.calls or g.result or g.last_roll or g.is_set_up for g in games):
        raise FileError("no_plays")
    details = {name: label(transcript.details.get(name, "")) for name in DETAILS}
    details["date"], fault = read_date(details["date"])
    warnings += filter(None, [fault])
    record = Record(
        transcript.rules,
        transcript.length,
        (label(transcript.players[0]), label(transcript.players[1])),
        tuple(games),
        {name: text for name, text in details.items() if text},
        dice=transcript.dice,
        unread=tuple(transcript.unread),
    )
    record = with_result(record, transcript.result, warnings)
    warnings.sort(key=lambda warning: (warning.game or 0, warning.line or 0))
    if len(warnings) > _MOST_WARNINGS:
        more = {"count": len(warnings) - _MOST_WARNINGS}
        warnings[_MOST_WARNINGS:] = [FileWarning("more", None, None, more)]
    if record.is_unfinished and not games[0].is_set_up:
        warnings.append(FileWarning("unfinished", None, None, {"score": _written(record.score)}))
    return replace(record, warnings=tuple(warnings))


def _has_result(notes: GameTranscript) -> bool:
    return bool(notes.points or notes.forfeit)


def _written(score: tuple[int, int]) -> str:
    return "-".join(map(str, score))


def opening_of(
    transcript: Transcript, notes: GameTranscript, earlier: list[RecordedGame]
) -> RecordedGame:
    score = notes.score or (earlier[-1].score_after if earlier else (0, 0))
    rules = transcript.rules.of_game(len(earlier) + 1)
    starter, usual = notes.starter or first_mover(notes), Position.start(rules)
    match, cube = _match(transcript, notes, score, earlier), transcript.cube
    if cube:
        value, owner = notes.cube
        cube = replace(cube, jacoby=False, beavers=False) if transcript.length else cube
        is_set = any(isinstance(entry, SetUpEntry) and entry.cube for entry in notes.entries)
        if not transcript.length and value == 1 and not is_set:
            value = _value_after_automatic_doubles(notes)
        cube = _placed(cube, value, owner)
    stakes = Stakes(cube, match)
    return RecordedGame(
        position_of(notes.start, starter, rules) if notes.start else usual,
        starter,
        stakes if starter is Colour.WHITE else stakes.swapped(),
        is_set_up=bool(notes.start),
        automatic_from=notes.automatic_from,
        score=score,
    )


def _placed(cube: Cube, value: int, owner: Colour | None) -> Cube:
    """Return the cube with this value and owner, seen by White."""
    if owner is None:
        return replace(cube, value=value)
    return replace(cube, value=value, owner="on_roll" if owner is Colour.WHITE else "opponent")


def _value_after_automatic_doubles(notes: GameTranscript) -> int:
    """Return the cube's value at the start of a game for money.

    Opening dice that tie may have turned the cube, and only the first double's value shows that.
    """
    offered = next((entry.value for entry in notes.entries if isinstance(entry, CallEntry)), None)
    return offered // 2 if offered in (4, 8, 16, 32, 64) else 1


def _match(
    transcript: Transcript,
    notes: GameTranscript,
    score: tuple[int, int],
    earlier: list[RecordedGame],
) -> Match | None:
    """Return the match at the start of a game, seen by White, or None if it is for money."""
    if max(score) >= transcript.length:
        return None
    match = Match(transcript.length, score)
    if match.needs.count(1) != 1 or not transcript.has_crawford_rule:
        return match
    if notes.is_crawford is not None:
        return replace(match, crawford=notes.is_crawford)
    if earlier:
        return replace(match, crawford=max(earlier[-1].score) < match.length - 1)
    has_double = any(isinstance(e, CallEntry) and e.call is Call.DOUBLE for e in notes.entries)
    return replace(match, crawford=not has_double)
