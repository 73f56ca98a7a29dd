"""Following an entered match by the rules, as far as each of its games is legal."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from ..formats.replay import opening_of, replay
from ..formats.transcript import (
    CallEntry,
    GameTranscript,
    RollEntry,
    Transcript,
    moves_text,
)
from ..formats.turns import play_of, rolls_that_fit
from ..rules.board import BAR, OFF, Step
from ..rules.draft import Draft
from ..rules.errors import IllegalPlayError, TriktrakError
from ..rules.game import Call, Colour, Result
from ..rules.internal import board_of, legal_boards, position_after, ruleset_of
from ..rules.notation import read_legs, split_dice, write_steps
from ..rules.numbering import Lines
from ..rules.position import Play, Position
from ..rules.record import IllegalPlay, Record, RecordedGame
from ..rules.roll import Roll
from .dice import starter_by_right
from .entry import Deed, EnteredGame, Entry, Line, Spot, Terms

PLAYS = (Deed.PLAY, Deed.ILLEGAL, Deed.UNSEEN)


class FollowedGame(NamedTuple):
    entered: EnteredGame
    states: tuple[RecordedGame, ...]  # at its start, and after each line that can be followed
    error: TriktrakError | None  # why the next line cannot

    @property
    def reach(self) -> int:
        return len(self.states) - 1


class Fault(NamedTuple):
    spot: Spot
    error: TriktrakError


@dataclass(frozen=True)
class Followed:
    """An entry's games. Unless the match is over, the last is the one to go on with."""

    terms: Terms
    games: tuple[FollowedGame, ...]

    @classmethod
    def of(cls, entry: Entry) -> "Followed":
        head, length = _heading(entry.terms), entry.terms.length
        games: list[FollowedGame] = []
        while True:
            earlier = [game.states[-1] for game in games]
            last = earlier[-1] if earlier else None
            is_won = bool(last and 0 < length <= max(last.score_after))
            is_next = not (is_won or (last and not last.result))
            entered = next(iter(entry.games[len(games) :]), None)
            if not (is_next or (entered and entered.lines)):
                return cls(entry.terms, tuple(games))
            entered = entered or EnteredGame(starter_by_right(last) or Colour.WHITE)
            start = opening_of(head, GameTranscript(starter=entered.starter), earlier)
            too_late = FollowedGame(entered, (start,), IllegalPlayError("after_the_match"))
            games.append(too_late if is_won else _followed(start, entered))

    @property
    def fault(self) -> Fault | None:
        """The first thing that must be put right."""
        for number, game in enumerate(self.games, 1):
            is_cut_short = number < len(self.games) and not game.states[-1].result
            if game.error or is_cut_short:
                error = game.error or IllegalPlayError("game_unfinished")
                return Fault(Spot(number, game.reach), error)
        return None

    @property
    def end(self) -> Spot:
        """Where the work goes on: at the first fault, or else after the last line."""
        return fault.spot if (fault := self.fault) else Spot(len(self.games), self.games[-1].reach)

    def nearest(self, spot: Spot) -> Spot:
        """Return a spot at which the position is known."""
        number = min(spot.game, len(self.games))
        return Spot(number, min(spot.at, self.games[number - 1].reach))

    def state(self, spot: Spot) -> RecordedGame:
        return self.games[spot.game - 1].states[spot.at]

    def record(self) -> Record:
        """Return the record, with the warnings that a file of the same match would give."""
        if fault := self.fault:
            raise IllegalPlayError("draft_has_fault", game=fault.spot.game)
        if not (games := [_notes(game) for game in self.games if game.entered.lines]):
            raise IllegalPlayError("draft_is_empty")
        return replay(replace(_heading(self.terms), games=games))


def _heading(terms: Terms) -> Transcript:
    return Transcript(terms.rules, terms.length, terms.players, terms.cube, terms.has_crawford_rule)


def _notes(game: FollowedGame) -> GameTranscript:
    notes = GameTranscript(starter=game.entered.starter)
    for line, after in zip(game.entered.lines, game.states[1:], strict=True):
        if line.deed is Deed.UNSEEN:
            notes.entries.append(RollEntry(None, line.colour, None, moves_text(line.moves)))
        elif line.deed in PLAYS:
            text, left = str(after.plays[-1]), position_after(after.plays[-1]).swapped()
            notes.entries.append(RollEntry(None, line.colour, line.roll, text, left))
        elif line.deed is not Deed.RESIGN:
            notes.entries.append(CallEntry(None, line.colour, Call(line.deed)))
        elif after.result:
            notes.winner, notes.points = after.result.winner, after.result.points
    return notes


