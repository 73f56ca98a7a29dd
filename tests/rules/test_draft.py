import pytest
from hypothesis import given
from support import position, positions, rolls

from triktrak import IllegalPlayError, Position, Roll
from triktrak.rules.draft import Draft, step_graph
from triktrak.rules.internal import board_after, board_of
from triktrak.rules.numbering import opponents_numbers
from triktrak.rules.variants import RULESETS

START = Position.start()


@given(positions, rolls)
def test_the_graph_ends_in_exactly_the_legal_plays(start, roll):
    stages, steps = step_graph(start, roll)
    assert stages[0] == (board_of(start), roll.dice) and len(set(stages)) == len(stages)
    assert {edge["stage"] for edges in steps for edge in edges} == {*range(1, len(stages))}
    ends = {stage.board for stage, edges in zip(stages, steps, strict=True) if not edges}
    assert ends == {board_after(play) for play in start.legal_plays(roll)}


@given(positions, rolls)
def test_the_steps_of_a_legal_play_are_a_path_of_the_graph(start, roll):
    graph = step_graph(start, roll)
    for play in start.legal_plays(roll)[:5]:
        stage = 0
        for step in play.steps:
            [stage] = [
                e["stage"] for e in graph.steps[stage] if e.items() >= step._asdict().items()
            ]
        moves = [(step.source, step.die) for step in play.steps]
        assert Draft.of(start, roll, moves).finished() == play


@given(positions, rolls.filter(lambda roll: not roll.is_double))
def test_every_checker_either_moves_or_is_told_why_not(start, roll):
    movable = {edge["source"] for edge in step_graph(start, roll).steps[0]}
    draft = Draft.of(start, roll, [])
    for source in start.to_points()[0]:
        reasons = [str(error) for error in draft.objections(source, None)]
        assert bool(reasons) != (source in movable)


def test_the_last_checker_may_come_off_with_the_larger_die_alone():
    start = position("2:1", "6:15")
    assert start.after(Draft.of(start, Roll(4, 1), [(2, 4)]).finished()).outcome


@pytest.mark.parametrize(
    ("start", "roll", "moves", "source", "target", "codes"),
    [
        (START, "65", [], 24, 13, []),
        (START, "65", [], 24, 19, ["blocked"]),
        (START, "65", [], 24, 20, ["wrong_distance"]),
        (START, "65", [], 8, 13, ["backwards"]),
        (START, "65", [], 7, None, ["no_checker"]),
        (START, "65", [], 6, None, ["not_all_home", "blocked"]),
        (START, "65", [(24, 6)], 13, 7, ["dice_used"]),
        (START, "65", [(24, 6), (18, 5)], 13, None, ["turn_complete"]),
        (START, "55", [], 24, None, ["blocked"]),
        (position("25:1 6:14", "6:15"), "21", [], 6, None, ["enter_first"]),
        (position("20:1 8:1 2:6 1:7", "15:2 11:2 6:11"), "64", [], 8, 4, ["both_dice"]),
        (position("24:1 2:7 1:7", "9:15"), "53", [], 24, 21, ["larger_die"]),
        (position("6:2 3:3", "6:15"), "54", [], 3, 0, ["higher_checker"]),
    ],
)
def test_a_move_that_is_not_allowed_says_why(start, roll, moves, source, target, codes):
    draft = Draft.of(start, Roll.parse(roll), moves)
    assert [error.code for error in draft.objections(source, target)] == codes


@pytest.mark.parametrize(("rules", "source", "target"), [("backgammon", 17, 12), ("fevga", 20, 1)])
def test_a_refusal_can_use_the_opponents_numbers(rules, source, target):
    names = opponents_numbers(RULESETS[rules].facing)
    [error] = Draft.of(Position.start(rules), Roll(6, 5), [], names).objections(8, 13)
    assert error.values == {"source": str(source), "target": str(target)}


@pytest.mark.parametrize(
    ("moves", "code"),
    [([(8, 4)], "no_such_die"), ([(8, 3), (8, 3)], "no_such_die"), ([(13, 1)], "blocked")],
)
def test_an_illegal_step_is_refused(moves, code):
    with pytest.raises(IllegalPlayError) as refusal:
        Draft.of(START, Roll(3, 1), moves)
    assert refusal.value.code == code
