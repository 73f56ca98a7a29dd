from dataclasses import replace

import numpy as np
import pytest
from records import SHORT, random_record, read
from support import ALL_ROLLS, position

from triktrak import Cube, Roll
from triktrak.analysis.error_rates import ErrorRate, Totals, band
from triktrak.analysis.judge import advise
from triktrak.analysis.match_review import MatchReview
from triktrak.analysis.mistakes import Grade
from triktrak.analysis.passes import look_again, review_game
from triktrak.analysis.review import Subject
from triktrak.engine.levels import DEEP_PLIES
from triktrak.rules.game import Call, Colour
from triktrak.rules.record import Record
from triktrak.rules.situation import Situation
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import TRIKTRAK


def reviewed(engine, record, plies=2):
    return MatchReview("", record, [review_game(engine, game, plies) for game in record.games])


def game_from(mine, theirs, roll=None, cube=None, rules="backgammon"):
    situation = Situation(position(mine, theirs, rules), roll, Stakes(cube))
    return Record.of_position(situation).games[0]


def test_mistakes_are_found_and_pr_is_500_times_the_mean_loss(engine):
    match = reviewed(engine, read(SHORT))
    first = [d for d in match.games[0].decisions if d.is_mistake]
    assert [(d.colour.value, d.choices[d.made].name, d.grade) for d in first] == [
        ("white", "6/2", Grade.BLUNDER),
        ("white", "13/6", Grade.BLUNDER),
        ("white", "double", Grade.BLUNDER),
        ("black", "pass", Grade.BLUNDER),
    ]
    for colour, figures in zip(Colour, match.performances, strict=True):
        own = [d for game in match.games for d in game.decisions if d.colour is colour and d.counts]
        assert figures.decisions == len(own)
        assert figures.pr == pytest.approx(500 * np.mean([d.cost for d in own]))
    assert [figures.result for figures in match.performances] == [0, 1]
    assert sum(figures.result_without_luck for figures in match.performances) == pytest.approx(1)


def test_a_play_far_behind_is_searched_as_deeply_as_the_best_and_again_if_it_is_a_mistake(engine):
    game = read(SHORT).games[0]
    review = review_game(engine, game, 2)
    for seen, plies in ((review, 2), (look_again(engine, game, review), 3)):
        blunder, clear, *_ = seen.decisions
        assert (blunder.choices[0].plies, blunder.choices[blunder.made].plies) == (plies, plies)
        assert (clear.choices[clear.made].name, clear.choices[0].plies) == ("8/4 6/4", 0)


def test_what_is_no_decision_does_not_count(engine):
    forced = game_from("25:1 6:14", "6:3 5:2 4:2 3:2 2:2 1:2", Roll(2, 1), Cube())
    settled = game_from("6:3 5:3", "1:1", Roll(2, 1), Cube(2, "opponent"))
    for game in (forced, settled):
        played = replace(game, last_roll=None).after(game.position.legal_plays(game.last_roll)[0])
        [decision] = review_game(engine, played, 2).decisions
        assert (decision.subject, decision.counts, decision.cost) == (Subject.PLAY, False, 0)


def cube_decisions(engine, game, *calls):
    for call in calls:
        game = game.called(call)
    return [each for each in review_game(engine, game, 2).decisions if each.subject != "play"]


@pytest.mark.parametrize("beavers", [False, True])
def test_cube_choices_that_are_alike_do_not_count(engine, beavers):
    # The taker wins exactly one game in four, so taking and passing are the same.
    game = game_from("6:1", "1:1", cube=Cube(beavers=beavers))
    double, answer = cube_decisions(engine, game, Call.DOUBLE, Call.TAKE)
    assert (double.counts, answer.counts) == (True, False)
    [sure] = cube_decisions(engine, game_from("1:1", "1:1", cube=Cube()), Call.DOUBLE)
    assert not sure.counts


@pytest.mark.parametrize("rules", ["backgammon", "triktrak"])
def test_a_hopeless_double_does_not_count_but_a_wrong_one_is_still_shown(engine, rules):
    lost = "6:5 5:5", "1:3"
    game = game_from(*lost, cube=Cube(), rules=rules)
    double, answer = cube_decisions(engine, game, Call.DOUBLE, Call.PASS)
    assert (double.counts, double.grade, answer.counts) == (False, Grade.BLUNDER, True)
    review = review_game(engine, game.called(Call.DOUBLE), 2)
    assert ErrorRate.of([review], double.colour).overall.pr is None


