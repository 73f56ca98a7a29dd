"""The memory that kernels share with their callers."""

import os
import threading
from typing import Any

import numpy as np
from numba.core.registry import cpu_target
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Floats = NDArray[np.float32]
Integers = NDArray[np.int64]
Workspace = Any  # a record of WORKSPACE


def _block_size() -> int:
    """The outputs of a layer that are summed at once: four registers' worth for each board."""
    if forced := os.environ.get("TRIKTRAK_BLOCK"):  # to test the other shape on any CPU
        return int(forced)
    _, _, features = cpu_target.target_context.codegen().magic_tuple()
    return 64 if "+avx512f" in features else 32


# A board is the player on roll, then the other. A side counts its checkers on each of its own
# points, with OFF and BAR at the ends, and is padded with zeros to fill a vector.
OFF, BAR = 0, 25
SIDE = 32
BOARD = 2 * SIDE
COUNTS = 16  # from 0 to 15 checkers

# Chances are for the player on roll: five ways to win, then the same five ways to lose.
ENDINGS = 5
OUTCOMES = 2 * ENDINGS

PLANES = 5  # inputs for each place, from its count alone
SIDE_INPUTS = 148
INPUTS = 2 * SIDE_INPUTS

TEAM = 2  # boards whose sums are held in registers at once
BLOCK = _block_size()
WIDTH_STEP = 64  # hidden layers come in multiples of this, so that a net suits any CPU
PADDED_INPUTS = -(-INPUTS // BLOCK) * BLOCK
MAX_WIDTH = 1024
BATCH = 24 * TEAM  # boards that go through a layer together, while its weights are in the cache
MAX_PLAYS = 3060  # the ways to share four equal dice among 15 checkers
SCOUT_WIDTH = 64
SHORTLIST = 5  # replies to a roll that the net judges, at most, after the scout

ROLLS = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)])
ROLL_CHANCES = (np.where(ROLLS[:, 0] == ROLLS[:, 1], 1, 2) / 36).astype(np.float32)

WORKSPACE = np.dtype(
    [
        ("signals", np.float32, (2, BATCH * MAX_WIDTH)),  # a layer's inputs and its outputs
        ("active", np.int16, BATCH * MAX_WIDTH + BLOCK),  # which of the inputs are not zero
        ("active_ends", np.int64, BATCH),
        ("inputs", np.float32, (2 * TEAM, PADDED_INPUTS)),  # of this team and the one before
        ("path", np.uint8, (5, BOARD)),  # the board before each step of a play
        ("untried", np.int64, 8),
        ("results", np.uint8, (MAX_PLAYS + 1, BOARD)),
        ("chances", np.float32, (MAX_PLAYS, OUTCOMES)),  # of each result, for the next player
        ("equities", np.float32, MAX_PLAYS),  # of each result, for the player who moved
        ("shortlist", np.uint8, (len(ROLLS) * SHORTLIST, BOARD)),
        ("shortlist_ends", np.int64, len(ROLLS)),
    ]
)


def aligned_zeros(size: int) -> Bytes:
    """Zeroed bytes that start on a cache line."""
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size]


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.works = aligned_zeros(WORKSPACE.itemsize).view(WORKSPACE)


scratch = _Scratch()


def workspace() -> Workspace:
    """The calling thread's scratch memory."""
    return scratch.works[0]
