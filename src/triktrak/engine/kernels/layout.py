"""The memory that kernels share with their callers."""

import os
import threading
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from .target import TARGET, WEBASSEMBLY

Bytes = NDArray[np.uint8]
Shorts = NDArray[np.int16]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Integers = NDArray[np.int64]
Number = TypeVar("Number", bound=np.generic)
Workspace = Any  # a record of WORKSPACE
Layer = Any  # a record of LAYER
States = Any  # an array of STATE
Rules = Any  # one of the classes in `variants`


def _block_size() -> int:
    """Return how many 32-bit numbers fill four of the CPU's registers."""
    if forced := os.environ.get("TRIKTRAK_BLOCK"):  # to test the other shape on any CPU
        return int(forced)
    return 16 if TARGET == WEBASSEMBLY else 64 if "avx512f" in TARGET.features else 32


# A board holds the side of the player on roll, and then the other side. A side counts its checkers
# on each of its own points, with OFF and BAR at the ends, and is padded with zeros to fill a
# vector.
OFF, BAR = 0, 25
HOME_POINTS = 6
SIDE = 32
BOARD = 2 * SIDE
HEAD = 24
COUNTS = 16  # from 0 to 15 checkers
PINNED = COUNTS + 1  # the code for a checker that lies under the other side's
CODES = PINNED + 1
LAST_ROLL = BAR + 1  # in the padding: 1 for a side that gets a last roll
POINT_NUMBERS = np.pad(np.arange(BAR + 1, dtype=np.float32), (0, SIDE - BAR - 1))

# Chances are for the player on roll: five ways to win, then the same five ways to lose.
ENDINGS = 5
OUTCOMES = 2 * ENDINGS

PLANES = 5  # inputs for each place, from its count alone
SIDE_INPUTS = 148
INPUTS = 2 * SIDE_INPUTS

BOARDS_AT_ONCE = 4  # boards whose sums are held in registers at once
BLOCK = _block_size()
FIRST_BLOCK, LATER_BLOCK = 2 * BLOCK, BLOCK // 2  # units that are summed in eight registers
WIDTH_STEP = 64  # hidden layers come in multiples of this, so that a net suits any CPU
PADDED_INPUTS = -(-INPUTS // 32) * 32
MAX_WIDTH = 1024
KNEE = 1.5  # A hidden unit squares what is above 0, and is linear from this value on.
INPUT_SCALE = 2048  # At this scale, the inputs of any board are a vector shorter than 2**16.
FULL_SCALE = 32_000
BATCH = (
    16 * BOARDS_AT_ONCE
)  # boards that go through a layer together, while its weights are in the cache
MAX_PLAYS = 3060  # the ways to share four equal dice among 15 checkers
MAX_REPLIES = 6 * MAX_PLAYS + 15 * 2 * 15 * 15  # to all rolls
POLICY_WIDTH = 64
POLICY_SCALE, POLICY_OUTPUT_SCALE = 1024, 4096

ROLLS = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)], np.int64)
ROLL_CHANCES = (np.where(ROLLS[:, 0] == ROLLS[:, 1], 1, 2) / 36).astype(np.float32)

# These say who may double. They also index the last axis of the two-sided table.
CUBELESS, CENTRED, OWNED, UNOWNED = range(4)
MOST_DOUBLES = 6  # The search looks this many doubles ahead, and then takes the cube as dead.
MOST_STATES = 1 + 2 * MOST_DOUBLES
PROSPECTS = OUTCOMES + MOST_STATES + 1  # enough for any stakes, padded to fill a vector

# One state of the cube, and what it pays the player on roll.
STATE = np.dtype(
    [
        ("points", np.float32, OUTCOMES),
        ("cashed", np.float32),  # if the opponent passes a double from here
        ("passed", np.float32),  # if the player on roll passes one
        ("cap", np.float32),  # the limit that the Jacoby rule sets on any equity
        ("least_efficiency", np.float32),
        ("mine", np.int32),  # the state after a double by the player on roll; 0 if forbidden
        ("theirs", np.int32),
        ("access", np.int32),
        ("endless", np.int32),  # whether doubles can go on for ever
    ]
)
_WINDOW = np.dtype([(name, np.float64) for name in ("won", "lost", "low", "bottom", "high", "top")])


