"""A series' turning point from a quick look at each turn, for when it has no review yet."""

from typing import NamedTuple

from ..engine.evaluator import Evaluator
from ..rules.game import Colour
from ..rules.record import Record, RecordedGame
from .judge import worth_to_white
from .review import Choice
from .swings import chance_in, turning_place, weightiest_games


class QuickSwing(NamedTuple):
    """The winner's chance in a game, before a turn's roll and after its play."""

    turn: int
    before: float
    after: float


def games_to_look_at(engine: Evaluator, record: Record) -> list[int]:
    return weightiest_games(record, [worth_to_white(engine, game) for game in record.games])


def quick_turning_point(engine: Evaluator, game: RecordedGame, winner: Colour) -> QuickSwing | None:
    chances: list[tuple[float, float]] = []
    for turn, play in enumerate(game.plays):
        then, is_own = game.before(turn), game.mover_at(turn) is winner
        ranked = engine.rank(then.position, play.roll, 0, include=play, **then.stakes.keywords)
        made = next(each for each in ranked if each.play == play)
        best, after = (chance_in(Choice.of_play(each), is_own) for each in (ranked[0], made))
        chances.append((chances[-1][1] if chances else best, after))
    place = turning_place(chances)
    return None if place is None else QuickSwing(place, *chances[place])
