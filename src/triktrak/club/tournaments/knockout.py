"""A knockout's bracket, which follows from its draw and the matches that have been played."""

from collections.abc import Sequence
from typing import NamedTuple

from .pairing import Entrant, Pairing, Place, Progress, withdrawals


class _Slot(NamedTuple):
    """Who comes to a match. A known slot with no player stays empty."""

    player: str | None = None
    is_known: bool = True


_UNKNOWN = _Slot(is_known=False)


def size_of(entrants: Sequence[Entrant]) -> int:
    """Return the number of places in the draw."""
    return 1 << max((max(each.seed for each in entrants) - 1).bit_length(), 1)


def bracket(
    entrants: Sequence[Entrant], known: Sequence[Pairing], has_consolation: bool
) -> list[Pairing]:
    """Return every pairing, round by round. A `known` one counts if its players belong there."""
    by_place = {each.place: each for each in known}
    withdrawn = withdrawals(entrants)

    def play_out(slots: list[_Slot], is_consolation: bool) -> list[list[Pairing]]:
        rounds: list[list[Pairing]] = []
        while len(slots) > 1:
            pairings = []
            for board, (first, second) in enumerate(zip(slots[::2], slots[1::2], strict=True), 1):
                place = Place(len(rounds) + 1, board, is_consolation)
                pairing = Pairing.of(place, first.player, second.player)
                if not (first.is_known and second.is_known):
                    pairing = Pairing(place, pairing.players, Progress.WAITING)
                elif place in by_place and by_place[place].players == pairing.players:
                    pairing = by_place[place]
                pairings.append(pairing.after(withdrawn))
            rounds.append(pairings)
            slots = [_Slot(each.winner, each.is_decided) for each in pairings]
        return rounds

    seeded = {each.seed: each.member for each in entrants}
    rounds = play_out([_Slot(seeded.get(seed)) for seed in _seeds(size_of(entrants))], False)
    if has_consolation and len(entrants) > 3:  # with fewer, it would be a finalist's
        slots = [_first_loser(each, rounds[1][index // 2]) for index, each in enumerate(rounds[0])]
        # Neighbours in the main draw go to different halves, so that a rematch can only be a final.
        rounds += play_out(slots[::2] + slots[1::2], True)
    return [pairing for pairings in rounds for pairing in pairings]


def _seeds(size: int) -> list[int]:
    """List the seeds down the draw, so that the best meet last and have the byes."""
    if size == 1:
        return [1]
    return [each for seed in _seeds(size // 2) for each in (seed, size + 1 - seed)]


def _first_loser(opening: Pairing, second: Pairing) -> _Slot:
    """The consolation takes whoever loses their first match, which may come after a bye."""
    if opening.progress is not Progress.BYE:
        return _Slot(opening.loser, opening.is_decided)
    if not second.is_decided:
        return _UNKNOWN
    return _Slot(opening.winner if opening.winner == second.loser else None)
