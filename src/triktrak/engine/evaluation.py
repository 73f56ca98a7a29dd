"""What the engine says about positions and plays."""

from collections import defaultdict
from dataclasses import dataclass

from ..rules.position import Play


@dataclass(frozen=True)
class Evaluation:
    """One player's prospects. `equity` is the points expected per game, under the game's rules."""

    equity: float
    _chances: tuple[float, ...]  # of winning by each Ending, then of losing by each
    _scores: tuple[int, ...]

    @property
    def win(self) -> float:
        """The chance of winning at all."""
        return min(sum(self.wins.values()), 1.0)

    @property
    def lose(self) -> float:
        """The chance of losing at all."""
        return min(sum(self.losses.values()), 1.0)

    @property
    def wins(self) -> dict[int, float]:
        """The chance of winning exactly so many points."""
        return self._by_score(self._chances[: len(self._scores)])

    @property
    def losses(self) -> dict[int, float]:
        """The chance of losing exactly so many points."""
        return self._by_score(self._chances[len(self._scores) :])

    def _by_score(self, chances: tuple[float, ...]) -> dict[int, float]:
        sums: defaultdict[int, float] = defaultdict(float)
        for score, chance in zip(self._scores, chances, strict=True):
            sums[score] += chance
        return dict(sums)

    def __repr__(self) -> str:
        return f"<Evaluation equity={self.equity:+.3f} win={self.win:.3f}>"


@dataclass(frozen=True)
class RankedPlay:
    """A play, the mover's prospects after it, and the depth at which they were judged."""

    play: Play
    evaluation: Evaluation
    plies: int

    @property
    def equity(self) -> float:
        return self.evaluation.equity
