"""One cube decision at every score of a match."""

from collections.abc import Sequence
from dataclasses import replace

from ..engine.evaluation import CubeDecision
from ..engine.evaluator import Evaluator
from ..engine.levels import USUAL_PLIES, depth_keywords
from ..rules.cube import Cube
from ..rules.errors import IllegalPlayError
from ..rules.match import Match
from ..rules.situation import Situation
from ..rules.stakes import Stakes

SHORTEST_GRID, USUAL_GRID, LONGEST_GRID = 2, 7, 25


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


def judge_cells(
    engine: Evaluator, cells: Sequence[Situation], plies: int = USUAL_PLIES
) -> list[CubeDecision | None]:
    """Return each cell's decision, or None where the cube is dead.

    Each score has a search of its own, because the best replies depend on the score. A search that
    is shared or pruned would sometimes disagree with a hint at that score.
    """
    return [
        engine.cube_decision(cell.position, **depth_keywords(plies), **cell.stakes.keywords)
        if cell.stakes.may_double
        else None
        for cell in cells
    ]
