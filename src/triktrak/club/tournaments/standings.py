"""Who leads a tournament, with its tie-breaks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from .pairing import Entrant, Pairing, Progress


class Rank(NamedTuple):
    member: str
    place: int  # shared by those whom no tie-break parts
    wins: int  # with byes and walkovers
    losses: int
    buchholz: int  # the sum of the opponents' wins
    sonneborn_berger: int  # the same, of the opponents who were beaten


Measure = Callable[[str, Sequence[str]], int]  # of a player, among those who are still level


def swiss(entrants: Sequence[Entrant], pairings: Sequence[Pairing]) -> list[Rank]:
    """A bye or a walkover counts as a win over a player with one's own score, as in chess."""
    scores = _Scores(pairings, lambda each: each.progress is Progress.PLAYED)
    measures = _of(scores.wins), _of(scores.buchholz), scores.head_to_head, _of(scores.beaten)
    return scores.ranked(entrants, measures)


def round_robin(entrants: Sequence[Entrant], pairings: Sequence[Pairing]) -> list[Rank]:
    scores = _Scores(pairings, lambda each: True)
    return scores.ranked(entrants, (_of(scores.wins), scores.head_to_head, _of(scores.beaten)))


def knockout(entrants: Sequence[Entrant], pairings: Sequence[Pairing]) -> list[Rank]:
    """Players are placed by how far they have come in the main draw. A bye is no win."""
    reached: Counter[str] = Counter()
    for pairing in (each for each in pairings if not each.place.is_consolation):
        for player in filter(None, pairing.players):
            reached[player] = pairing.place.round + (player == pairing.winner)
    matches = [each for each in pairings if each.progress is not Progress.BYE]
    return _Scores(matches, lambda each: True).ranked(entrants, [_of(reached)])


def _of(figures: Counter[str]) -> Measure:
    return lambda player, _: figures[player]


class _Scores:
    def __init__(self, pairings: Sequence[Pairing], is_meeting: Callable[[Pairing], bool]) -> None:
        self.wins = Counter(each.winner for each in pairings if each.winner)
        self.losses = Counter(each.loser for each in pairings if each.loser)
        self.buchholz: Counter[str] = Counter()
        self.beaten: Counter[str] = Counter()
        self.victims: defaultdict[str, list[str]] = defaultdict(list)
        for pairing in pairings:
            if not (winner := pairing.winner):
                continue
            if (loser := pairing.loser) and is_meeting(pairing):
                self.victims[winner].append(loser)
                self.buchholz[loser] += self.wins[winner]
                gain = self.wins[loser]
            else:
                gain = self.wins[winner]
            self.buchholz[winner] += gain
            self.beaten[winner] += gain

    def head_to_head(self, player: str, level: Sequence[str]) -> int:
        """Count the wins among those who are level, if they have all met."""
        victims = self.victims
        have_met = all(a in victims[b] or b in victims[a] for a, b in combinations(level, 2))
        return sum(each in level for each in victims[player]) if have_met else 0

    def ranked(self, entrants: Sequence[Entrant], measures: Sequence[Measure]) -> list[Rank]:
        groups = [[each.member for each in sorted(entrants, key=lambda each: each.seed)]]
        for measure in measures:
            groups = [part for group in groups for part in _split(group, measure)]
        ranks: list[Rank] = []
        figures = self.wins, self.losses, self.buchholz, self.beaten
        for group in groups:
            place = len(ranks) + 1
            ranks += [Rank(each, place, *(figure[each] for figure in figures)) for each in group]
        return ranks


def _split(group: list[str], measure: Measure) -> list[list[str]]:
    key = {player: -measure(player, group) for player in group}.__getitem__
    return [list(part) for _, part in groupby(sorted(group, key=key), key)]
