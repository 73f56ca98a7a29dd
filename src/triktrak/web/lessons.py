"""The lessons: a few positions for each rule. Their words are in the catalogues."""

from typing import NamedTuple

from ..rules.position import Play, Position
from ..rules.roll import Roll
from ..rules.variants import TRIKTRAK


class Exercise(NamedTuple):
    """White is to play. Each side is written as point:count, in its own numbering."""

    name: str
    white: str
    black: str
    dice: str
    answers: tuple[str, ...] = ()  # with none, every legal play is right
    shows_route: bool = False
    shows_ladder: bool = False

    @property
    def position(self) -> Position:
        return Position.from_points(_points(self.white), _points(self.black), TRIKTRAK)

    @property
    def roll(self) -> Roll:
        return Roll.parse(self.dice)

    @property
    def right_plays(self) -> list[Play]:
        position, roll = self.position, self.roll
        return [position.parse_play(text, roll) for text in self.answers] or position.legal_plays(
            roll
        )


def _points(side: str) -> dict[int, int]:
    return {int(point): int(count) for point, count in (pair.split(":") for pair in side.split())}


_START = " ".join(f"{point}:{count}" for point, count in TRIKTRAK.start)

LESSONS = {
    "moving": (
        Exercise("two_dice", _START, _START, "43", shows_route=True),
        Exercise("one_checker", _START, _START, "65", ("24/13",)),
    ),
    "doubles": (Exercise("four_times", _START, _START, "33"),),
    "blocks": (
        Exercise("make", _START, _START, "31", ("8/5 6/5",)),
        Exercise("go_round", "24:1 6:5 5:5 4:4", "13:4 8:3 7:3 6:3 4:2", "64"),
        Exercise("larger_die", "24:1 2:7 1:7", "13:5 9:3 8:3 7:4", "53"),
    ),
    "hitting": (
        Exercise(
            "hit",
            "13:5 8:4 6:6",
            "24:1 16:1 13:5 8:3 6:5",
            "64",
            ("13/9 13/7", "13/9 8/2", "13/9/3"),
        ),
        Exercise(
            "stay_safe",
            "13:4 9:1 8:3 7:1 6:4 5:2",
            "24:2 13:5 8:3 6:5",
            "31",
            ("9/6 7/6", "9/6 8/7"),
        ),
    ),
    "entering": (
        Exercise("enter", "25:1 24:1 13:5 8:3 6:5", "24:2 13:4 8:2 6:5 5:2", "63"),
        Exercise("shut_out", "25:1 24:1 13:5 8:3 6:5", "24:2 13:3 8:2 6:4 5:2 4:2", "54"),
    ),
    "bearing_off": (
        Exercise("all_home", "8:1 6:4 5:4 4:3 3:3", "6:5 5:5 4:5", "42", ("8/6 4/off",)),
        Exercise("exact", "6:3 5:3 4:3 3:3 2:1", "6:5 5:5 4:3", "53", ("5/off 3/off",)),
        Exercise("larger", "3:1 2:1", "4:2 3:2", "65"),
    ),
    "ladder": (
        Exercise("off_the_bar", "25:1 8:3 6:5 5:3 4:3", "2:2 1:2", "53", shows_ladder=True),
        Exercise(
            "get_home", "11:1 9:1 6:5 5:4 4:4", "2:1 1:1", "53", ("11/6 9/6",), shows_ladder=True
        ),
        Exercise("one_off", "8:1 6:5 5:5 4:4", "2:1 1:1", "52", ("8/6 5/off",), shows_ladder=True),
    ),
}
