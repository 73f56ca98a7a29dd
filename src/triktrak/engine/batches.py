"""What the engine says about many positions at once, as NumPy arrays."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Evaluations:
    """The evaluations of many positions, a row for each. The fields mean what `Evaluation`'s do.

    `chances` has a column for each way to win and then for each way to lose, and `points` is what
    each of them scores before the cube. The ways are the five `Ending`s of the game, in the order
    of that class. A draw is a loss of 0.
    """

    equity: "NDArray[np.float64]"
    chances: "NDArray[np.float32]"
    points: "NDArray[np.float32]"

    @property
    def win(self) -> "NDArray[np.float32]":
        """The chance of winning at all."""
        return self.chances @ (self.points > 0)

    @property
    def lose(self) -> "NDArray[np.float32]":
        """The chance of losing at all."""
        return self.chances @ (self.points < 0)


@dataclass(frozen=True, eq=False)
class Rankings:
    """The ranked plays of many positions, a row for each legal play.

    Position `i` has rows `starts[i]:starts[i + 1]`, best first. `results` are the positions that
    the plays leave, seen by the next player. `evaluations` are the mover's, and `plies` is the
    depth at which each play was judged.
    """

    starts: "NDArray[np.int64]"
    results: "NDArray[np.int8]"
    evaluations: Evaluations
    plies: "NDArray[np.int64]"

    @property
    def best(self) -> "NDArray[np.int64]":
        """The row of each position's best play."""
        return self.starts[:-1]
