"""Labelled positions from self-play, and the window of recent ones that is learned from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..engine.boards import are_over, in_contact, outcome_points, turned_chances
from ..engine.kernels.layout import BOARD, ENDINGS, OUTCOMES, ROLL_CHANCES, ROLLS, Bytes, Floats
from ..engine.kernels.selfplay import follow_returns
from ..engine.search import Search
from ..rules.ruleset import Ruleset
from .games import Turns, are_learned
from .settings import Settings

GROUP = 3
LAST_RIVAL_CHOICES = 5  # The last rival is drawn from this many plays after the best two.
PLAIN_RACE = 0.99  # A race is dull if a single game is more likely than this.


class Examples(NamedTuple):
    """Training examples in *groups*, one for each decision: the played result, then its rivals."""

    boards: Bytes  # group, member, byte
    targets: Floats  # group, member, outcome
    equities: Floats  # group, member; all equally deep, so that they can be compared

    @classmethod
    def join(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*(np.concatenate(column) for column in zip(*parts, strict=True)))

    def only(self, kept: np.ndarray) -> "Examples":
        return Examples(*(column[kept] for column in self))


def td_examples(game: Turns, rules: Ruleset, reach: float) -> Examples:
    """Return the played results alone, each labelled with its λ-return for λ = `reach`."""
    guesses = game.chances[:, 0]
    next_guesses = np.concatenate([turned_chances(guesses[1:]), guesses[-1:]])
    labels = np.where(are_over(rules, game.results[:, :1]), guesses, next_guesses)
    return _with_returns(game, game.results[:, :1].copy(), labels[:, None], rules, reach)


def rival_examples(
    game: Turns, search: Search, settings: Settings, rng: np.random.Generator
) -> Examples:
    """Return each turn's best two results and one of the next few, labelled one ply deep.

    With a `reply_reach`, the groups that one random roll's best replies leave come after those.
    """
    turns = np.arange(len(game.counts))[:, None]
    places = np.tile(np.arange(GROUP), turns.shape)
    places[:, -1] += rng.integers(np.clip(game.counts - GROUP + 1, 1, LAST_RIVAL_CHOICES))
    places = np.minimum(places, game.counts[:, None] - 1)
    kept = ~_are_dull(game, search.rules) | (rng.random(len(turns)) < settings.dull_share)
    places[~kept] = 0  # The returns of earlier turns still need the played result's label.
    is_learned = are_learned(search.net, settings, game.results[:, 0])
    chosen = np.zeros(game.results.shape[:2], bool)
    chosen[turns, places] = is_learned[:, None]
    chosen[chosen] = ~are_over(search.rules, game.results[chosen])
    replies, guesses = search.replies(game.results[chosen])
    deeper = game.chances.copy()
    deeper[chosen] = search.average(guesses)
    boards, labels = game.results[turns, places], deeper[turns, places]
    examples = _with_returns(game, boards, labels, search.rules, settings.reach)
    if not settings.reply_reach:
        return examples.only(kept & is_learned)

    followed = kept & (game.counts > 1) & chosen[turns, places].all(axis=1)
    rows = (np.cumsum(chosen).reshape(chosen.shape) - 1)[turns, places][followed]
    rows = rows * len(ROLLS) + rng.choice(len(ROLLS), (len(rows), 1), p=ROLL_CHANCES)
    after, corrections = _after_a_reply(search, replies[rows], guesses[rows])
    corrections *= settings.reply_reach
    examples.equities[followed] += corrections @ outcome_points(search.rules)
    examples.targets[followed, 1:] += corrections[:, 1:]  # The played result has its return.
    later = after.only(are_learned(search.net, settings, after.boards[:, 0]))
    return Examples.join([examples.only(kept & is_learned), later])


def _after_a_reply(search: Search, boards: Bytes, guesses: Floats) -> tuple[Examples, Floats]:
    """Label the groups that a reply to one roll leaves, and return the corrections for its turn.

    Such boards differ in the checkers of the player on roll. The gaps of every 1-ply label rest on
    how the net judges that, which rival plays alone never teach.
    """
    flat = guesses.reshape(-1, OUTCOMES)
    labels = search.deepen(boards.reshape(-1, BOARD), flat.copy(), plies=1)
    corrections = turned_chances(labels - flat).reshape(guesses.shape)
    labels = labels.reshape(guesses.shape)
    return Examples(boards, labels, labels @ outcome_points(search.rules)), corrections


def _are_dull(game: Turns, rules: Ruleset) -> np.ndarray:
    """Return which turns are forced, or are in a race with no gammon chances left."""
    single = game.chances[:, 0, 0] + game.chances[:, 0, ENDINGS]
    is_plain_race = ~in_contact(rules, game.results[:, 0]) & (single > PLAIN_RACE)
    return np.asarray((game.counts == 1) | is_plain_race)


def _with_returns(
    game: Turns, boards: Bytes, labels: Floats, rules: Ruleset, reach: float
) -> Examples:
    equities, returns = labels @ outcome_points(rules), labels[:, 0].copy()
    lambdas = reach * ~are_over(rules, game.results[:, 0])
    follow_returns(game.chances[:, 0].copy(), returns, lambdas)
    labels[:, 0] = returns
    return Examples(boards, labels, equities)


class Replay:
    """The latest examples, up to a fixed number of groups."""

    def __init__(self, capacity: int, group: int) -> None:
        self.capacity, self.group = capacity, group
        self._added = 0
        self._ring = Examples(
            np.zeros((capacity, group, BOARD), np.uint8),
            np.zeros((capacity, group, OUTCOMES), np.float32),
            np.zeros((capacity, group), np.float32),
        )

    def __len__(self) -> int:
        return min(self._added, self.capacity)

    def add(self, examples: Examples) -> None:
        places = (self._added + np.arange(len(examples.boards))) % self.capacity
        ring = self._ring
        ring.boards[places], ring.targets[places], ring.equities[places] = examples
        self._added += len(places)

    def sample(self, size: int, window: int, rng: np.random.Generator) -> Examples:
        """Draw from the last `window` groups."""
        return self._by_age(rng.integers(min(window, len(self)), size=size))

    def latest(self, most: int) -> Examples:
        """Return at most so many of the newest groups, oldest first."""
        return self._by_age(np.arange(min(most, len(self)))[::-1])

    def _by_age(self, ages: np.ndarray) -> Examples:
        places = (self._added - 1 - ages) % self.capacity
        return Examples(*(column.take(places, axis=0) for column in self._ring))
