"""Playing one game of a transcript through, and noting what is odd in it."""

from collections.abc import Sequence
from dataclasses import replace

from ..rules.errors import AmbiguousPlayError, TriktrakError, excerpt
from ..rules.game import Call, Colour, Result
from ..rules.position import Play
from ..rules.record import Oddity, RecordedGame, StoodPlay
from ..rules.roll import Roll
from .transcript import Entry, GameNotes, Gap, Said, Turn
from .turns import play_of

_DOUBLES = [Roll(die, die) for die in range(6, 0, -1)]


def first_mover(entries: Sequence[Entry]) -> Colour:
    """The sides alternate, so the first entry whose side is known tells who began."""
    for at, entry in enumerate(entries):
        if not isinstance(entry, Gap) and entry.colour:
            return entry.colour.other if at % 2 else entry.colour
    return Colour.WHITE


class GameReplay:
    def __init__(self, game: RecordedGame, number: int, oddities: list[Oddity]) -> None:
        self.game, self._number, self._oddities = game, number, oddities

    def note(self, code: str, line: int | None, **values: object) -> None:
        self._oddities.append(Oddity(code, self._number, line, values))

    def run(
        self, notes: GameNotes, next_score: tuple[int, int] | None, length: int
    ) -> RecordedGame:
        for left, entry in zip(range(len(notes.entries), 0, -1), notes.entries, strict=True):
            if self.game.result:
                self.note("past_the_end", entry.line)
                break
            if isinstance(entry, Gap):
                self.note(entry.reason, entry.line)
                break
            if not (self._say(entry) if isinstance(entry, Said) else self._move(entry, left == 1)):
                break
        self._settle(notes, next_score, length)
        return self.game

    def _say(self, said: Said) -> bool:
        """Whether the game can be followed further."""
        is_first = said.call is Call.DOUBLE and not self.game.doubled
        if is_first and not self._give_turn(said.colour, said.line):
            return False
        # In some files a beaver is a double in answer to a double.
        call = Call.BEAVER if said.call is Call.DOUBLE and self.game.doubled else said.call
        objection = self.game.objection(call)
        if objection == "no_double":
            self.note("stray_answer", said.line)
            return True
        if objection == "no_cube" or self.game.stakes.value >= 2**30:
            self.note("double_without_cube", said.line)
            return False
        if objection:
            self.note("illegal_call", said.line, rule=objection)
        self.game = self.game.having_said(call)
        return True

    def _give_turn(self, colour: Colour | None, line: int | None) -> bool:
        """Files leave out the turns of a player who is shut out; no other may be missing."""
        if colour in (None, self.game.mover):
            return True
        if not self._is_shut_out():
            self.note("missing_turn", line)
            return False
        self.note("no_dice_given", line)
        [no_move] = self.game.position.legal_plays(_DOUBLES[0])
        self.game = self.game.after(no_move)
        return True

    def _is_shut_out(self) -> bool:
        return not any(self.game.position.legal_plays(roll)[0].steps for roll in _DOUBLES)

    def _move(self, turn: Turn, is_last: bool) -> bool:
        if self.game.doubled:
            if self.game.calls[-1].call is Call.DOUBLE:
                self.note("no_answer", turn.line)
            self.game = self.game.having_said(Call.TAKE)
        colour = turn.colour
        if colour is None and "/" in (turn.moves or "") and self._is_shut_out():
            colour = self.game.mover.other
        if not self._give_turn(colour, turn.line):
            return False
        if play := self._read_play(turn, is_last):
            self.game = self.game.after(play)
        else:
            self.game = replace(self.game, last_roll=turn.roll)
        return bool(play)

    def _read_play(self, turn: Turn, is_last: bool) -> Play | None:
        details = {"roll": turn.roll.spoken, "text": excerpt(turn.moves)}
        if turn.moves is None and not turn.leaves:
            self.note("hidden_play" if is_last else "hidden_midway", turn.line, **details)
            return None
        try:
            play = play_of(self.game.position, self.game.mover, turn)
        except AmbiguousPlayError as error:
            play = error.plays[0]
            self.note("ambiguous_play", turn.line, play=str(play), **details)
        except TriktrakError:
            self.note("illegal_last_play" if is_last else "impossible_play", turn.line, **details)
            return None
        if not isinstance(play, StoodPlay):
            return play
        details["text"] = excerpt(turn.moves or str(play))
        if is_last and not turn.leaves:
            self.note("illegal_last_play" if play.steps else "unplayed", turn.line, **details)
            return None
        self.note("illegal_play" if play.steps else "unplayed_midway", turn.line, **details)
        return play

    def _settle(self, notes: GameNotes, next_score: tuple[int, int] | None, length: int) -> None:
        """A game that was played out counts what the rules say; any other, what the file does."""
        line, points = notes.result_line, notes.points
        if self.game.doubled and self.game.calls[-1].call is Call.BEAVER:
            self.game = self.game.having_said(Call.TAKE)
        if result := self.game.result:
            if notes.winner not in (None, result.winner):
                self.note("other_winner", line)
            if points not in (None, result.points):
                self.note("other_points", line, stated=points, real=result.points)
            return
        winner, gain = _gain(self.game.score, next_score)
        winner, points = notes.winner or winner, points or gain
        if not (winner or points or notes.resigner):
            if next_score:
                self.note("no_result", notes.line)
            return
        points = points or self.game.stakes.value
        winner = winner or self._likely_winner(notes, points, length)
        if self.game.doubled is winner.other and points == self.game.stakes.value:
            self.game = self.game.having_said(Call.PASS)
            return
        if points not in (possible := self.game.possible_points):
            self.note("odd_resignation", line, stated=points, choices=possible)
        self.game = replace(
            self.game, concession=Result(winner, points, None, self.game.stakes.value)
        )

    def _likely_winner(self, notes: GameNotes, points: int, length: int) -> Colour:
        scores = zip(Colour, self.game.score, strict=True)
        able = [colour for colour, score in scores if score + points >= length]
        if notes.claims_match and len(able) == 1:
            return able[0]
        if loser := notes.resigner or self.game.doubled:
            return loser.other
        self.note("winner_guessed", notes.result_line)
        mine, theirs = self.game.position.pips
        return self.game.mover if mine < theirs else self.game.mover.other


def _gain(
    before: tuple[int, int], after: tuple[int, int] | None
) -> tuple[Colour | None, int | None]:
    """Who has won how much between two scores, if one player has."""
    white, black = (after[0] - before[0], after[1] - before[1]) if after else (0, 0)
    if min(white, black) or not max(white, black):
        return None, None
    return (Colour.WHITE, white) if white else (Colour.BLACK, black)
