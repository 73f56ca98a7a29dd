"""Opening plays and replies, for money and at the match scores that change them.

A card is named by its rolls and any score, like `31`, `31-64` or `31-64-gammon_go`.
"""

import random
from collections.abc import Sequence
from typing import NamedTuple

from ...engine.evaluator import Evaluator
from ...engine.levels import BEST_LEVEL, USUAL_PLIES
from ...rules.cube import Cube
from ...rules.match import Match
from ...rules.position import Play, Position
from ...rules.roll import ALL_ROLLS, Roll
from ...rules.ruleset import Ruleset
from ...rules.situation import Situation
from ...rules.stakes import Stakes
from ..mistakes import is_too_close

# The rolls that make a point or run to safety are learnt first, and the doubles last.
_ORDER = "31 42 61 53 65 64 63 62 54 43 32 52 41 21 51 66 55 44 33 22 11".split()  # noqa: SIM905
_LENGTH = 5
SCORES = {"gammon_go": (3, 4), "gammon_save": (4, 3), "double_match_point": (4, 4)}
_THROWS = [roll for roll in ALL_ROLLS for _ in range(roll.ways)]
_MOST_TURNS, _MOST_TRIES = 6, 60


class Opening(NamedTuple):
    situation: Situation  # White is to play
    earlier: list[Play]  # the last is Black's
    score: str | None  # one of SCORES


def first_plays(rules: Ruleset) -> list[str]:
    return [name for name in _ORDER if rules.may_open_with(Roll.parse(name))]


def replies(rules: Ruleset) -> list[str]:
    return [f"{first}-{reply}" for first in first_plays(rules) for reply in _ORDER]


def at_scores(rules: Ruleset) -> list[str]:
    """List the cards at every score. `first_that_matters` tells which are worth asking."""
    return [f"{line}-{score}" for line in first_plays(rules) + replies(rules) for score in SCORES]


def opening(engine: Evaluator, rules: Ruleset, card: str) -> Opening:
    """Let the engine play up to a card's question.

    Where the first turns leave no choice, as in long nardy, the game goes on until the roll does.
    """
    parts = card.split("-")
    score = parts.pop() if parts[-1] in SCORES else None
    *rolls, asked = map(Roll.parse, parts)
    stakes, dice = _stakes(rules, score), random.Random("-".join(parts))
    for _ in range(_MOST_TRIES):
        position, earlier = _played(engine, rules, stakes, rolls)
        if position.legal_plays(asked)[1:]:
            break
        if len(rolls) >= _MOST_TURNS:  # these dice lead nowhere, so others are tried
            del rolls[len(parts) - 1 :]
        allowed = [roll for roll in _THROWS if rolls or rules.may_open_with(roll)]
        rolls += [dice.choice(allowed), dice.choice(_THROWS)]
    return Opening(Situation(position, asked, stakes), earlier, score)


def _played(
    engine: Evaluator, rules: Ruleset, stakes: Stakes, rolls: Sequence[Roll]
) -> tuple[Position, list[Play]]:
    """Play some rolls from the start. The stakes are those of whoever is then on roll."""
    position, plays = Position.start(rules), []
    for at, roll in enumerate(rolls):
        own = stakes.swapped() if (len(rolls) - at) % 2 else stakes
        plays.append(play := engine.choose(position, roll, BEST_LEVEL, 0, **own.keywords))
        position = position.after(play)
    return position, plays


def first_that_matters(engine: Evaluator, rules: Ruleset, cards: Sequence[str]) -> str | None:
    """Return the first card at whose score the play for money would be marked wrong."""
    for card in cards:
        situation = opening(engine, rules, card).situation
        # There are a thousand replies, so each must first pass a quick look.
        is_likely = card.count("-") == 1 or _cost_of_the_money_play(engine, situation, 0) > 0
        if is_likely and not is_too_close(
            _cost_of_the_money_play(engine, situation, USUAL_PLIES), USUAL_PLIES, rules
        ):
            return card
    return None


def _cost_of_the_money_play(engine: Evaluator, situation: Situation, plies: int) -> float:
    position, roll = situation.position, situation.roll
    assert roll
    usual = engine.rank(position, roll, plies, **_stakes(situation.rules, None).keywords)[0].play
    ranked = engine.rank(position, roll, plies, include=usual, **situation.stakes.keywords)
    return ranked[0].equity - next(each.equity for each in ranked if each.play == usual)


def _stakes(rules: Ruleset, score: str | None) -> Stakes:
    cube = Cube() if rules.has_cube else None
    if not score:
        return Stakes(cube)
    own, other = SCORES[score]
    return Stakes(cube, Match(_LENGTH, (own, other), crawford=bool(cube) and own != other))
