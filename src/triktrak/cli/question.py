"""What `hint` and `rollout` share: reading the position asked about, and writing the answer."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any, Self

import typer

from ..engine.evaluation import CubeDecision, Evaluation
from ..engine.levels import MOST_CACHE
from ..rules.errors import IllegalPlayError
from ..rules.id_finding import pasted_situation
from ..rules.position import Play
from ..rules.roll import Roll
from ..rules.situation import Situation
from .common import make_console, spelled_out
from .score import TypedScore

if TYPE_CHECKING:
    from rich.console import Console

PositionId = Annotated[str, typer.Argument(help="A Position ID, GNUbgID, XGID or OGID; or start.")]
Dice = Annotated[str | None, typer.Argument(help="Like 31.  [default: the ID's dice]")]
WithCube = Annotated[
    bool | None,
    typer.Option("--cube/--no-cube", help="With the cube, or without.  [default: as the ID says]"),
]
Deep = Annotated[
    bool,
    typer.Option("--deep", help="Judge the close choices by short rollouts: the strongest level."),
]
NetFile = Annotated[str | None, typer.Option(metavar="FILE", help="A net of your own.")]
CacheSize = Annotated[
    int,
    typer.Option(metavar="MB", min=0, max=MOST_CACHE, help="Memory for what has been searched."),
]


class Question(Situation):
    """The position, dice and stakes that a command was asked about."""

    @classmethod
    def asked(
        cls, text: str, roll: str | None, rules: str, with_cube: bool | None, score: TypedScore
    ) -> Self:
        text = spelled_out(text, rules)
        situation = pasted_situation(text, rules, with_cube)
        if score.is_given and with_cube is None and situation.rules.has_cube:
            situation = pasted_situation(text, rules, True)
        question = cls(**vars(score.applied(situation)))
        if question.position.outcome:
            raise IllegalPlayError("game_over")
        return question if roll is None else question.with_roll(Roll.parse(roll))

    def fields(self) -> dict[str, Any]:
        fields = {"position": self.position.id, "rules": self.position.rules}
        return (
            fields
            | ({"roll": str(self.roll)} if self.roll else {})
            | {"stakes": asdict(self.stakes)}
        )

    def play_fields(self, play: Play) -> dict[str, Any]:
        return {"play": str(play), "id": self.position.after(play).id}

    def show(self) -> "Console":
        """Draw the board and state the question. Return the console, for the answer to follow."""
        from ..render.forum import describe_question
        from ..render.text import View, draw_board

        console = make_console()
        console.print(draw_board(self.position, self.mover, View(self.mover, in_lines=False)))
        console.print()
        console.print(*describe_question(self), sep="\n")
        return console


def evaluation_fields(evaluation: Evaluation) -> dict[str, Any]:
    names = ("equity", "cubeless", "win", "draw", "wins", "losses", "match_win")
    return {name: getattr(evaluation, name) for name in names}


def cube_fields(decision: CubeDecision) -> dict[str, Any]:
    names = ("action", "no_double", "double_take", "double_pass", "takes", "beavers", "games")
    return {name: getattr(decision, name) for name in names}
