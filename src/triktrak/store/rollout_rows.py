"""A rollout as a row, and the finished ones as they bear on stored reviews.

A review is stored with its rollouts' verdicts in it, so that lists, searches and drills need not
know of them. Each such decision also holds the engine's own, which can therefore come back.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import sqlalchemy as sa

from ..analysis.review import Decision, GameReview
from ..analysis.rollouts import Plan, Sums, xgids_of
from ..analysis.verdicts import Verdict, judged_by
from ..formats.fingerprint import digest
from ..rules.game import Colour
from .database import SIGNS_OF_DAMAGE, Row
from .decisions import decision_rows
from .features import position_key
from .schema import decisions, matches, reviews, rollouts
from .search import among
from .summaries import GameSummary, dumped, loaded

NEWEST_FIRST = rollouts.c.time.desc(), rollouts.c.id


class DamagedRollout(NamedTuple):
    """A rollout whose row cannot be read."""

    id: str


@dataclass(frozen=True)
class KeptRollout:
    id: str
    plan: Plan
    games: int  # that are wanted for each choice
    time: int
    is_paused: bool = False
    sums: Sums = Sums()  # noqa: RUF009
    verdict: Sums | None = None  # its sums when it last finished

    @classmethod
    def of(cls, row: Row) -> Self | DamagedRollout:
        try:
            plan, sums = loaded(Plan, row["plan"]), loaded(Sums, row["sums"])
            verdict = None if row["verdict"] is None else loaded(Sums, row["verdict"])
            plan.check(sums, *filter(None, [verdict]))
            if not sums.games == row["done"] <= row["games"] or (verdict and verdict.games < 2):
                raise ValueError("games are missing")
        except SIGNS_OF_DAMAGE:
            return DamagedRollout(row["id"])
        return cls(row["id"], plan, row["games"], row["time"], row["is_paused"], sums, verdict)

    @property
    def is_finished(self) -> bool:
        return self.sums.games >= self.games

    def row(self, owner: str) -> dict[str, Any]:
        white, black = xgids_of(self.plan.situation)
        return {
            "id": self.id,
            "owner": owner,
            "white": white,
            "black": black,
            "plan": dumped(self.plan),
            "games": self.games,
            "done": self.sums.games,
            "is_paused": self.is_paused,
            "sums": dumped(self.sums),
            "verdict": self.verdict and dumped(self.verdict),
            "time": self.time,
        }


def id_of(owner: str, plan: Plan) -> str:
    """Return the same ID for all plans that would play the same games."""
    place = plan.rules, plan.has_cube, xgids_of(plan.situation)
    return digest(owner, *place, plan.plays, plan.plies, plan.turns, plan.seed)[:16]


def with_verdicts(
    connection: sa.Connection, owner: str, found: Sequence[Decision]
) -> tuple[Decision, ...]:
    """Return some decisions as an owner's finished rollouts judge them."""
    xgids = sorted({each.xgid for each in found})
    query = rollouts.select().filter_by(owner=owner).where(rollouts.c.verdict.is_not(None))
    query = query.where(rollouts.c.white.in_(xgids) | rollouts.c.black.in_(xgids))
    verdicts = defaultdict[tuple[str, bool, str], list[Verdict]](list)
    for row in connection.execute(query.order_by(*NEWEST_FIRST)).mappings().all():
        if isinstance(kept := KeptRollout.of(row), KeptRollout) and kept.verdict:
            for xgid in (row["white"], row["black"]):
                place = kept.plan.rules, kept.plan.has_cube, xgid
                verdicts[place].append(Verdict(kept.id, kept.plan, kept.verdict))
    return tuple(judged_by(verdicts[it.rules, it.has_cube, it.xgid], it) for it in found)


def as_rolled_out(connection: sa.Connection, owner: str, review: GameReview) -> GameReview:
    return replace(review, decisions=with_verdicts(connection, owner, review.decisions))


def judge_again(
    connection: sa.Connection, owner: str, changed: Sequence[KeptRollout | DamagedRollout]
) -> None:
    """Bring the reviews up to date that some rollouts bear on, after those have changed."""
    keys = {key for it in changed if isinstance(it, KeptRollout) for key in _positions(it.plan)}
    is_affected = among(decisions.c.position, sorted(keys))
    # A damaged rollout has lost its position, so every decision must be asked what judged it.
    if damaged := [it.id for it in changed if isinstance(it, DamagedRollout)]:
        judge: sa.ColumnElement[Any] = decisions.c.decision["rolled_out", "id"].as_string()
        if connection.dialect.name == "sqlite":  # where one damaged cell would fail the whole query
            judge = sa.case((sa.func.json_valid(decisions.c.decision), judge))
        is_affected |= among(judge, damaged)
    is_own = sa.exists().where(matches.c.id == decisions.c.match, matches.c.owner == owner)
    query = sa.select(decisions.c.match, decisions.c.number).where(is_affected, is_own)
    for key, number in sorted({*connection.execute(query)}):
        _judge_game(connection, owner, key, number)


def _positions(plan: Plan) -> list[str]:
    """Return the keys of the decisions that a rollout judges: a play, or a double and an answer."""
    situation = plan.situation
    return [position_key(replace(situation, doubled=each)) for each in (None, *Colour)]


def _judge_game(connection: sa.Connection, owner: str, key: str, number: int) -> None:
    game = {"match": key, "number": number}
    query = sa.select(decisions.c.decision).filter_by(**game).order_by(decisions.c.place)
    cells = connection.scalars(query).all()
    summary = connection.scalar(sa.select(reviews.c.summary).filter_by(**game))
    old = None
    with suppress(*SIGNS_OF_DAMAGE):  # whoever opens that game is told
        old = tuple(loaded(Decision, cell) for cell in cells)
    if old is None or (new := with_verdicts(connection, owner, old)) == old:
        return
    pairs = zip(decision_rows(key, number, old), decision_rows(key, number, new), strict=True)
    for before, row in pairs:
        if row != before:
            connection.execute(decisions.update().filter_by(**game, place=row["place"]).values(row))
    with suppress(ValueError):  # a game that awaits a fresh analysis has no summary
        head = loaded(GameSummary, summary)
        review = GameReview(head.plies, new, head.luck, head.result, head.engine)
        connection.execute(
            reviews.update().filter_by(**game), {"summary": dumped(GameSummary.of(review))}
        )
