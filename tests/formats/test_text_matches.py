import re

import pytest
from records import SHORT, read, warnings_of

from triktrak import Cube, TriktrakError, read_matches
from triktrak.formats.match_files import read_records
from triktrak.rules.game import Colour
from triktrak.rules.record import IllegalPlay

OPENING = "31: 8/5 6/5", "42: 8/4 6/4"


def game(*cells, score=(0, 0), number=1):
    rows = [
        f"{at // 2 + 1:3}) {cells[at]:28}{''.join(cells[at + 1 : at + 2])}"
        for at in range(0, len(cells), 2)
    ]
    return "\n".join([f" Game {number}", f" Ann : {score[0]}{'':24}Bo : {score[1]}", *rows, ""])


def match(*games, length=5, tags=""):
    return read(f"{tags} {length} point match\n" + "".join(games))


def plays(record):
    return [str(play) for play in record.games[0].plays]


def test_the_winner_of_a_resignation_is_the_player_of_that_column_however_narrow():
    record = read(
        " 3 point match\n\n Game 1\n Ann : 0                 Bo : 0\n"
        "  1) 31: 8/5 6/5         66: 24/18(2) 13/7(2)\n  2) 21: 24/21           Wins 2 points\n"
    )
    assert (record.players, record.score, record.is_unfinished) == (("Ann", "Bo"), (0, 2), True)
    assert warnings_of(record) == [("unfinished", None, None)]


@pytest.mark.parametrize("pattern", [" +", "(?m)^ +", "  +"])
def test_lost_columns_are_made_good_from_the_order_of_play_and_the_score(pattern):
    spacing = {" +": " ", "(?m)^ +": "", "  +": "\t"}[pattern]
    text = SHORT.replace("3 point", "5 point").replace("Wins 4", "Wins 6")
    record = read(re.sub(pattern, spacing, text))
    assert record.games[0] == read(text).games[0]
    assert record.games[1].plays == read(text).games[1].plays
    assert record.games[1].starter is Colour.BLACK
    assert warnings_of(record) == [("winner_guessed", 2, 17)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "koi8-r"])
def test_names_survive_any_encoding(encoding):
    assert read(SHORT.replace("Ann", "Анна").encode(encoding)).players == ("Анна", "Bo")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Zoë Née", "Simões", "Søren", "Daoût", "Muñoz £50")),
        *((name, "cp1250") for name in ("Szűcs Győző", "Łukasz", "Šťastný", "Jiří")),
        ("Ayşe Yılmaz", "cp1254"),
        ("Γιώργος", "cp1253"),
    ],
)
def test_a_code_page_is_told_by_its_letters(name, encoding):
    assert read(SHORT.replace("Ann", name).encode(encoding)).players == (name, "Bo")


@pytest.mark.parametrize(
    ("name", "encoding"), [("ŐRS", "cp1250"), ("Ян", "Windows-1251"), ("Ann", "utf-16-be")]
)
def test_an_encoding_that_cannot_be_guessed_can_be_given(name, encoding):
    data = SHORT.replace("Ann", name).encode(encoding)
    assert read_matches(data, encoding=encoding)[0].players == (name, "Bo")


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("utf-8", "not in the encoding"),
        *((n, "unknown encoding") for n in ("x", "hex", "punycode")),
    ],
)
def test_a_wrong_encoding_is_named(encoding, words):
    with pytest.raises(TriktrakError, match=words):
        read_matches(SHORT.replace("Ann", "Ян").encode("cp1251"), encoding=encoding)


def test_a_terminal_s_colours_change_nothing():
    coloured = "".join(f"\x1b[1;32m{line}\x1b[0m\x1b[K\n" for line in SHORT.splitlines())
    assert read(coloured) == read(SHORT)


def test_a_name_cannot_steer_the_terminal():
    assert read(SHORT.replace("Ann", "A\x1b[2J\u202en")).players[0] == "A[2Jn"


def test_an_illegal_play_that_stood_is_kept_and_the_game_goes_on():
    record = match(game("31: 8/4 6/4", "42: 8/4 6/4", "11: 4/3(2) 6/5(2)", "Wins 1 point"))
    assert plays(record) == ["8/4 6/4", "8/4 6/4", "6/5(2) 4/3(2)"]
    assert [type(play) is IllegalPlay for play in record.games[0].plays] == [True, False, False]
    assert str(record.warnings[0]).startswith("Game 1, line 4: '8/4 6/4' is no legal play of 3-1")


@pytest.mark.parametrize(
    ("cells", "kept", "code"),
    [
        (["53: ????", "Wins 1 point"], 2, "hidden_play"),
        (["53:", "Wins 1 point"], 2, "unplayed"),
        (["53: 8/2 8/3", "Wins 1 point"], 2, "illegal_last_play"),
        (["53:", "61: 13/7 8/7", "", "Wins 1 point"], 4, "unplayed_midway"),
        (["53: ???", "61: 13/7 8/7", "", "Wins 1 point"], 2, "hidden_midway"),
        (["53: 10/5 10/7", "61: 13/7 8/7", "", "Wins 1 point"], 2, "impossible_play"),
        (["", "61: 13/7 8/7", "", "Wins 1 point"], 2, "missing_turn"),
        (["Takes", "Wins 1 point"], 2, "stray_answer"),
    ],
)
def test_a_fault_is_named_by_game_and_line_and_the_result_is_kept(cells, kept, code):
    record = match(game(*OPENING, *cells), length=1)
    assert (len(plays(record)), record.score, warnings_of(record)) == (kept, (0, 1), [(code, 1, 5)])


