"""The other games' kernels and bots."""

from itertools import islice

import pytest
from support import ask_gnubg, position, random_turns

from triktrak import Cube, Engine, Match, NetError, Position, Roll, Trials
from triktrak.engine.boards import are_over, to_array
from triktrak.rules.internal import board_of, ruleset_of

GAMES = [
    *("long-nardy", "long-nardy+last-roll", "plakoto", "fevga"),
    *("tavla", "takhteh", "portes", "nackgammon", "hypergammon"),
]
LIST_PLAYS = """
for line in ("set player 0 human", "set evaluation chequerplay evaluation plies 0", "new game"):
    gnubg.command(line)
def plays(board):
    for line in ("turn 1", f"board {gnubg.positionid(board)}", f"dice {next(rolls)}"):
        gnubg.command(f"set {line}")
    return [each["move"] for each in (gnubg.hint(4000) or {"hint": []})["hint"]]
"""


def check_agreement(engine, rules, count):
    for start, roll in islice(random_turns(rules, 2), count):
        ranked = engine.rank(start, roll, plies=0)
        found = [entry.play for entry in ranked]
        assert len(found) == len(set(found))
        assert set(found) == set(start.legal_plays(roll)), (start.id, roll)
        for entry in ranked[:2]:
            result = start.after(entry.play)
            assert are_over(ruleset_of(result), to_array(board_of(result))) == bool(result.outcome)
            if outcome := result.outcome:
                assert entry.equity == pytest.approx(
                    outcome.points * (-1 if outcome.on_roll_won else 1), abs=1e-3
                )


@pytest.mark.parametrize("rules", GAMES)
def test_the_kernel_agrees_with_the_plain_rules(engine, rules):
    check_agreement(engine, rules, 500)


@pytest.mark.soak
@pytest.mark.parametrize("rules", GAMES)
def test_it_does_so_on_many_positions(engine, rules):
    check_agreement(engine, rules, 100_000)


@pytest.mark.parametrize("rules", ["nackgammon", "hypergammon"])
@pytest.mark.parametrize("count", [150, pytest.param(5000, marks=pytest.mark.soak)])
def test_gnubg_finds_the_same_plays(rules, count, tmp_path):
    turns = list(islice(random_turns(rules, 3), count))
    setup = f"rolls = iter({[f'{roll.high} {roll.low}' for _, roll in turns]}){LIST_PLAYS}"
    found = ask_gnubg("plays(board)", [start.id for start, _ in turns], tmp_path, setup)
    for (start, roll), texts in zip(turns, found, strict=True):
        legal = start.legal_plays(roll)
        assert len(texts or [""]) == len(legal), (start.id, roll)
        assert {start.parse_play(text, roll) for text in texts} <= set(legal)


@pytest.mark.parametrize("rules", ["long-nardy", "plakoto", "fevga", "hypergammon"])
def test_a_search_and_a_rollout_see_the_same_game(engine, rules):
    start, roll = next(islice(random_turns(rules, 4), 12, None))
    seen = engine.evaluate(start, plies=2)
    assert sum(seen.wins.values()) + sum(seen.losses.values()) + seen.draw == pytest.approx(1)
    rolled = engine.rollout(start, Trials(72, seed=1))
    assert rolled.equity == pytest.approx(seen.equity, abs=0.08 + 4 * rolled.stderr)
    assert engine.best(start, roll) == Engine(threads=1).best(start, roll)
    assert engine.cube_decision(start, 1, cube=Cube(), match=Match(5, (1, 2))).action


@pytest.mark.parametrize("rules", ["triktrak", *GAMES])
def test_the_deep_level_is_near_the_search_in_every_game(engine, rules):
    start, roll = next(islice(random_turns(rules, 4), 12, None))
    usual, deep = (engine.rank(start, roll, deep=deep) for deep in (False, True))
    assert {each.play for each in deep} == {each.play for each in usual}
    assert deep[0].games > 0
    assert deep[0].equity == pytest.approx(usual[0].equity, abs=0.15)


def test_the_bot_plays_for_the_score_that_was_chosen(engine):
    def equity(rules):
        return engine.evaluate(position("25:1 13:14", "1:2", rules), plies=1).equity

    assert equity("tavla+always-1") == pytest.approx(-1, abs=1e-3)
    assert equity("tavla") == pytest.approx(-2, abs=1e-3)
    assert equity("tavla+1-2-4-8") < -4
    # Staying back for a last shot risks nothing more, unless a triple win is counted.
    stays = {
        rules: 24 in start.after(engine.best(start, Roll(6, 5))).to_points()[1]
        for rules in ("tavla", "backgammon")
        for start in [position("24:1 13:14", "2:3", rules)]
    }
    assert stays == {"tavla": True, "backgammon": False}


def test_the_bot_takes_the_mother_and_values_a_draw_at_nothing(engine):
    assert engine.rank(position("7:1 6:14", "24:1 10:14", "plakoto"), Roll(6, 5))[0].equity > 1.99
    [drawn] = engine.rank(position("24:1p 7:1 6:13", "24:1 10:13 1:1", "plakoto"), Roll(6, 6))
    assert (drawn.equity, drawn.evaluation.draw) == pytest.approx((0, 1), abs=1e-3)


def test_a_last_roll_is_worth_its_chance_of_a_draw(engine):
    last = Position.from_points({3: 3}, {}, "long-nardy+last-roll", has_last_roll=True)
    assert engine.evaluate(last, plies=1).draw == pytest.approx(4 / 36, abs=1e-4)


def test_a_net_is_refused_a_game_that_it_cannot_see():
    with pytest.raises(NetError, match="has learned backgammon, and cannot play plakoto"):
        Engine("backgammon").evaluate(Position.start("plakoto"))
