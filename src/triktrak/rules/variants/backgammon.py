"""The games in which checkers move as in backgammon."""

from dataclasses import replace

from ..ruleset import Ruleset

BACKGAMMON = Ruleset(
    name="backgammon",
    start=((24, 2), (13, 5), (8, 3), (6, 5)),
    scores=Ruleset.scorings["1-2-3"],
    fresh_first_roll=False,
    has_cube=True,
)
TRIKTRAK = replace(
    BACKGAMMON,
    name="triktrak",
    scores=Ruleset.scorings["1-2-4-8"],
    fresh_first_roll=True,
    has_cube=False,
    numbered_in_lines=True,
)
NACKGAMMON = replace(
    BACKGAMMON, name="nackgammon", start=((24, 2), (23, 2), (13, 4), (8, 3), (6, 4))
)
HYPERGAMMON = replace(BACKGAMMON, name="hypergammon", start=((24, 1), (23, 1), (22, 1)))
TAVLA = replace(
    BACKGAMMON,
    name="tavla",
    scores=Ruleset.scorings["1-2"],
    fresh_first_roll=True,
    has_cube=False,
    winner_starts=True,
)
PORTES = replace(TAVLA, name="portes")
TAKHTEH = replace(TAVLA, name="takhteh", bans_hit_and_run=True)