class BearoffTables(NamedTuple):
    """The tables of exact results for bear-offs and for the last checkers to come home.

    A row of a one-sided table holds the chances of not having finished after 0, 1, 2... rolls.
    """

    all_off: Floats
    first_off: Floats
    all_home: Floats
    two_sided: Floats  # the equity without a double now, by rank on roll, other rank and access


# A layer's number of units, and the offsets of its weights and its factors.
LAYER = np.dtype([(name, np.int64) for name in ("width", "weights", "factors")])


class Nets(NamedTuple):
    """The packed weights of a net, followed by those of its specialist if it has one."""

    weights: Shorts
    factors: Floats  # for each layer, the scale of each unit's sum, and then each unit's bias
    layers: NDArray[np.void]
    first_layers: Integers  # each net's first layer, and then the total number of layers


class Model(NamedTuple):
    """Everything that a kernel needs to evaluate a board."""

    nets: Nets
    policies: Shorts  # the policy table of each net, or no tables
    tables: BearoffTables
    rules: Rules


# The replies to one roll, and how far the net has come in judging them.
_LIST = np.dtype(
    [
        *((name, np.int64) for name in ("start", "count", "judged", "drawn_end")),
        *((name, np.int64) for name in ("top", "next")),  # the highest key, and the next to judge
        ("equity", np.float64),  # of the best reply so far
    ]
)

# Fields that are read as whole vectors come first, each on a cache line.
WORKSPACE = np.dtype(
    [
        ("inputs", np.float32, (BATCH, PADDED_INPUTS)),
        ("last_inputs", np.int16, PADDED_INPUTS),
        ("signals", np.float32, BATCH * MAX_WIDTH),  # a layer's outputs
        ("shorts", np.int16, BATCH * MAX_WIDTH),  # a layer's inputs
        ("units", np.float32, BATCH),  # what 1 stands for in each board's shorts
        ("members", np.int64, BATCH),  # which boards are in the batch
        ("changed_ends", np.int64, BATCH),
        ("changed", np.int16, (BATCH + 1) * PADDED_INPUTS // 2),  # pairs of inputs
        ("replies", np.uint8, (MAX_REPLIES + 1, BOARD)),
        ("best_replies", np.uint8, (len(ROLLS), BOARD)),
        ("path", np.uint8, (5, BOARD)),  # the board before each step of a play
        ("playable", np.int64, 4),  # the sources of each of those steps
        ("untried", np.int64, 4),
        ("results", np.uint8, (MAX_PLAYS + 1, BOARD)),
        ("prospects", np.float32, (MAX_PLAYS, PROSPECTS)),  # the next player's
        ("windows", _WINDOW, MOST_STATES),
        ("equities", np.float64, MAX_PLAYS),  # of each result, for the player who moved
        ("best_prospects", np.float32, (len(ROLLS), PROSPECTS)),
        ("lists", _LIST, len(ROLLS)),
        ("drawn", np.int64, MAX_PLAYS),  # the rows in `results` of a round's replies
        ("keys", np.int32, MAX_REPLIES),  # the replies' sort keys, from the policy net's scores
        ("origins", np.int32, MAX_PLAYS + 1),  # the row in `replies` of each of `results`
    ]
)


def aligned_zeros(size: int) -> Bytes:
    """Return zeroed bytes that start on a cache line."""
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size]


def aligned_copy(array: NDArray[Number]) -> NDArray[Number]:
    copy = aligned_zeros(array.nbytes).view(array.dtype).reshape(array.shape)
    copy[:] = array
    return copy


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.works = aligned_zeros(WORKSPACE.itemsize).view(WORKSPACE)


scratch = _Scratch()


def workspace() -> Workspace:
    """Return the calling thread's scratch memory."""
    return scratch.works[0]
