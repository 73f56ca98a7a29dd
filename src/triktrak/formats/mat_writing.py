"""Writing a text match, in the layout that GNU Backgammon and eXtreme Gammon both write."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ..rules.board import BAR
from ..rules.game import Call, Colour, CubeCall
from ..rules.internal import board_after
from ..rules.record import IllegalPlay, Record, RecordedGame
from ..rules.stakes import Stakes
from .history import game_comment, history
from .mat_reading import TAGS
from .mat_rows import GAME_LABEL
from .results import write_result_tag
from .transcript import VARIATIONS

_CELL_WIDTH, _NO_LIMIT = 28, 1024
# These signs have a meaning in the format, so a name gets their wide forms instead.
_WIDE_FORMS = str.maketrans(":;)#[", "：；）＃［")
_WORDS = {Call.DOUBLE: "Doubles", Call.BEAVER: "Beavers", Call.TAKE: "Takes", Call.PASS: "Drops"}


def write_mat(record: Record) -> str:
    names = [written_name(record.name(colour)) for colour in Colour]
    lines = [f'; [{tag} "{value}"]' for tag, value in _tags(record, names).items()]
    lines += ["", f" {record.length} point match"]
    for number, game in enumerate(record.games, 1):
        left, right = (f"{name} : {score}" for name, score in zip(names, game.score, strict=True))
        lines += ["", f" Game {number}", f" {left:<{_CELL_WIDTH + 2}} {right}"]
        lines += [*_comment(GAME_LABEL, game_comment(game)), *_turned_cube(game)]
        ends_match = max(game.score_after) >= record.length or (game.result and game.result.forfeit)
        lines += _rows(game, bool(record.length and ends_match))
    return "\n".join([*lines, ""])


def written_name(name: str) -> str:
    return re.sub(
        r"^[;#\[]|:|(?<=^1)\)|(?<=^1 )\)", lambda mark: mark[0].translate(_WIDE_FORMS), name
    )


def _tags(record: Record, names: list[str]) -> dict[str, str]:
    cube, switch = record.games[0].first_stakes.cube, ("Off", "On")
    tags = {tag: record.details[name] for name, tag in TAGS.items() if name in record.details}
    if "EventDate" in tags:
        tags["EventDate"] = tags["EventDate"].replace("-", ".")
    tags |= {"Player 1": names[0], "Player 2": names[1], "Variation": VARIATIONS[record.rules][0]}
    if result := write_result_tag(record):
        tags["Result"] = result
    if record.length:
        tags["Crawford"] = switch[record.has_crawford_rule]
    elif cube:
        tags |= {"Jacoby": switch[cube.jacoby], "Beaver": switch[cube.beavers]}
        tags |= {} if cube.raccoons else {"Raccoon": "Off"}
    return tags | {"CubeLimit": str((cube.limit or _NO_LIMIT) if cube else 1)}


def _comment(label: str, text: str) -> list[str]:
    return [f"; {label}: {line}".rstrip() for line in text.splitlines()]


def _turned_cube(game: RecordedGame) -> list[str]:
    """Return eXtreme Gammon's line for a cube that does not start at 1, if one is needed."""
    if not (doublings := game.first_stakes.value.bit_length() - 1):
        return []
    letters = game.situation(0).xgid.removeprefix("XGID=").partition(":")[0]
    return [f"; Set Pos={letters}/{doublings}"]


def _rows(game: RecordedGame, ends_match: bool) -> Iterator[str]:
    cells = [""] * (game.starter is Colour.BLACK)
    comments: dict[int, list[str]] = defaultdict(list)  # by row
    for colour, cell, comment in _cells(game):
        if cell and len(cells) % 2 != (colour is Colour.BLACK):
            cells.append("")
        cells += [cell] * bool(cell)
        comments[(len(cells) + 1) // 2] += _comment(colour.value.title(), comment)
    last_line = []
    if result := game.result:
        words = (
            f" Wins {result.points} point{'s' * (result.points > 1)}{' and the match' * ends_match}"
        )
        # GNU Backgammon misreads a result that leaves a right cell empty before it.
        if result.winner is Colour.BLACK and len(cells) % 2:
            cells.append(words)
        else:
            last_line = [" " * (5 + _CELL_WIDTH * (result.winner is Colour.BLACK)) + words]
    for row, at in enumerate(range(0, len(cells), 2), 1):
        yield f"{row:3}) {cells[at]:<{_CELL_WIDTH - 1}} {''.join(cells[at + 1 : at + 2])}".rstrip()
        yield from comments[row]
    yield from last_line


def _cells(game: RecordedGame) -> Iterator[tuple[Colour, str, str]]:
    """Yield each action's player, text and comment. The take of a beaver has no text."""
    offered = game.first_stakes.value
    for event, comment in history(game):
        if isinstance(event, int):
            if event < len(game.plays):
                cell = f"{game.plays[event].roll}: {_moves(game, event)}"
            else:
                cell = f"{game.last_roll}: ????"
            yield game.mover_at(event), cell, comment
        elif isinstance(event, CubeCall):
            turn, colour, call = event
            cell = f" {_WORDS[call]}"
            if call in (Call.DOUBLE, Call.BEAVER):
                cell += f" => {(offered := 2 * offered)}"
            elif call is Call.TAKE and len(game.calls_at(turn)) > 2:
                cell = ""
            yield colour, cell, comment


def _moves(game: RecordedGame, turn: int) -> str:
    play = game.plays[turn]
    if not isinstance(play, IllegalPlay):
        return " ".join(f"{step.source}/{step.target}{'*' * step.hit}" for step in play.steps)
    (other, next_player), stakes = board_after(play).sides, game.before(turn).stakes.swapped()
    fields = (
        *_snowie_terms(stakes, game.mover_at(turn) is Colour.BLACK),
        next_player[BAR],
        *(next_player[point] - other[BAR - point] for point in range(1, BAR)),
        *(other[BAR], 0, 0),
    )
    return f"Illegal play ({''.join(f'{field};' for field in fields)})"


def _snowie_terms(stakes: Stakes, is_white: bool) -> tuple[int | str, ...]:
    match, cube = stakes.match, stakes.cube
    names = [colour.value for colour in Colour][:: 1 if is_white else -1]
    owner = {"on_roll": 1, "opponent": -1}.get(cube.owner, 0) if cube else 0
    rules = match.length if match else 0, int(bool(cube and cube.jacoby)), 1, 0, 0
    score = (int(match.crawford), *match.score) if match else (0, 0, 0)
    return *rules, *names, *score, stakes.value, owner
