"""The words for facts at the edges of their range. `test_explanations.py` scans real ones."""

import pytest
from wording import faults_of

from triktrak.analysis.explain import explain
from triktrak.analysis.review import Fact
from triktrak.language import LANGUAGES, speaking
from triktrak.rules.variants import BACKGAMMON, RULESETS, TRIKTRAK

CHANCES = (0.0, 0.0004, 0.001, 0.0012, 0.006, 0.1196, 0.1204, 0.122, 0.15, 0.994, 0.9996, 1.0)
FEWER = ("shots", "pin_shots", "head", "blots", "buried", "comes_home", "nearer_home", "gaps")


def edge_facts():
    for best, made in ((1, 2), (1, 36), (19, 21)):
        yield from (Fact(code, {"best": best, "made": made}) for code in FEWER)
    for count in (1, 2, 21, 36):
        for code in ("safe", "no_pin_shot", *FEWER[2:]):
            yield Fact(code, {"best": 0, "made": count})
        for mine in (99, 100, 101):
            race = {"mine": mine, "theirs": 100}
            yield Fact("runs", {"best": 0, "made": count} | race)
            yield Fact("stays", {"best": count, "made": 0} | race)
            yield Fact("race", race)
        yield Fact("bears_off", {"best": count, "made": 0})
    yield from (Fact(code, {"best": 4, "made": 0}) for code in ("bolder", "prime"))
    yield from (Fact(code, {"ways": n}) for code in ("market", "wait") for n in (0, 1, 2, 21, 36))
    for one in CHANCES:
        yield from (Fact(code, {"big": one}) for code in ("too_good", "too_good_take"))
        yield Fact("underdog", {"win": min(one, 0.499)})
        for other in CHANCES:
            wins = {"win": one, "other_win": other}
            yield Fact("wins" if one > other else "level", wins)
            yield Fact("big_losses", wins | {"score": 2, "big": 0.0, "other_big": 0.0021})
            for whose in ("", "their_"):
                answer = "take" if one >= other else "pass"
                yield Fact(whose + answer, {"has": one, "needs": other})


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_number_is_degenerate(language):
    with speaking(language):
        for rules in (BACKGAMMON, TRIKTRAK, RULESETS["fevga"]):
            for fact in edge_facts():
                assert faults_of(said := explain([fact], rules), language) == [], said


@pytest.mark.parametrize(
    "sentences",
    [
        ["That is so after 0 of the 36 rolls."],
        ["Wins go from 0% to 0%."],
        ["After this play 1 rolls can hit."],
        ["After this play 36 of 36 can hit."],
        ["Wins fall from 12% to 12%."],
        ["The best play hits.", "The best play runs."],
    ],
)
def test_the_scan_sees_bad_wording(sentences):
    assert faults_of(sentences, "en")


def big_wins(score, other_win=0.5):
    wins = {"win": 0.6, "other_win": other_win}
    return Fact("big_wins", wins | {"score": score, "big": 0.3, "other_big": 0.2})


@pytest.mark.parametrize(
    ("fact", "rules", "words"),
    [
        (big_wins(2), BACKGAMMON, "Gammon wins fall from 30% to 20%, and winning chances fall"),
        (big_wins(3), BACKGAMMON, "Backgammon wins fall"),
        (big_wins(2), RULESETS["long-nardy"], "Gammon wins fall"),
        (big_wins(4), TRIKTRAK, "Wins of 4 or more fall"),
        (big_wins(8), TRIKTRAK, "Wins of 8 fall"),
        (big_wins(2, 0.602), BACKGAMMON, "while winning chances hardly change."),
        (big_wins(2, 0.614), BACKGAMMON, "although winning chances rise from 60% to 61.4%."),
        (Fact("rung", {"best": 1, "made": 3}), BACKGAMMON, "Save the gammon"),
        (Fact("rung", {"best": 2, "made": 3}), BACKGAMMON, "Save the backgammon"),
        (Fact("rung", {"best": 1, "made": 2}), TRIKTRAK, "counts 1 after the best play and 2"),
        (Fact("shots", {"best": 11, "made": 15}), BACKGAMMON, "15 shots in 36; the best one"),
        (Fact("blots", {"best": 1, "made": 3}), BACKGAMMON, "leaves 2 more blots"),
        (Fact("prime", {"best": 5, "made": 3}), BACKGAMMON, "5 points in a row, 2 more than"),
        (Fact("makes", {"points": [7, 5]}), BACKGAMMON, "Make the 7 and 5 points"),
        (Fact("race", {"mine": 90, "theirs": 91}), BACKGAMMON, "leads by one pip, 90 to 91"),
        (Fact("race", {"mine": 95, "theirs": 91}), BACKGAMMON, "trails by 4 pips, 95 to 91"),
        (Fact("take", {"needs": 0.22, "has": 0.3}), BACKGAMMON, "needs 22% to win, and has 30%"),
    ],
)
def test_the_words_say_what_the_fact_does(fact, rules, words):
    assert words in explain([fact], rules)[0]


def test_the_main_reason_comes_first():
    cube = [Fact("their_take", {"needs": 0.2, "has": 0.3}), Fact("market", {"ways": 9})]
    assert explain(cube, BACKGAMMON, is_redouble=True)[0].startswith("Time to redouble")
    play = [Fact("rolls", {"rolls": ["6-6"]}), big_wins(2)]
    assert explain(play, BACKGAMMON)[0].startswith("Gammon wins")
