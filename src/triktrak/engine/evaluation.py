"""What the engine says about positions, plays and the cube."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..rules.position import Play

CubeAction = Literal["no double", "double, take", "double, pass", "too good"]

DOUBLING_SLACK = 1e-4  # where waiting gains less than this, players double at once
_ROUNDING = 1e-6  # a take that is as good as a pass counts as a take


@dataclass(frozen=True)
class Evaluation:
    """One player's prospects. `equity` is the points expected per game, under the game's rules.

    With a cube or in a match, it is scaled so that winning the cube's value is +1 and losing it -1.
    `match_win` is then the chance of winning the match, if there is one.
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
        """The chance of winning exactly so many points, before the cube."""
        return self._by_score(self._chances[: len(self._scores)])

    @property
    def losses(self) -> dict[int, float]:
        """The chance of losing exactly so many points, before the cube."""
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
    """A play, the mover's prospects after it, and the depth at which they were judged.

    If the deep level rolled it out, it has so many `games`, and `plies` is their length in turns.
    """

    play: Play
    evaluation: Evaluation
    plies: int
    games: int = 0

    @property
    def equity(self) -> float:
        """The mover's, after the play."""
        return self.evaluation.equity


@dataclass(frozen=True)
class CubeDecision:
    """The equity of the player on roll after each course, for a cube of 1.

    `double_take` and `double_pass` are None if that player may not double. Where beavers are
    allowed and right, `double_take` is the equity after one. At the deep level, each course was
    rolled out in so many `games`.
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
        """The three that players compare, by name; only the first if nobody may double."""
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
    """What the doubler should do and how the opponent should answer, like `too_good_take`."""
    if "double_beaver" in equities:
        answer = "take" if action == "too good" else "beaver"  # a few noisy games can show both
    else:
        answer = "take" if equities["double_take"] - equities["double_pass"] < _ROUNDING else "pass"
    return f"{action.partition(',')[0].replace(' ', '_')}_{answer}"
