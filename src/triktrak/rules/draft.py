"""A turn made one step at a time, as on a board."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from .board import OFF, Board, Step
from .errors import IllegalPlayError
from .notation import Leg
from .numbering import Lines, point_names
from .position import Play, Position
from .reading import check_leg, unfinished
from .roll import Roll
from .turn import Steps, without


class Stage(NamedTuple):
    """A moment within a turn: the checkers, and the dice that are left."""

    board: Board
    dice: tuple[int, ...]


StepGraph = dict[Stage, list[tuple[Step, Stage]]]


def step_graph(position: Position, roll: Roll) -> StepGraph:
    """Every stage on the way to a legal play, the start first, with the steps that lead on.

    No step leads to a dead end, so a stage with no steps is a whole play.
    """
    rules, legal = position._ruleset, position._turns(roll)
    graph: StepGraph = {}
    dead_ends: set[Stage] = set()

    def leads_to_a_play(stage: Stage) -> bool:
        if stage not in graph and stage not in dead_ends:
            onward = [
                (step, Stage(board, without(stage.dice, die)))
                for die in dict.fromkeys(stage.dice)
                for step, board in rules.steps(stage.board, die)
            ]
            kept = [(step, after) for step, after in onward if leads_to_a_play(after)]
            if kept or (not onward and stage.board in legal):
                graph[stage] = kept
            else:
                dead_ends.add(stage)
        return stage in graph

    leads_to_a_play(Stage(position._board, roll.dice))
    return dict(reversed(graph.items()))


@dataclass(frozen=True)
class Draft:
    """The steps of a turn so far. Its errors name points in `lines`."""

    position: Position
    roll: Roll
    stage: Stage
    steps: Steps
    lines: Lines

    @classmethod
    def of(
        cls, position: Position, roll: Roll, moves: Iterable[tuple[int, int]], lines: Lines = None
    ) -> "Draft":
        """Make some moves, each given as its source and its die."""
        if position.outcome:
            raise IllegalPlayError("game_over")
        draft = cls(position, roll, Stage(position._board, roll.dice), (), lines)
        for source, die in moves:
            draft = draft._after(source, die)
        return draft

    def _after(self, source: int, die: int) -> "Draft":
        rules, (board, dice) = self.position._ruleset, self.stage
        if die not in dice:
            raise IllegalPlayError("no_such_die", die=die, roll=self.roll.spoken)
        if code := rules.objection(board, source, die):
            names = point_names(self.lines)
            raise IllegalPlayError(code, source=names[source], target=names[max(source - die, OFF)])
        step, board = rules.take_step(board, source, die)
        return replace(self, stage=Stage(board, without(dice, die)), steps=(*self.steps, step))

    def finished(self) -> Play:
        """The play that these steps make, in their order."""
        legal = self.position._turns(self.roll)
        if self.stage.board not in legal:
            raise unfinished(self.roll, legal, moved=bool(self.steps))
        return Play(self.position, self.roll, self.stage.board, self.steps)

    def objections(self, source: int, target: int | None) -> list[IllegalPlayError]:
        """Why a checker may not go to `target`, or with no target, anywhere. Empty if it may."""
        graph = step_graph(self.position, self.roll)
        if graph.get(self.stage) == []:
            return [IllegalPlayError("turn_complete")]
        reach = _reach(graph, self.stage, source)
        if target in reach or (target is None and reach):
            return []
        rules, (board, dice) = self.position._ruleset, self.stage
        if target is None:
            errors = [self._fault(self._after, source, die) for die in dict.fromkeys(dice)]
            return list({str(error): error for error in errors}.values())
        leg = Leg(source, target)
        return [self._fault(check_leg, rules, board, self.roll, dice, leg, self.lines)]

    def _fault(self, attempt: Callable[..., object], *arguments: object) -> IllegalPlayError:
        """Why a move that is part of no legal play fails: in itself, or else as part of a turn."""
        try:
            attempt(*arguments)
        except IllegalPlayError as error:
            return error
        return unfinished(self.roll, self.position._turns(self.roll), moved=True)


def _reach(graph: StepGraph, stage: Stage, source: int) -> set[int]:
    """The points that one checker can go to, with one die or more."""
    return {
        point
        for step, after in graph.get(stage, ())
        if step.source == source
        for point in (step.target, *_reach(graph, after, step.target))
    }
