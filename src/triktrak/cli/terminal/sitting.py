"""The flow of the terminal game, from the welcome to the farewell."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from ...language import say
from ...rules.errors import (
    AmbiguousPlayError,
    IllegalPlayError,
    InvalidOptionError,
    TriktrakError,
    UnreadableError,
    excerpt,
)
from ...rules.numbering import Lines
from ...rules.position import Play
from ...table.saves import load_table, new_save_path, save_table, saved_paths
from ...table.table import Table
from .screen import QUIT_WORDS, Screen

if TYPE_CHECKING:
    from ...engine.engine import Engine

_HINTS_SHOWN = 5


class Sitting:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._path = new_save_path()
        self._worth_keeping = False  # once a person has done something
        self._save_failed = False
        self._numbered: dict[str, Play] = {}  # the plays last listed, by their numbers

    @property
    def table(self) -> Table:
        return self.screen.table

    @cached_property
    def engine(self) -> "Engine":
        from ...engine.engine import Engine

        return Engine()

    def resume(self) -> None:
        """Switch to the latest other unfinished series."""
        damage: list[TriktrakError] = []
        for path in (path for path in saved_paths() if path != self._path):
            try:
                self.screen.table = load_table(path)
            except TriktrakError as error:
                damage.append(error)
            else:
                for skipped in damage:
                    self.screen.complain(skipped)
                self._path, self._worth_keeping = path, True
                return
        raise damage[0] if damage else InvalidOptionError("nothing_to_resume")

    def run(self) -> None:
        try:
            self.screen.show_welcome()
            if self.table.games:
                self.screen.show_score()
            elif self.screen.is_live and saved_paths():
                self.screen.tell("can_resume")
            while self._next_game():
                while not (result := self.table.game.result):
                    self._turn()
                    self._save()
                self.screen.show_result(result)
            if self.table.is_over:
                self.screen.show_series_result()
        except (EOFError, KeyboardInterrupt):
            self.screen.console.print()
        self._save()
        self.screen.tell("kept" if self._is_unfinished() and not self._save_failed else "goodbye")

    def _next_game(self) -> bool:
        table = self.table
        if table.games and not table.game.result:
            return True
        if table.is_over:
            return False
        open_ended = not (table.to_points or table.to_games)
        if table.games and open_ended and not self.screen.confirm("again", default=True):
            return False
        table.start_game()
        self.screen.show_opening()
        return True

    def _is_unfinished(self) -> bool:
        table = self.table
        if not self._worth_keeping or table.is_over or not table.games:
            return False
        return bool(table.to_points or table.to_games or not table.game.result)

    def _save(self) -> None:
        if not self._is_unfinished():
            with suppress(OSError):
                self._path.unlink(missing_ok=True)
            return
        try:
            save_table(self.table, self._path)
            self._save_failed = False
        except TriktrakError as error:
            if not self._save_failed:
                self.screen.complain(error)
            self._save_failed = True

    def _turn(self) -> None:
        table = self.table
        forced = table.forced_play
        by_bot = table.game.mover in table.bots
        if forced and not by_bot:
            self.screen.show_board()
        if forced or by_bot:
            play = forced or table.bot_play(self.engine)
            self.screen.show_play(play, forced=bool(forced))
            table.play(play)
            return
        self.screen.show_board()
        self._numbered = {}
        while True:
            try:
                if self._obey(self.screen.ask_for_play()):
                    return
            except AmbiguousPlayError as error:
                self._number(list(error.plays))
                self.screen.show_choices(error.plays)
            except TriktrakError as error:
                self.screen.complain(error)

    def _obey(self, text: str) -> bool:
        """Act on a line. Return whether the game changed."""
        word, _, rest = " ".join(text.lower().split()).partition(" ")
        if word in QUIT_WORDS:
            raise EOFError
        if word == "resign":
            return self._resign(rest)
        commands: dict[str, Callable[[], bool | None]] = {
            "": lambda: self.screen.tell("commands"),
            "help": self.screen.show_help,
            "?": self.screen.show_help,
            "hint": self._hint,
            "h": self._hint,
            "undo": self._undo,
            "u": self._undo,
            "board": self.screen.show_board,
            "score": self.screen.show_score,
            "numbers": self._switch_numbers,
            "id": lambda: self.screen.tell("id", id=self.table.game.position.id),
            "resume": self._switch_series,
            "abandon": self._abandon,
        }
        if word in commands and not rest:
            return bool(commands[word]())
        self.table.play(self._numbered.get(text.rstrip(".")) or self._read_play(text))
        self._worth_keeping = True
        return True

    def _read_play(self, text: str) -> Play:
        """Read in the numbering that is shown; or in the other, if only that has these names."""
        position, roll, mover = self.table.game.position, self.table.roll, self.table.game.mover
        shown = self.screen.view.lines(mover)
        other: Lines = None if shown else mover.value
        try:
            return position.parse_play(text, roll, lines=shown)
        except IllegalPlayError as error:
            with suppress(TriktrakError):
                meant = self.screen.write(position.parse_play(text, roll, lines=other), mover)
                self.screen.tell("other_numbering", play=meant)
            raise error
        except UnreadableError as error:
            with suppress(UnreadableError):
                return position.parse_play(text, roll, lines=other)
            if text.isdigit() and self._numbered:
                raise UnreadableError("bad_number", count=len(self._numbered)) from error
            if error.code != "bad_play" and re.search("[-/]", text):
                raise
            example = self.screen.write(position.legal_plays(roll)[0], mover)
            raise UnreadableError("bad_command", text=excerpt(text), example=example) from error

    def _number(self, plays: list[Play]) -> None:
        self._numbered = {str(number): play for number, play in enumerate(plays, 1)}

    def _hint(self) -> None:
        ranked = self.engine.rank(self.table.game.position, self.table.roll)[:_HINTS_SHOWN]
        self._number([entry.play for entry in ranked])
        self.screen.show_hint(ranked)

    def _undo(self) -> bool:
        undone = self.table.undo()
        self.screen.tell("undone" if undone else "nothing_to_undo")
        return undone

    def _switch_numbers(self) -> None:
        self.screen.in_lines = not self.screen.view.in_lines
        self.screen.show_board()

    def _abandon(self) -> None:
        self._worth_keeping = False
        raise EOFError

    def _switch_series(self) -> bool:
        self.resume()
        self.screen.show_welcome()
        self.screen.show_score()
        return True

    def _resign(self, offer: str) -> bool:
        table, screen = self.table, self.screen
        stakes, opponent = table.rules.stakes, table.game.mover.other
        offer = offer or screen.ask("how_many", stakes=stakes)
        if offer.lower() in QUIT_WORDS:
            raise EOFError
        offer = re.sub(r" points?$", "", offer.lower())
        if not offer:
            return False
        if offer not in map(str, stakes):
            raise InvalidOptionError("bad_stake", text=excerpt(offer), choices=stakes)
        points, name = int(offer), say(f"colour.{opponent.value}")
        if opponent not in table.bots:
            if not screen.confirm("accept", default=False, name=name, count=points):
                screen.tell("refused", name=name)
                return False
        elif not table.bot_accepts(self.engine, points):
            screen.tell("bot_refused", name=name, expected=table.bot_expects(self.engine))
            return False
        table.resign(points)
        self._worth_keeping = True
        return True
