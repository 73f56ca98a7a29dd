"""One cube decision at every score of a match."""

from collections.abc import Sequence
from dataclasses import replace

from ..engine.evaluation import CubeDecision
from ..engine.evaluator import Evaluator
from ..rules.board import HOME_POINTS
from ..rules.cube import Cube
from ..rules.errors import IllegalPlayError
from ..rules.match import Match
from ..rules.situation import Situation
from ..rules.stakes import Stakes

SHORTEST_GRID, USUAL_GRID, LONGEST_GRID = 2, 7, 25
_CELLS_IN_A_SLICE, _BEAR_OFFS_IN_A_SLICE = 128, 6


def at_score(situation: Situation, match: Match | None) -> Situation:
    """Return a situation at another score, or for money. A double stays on offer if it can."""
    cube = situation.stakes.cube or Cube()
    stakes = Stakes(replace(cube, jacoby=False, beavers=False) if match else cube, match)
    doubled = situation.doubled if stakes.may_double else None
    return Situation(situation.position, None, stakes, situation.mover, doubled)


def score_rows(situation: Situation, length: int) -> list[list[Situation]]:
    """Return a row for each number of points that the doubler needs, from 2 up.

    Along a row the opponent needs from 1 up. The first cell is after the Crawford game.
    """
    if objection := at_score(situation, None).stakes.objection:
        raise IllegalPlayError(objection)
    return [
        [at_score(situation, Match(length, (mine, theirs))) for theirs in reversed(range(length))]
        for mine in reversed(range(length - 1))
    ]


def in_slices(cells: Sequence[Situation]) -> list[Sequence[Situation]]:
    """Cut a grid into short jobs. Cells share a search, but a bear-off is solved at each score."""
    is_bear_off = all(max(side) <= HOME_POINTS for side in cells[0].position.to_points())
    size = _BEAR_OFFS_IN_A_SLICE if is_bear_off else _CELLS_IN_A_SLICE
    return [cells[first : first + size] for first in range(0, len(cells), size)]


def judge_cells(engine: Evaluator, cells: Sequence[Situation]) -> list[CubeDecision | None]:
    """Return the decision in each cell of one position, or None where the cube is dead."""
    live = [cell.stakes for cell in cells if cell.stakes.may_double]
    found = dict(zip(live, engine.cube_decisions(cells[0].position, live), strict=True))
    return [found.get(cell.stakes) for cell in cells]
