import json
import struct
from xml.etree import ElementTree

import pytest
from records import SHORT, random_record, read

from triktrak.formats.matches import write_record
from triktrak.rules.variants import TRIKTRAK
from triktrak.study.shelf import Shelf

XGID = "XGID=-b---BD-B---eE---c-e----B-:1:-1:-1:65:2:4:0:7:10"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.mat").write_text(SHORT)
    (tmp_path / "empty.mat").write_text("")
    return tmp_path


def test_info_summarises_a_match(command):
    status, out, _ = command("info", "short.mat", "--json")
    summary = {"length": 3, "games": 2, "players": ["Ann", "Bo"], "score": [1, 4], "warnings": []}
    assert status == 0 and json.loads(out).items() >= summary.items()
    assert "Game 1, at 0-0: Ann +1, a double passed" in command("info", "short.mat")[1]


def test_info_gives_the_ids_of_a_position(command):
    assert "GNUbgID: sGfwATDgc/ABMA:AQH3AEAAEAAE" in command("info", XGID)[1]
    found = json.loads(command("info", "short.mat", "--game", 2, "--turn", 1, "--json")[1])
    assert found["xgid"] == "XGID=-b----E-C---eE---c-e----B-:0:0:-1:61:1:0:0:3:10"


def test_convert_follows_the_content_and_the_ending(command, folder):
    for source, out in (("short.mat", "a.SGF"), ("a.SGF", "b.json"), ("b.json", "c.mat")):
        assert command("convert", source, out)[0] == 0
    assert read((folder / "c.mat").read_bytes()) == read(SHORT)
    command("convert", "short.mat", "second.mat", "--game", 2)
    assert read((folder / "second.mat").read_bytes()).games == read(SHORT).games[1:]


def test_a_position_becomes_a_picture(command, folder):
    assert [command("convert", XGID, f"p.{kind}")[0] for kind in ("svg", "png")] == [0, 0]
    circles = ElementTree.parse(folder / "p.svg").findall(".//{*}circle")
    assert sum(circle.get("r") == "18" for circle in circles) == 30
    assert len(circles) == 30 + 6 + 5
    assert struct.unpack_from(">x3s12x2I", (folder / "p.png").read_bytes()) == (b"PNG", 1216, 940)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("info nothing.mat", "nothing.mat: there is no such file"),
        ("info empty.mat --json", "the file is empty"),
        ("info short.mat --game 3", "--game is a whole number from 1 to 2"),
        ("convert short.mat out.pdf", "let it end in mat, txt, sgf, json, svg or png"),
        ("convert short.mat short.mat", "the file that is being read"),
        ("convert short.mat no/out.sgf", "cannot write no/out.sgf"),
        (f"convert {XGID} out.mat", "cannot hold a game that was set up; write .sgf or .json"),
        ("analyse empty.mat --html out.html --json", "the file is empty"),
        ("analyse short.mat --html no/out.html", "cannot write no/out.html"),
        ("analyse short.mat --html short.mat", "the file that is being read"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(command, folder, line, words):
    status, out, errors = command(*line.split())
    assert (status, out) == (2, "") and words in errors
    assert sorted(path.name for path in folder.iterdir()) == ["empty.mat", "short.mat"]
    assert (folder / "short.mat").read_text() == SHORT


def test_analyse_goes_on_past_a_bad_file(command, folder):
    (folder / "ladder.json").write_text(write_record(random_record(3, TRIKTRAK, length=1), "json"))
    status, out, errors = command(
        "analyse", "short.mat", "empty.mat", "ladder.json", "--plies", 0, "--json"
    )
    found = json.loads(out)
    assert (status, errors) == (2, "triktrak: empty.mat: the file is empty\n")
    assert [match["rules"] for match in found["matches"]] == ["backgammon", "triktrak"]
    assert [failure["code"] for failure in found["failures"]] == ["empty_file"]
    ann = found["matches"][0]["players"][0]
    assert ann["name"] == "Ann" and ann["pr"] > 50 and ann["decisions"] >= ann["blunders"] >= 3
    assert all(
        1 <= len(each["why"]) <= 3 for match in found["matches"] for each in match["mistakes"]
    )


def test_analyse_prints_a_summary_and_the_worst_mistakes(command):
    status, out, _ = command("analyse", "short.mat", "short.mat", "--top", 1, "--plies", 1)
    assert status == 0 and out.count("Pass is a blunder") == 2 and "All matches together" in out


def test_the_report_stands_alone_and_names_stay_text(command, folder):
    (folder / "short.mat").write_text(SHORT.replace("Ann", "<script>x</script>"))
    assert command("analyse", "short.mat", "--html", "out.html", "--plies", 0)[0] == 0
    page = (folder / "out.html").read_text()
    assert "<script" not in page and "&lt;script&gt;x" in page and "src=" not in page
    assert page.count('class="mistake"') == page.count('<a href="#m') >= 4


def test_kept_matches_are_stored_once_with_their_reviews(command, archive):
    for _ in range(2):
        assert command("analyse", "short.mat", "--keep", "--plies", 0)[0] == 0
    [match] = Shelf(archive.database)
    assert (match.summary.name, [game.plies for game in match.games]) == ("short.mat", [0, 0])
