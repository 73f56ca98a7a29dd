"""A player is offered only the stakes that can still be lost."""

from dataclasses import replace
from itertools import islice

import pytest
from support import position, random_turns
from tables import Series

from triktrak import Cube, InvalidOptionError, Roll
from triktrak.engine.boards import net_inputs, to_array
from triktrak.formats.match_files import read_records, write_record
from triktrak.rules.game import Colour, Game
from triktrak.rules.internal import board_of, ruleset_of
from triktrak.rules.outcome import Ending
from triktrak.rules.situation import Situation
from triktrak.rules.stakes import Stakes
from triktrak.rules.variants import BACKGAMMON
from triktrak.series.actions import Action, Kind
from triktrak.series.records import record_of

ONE_OFF = position("25:1 6:13", "6:15")


@pytest.mark.parametrize(
    ("rules", "mine", "theirs", "offered"),
    [
        ("triktrak", "25:1 6:13", "6:15", (1,)),
        ("triktrak", "6:15", "6:15", (1, 2)),
        ("triktrak", "6:15", "20:1 6:14", (1, 2, 4, 8)),
        ("triktrak", "7:1 6:14", "6:15", (1, 2, 4)),
        ("triktrak", "20:1 6:14", "4:15", (1, 2, 4)),
        ("triktrak", "20:1 6:14", "6:15", (1, 2, 4, 8)),
        ("triktrak", "25:1 6:14", "1:1", (1, 2, 4, 8)),
        ("backgammon", "18:1 6:14", "6:15", (1, 2)),
        ("backgammon", "19:1 6:14", "5:15", (1, 2, 3)),
        ("hypergammon", "24:2", "24:3", (1,)),
        ("hypergammon", "6:3", "24:3", (1, 2, 3)),
        ("tavla+1-2-4-8", "6:15", "6:15", (1, 2)),
        ("tavla+always-1", "24:15", "24:15", (1,)),
        ("long-nardy", "6:15", "24:15", (1, 2)),
        ("long-nardy+last-roll", "6:14", "24:15", (1,)),
        ("fevga", "6:14", "24:15", (1,)),
        ("plakoto", "6:14", "24:15", (1,)),
        ("plakoto", "24:1 6:13", "10:15", (1, 2)),
    ],
)
def test_only_what_can_still_be_lost_is_offered(rules, mine, theirs, offered):
    game = Game(position(mine, theirs, rules), Colour.WHITE)
    assert game.possible_points == offered
    doubled = replace(game, first_stakes=Stakes(Cube(2, "on_roll")))
    assert doubled.possible_points == tuple(2 * points for points in offered)


@pytest.mark.parametrize("rules", ["triktrak", "hypergammon", "plakoto", "fevga", "long-nardy"])
def test_the_kernel_leaves_the_same_endings(rules):
    for start, _ in islice(random_turns(rules, 1), 250):
        ruleset, board = ruleset_of(start), board_of(start)
        losses = net_inputs(ruleset, to_array(board)[None])[1][0, len(ruleset.endings) :]
        left = {ending for ending, bit in zip(ruleset.endings, losses, strict=True) if bit}
        assert set(ruleset.endings_left(board)) == left - {Ending.DRAW}, start


def test_a_table_refuses_more_and_says_what_it_takes():
    with pytest.raises(InvalidOptionError, match="resign only 1 point, not 8"):
        Series(start=Situation(ONE_OFF, Roll(2, 1))).resign(8)
    with pytest.raises(InvalidOptionError, match="resign 1 or 2 points, not 4"):
        Series(start=Situation(position("6:15", "6:15"), Roll(2, 1))).resign(4)


def test_the_terminal_offers_no_more(command, repository):
    Series(bot=None, start=Situation(position("6:7 5:7", "6:15"), Roll(2, 1))).save(repository)
    out = command("play", "--resume", typed="resign\n8\nresign all\nresign 1\ny\n")[1]
    for words in ("how many points: 1?", "only 1 point, not 8", "not 'all'", "wins 1 point"):
        assert words in out


def resigned_beyond_reason():
    series = Series(rules=BACKGAMMON, bot=None, to_games=1)
    series.play_until(lambda table: table.game.possible_points == (1,))
    series.log.append(offer := Action(Kind.RESIGN, series.table.awaited, points=3))
    series.table = series.table.after(offer, is_logged=True)
    return series.do(Kind.ACCEPT)


def test_a_log_with_a_larger_resignation_opens_with_its_result(repository):
    series = resigned_beyond_reason()
    loaded = repository.load(key := series.save(repository))
    assert (loaded, loaded.game.result.points) == (series.table, 3)
    before = Series(rules=BACKGAMMON, bot=None, to_games=1).table
    for action in series.log[1:-2]:
        before = before.after(action)
    assert repository.catch_up({key: before})[key].game.result == loaded.game.result


@pytest.mark.parametrize("extension", ["mat", "sgf", "json"])
def test_so_does_a_file(extension):
    record = record_of(resigned_beyond_reason().table)
    [read] = read_records(write_record(record, extension).encode())
    assert (read.score, max(read.score), read.warnings) == (record.score, 3, ())
