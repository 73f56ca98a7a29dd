"""Finding the right cube action at 2 plies, with no more search than that takes.

As in `heats.py`, each heat searches a few more rolls, and supposes that the others will move much
as those have. The equities are then only close enough to decide by.
"""

import numpy as np

from .compiler import kernel
from .heats import SEARCHED, STRETCH, Notes, Sheet, average_so_far, search_heat
from .layout import OUTCOMES, Brain, Floats, States, Workspace

# After each heat, a decision is clear if it stands by so much of the stake.
_MARGINS = np.array([0.12, 0.055, 0.032, 0.02, 0.014, 0.01, 0])


@kernel
def run_cube_heats(
    works: Workspace,
    brain: Brain,
    mine: States,
    theirs: States,
    sheets: Sheet,
    notebook: Notes,
    prospects: Floats,
) -> None:
    """Write the prospects of the sheet's first board, on which the player on roll may double."""
    sheet, notes = sheets[0], notebook[0]
    average, state = notes.average[0], mine[0]
    stake = first_held = first_taken = 0.0
    for heat in range(len(SEARCHED)):
        search_heat(works, brain, theirs, mine, 1, heat, sheet, notes)
        average_so_far(theirs, sheet, notes, 0, heat)
        held, taken = average[OUTCOMES], average[OUTCOMES + state.mine]
        if not heat:
            first_held, first_taken = held, taken
            for outcome in range(OUTCOMES):
                stake += average[outcome] * abs(state.points[outcome])
        held += (held - first_held) * (STRETCH[heat] - 1)
        taken += (taken - first_taken) * (STRETCH[heat] - 1)
        for column in range(len(prospects)):
            prospects[column] = average[column]
        prospects[OUTCOMES], prospects[OUTCOMES + state.mine] = held, taken
        # The three choices are whether to double, to take and to beaver.
        if min(abs(min(taken, 1) - held), abs(taken - 1), abs(taken)) > _MARGINS[heat] * stake:
            return
