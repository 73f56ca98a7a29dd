"""Questions about any position, which need an evaluator and no table."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from math import hypot
from operator import methodcaller

from ..analysis import judge
from ..analysis.answers import without_beavers
from ..analysis.cube_figures import CubeFigures, Judged, cube_figures
from ..analysis.deciding_turn import QuickSwing, games_to_look_at, quick_turning_point
from ..analysis.review import Decision
from ..analysis.score_grid import in_slices, judge_cells
from ..engine.evaluation import CubeDecision, RankedPlay
from ..engine.levels import USUAL_PLIES
from ..engine.trials import Trials
from ..rules.errors import IllegalPlayError
from ..rules.game import Colour
from ..rules.internal import position_after
from ..rules.position import Play
from ..rules.roll import Roll
from ..rules.situation import Situation
from ..series.records import record_of
from ..store.errors import StoreError
from . import jobs
from .core import NOBODY, Caller
from .jobs import Estimate
from .play import visit
from .pool import Job

# A slice of a rollout has about so many games in all, and at least so many for each choice.
_GAMES_IN_A_SLICE, _FEWEST_GAMES = 8, 3


async def rank(
    caller: Caller, situation: Situation, plies: int, deep: bool, top: int | None
) -> list[RankedPlay]:
    job = partial(jobs.rank, situation=situation, plies=plies, deep=deep, top=top, with_steps=True)
    return await caller.ask(job, is_long=deep or plies > USUAL_PLIES)


async def decide_cube(caller: Caller, situation: Situation, plies: int, deep: bool) -> CubeDecision:
    job: Job[CubeDecision] = methodcaller(
        "cube_decision", situation.position, plies, deep=deep, **situation.stakes.keywords
    )
    return await caller.ask(job, is_long=deep or plies > USUAL_PLIES)


async def figure_cube(caller: Caller, situation: Situation, judged: Judged | None) -> CubeFigures:
    return await caller.ask(partial(cube_figures, situation=situation, judged=judged))


async def judge_scores(
    caller: Caller, rows: list[list[Situation]]
) -> list[list[CubeDecision | None]]:
    """Judge a grid of scores a slice at a time, so that others get their turn in between."""
    slices = in_slices([*chain(*rows)])
    found = chain(*[await caller.ask(partial(judge_cells, cells=each)) for each in slices])
    return [[*islice(found, len(row))] for row in rows]


async def advise(
    caller: Caller, situation: Situation, plies: int, play: Play | None = None
) -> Decision:
    """Judge the plays of a situation's dice, or with no dice its cube decision.

    If the caller has a finished rollout of it, the verdict is that rollout's.
    """
    job = partial(judge.advise, situation=situation, plies=plies, play=play)
    decision = await caller.ask(job, is_long=plies > USUAL_PLIES)
    if caller.owner != NOBODY:
        with suppress(StoreError):  # the engine can advise without the database
            return await caller.service.store.call(caller.rollouts.judged, decision)
    return decision


async def map_rolls(
    caller: Caller, situation: Situation, after: str | None
) -> tuple[Colour, dict[Roll, RankedPlay]]:
    """Return who throws next, and the best play of each roll. A play may be made first."""
    position, stakes, mover = situation.position, situation.stakes, situation.mover
    if after is not None:
        position, stakes, mover = (
            position_after(_play(situation, after)),
            stakes.swapped(),
            mover.other,
        )
    return mover, await caller.ask(methodcaller("best_by_roll", position, 1, **stakes.keywords))


async def roll_out(
    caller: Caller, situation: Situation, plays: Sequence[str], games: int, seed: int | None
) -> dict[str, Estimate]:
    """Roll out some plays on the same dice, the best first; or with none, the cube decision."""
    situation, names = without_beavers(situation), {_play(situation, text): text for text in plays}
    count = max(games // max(_GAMES_IN_A_SLICE // (len(names) or 2), _FEWEST_GAMES), 1)
    seed, totals = secrets.randbits(64) if seed is None else seed, dict[str, Estimate]()
    for number in range(count):
        trials = Trials((games + number) // count, seed=seed << 8 | number)
        found = await caller.ask(
            partial(jobs.roll_out, situation=situation, plays=names, trials=trials)
        )
        for name, (equity, stderr) in found.items():
            (mean, error), share = totals.get(name, (0, 0)), trials.games / games
            totals[name] = Estimate(mean + share * equity, hypot(error, share * stderr))
    return dict(sorted(totals.items(), key=lambda each: -each[1].equity)) if names else totals


async def luck(caller: Caller, key: str) -> dict[Colour, list[float]]:
    """Return what each roll of a table's finished games gained over an average one."""
    gains: dict[Colour, list[float]] = {colour: [] for colour in Colour}
    for game in record_of((await visit(caller, key)).table).games:
        for turn, gain in enumerate(await caller.ask(partial(judge.luck_of_rolls, game=game))):
            gains[game.mover_at(turn)].append(gain)
    return gains


async def turning_point(caller: Caller, key: str) -> tuple[int, QuickSwing] | None:
    """Return the game and the turn in which a finished series turned."""
    table = (await visit(caller, key)).table
    if not (table.result and (winner := table.result.winner)) or table.result.is_forfeit:
        return None
    record = record_of(table)
    for number in await caller.ask(partial(games_to_look_at, record=record)):
        job = partial(quick_turning_point, game=record.games[number - 1], winner=winner)
        if swing := await caller.ask(job):
            return number, swing
    return None


def _play(situation: Situation, text: str) -> Play:
    if not situation.roll:
        raise IllegalPlayError("roll_first")
    return situation.position.parse_play(text, situation.roll)
