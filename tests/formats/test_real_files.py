import re
import unicodedata
from dataclasses import replace

import pytest
from harness.needs import shared
from records import read, real_files

from triktrak.formats.text import decode

TWINS = [
    ("gnubg-01.mat", "gnubg-01.sgf", "xg-01.xg"),
    ("xgmat-01.mat", "xgtext-01.txt", "gnubg-02.sgf", "xg-02.xg"),
    ("xgtext-02.txt", "xg-06.xg"),
]
RESAVINGS = {
    "UTF-16 with CR": lambda text: text.replace("\n", "\r").encode("utf-16"),
    "quoted": lambda text: re.sub("(?m)^", "> ", text),
    "Windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode("utf-8-sig"),
    "tabs": lambda text: text.replace(" " * 4, "\t"),
    "wider": lambda text: re.sub("(?m)$", " ", text.replace(" ", "  ")),
    "unbreakable": lambda text: text.replace(" ", "\u00a0"),
    "capitals": str.upper,
    "small letters": str.lower,
}
TEXT_FILES = [row for row in real_files() if not row.id.endswith(".xg")]


def real(name):
    return shared(f"matches/{name}").read_bytes()


@pytest.mark.parametrize("row", real_files())
def test_the_summary_is_as_expected(row):
    record = read(real(row["file"]))
    left, right = record.score
    # The table has the length as written, and Galaxy writes a game for money as a match to 16.
    is_money = (row["length"], row["games"]) == ("16", "1") and row["file"].startswith("galaxy")
    assert record.length == (0 if is_money else int(row["length"]))
    assert len(record.games) == int(row["games"])
    assert ("left" if left > right else "right") == row["leader"]
    assert row["score"] in ("", f"{left}-{right}")
    warned = {warning.game for warning in record.warnings}
    assert warned >= set(map(int, re.findall(r"\bg(\d+) ", row["quirks"])))
    assert not any("later plays" in str(warning) for warning in record.warnings)


@pytest.mark.parametrize("names", TWINS, ids=lambda names: names[0])
def test_twins_give_the_same_games(names):
    first, *others = (read(real(name)) for name in names)
    assert [(each.players, each.games) for each in others] == [(first.players, first.games)] * len(
        others
    )


def check_resaved(row, names):
    text = decode(real(row["file"]))
    record = read(text)
    plain = [replace(game, comments=()) for game in record.games]
    for name in names:
        again = read(RESAVINGS[name](text))
        assert [replace(game, comments=()) for game in again.games] == plain, name
        assert [each.code for each in again.warnings] == [each.code for each in record.warnings]
        assert str(again.players).lower() == str(record.players).lower()


@pytest.mark.parametrize("row", TEXT_FILES[::3])
def test_a_file_reads_the_same_when_saved_again(row):
    first = len(row.get("quirks", "")) % 3
    check_resaved(row, list(RESAVINGS)[first::3])


@pytest.mark.soak
@pytest.mark.parametrize("row", TEXT_FILES)
def test_every_file_reads_the_same_however_it_is_saved(row):
    check_resaved(row, RESAVINGS)
