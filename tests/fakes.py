"""What the service can be given in place of the engine and the time."""

import asyncio
import math
from datetime import UTC, datetime, timedelta

from triktrak import CubeDecision, Evaluation, RankedPlay, Roll
from triktrak.engine.evaluator import Payoff
from triktrak.rules.internal import ruleset_of
from triktrak.service.clock import Clock

_ROLLS = [Roll(high, low) for high in range(1, 7) for low in range(1, high + 1)]
_PAYOFFS = (1,) * 5 + (-1,) * 5


class FakeClock(Clock):
    START = datetime(2026, 1, 1, tzinfo=UTC)
    seconds = 0

    def now(self):
        return self.START + timedelta(seconds=self.seconds)

    def uptime(self):
        return round(1000 * self.seconds)


class PipCounter:
    """An `Evaluator` that knows only the race, and dislikes blots. It never doubles."""

    def _evaluate(self, position, sign=1):
        mine, theirs = position.pips
        blots = [[*side.values()].count(1) for side in position.to_points()]
        equity = sign * math.tanh((theirs - mine + 4 * (blots[1] - blots[0])) / 40)
        win = (1 + equity) / 2
        chances = (win, 0, 0, 0, 0, 1 - win, 0, 0, 0, 0)
        return Evaluation(equity, chances, ruleset_of(position).scores, _PAYOFFS)

    def rank(self, position, roll, plies=2, **_):
        ranked = [
            RankedPlay(play, self._evaluate(position.after(play), -1), plies)
            for play in position.legal_plays(roll)
        ]
        return sorted(ranked, key=lambda each: -each.equity)

    def best_by_roll(self, position, plies=0, **_):
        any_play = self.rank(position, Roll(2, 1), plies)[0]
        return dict.fromkeys(_ROLLS, any_play)

    def cube_decision(self, position, *_, **__):
        seen = self._evaluate(position)
        return CubeDecision(seen.equity, seen.equity - 0.5, 1, seen)

    choose_cube = cube_decision

    def cube_decisions(self, position, stakes):
        return [self.cube_decision(position) for _ in stakes]

    def choose(self, position, roll, *_, **__):
        return self.rank(position, roll)[0].play

    def shots(self, position):
        return {}

    def match_chance(self, rules, match, with_cube):
        return match.needs[1] / sum(match.needs)

    def payoff(self, rules, stakes):
        return Payoff(stakes.value, tuple(2 * each for each in _PAYOFFS))

    def name_for(self, rules):
        return "pip counter"


async def settled(caller):
    """Wait until the bots have moved and the reviews and rollouts are done."""
    service = caller.service
    await asyncio.sleep(0)
    while tasks := [
        *service.reviews.tasks,
        *service.rollouts.tasks,
        *filter(None, (r.autoplay for r in service.rooms.values())),
    ]:
        await asyncio.gather(*tasks)
        await asyncio.sleep(0)
