"""Pairing, checked against brute force and against what the players would count."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, count

import pytest

from triktrak.club.tournaments import round_robin, standings
from triktrak.club.tournaments.lookahead import graph_of, has_rounds
from triktrak.club.tournaments.matching import perfect_matchings
from triktrak.club.tournaments.pairing import Entrant, Pairing, Place, Progress
from triktrak.club.tournaments.swiss import usual_rounds
from triktrak.club.tournaments.tournament import MOST_ROUNDS, System, Tournament

SIZES = range(2, 65)


def field(size):
    return [Entrant(f"p{seed}", seed) for seed in range(1, size + 1)]


def won(pairing, winner):
    return replace(pairing, progress=Progress.PLAYED, winner=winner)


def played(pairings, chance):
    return [
        won(each, chance.choice(each.players)) if each.progress is Progress.OPEN else each
        for each in pairings
    ]


def with_turnover(entrants, chance):
    """Somebody may come late, leave, or come back."""
    entrants = list(entrants)
    if chance.random() < 0.3:
        entrants.append(Entrant(f"p{len(entrants) + 1}", len(entrants) + 1))
    each = entrants[index := chance.randrange(len(entrants))]
    if chance.random() < 0.4 and sum(not each.is_withdrawn for each in entrants) > 2:
        entrants[index] = each._replace(withdrawal=None if each.is_withdrawn else 1)
    return entrants


def swiss_rounds(size, rounds, seed, turnover=False):
    """Yield a Swiss as it stands before each round, with the pairings of that round."""
    chance, swiss = random.Random(seed), Tournament(System.SWISS, field(size), [], rounds)
    for _ in range(rounds):
        yield swiss, (pairings := swiss.next_pairings())
        swiss = replace(swiss, kept=[*swiss.kept, *played(pairings, chance)])
        if turnover:
            swiss = replace(swiss, entrants=with_turnover(swiss.entrants, chance))


def pairs(pairings):
    return [frozenset(each.players) for each in pairings]


@cache
def all_rounds(players):
    """List every way to pair some players, where None stands for the bye."""
    if not players:
        return [frozenset()]
    first, *others = players
    return [
        rest | {frozenset((first, other))}
        for other in others
        for rest in all_rounds(tuple(each for each in others if each != other))
    ]


def most_fresh_rounds(choices, limit):
    """Count, up to a limit, the most of some rounds that share no pair."""
    best = 0
    for index, choice in enumerate(choices):
        if best == limit:
            break
        rest = [each for each in choices[index + 1 :] if each.isdisjoint(choice)]
        best = max(best, 1 + most_fresh_rounds(rest, limit - 1))
    return best


def seats(swiss):
    return (*swiss.active, *[None] * (len(swiss.active) % 2))


@pytest.mark.parametrize("size", SIZES)
def test_a_swiss_has_no_rematch_and_no_second_bye(size):
    longest = min(size - 1 + size % 2, MOST_ROUNDS)
    for rounds in {usual_rounds(size), longest if size <= 32 else 8}:
        met = Counter()
        for swiss, pairings in swiss_rounds(size, rounds, size):
            assert Counter(p for each in pairings for p in each.players) == Counter(seats(swiss))
            met.update(pairs(pairings))
        assert set(met.values()) == {1}


@pytest.mark.parametrize("size", range(14, 65))
def test_nor_has_it_when_players_come_and_go(size):
    met = Counter()
    for swiss, pairings in swiss_rounds(size, usual_rounds(size) + 1, size, turnover=True):
        assert Counter(p for each in pairings for p in each.players) == Counter(seats(swiss))
        met.update(pairs(pairings))
    assert set(met.values()) == {1}


@pytest.mark.parametrize("seeds", [2, pytest.param(100, marks=pytest.mark.soak)])
@pytest.mark.parametrize("size", range(2, 14))
def test_a_small_swiss_repeats_as_little_and_as_late_as_brute_force_can(size, seeds):
    for seed in range(seeds):
        rounds = min(size + 1, 7 if size < 10 else 4)
        for swiss, pairings in swiss_rounds(size, rounds, seed, turnover=seed % 2):
            met, chosen = Counter(pairs(swiss.kept)), frozenset(pairs(pairings))
            if (repeats := sum(met[pair] for pair in chosen)) or len(swiss.active) <= 8:
                choices = all_rounds(seats(swiss))
                assert repeats == min(sum(met[pair] for pair in each) for each in choices)
            if not repeats and len(swiss.active) <= 8:
                fresh, left = (
                    [each for each in choices if each.isdisjoint(met)],
                    rounds - swiss.last_round,
                )
                after = [each for each in fresh if each.isdisjoint(chosen)]
                assert 1 + most_fresh_rounds(after, left - 1) == most_fresh_rounds(fresh, left)


@pytest.mark.parametrize("seeds", [10, pytest.param(300, marks=pytest.mark.soak)])
@pytest.mark.parametrize("size", range(5, 17))
def test_early_rounds_leave_room_for_everyone_to_meet(size, seeds):
    for seed in range(seeds if size < 11 else seeds // 10):
        rounds = swiss_rounds(size, size - 1 + size % 2, seed)
        met = [pair for _, pairings in rounds for pair in pairs(pairings)]
        assert len(met) == len(set(met))


def test_the_search_and_the_listing_agree_with_brute_force():
    chance = random.Random(1)
    for _ in range(60):
        size = chance.choice([4, 6, 8])
        costs = {
            e: chance.randrange(9) for e in combinations(range(size), 2) if chance.random() < 0.7
        }
        edges = set(map(frozenset, costs))
        choices = [each for each in all_rounds(tuple(range(size))) if each <= edges]
        most = most_fresh_rounds(choices, 4)
        assert [has_rounds(graph_of(costs, size), n) for n in range(5)] == [
            n <= most for n in range(5)
        ]
        listed = [sum(costs[edge] for edge in each) for each in perfect_matchings(costs, size)]
        assert listed == sorted(sum(costs[tuple(sorted(e))] for e in each) for each in choices)


def test_equal_scores_meet_and_the_top_half_plays_the_bottom_half():
    for swiss, pairings in swiss_rounds(32, 3, 1):
        wins = Counter(each.winner for each in swiss.kept)
        assert all(wins[each.players[0]] == wins[each.players[1]] for each in pairings)
    first = Tournament(System.SWISS, field(5), [], 3).next_pairings()
    assert [each.players for each in first] == [("p1", "p3"), ("p2", "p4"), ("p5", None)]


def test_the_bye_goes_to_a_loser_and_not_to_a_latecomer():
    swiss = Tournament(System.SWISS, field(6), [], 3)
    first = [won(each, each.players[0]) for each in swiss.next_pairings()]
    bye = replace(swiss, entrants=field(7), kept=first).next_pairings()[-1]
    assert (bye.progress, bye.winner) == (Progress.BYE, "p6")


@pytest.mark.parametrize(
    ("early", "late", "expected"),
    [(5, 1, [(3, "p6", "p5")]), (4, 1, []), (4, 2, [(3, "p5", "p6")]), (5, 2, [(4, "p6", "p7")])],
)
def test_latecomers_meet_each_other_or_whoever_has_the_bye(early, late, expected):
    swiss = Tournament(System.SWISS, field(early), [], 3)
    swiss = replace(swiss, entrants=field(early + late), kept=swiss.next_pairings())
    assert [(each.place.board, *each.players) for each in swiss.late_pairings()] == expected


def knocked_out(knockout, pick):
    while ready := [each for each in knockout.pairings if each.progress is Progress.OPEN]:
        knockout = replace(
            knockout, kept=[*knockout.kept, *(won(e, pick(e.players)) for e in ready)]
        )
    return knockout


@pytest.mark.parametrize("size", SIZES)
def test_a_knockout_consoles_those_who_lose_their_first_match(size):
    start = Tournament(System.KNOCKOUT, field(size), has_consolation=True)
    knockout = knocked_out(start, random.Random(size).choice)
    main = [each for each in knockout.kept if not each.place.is_consolation]
    consolation = [each for each in knockout.pairings if each.place.is_consolation]
    assert knockout.is_complete and len({each.loser for each in main}) == len(main) == size - 1
    winless = {each.loser for each in main} - {each.winner for each in main}
    consoled = {player for each in consolation for player in each.players if player}
    assert consoled == (winless if size > 3 else set())
    assert not set(pairs(main)) & set(pairs(consolation[:-1]))
    assert [each.place for each in knockout.standings[:4]] == [1, 2, 3, 3][:size]
    assert knockout.standings[0].member == main[-1].winner


@pytest.mark.parametrize("size", SIZES)
def test_the_best_seeds_have_the_byes_and_meet_last(size):
    start = Tournament(System.KNOCKOUT, field(size))
    byes = {each.winner for each in start.pairings if each.progress is Progress.BYE}
    assert byes == {each.member for each in field(2 ** usual_rounds(size) - size)}
    knockout = knocked_out(start, lambda players: min(players, key=lambda name: int(name[1:])))
    assert knockout.pairings[-1].players == ("p1", "p2")


@pytest.mark.parametrize("size", [*range(2, 34), 64])
def test_a_knockout_ends_whoever_comes_and_goes(size):
    chance, knockout = random.Random(size), Tournament(System.KNOCKOUT, field(size), [], 0, True)
    order = count(1)
    while ready := [each for each in knockout.pairings if each.progress is Progress.OPEN]:
        entrants, late = list(knockout.entrants), f"p{len(knockout.entrants) + 1}"
        if chance.random() < 0.2:
            index = chance.randrange(len(entrants))
            entrants[index] = entrants[index]._replace(
                withdrawal=entrants[index].withdrawal or next(order)
            )
        elif chance.random() < 0.2 and (seed := knockout.late_seed(late)):
            entrants.append(Entrant(late, seed))
        else:
            knockout = replace(
                knockout, kept=[*knockout.kept, *played([chance.choice(ready)], chance)]
            )
        knockout = replace(knockout, entrants=entrants)
        assert not knockout.misfits
    assert knockout.is_complete


def test_a_latecomer_takes_a_bye_that_has_not_been_built_on():
    knockout = Tournament(System.KNOCKOUT, field(5))
    assert knockout.late_seed("late") == 6
    (second_round,) = (each for each in knockout.pairings if each.players == ("p2", "p3"))
    assert replace(knockout, kept=[won(second_round, "p2")]).late_seed("late") == 8
    assert Tournament(System.KNOCKOUT, field(8)).late_seed("late") is None


def check_round_robin(players, pairings):
    assert Counter(pairs(pairings)) == Counter(map(frozenset, combinations(players, 2)))
    seated = [(each.place.round, player) for each in pairings for player in each.players]
    assert len(seated) == len(set(seated))
    assert len({each.place for each in pairings}) == len(pairings)
    return max(each.place.round for each in pairings)


@pytest.mark.parametrize("size", SIZES)
def test_a_round_robin_takes_the_fewest_rounds(size):
    players = [each.member for each in field(size)]
    assert check_round_robin(players, round_robin.schedule(players)) == size - 1 + size % 2


@pytest.mark.parametrize("size", [*range(2, 21), 41, 42])
def test_a_round_robin_takes_in_a_latecomer(size):
    players = [each.member for each in field(size + 1)]
    before, begun = round_robin.schedule(players[:-1]), range(1, size // 3 + 1)
    after = round_robin.extended(players, before, begun)
    assert {each for each in before if each.place.round in begun} <= set(after)
    # In an odd field the latecomer plays whoever sat out. In an even one they miss those rounds.
    assert check_round_robin(players, after) <= (size if size % 2 else size + len(begun) + 1)


def results(text):
    """Read matches like `1>2`, byes like `3>`, and walkovers like `4>>5`."""
    pairings = []
    for board, match in enumerate(text.split(), 1):
        winner, *_, loser = (f"p{each}" if each else None for each in match.split(">"))
        progress = (
            Progress.WALKOVER if ">>" in match else Progress.PLAYED if loser else Progress.BYE
        )
        pairings.append(Pairing(Place(1, board), (winner, loser), progress, winner))
    return pairings


def test_a_swiss_is_ranked_by_wins_buchholz_and_the_match_between_two():
    ranks = standings.swiss(field(5), results("1>3 2>4 5>  2>1 3>5 4>  5>2 4>>3 1>"))
    assert [tuple(each) for each in ranks] == [
        ("p2", 1, 2, 1, 6, 4),
        ("p4", 2, 2, 1, 6, 4),
        ("p5", 3, 2, 1, 5, 4),
        ("p1", 4, 2, 1, 5, 3),
        ("p3", 5, 1, 2, 4, 2),
    ]


def test_a_round_robin_is_ranked_by_the_matches_among_those_who_are_level():
    ranks = standings.round_robin(field(4), results("2>1 1>3 1>4 2>3 4>2 3>4"))
    assert [(each.member, each.place) for each in ranks] == [
        ("p2", 1),
        ("p1", 2),
        ("p3", 3),
        ("p4", 4),
    ]
    circle = standings.round_robin(field(4), results("1>2 2>3 3>1 1>4 2>4 3>4"))
    assert [each.place for each in circle] == [1, 1, 1, 4]
