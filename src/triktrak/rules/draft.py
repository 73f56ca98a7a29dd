"""A turn made one step at a time, as on a board."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, groupby
from typing import NamedTuple

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from .board import BAR, OFF, occupied
from .errors import IllegalPlayError
from .internal import board_of, ruleset_of
from .notation import Leg
from .numbering import Names, point_names
from .play_matching import no_play, stages_after
from .position import Play, Position
from .roll import Roll
from .ruleset import Ruleset, TurnStart
from .turn import Stage, Steps, fault_at_end, legal_ends, stages_from, without

# The code of a move, by whether it is of the higher die and by its source. Each has three bits.
_CODES = [[8 ** (2 * source + is_high) for source in range(BAR + 1)] for is_high in (0, 1)]
_NUMBERS = point_names(None)


class Edge(TypedDict):
    """A step that may be taken, and the number of the stage to which it leads."""

    source: int
    target: int
    die: int
    hit: bool
    stage: int


class StepGraph(NamedTuple):
    """Every stage on the way to a legal play, the start first, and the steps that lead on.

    No step leads to a dead end, so a stage with no steps is a whole play.
    """

    stages: list[Stage]
    steps: list[list[Edge]]


def step_graph(position: Position, roll: Roll) -> StepGraph:
    """Build the graph of a turn. A server does this for every turn, so it is written for speed."""
    rules, turn = ruleset_of(position), TurnStart(board_of(position), roll)
    stages, steps, is_double = [Stage(turn.start, roll.dice)], [], roll.is_double
    # The same moves in any order lead to the same stage, so a sum of their codes finds it without
    # making its board. Different moves can lead to one stage too.
    codes, by_code, by_stage = [0], dict[int, int](), dict[Stage, int]()
    for (board, dice), code in zip(stages, codes, strict=True):  # both grow as they are walked
        edges: list[Edge] = []
        sources = occupied(board.mine) if dice else ()
        for die in dice[:1] if is_double else dice:
            left, code_of = without(dice, die), _CODES[die == roll.high]
            for source in sources:
                if rules.objection(turn, board, source, die):
                    continue
                target = source - die if source > die else OFF
                if not (number := by_code.get(moves := code + code_of[source])):
                    after = Stage(rules.board_after(board, source, target), left)
                    number = by_code[moves] = by_stage.setdefault(after, len(stages))
                    if number == len(stages):
                        stages.append(after)
                        codes.append(moves)
                hit = stages[number].board.theirs != board.theirs
                edges.append(
                    {"source": source, "target": target, "die": die, "hit": hit, "stage": number}
                )
        steps.append(edges)
    return _without_dead_ends(rules, StepGraph(stages, steps))


def _without_dead_ends(rules: Ruleset, graph: StepGraph) -> StepGraph:
    stages, steps = graph
    start = stages[0].board
    leaves = (stage for stage, edges in zip(stages, steps, strict=True) if not edges)
    if not any(dice or fault_at_end(rules, start, board) for board, dice in leaves):
        return graph
    levels = [[*level] for _, level in groupby(stages, lambda it: len(it.dice))]
    ends = legal_ends(rules, start, levels)
    legal, unplayable = {end.board for end in ends}, len(ends[0].dice)
    kept: dict[int, list[Edge]] = {}
    for at, (board, dice) in reversed([*enumerate(stages)]):
        onward = [edge for edge in steps[at] if edge["stage"] in kept]
        if onward or (board in legal and (not steps[at] or len(dice) == unplayable)):
            kept[at] = onward
    numbers = {at: number for number, at in enumerate(reversed(kept))}
    for edge in chain(*kept.values()):
        edge["stage"] = numbers[edge["stage"]]
    return StepGraph([stages[at] for at in numbers], [kept[at] for at in numbers])


@dataclass(frozen=True)
class Draft:
    """The steps of a turn so far. Its errors call points by their `names`."""

    position: Position
    roll: Roll
    stage: Stage
    steps: Steps
    names: Names = _NUMBERS

    @classmethod
    def of(
        cls,
        position: Position,
        roll: Roll,
        moves: Iterable[tuple[int, int]],
        names: Names = _NUMBERS,
    ) -> "Draft":
        """Make some moves, each given as its source and its die."""
        if position.outcome:
            raise IllegalPlayError("game_over")
        draft = cls(position, roll, Stage(position._board, roll.dice), (), names)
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
            target = max(source - die, OFF)
            raise IllegalPlayError(code, source=self.names[source], target=self.names[target])
        step, board = rules.take_step(board, source, die)
        stage = Stage(board, without(dice, die))
        return Draft(self.position, self.roll, stage, (*self.steps, step), self.names)

    def finished(self) -> Play:
        """Return the play that these steps make, in their order."""
        rules, (board, dice) = self.position._ruleset, self.stage
        is_in_doubt = dice or fault_at_end(rules, self.position._board, board)
        if is_in_doubt and board not in (legal := self.position._turns(self.roll)):
            raise no_play(rules, self._turn, legal, [self.stage])
        return Play(self.position, self.roll, board, self.steps)

    def objections(self, source: int, target: int | None) -> list[IllegalPlayError]:
        """List why a checker may not go to `target`, or with none anywhere; empty if it may."""
        stages, steps = step_graph(self.position, self.roll)
        at = stages.index(self.stage) if self.stage in stages else None
        if at is not None and not steps[at]:
            return [IllegalPlayError("turn_complete")]
        reach = set() if at is None else _reach(steps, at, source)
        if target in reach or (target is None and reach):
            return []
        if target is None:
            errors = [self.fault(source, die=die) for die in dict.fromkeys(self.stage.dice)]
            return list({str(error): error for error in errors}.values())
        return [self.fault(source, target=target)]

    def fault(self, source: int, *, die: int = 0, target: int = OFF) -> IllegalPlayError:
        """Say why a move is part of no legal play: it fails in itself, or as part of a turn."""
        rules, turn = self.position._ruleset, self._turn
        try:
            if die:
                stages = [self._after(source, die).stage]
            else:
                stages = stages_after(rules, turn, self.stage, Leg(source, target), self.names)
        except IllegalPlayError as error:
            return error
        ends = [end for stage in stages for lot in stages_from(rules, turn, stage) for end in lot]
        return no_play(rules, turn, self.position._turns(self.roll), ends)


def _reach(steps: list[list[Edge]], stage: int, source: int) -> set[int]:
    """Return the points that one checker can go to, with one die or more."""
    return {
        point
        for edge in steps[stage]
        if edge["source"] == source
        for point in (edge["target"], *_reach(steps, edge["stage"], edge["target"]))
    }
