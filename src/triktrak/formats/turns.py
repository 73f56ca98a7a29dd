"""Finding the play that a file's turn means, legal or not."""

import re
from contextlib import suppress

from ..rules.board import BAR, OFF, Board, moved
from ..rules.errors import AmbiguousPlayError, IllegalPlayError, TriktrakError, UnreadableError
from ..rules.game import Colour
from ..rules.internal import board_after, board_of, legal_boards, position_before, ruleset_of
from ..rules.notation import read_legs
from ..rules.position import Play, Position
from ..rules.record import IllegalPlay
from ..rules.roll import ALL_ROLLS, Roll
from ..rules.ruleset import Ruleset
from .transcript import Checkers, RollEntry

_MARKED_HIT = re.compile(r"/\s*([0-9]{1,2})\s*(?:\([1-4]\))?\*")


def position_of(checkers: Checkers | Position, mover: Colour, rules: Ruleset) -> Position:
    if isinstance(checkers, Position):
        return checkers
    return Position.from_points(checkers[mover], checkers[mover.other], rules)


def rolls_that_fit(position: Position, moves: str) -> list[Roll]:
    """Return the rolls for which some written moves are a legal play, the doubles last."""
    rolls = []
    for roll in ALL_ROLLS:
        with suppress(IllegalPlayError, UnreadableError):
            with suppress(AmbiguousPlayError):
                position.parse_play(moves, roll)
            rolls.append(roll)
    return sorted(rolls, key=lambda roll: roll.is_double)


def play_of(position: Position, mover: Colour, roll: Roll, turn: RollEntry) -> Play:
    """Return a turn's play, legal or not. Raise if its moves are impossible or ambiguous."""
    if turn.leaves:
        result = board_of(position_of(turn.leaves, mover, ruleset_of(position)))
        with suppress(TriktrakError):
            if board_after(play := position.parse_play(turn.moves or "", roll)) == result:
                return play
        if result in legal_boards(position, roll):
            return Play(position, roll, result)
        return IllegalPlay.leaving(position, roll, result)
    text = turn.moves or ""
    try:
        return _with_marked_hits(position.parse_play(text, roll), text)
    except IllegalPlayError:
        if (board := _as_written(position, text)) is None:
            raise
    if board in (legal := legal_boards(position, roll)):  # its moves were paired up in another way
        return Play(position, roll, board, legal[board])
    return IllegalPlay.leaving(position, roll, board)


def _with_marked_hits(play: Play, text: str) -> Play:
    """Return the play that makes the hits which its text marks.

    Some writers put the mark of a hit on the way at the end of the move, as in `24/13*`.
    """
    position = position_before(play)
    marked = {min(int(point), BAR) for point in _MARKED_HIT.findall(text)}
    rules = ruleset_of(position)
    if not rules.has_bar or all(board_of(position).theirs[rules.facing(at)] for at in marked):
        return play
    alike = [
        p for p in position.legal_plays(play.roll) if board_after(p).mine == board_after(play).mine
    ]
    return max(play, *alike, key=lambda each: board_after(each).theirs[BAR])


def _as_written(position: Position, text: str) -> Board | None:
    """Return the board after some moves, whatever the dice, or None if they are impossible."""
    if not ruleset_of(position).has_bar:
        return None  # only our own record holds these games, and it gives the board
    (mine, theirs), facing = board_of(position).sides, ruleset_of(position).facing
    for source, target in sorted(read_legs(text, None), reverse=True):
        enemies = theirs[facing(target)] if OFF < target < BAR else 0
        if source == OFF or not mine[source] or enemies > 1:
            return None
        mine = moved(mine, source, target)
        theirs = moved(theirs, facing(target), BAR) if enemies else theirs
    return Board(mine, theirs)