def test_a_mark_at_the_end_of_a_move_may_mean_a_hit_on_the_way():
    start = "21: 13/11 24/23"
    assert plays(match(game(start, "64: 24/14*", "21: bar/22")))[1] == "24/14*"
    marked, plain = (plays(match(game("41: 13/9 6/5", f"42: {t}")))[1] for t in ("24/18*", "24/18"))
    assert (marked, plain) == ("24/20*/18", "24/18")


def test_a_pass_counts_what_the_rules_say_and_a_resignation_what_the_file_says():
    passed = match(game(*OPENING, "Doubles => 2", "Drops", "Wins 2 points"))
    resigned = match(game(*OPENING, "Wins 5 points"))
    assert (passed.score, warnings_of(passed)[0]) == ((1, 0), ("other_points", 1, 6))
    assert (resigned.score, warnings_of(resigned)[0]) == ((5, 0), ("odd_resignation", 1, 5))


@pytest.mark.parametrize("length", [0, 5])
def test_points_that_no_game_is_worth_are_not_counted(length):
    record = match(game(*OPENING, "Doubles => 2", "Takes", "Wins 4016 point"), length=length)
    assert (record.score, warnings_of(record)[0]) == ((2, 0), ("impossible_points", 1, 6))


def test_a_score_line_is_trusted_and_tells_of_a_missing_result():
    record = match(
        game(*OPENING),
        game(*OPENING, "Wins 1 point", score=(0, 2), number=2),
        game(*OPENING, "Wins 1 point", score=(4, 2), number=3),
    )
    assert [each.score_after for each in record.games] == [(0, 2), (1, 2), (5, 2)]
    assert warnings_of(record) == [("other_score", 3, 10)]


@pytest.mark.parametrize(("tags", "flags"), [("", [0, 1, 0]), ('; [Crawford "Off"]\n', [0, 0, 0])])
def test_the_crawford_game_is_the_first_in_which_a_player_needs_one_point(tags, flags):
    games = (game(*OPENING, "Wins 2 points"), game(*OPENING, "", "Wins 1 point", score=(2, 0)))
    record = match(*games, game(*OPENING, score=(2, 1)), length=3, tags=tags)
    assert [each.first_stakes.match.crawford for each in record.games] == flags


def test_a_double_of_a_dead_cube_stands():
    record = match(game(*OPENING, "Doubles => 2", "Takes", "Wins 2 points"), length=1)
    assert (record.score, warnings_of(record)) == ((2, 0), [("illegal_call", 1, 5)])


def test_money_options_count_only_for_money():
    tags = '; [Jacoby "On"]\n; [Beaver "On"]\n; [CubeLimit "8"]\n'
    beavered = game(*OPENING, "Doubles => 2", "Beavers => 4", "53: 8/3 6/3", "Wins 4 points")
    money, series = match(beavered, length=0, tags=tags), match(game(*OPENING), tags=tags)
    assert money.games[0].stakes.cube == Cube(4, "on_roll", True, True, 8)
    assert (money.score, money.warnings) == ((0, 4), ())
    assert series.games[0].stakes.cube == Cube(limit=8)


def test_the_first_double_shows_an_automatic_one():
    record = match(game(*OPENING, "Doubles => 4", "Drops", "Wins 2 points"), length=0)
    assert (record.score, record.warnings) == ((2, 0), ())


def test_matches_may_follow_one_another_in_an_e_mail():
    second = '; [Event "Final"]\n' + SHORT.replace("Ann", "Cy")
    first, then = read_records(f"Hello,\nhere they are.\n{SHORT}\n{second}".encode())
    assert (first.players, first.details, first.games) == (("Ann", "Bo"), {}, then.games)
    assert (then.players, then.details) == (("Cy", "Bo"), {"event": "Final"})


def test_the_turns_of_a_player_who_is_shut_out_may_be_left_out():
    from triktrak.formats.replay import replay
    from triktrak.formats.transcript import GameTranscript, RollEntry, Transcript
    from triktrak.rules.roll import Roll

    closed = dict.fromkeys(range(1, 7), 2) | {13: 3}
    turns = [RollEntry(at, Colour.WHITE, Roll(2, 1), "13/10") for at in (1, 2)]
    start = {Colour.WHITE: closed, Colour.BLACK: {25: 1, 6: 14}}
    record = replay(Transcript(games=[GameTranscript(start=start, entries=turns)]))
    assert (plays(record), warnings_of(record)) == (
        ["13/10", "", "13/10"],
        [("no_dice_given", 1, 2)],
    )


@pytest.mark.parametrize(
    "text",
    [
        "XGID=-b---BD-B---eE---c-e----B-:1:-1:-1:65:2:4:0:7:10\n\nX:Ann   O:Bo\n +13-14-15",
        " GNU Backgammon  Position ID: sGfwATDgc/ABMA\n       Match ID   : AQH3AEAAEAAE\n",
        "sGfwATDgc/ABMA:AQH3AEAAEAAE\r\n",
    ],
)
def test_an_id_is_found_in_what_programs_copy(text):
    record = read(text)
    assert (record.is_position, record.length, record.score) == (True, 7, (2, 4))
    assert record.games[0].situation(0).gnubg_id == "sGfwATDgc/ABMA:AQH3AEAAEAAE"
