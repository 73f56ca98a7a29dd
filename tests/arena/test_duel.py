from contextlib import ExitStack
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from support import need_gnubg, position

from triktrak import Cube, Match, TriktrakError
from triktrak.arena.duel import Duel
from triktrak.arena.match_duel import MatchDuel
from triktrak.arena.players import RandomPlayer, find_player
from triktrak.arena.tally import DuelTally
from triktrak.engine.boards import to_array
from triktrak.engine.loader import shipped_net
from triktrak.engine.search import Search
from triktrak.engine.shipped import net_path
from triktrak.parallel.workers import Threads
from triktrak.rules.internal import board_of
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import BACKGAMMON, TRIKTRAK, find_ruleset


def duel(a, b, games, rules=BACKGAMMON, luck=True, threads=2, length=None):
    with ExitStack() as cleanup:
        players = find_player(a, rules, cleanup), find_player(b, rules, cleanup)
        judge = Search(shipped_net(rules), rules) if luck else None
        terms = players, rules, 5, judge
        *_, tally = (MatchDuel(*terms, length) if length else Duel(*terms)).run(
            games, Threads(threads)
        )
    return tally


def test_mirrored_dice_cancel_between_equal_players():
    tally = duel("0-ply", f"{net_path('backgammon')}:0-ply", 200)
    assert (tally.games, tally.wins, tally.ppg, tally.stderr) == (200, 100, 0, 0)


def test_subtracting_luck_narrows_the_result_and_does_not_move_it():
    narrow, wide = duel("0-ply", "casual", 100), duel("0-ply", "casual", 600, luck=False)
    assert abs(narrow.ppg - wide.ppg) < 3 * np.hypot(narrow.stderr, wide.stderr)
    assert narrow.stderr * 100**0.5 < wide.stderr * 600**0.5 / 2


def test_the_result_does_not_depend_on_the_threads():
    assert duel("random", "beginner", 131, luck=False, threads=1) == duel(
        "random", "beginner", 131, luck=False, threads=3
    )


def test_even_the_beginner_beats_random_play():
    tally = duel("beginner", "random", 200, TRIKTRAK, luck=False)
    assert tally.ppg > 3 * tally.stderr


@pytest.mark.parametrize(("rules", "doubles"), [(TRIKTRAK, True), (BACKGAMMON, False)])
def test_the_first_roll_follows_the_rules(rules, doubles):
    first_rolls = []

    class Watcher(RandomPlayer):
        def play(self, boards, rolls, *rest):
            first_rolls.append(rolls)
            super().play(boards, rolls, *rest)

    list(Duel((Watcher(rules), RandomPlayer(rules)), rules, 1, None).run(64, Threads(1)))
    assert any(high == low for high, low in first_rolls[0]) == doubles


@pytest.mark.parametrize("games", [10, 11])
def test_the_standard_error_counts_a_pair_as_one_sample(games):
    points = np.random.default_rng(0).choice([-2, -1, 1, 4], games).astype(np.float32)
    tally = DuelTally()
    tally.add(points[:2], np.zeros(2))
    assert tally.stderr is None
    tally.add(points[2:], np.zeros(games - 2))
    samples = np.array([(points[at : at + 2] - points.mean()).sum() for at in range(0, games, 2)])
    assert tally.ppg == pytest.approx(points.mean())
    assert tally.stderr == pytest.approx(samples.std(ddof=1) * len(samples) ** 0.5 / games)


def test_gnubg_plays_legal_games_and_beats_a_beginner():
    need_gnubg()
    tally = duel("gnubg:0-ply", "beginner", 20)
    assert tally.ppg > 3 * tally.stderr


@pytest.mark.parametrize(("program", "words"), [(None, "not found"), ("false", "does not answer")])
def test_a_missing_or_broken_gnubg_is_explained(monkeypatch, program, words):
    monkeypatch.setattr("triktrak.arena.gnubg.find_gnubg", lambda: program)
    with pytest.raises(TriktrakError, match=words):
        duel("gnubg", "random", 2)


@pytest.mark.parametrize("rules", [BACKGAMMON, TRIKTRAK])
def test_equal_players_share_mirrored_matches(rules):
    tally = duel("0-ply", "0-ply", 8, rules, length=5)
    assert (tally.wins, tally.ppg, tally.stderr) == pytest.approx((4, 0.5, 0), abs=1e-6)


def test_the_stronger_player_wins_more_matches_with_luck_subtracted():
    tally = duel("0-ply", "casual", 12, length=3)
    assert tally.ppg > 0.5 + 3 * tally.stderr


@pytest.mark.parametrize(
    ("score", "doubles", "takes"),
    [((0, 0), False, True), ((2, 4), True, True), ((3, 4), True, False)],
)
def test_gnubg_is_told_the_score_the_right_way_round(score, doubles, takes):
    """After Crawford the trailer doubles at once, and the leader has a free drop at even scores."""
    need_gnubg()
    board = to_array(board_of(position("24:2 13:5 8:2 6:4 5:2", "24:2 13:5 8:3 6:5")))
    question = board, Stakes(Cube(), Match(5, score)), None
    with ExitStack() as cleanup:
        gnubg = find_player("gnubg", BACKGAMMON, cleanup)
        assert (gnubg.doubles(*question), gnubg.takes(*question)) == (doubles, takes)


def test_gnubg_plays_whole_matches():
    need_gnubg()
    assert duel("gnubg:0-ply", "beginner", 4, length=3).ppg > 0.5


@pytest.mark.parametrize("rules", ["tavla", "backgammon"])
def test_in_a_match_the_winner_starts_where_the_rules_say_so(rules):
    games = []

    class Watched(MatchDuel):
        def _play_game(self, stakes, mover, *others):
            games.append((mover, (played := super()._play_game(stakes, mover, *others))[0]))
            return played

    ruleset = replace(find_ruleset(rules), has_cube=False)
    Watched((find_player("random", ruleset, ExitStack()),) * 2, ruleset, 1, None, 25)._play_match(
        0, 0
    )
    by_right = [starter == (points < 0) for (_, points), (starter, _) in pairwise(games)]
    assert all(by_right) == (rules == "tavla")
