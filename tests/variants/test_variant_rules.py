"""The other games' rules, as `docs/variants.md` gives them."""

import csv
from itertools import islice
from pathlib import Path

import pytest
from support import ALL_ROLLS, points, position, random_turns

from triktrak import IllegalPlayError, InvalidOptionError, InvalidPositionError, Position, Roll
from triktrak.engine.shipped import net_path
from triktrak.language import LANGUAGES, catalogue, speaking
from triktrak.rules.draft import Draft, step_graph
from triktrak.rules.internal import board_after
from triktrak.rules.situation import Situation
from triktrak.rules.variants import OTHER_NAMES, RULESETS, find_ruleset

with Path(__file__).with_name("examples.tsv").open() as file:
    EXAMPLES = list(csv.DictReader(file, delimiter="\t"))
GAMES = ["long-nardy", "long-nardy+last-roll", "plakoto", "fevga", "nackgammon", "hypergammon"]
WALL = "7:2 5:2 4:2 3:2 2:6"


def after(start, text, roll):
    return start.after(start.parse_play(text, Roll.parse(roll)))


@pytest.mark.parametrize("row", EXAMPLES, ids=lambda row: " ".join([*row.values()][:4]))
def test_the_worked_examples(engine, row):
    start, roll = position(row["mover"], row["opponent"], row["rules"]), Roll.parse(row["roll"])
    legal = start.legal_plays(roll)
    assert len(legal) == int(row["count"])
    if row["plays"] == "none":
        assert legal[0].steps == ()
    elif row["plays"] != "not listed":
        assert {start.parse_play(text, roll) for text in row["plays"].split("; ")} == set(legal)
    assert {entry.play for entry in engine.rank(start, roll, plies=0)} == set(legal)


@pytest.mark.parametrize(
    ("rules", "start", "stakes"),
    [
        ("nackgammon", "24:2 23:2 13:4 8:3 6:4", (1, 2, 3)),
        ("hypergammon", "24:1 23:1 22:1", (1, 2, 3)),
        *((name, "24:2 13:5 8:3 6:5", (1, 2)) for name in ("tavla", "takhteh", "portes", "tavli")),
        *((name, "24:15", (1, 2)) for name in ("plakoto", "fevga", "long-nardy")),
    ],
)
def test_the_start_and_the_score(rules, start, stakes):
    assert Position.start(rules).to_points() == (points(start),) * 2
    assert RULESETS[rules].stakes == stakes
    assert RULESETS[rules].has_cube == (3 in stakes)
    assert RULESETS[rules].fresh_first_roll == (rules not in (*GAMES[:1], *GAMES[-2:]))


REFUSALS = [
    ("long-nardy", "24:15", "24:15", "65", "24/18 24/19", "head"),
    ("long-nardy", "24:15", "24:14 13:1", "33", "24/21(3) 21/18", "head_twice"),
    ("long-nardy", f"11:1 {WALL}", "20:15", "65", "11/6 7/1", "block"),
    ("long-nardy", f"12:1 {WALL}", "20:15", "66", "12/off", "block"),
    ("long-nardy", "24:14 14:1", "24:14 20:1", "63", "14/8 24/21", "occupied"),
    ("plakoto", "24:13 20:1p 10:1", "24:13 5:2", "43", "20/16 10/7", "pinned"),
    ("plakoto", "24:13 20:1p 10:1", "24:14 5:1", "43", "24/20 10/7", "pinning"),
    ("plakoto", "6:1p 5:4 3:10", "19:1 6:14", "62", "5/3 5/off", "off_while_pinned"),
    ("fevga", "24:15", "24:15", "65", "24/18 24/19", "first_checker"),
    ("fevga", "24:10 23:1 22:1 21:1 20:1 1:1", "24:15", "55", "24/19(4)", "starting_quarter"),
    ("fevga", "7:3 6:3 5:2 4:2 3:2 2:3", "20:15", "21", "7/5 7/6", "shut_in"),
    ("takhteh", "8:1 6:14", "21:1 6:14", "42", "8/4*/2", "hit_and_run"),
]


@pytest.mark.parametrize(("rules", "mine", "theirs", "roll", "text", "code"), REFUSALS)
def test_each_special_rule_has_its_own_message(rules, mine, theirs, roll, text, code):
    with pytest.raises(IllegalPlayError) as refusal:
        position(mine, theirs, rules).parse_play(text, Roll.parse(roll))
    assert refusal.value.code == code
    messages = set()
    for language in LANGUAGES:
        with speaking(language):
            messages.add(str(refusal.value))
    assert len(messages) == len(LANGUAGES)


def test_the_board_gives_the_same_reasons():
    def codes(start, roll, moves, source, target):
        return [e.code for e in Draft.of(start, Roll.parse(roll), moves).objections(source, target)]

    assert codes(Position.start("long-nardy"), "65", [(24, 6)], 24, None) == ["head"]
    assert codes(position(f"11:1 {WALL}", "20:15", "long-nardy"), "65", [], 11, 6) == ["block"]
    assert codes(position("24:14 20:1p", "24:13 5:2", "plakoto"), "43", [], 20, None) == ["pinned"]
    shut = position("7:3 6:3 5:2 4:2 3:2 2:3", "20:15", "fevga")
    assert codes(shut, "21", [], 7, 5) == ["shut_in"]


def test_a_pin_lasts_until_the_last_checker_leaves():
    start = position("13:2 6:13", "24:13 18:1 2:1", "plakoto")
    assert after(start, "13/7 13/12", "61").pinned == ({18}, set())
    assert after(start, "13/7/6", "61").pinned == (set(), set())
    held = position("7:2 6:13", "24:14 18:1", "plakoto")
    assert after(held, "7/4", "21").pinned == ({18}, set())
    assert after(held, "7/5 7/6", "21").pinned == (set(), set())


