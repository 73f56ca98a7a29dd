"""What the engine says about positions, plays and the cube."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..rules.position import Play

CubeAction = Literal["no double", "double, take", "double, pass", "too good"]

DOUBLING_SLACK = 1e-4  # Where waiting gains less than this, players double at once.
_ROUNDING = 1e-6  # A take that is as good as a pass counts as a take.


@dataclass(frozen=True)
class Evaluation:
    """One player's chances and equity. `equity` is the points expected per game.

    With a cube or in a match, it is scaled so that winning the cube's value is +1 and losing it is
    -1. In a match, `match_win` is the chance of winning the match.
    """

    equity: float
    _chances: tuple[float, ...]  # of winning by each of the endings, then of losing by each
    _scores: tuple[int, ...]
    _payoffs: tuple[float, ...] = field(compare=False)  # the equity of each of those outcomes
    match_win: float | None = None

    @property
    def win(self) -> float:
        """The chance of winning at all."""
        return min(sum(self.wins.values()), 1.0)

    @property
    def lose(self) -> float:
        """The chance of losing at all."""
        return min(sum(self.losses.values()), 1.0)

    @property
    def draw(self) -> float:
        """The chance of a draw, which only some games have."""
        return sum(c for c, score in zip(self._chances, 2 * self._scores, strict=True) if not score)

    @property
    def wins(self) -> dict[int, float]:
        """The chance of winning exactly each number of points, before the cube."""
        return self._by_score(self._chances[: len(self._scores)])

    @property
    def losses(self) -> dict[int, float]:
        """The chance of losing exactly each number of points, before the cube."""
        return self._by_score(self._chances[len(self._scores) :])

    @property
    def cubeless(self) -> float:
        """The points expected with no cube and no match."""
        wins, losses = self.wins, self.losses
        return sum(points * (wins[points] - losses[points]) for points in wins)

    def _equity_of_losing(self, points: int) -> float:
        return self._payoffs[len(self._scores) + self._scores.index(points)]

    def _for_opponent(self) -> "Evaluation":
        ways = len(self._scores)
        return Evaluation(
            -self.equity,
            self._chances[ways:] + self._chances[:ways],
            self._scores,
            tuple(-payoff for payoff in self._payoffs[ways:] + self._payoffs[:ways]),
            None if self.match_win is None else 1 - self.match_win,
        )

    def _by_score(self, chances: tuple[float, ...]) -> dict[int, float]:
        sums: defaultdict[int, float] = defaultdict(float)
        for score, chance in zip(self._scores, chances, strict=True):
            sums[score] += chance
        return {score: chance for score, chance in sums.items() if score}

    def __repr__(self) -> str:
        return f"<Evaluation equity={self.equity:+.3f} win={self.win:.3f}>"


@dataclass(frozen=True)
class RankedPlay:
    """A play, the mover's evaluation after it, and the depth at which it was judged.

    If the deep level rolled the play out, `games` is the number of games, and `plies` is their
    length in turns.
    """

    play: Play
    evaluation: Evaluation
    plies: int
    games: int = 0

    @property
    def equity(self) -> float:
        """The mover's equity after the play."""
        return self.evaluation.equity


@dataclass(frozen=True)
class CubeDecision:
    """The equity of the player on roll after each cube action, for a cube of 1.

    `double_take` and `double_pass` are None if that player may not double. Where a beaver is
    allowed and right, `double_take` is the equity after the beaver. At the deep level, `games` is
    the number of games in each action's rollout.
    """

    no_double: float
    double_take: float | None
    double_pass: float | None
    evaluation: Evaluation
    beavers: bool = False
    games: int = 0

    @property
    def doubles(self) -> bool:
        """Whether the player on roll should double."""
        return self.double_take is not None and self._doubled + DOUBLING_SLACK > self.no_double

    @property
    def takes(self) -> bool:
        """Whether the opponent should take a double."""
        return self.double_take is None or self.double_take - self._doubled < _ROUNDING

    @property
    def action(self) -> CubeAction:
        """The decision, as players name it.

        A position is too good if playing on is worth more than a pass, even where the opponent
        would take. `takes` and `beavers` give the opponent's answer in every case.
        """
        if self.doubles:
            return "double, take" if self.takes else "double, pass"
        if self.double_pass is not None and self.no_double >= self.double_pass + DOUBLING_SLACK:
            return "too good"
        return "no double"

    @property
    def _verdict(self) -> str | None:
        return None if self.double_take is None else verdict_of(self.action, self._equities)

    @property
    def _equities(self) -> dict[str, float]:
        """The three equities that players compare, by name; only the first if none may double."""
        named = {
            "no_double": self.no_double,
            "double_beaver" if self.beavers else "double_take": self.double_take,
            "double_pass": self.double_pass,
        }
        return {name: equity for name, equity in named.items() if equity is not None}

    @property
    def _doubled(self) -> float:
        if self.double_take is None or self.double_pass is None:
            return self.no_double
        return min(self.double_take, self.double_pass)

    def __repr__(self) -> str:
        return f"<CubeDecision {self.action}>"


def verdict_of(action: str, equities: Mapping[str, float]) -> str:
    """Return the doubler's action and the opponent's answer as one code, like `too_good_take`."""
    if "double_beaver" in equities:
        # A few noisy games can show both "too good" and a beaver.
        answer = "take" if action == "too good" else "beaver"
    else:
        answer = "take" if equities["double_take"] - equities["double_pass"] < _ROUNDING else "pass"
    return f"{action.partition(',')[0].replace(' ', '_')}_{answer}"
