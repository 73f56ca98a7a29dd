import pytest
from support import position

from triktrak.analysis.kinds import kind_of


@pytest.mark.parametrize(
    ("mine", "theirs", "kind"),
    [
        ("24:2 13:5 8:3 6:5", "24:2 13:5 8:3 6:5", "other contact"),
        ("24:2 22:2 13:3 8:3 6:5", "8:3 6:4 5:3 4:3 2:2", "back game"),
        ("23:1 13:6 6:8", "13:3 8:2 7:2 6:4 5:2 4:2", "prime"),
        ("13:7 6:8", "24:1 13:2 8:2 7:2 6:4 5:2 4:2", "other contact"),
        ("25:1 2:3 1:3", "20:1 13:4 6:5 5:5", "containment"),
        ("18:2 9:3 6:10", "3:4 2:4", "saving the gammon"),
        ("9:3 6:12", "8:4 5:11", "race"),
        ("6:12", "5:11", "bear-off"),
        ("25:1 24:1 13:5 8:3 6:5", "24:2 13:4 8:2 6:3 5:2 3:2", "blitz"),
        ("20:2 13:5 8:3 6:5", "13:5 8:4 6:6", "holding game"),
    ],
)
def test_a_position_is_of_one_kind_for_either_player(mine, theirs, kind):
    start = position(mine, theirs)
    assert kind_of(start) == kind_of(start.swapped()) == kind
