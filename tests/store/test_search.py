"""Searches, against a plain scan of the same matches."""

# ruff: noqa: B023

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from fakes import PipCounter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from records import SHORT, random_record, read

from triktrak import TriktrakError
from triktrak.analysis.passes import review_game
from triktrak.analysis.review import Subject
from triktrak.formats.collection_file import Note
from triktrak.rules.game import Colour
from triktrak.rules.internal import board_of
from triktrak.rules.pattern import Demand, read_pattern
from triktrak.rules.situation import Situation
from triktrak.rules.variants import find_ruleset
from triktrak.store.decisions import DecisionRepository
from triktrak.store.features import CubePlace, Score
from triktrak.store.library import LibraryRepository
from triktrak.store.location import open_database
from triktrak.store.matches import MatchRepository
from triktrak.store.search import NEAR_PIPS, Search
from triktrak.store.sqlite import SqliteFile

NAMES, DAYS = ["Ann", "Bo", "O'Çy"], [date(2025, month, 1) for month in range(1, 8)]
GAMES = ["backgammon", "plakoto", "long-nardy", "triktrak", "tavla", "hypergammon"]
CRAWFORD = """
 3 point match
 Game 1
 Ann : 0                        Bo : 2
  1) 31: 8/5 6/5                42: 8/4 6/4
      Wins 1 point
 Game 2
 Ann : 1                        Bo : 2
  1)                            61: 13/7 8/7
  2)  Doubles => 2               Takes
  3) 52: 13/8 13/11
"""


def reviewed(database, record, owner="local"):
    matches = MatchRepository(database, owner)
    key = matches.keep(record, "file").id
    reviews = [review_game(PipCounter(), game, 0) for game in record.games]
    for number, (game, review) in enumerate(zip(record.games, reviews, strict=True), 1):
        matches.save_review(key, number, game, review)
    return key, reviews


def filled(database, records):
    """Store some matches, and return what a person could say of each decision."""
    known, tagged = [], {}
    reviewed(database, read(SHORT), "stranger")
    for at, record in enumerate(records):
        players = NAMES[at % 3], NAMES[(at + 1) % 3]
        record = replace(record, players=players, details={"date": DAYS[at % 7].isoformat()})
        key, reviews = reviewed(database, record)
        for number, review in enumerate(reviews, 1):
            for place, each in enumerate(review.decisions):
                who = players if each.colour is Colour.WHITE else players[::-1]
                known.append(((key, number, place), each, *who, DAYS[at % 7]))
    for at, (_, each, *_) in enumerate(known[3::7]):
        tagged[uncoloured(each)] = tags = [("a",), ("a b",), ("a", "a b")][at % 3]
        LibraryRepository(database).set_note(each.situation, Note("", tags))
    return [(*row, *seen_by_decider(row[1]), tagged.get(uncoloured(row[1]), ())) for row in known]


def uncoloured(decision):
    return replace(decision.situation, mover=Colour.WHITE, doubled=None), decision.subject


def seen_by_decider(decision):
    situation = decision.situation
    position, stakes = situation.position, situation.stakes
    if decision.colour is not situation.mover:
        position, stakes = position.swapped(), stakes.swapped()
    return position, stakes, not situation.rules.in_contact(board_of(position))


def scan(known, search):
    found = []
    for key, each, name, opponent, day, position, stakes, is_race, tags in known:
        match, cube, sides = stakes.match, stakes.cube, board_of(position).sides
        scores = {"match"} if match else {"money"}
        scores |= {"crawford"} if cube and match and match.crawford else set()
        scores |= {"post-crawford"} if stakes.is_post_crawford else set()
        needs, lead = match.needs if match else (0, 0), position.pips[1] - position.pips[0]
        kinds = [each.kind.replace(" ", "_").replace("-", "_"), not each.situation.roll and "cube"]
        tests = {
            "people": lambda it: name in it,
            "opponent": lambda it: it.lower() == opponent.lower(),
            "since": lambda it: day >= it,
            "until": lambda it: day <= it,
            "rules": lambda it: each.rules.split("+")[0] == it,
            "subject": lambda it: each.subject is it,
            "kind": lambda it: it in kinds,
            "least_cost": lambda it: each.cost >= it,
            "most_cost": lambda it: each.cost <= it,
            "score": lambda it: it in scores,
            "away": lambda it: needs[0] == it,
            "their_away": lambda it: needs[1] == it,
            "cube": lambda it: (cube.owner if cube else "none") == {"own": "on_roll"}.get(it, it),
            "cube_value": lambda it: stakes.value == it,
            "is_race": lambda it: is_race == it,
            "least_lead": lambda it: lead >= it,
            "most_lead": lambda it: lead <= it,
            "tags": lambda it: set(it) <= set(tags),
            "own": lambda it: has(sides[0], it),
            "theirs": lambda it: has(sides[1], it),
        }
        if all(tests[field](value) for field, value in search.items()):
            found.append((-each.cost, *key))
    return [row[1:] for row in sorted(found)]


def has(side, demands):
    return all(side[at] == count if exact else side[at] >= count for at, count, exact in demands)


