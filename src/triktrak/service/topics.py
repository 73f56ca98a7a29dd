"""What a player should study next, and the drill of the blunders in one such topic."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..analysis.cube_errors import CubeError, CubeErrors, cube_error
from ..analysis.error_rates import CUBE, LEAST_FOR_A_BAND, PR_SCALE, ErrorRate
from ..analysis.review import Decision, Subject
from ..rules.variants import find_ruleset
from ..store.decisions import DrillCounts, Search, StoredDecision
from .core import Caller
from .drills import next_among
from .trainers import Trainer

# One or two mistakes are no pattern, and a topic that adds little to PR is not worth the time.
_LEAST_MISTAKES, _LEAST_PART, _LEAST_SHARE = 3, 0.1, 0.5
_MOST_TOPICS = 3
_RACES = ("race", "bear-off")
_ANY_COST = 1e-9
_CUBE_SUBJECTS = Subject.DOUBLE, Subject.ANSWER


@dataclass(frozen=True)
class Topic:
    name: str  # a kind of position, or a way to go wrong with the cube
    share: float  # how much it adds to PR
    mistakes: int
    blunders: int  # which can be drilled
    trainer: Trainer | None
    rules: str  # for the trainer


def cube_slips(caller: Caller, people: Sequence[str]) -> list[StoredDecision]:
    searches = (Search(people, subject=each, least_cost=_ANY_COST) for each in _CUBE_SUBJECTS)
    return [found for search in searches for found in caller.decisions.find(search)]


def topics_to_study(rate: ErrorRate, slips: Sequence[Decision], game: str) -> list[Topic]:
    """List the costliest topics that the figures bear out, and that there is a way to practise."""
    overall, topics = rate.overall, []
    if overall.decisions < LEAST_FOR_A_BAND:
        return []
    for name, its in [*rate.kinds.items(), *CubeErrors(slips).items()]:
        share = PR_SCALE * its.loss / overall.decisions
        is_costly = share >= _LEAST_SHARE and its.loss >= _LEAST_PART * overall.loss
        if name == CUBE or its.mistakes < _LEAST_MISTAKES or not is_costly:
            continue
        mistakes = [each for each in slips if each.is_mistake and cube_error(each) == name]
        trainer = _trainer_for(name, mistakes)
        [(rules, _)] = Counter([each.rules for each in mistakes] or [game]).most_common(1)
        if trainer or its.blunders:
            single = find_ruleset(rules).of_game(1).game
            topics.append(Topic(name, share, its.mistakes, its.blunders, trainer, single))
    return sorted(topics, key=lambda each: -each.share)[:_MOST_TOPICS]


def _trainer_for(name: str, with_the_cube: Sequence[Decision]) -> Trainer | None:
    """Return the trainer that bears on most of a topic's mistakes, if there is one."""
    half = len(with_the_cube) / 2
    if sum(each.kind in _RACES for each in with_the_cube) > half:
        return Trainer.PIPS
    is_answer = name in (CubeError.WRONG_TAKE, CubeError.WRONG_PASS)
    if is_answer and sum(bool(each.situation.stakes.match) for each in with_the_cube) > half:
        return Trainer.TAKE_POINTS
    return Trainer.REPLIES if name == "opening" else None


def next_card(
    caller: Caller, people: Sequence[str], topic: str
) -> tuple[DrillCounts, StoredDecision | None]:
    """Count the blunders of a topic, and find the one to ask: an old one, or the worst new one."""
    if topic in tuple(CubeError):
        cards = [
            each
            for subject in _CUBE_SUBJECTS
            for each in caller.decisions.find(Search(people, subject=subject, only_blunders=True))
            if cube_error(each.decision) == topic
        ]
    else:
        search = Search(people, subject=Subject.PLAY, kind=topic, only_blunders=True)
        cards = caller.decisions.find(search)
    return next_among(caller, cards)
