"""Finding the right cube action at 2 plies, with no more search than the decision needs.

As in `pruning.py`, each stage searches a few more rolls and extrapolates to the others. The search
stops once the action is clear, so its equities are only estimates.
"""

import numpy as np

from .compiler import kernel
from .layout import OUTCOMES, Floats, Model, States, Workspace
from .pruning import EXTRAPOLATION, SEARCHED, Local, Shared, average_so_far, search_stage

# After each stage, a decision is clear if it wins by this share of the stake.
_MARGINS = np.array([0.12, 0.055, 0.032, 0.02, 0.014, 0.01, 0])


@kernel
def prune_cube(
    works: Workspace,
    model: Model,
    mine: States,
    theirs: States,
    shared_array: Shared,
    local_array: Local,
    prospects: Floats,
) -> None:
    """Write the prospects of the first shared board, on which the player on roll may double."""
    shared, local = shared_array[0], local_array[0]
    average, state = local.average[0], mine[0]
    stake = first_held = first_taken = 0.0
    for stage in range(len(SEARCHED)):
        search_stage(works, model, theirs, mine, 1, stage, shared, local)
        average_so_far(theirs, shared, local, 0, stage)
        held, taken = average[OUTCOMES], average[OUTCOMES + state.mine]
        if not stage:
            first_held, first_taken = held, taken
            for outcome in range(OUTCOMES):
                stake += average[outcome] * abs(state.points[outcome])
        held += (held - first_held) * (EXTRAPOLATION[stage] - 1)
        taken += (taken - first_taken) * (EXTRAPOLATION[stage] - 1)
        for column in range(len(prospects)):
            prospects[column] = average[column]
        prospects[OUTCOMES], prospects[OUTCOMES + state.mine] = held, taken
        # The three choices are whether to double, to take and to beaver.
        if min(abs(min(taken, 1) - held), abs(taken - 1), abs(taken)) > _MARGINS[stage] * stake:
            return
