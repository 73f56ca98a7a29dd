import pytest
from support import points, position

from triktrak import Ending
from triktrak.rules.board import make_side
from triktrak.rules.internal import board_of
from triktrak.rules.ladder import ladder_of
from triktrak.rules.variants import BACKGAMMON, RULESETS, TRIKTRAK


@pytest.mark.parametrize(
    ("rules", "side", "rung"),
    [
        (TRIKTRAK, "25:2 24:1 6:12", (Ending.IN_WINNERS_HOME, 4, 2, 2)),
        (TRIKTRAK, "24:2 13:5 8:3 6:5", (Ending.ALL_HOME, 2, 10, 77)),
        (TRIKTRAK, "7:1 6:14", (Ending.ALL_HOME, 2, 1, 1)),
        (TRIKTRAK, "6:15", (Ending.BORNE_OFF, 1, 0, 0)),
        (TRIKTRAK, "25:1 6:13", None),
        (BACKGAMMON, "25:1 19:1 18:1 6:12", (Ending.IN_OUTFIELD, 2, 2, 8)),
        (RULESETS["fevga"], "24:1 6:14", (Ending.BORNE_OFF, 1, 1, 18)),
        (RULESETS["tavla"], "25:1 6:14", (Ending.BORNE_OFF, 1, 1, 19)),
        (BACKGAMMON, "9:2 6:13", (Ending.BORNE_OFF, 1, 2, 6)),
    ],
)
def test_the_next_rung_is_the_nearest_that_counts_less(rules, side, rung):
    found = ladder_of(rules).standing(make_side(points(side), 15))["rung"]
    assert (found and tuple(found.values())) == (rung and (rung[0].value, *rung[1:]))


@pytest.mark.parametrize(
    ("mine", "theirs", "contact"),
    [("13:1", "13:1", True), ("12:1", "12:1", False), ("25:1", "1:1", True)],
)
def test_a_race_begins_when_the_last_checkers_have_passed(mine, theirs, contact):
    assert TRIKTRAK.in_contact(board_of(position(mine, theirs))) is contact
