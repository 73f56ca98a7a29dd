import io
import zipfile

import pytest
from records import SHORT, read, warnings_of

from triktrak.formats.match_files import read_records
from triktrak.formats.sources import Failure, Finder


@pytest.mark.parametrize(
    "text",
    ["14.08.2024", "8/14/2024", "2024. 8. 14.", "20240814", "14 August 2024", "Aug 14, 2024 19:30"],
)
def test_a_date_is_read_however_it_is_written(text):
    record = read(f"; [EventDate “{text}”]{SHORT}")
    assert (record.details, record.warnings) == ({"date": "2024-08-14"}, ())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("03/04/2024", "could be 2024-03-04 or 2024-04-03"),
        ("14.08.24", "could be 2014-08-24 or 2024-08-14"),
        ("August 2024", "names no day"),
        ("2024.13.01", "names no day"),
    ],
)
def test_a_date_that_names_no_one_day_is_kept_as_text_and_said_so(text, words):
    record = read(f'; [EventDate "{text}"]{SHORT}')
    assert (record.details, words in str(record.warnings[0])) == ({"date": text}, True)


@pytest.mark.parametrize(
    "heading",
    [
        "3-point match, final",
        "Match to 3",
        "Club final: 3 pt match",
        "Game 7\n3 point match\nNot a 5 point match",
    ],
)
def test_the_length_is_read_among_other_words(heading):
    assert (
        read(SHORT.replace("3 point match", heading) + "Take care,\nAnn").games == read(SHORT).games
    )


@pytest.mark.parametrize(
    "sheet",
    [
        "1. 3-1 8/5 6/5\n2. 6-4 24/14\n3. 5-2 13/11* 13/8\n4. 6-6 fan\nDouble\nTake",
        "31 8-5 6-5\n64 24-14\n52 13-11 13-8\n66\ndouble, take",
        "31: 8/5 6/5\n64: 24/14\n52: 13/11* 13/8\n66: pass\nDoubles\nTakes",
        "1) 31 8/5 6/5      64 24/14\n2) 52 13/11* 13/8  66\n3) double          take",
    ],
)
def test_a_score_sheet_is_read_as_it_is_typed(sheet):
    [game] = (record := read(sheet)).games
    assert [*map(str, game.plays)] == ["8/5 6/5", "24/14", "13/11* 13/8", ""]
    assert [said.call for said in game.calls] == ["double", "take"]
    assert [code for code, *_ in warnings_of(record)] == ["no_length", "unfinished"]


def test_a_page_s_number_is_no_roll():
    assert read(SHORT.replace("  3)  Takes", "12\n  3)  Takes")) == read(SHORT)


@pytest.mark.parametrize(("play", "code"), [("13/8", "roll_guessed"), ("13/12", "unknown_roll")])
def test_a_roll_that_its_play_does_not_settle_is_named(play, code):
    assert warnings_of(read(SHORT.replace("53: 8/3 6/3", f"??: {play}")))[0] == (code, 1, 7)


def test_a_beaver_is_legal_unless_the_file_forbids_it():
    text = "0 point match\n1) 31: 8/5 6/5   Doubles => 2\n2) Beavers => 4   Beavers => 8"
    tags = ["", '; [Beaver "Off"]\n', '; [Beaver "On"]\n; [Raccoon "Off"]\n']
    illegal = [
        [code for code, *_ in warnings_of(read(each + text))].count("illegal_call") for each in tags
    ]
    assert illegal == [0, 2, 1]


def test_a_post_about_a_position_is_that_position():
    xgid = "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:0:10"
    [record] = read_records(f"Look ({xgid}).\n52: 13/8 13/11 or\n52: 24/22 13/8?".encode())
    assert record.games[0].situation(0).xgid == xgid


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["cp866", "cp1251", "utf-8"])
def test_the_names_in_a_zip_are_read_in_their_own_encoding(encoding):
    name = "Финал турнира/Иван и Ольга.mat"
    stand_in = b"x" * len(name.encode(encoding))
    data = zipped({stand_in.decode(): SHORT}).replace(stand_in, name.encode(encoding))
    assert [found.name for found in Finder().in_stream("z", io.BytesIO(data))] == [f"z/{name}"]


@pytest.mark.parametrize(
    "members",
    [
        {"long.mat": SHORT * 900},
        {"junk.mat": SHORT + "x\n" * 4_000_000},
        {"nested.zip": zipped({f"{number}.mat": SHORT * 40 for number in range(400)})},
    ],
)
def test_a_small_zip_can_cause_only_a_little_work(members):
    data = zipped(members)
    finds = list(Finder(is_bounded=True).in_stream("z", io.BytesIO(data)))
    assert {find.error.code for find in finds if isinstance(find, Failure)} == {
        "packed_too_tightly"
    }
    turns = sum(
        g.actions for find in finds if not isinstance(find, Failure) for g in find.record.games
    )
    assert turns <= 5000 + len(data)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Game 2", "Game 2 (after the break)"),
        ("Game ", "Game #"),
        ("3 point match", '; [Match Length "3"]'),
        ("53: 8/3", "?: 8/3"),
        ("\n", "\n| "),
    ],
)
def test_headings_and_marks_are_read_as_they_are_typed(old, new):
    assert read(SHORT.replace(old, new)) == read(SHORT)


@pytest.mark.parametrize(("result", "score"), [("2-0", (2, 0)), ("0-1", (0, 1)), ("0-0", (0, 0))])
def test_an_sgf_in_an_e_mail_gives_its_result(result, score):
    assert read(f"Here:\n> (;GM[6]RE[{result}]\n> ;W[31hefe]\n> ;B[42qusu])").score == score
