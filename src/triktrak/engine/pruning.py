"""Running the pruned searches for a play and for the cube. `kernels/pruning.py` has the method."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import numpy as np

from ..parallel.cores import run_with_helpers
from .kernels.cube_pruning import prune_cube
from .kernels.layout import BOARD, OUTCOMES, Bytes, Floats, Model, States, scratch
from .kernels.pruning import LOCAL, MOST_PLAYS, SHARED, end_stage, prune_plays
from .loader import ThreadLocalModel

PRUNED_PLIES = 2  # the least depth that is pruned, and the one at which a kernel runs every stage
_DEEP_GAPS = 0.6  # Deeper searches use narrower gaps, because each further ply changes less.
_ROLLS_A_STAGE = 3


@dataclass(frozen=True)
class Pruner:
    """A model, the cube states of the player on roll and of the other, and the threads to use."""

    local: ThreadLocalModel
    mine: States
    theirs: States
    threads: int

    def best_play(self, plays: Bytes, equities: np.ndarray, stake: float) -> tuple[int, float]:
        """Return the index of the best of some results at 2 plies, and its estimated equity."""
        shared = _shared_record(plays, equities)

        def run() -> tuple[int, float]:
            local = np.zeros(1, LOCAL)
            return prune_plays(
                scratch.works, *self._arguments(plays), stake, len(plays), shared, local
            )

        # A stage has too few boards to keep more threads busy.
        return run_with_helpers(run, min(self.threads, MOST_PLAYS))

    def best_play_deeply(
        self,
        plays: Bytes,
        equities: np.ndarray,
        stake: float,
        replies: Bytes,
        prospects: Floats,
        deepen: Callable[[Bytes, Floats], Floats],
    ) -> tuple[int, float]:
        """Return the same as `best_play`, for a depth of more than 2 plies.

        `replies` are the best replies to each play and roll, with `prospects` that are one ply
        short of the full depth. `deepen` searches some of those replies to the full depth.
        """
        shared, local = _shared_record(plays, equities), np.zeros(1, LOCAL)
        size, columns = len(plays), prospects.shape[1]
        shared["replies"][0, :size] = replies.reshape(size, -1, BOARD)
        shared["shallow"][0, :size, :, :columns] = prospects.reshape(size, -1, columns)
        for stage in count():
            leader, due = end_stage(
                *self._arguments(plays), _DEEP_GAPS * stake, size, stage, shared, local
            )
            if due < 0:
                break
            rows = local["due"][0, :due]
            shared["deep"][0, rows, :columns] = deepen(replies[rows], prospects[rows])
        return leader, float(local["estimates"][0, leader])

    def cube_prospects(self, board: Bytes) -> Floats:
        """Estimate a board's prospects closely enough to give the cube action of 2 plies."""
        shared = _shared_record(board[None], np.zeros(1))

        def run() -> Floats:
            prospects = np.empty(OUTCOMES + len(self.mine), np.float32)
            prune_cube(
                scratch.works, *self._arguments(board), shared, np.zeros(1, LOCAL), prospects
            )
            return prospects

        return run_with_helpers(run, min(self.threads, _ROLLS_A_STAGE))

    def _arguments(self, boards: Bytes) -> tuple[Model, States, States]:
        """Return the calling thread's own copy of the model, and both players' states."""
        return self.local.model_for(boards), self.mine, self.theirs


def _shared_record(boards: Bytes, equities: np.ndarray) -> np.ndarray:
    shared = np.zeros(1, SHARED)
    shared["plays"][0, : len(boards)] = boards
    shared["equities"][0, : len(boards)] = equities
    return shared
