"""A search at many stakes together gives exactly what a search at each gives."""

from itertools import islice

import pytest
from support import position, random_turns

from triktrak import Cube, Match, Position
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import RULESETS

STAKES = [
    Stakes(Cube()),
    Stakes(),
    Stakes(Cube(jacoby=True, beavers=True)),
    Stakes(Cube(2, "opponent"), Match(7, (1, 3))),
    Stakes(Cube(), Match(7, (6, 3), crawford=True)),
    *(Stakes(Cube(), Match(7, score)) for score in ((0, 0), (5, 3), (3, 5), (2, 6), (3, 5))),
    Stakes(Cube(), Match(25)),
]


def check(engine, start):
    alone = [engine.cube_decision(start, **each.keywords) for each in STAKES]
    assert engine.cube_decisions(start, STAKES) == alone


@pytest.mark.parametrize(
    ("rules", "count"),
    [
        ("backgammon", 25),
        ("plakoto", 5),
        *(pytest.param(name, 300, marks=pytest.mark.soak) for name in RULESETS),
    ],
)
def test_every_figure_is_that_of_a_search_at_those_stakes(engine, rules, count):
    for start, _ in islice(random_turns(rules, 1), 0, 7 * count, 7):
        check(engine, start)


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ("2:1", "19:1 6:14"),  # every roll ends the game
        ("7:1 2:1", "8:1 1:1"),  # some rolls do, at each ply
        ("6:15", "6:8 5:7"),  # the tables judge every reply
        ("3:2 2:2", "4:1 2:3"),  # solved
    ],
)
def test_so_it_is_near_the_end(engine, mine, theirs):
    check(engine, position(mine, theirs, "backgammon"))


def test_no_stakes_have_no_decisions(engine):
    assert engine.cube_decisions(Position.start("backgammon"), []) == []
