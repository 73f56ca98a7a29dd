"""The flow of the terminal game, from the welcome to the farewell."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from ...engine.evaluator import Evaluator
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
from ...series.autoplay import is_automatic
from ...series.errors import ConflictError
from ...series.table import Table
from ...service import play, seating, tutor
from ...service.clock import Clock
from ...service.core import Caller, Service
from ...service.pool import LocalWorker
from ...service.rooms import Room
from ...store.errors import StoreError
from ...store.location import is_there
from ...store.series import DamagedGame
from .autosave import Autosave
from .doubling import course_of, not_a_course
from .screen import Screen, name_of
from .typed import command_of, read_play

_HINTS_SHOWN = 5

Answer = TypeVar("Answer")


def _engine() -> Evaluator:
    from ...engine.engine import Engine

    return Engine()


class Session:
    """Reads lines and shows what follows. The service does the rest, one action at a time."""

    def __init__(self, screen: Screen) -> None:
        self.screen, self._store = screen, Autosave(screen.complain)
        self._caller = Caller(Service(self._store, [LocalWorker(_engine)], Clock(), autoplay=False))
        self._loop = asyncio.new_event_loop()  # `asyncio.run` would put off Ctrl-C during a search
        self._numbered: dict[str, Action] = {}  # the choices last listed, by their numbers

    @property
    def table(self) -> Table:
        return self.screen.table

    def close(self) -> None:
        self._loop.close()
        self._store.close()

    def resume(self) -> None:
        """Switch to the latest other unfinished series that can be read."""
        damage: list[StoreError] = []
        for key in (key for key in self._unfinished() if key != self.table.setup.id):
            try:
                self._load(key)
            except StoreError as error:
                damage.append(error)
            else:
                for skipped in damage:
                    self.screen.complain(skipped)
                return
        raise damage[0] if damage else InvalidOptionError("nothing_to_resume")

    def run(self) -> None:
        try:
            self.screen.show_welcome()
            if self.table.games:
                self.screen.show_score()
            else:
                with suppress(StoreError):
                    if self.screen.is_live and self._unfinished():
                        self.screen.tell("can_resume")
                self._show(seating.open_table(self._caller, self.table.setup))
            self._play_series()
        except (EOFError, KeyboardInterrupt):
            self.screen.console.print()
        try:
            self._store.flush(self.table)
        except TriktrakError:
            return self.screen.tell("not_kept")
        is_kept = self._store.is_worth_keeping and self.table.is_unfinished
        return self.screen.tell("kept" if is_kept else "goodbye")

    def _wait(self, work: Coroutine[Any, Any, Answer]) -> Answer:
        return self._loop.run_until_complete(work)

    def _show(self, action: Coroutine[Any, Any, Room]) -> None:
        self.screen.show_action(self._wait(action).table)

    def _act(self, action: Action) -> bool:
        self.table.after(action)  # so that a refused action does not make the series worth keeping
        self._store.is_worth_keeping = True
        self._show(play.act(self._caller, self.table.setup.id, self.table.version, action))
        return True

    def _load(self, key: str) -> None:
        self._caller.service.rooms.forget(key)
        self.screen.table = self._wait(play.visit(self._caller, key)).table
        self._store.unsaved, self._store.is_worth_keeping = [], True

    def _unfinished(self) -> list[str]:
        return [
            each.table if isinstance(each, DamagedGame) else each.setup.id
            for each in (self._caller.series.games(only_open=True) if is_there() else [])
            if isinstance(each, DamagedGame) or not (each.setup.live or each.setup.own_dice)
        ]

    def _play_series(self) -> None:
        while not (result := self.table.result):
            try:
                if self.table.awaited:
                    self._turn()
                elif self.table.is_unfinished or self.screen.confirm("again", default=True):
                    self._act(Action(Kind.START))
                else:
                    return
            except ConflictError:  # the series has gone on in a browser or another terminal
                self._load(self.table.setup.id)
                self.screen.tell("overtaken")
            if self.table.game.result:
                self.screen.show_result(self.table.game.result)
        self.screen.show_series_result(result)

    def _turn(self) -> None:
        table = self.table
        if is_automatic(table):
            if table.awaited not in table.setup.bots:
                self.screen.show_board(if_new=True)
            self._show(self._caller.service.rooms.step(table))
        elif table.offer:
            name = name_of(table.game.mover.other)
            accepts = self.screen.confirm("accept", default=False, name=name, count=table.offer)
            self._act(Action(Kind.ACCEPT if accepts else Kind.REFUSE, table.awaited))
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
                if error.code == "stale":
                    raise
                self.screen.complain(error)

    def _obey(self, text: str) -> bool:
        """Act on a line. Return whether the game changed."""
        if course := course_of(text, self.table):
            return self._act(Action(course, self.table.awaited))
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
            return self._act(listed)
        if text.isdigit() and self._numbered:
            raise UnreadableError("bad_number", count=len(self._numbered))
        if self.table.cube_choices:
            raise not_a_course(text, self.table)
        return self._act(Action.playing(self.table.game.mover, self._read_play(text)))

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
        table, self._store.is_worth_keeping = self.table, True
        asker = self._caller, table.setup.id, table.version, table.awaited or table.game.mover
        if table.cube_choices:
            room, courses = self._wait(tutor.cube_hint(*asker, deep=deep))
            assert courses
            self._list([Action(Kind(name), table.awaited) for name in courses.equities])
            self.screen.show_cube_hint(courses)
        else:
            room, ranked, *_ = self._wait(tutor.hint(*asker, deep=deep))
            self._number([entry.play for entry in ranked[:_HINTS_SHOWN]])
            self.screen.show_hint(ranked[:_HINTS_SHOWN])
        self.screen.table = room.table

    def _undo(self, whose: str) -> bool:
        colours = {name.lower(): each for each in Colour for name in (each.value, name_of(each))}
        if not (colour := colours.get(whose.lower()) if whose else self.table.awaited):
            choices = tuple(each.value for each in Colour)
            raise UnreadableError("bad_course", text=excerpt(whose), choices=choices)
        return self._act(Action(Kind.UNDO, colour))

    def _switch_numbers(self) -> None:
        self.screen.in_lines = not self.screen.view.in_lines
        self.screen.show_board()

    def _abandon(self) -> None:
        finished = len(self.table.games) - 1
        if finished and not self.screen.confirm("delete_series", default=False, count=finished):
            return
        if self.table.version > len(self._store.unsaved):
            self._caller.series.delete(self.table.setup.id)
        self._store.is_worth_keeping = False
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
            raise self.table.game.bad_offer(offer)
        return self._act(Action(Kind.RESIGN, self.table.awaited, points=int(points[1])))