DEMANDS = st.lists(
    st.builds(Demand, st.integers(0, 25), st.integers(0, 3), st.booleans()), min_size=1, max_size=2
)
FIELDS = {
    "people": st.lists(st.sampled_from(NAMES), max_size=2),
    "opponent": st.sampled_from([*NAMES, "ANN", "nobody"]),
    **dict.fromkeys(("since", "until"), st.sampled_from(DAYS)),
    "rules": st.sampled_from(GAMES),
    "subject": st.sampled_from(Subject),
    "kind": st.sampled_from(["cube", "opening", "other_contact", "bear_off", "race", "pin"]),
    **dict.fromkeys(("least_cost", "most_cost"), st.sampled_from([0, 0.02, 0.2])),
    "score": st.sampled_from(Score),
    **dict.fromkeys(("away", "their_away"), st.integers(1, 3)),
    "cube": st.sampled_from(CubePlace),
    "cube_value": st.sampled_from([1, 2, 4]),
    "is_race": st.booleans(),
    **dict.fromkeys(("least_lead", "most_lead"), st.integers(-20, 20)),
    "tags": st.lists(st.sampled_from(["a", "a b", "b"]), min_size=1, max_size=2),
    **dict.fromkeys(("own", "theirs"), DEMANDS),
}
SEARCHES = st.lists(st.sampled_from([*FIELDS]), max_size=3).flatmap(
    lambda names: st.fixed_dictionaries({name: FIELDS[name] for name in names})
)


def check_searches(database, records, count):
    known, decisions, sizes = filled(database, records), DecisionRepository(database), set()

    @settings(max_examples=count, suppress_health_check=[*HealthCheck])
    @given(SEARCHES, st.sampled_from([0, 0, 3]))
    def check(search, offset):
        expected = scan(known, search)
        sizes.add(len(expected))
        found = decisions.find(Search(**search), offset, 40)
        assert [each[:3] for each in found] == expected[offset : offset + 40]

    check()
    assert len(sizes) > 8
    return known, decisions


def test_a_search_agrees_with_a_plain_scan(repository):
    check_searches(repository.database, [read(SHORT), read(CRAWFORD)], 60)


@pytest.mark.soak
@pytest.mark.both_databases
def test_a_search_agrees_with_a_plain_scan_in_every_kind_of_game(repository):
    records = [read(SHORT), read(CRAWFORD)]
    for seed, game in enumerate(GAMES):
        record = random_record(seed, find_ruleset(game), length=3 * (seed % 2))
        records.append(replace(record, games=record.games[:1]))
    known, decisions = check_searches(repository.database, records, 300)

    def distance(one, other):
        weights = [min(count, 7) + (count > 1) for count in range(16)]
        pairs = zip(*(b"".join(board_of(each).sides) for each in (one, other)), strict=True)
        return sum(abs(weights[a] - weights[b]) for a, b in pairs)

    for _, like, _, _, _, wanted, _, is_race, _ in known[::23]:
        near = [
            (distance(position, wanted), -each.cost, *key)
            for key, each, _, _, _, position, _, race, _ in known
            if (race, each.rules) == (is_race, like.rules)
            and (each.subject is Subject.ANSWER) == (like.subject is Subject.ANSWER)
            and all(
                abs(a - b) <= NEAR_PIPS for a, b in zip(position.pips, wanted.pips, strict=True)
            )
        ]
        found = decisions.find(Search(like=like.situation), 0, 10)
        assert [each[:3] for each in found] == [row[2:] for row in sorted(near)[:10]] != []


def test_the_decisions_of_an_earlier_version_are_searched_too(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "games.sqlite")) as old:
        old.executescript(Path(__file__).with_name("version_3.sql").read_text("utf-8"))
    with closing(SqliteFile(path)) as database:
        find = DecisionRepository(database).find
        assert find(Search(is_race=False, own=read_pattern("6:2"))) == find(Search()) != []


def test_a_pattern_is_read_as_it_is_typed():
    assert read_pattern("6:2, 5=0 BAR off:3") == (
        *((6, 2, False), (5, 0, True)),
        *((25, 1, False), (0, 3, False)),
    )
    for text in ("26", "6:16", "6:", "six", "٦"):
        with pytest.raises(TriktrakError, match="pattern"):
            read_pattern(text)


def test_the_command_finds_and_collects(command, location):
    with closing(open_database(location)) as database:
        reviewed(database, read(SHORT))

    def find(*arguments):
        status, out, errors = command("find", "--json", *arguments)
        assert (status, errors) == (0, "")
        return json.loads(out)["positions"]

    costs = [each["cost"] for each in find()]
    assert costs == sorted(costs, reverse=True) and len(costs) > 10
    assert {each["player"] for each in find("--player", "ann")} == {"Ann"}
    assert find("--player", "Cy") == find("--rules", "tavla") == find("--race") == []
    [passed] = find("--kind", "answer", "--away", "3", "--opponent-away", "3")
    assert passed["made"] == "pass" and Situation.read(passed["xgid"], passed["rules"]).doubled
    assert find("--like", passed["xgid"], "--limit", "1", "--collection", "Takes") == [passed]
    assert passed["xgid"] in command("find", "--kind", "cube")[1]
    with closing(open_database(location)) as database:
        assert [each[1:] for each in LibraryRepository(database).collections()] == [("Takes", 1)]
    assert "write it like 2026-01-31" in command("find", "--until", "yesterday")[2]
    bad = {"kind": "odd", "since": "June", "own": "30:1", "cube-value": 3, "min-cost": "nan"}
    for option, value in (bad | {"score": "x", "like": "x", "rules": "x"}).items():
        status, out, errors = command("find", f"--{option}", value)
        assert (status, out, errors.count("\n")) == (2, "", 1), option
