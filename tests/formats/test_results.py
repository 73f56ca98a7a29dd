"""The result of a series, through every format and report."""

import json
from dataclasses import replace

import pytest
from harness.needs import shared
from records import SHORT, in_gnubg, read, warnings_of

from triktrak import FileError, read_matches
from triktrak.analysis.match_review import MatchReview
from triktrak.analysis.report import write_report
from triktrak.analysis.review import GameReview
from triktrak.formats.match_files import write_record
from triktrak.rules.game import Call, Cause, Colour, Result, SeriesResult
from triktrak.rules.roll import Roll

WHITE, BLACK = Colour
FORMATS = ["mat", "sgf", "json"]
FORFEITS = [Cause.TIME, Cause.LEAVING, Cause.CLAIM]
MOMENTS = ["between games", "in play", "with dice", "doubled"]
ANN_LEADS = """
 7 point match

 Game 1
 Ann : 0                        Bo : 0
  1) 31: 8/5 6/5                42: 8/4 6/4
      Wins 2 points

 Game 2
 Ann : 2                        Bo : 0
  1)                            61: 13/7 8/7
  2) 65: 13/2
"""
BO_WINS = " " * 33 + "Wins 1 point"


def lost_by_ann(moment="in play", cause=Cause.TIME, length=7):
    record = read(ANN_LEADS.replace("7 point", f"{length} point"))
    first, game = record.games
    if moment == "doubled":
        game = game.called(Call.DOUBLE).called(Call.PASS)
    elif moment == "with dice":
        game = replace(game.before(1), last_roll=Roll(6, 5))
    lost = (game.result or Result(BLACK, 1, None))._replace(forfeit=cause)
    games = (first,) if moment == "between games" else (first, replace(game, concession=lost))
    return replace(record, games=games, warnings=(), stated_result=SeriesResult(BLACK, cause))


def document_of(record):
    return json.loads(write_record(record, "json"))


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize("moment", MOMENTS)
def test_a_forfeit_survives_each_format(moment, extension):
    for cause in FORFEITS:
        for length in (7, 0):
            record = lost_by_ann(moment, cause, length)
            again = read(write_record(record, extension))
            assert (again, again.result) == (record, (BLACK, cause))
            assert (again.is_unfinished, again.warnings, again.unread) == (False, (), ())


@pytest.mark.parametrize("extension", FORMATS)
def test_so_does_a_forfeit_before_the_first_play_of_a_game(extension):
    record = lost_by_ann()
    empty = replace(record.games[1], plays=())
    for games in ((record.games[0], empty), (replace(empty, score=(0, 0)),)):
        again = read(write_record(replace(record, games=games), extension))
        assert (again.result, again.score) == ((BLACK, Cause.TIME), games[-1].score_after)
        assert (again.games[-1].result.forfeit, again.warnings) == (Cause.TIME, ())


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize(("points", "winner"), [(1, WHITE), (2, None)])
def test_a_series_of_so_many_games_keeps_its_result(points, winner, extension):
    session = read(ANN_LEADS.replace("7 point", "0 point") + BO_WINS.replace("1", str(points)))
    record = replace(session, stated_result=SeriesResult(winner, Cause.SCORE))
    assert (session.result, read(write_record(record, extension))) == (None, record)


def test_a_result_that_the_score_shows_is_written_and_changes_nothing():
    record = read(SHORT)
    document = document_of(record)
    assert document["result"] == {"winner": "black", "cause": "score"}
    assert replace(record, stated_result=record.result) == record == read(json.dumps(document))
    del document["result"]
    assert read(json.dumps(document)) == record
    assert "result" not in document_of(read(ANN_LEADS))


def test_our_record_names_the_forfeit():
    document = document_of(lost_by_ann())
    assert (document["version"], document["result"]) == (1, {"winner": "black", "cause": "time"})
    assert [game["result"] for game in document["games"]] == [
        {"winner": "white", "points": 2},
        {"winner": "black", "points": 1, "forfeit": "time"},
    ]


@pytest.mark.parametrize(
    ("record", "winner", "cause"),
    [
        (read(SHORT), "white", "score"),
        (read(SHORT), "white", "time"),
        (read(ANN_LEADS + BO_WINS), "white", "score"),
        (read(ANN_LEADS.replace("7 point", "0 point") + BO_WINS), "black", "score"),
        (lost_by_ann(), "white", "time"),
        (lost_by_ann(), "white", "score"),
    ],
)
def test_a_result_that_the_games_contradict_is_left_out(record, winner, cause):
    again = read(json.dumps(document_of(record) | {"result": {"winner": winner, "cause": cause}}))
    assert (again, warnings_of(again)[0]) == (record, ("other_result", None, None))


