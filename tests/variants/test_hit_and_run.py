"""The house rule `no-hit-and-run`, and `takhteh`, which is tavla with it."""

import random
from itertools import islice

import numpy as np
import pytest
from support import ALL_ROLLS, position, random_position, weight
from tables import Series

from triktrak import FileError, IllegalPlayError, InvalidOptionError, Position, Roll, Trials, rl
from triktrak.engine.boards import to_array, to_board
from triktrak.engine.levels import LEVELS
from triktrak.engine.shipped import net_path
from triktrak.formats.match_files import formats_for, read_records, write_record
from triktrak.rl.games import Games
from triktrak.rules.draft import Draft, step_graph
from triktrak.rules.internal import board_after, board_of, gain_of, is_forced, ruleset_of
from triktrak.rules.situation import Situation
from triktrak.rules.variants import RULESETS, find_ruleset
from triktrak.series.records import record_of

RULES = "backgammon+no-hit-and-run"
BLOT_AT_HOME = position("8:1 6:14", "21:1 6:14", "takhteh")


def turns_with_a_run():
    """Yield turns that allow a hit and run, with their results under the rule and without it."""
    rng = random.Random(1)
    while True:
        usual, roll = random_position(rng.random()), rng.choice(ALL_ROLLS)
        if not any(usual.to_points()[1].get(25 - point) == 1 for point in range(1, 7)):
            continue
        plays = usual.legal_plays(roll)
        kept = [play for play in plays if not runs(play)]
        if kept != plays:
            start = Position.from_points(*usual.to_points(), RULES)
            yield start, roll, {*map(board_after, kept or plays)}, {*map(board_after, plays)}


def runs(play):
    hits = [step.target for step in play.steps if step.hit]
    return any(point <= 6 and not board_after(play).mine[point] for point in hits)


@pytest.mark.parametrize("count", [150, pytest.param(10_000, marks=pytest.mark.soak)])
def test_every_generator_strikes_out_the_plays_that_hit_and_run(engine, count):
    forced_to_run = 0
    for start, roll, legal, usual in islice(turns_with_a_run(), count):
        assert {*map(board_after, start.legal_plays(roll))} == legal, (start, roll)
        assert {board_after(each.play) for each in engine.rank(start, roll, 0)} == legal
        graph = zip(*step_graph(start, roll), strict=True)
        assert {stage.board for stage, steps in graph if not steps} == legal, (start, roll)
        assert is_forced(start, roll) == (len(legal) == 1)
        forced_to_run += legal == usual
    assert 0 < forced_to_run < count / 2


@pytest.mark.parametrize("count", [100, pytest.param(3000, marks=pytest.mark.soak)])
def test_a_play_is_read_and_made_only_if_it_is_legal(count):
    for start, roll, legal, _ in islice(turns_with_a_run(), count):
        for play in Position.from_points(*start.to_points()).legal_plays(roll)[:12]:
            draft = Draft.of(start, roll, [(step.source, step.die) for step in play.steps])
            if board_after(play) in legal:
                assert start.parse_play(str(play), roll) == draft.finished() == play
                continue
            with pytest.raises(IllegalPlayError, match="leave the point empty"):
                draft.finished()
            with pytest.raises(IllegalPlayError, match="leave the point empty"):
                start.parse_play(str(play), roll)


@pytest.mark.parametrize("count", [150, pytest.param(10_000, marks=pytest.mark.soak)])
def test_an_agent_is_offered_the_steps_of_the_graph(count):
    games, rng = Games(find_ruleset(RULES), 1, None), random.Random(1)
    for start, roll, _, _ in islice(turns_with_a_run(), count):
        games.turns.boards[0] = to_array(board_of(start))
        games._begin(np.array([0]), np.array([[roll.high, roll.low]]))
        (stages, steps), at = step_graph(start, roll), 0
        while True:
            assert to_board(games.turns.boards[0], turned=True) == stages[at].board
            onward = {rl.encode_action(e["source"], e["die"]): e["stage"] for e in steps[at]}
            assert set(np.flatnonzero(games.masks())) == set(onward), (start, roll)
            if not steps[at := onward[action := rng.choice([*onward])]]:
                break
            games.step(np.array([action]), None)


def test_a_checker_may_hit_and_leave_if_another_takes_its_place():
    start, roll = position("8:1 6:1 5:13", "21:1 6:14", "takhteh"), Roll(2, 2)
    hit_and_left = Draft.of(start, roll, [(6, 2), (4, 2)])
    assert [error.code for error in hit_and_left.objections(5, 3)] == ["hit_and_run"]
    assert hit_and_left.objections(8, 4) == []
    covered = Draft.of(start, roll, [(6, 2), (4, 2), (8, 2), (6, 2)]).finished()
    assert covered == start.parse_play("6/4*/2 8/4", roll)


