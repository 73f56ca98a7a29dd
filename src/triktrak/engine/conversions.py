"""Converting the arrays of a search or a rollout to the library's public values."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .boards import turned_chances
from .evaluation import CubeDecision, Evaluation
from .kernels.layout import OUTCOMES, Bytes, Floats
from .rollout import Tally, standard_error
from .search import Candidates, Search
from .trials import Rollout


class Judged(NamedTuple):
    """The result of a play, and the other fields of its `RankedPlay`."""

    result: Bytes
    evaluation: Evaluation
    plies: int
    games: int = 0


def evaluation_of(search: Search, chances: np.ndarray, equity: float) -> Evaluation:
    payoffs = search.payoffs
    match_win = payoffs.base + payoffs.worth(float(equity)) if payoffs.stakes.match else None
    chance_list = chances[:OUTCOMES].tolist()
    return Evaluation(
        float(equity), tuple(chance_list), search.rules.scores, payoffs.if_over, match_win
    )


def ranking_of(search: Search, found: Candidates) -> list[Judged]:
    rows = zip(found.results, found.chances, found.equities, found.plies.tolist(), strict=True)
    return [Judged(result, evaluation_of(search, *seen), plies) for result, *seen, plies in rows]


def cube_decision_of(search: Search, prospects: Floats, misjudgement: float = 0.0) -> CubeDecision:
    """Return the cube decision for one board's prospects.

    `misjudgement` is how much better than the truth a careless player thinks the position is.
    """
    payoffs = search.payoffs
    held = float(payoffs.undoubled(prospects[None])[0]) + misjudgement
    if not payoffs.stakes.may_double:
        return decision_of(search, prospects, held, None)
    taken = float(payoffs.taken(prospects[None])[0]) + 2 * misjudgement
    # A player who overrates a position cashes it, and does not play on for a gammon.
    return decision_of(search, prospects, min(held, max(held - misjudgement, 1)), taken)


def equities_of(search: Search, prospects: Floats) -> Floats:
    """Return the equity that `cube_decision_of` would give for each row of prospects."""
    payoffs = search.payoffs
    held = payoffs.undoubled(prospects)
    if not payoffs.stakes.may_double:
        return held
    equities: Floats = np.clip(_answered(search, payoffs.taken(prospects)), None, 1)
    return np.maximum(held, equities, out=equities)


def _answered(search: Search, taken: np.ndarray | float) -> np.ndarray:
    """Return the doubler's equity after a take, or after a beaver if that is allowed and right."""
    cube = search.payoffs.stakes.cube
    beavered = np.maximum(2 * taken, -2)  # The doubler may pass the beaver.
    return np.asarray(np.minimum(taken, beavered) if cube and cube.beavers else taken)


def decision_of(
    search: Search, chances: np.ndarray, held: float, taken: float | None
) -> CubeDecision:
    answered = None if taken is None else float(_answered(search, taken))
    beavers, taken = answered != taken, answered
    equity = held if taken is None else max(held, min(taken, 1))
    evaluation = evaluation_of(search, chances, equity)
    return CubeDecision(held, taken, None if taken is None else 1.0, evaluation, beavers)


def rollout_of(search: Search, tally: Tally, is_opponents: bool = False) -> Rollout:
    """Return the mover's rollout result. After a play, the tally is the opponent's."""
    payoffs = search.payoffs
    equities = (
        np.multiply(tally.worths, -1 if is_opponents else 1) - payoffs.offset
    ) / payoffs.unit
    chances = turned_chances(tally.chances) if is_opponents else tally.chances
    evaluation = evaluation_of(search, chances, equities.mean())
    return Rollout(evaluation, standard_error(equities), len(equities))


def cube_rollout_of(search: Search, tallies: Sequence[Tally]) -> Rollout:
    """Return a cube rollout's result, from the tallies without a double and after a take."""
    held, taken = (rollout_of(search, tally) for tally in tallies)
    cube = decision_of(search, tallies[0].chances, held.equity, taken.equity)
    if cube.beavers and taken.stderr:  # A beaver doubles the stake, and the error with it.
        taken = replace(taken, stderr=2 * taken.stderr)
    best = held if not cube.doubles else taken if cube.takes else replace(taken, stderr=0.0)
    errors = held.stderr, taken.stderr
    return replace(best, evaluation=cube.evaluation, cube=cube, cube_stderr=errors)
