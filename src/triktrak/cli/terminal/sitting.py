"""The flow of the terminal game, from the welcome to the farewell."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from ...rules.errors import (
    AmbiguousPlayError,
    InvalidOptionError,
    TriktrakError,
    UnreadableError,
    excerpt,
)
from ...rules.game import Colour
from ...rules.position import Play
from ...series.actions import Action, Kind
from ...series.advice import cube_advice, ranked_plays
from ...series.autoplay import automatic_action, is_automatic
from ...series.errors import ConflictError
from ...series.table import CALLS, Table
from .doubling import course_of, not_a_course
from .keeper import Keeper
from .screen import Screen, name_of
from .typed import command_of, read_play

if TYPE_CHECKING:
    from ...engine.engine import Engine

_HINTS_SHOWN = 5


class _OvertakenError(Exception):
    """The series went on in a browser or another terminal."""


class Sitting:
    def __init__(self, screen: Screen, keeper: Keeper) -> None:
        self.screen, self._keeper = screen, keeper
        self._numbered: dict[str, Action] = {}  # the choices last listed, by their numbers

    @property
    def table(self) -> Table:
        return self.screen.table

    @cached_property
    def engine(self) -> "Engine":
        from ...engine.engine import Engine

        return Engine()

    def resume(self) -> None:
        """Switch to the latest other unfinished series."""
        self.screen.table = self._keeper.resume(other_than=self.table)

    def run(self) -> None:
        try:
            self.screen.show_welcome()
            if self.table.games:
                self.screen.show_score()
            elif self.screen.is_live and self._keeper.has_unfinished():
                self.screen.tell("can_resume")
            self._play_series()
        except (EOFError, KeyboardInterrupt):
            self.screen.console.print()
        self.screen.tell(self._keeper.farewell(self.table))

    def _play_series(self) -> None:
        while not self.table.is_over:
            try:
                if self.table.awaited:
                    self._turn()
                elif self._wants_a_game():
                    self._act(Action(Kind.START), by_person=False)
                    self.screen.show_opening()
                else:
                    return
            except _OvertakenError:
                self.screen.table = self._keeper.load(self.table.setup.id)
                self.screen.tell("overtaken")
            if result := self.table.game.result:
                self.screen.show_result(result)
        self.screen.show_series_result()

    def _wants_a_game(self) -> bool:
        table = self.table
        return not table.games or table.is_unfinished or self.screen.confirm("again", default=True)

    def _act(self, action: Action, by_person: bool = True) -> None:
        self.screen.table = self.table.after(action)
        try:
            self._keeper.keep(self.table, action, by_person)
        except ConflictError as error:
            raise _OvertakenError from error

    def _turn(self) -> None:
        table = self.table
        if is_automatic(table):
            if table.awaited not in table.setup.bots:
                self.screen.show_board(if_new=True)
            action = automatic_action(table, lambda: self.engine)
            self._act(action, by_person=False)
            self.screen.show_automatic(action, forced=bool(table.forced_play))
        elif table.offer:
            name = name_of(table.game.mover.other)
            accepts = self.screen.confirm("accept", default=False, name=name, count=table.offer)
            self._act(Action(Kind.ACCEPT if accepts else Kind.REFUSE, table.awaited))
            if not accepts:
                self.screen.tell("refused", name=name)
        else:
            self._ask_until_something_happens()

    def _ask_until_something_happens(self) -> None:
        self.screen.show_board(if_new=True)
        self._numbered = {}
        while True:
            try:
                if self._obey(self.screen.prompt()):
                    return
            except AmbiguousPlayError as error:
                self._number(list(error.plays))
                self.screen.show_choices(error.plays)
            except TriktrakError as error:
                self.screen.complain(error)

    def _obey(self, text: str) -> bool:
        """Act on a line. Return whether the game changed."""
        if course := course_of(text, self.table):
            return self._choose(Action(course, self.table.awaited))
        word, _, rest = " ".join(text.split()).partition(" ")
        command = command_of(word) if word else "commands"
        if command == "quit":
            raise EOFError
        if command == "resign":
            return self._resign(rest)
        if command == "undo":
            return self._undo(rest)
        commands: dict[str | None, Callable[[], bool | None]] = {
            "commands": self.screen.show_commands,
            "help": self.screen.show_help,
            "hint": self._hint,
            "deep": lambda: self._hint(deep=True),
            "board": self.screen.show_board,
            "score": self.screen.show_score,
            "numbers": self._switch_numbers,
            "id": lambda: self.screen.tell("id", id=self.table.game.position.id),
            "resume": self._switch_series,
            "abandon": self._abandon,
        }
        if command in commands and not rest:
            return bool(commands[command]())
        if listed := self._numbered.get(text.rstrip(".")):
            return self._choose(listed)
        if text.isdigit() and self._numbered:
            raise UnreadableError("bad_number", count=len(self._numbered))
        if self.table.cube_choices:
            raise not_a_course(text, self.table)
        return self._choose(Action.playing(self.table.game.mover, self._read_play(text)))

    def _choose(self, action: Action) -> bool:
        self._act(action)
        if action.kind in CALLS:
            self.screen.show_call()
        return True

    def _read_play(self, text: str) -> Play:
        game, in_lines = self.table.game, self.screen.view.in_lines
        return read_play(
            text,
            game.position,
            self.table.roll,
            (game.mover.lines(in_lines), game.mover.lines(game.rules.in_lines(not in_lines))),
            lambda play: self.screen.tell("other_numbering", play=play),
        )

    def _number(self, plays: list[Play]) -> None:
        self._list([Action.playing(self.table.game.mover, play) for play in plays])

    def _list(self, choices: list[Action]) -> None:
        self._numbered = {str(number): choice for number, choice in enumerate(choices, 1)}

    def _hint(self, deep: bool = False) -> None:
        if Kind.HINT not in self.table.game.helps:
            self._act(Action(Kind.HINT, self.table.awaited))
        if self.table.cube_choices:
            advice = cube_advice(self.table, self.engine, deep=deep)
            self._list([Action(kind, self.table.awaited) for kind in advice.courses])
            self.screen.show_cube_hint(advice)
            return
        ranked = ranked_plays(self.table, self.engine, deep=deep)[:_HINTS_SHOWN]
        self._number([entry.play for entry in ranked])
        self.screen.show_hint(ranked)

    def _undo(self, whose: str) -> bool:
        colours = {name.lower(): each for each in Colour for name in (each.value, name_of(each))}
        if not (colour := colours.get(whose.lower()) if whose else self.table.awaited):
            choices = tuple(each.value for each in Colour)
            raise UnreadableError("bad_course", text=excerpt(whose), choices=choices)
        self._act(Action(Kind.UNDO, colour))
        self.screen.tell("undone" if self.table.setup.bots else "undone_by", name=name_of(colour))
        self.screen.show_board()
        return True

    def _switch_numbers(self) -> None:
        self.screen.in_lines = not self.screen.view.in_lines
        self.screen.show_board()

    def _abandon(self) -> None:
        finished = len(self.table.games) - 1
        if finished and not self.screen.confirm("delete_series", default=False, count=finished):
            return
        self._keeper.forget(self.table)
        raise EOFError

    def _switch_series(self) -> bool:
        self.resume()
        self.screen.show_welcome()
        self.screen.show_score()
        return True

    def _resign(self, offer: str) -> bool:
        self.table.check_turn(Action(Kind.RESIGN, self.table.awaited))
        stakes = self.table.game.possible_points
        offer = offer or self.screen.ask("how_many", stakes=stakes)
        if command_of(offer) == "quit":
            raise EOFError
        if not offer:
            return False
        if not (points := re.fullmatch(r"([0-9]{1,3})( [^\W\d]+)?", offer)):
            raise InvalidOptionError("bad_stake", text=excerpt(offer), choices=stakes)
        self._act(Action(Kind.RESIGN, self.table.awaited, points=int(points[1])))
        return True
