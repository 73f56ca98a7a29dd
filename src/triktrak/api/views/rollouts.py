"""A kept rollout, with its figures so far."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from ...analysis.verdicts import Figure, Findings
from ...engine.evaluation import verdict_of
from ...engine.parts import BLOCK
from ...language import say
from ...rules.errors import TriktrakError
from ...rules.numbering import Lines
from ...rules.situation import Situation
from ...store.database import time_of
from ...store.rollout_rows import KeptRollout
from ..errors import Reason
from .positions import PositionView

State = Literal["queued", "paused", "failed", "finished"]


class RolloutRow(BaseModel):
    name: str = Field(description="A play in points, or a course with the cube.")
    words: str = Field(description="In the language and the numbering that were asked for.")
    equity: float = Field(description="For the player who chooses.")
    stderr: float | None = Field(description="Null for a pass, whose equity is certain.")
    is_best: bool


class RolloutView(BaseModel):
    id: str
    time: datetime = Field(description="When it was first asked for.")
    position: PositionView
    plays: list[str]
    plies: int
    turns: int | None
    seed: int
    games: int = Field(description="That are wanted for each choice.")
    done: int
    judged_by: int | None = Field(description="The games of its verdict, once it has finished.")
    state: State
    failure: Reason | None
    rows: list[RolloutRow] = Field(description="Empty until 36 games have been played.")
    is_too_close: bool = Field(description="Whether these games leave the right choice in doubt.")
    verdict: str = Field(description="What the games so far say, in sentences.")
    method: str = Field(description="How they are played, in sentences.")


class DamagedRolloutView(BaseModel):
    """A rollout whose row cannot be read. It can still be deleted."""

    id: str
    is_damaged: Literal[True] = True


class _Row(NamedTuple):
    name: str
    words: str
    figure: Figure


def rollout_view(
    kept: KeptRollout,
    failure: TriktrakError | None,
    in_lines: bool | None,
    situation: Situation | None = None,
) -> RolloutView:
    """The figures are for the player who chooses in a situation, by default that of the request."""
    plan, situation = kept.plan, situation or kept.plan.situation
    chooser, findings = situation.doubled or situation.mover, Findings(plan, kept.sums, situation)
    rows, verdict, doubts = list[RolloutRow](), "", list[str]()
    if kept.sums.games >= BLOCK:  # fewer have not had each throw, and their error means little
        rows, verdict, doubts = _table(findings, chooser.lines(situation.rules.in_lines(in_lines)))
    state: State = "paused" if kept.is_paused else "failed" if failure else "queued"
    how = {"plies": plan.plies, "turns": plan.turns, "seed": plan.seed}
    method = say("rollout.truncated" if plan.turns else "rollout.full", **how).replace("+/-", "±")
    return RolloutView(
        id=kept.id,
        time=time_of(kept.time),
        position=PositionView.of(situation),
        plays=[*plan.plays],
        plies=plan.plies,
        turns=plan.turns,
        seed=plan.seed,
        games=kept.games,
        done=kept.sums.games,
        judged_by=kept.verdict.games if kept.verdict else None,
        state="finished" if kept.is_finished else state,
        failure=Reason.of(failure) if failure else None,
        rows=rows,
        is_too_close=bool(doubts),
        verdict=" ".join(doubts) or verdict,
        method=f"{method} {say('rollout.for', name=say(f'colour.{chooser.value}'))}",
    )


def _table(findings: Findings, lines: Lines) -> tuple[list[RolloutRow], str, list[str]]:
    """Return the rows, the verdict, and a sentence for each part of it that is in doubt."""
    choices = [_Row(it.name, it.written(lines), figure) for it, figure in findings.choices]
    best, rows = choices[0].name, choices
    verdict = say("web.review.best", best=choices[0].words) if choices[1:] else ""
    doubts = [*_doubt(findings, choices)]
    if doubling := findings.doubling:
        rows = [_Row(n, say(f"course.{n}"), it) for n, it in findings.doubling_figures.items()]
        code = verdict_of(doubling.action, doubling.equities)
        best, verdict = code if code in doubling.equities else "no_double", say(f"verdict.{code}")
        answers = [row._replace(words=say(f"call.{row.name.split('_')[1]}")) for row in rows[1:]]
        if of_answer := [*_doubt(findings, answers)]:
            doubts = [*(doubts or [say("web.review.best", best=choices[0].words)]), *of_answer]
    return (
        [
            RolloutRow(
                name=name,
                words=words,
                equity=figure.equity,
                stderr=findings.sums.stderr(figure.weights) if figure.weights else None,
                is_best=name == best,
            )
            for name, words, figure in rows
        ],
        verdict,
        doubts,
    )


def _doubt(findings: Findings, rows: list[_Row]) -> Iterator[str]:
    first, *others = rows
    if rivals := [it.words for it in others if findings.are_too_close(first.figure, it.figure)]:
        yield say("web.review.too_close", made=first.words, rival=rivals)
