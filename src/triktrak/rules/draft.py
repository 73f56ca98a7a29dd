"""A turn made one step at a time, as on a board."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from .board import OFF, Step
from .errors import IllegalPlayError
from .notation import Leg
from .numbering import Lines, point_names
from .play_matching import no_play, stages_after
from .position import Play, Position
from .roll import Roll
from .ruleset import TurnStart
from .turn import Stage, Steps, fault_at_end, legal_ends, next_stages, stages_from, without

StepGraph = dict[Stage, list[tuple[Step, Stage]]]


def step_graph(position: Position, roll: Roll) -> StepGraph:
    """Every stage on the way to a legal play, the start first, with the steps that lead on.

    No step leads to a dead end, so a stage with no steps is a whole play.
    """
    rules, turn = position._ruleset, TurnStart(position._board, roll)
    onward: StepGraph = {}
    levels = [[Stage(position._board, roll.dice)]]
    while levels[-1]:
        onward |= {stage: next_stages(rules, turn, stage) for stage in levels[-1]}
        levels.append([*dict.fromkeys(after for stage in levels[-1] for _, after in onward[stage])])

    ends = legal_ends(rules, levels)
    legal, unplayable = {end.board for end in ends}, len(ends[0].dice)
    graph: StepGraph = {}
    for stage, steps in reversed(onward.items()):
        kept = steps and [each for each in steps if each[1] in graph]
        if kept or (stage.board in legal and (not steps or len(stage.dice) == unplayable)):
            graph[stage] = kept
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

    @property
    def _turn(self) -> TurnStart:
        return TurnStart(self.position._board, self.roll)

    def _after(self, source: int, die: int) -> "Draft":
        rules, (board, dice) = self.position._ruleset, self.stage
        if die not in dice:
            raise IllegalPlayError("no_such_die", die=die, roll=self.roll.spoken)
        if code := rules.objection(self._turn, board, source, die):
            names = point_names(self.lines)
            raise IllegalPlayError(code, source=names[source], target=names[max(source - die, OFF)])
        step, board = rules.take_step(board, source, die)
        return replace(self, stage=Stage(board, without(dice, die)), steps=(*self.steps, step))

    def finished(self) -> Play:
        """The play that these steps make, in their order."""
        rules, (board, dice) = self.position._ruleset, self.stage
        is_in_doubt = dice or fault_at_end(rules, board)
        if is_in_doubt and board not in (legal := self.position._turns(self.roll)):
            raise no_play(rules, self.roll, legal, [self.stage])
        return Play(self.position, self.roll, board, self.steps)

    def objections(self, source: int, target: int | None) -> list[IllegalPlayError]:
        """Why a checker may not go to `target`, or with no target, anywhere. Empty if it may."""
        graph = step_graph(self.position, self.roll)
        if graph.get(self.stage) == []:
            return [IllegalPlayError("turn_complete")]
        reach = _reach(graph, self.stage, source)
        if target in reach or (target is None and reach):
            return []
        if target is None:
            errors = [self.fault(source, die=die) for die in dict.fromkeys(self.stage.dice)]
            return list({str(error): error for error in errors}.values())
        return [self.fault(source, target=target)]

    def fault(self, source: int, *, die: int = 0, target: int = OFF) -> IllegalPlayError:
        """Why a move that is part of no legal play fails: in itself, or else as part of a turn."""
        rules, turn = self.position._ruleset, self._turn
        try:
            if die:
                stages = [self._after(source, die).stage]
            else:
                stages = stages_after(rules, turn, self.stage, Leg(source, target), self.lines)
        except IllegalPlayError as error:
            return error
        ends = [end for stage in stages for lot in stages_from(rules, turn, stage) for end in lot]
        return no_play(rules, self.roll, self.position._turns(self.roll), ends)


def _reach(graph: StepGraph, stage: Stage, source: int) -> set[int]:
    """The points that one checker can go to, with one die or more."""
    return {
        point
        for step, after in graph.get(stage, ())
        if step.source == source
        for point in (step.target, *_reach(graph, after, step.target))
    }
