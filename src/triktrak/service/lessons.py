"""The lessons: a few positions for each rule. Their words are in the catalogues."""

from typing import NamedTuple

from ..rules.position import Play, Position
from ..rules.roll import Roll
from ..rules.variants import RULESETS, TRIKTRAK


class Exercise(NamedTuple):
    """White is to play. Each side is written as point:count, in its own numbering."""

    name: str
    white: str
    black: str
    dice: str
    answers: tuple[str, ...] = ()  # with none, every legal play is right
    shows_route: bool = False
    shows_ladder: bool = False
    rules: str = TRIKTRAK.name

    @property
    def position(self) -> Position:
        return Position.from_points(_points(self.white), _points(self.black), self.rules)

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


def _start(game: str) -> str:
    return " ".join(f"{point}:{count}" for point, count in RULESETS[game].start)


_START, _HEAD, _NACK = map(_start, ("triktrak", "long-nardy", "nackgammon"))

BASICS = {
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

# The lesson of a game with no bar starts from nothing. The others follow on from the basics.
OF_GAMES = {
    "long-nardy": (
        Exercise("head", _HEAD, _HEAD, "65", shows_route=True),
        Exercise("points", "24:14 14:1", "24:13 22:1 20:1", "63", ("24/18 14/11",)),
        Exercise("first_double", _HEAD, "24:14 13:1", "66"),
        Exercise("block", "11:1 7:2 5:2 4:2 3:2 2:6", "20:15", "65"),
        Exercise("mars", "8:1 6:5 5:5 4:4", "2:1 1:1", "52", ("8/6 5/off",), shows_ladder=True),
    ),
    "tavla": (Exercise("fresh_roll", _START, _START, "66", ("24/18(2) 13/7(2)",)),),
    "takhteh": (Exercise("stay", _START, "24:1 21:1 13:5 8:3 6:5", "42", ("8/4 6/4",)),),
    "portes": (
        Exercise(
            "no_triple",
            "24:1 6:4 5:4 4:3 3:3",
            "5:1 4:2 3:3 2:3",
            "41",
            ("24/20/19", "24/20 6/5", "24/20 5/4", "24/20 4/3", "24/20 3/2"),
            shows_ladder=True,
        ),
    ),
    "plakoto": (
        Exercise("start", _HEAD, _HEAD, "65", shows_route=True),
        Exercise("pin", "24:14 13:1", "24:12 18:1 17:2", "65", ("24/19 13/7",)),
        Exercise("pinned", "24:13 20:1 10:1", "24:13 5:2", "43"),
        Exercise("mother", "7:1 6:14", "24:1 10:14", "65", ("7/1 6/1",)),
    ),
    "fevga": (
        Exercise("first_checker", _HEAD, _HEAD, "55", ("24/9 24/19",), shows_route=True),
        Exercise("quarter", "24:10 23:1 22:1 21:1 20:1 1:1", "24:11 6:1 5:1 4:1 3:1", "55"),
        Exercise("unblock", "7:3 6:3 5:2 4:2 3:2 2:3", "20:15", "21"),
    ),
    "nackgammon": (Exercise("anchor", _NACK, _NACK, "43", ("24/20 23/20",)),),
    "hypergammon": (Exercise("hit", "24:1 23:1 22:1", "24:1 23:1 13:1", "64", ("22/12",)),),
}

LESSONS = BASICS | {
    game: tuple(exercise._replace(rules=game) for exercise in exercises)
    for game, exercises in OF_GAMES.items()
}