def test_the_board_says_why_a_checker_may_not_run():
    hit = Draft.of(BLOT_AT_HOME, Roll(4, 2), [(8, 4)])
    assert [error.code for error in hit.objections(4, None)] == ["hit_and_run"]


def test_a_checker_may_hit_and_run_outside_its_home():
    start = position("11:1 6:14", "18:1 6:14", "takhteh")
    assert str(start.parse_play("11/7*/5", Roll(4, 2))) == "11/7*/5"


@pytest.mark.parametrize("how", [0, 1, 2, 3, *LEVELS])
def test_the_bot_does_not_run_where_it_would_like_to(engine, how):
    def choice(rules):
        start, roll = position("6:1", "21:1 6:14", rules), Roll(4, 2)
        return (
            engine.choose(start, roll, how, 1) if how in LEVELS else engine.best(start, roll, how)
        )

    assert str(choice("triktrak+no-hit-and-run")) == "6/off"
    assert how in LEVELS or str(choice("triktrak")) == "6/4*/off"


def looking_ahead(engine, start, plies):
    """The equity by the plain rules, where each side makes the play that is best at 0 plies."""

    def at_once(seen):
        return gain_of(seen.outcome) if seen.outcome else engine.evaluate(seen, 0).equity

    if start.outcome or not plies:
        return at_once(start)
    best = {r: min(map(start.after, start.legal_plays(r)), key=at_once) for r in ALL_ROLLS}
    return -sum(weight(r) * looking_ahead(engine, best[r], plies - 1) for r in ALL_ROLLS)


@pytest.mark.parametrize(
    ("mine", "theirs", "plies"), [("6:1", "21:1 6:14", 1), ("24:1 23:1 1:13", "6:1", 2)]
)
def test_the_search_and_rollouts_hold_both_sides_to_the_rule(engine, mine, theirs, plies):
    banned, free = (position(mine, theirs, f"triktrak+{no}hit-and-run") for no in ("no-", ""))
    equity = engine.evaluate(banned, plies).equity
    assert equity == pytest.approx(looking_ahead(engine, banned, plies), abs=0.01)
    assert abs(engine.evaluate(free, plies).equity - equity) > 0.05
    rolled = [engine.rollout(start, Trials(1296, seed=1)).equity for start in (banned, free)]
    assert abs(rolled[1]) > abs(rolled[0]) + 0.05


def test_takhteh_is_tavla_with_the_rule():
    takhteh, tavla = RULESETS["takhteh"], find_ruleset("tavla+no-hit-and-run")
    assert vars(takhteh) == vars(tavla) | {"name": "takhteh"}
    assert net_path("takhteh") == net_path("tavla")
    assert find_ruleset("takhteh+no-hit-and-run").name == "takhteh"
    assert find_ruleset("tavla+hit-and-run").name == "tavla"
    assert not find_ruleset("takhteh+hit-and-run").bans_hit_and_run


@pytest.mark.parametrize("game", ["plakoto", "fevga", "long-nardy", "tavli"])
def test_a_game_with_no_bar_refuses_the_rule(game):
    with pytest.raises(InvalidOptionError, match="has no house rule 'no-hit-and-run'"):
        find_ruleset(f"{game}+no-hit-and-run")


@pytest.mark.parametrize("rules", [RULES, "takhteh"])
def test_the_rule_is_kept_wherever_it_can_be_and_never_dropped(rules):
    record = record_of(Series(rules=find_ruleset(rules)).play(4).resign(1).table)
    assert formats_for(record) == ["json"]
    assert read_records(write_record(record, "json").encode())[0].rules.name == rules
    with pytest.raises(FileError, match=r"\.json"):
        write_record(record, "mat")
    start = Position.start(rules)
    assert ruleset_of(Position.from_id(Situation(start).as_arguments)).bans_hit_and_run


@pytest.mark.parametrize("rules", [RULES, "takhteh"])
@pytest.mark.parametrize("line", [("duel", "0-ply", "gnubg"), ("external", "--port", 0)])
def test_gnubg_is_refused_the_rule(command, line, rules):
    status, _, errors = command(*line, "--rules", rules)
    assert (status, f"GNU Backgammon cannot play {rules}" in errors) == (2, True)