def test_a_game_that_others_follow_is_no_forfeit():
    document = document_of(read(SHORT))
    document["games"][0]["result"]["forfeit"] = "time"
    again = read(json.dumps(document))
    assert (again, warnings_of(again)) == (read(SHORT), [("other_result", 1, None)])


@pytest.mark.parametrize(
    "result", [{"winner": None, "cause": "time"}, {"winner": "black", "cause": "rain"}, {}, "1-0"]
)
def test_a_malformed_result_is_refused(result):
    with pytest.raises(FileError) as error:
        read(json.dumps(document_of(lost_by_ann()) | {"result": result}))
    assert error.value.code == "bad_field"


@pytest.mark.parametrize(
    ("stated", "cause"), [("B+T", "time"), ("B+Time", "time"), ("B+Forfeit", "leaving")]
)
def test_other_programs_sgf_may_give_no_points(stated, cause):
    record = read(f"(;FF[4]GM[6]MI[length:7][ws:2][bs:0]RE[{stated}];B[31qtst])")
    assert (record.result, record.score, record.warnings) == ((BLACK, cause), (2, 1), ())


def test_a_text_match_that_is_won_short_of_its_length_was_given_up():
    record = read(f"{ANN_LEADS}{BO_WINS} and the match")
    assert (record.result, record.score) == ((BLACK, Cause.LEAVING), (2, 1))
    assert warnings_of(record) == [("match_given_up", 2, 13)]
    assert read(ANN_LEADS + BO_WINS).result is None
    assert read(f"{ANN_LEADS}{BO_WINS} and the match".replace("7 point", "0 point")).result is None


def test_a_result_tag_does_not_apply_to_a_file_that_has_lost_its_last_game():
    record = read(write_record(lost_by_ann(), "mat").partition(" Game 2")[0])
    assert record.result is None
    assert [warning.code for warning in record.warnings] == ["other_result", "unfinished"]


def test_a_result_tag_of_another_kind_is_named_as_left_out():
    record = read(f'; [Result "1-0"]{SHORT}')
    assert (record, record.unread[0].values) == (read(SHORT), {"names": "Result"})


def test_opengammon_says_when_a_match_was_resigned():
    assert read(shared("matches/opengammon-01.mat").read_bytes()).result == (BLACK, Cause.LEAVING)


@pytest.mark.parametrize("extension", ["mat", "sgf"])
@pytest.mark.parametrize("moment", MOMENTS)
def test_gnubg_opens_a_forfeited_match(moment, extension, tmp_path):
    record = lost_by_ann(moment)
    # In .sgf, GNU Backgammon counts only the games that were played out, passed or resigned.
    is_counted = moment == "doubled" or (extension == "mat" and moment != "between games")
    assert f"Ann 2, Bo {int(is_counted)}" in in_gnubg(record, extension, tmp_path)


@pytest.mark.parametrize("moment", MOMENTS)
def test_the_leader_who_loses_on_time_is_the_loser_everywhere(moment, command, tmp_path):
    record = lost_by_ann(moment)
    (path := tmp_path / "match.json").write_text(write_record(record, "json"))
    reviews = [GameReview(0, (), 0.05, 0.65) for _ in record.games]
    review = MatchReview("", record, reviews)
    # Only the first game was resigned. A report says so in its heading and in its story.
    for text, mentions in ((command("info", path)[1], 1), ("".join(write_report([review])), 2)):
        assert "Bo won, because Ann ran out of time." in text
        assert ("Bo +1, on time" in text) == (moment != "between games")
        assert text.count("resignation") == mentions
        assert "passed" not in text and "unfinished" not in text
    fields = json.loads(command("info", path, "--json")[1])
    assert (fields["finished"], fields["winner"], fields["cause"]) == (True, "black", "time")
    [match] = read_matches(path)
    assert (match.winner, match.cause, match.warnings) == (1, "time", ())
    assert "pass" not in match.games[-1].turns[-1].calls
    luck = 0.05 * len(reviews)
    results = [(each.result, each.result_without_luck) for each in review.performances]
    assert results == [(0, -luck), (1, 1 + luck)]


def test_one_game_of_a_forfeited_match_has_only_its_own_result(command, tmp_path):
    (path := tmp_path / "match.json").write_text(write_record(lost_by_ann(), "json"))
    for game, result in ((1, None), (2, (BLACK, Cause.TIME))):
        command("convert", path, out := tmp_path / f"{game}.mat", "--game", game)
        assert read(out.read_bytes()).result == result


def test_convert_does_not_overwrite_a_forfeit_with_a_copy_that_lacks_it(command, tmp_path):
    (old := tmp_path / "old.json").write_text(write_record(lost_by_ann(), "json"))
    (new := tmp_path / "new.mat").write_text(ANN_LEADS + BO_WINS)
    assert (command("convert", new, old)[0], read(old.read_bytes())) == (2, lost_by_ann())
