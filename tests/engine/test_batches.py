import threading
from concurrent.futures import CancelledError
from itertools import islice
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import position, positions, random_turns

from triktrak import Cube, Engine, Match, Position, Roll, TriktrakError
from triktrak.engine.boards import to_array
from triktrak.engine.counts import read_boards
from triktrak.rules.internal import board_of

START = Position.start().to_array()
GAMES = ["triktrak", "plakoto", "long-nardy+last-roll"]


def some_turns(rules, count=12):
    starts, rolls = zip(*islice(random_turns(rules, 1), 0, 9 * count, 9), strict=True)
    counts = np.array([start.to_array() for start in starts])
    return (
        starts,
        rolls,
        counts,
        {"rules": rules, "has_last_roll": [s.has_last_roll for s in starts]},
    )


@pytest.mark.parametrize(
    ("rules", "plies", "stakes"),
    [
        *((rules, 0, {}) for rules in GAMES),
        ("backgammon", 1, {"match": Match(7, (2, 5))}),
        ("backgammon", 2, {"cube": Cube(beavers=True, jacoby=True)}),
    ],
)
def test_a_batch_says_what_single_calls_say(engine, rules, plies, stakes):
    starts, rolls, counts, given = some_turns(rules)
    found = engine.evaluate_many(counts, plies, **given, **stakes)
    singles = [engine.evaluate(start, plies, **stakes) for start in starts]
    for name in ("equity", "win", "lose"):
        assert getattr(found, name) == pytest.approx([getattr(s, name) for s in singles], abs=1e-4)
    assert found.chances @ found.points == pytest.approx([s.cubeless for s in singles], abs=1e-4)
    assert (engine.evaluate_many(starts, plies, **stakes).equity == found.equity).all()

    dice = [(roll.low, roll.high) for roll in rolls]
    ranked = engine.rank_many(counts, dice, plies, **given, **stakes)
    for at, (start, roll) in enumerate(zip(starts, rolls, strict=True)):
        rows, single = slice(*ranked.starts[at : at + 2]), engine.rank(start, roll, plies, **stakes)
        assert (ranked.results[rows] == [start.after(s.play).to_array() for s in single]).all()
        assert ranked.evaluations.equity[rows].tolist() == [s.equity for s in single]
        assert ranked.evaluations.win[rows] == pytest.approx(
            [s.evaluation.win for s in single], abs=1e-5
        )
        assert ranked.plies[rows].tolist() == [s.plies for s in single]
    assert (engine.rank_many(starts, rolls, plies, **stakes).best == ranked.best).all()


def test_threads_and_number_types_change_nothing():
    counts = np.tile(some_turns("backgammon")[2], (250, 1, 1))
    one, two = (Engine(threads=n).evaluate_many(c, 0) for n, c in ((1, counts), (2, counts * 1.0)))
    assert (one.chances == two.chances).all()


def test_no_positions_give_empty_arrays_and_one_roll_serves_all(engine):
    assert engine.evaluate_many([]).chances.shape == (0, 10)
    assert engine.rank_many([], []).results.shape == (0, 2, 26)
    assert engine.rank_many([START, START], Roll(3, 1), 0).starts.tolist() == [0, 16, 32]


def test_a_batch_can_be_cancelled(engine):
    (cancel := threading.Event()).set()
    with pytest.raises(CancelledError):
        engine.evaluate_many([START], 0, cancel=cancel)


@given(
    positions,
    st.sampled_from(["backgammon", "hypergammon", "fevga", *GAMES]),
    st.lists(st.tuples(st.integers(0, 51), st.integers(0, 51), st.sampled_from([1, 1, 2, 256]))),
)
def test_the_quick_check_of_an_array_agrees_with_the_rules(start, rules, moves):
    counts = start.to_array().astype(int)
    for source, target, count in moves[:2]:
        counts.flat[[source, target]] += -count, count

    def attempt(read):
        try:
            return read().tolist()
        except TriktrakError:
            return None

    assert attempt(lambda: read_boards(counts[None], rules, False)[1][0]) == attempt(
        lambda: to_array(board_of(Position.from_array(counts, rules)))
    )


def test_pins_survive_an_array():
    start = position("24:2 18:1p 6:1", "7:1 19:1p", "plakoto")
    assert start.to_array()[:, [0, 6, 7, 18, 19]].tolist() == [[11, 1, 0, -1, 0], [13, 0, 1, 0, -1]]
    assert Position.from_array(start.to_array().tolist(), "plakoto") == start


@pytest.mark.parametrize(
    ("positions", "rolls", "words"),
    [
        (START, (3, 1), r"shape \(n, 2, 26\), not int8 \(2, 26\)"),
        ([START + 0.5], (3, 1), "whole numbers"),
        ([START, START[:1]], (3, 1), "whole numbers"),
        (["4HPwATDgc/ABMA"], (3, 1), "4HPwATDgc"),
        ([START, 2 * START], (3, 1), "in row 1: impossible position"),
        ([START, np.minimum(START, 4)], (3, 1), "in row 1: .* 2 checkers off"),
        ([Position.start(), Position.start("tavla")], (3, 1), "both backgammon and tavla"),
        ([START] * 3, [(3, 1)] * 2, r"rolls .* \(3, 2\)"),
        ([START] * 2, [(3, 1), (7, 1)], r"in row 1: .*\[7, 1\]"),
        ([position("6:1", "")], (3, 1), "in row 0: .* over"),
    ],
)
def test_bad_arrays_are_named(engine, positions, rolls, words):
    with pytest.raises(TriktrakError, match=words):
        engine.rank_many(positions, rolls, 0)


def test_positions_and_plays_draw_themselves():
    start = Position.start()
    play = start.parse_play("8/5 6/5", Roll(3, 1))
    bare, with_dice, with_arrows = (
        len(ElementTree.fromstring(svg))
        for svg in (start._repr_svg_(), start.svg(Roll(3, 1)), play._repr_svg_())
    )
    assert (with_dice - bare, with_arrows - with_dice) == (2 + 3 + 1, 2 * 2)
