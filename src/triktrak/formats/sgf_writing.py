"""Writing GNU Backgammon's `.sgf`."""

import re
from collections.abc import Iterator

from ..rules.board import BAR, Board
from ..rules.cube import Cube
from ..rules.game import Call, Cause, Colour
from ..rules.internal import board_after, board_of, unturned
from ..rules.record import Edit, IllegalPlay, Record, RecordedGame
from .history import game_comment, history
from .sgf_reading import CALLS, LETTERS, PROPERTIES
from .transcript import VARIATIONS

_KEYS = {Colour.WHITE: "W", Colour.BLACK: "B"}
_WORDS = {call: word for word, call in CALLS.items()} | {Call.BEAVER: "double"}
_FORFEITS = {Cause.TIME: "T", Cause.LEAVING: "F", Cause.CLAIM: "F"}


def write_sgf(record: Record) -> str:
    return "".join(
        "(;" + "\n;".join([_root(record, number), *_nodes(game)]) + ")\n"
        for number, game in enumerate(record.games)
    )


def _text(name: str, value: str) -> str:
    escaped = re.sub(r"([\\\]:])", r"\\\1", value)
    return f"{name}[{escaped}]"


def _root(record: Record, number: int) -> str:
    game = record.games[number]
    cube, match, (white, black) = game.first_stakes.cube, game.first_stakes.match, game.score
    rules = {
        "NoCube": not cube,
        "Crawford": match and record.has_crawford_rule,
        "CrawfordGame": match and match.crawford,
        "Jacoby": cube and cube.jacoby,
        "Beavers": cube and cube.beavers,
        "NoRaccoons": cube and not cube.raccoons,
        (variation := VARIATIONS[record.rules][1]): variation,
    }
    parts = [
        "FF[4]GM[6]CA[UTF-8]AP[triktrak]",
        f"MI[length:{record.length}][game:{number}][ws:{white}][bs:{black}]",
        _series_result(record) if number == len(record.games) - 1 else "",
        *(_text(f"P{key}", record.name(colour)) for colour, key in _KEYS.items()),
        *(_text(PROPERTIES[name], text) for name, text in record.details.items() if not number),
    ]
    if any(rules.values()):
        parts.append(f"RU[{':'.join(filter(rules.get, rules))}]")
    if comment := game_comment(game):
        parts.append(_text("GC", comment))
    if (result := game.result) and result.winner:
        resigned = not (result.ending or result.passed)
        how = _FORFEITS[result.forfeit] if result.forfeit else "R" * resigned
        parts.append(f"RE[{_KEYS[result.winner]}+{result.points}{how}]")
    return "".join(parts)


def _series_result(record: Record) -> str:
    """Return more values for `MI`, since `RE` holds only the result of one game."""
    if not (result := record.stated_result or record.forfeit):
        return ""
    return f"[winner:{result.winner.value if result.winner else 'none'}][cause:{result.cause}]"


def _nodes(game: RecordedGame) -> Iterator[str]:
    if game.is_set_up:
        yield _set_board(board_of(game.start), game.starter)
    if (cube := game.first_stakes.cube) and cube != unturned(cube):
        yield from _set_cube(cube, game.starter)
    for event, comment in history(game):
        if isinstance(event, Edit):
            yield _set_board(board_of(event.position), event.mover)
            yield from _set_cube(event.stakes.cube, event.mover) if event.stakes.cube else ()
            continue
        if isinstance(event, int):
            *others, last = _roll(game, event)
        else:
            others, last = [], f"{_KEYS[event.colour]}[{_WORDS[event.call]}]"
        yield from (*others, last + _text("C", comment) * bool(comment))


def _set_cube(cube: Cube, mover: Colour) -> Iterator[str]:
    owner = mover.owner_of(cube)
    yield f"CV[{cube.value}]"
    yield f"CP[{_KEYS[owner].lower() if owner else 'c'}]"


def _roll(game: RecordedGame, turn: int) -> Iterator[str]:
    mover = game.mover_at(turn)
    if turn == len(game.plays):
        yield f"PL[{_KEYS[mover]}]DI[{game.last_roll}]"
    elif isinstance(play := game.plays[turn], IllegalPlay):
        yield f"PL[{_KEYS[mover]}]DI[{play.roll}]"
        yield _set_board(board_after(play), mover)
    else:
        moves = (LETTERS[mover][step.source] + LETTERS[mover][step.target] for step in play.steps)
        yield f"{_KEYS[mover]}[{play.roll}{''.join(moves)}]"


def _set_board(board: Board, mover: Colour) -> str:
    parts = [f"PL[{_KEYS[mover]}]AE[a:y]"]
    whites_view = board if mover is Colour.WHITE else board.turned()
    for colour, side in zip(Colour, whites_view.sides, strict=True):
        letters = "".join(f"[{LETTERS[colour][at]}]" * side[at] for at in range(1, BAR + 1))
        parts.append(f"A{_KEYS[colour]}{letters}" if letters else "")
    return "".join(parts)
