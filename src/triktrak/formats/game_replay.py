"""Replaying one game of a transcript, with a warning for each fault in it."""

from collections import defaultdict
from dataclasses import replace

from ..rules.errors import AmbiguousPlayError, TriktrakError, excerpt
from ..rules.game import Call, Cause, Colour, Result
from ..rules.position import Play
from ..rules.record import Comment, FileWarning, IllegalPlay, RecordedGame
from ..rules.roll import Roll
from .edits import edited
from .text import paragraphs
from .transcript import CallEntry, CommentEntry, GameTranscript, RollEntry, SetUpEntry, Transcript
from .turns import play_of, rolls_that_fit

_DOUBLES = [Roll(die, die) for die in range(6, 0, -1)]
_MOST_UNSEEN_DOUBLING = 64  # for money, a file need not show its automatic doubles


def first_mover(notes: GameTranscript) -> Colour:
    """Return who began. The sides alternate, so the first action with a known side tells."""
    for at, entry in enumerate(notes.actions):
        if entry.colour:
            return entry.colour.other if at % 2 else entry.colour
    return Colour.WHITE


class GameReplay:
    def __init__(self, game: RecordedGame, number: int, warnings: list[FileWarning]) -> None:
        self.game, self._number, self._warnings = game, number, warnings
        self._is_forfeited = False

    def warn(self, code: str, line: int | None, **values: object) -> None:
        self._warnings.append(FileWarning(code, self._number, line, values))

    def run(
        self, notes: GameTranscript, following: GameTranscript | None, transcript: Transcript
    ) -> RecordedGame:
        """Return the game, as far as its entries can be followed.

        Comments on later entries are attached to the last action that was followed.
        """
        comment_lines: dict[int, list[str]] = defaultdict(list)
        self._is_forfeited = bool(notes.forfeit)
        is_followed, last = True, next(reversed(notes.actions), None)
        for entry in notes.entries:
            if isinstance(entry, CommentEntry):
                comment_lines[self.game.actions].append(entry.text)
            elif is_followed:
                is_followed = self._follow(entry, entry is last)
        self._settle(notes, following.score if following else None, transcript)
        if notes.forfeit:
            self._forfeit(notes.forfeit, notes.result_line)
        elif not (following or transcript.result) and self._is_given_up(notes, transcript.length):
            self.warn("match_given_up", notes.result_line)
            self._forfeit(Cause.LEAVING, notes.result_line)
        texts = {at: paragraphs("\n".join(lines)) for at, lines in sorted(comment_lines.items())}
        comments = tuple(Comment(at, text) for at, text in texts.items() if text)
        return replace(self.game, comments=comments)

    def _follow(self, entry: RollEntry | CallEntry | SetUpEntry, is_last: bool) -> bool:
        """Apply an entry, and tell whether the game can be followed further."""
        if self.game.result:
            self.warn("past_the_end", entry.line)
            return False
        if isinstance(entry, SetUpEntry):
            return self._set_up(entry)
        return self._call(entry) if isinstance(entry, CallEntry) else self._move(entry, is_last)

    def _set_up(self, entry: SetUpEntry) -> bool:
        self._take_any_double(entry.line)
        try:
            self.game = edited(self.game, entry)
        except TriktrakError:
            if not self.game.plays:
                raise
            self.warn("board_set_midway", entry.line)
            return False
        return True

    def _take_any_double(self, line: int | None) -> None:
        """Take a double that play went on after, and warn unless it was a beaver."""
        if self.game.doubled:
            if self.game.calls[-1].call is Call.DOUBLE:
                self.warn("no_answer", line)
            self.game = self.game.with_call(Call.TAKE)

    def _call(self, said: CallEntry) -> bool:
        is_first = said.call is Call.DOUBLE and not self.game.doubled
        if is_first and not self._give_turn(said.colour, said.line):
            return False
        # In some files a beaver is a double in answer to a double.
        call = Call.BEAVER if said.call is Call.DOUBLE and self.game.doubled else said.call
        objection = self.game.objection(call)
        if objection == "no_double":
            self.warn("stray_answer", said.line)
            return True
        if objection == "no_cube" or self.game.stakes.value >= 2**30:
            self.warn("double_without_cube", said.line)
            return False
        if objection:
            self.warn("illegal_call", said.line, rule=objection)
        self.game = self.game.with_call(call)
        return True

    def _give_turn(self, colour: Colour | None, line: int | None) -> bool:
        """Put a player on roll, and tell whether that was possible.

        Files leave out the turns of a player who is shut out. No other turn may be missing.
        """
        if colour in (None, self.game.mover):
            return True
        game = self.game
        # After a set-up, whoever moves first is on roll.
        if game.edits[-1].turn == len(game.plays) if game.edits else not game.plays:
            return self._set_up(SetUpEntry(line, mover=colour))
        if not self._is_shut_out():
            self.warn("missing_turn", line)
            return False
        self.warn("no_dice_given", line)
        [no_move] = self.game.position.legal_plays(_DOUBLES[0])
        self.game = self.game.after(no_move)
        return True

    def _is_shut_out(self) -> bool:
        return not any(self.game.position.legal_plays(roll)[0].steps for roll in _DOUBLES)

    def _move(self, turn: RollEntry, is_last: bool) -> bool:
        self._take_any_double(turn.line)
        colour = turn.colour
        if colour is None and "/" in (turn.moves or "") and self._is_shut_out():
            colour = self.game.mover.other
        if not self._give_turn(colour, turn.line):
            return False
        if not (roll := turn.roll or self._likely_roll(turn, is_last)):
            return False
        if play := self._read_play(turn, roll, is_last):
            self.game = self.game.after(play)
        else:
            self.game = replace(self.game, last_roll=roll)
        return bool(play)

    def _likely_roll(self, turn: RollEntry, is_last: bool) -> Roll | None:
        """Return the roll that a play implies, for a turn whose dice are not given."""
        if is_last and not turn.moves:
            return None
        rolls = [] if turn.moves is None else rolls_that_fit(self.game.position, turn.moves)
        if not rolls:
            self.warn("unknown_roll", turn.line, text=excerpt(turn.moves or ""))
        elif rolls[1:]:
            facts = {"text": excerpt(turn.moves), "roll": rolls[0].spoken}
            self.warn("roll_guessed", turn.line, **facts)
        return next(iter(rolls), None)

    def _read_play(self, turn: RollEntry, roll: Roll, is_last: bool) -> Play | None:
        details = {"roll": roll.spoken, "text": excerpt(turn.moves)}
        is_alone = is_last and self.game.is_set_up and not self.game.plays
        if is_alone and not (turn.moves or turn.leaves):
            is_blocked = not self.game.position.legal_plays(roll)[0].steps
            if turn.moves is None or not is_blocked:
                return None  # a position was saved with its dice
        if is_last and self._is_forfeited and turn.moves is None and not turn.leaves:
            return None  # the series ended while this roll was waiting to be played
        if turn.moves is None and not turn.leaves:
            self.warn("hidden_play" if is_last else "hidden_midway", turn.line, **details)
            return None
        try:
            play = play_of(self.game.position, self.game.mover, roll, turn)
        except AmbiguousPlayError as error:
            play = error.plays[0]
            self.warn("ambiguous_play", turn.line, play=str(play), **details)
        except TriktrakError:
            self.warn("illegal_last_play" if is_last else "impossible_play", turn.line, **details)
            return None
        if not isinstance(play, IllegalPlay):
            return play
        details["text"] = excerpt(turn.moves or str(play))
        if is_last and not turn.leaves:
            self.warn("illegal_last_play" if play.steps else "unplayed", turn.line, **details)
            return None
        self.warn("illegal_play" if play.steps else "unplayed_midway", turn.line, **details)
        return play

    def _settle(
        self, notes: GameTranscript, next_score: tuple[int, int] | None, transcript: Transcript
    ) -> None:
        """Give the game its result. The rules score a finished game, and the file any other."""
        line, points = notes.result_line, notes.points
        is_beavered = self.game.doubled and self.game.calls[-1].call is Call.BEAVER
        if is_beavered and (self.game.plays or points):
            self.game = self.game.with_call(Call.TAKE)
        if result := self.game.result:
            if notes.winner not in (None, result.winner):
                self.warn("other_winner", line)
            if points not in (None, result.points):
                self.warn("other_points", line, stated=points, real=result.points)
            return
        winner, gain = _gain(self.game.score, next_score)
        winner, points = notes.winner or winner, points or gain
        if not (winner or points or notes.resigner):
            if next_score:
                self.warn("no_result", notes.line)
            return
        points = points or self.game.stakes.points(notes.resigned_stake)
        if not transcript.is_our_record:
            points = self._within_reason(points, gain, transcript.length, line)
        winner = winner or self._likely_winner(notes, points, transcript.length)
        if self.game.doubled is winner.other and points == self.game.stakes.value:
            self.game = self.game.with_call(Call.PASS)
            return
        if points not in (possible := self.game.all_points):
            self.warn("odd_resignation", line, stated=points, choices=possible)
        self.game = replace(
            self.game, concession=Result(winner, points, None, self.game.stakes.value)
        )

    def _forfeit(self, cause: Cause, line: int | None) -> None:
        if concession := self.game.concession:
            self.game = replace(self.game, concession=concession._replace(forfeit=cause))
        else:
            self.warn("other_result", line)

    def _is_given_up(self, notes: GameTranscript, length: int) -> bool:
        """Tell whether a resigned game wins `the match` although its points fall short of that."""
        result = self.game.concession
        is_resigned = result and not result.passed and result.points == notes.points
        is_short = notes.score and max(self.game.score_after) < length
        return bool(notes.claims_match and is_resigned and is_short)

    def _within_reason(self, points: int, gain: int | None, length: int, line: int | None) -> int:
        """Return the points of a resignation, correcting a number that no game could be worth.

        Some sites write the match's length for a win that ends it, and that is accepted.
        """
        possible = self.game.all_points
        if points <= (max(*possible, length) if length else _MOST_UNSEEN_DOUBLING * possible[-1]):
            return points
        real = gain if gain and gain in possible else possible[0]
        self.warn("impossible_points", line, stated=points, real=real)
        return real

    def _likely_winner(self, notes: GameTranscript, points: int, length: int) -> Colour:
        scores = zip(Colour, self.game.score, strict=True)
        able = [colour for colour, score in scores if score + points >= length]
        if notes.claims_match and len(able) == 1:
            return able[0]
        if loser := notes.resigner or self.game.doubled:
            return loser.other
        self.warn("winner_guessed", notes.result_line)
        mine, theirs = self.game.position.pips
        return self.game.mover if mine < theirs else self.game.mover.other


def _gain(
    before: tuple[int, int], after: tuple[int, int] | None
) -> tuple[Colour | None, int | None]:
    """Return who gained points between two scores, and how many, if just one player did."""
    white, black = (after[0] - before[0], after[1] - before[1]) if after else (0, 0)
    if min(white, black) or not max(white, black):
        return None, None
    return (Colour.WHITE, white) if white else (Colour.BLACK, black)