def test_an_answer_counts_although_take_and_pass_are_both_near_a_whole_loss(engine):
    _, answer = cube_decisions(engine, game_from("1:6", "1:6", cube=Cube()), Call.DOUBLE, Call.TAKE)
    assert max(choice.equity for choice in answer.choices) < -0.9
    assert answer.counts


def test_a_missed_double_costs_what_the_exact_table_says(engine):
    game = game_from("6:1", "1:1", Roll(2, 1), Cube())
    played = replace(game, last_roll=None).after(game.position.legal_plays(game.last_roll)[0])
    double, roll = review_game(engine, played, 2).decisions
    assert (double.choices[double.made].name, double.cost) == ("roll", pytest.approx(0.5))
    assert roll.luck == pytest.approx(-1 - 0.5)
    assert double.facts[0].values == {"needs": pytest.approx(0.25), "has": pytest.approx(0.25)}


def test_the_luck_of_all_rolls_averages_to_nothing(engine):
    game = game_from("24:1 13:6 8:3 6:5", "24:2 13:4 9:1 8:3 6:5", cube=Cube())
    lucks = [
        review_game(engine, replace(game, last_roll=r), 0).decisions[-1].luck for r in ALL_ROLLS
    ]
    assert np.average(lucks, weights=[r.ways for r in ALL_ROLLS]) == pytest.approx(0, abs=1e-6)
    assert max(lucks) > 0.1


def test_without_luck_the_results_of_equal_players_are_nearly_level(engine):
    from triktrak.analysis.error_rates import results_of

    game = game_from("6:3 5:3", "6:3 5:3")
    rng, raw, adjusted = np.random.default_rng(1), [], []
    for _ in range(12):
        played = game
        while not played.result:
            played = played.after(engine.best(played.position, Roll(*rng.integers(1, 7, 2)), 0))
        review = review_game(engine, played, 0)
        result, without_luck = results_of([(review.result, review.luck)], False, Colour.WHITE)
        raw.append(result)
        adjusted.append(without_luck)
    assert np.std(raw) > 0.5
    assert adjusted == pytest.approx([engine.evaluate(game.start).equity] * 12, abs=0.01)


def test_a_narrow_gap_is_too_close_to_call(engine):
    start = Situation.read("4HPwATDgc/ABMA", "backgammon")
    close, clear = (
        advise(engine, replace(start, roll=r), 2, None) for r in (Roll(4, 3), Roll(3, 1))
    )
    assert (close.is_too_close, clear.is_too_close) == (True, False)


def test_the_ladder_is_scaled_and_a_race_that_the_engine_ran_is_not_rated(engine):
    [game, *_] = random_record(4, TRIKTRAK, engine, length=1).games
    decisions = review_game(engine, replace(game, automatic_from=4), 0).decisions
    counted = [decision for decision in decisions if decision.counts]
    assert len(decisions) > 6 and {decision.turn for decision in counted} == {0, 1, 2, 3}
    review = replace(review_game(engine, game, 0), decisions=tuple(counted))
    loss = sum(ErrorRate.of([review], colour).overall.loss for colour in Colour)
    assert 0 < loss == pytest.approx(sum(decision.cost for decision in counted) / 1.5)


def test_bands():
    assert [band(Totals(pr / 5, 100)) for pr in (2.5, 2.6, 12, 31)] == [
        *("world_champion", "world_class", "advanced", "novice")
    ]


def test_no_band_is_named_from_fewer_than_fifty_decisions():
    assert [band(Totals(0, count)) for count in (0, 2, 49, 50)] == [*[None] * 3, "world_champion"]


def test_the_deep_level_judges_mistakes_and_close_calls_but_not_what_is_clear(engine):
    start = game_from("13:2 8:2 6:4 5:3 4:2 3:2", "24:2 6:4 5:3 4:3 3:3", Roll(6, 1), Cube())
    blunder = replace(start, last_roll=None).after(start.position.parse_play("13/6", Roll(6, 1)))
    *_, found = review_game(engine, blunder, deep=True).decisions
    ranked = engine.rank(start.position, Roll(6, 1), deep=True, include=blunder.plays[0], cube=True)
    own = next(each for each in ranked if each.play == blunder.plays[0])
    assert (found.is_deep, found.cost) == (True, ranked[0].equity - own.equity)
    assert found.facts

    opening = game_from("24:2 13:5 8:3 6:5", "24:2 13:5 8:3 6:5", Roll(3, 1))
    right = opening.after(opening.position.parse_play("8/5 6/5", Roll(3, 1)))
    review = review_game(engine, right, deep=True)
    assert (review.plies, review.decisions[0].is_deep) == (DEEP_PLIES, False)