def test_a_pinned_mother_ends_the_game_once_the_winners_own_has_left():
    outcome = after(position("7:1 6:14", "24:1 10:14", "plakoto"), "7/1 6/1", "65").outcome
    assert (outcome.points, outcome.on_roll_won, outcome.ending.value) == (
        2,
        False,
        "mother_pinned",
    )
    waiting = after(position("24:1 7:1 6:13", "24:1 10:14", "plakoto"), "7/1 6/1", "65")
    assert waiting.outcome is None
    assert after(waiting.swapped(), "24/21", "21").outcome.points == 2
    drawn = after(position("24:1p 7:1 6:13", "24:1 10:13 1:1", "plakoto"), "7/1", "66").outcome
    assert (drawn.points, drawn.ending.value) == (0, "draw")


@pytest.mark.parametrize(("roll", "points_won"), [("66", 0), ("21", 1)])
def test_the_last_roll_can_draw(roll, points_won):
    start = Position.from_points({1: 1}, {3: 3}, "long-nardy+last-roll")
    finished = after(start, "1/off", "21")
    assert (finished.outcome, finished.has_last_roll) == (None, True)
    assert finished.after(finished.legal_plays(Roll.parse(roll))[0]).outcome.points == points_won
    assert after(Position.from_points({1: 1}, {3: 3}, "long-nardy"), "1/off", "21").outcome


@pytest.mark.parametrize(
    ("rules", "loser", "counts"),
    [
        ("hypergammon", "6:3", 2),
        ("hypergammon", "25:1 6:2", 3),
        ("hypergammon", "25:1 6:1", 1),
        ("tavla", "25:1 6:14", 2),
        ("long-nardy", "24:15", 2),
        ("long-nardy+always-1", "24:15", 1),
        ("tavla+1-2-4-8", "25:1 6:14", 8),
        ("triktrak+1-2-3", "25:1 6:14", 3),
    ],
)
def test_what_a_loss_counts(rules, loser, counts):
    assert position(loser, "", rules).outcome.points == counts


def test_equal_house_rules_have_one_name():
    names = ["tavla+always-1+opening-dice", "Tavla, opening_dice always-1"]
    assert {find_ruleset(name).name for name in names} == {names[0]}
    assert find_ruleset("tavla+1-2+fresh-roll").name == "tavla"
    assert find_ruleset("long nardy").name == "long-nardy"
    assert find_ruleset("tavli+always-1").of_game(2).name == "plakoto+always-1"


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("tapa", "plakoto"),
        ("Mahbusa", "plakoto"),
        ("moultezim+always-1", "fevga+always-1"),
        ("shesh-besh", "tavla"),
        ("Shesh Besh+no-hit-and-run", "tavla+no-hit-and-run"),
    ],
)
def test_another_name_is_the_game_that_it_is_kin_to(command, name, rules):
    start = Position.start(rules)
    assert (Position.start(name), net_path(name)) == (start, net_path(rules))
    assert f'"rules": "{rules}"' in command("info", start.id, "--rules", name, "--json")[1]


def test_the_catalogue_lists_each_games_other_names():
    listed = {code: words for code, words in catalogue().items() if code.startswith("aka.")}
    assert set(listed) == {f"aka.{game.name}" for game in OTHER_NAMES.values()}
    for name, game in OTHER_NAMES.items():
        assert name.replace("-", " ") in listed[f"aka.{game.name}"]


@pytest.mark.parametrize("name", ["fevga+1-2-4-8", "tavli+1-2-3", "tavla+last-roll", "tavla+x"])
def test_a_house_rule_that_makes_no_sense_is_refused_with_those_that_do(name):
    with pytest.raises(InvalidOptionError, match=r"has no house rule .* always-1"):
        find_ruleset(name)


@pytest.mark.parametrize(
    ("rules", "mine", "theirs", "code"),
    [
        ("fevga", "25:1", "6:1", "no_bar"),
        ("fevga", "18:1", "6:1", "shared_point"),
        ("plakoto", "18:1", "7:1", "unclear_pin"),
        ("plakoto", "18:2", "7:2", "shared_point"),
        ("plakoto", "18:1p", "6:2", "bad_pin"),
        ("backgammon", "18:1p", "7:2", "no_pins"),
        ("hypergammon", "6:4", "6:1", "too_many_on_roll"),
    ],
)
def test_impossible_positions_name_their_fault(rules, mine, theirs, code):
    with pytest.raises(InvalidPositionError) as refusal:
        position(mine, theirs, rules)
    assert refusal.value.code == code and str(refusal.value)


@pytest.mark.parametrize("rules", GAMES)
def test_ids_notation_and_steps_agree_with_the_legal_plays(rules):
    for start, roll in islice(random_turns(rules, 1), 0, 600, 3):
        assert Position.from_id(start.id, rules) == start
        situation = Situation(start, roll)
        for text in (situation.xgid, situation.gnubg_id):
            assert Situation.read(text, rules, None).position == start
        legal = start.legal_plays(roll)
        assert all(start.parse_play(str(play), roll) == play for play in legal[::7])
        ends = {
            stage.board for stage, steps in zip(*step_graph(start, roll), strict=True) if not steps
        }
        assert ends == {board_after(play) for play in legal}


def test_a_long_nardy_start_has_one_play_for_each_roll_but_3_3():
    counts = {str(r): len(Position.start("long-nardy").legal_plays(r)) for r in ALL_ROLLS}
    assert {roll: count for roll, count in counts.items() if count > 1} == {"33": 2}
