"""The choices that the server offers to the form for a new game."""

from itertools import product

from triktrak.api.seating import NewTable
from triktrak.api.views.new_game import new_game_choices
from triktrak.service.lessons import LESSONS

CHOICES = new_game_choices()
LENGTHS = {"single": {"to_games": 1}, "to_points": {"to_points": 5}, "to_games": {"to_games": 3}}


def value_of(word):
    return word == "yes" if word in ("yes", "no") else int(word)


def test_every_combination_that_is_offered_makes_a_table():
    for rules, game in CHOICES.games.items():
        assert game.first_lesson in LESSONS and rules in game.same_board
        for length in game.lengths:
            for cube in CHOICES.cubes[length].values():
                for words in product(*(CHOICES.cube_terms[name] for name in cube.terms)):
                    terms = {n: value_of(w) for n, w in zip(cube.terms, words, strict=True)}
                    terms |= {"cube_limit": terms.get("cube_limit") or None}
                    fields = cube.model_dump(exclude={"terms"}) | terms | LENGTHS[length]
                    assert bool(NewTable(rules=rules, **fields).setup().cube) is cube.cube


def test_the_choices_follow_the_rules():
    assert list(CHOICES.cubes["to_points"]) == ["none", "plain"]
    assert CHOICES.games["tavli"].lengths == ["to_points", "to_games"]
    assert sorted(CHOICES.games["fevga"].same_board) == ["fevga", "long-nardy"]
    assert dict(CHOICES.scorings["1-2-4-8"]) == {"stakes": [1, 2, 4, 8], "usual_points": 15}
    assert dict(CHOICES.scorings["always-1"]) == {"stakes": [1], "usual_points": 5}
