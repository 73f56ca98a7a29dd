"""The events of a recorded game in order, each with its comment, for the writers."""

from collections.abc import Iterator

from ..rules.game import CubeCall
from ..rules.record import Edit, RecordedGame


def game_comment(game: RecordedGame) -> str:
    return dict(game.comments).get(0, "")


def history(game: RecordedGame) -> Iterator[tuple[Edit | CubeCall | int, str]]:
    """Yield each edit, call and roll of a game, with its comment.

    A roll is given as the number of its turn. The last roll may not have been played.
    """
    comments, edits, actions = dict(game.comments), {edit.turn: edit for edit in game.edits}, 0
    for turn in range(len(game.plays) + 1):
        if turn in edits:
            yield edits[turn], ""
        has_roll = turn < len(game.plays) or bool(game.last_roll)
        events: list[CubeCall | int] = [*game.calls_at(turn), *[turn] * has_roll]
        for event in events:
            yield event, comments.get(actions := actions + 1, "")
