from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from records import SHORT, read
from support import need

from triktrak.analysis.cube_errors import CubeError, cube_error
from triktrak.analysis.match_review import MatchReview
from triktrak.analysis.passes import review_game
from triktrak.analysis.player_totals import PlayerTotals
from triktrak.analysis.quizzes import openings, pips, take_points
from triktrak.analysis.quizzes.take_points import Offer, take_point, take_point_by
from triktrak.analysis.review import Subject
from triktrak.rules.variants import BACKGAMMON, RULESETS

PUBLISHED = Path("/usr/share/gnubg/met/Kazaross-XG2.xml")
GAMES = [
    pytest.param(rules, id=name, marks=() if name in ("backgammon", "fevga") else pytest.mark.soak)
    for name, rules in RULESETS.items()
    if not rules.rotation
]


@pytest.mark.parametrize("rules", GAMES)
def test_every_game_has_questions_with_a_choice(engine, rules):
    for card in openings.first_plays(rules) + openings.replies(rules)[::40]:
        situation, earlier, _ = openings.opening(engine, rules, card)
        assert len(situation.position.legal_plays(situation.roll)) > 1, card
        assert (str(situation.roll), len(earlier) % 2) == (card[-2:], card.count("-"))
    for card in pips.CARDS[:20:4]:
        position = pips.position_to_count(engine, rules, card, 1)
        assert position == pips.position_to_count(engine, rules, card, 1) and not position.outcome
        assert tuple(sum(a * b for a, b in side) for side in pips.terms(position)) == position.pips
    assert 0.2 < take_point(engine, rules, Offer(5, 5, 1)).needed < 0.3


@pytest.mark.soak
@pytest.mark.parametrize("name", ["fevga", "long-nardy"])
def test_no_reply_is_forced_where_the_first_turns_are(engine, name):
    for card in openings.replies(RULESETS[name]):
        situation = openings.opening(engine, RULESETS[name], card).situation
        assert len(situation.position.legal_plays(situation.roll)) > 1, card


def test_a_score_is_asked_only_where_it_changes_the_play(engine):
    cards = ["31-gammon_go", "31-gammon_save", "64-double_match_point"]
    assert openings.first_that_matters(engine, BACKGAMMON, cards[:2]) is None
    assert openings.first_that_matters(engine, BACKGAMMON, cards) == cards[2]
    stakes = openings.opening(engine, BACKGAMMON, "31-64-gammon_go").situation.stakes
    assert stakes.match.needs == (2, 1) and stakes.match.crawford


def test_take_points_are_near_those_of_kazaross_table(engine):
    need("gnubg", PUBLISHED.exists())
    rows = ElementTree.parse(PUBLISHED).find("pre-crawford-table")
    gaps = []
    for offer in map(Offer.of, take_points.CARDS):

        def chance(points, offer=offer):
            after = offer.match.after(points)
            return float(rows[after.needs[0] - 1][after.needs[1] - 1].text if after else points > 0)

        ours, theirs = take_point(engine, BACKGAMMON, offer), take_point_by(chance, offer)
        gaps.append(100 * abs(ours.needed - theirs.needed))
        assert ours.with_live_cube <= ours.needed + 1e-9
    assert len(gaps) == 70 and max(gaps) < 1.4 and sum(gaps) / len(gaps) < 0.4


def test_the_definition_gives_the_familiar_figures():
    for_money = take_point_by(lambda points: 0.5 + points / 100, Offer(7, 7, 1))
    assert (for_money.needed, for_money.redoubles) == (pytest.approx(0.25), False)
    # Needing 4 against 2, the taker redoubles and plays for the match.
    trailing = take_point_by({-1: 0.186, -2: 0, 2: 0.5, 4: 1, -4: 0}.get, Offer(4, 2, 1))
    assert trailing.redoubles and trailing.needed == pytest.approx(trailing.with_live_cube) == 0.186


def test_cube_errors_are_told_apart_and_add_up(engine):
    record = read(SHORT)
    match = MatchReview("", record, [review_game(engine, game, 0) for game in record.games])
    doubled, passed = [each for each in match.games[0].decisions if cube_error(each)]
    assert [*map(cube_error, (doubled, passed))] == [CubeError.WRONG_DOUBLE, CubeError.WRONG_PASS]

    def way(subject, best, made):
        choices = [replace(passed.choices[0], name=n, equity=e) for n, e in ((best, 1), (made, 0))]
        return cube_error(replace(passed, subject=subject, choices=choices, made=1))

    assert way(Subject.DOUBLE, "double", "roll") == CubeError.MISSED_DOUBLE
    assert way(Subject.ANSWER, "pass", "take") == CubeError.WRONG_TAKE
    assert way(Subject.ANSWER, "pass", "beaver") == CubeError.WRONG_TAKE
    assert way(Subject.ANSWER, "beaver", "take") == CubeError.BEAVER

    (totals := PlayerTotals(["Bo"], 1)).add(match)
    assert ["Wrong passes", "1"] in totals.summary().figures
    for player in totals.fields():
        [whole] = [kind["share"] for kind in player["kinds"] if kind["kind"] == "cube"]
        assert sum(each["share"] for each in player["cube_errors"]) == pytest.approx(whole)
