"""Playing a part of a rollout."""

from ..rules.internal import board_of
from ..rules.position import Position
from .arguments import unfinished
from .boards import to_array, turned_chances
from .kernels.layout import OUTCOMES
from .parts import BLOCK, Part, Played
from .playout import WORTH, Line, Playout
from .search import Search


def play_part(search: Search, position: Position, part: Part) -> Played:
    payoffs, stakes, judge = search.payoffs, search.payoffs.stakes, search.single_threaded()
    if part.play:
        line = Line(to_array(board_of(position.after(part.play))), stakes.swapped())
    else:
        course = stakes.taken() if part.is_taken else stakes
        line = Line(unfinished(position)[0], course, may_double_first=False)
    block, first = divmod(part.games.start, BLOCK)
    playout = Playout(judge, judge, part.plies, part.turns, part.seed)
    results = playout.play(line, block, first + len(part.games), first)[first:].astype(float)
    chances, worths = results[:, :OUTCOMES].sum(axis=0), results[:, WORTH]
    if part.play:  # the results are the opponent's
        chances, worths = turned_chances(chances), -worths
    match_win = float((payoffs.base + worths).sum()) if stakes.match else None
    return Played(((worths - payoffs.offset) / payoffs.unit).tolist(), chances.tolist(), match_win)
