"""What the terminal game shows and asks."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rich.console import Console

from ...analysis.courses import Courses
from ...engine.evaluation import RankedPlay
from ...language import say, sentence
from ...render.advice import courses_table, cube_verdict, evaluation_table, plays_table
from ...render.stakes import describe_stakes
from ...render.text import View, draw_board
from ...rules.errors import TriktrakError
from ...rules.game import Colour, Result, SeriesResult
from ...rules.place_words import in_spoken_words
from ...rules.position import Play
from ...rules.stakes import PLAIN
from ...series.actions import Kind
from ...series.autoplay import is_automatic
from ...series.table import CALLS, Table
from .doubling import course_words
from .typed import command_of

with suppress(ImportError):
    import readline  # noqa: F401 (gives `input` line editing and history)


def name_of(colour: Colour) -> str:
    return say(f"colour.{colour.value}")


@dataclass
class Screen:
    console: Console
    table: Table
    colour: Colour  # at the bottom, unless a bot holds it
    in_lines: bool | None  # None follows the rules
    _drawn: object = None  # which turn the last board showed

    @property
    def view(self) -> View:
        bottom = self.colour.other if self.colour in self.table.setup.bots else self.colour
        rules = self.table.game.rules if self.table.games else self.table.setup.rules
        return View(bottom, rules.in_lines(self.in_lines))

    @property
    def is_live(self) -> bool:
        """Whether a person is typing, and not a script."""
        return sys.stdin is not None and sys.stdin.isatty()

    def tell(self, code: str, /, style: str = "", **values: Any) -> None:
        self._print(say(f"play.{code}", **values), style)

    def _print(self, text: str, style: str) -> None:
        self.console.print(text, style=style, soft_wrap=not self.console.is_terminal)

    def complain(self, error: TriktrakError) -> None:
        self._print(sentence(error), "red")

    def ask(self, code: str, /, **values: Any) -> str:
        """Read a line of input. Raise EOFError at its end."""
        if sys.stdin is None:
            raise EOFError
        answer = input(say(f"play.{code}", **values) + " ").strip().lstrip("\ufeff")
        if not self.is_live:
            self.console.print()
        return answer

    def prompt(self) -> str:
        table = self.table
        name = name_of(table.awaited or table.game.mover)
        if table.cube_choices:
            return self.ask("cube_prompt", name=name, choices=course_words(table))
        return self.ask("prompt", name=name, roll=table.roll.spoken)

    def write(self, play: Play, mover: Colour) -> str:
        """Write a play in the numbering that is shown. Points are always the mover's own."""
        return in_spoken_words(play.notation(lines=self.view.lines(mover)))

    def show_welcome(self) -> None:
        setup = self.table.setup
        self.tell("title", style="bold", rules=setup.rules.title, stakes=setup.rules.stakes)
        for colour, level in setup.bots.items():
            self.tell(
                "seats", you=name_of(colour.other), bot=name_of(colour), level=say(f"level.{level}")
            )
        if setup.to_points:
            self.tell("to_points", count=setup.to_points)
        if setup.to_games:
            self.tell("to_games", count=setup.to_games)
        if setup.cube:
            self.tell("cube")
            for option in ("jacoby", "beavers"):
                if getattr(setup.cube, option):
                    self.tell(option)
            if setup.cube.beavers and not setup.cube.raccoons:
                self.tell("no_raccoons")
            if setup.automatic_doubles:
                self.tell("automatic_doubles", most=setup.automatic_doubles)
            if setup.cube.limit:
                self.tell("cube_limit", value=setup.cube.limit)
        self.tell("commands")
        if not setup.bots:
            self.tell("undo_either")

    def show_commands(self) -> None:
        if self.table.cube_choices:
            self.tell("cube_commands", choices=course_words(self.table))
        else:
            self.tell("commands")

    def show_opening(self) -> None:
        self.console.print()
        game, number = self.table.game, len(self.table.games)
        self.tell("game", style="bold", number=number)
        if self.table.setup.rules.rotation:
            self._print(f"{game.rules.title}. {say(f'about.{game.rules.game}')}", "")
        if not (throws := self.table.opening(number)):
            if not game.is_set_up:
                self.tell("winner_starts", name=name_of(game.starter))
            return
        *ties, (white, black) = throws
        for die, _ in ties:
            self.tell("tie", die=die)
        self.tell("opening", white=white, black=black, name=name_of(game.starter))
        if game.first_stakes.value > 1:
            self.tell("cube_turned", value=game.first_stakes.value)

    def show_board(self, if_new: bool = False) -> None:
        game = self.table.game
        turn = self.table.setup.id, len(self.table.games), len(game.plays)
        if if_new and turn == self._drawn:
            return
        self._drawn = turn
        last = game.plays[-1] if game.plays else None
        self.console.print()
        self.console.print(draw_board(game.position, game.mover, self.view, last), soft_wrap=True)
        if not game.result:
            self._print(f"  {say('review.turn', turn=len(game.plays) // 2 + 1)}", "")
        if game.stakes.cube and not game.result:
            self._print(f"  {describe_stakes(game.stakes, game.mover)}", "")

    def show_action(self, table: Table) -> None:
        """Move on to a table, and tell of the action that led to it."""
        before, self.table, action, game = self.table, table, table.last, table.game
        assert action
        name = name_of(action.colour or game.starter)
        if action.kind is Kind.START:
            self.show_opening()
        elif action.kind is Kind.REFUSE:
            code = "refused" if action.expected is None else "bot_refused"
            self.tell(code, name=name, expected=action.expected)
        elif action.kind is Kind.UNDO:
            self.tell("undone" if table.setup.bots else "undone_by", name=name)
            self.show_board()
        elif action.kind in CALLS:
            if game.doubled and game.doubled not in table.setup.bots:
                self.show_board(if_new=True)
            self._print(say(f"called.{game.call_name}", name=name, value=game.call_value), "bold")
        elif action.kind is Kind.PLAY and is_automatic(before):
            play = game.plays[-1]
            code = "blocked" if not play.steps else "forced" if before.forced_play else "plays"
            self.tell(
                code, name=name, roll=play.roll.spoken, play=self.write(play, game.mover.other)
            )

    def show_help(self) -> None:
        table, mover = self.table, self.table.game.mover
        if table.setup.cube:
            self.tell("cube_help")
        if table.cube_choices:  # an example of a play would give the dice away
            self.show_commands()
            return
        example = self.write(table.game.position.legal_plays(table.roll)[0], mover)
        self.tell(f"route.{self.view.lines(mover) or 'points'}")
        self.tell("goal")
        self._print(say(f"about.{table.game.rules.game}"), "")
        if table.game.rules.has_bar:
            self.tell("entering")
        self.tell("help", example=example, stakes=table.game.possible_points)

    def show_hint(self, ranked: Sequence[RankedPlay]) -> None:
        lines = self.view.lines(self.table.game.mover)
        stakes = self.table.game.stakes
        self.console.print(plays_table(ranked, lines, self.console.width, stakes))
        self.tell("hint_key" if stakes == PLAIN else "equity_key")

    def show_cube_hint(self, advice: Courses) -> None:
        stakes = self.table.game.stakes
        self.console.print(evaluation_table(advice.evaluation, stakes))
        self.console.print(courses_table(list(advice.equities.items()), stakes))
        if advice.doubling:
            self._print(cube_verdict(advice.doubling), "")
        self.tell("equity_key")

    def show_choices(self, plays: Sequence[Play]) -> None:
        self.tell("which")
        for number, play in enumerate(plays, 1):
            self.tell("choice", number=number, play=self.write(play, self.table.game.mover))

    def show_result(self, result: Result) -> None:
        if result.ending:
            self.show_board()
        if result.winner:
            self._show_win(result, name_of(result.winner), name_of(result.winner.other))
        else:
            why = say(f"drawn.{self.table.game.rules.game}")
            self._print(f"{say('drawn')}. {why}", "bold")
        self.show_score()

    def _show_win(self, result: Result, winner: str, loser: str) -> None:
        why = say(f"ending.{result.reason}", winner=winner, loser=loser)
        self.tell("wins", style="bold", name=winner, count=result.points, why=why)
        if result.jacoby or (result.cube > 1 and not result.passed):
            self._print(
                say("result.jacoby" if result.jacoby else "result.cube", value=result.cube), ""
            )

    def show_score(self) -> None:
        score = self.table.score()
        self.tell("score", white=score[Colour.WHITE], black=score[Colour.BLACK])

    def show_series_result(self, result: SeriesResult) -> None:
        least, most = sorted(self.table.score().values())
        code, name = (
            ("series_won", name_of(result.winner)) if result.winner else ("series_drawn", "")
        )
        self.tell(code, style="bold", name=name, most=most, least=least)

    def confirm(self, code: str, default: bool, **values: Any) -> bool:
        while typed := self.ask(code, **values):
            if (answer := command_of(typed)) == "quit":
                raise EOFError
            if answer in ("yes", "no"):
                return answer == "yes"
            self.tell("yes_or_no")
        return default
