import json
import struct
from xml.etree import ElementTree

import pytest
from records import SHORT, random_record, read

from triktrak.formats.match_files import write_record
from triktrak.rules.variants import TRIKTRAK
from triktrak.store.matches import MatchRepository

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
    assert struct.unpack_from(">x3s12x2I", (folder / "p.png").read_bytes()) == (b"PNG", 1216, 1024)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("info nothing.mat", "nothing.mat: there is no such file"),
        ("info empty.mat --json", "the file is empty"),
        ("info short.mat --game 3", "--game is a whole number from 1 to 2"),
        ("convert short.mat out.pdf", "the name must end in mat, txt, sgf, json, svg or png"),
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
    status, out, _ = command("analyse", "short.mat", "--top", 1, "--plies", 1)
    assert (status, out.count("is a blunder"), out.count("Pass is a blunder")) == (0, 1, 1)
    assert "All matches together" not in out


def test_the_report_can_be_written_in_a_friends_language(command, folder):
    command("analyse", "short.mat", "--html", "out.html", "--plies", 0, "--language", "ru")
    assert "грубая ошибка" in (folder / "out.html").read_text("utf-8")


def test_the_report_stands_alone_and_names_stay_text(command, folder):
    (folder / "short.mat").write_text(SHORT.replace("Ann", "<script>x</script>"))
    assert command("analyse", "short.mat", "--html", "out.html", "--plies", 0)[0] == 0
    page = (folder / "out.html").read_text()
    assert "<script" not in page and "&lt;script&gt;x" in page and "src=" not in page
    assert page.count('class="mistake"') == page.count('<a href="#m') >= 4


def test_kept_matches_are_stored_once_with_their_reviews(command, repository):
    for _ in range(2):
        assert command("analyse", "short.mat", "--keep", "--plies", 0)[0] == 0
    [match] = MatchRepository(repository.database)
    assert (match.summary.name, [game.plies for game in match.games]) == ("short.mat", [0, 0])


def test_a_folder_is_converted_and_nothing_in_it_is_overwritten(command, folder):
    (club := folder / "club").mkdir()
    (club / "final.txt").write_text(SHORT)
    (club / "final.sgf").write_text("a note of mine")
    (club / "ladder.json").write_text(write_record(random_record(1, TRIKTRAK), "json"))
    for _ in range(2):
        status, _, err = command("convert", "club", "sgf", "--into", "club")
        assert status == 2 and "ladder.json" in err
        assert sorted(each.name for each in club.glob("*.sgf")) == ["final-2.sgf", "final.sgf"]
    assert (club / "final.sgf").read_text() == "a note of mine"
    assert read((club / "final-2.sgf").read_bytes()).games == read(SHORT).games
    assert "only the ending" in command("convert", "club", "all.sgf", "--into", "out")[2]


def test_totals_count_a_match_once_and_join_a_players_names(command, folder):
    command("convert", "short.mat", "twin.sgf")
    (folder / "other.mat").write_text(SHORT.replace("Ann", "ANNA K").replace("Bo", "Cy"))
    line = ("analyse", "short.mat", "twin.sgf", "other.mat", "--plies", 0)
    names = ("--player", "Ann", "--player", "Anna K")
    _, out, err = command(*line, *names, "--json")
    found = json.loads(out)
    assert "twin.sgf: This is the same match as short.mat" in err
    assert {each["name"]: each["matches"] for each in found["totals"]} == {
        "Ann": 2,
        "Bo": 1,
        "Cy": 1,
    }
    total, alone = found["totals"][0], found["matches"][0]["players"][0]
    assert total["decisions"] == 2 * alone["decisions"]
    assert sum(kind["share"] for kind in total["kinds"]) == pytest.approx(alone["pr"])

    out = command(*line, *names, "--html", "report.html")[1]
    for text in (out, (folder / "report.html").read_text()):
        totals = text.partition("All matches together")[2]
        assert all(words in totals for words in ("Cube decisions", "other.mat", "is a blunder"))
    assert "was played by Zed" in command(*line, "--player", "Zed")[2]


def test_a_position_has_no_decisions_and_points_to_hint(command):
    cash = "XGID=aBBBBB------cBA-b-Bccc----:1:1:1:53:2:2:0:7:10"
    assert f"triktrak hint {cash}" in command("analyse", cash, "--plies", 0)[1]
    [match] = json.loads(command("analyse", cash, "--plies", 0, "--json")[1])["matches"]
    assert (match["mistakes"], match["players"][0]["decisions"]) == ([], 0)


def test_hint_keeps_the_colours_of_an_id(command):
    out = command("hint", XGID.replace(":2:4:", ":2:6:"), "--plies", 0)[1]
    assert "White 2, Black 6, to 7. The Crawford game is over. Black owns" in out
    assert "Black to play 6-5" in out


@pytest.mark.parametrize(("games", "is_in_doubt"), [(1, True), (36, False)])
def test_a_rollout_says_when_its_cube_action_is_in_doubt(command, games, is_in_doubt):
    race = "XGID=-BBBBBB--------------bbbb-:0:0:1:00:0:0:0:0:10"
    out = command("rollout", race, "--games", games, "--seed", 1)[1]
    assert ("too close to call" in out) == is_in_doubt
