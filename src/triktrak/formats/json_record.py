"""Our own record, in JSON. It holds all of a match, under any rules: see `docs/files.md`."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from ..rules.cube import Cube
from ..rules.errors import FileError, excerpt
from ..rules.game import Call, Cause, Colour, Result, SeriesResult
from ..rules.internal import cube_options, position_after, unturned
from ..rules.position import Position
from ..rules.record import DETAILS, Edit, IllegalPlay, OpenedDice, Record, RecordedGame
from ..rules.roll import Roll
from ..rules.ruleset import Ruleset
from ..rules.variants import find_ruleset
from .history import game_comment, history
from .limits import DEEPEST_BRACKETS, LimitCounter
from .transcript import CallEntry, CommentEntry, GameTranscript, RollEntry, SetUpEntry, Transcript

FORMAT, VERSION = "triktrak match", 1

Kind = TypeVar("Kind")
_NEEDED: Any = object()


def write_json(record: Record) -> str:
    cube = record.games[0].first_stakes.cube
    document = {
        "format": FORMAT,
        "version": VERSION,
        "rules": record.rules.name,
        "length": record.length,
        "players": record.players,
        "details": record.details,
        "cube": cube and cube_options(cube),
        **({"dice": record.dice._asdict()} if record.dice else {}),
        **({"result": _result_fields(record.result)} if record.result else {}),
        "games": [_game_fields(game) for game in record.games],
    }
    text = json.dumps(document, ensure_ascii=False, indent=1)
    # Each turn goes on one line, which is easier to read than a line for each field.
    return re.sub(r"\n {5,}|\n {4}(?=\})", " ", text) + "\n"


def _result_fields(result: SeriesResult) -> dict[str, Any]:
    return {"winner": result.winner and result.winner.value, "cause": result.cause.value}


def _game_fields(game: RecordedGame) -> dict[str, Any]:
    cube, match, result = game.first_stakes.cube, game.first_stakes.match, game.result
    fields: dict[str, Any] = {"score": game.score, "starter": game.starter.value}
    if match and match.crawford:
        fields["crawford"] = True
    if game.is_set_up:
        fields["start"] = game.start.id
    if cube and cube != unturned(cube):
        fields["cube"] = _cube_fields(cube, game.starter)
    if comment := game_comment(game):
        fields["comment"] = comment
    if game.automatic_from is not None:
        fields["automatic_from"] = game.automatic_from
    return fields | {"turns": list(_turn_fields(game)), "result": result and _game_result(result)}


def _game_result(result: Result) -> dict[str, Any]:
    fields = {"winner": result.winner and result.winner.value, "points": result.points}
    return fields | ({"forfeit": result.forfeit.value} if result.forfeit else {})


def _cube_fields(cube: Cube, mover: Colour) -> dict[str, Any]:
    owner = mover.owner_of(cube)
    return {"value": cube.value, "owner": owner and owner.value}


def _turn_fields(game: RecordedGame) -> Iterator[dict[str, Any]]:
    for event, comment in history(game):
        fields: dict[str, Any]
        if isinstance(event, Edit):
            fields = {"player": event.mover.value, "set_up": event.position.id}
            if cube := event.stakes.cube:
                fields["cube"] = _cube_fields(cube, event.mover)
        elif isinstance(event, int):
            fields = {"player": game.mover_at(event).value} | _roll_fields(game, event)
        else:
            fields = {"player": event.colour.value, "call": event.call.value}
        yield fields | ({"comment": comment} if comment else {})


def _roll_fields(game: RecordedGame, turn: int) -> dict[str, str]:
    if turn == len(game.plays):
        return {"roll": str(game.last_roll)}
    play = game.plays[turn]
    stood = {"leaves": position_after(play).id} if type(play) is IllegalPlay else {}
    return {"roll": str(play.roll), "play": str(play)} | stood


def read_json(text: str, counter: LimitCounter | None = None) -> Transcript:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        if FORMAT not in text[:1000]:
            raise FileError("foreign_match_file") from error
        raise FileError("bad_json", line=error.lineno, reason=error.msg) from error
    except RecursionError as error:
        raise FileError("nested_too_deeply", limit=DEEPEST_BRACKETS) from error
    except ValueError as error:  # a number too long to read
        raise FileError("foreign_match_file") from error
    if not isinstance(document, dict):
        raise FileError("foreign_match_file")
    if document.get("format") != FORMAT:
        if not {"games", "players", "rules"} <= document.keys():
            raise FileError("foreign_match_file")
        raise FileError("bad_field", name="format", text=excerpt(document.get("format")))
    if _get(document, "version", int) != VERSION:
        raise FileError("newer_record")
    details, cube = _get(document, "details", dict, {}), _get(document, "cube", dict, None)
    transcript = Transcript(
        find_ruleset(_get(document, "rules", str)),
        _get(document, "length", int),
        _pair(document, "players", str),
        None if cube is None else _cube(cube),
        details={name: _get(details, name, str, "") for name in DETAILS},
        is_our_record=True,
    )
    if (dice := _get(document, "dice", dict, None)) is not None:
        salts = tuple(_get({"salts": salt}, "salts", str) for salt in _get(dice, "salts", list))
        transcript.dice = OpenedDice(_get(dice, "seal", str), _get(dice, "seed", str), salts)
    if (result := _get(document, "result", dict, None)) is not None:
        transcript.result = _series_result(result)
    counter = counter or LimitCounter()
    for number, game in enumerate(_get(document, "games", list), 1):
        transcript.games.append(_game_transcript(game, transcript.rules.of_game(number), counter))
    return transcript


def _series_result(fields: dict[str, Any]) -> SeriesResult:
    cause = _one_of(fields, "cause", Cause)
    is_level = cause is Cause.SCORE and fields.get("winner") is None
    return SeriesResult(None if is_level else _one_of(fields, "winner", Colour), cause)


def _cube(fields: object) -> Cube:
    jacoby, beavers = (_get(fields, name, bool, False) for name in ("jacoby", "beavers"))
    limit, raccoons = _get(fields, "limit", int, None), _get(fields, "raccoons", bool, True)
    return Cube(jacoby=jacoby, beavers=beavers, limit=limit, raccoons=raccoons)


def _placed_cube(fields: dict[str, Any]) -> tuple[int, Colour | None]:
    owner = _one_of(fields, "owner", Colour) if fields.get("owner") else None
    return _get(fields, "value", int), owner


def _comments_of(fields: object) -> list[CommentEntry]:
    return [CommentEntry(text)] if (text := _get(fields, "comment", str, "")) else []


def _get(fields: object, name: str, kind: type[Kind], usual: Any = _NEEDED) -> Kind:
    value = fields.get(name) if isinstance(fields, dict) else fields
    if value is None and usual is not _NEEDED:
        return usual  # type: ignore[no-any-return]
    is_out_of_range = type(value) is int and not 0 <= value < 2**63
    if not isinstance(fields, dict) or type(value) is not kind or is_out_of_range:
        raise FileError("bad_field", name=name, text=excerpt(value))
    return value


def _pair(fields: object, name: str, kind: type[Kind]) -> tuple[Kind, Kind]:
    if len(values := _get(fields, name, list)) != 2:
        raise FileError("bad_field", name=name, text=excerpt(values))
    return _get({name: values[0]}, name, kind), _get({name: values[1]}, name, kind)


def _one_of(fields: object, name: str, choices: Iterable[Any]) -> Any:
    by_value = {choice.value: choice for choice in choices}
    if (value := _get(fields, name, str)) not in by_value:
        raise FileError("bad_field", name=name, text=excerpt(value))
    return by_value[value]


def _game_transcript(game: object, rules: Ruleset, counter: LimitCounter) -> GameTranscript:
    counter.count_game()
    notes = GameTranscript(None, _pair(game, "score", int), _get(game, "crawford", bool, False))
    notes.starter = _one_of(game, "starter", Colour)
    notes.automatic_from = _get(game, "automatic_from", int, None)
    if start := _get(game, "start", str, ""):
        notes.start = Position.from_id(start, rules)
    if cube := _get(game, "cube", dict, None):
        notes.cube = _placed_cube(cube)
    notes.entries += _comments_of(game)
    if result := _get(game, "result", dict, None):
        notes.points = _get(result, "points", int)
        notes.winner = _one_of(result, "winner", Colour) if notes.points else None
        if result.get("forfeit") is not None:
            notes.forfeit = _one_of(result, "forfeit", set(Cause) - {Cause.SCORE})
    for turn in _get(game, "turns", list):
        counter.count_turn()
        notes.entries += [_entry(turn, rules), *_comments_of(turn)]
    return notes


def _entry(turn: object, rules: Ruleset) -> RollEntry | CallEntry | SetUpEntry:
    player = _one_of(turn, "player", Colour)
    if board := _get(turn, "set_up", str, ""):
        value, owner = _placed_cube(_get(turn, "cube", dict, {"value": 1}))
        return SetUpEntry(None, Position.from_id(board, rules), player, value, owner or "centre")
    if _get(turn, "call", str, None):
        return CallEntry(None, player, _one_of(turn, "call", Call))
    leaves = _get(turn, "leaves", str, "")
    checkers = Position.from_id(leaves, rules).swapped() if leaves else None
    roll = Roll.parse(_get(turn, "roll", str))
    return RollEntry(None, player, roll, _get(turn, "play", str, None), checkers)
