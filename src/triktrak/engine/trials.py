"""How a rollout is run, and what it finds."""

from dataclasses import dataclass
from numbers import Real

from ..rules.arguments import checked_count
from ..rules.errors import InvalidOptionError, excerpt
from ..rules.position import Play
from .evaluation import CubeDecision, Evaluation
from .levels import checked_plies, checked_seed

USUAL_GAMES, MOST_GAMES, MOST_TURNS = 1296, 1_000_000, 1000


@dataclass(frozen=True)
class Trials:
    """The settings of a rollout: the number of `games`, and the `plies` at which they are played.

    With `turns`, a game that lasts that long is stopped and judged. With `stderr`, a rollout stops
    early once its standard error is that small, and so does a play that is clearly beaten. The same
    `seed` gives the same result, on any number of threads.
    """

    games: int = USUAL_GAMES
    plies: int = 0
    turns: int | None = None
    stderr: float | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        checked_plies(self.plies)
        checked_seed(self.seed)
        checked_count("games", self.games, MOST_GAMES)
        if self.turns is not None:
            checked_count("turns", self.turns, MOST_TURNS)
        if self.stderr is not None and not (isinstance(self.stderr, Real) and self.stderr > 0):
            raise InvalidOptionError("bad_stderr", text=excerpt(self.stderr))


@dataclass(frozen=True)
class Rollout:
    """The mean result of a number of `games`, with luck subtracted. One game gives no `stderr`.

    It is for a `play`, or else for the position before the roll. If the player on roll may double,
    both no double and double, take are rolled out. `cube` then compares them, and `cube_stderr` has
    their standard errors.
    """

    evaluation: Evaluation
    stderr: float | None
    games: int
    play: Play | None = None
    cube: CubeDecision | None = None
    cube_stderr: tuple[float | None, float | None] | None = None

    @property
    def equity(self) -> float:
        """The equity of the `evaluation`."""
        return self.evaluation.equity