@lru_cache(maxsize=64)  # every key that is typed asks for all the earlier games
def _followed(start: RecordedGame, entered: EnteredGame) -> FollowedGame:
    states = [start]
    for line in entered.lines:
        try:
            states.append(after_line(states[-1], line))
        except TriktrakError as error:
            return FollowedGame(entered, tuple(states), error.with_traceback(None))
    return FollowedGame(entered, tuple(states), None)


def objection(game: RecordedGame, call: Call) -> str | None:
    """Players at a real board do turn a dead cube, and no rule forbids it."""
    return None if (code := game.objection(call)) == "dead_cube" else code


def check_roll(game: RecordedGame, roll: Roll | None) -> None:
    if game.result or game.doubled:
        raise IllegalPlayError("game_over" if game.result else "double_pending")
    if roll and game.is_opening and not game.rules.may_open_with(roll):
        raise IllegalPlayError("opening_double")


def after_line(game: RecordedGame, line: Line) -> RecordedGame:
    if game.result:
        raise IllegalPlayError("game_over")
    if line.deed is Deed.RESIGN:
        check_roll(game, None)
        if (points := game.stakes.points(line.stake)) not in game.all_points:
            raise game.bad_offer(points)
        return replace(game, concession=Result(line.colour.other, points, None, game.stakes.value))
    if line.deed in PLAYS:
        check_roll(game, line.roll)
    elif code := objection(game, Call(line.deed)):
        raise IllegalPlayError(code)
    if line.colour is not (game.doubled or game.mover):
        raise IllegalPlayError("turn_missing")
    if line.deed in PLAYS:
        return game.after(_play(game.position, line))
    return game.with_call(Call(line.deed))


def steps_of(line: Line) -> tuple[Step, ...]:
    """Return a line's moves as they were entered, which may no longer be possible."""
    if line.deed is Deed.PLAY:
        return tuple(Step(at, max(at - die, OFF), die, False) for at, die in line.moves)
    return tuple(Step(at, target, at - target, False) for at, target in line.moves)


@lru_cache(maxsize=4096)
def _play(position: Position, line: Line) -> Play:
    if not (roll := line.roll):
        text = moves_text(line.moves)
        if not (rolls := rolls_that_fit(position, text)):
            raise IllegalPlayError("no_roll_fits")
        return play_of(position, line.colour, rolls[0], RollEntry(None, None, None, text))
    if line.deed is Deed.ILLEGAL:
        return _whatever_the_dice(position, roll, line)
    with suppress(IllegalPlayError):
        return Draft.of(position, roll, line.moves).finished()
    # After a correction, the checkers may have to go another way round to the same points.
    return position.parse_play(write_steps(steps_of(line), None), roll)


def _whatever_the_dice(position: Position, roll: Roll, line: Line) -> Play:
    rules, board = ruleset_of(position), board_of(position)
    for source, target in line.moves:
        is_free = source != OFF and board.mine[source] and source not in board.my_pinned
        if not is_free or target == BAR or (target and rules.landing_objection(board, target)):
            raise IllegalPlayError("impossible_move")
        board = rules.board_after(board, source, target)
    if board in (legal := legal_boards(position, roll)):
        return Play(position, roll, board, legal[board])
    rules.checked(board)
    return IllegalPlay.leaving(position, roll, board)


def typed_line(game: RecordedGame, roll: Roll | None, text: str, lines: Lines, stood: bool) -> Line:
    """Read a play that was typed. With no roll, its dice were not seen."""
    dice, moves = split_dice(text)
    if (roll := roll or dice) and not stood:
        steps = game.position.parse_play(text, roll, lines=lines).steps
        return Line(game.mover, Deed.PLAY, roll, tuple((step.source, step.die) for step in steps))
    legs = tuple((source, target) for source, target in read_legs(moves, lines))
    return Line(game.mover, Deed.ILLEGAL if roll else Deed.UNSEEN, roll, legs)
