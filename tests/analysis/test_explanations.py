"""Each stated fact is worked out again here, from the public rules alone."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from records import random_record
from support import ALL_ROLLS, position
from wording import faults_of

from triktrak import Cube, Match, Position, Roll
from triktrak.analysis.cube_facts import cube_facts
from triktrak.analysis.explain import explain
from triktrak.analysis.play_facts import play_facts
from triktrak.language import LANGUAGES, catalogue, speaking
from triktrak.rules.situation import Situation
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import BACKGAMMON, RULESETS, TRIKTRAK


class After:
    def __init__(self, start, entry):
        self.result, self.seen = start.after(entry.play), entry.evaluation
        self.theirs, self.mine = self.result.to_points()
        self.passed = 25 - max(self.theirs)  # my points up to this one are behind every enemy
        self.has_contact = max(self.mine, default=0) > self.passed
        self.hits = {25 - p for p in start.to_points()[1] if p != 25 and p not in self.theirs}

    def on(self, *points):
        return sum(self.mine.get(point, 0) for point in points)

    def shots(self):
        def hits(roll):
            return any(s.hit for play in self.result.legal_plays(roll) for s in play.steps)

        return sum(roll.ways for roll in ALL_ROLLS if hits(roll))

    def prime(self):
        row = "".join("x" if self.on(p) > 1 else " " for p in range(self.passed + 1, 25))
        return max(map(len, row.split()), default=0)

    def loss(self):
        return Position.from_points(self.mine, {}, self.result.rules).outcome.points


MEASURES = {
    **dict.fromkeys(("shots", "safe", "bolder"), After.shots),
    **dict.fromkeys(("runs", "stays"), lambda a: a.on(*range(19, 26))),
    "prime": After.prime,
    "rung": After.loss,
    "blots": lambda a: sum(a.on(p) == 1 for p in range(a.passed + 1, 25)),
    "buried": lambda a: a.on(1, 2),
    "splits": lambda a: sum(p >= 19 for p in a.mine),
    "bears_off": lambda a: 15 - sum(a.mine.values()),
    "comes_home": lambda a: a.on(*range(7, 26)),
    "nearer_home": lambda a: sum(max(p - 6, 0) * n for p, n in a.mine.items()),
    "gaps": lambda a: sum(not a.on(p) for p in range(1, 7)),
}
BARLESS_CODES = {
    "pins",
    "keeps_pin",
    "mother",
    "pin_shots",
    "no_pin_shot",
    "head",
    "stops",
    "stuck",
}
MORE_IS_BEST = {"bolder", "stays", "prime", "splits", "bears_off"}


def check(fact, engine, situation, good, bad):
    code, values, before = fact.code, fact.values, situation.position.to_points()[0]
    points = values.get("points", ())
    if code in MEASURES:
        assert (values["best"], values["made"]) == (MEASURES[code](good), MEASURES[code](bad))
        assert values["best"] != values["made"]
        assert (values["best"] > values["made"]) == (code in MORE_IS_BEST)
        assert (code == "safe") <= (values["best"] == 0)
    elif code in ("hits", "needless_hit"):
        assert set(points) == (good.hits - bad.hits if code == "hits" else bad.hits - good.hits)
    elif code.startswith(("makes", "keeps")) and points:
        for point in points:
            assert good.on(point) >= 2 > bad.on(point)
            assert (before.get(point, 0) >= 2) == code.startswith("keeps")
        if code.endswith("anchor"):
            assert points[0] >= 19 and all(bad.on(p) < 2 for p in range(19, 25) if p > bad.passed)
    elif code == "slots":
        assert all((good.on(p), bad.on(p), before.get(p, 0)) == (1, 0, 0) for p in points)
    elif code == "stack":
        assert good.on(*points) == values["best"] < values["made"] == bad.on(*points)
    elif code.endswith("contact"):
        assert (good.has_contact, bad.has_contact) == (code[0] == "k", code[0] == "b")
    elif code == "rolls":
        stakes = situation.stakes.swapped().keywords
        after_good, after_bad = (engine.best_by_roll(a.result, **stakes) for a in (good, bad))
        gains = {
            roll.spoken: after_bad[roll].equity - after_good[roll].equity for roll in ALL_ROLLS
        }
        named = [gains.pop(roll) for roll in values["rolls"]]
        assert min(named) >= max(*gains.values(), 0)
    else:
        assert (values["win"], values["other_win"]) == (good.seen.win, bad.seen.win)
        assert code != "wins" or good.seen.win > bad.seen.win
        if code.startswith("big"):
            chances = (getattr(each.seen, code[4:]) for each in (good, bad))
            best, made = (sum(p for n, p in of.items() if n >= values["score"]) for of in chances)
            assert (values["big"], values["other_big"]) == pytest.approx((best, made))
            assert (best > made) == (code == "big_wins")
    if "mine" in values:
        assert (values["theirs"], values["mine"]) == good.result.pips


def check_words(facts, rules):
    assert 1 <= len(facts) <= 3
    for language in LANGUAGES:
        with speaking(language):
            for lines, is_redouble in ((None, False), ("black", True)):
                sentences = explain(facts, rules, lines, is_redouble)
                assert faults_of(sentences, language) == [], sentences


def situations(engine, rules, count):
    for seed in range(count):
        for game in random_record(seed, rules, engine, length=1 + 2 * (seed % 2)).games:
            yield from (game.situation(turn) for turn in range(len(game.plays)))


def check_plays(engine, matches, share):
    rng, codes = random.Random(1), Counter()
    for rules in (BACKGAMMON, TRIKTRAK):
        for situation in situations(engine, rules, matches):
            best, *others = engine.rank(
                situation.position, situation.roll, 0, **situation.stakes.keywords
            )
            if others and rng.random() < share:
                made = rng.choice(others[:6])
                facts = play_facts(engine, situation, best, made)
                check_words(facts, rules)
                for fact in facts:
                    check(
                        fact,
                        engine,
                        situation,
                        *(After(situation.position, e) for e in (best, made)),
                    )
                    codes[fact.code] += 1
    return codes


def test_every_fact_about_a_play_is_true(engine):
    assert len(check_plays(engine, 5, 0.4)) >= 16


@pytest.mark.soak
def test_so_are_thousands_of_every_kind(engine):
    codes = [code.split(".")[1] for code in catalogue() if code.startswith("why.")]
    assert set(check_plays(engine, 60, 1)) == set(codes[: codes.index("take")]) - BARLESS_CODES


class Barless(After):
    def __init__(self, start, entry):
        super().__init__(start, entry)
        has_pins = start.rules == "plakoto"
        facing = (lambda p: 25 - p) if has_pins else (lambda p: (p + 11) % 24 + 1)
        self.pins, self.pinned = {25 - p for p in self.result.pinned[0]}, self.result.pinned[1]
        self.held = {p for p in self.mine if self.on(p) > has_pins} | self.pins
        self.ahead = [facing(p) for p in range(1, max(self.theirs))]
        self.lone = set(self.mine).intersection(self.ahead) - self.held - self.pinned

    def shots(self):
        def pins(roll):
            results = map(self.result.after, self.result.legal_plays(roll))
            return any(each.pinned[0] - self.pinned for each in results)

        return sum(roll.ways for roll in ALL_ROLLS if pins(roll))

    def prime(self):
        row = "".join("x" if p in self.held else " " for p in self.ahead)
        return max(map(len, row.split()), default=0)


def is_stuck(start, die):
    return not start.legal_plays(Roll(die, die))[0].steps


def check_barless(fact, engine, situation, good, bad):
    code, values, start = fact.code, fact.values, situation.position
    measure = {
        **dict.fromkeys(("pin_shots", "no_pin_shot"), Barless.shots),
        **{"head": lambda a: a.on(24), "blots": lambda a: len(a.lone), "prime": Barless.prime},
    }.get(code)
    if measure:
        assert (values["best"], values["made"]) == (measure(good), measure(bad))
        assert (values["best"] > values["made"]) == (code == "prime")
    elif code in ("pins", "keeps_pin"):
        for point in values["points"]:
            assert point in good.pins - bad.pins
            assert (25 - point in start.pinned[1]) == (code == "keeps_pin")
    elif code in ("makes", "keeps"):
        assert set(values["points"]) <= good.held - bad.held
    elif code == "mother":
        assert 24 in bad.lone - good.lone
    elif code in ("stops", "stuck"):
        stuck, free = (good.result, bad.result)[:: 1 if code == "stops" else -1]
        if code == "stuck":
            stuck, free = stuck.swapped(), free.swapped()
        assert all(is_stuck(stuck, die) for die in values["dice"])
        assert not any(is_stuck(free, die) for die in values["dice"])
    else:
        check(fact, engine, situation, good, bad)


@pytest.mark.parametrize("matches", [2, pytest.param(40, marks=pytest.mark.soak)])
def test_so_is_every_fact_in_the_games_with_no_bar(engine, matches):
    rng, codes = random.Random(1), set()
    for rules in map(RULESETS.get, ("long-nardy", "plakoto", "fevga")):
        for situation in situations(engine, rules, matches):
            best, *others = engine.rank(
                situation.position, situation.roll, 0, **situation.stakes.keywords
            )
            if others and rng.random() < 0.5:
                made = rng.choice(others[:8])
                check_words(facts := play_facts(engine, situation, best, made), rules)
                results = [Barless(situation.position, entry) for entry in (best, made)]
                for fact in facts:
                    check_barless(fact, engine, situation, *results)
                    codes.add(fact.code)
    assert len(BARLESS_CODES & codes) >= (8 if matches > 2 else 3)


def test_the_take_point_parts_takes_from_passes_at_every_score(engine):
    codes = Counter()
    scores = [None, Match(7), Match(5, (3, 1)), Match(5, (0, 3)), Match(5, (2, 4))]
    for at, situation in enumerate(situations(engine, BACKGAMMON, 4)):
        stakes = Stakes(Cube(), scores[at % len(scores)])
        situation = replace(situation, roll=None, stakes=stakes)
        decision = engine.cube_decision(situation.position, 0, **stakes.keywords)
        first, *others = facts = cube_facts(engine, situation, 0, is_answer=bool(at % 2))
        check_words(facts, BACKGAMMON)
        needs, has = first.values["needs"], first.values["has"]
        assert has == decision.evaluation.lose
        assert first.code.endswith("take") == decision.takes
        assert abs(has - needs) < 2e-3 or (has > needs) == decision.takes
        for fact in others:
            big = sum(p for n, p in decision.evaluation.wins.items() if n > 1)
            assert fact.values.get("big", big) == pytest.approx(big, abs=1e-6)
            assert fact.code != "race" or tuple(fact.values.values()) == situation.position.pips
            assert fact.code != "underdog" or fact.values["win"] == decision.evaluation.win < 0.5
            action = {"market": "double, take", "wait": "no double", "cash": "double, pass"}
            assert (action | dict.fromkeys(("too_good", "too_good_take"), "too good")).get(
                fact.code, decision.action
            ) == decision.action
        codes.update(fact.code for fact in facts)
    assert len(codes) >= 9


def test_points_are_named_as_the_board_names_them(engine):
    start = position("24:2 13:5 8:3 6:5", "24:2 13:5 8:3 6:5")
    best, *others = engine.rank(start, Roll(3, 1))
    facts = play_facts(engine, Situation(start, Roll(3, 1)), best, others[0])
    assert explain(facts, BACKGAMMON)[0] == "Make the 5 point: this play passes it up."
    assert "the V point" in explain(facts, BACKGAMMON, "black")[0]
