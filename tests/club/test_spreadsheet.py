import csv
import random
import re
from datetime import date

import pytest

from triktrak import TriktrakError
from triktrak.club import spreadsheet
from triktrak.club.spreadsheet import Line, read_results, write_results
from triktrak.language import LANGUAGES, catalogue, speaking
from triktrak.rules.variants import RULESETS

TOP = "date,winner,loser,length\n"
DAY = date(2024, 3, 5)


def read(text, **options):
    return read_results(text.encode(), **options)


def days(*texts, top=TOP, **options):
    rows = "".join(f'"{text}",Ann,Bob,7\n' for text in texts)
    return [line.day for line in read(top + rows, **options)]


def refusal(text, **options):
    with pytest.raises(TriktrakError) as caught:
        read(text, **options)
    return caught.value


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (TOP + "2024-03-05,Ann Lee,Bob,7", 2),
        ("Notes;LENGTH;Loser;Winner;Date\r\nclose, long;7,0;Bob;Ann Lee;2024-03-05\r\n;;;;\r\n", 2),
        ("Our club, 2024\n\ndate\twinner\tloser\tlength\n\n2024-03-05\tAnn Lee\tBob\t7 pt\n", 5),
        ("\ufeffsep=;\ndate;winner;loser;length\n2024-03-05;Ann Lee;Bob;7.0\n", 2),
        (' Date , Winner: ,Loser,Length (pts)\n2024-03-05 , "Ann\xa0 Lee" ,\xa0Bob, 7\n', 2),
        (f'{TOP[:-1]},notes\n,,,,"two\nlines"\n{TOP[:-1]},notes\n2024-03-05,Ann Lee,Bob,7\n', 4),
        (TOP + "2024-03-05,Ann Lee,Bob,7\nTotal:,,,7", 2),
        ("game,date,winner,loser,points,length\n1,2024-03-05,Ann Lee,Bob,3,7\n", 2),
        ("Dátum;Győztes;Vesztes;Hossz\n2024. 03. 05.;Ann Lee;Bob;7 pont\n", 2),
        ("Дата;Победитель;Проигравший;Длина\n05.03.2024;Ann Lee;Bob;до 7\n", 2),
        ("TARİH;KAZANAN;KAYBEDEN;UZUNLUK\n5.03.2024;Ann Lee;Bob;7 sayı\n", 2),
        ("ΗΜΕΡΟΜΗΝΙΑ;ΝΙΚΗΤΗΣ;ΗΤΤΗΜΕΝΟΣ;ΜΗΚΟΣ\n5 Μαρτίου 2024;Ann Lee;Bob;7 πόντοι\n", 2),
    ],
)
def test_a_table_is_found_however_it_was_saved(text, row):
    assert read(text) == [Line(DAY, "Ann Lee", "Bob", 7, "backgammon", row)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251", "koi8-r"])
def test_the_encoding_is_guessed_or_given(encoding):
    text = "Дата;Победитель;Проигравший;Длина\n05.03.2024;Алексей Петров;Мария Иванова;7\n"
    for given in (None, encoding):
        assert read_results(text.encode(encoding), encoding=given)[0].winner == "Алексей Петров"


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-05",
        "2024-03-05T23:30:00+02:00",
        "2024/3/5 7:30 PM",
        "20240305",
        "2024. 03. 05.",
        "24.03.05.",
        "5.3.24",
        "05.03.2024 19:30",
        "05.03.2024 г.",
        "45356",
        "45356,8125",
        "5-Mar-24",
        "March 5, 2024",
        "5th March 2024",
        "Tuesday, March 5, 2024",
        "2024. március 5., kedd",
        "2024. márc. 5.",
        "5 марта 2024 г.",
        "05.мар.24",
        "5 Mart 2024 Salı",
        "Τρίτη, 5 Μαρτίου 2024",
    ],
)
def test_a_date_in_any_spelling(text):
    assert days(text) == [DAY]


def test_the_rows_settle_the_order_of_day_and_month_for_the_whole_file():
    assert days("5/3/24", "2024-01-02", "13/3/99") == [DAY, date(2024, 1, 2), date(1999, 3, 13)]
    assert (
        days("3/5/2024", "3/13/2024") == days("3.5.2024", "3.13.2024") == [DAY, date(2024, 3, 13)]
    )
    assert days("3/3/2024") == [date(2024, 3, 3)]
    assert days("5/3/2024", dates="dmy") == days("3/5/2024", dates="mdy") == [DAY]


@pytest.mark.parametrize(
    ("texts", "code", "words"),
    [
        (["1/1/2024", "5/3/2024"], "ambiguous_dates", "row 3 .* 2024-03-05 or 2024-05-03.* dmy"),
        (["24-03-05"], "ambiguous_dates", "2005-03-24 or 2024-03-05"),
        (["13/3/2024", "3/14/2024"], "mixed_dates", "row 2 .* row 3"),
    ],
)
def test_an_order_is_never_guessed(texts, code, words):
    with pytest.raises(TriktrakError, match=words) as caught:
        days(*texts)
    assert caught.value.code == code


def test_a_hungarian_file_may_have_a_short_year_first():
    with pytest.raises(TriktrakError, match="2005-03-24 or 2024-03-05"):
        days("24.03.05", top="dátum,győztes,vesztes,hossz\n")


def test_a_game_by_any_of_its_names():
    names = {catalogue(each)[f"rules.{name}"]: name for each in LANGUAGES for name in RULESETS}
    names |= {"LONG_NARDY": "long-nardy", "Shesh besh": "tavla", "": "fevga"}
    rows = "".join(f"2024-03-05,Ann,Bob,7,{name}\n" for name in names)
    lines = read(f"{TOP[:-1]},Game\n{rows}", rules="fevga")
    assert [line.rules for line in lines] == list(names.values())


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2024-02-30,Ann,Bob,7,", "'2024-02-30' is not a date"),
        ("March 2024,Ann,Bob,7,", "is not a date"),
        ("2024,Ann,Bob,7,", "is not a date"),
        (",Ann,Bob,7,", "under date is empty"),
        ("2024-03-05,Ann", "under loser is empty"),
        ("2024-03-05,Ann,ANN,7,", "both the winner and the loser"),
        ("2024-03-05,Ann,#REF!,7,", "error of a formula"),
        (f"2024-03-05,Ann,{'b' * 41},7,", "at most 40 characters"),
        ("2024-03-05,Ann,B\x07ob,7,", "control characters"),
        ("2024-03-05,Ann,Bob,7.5,", "'7.5' is not a whole number"),
        ("2024-03-05,Ann,Bob,7-3,", "is not a whole number"),
        ("2024-03-05,Ann,Bob,0,", "from 1 to 200"),
        ("2024-03-05,Ann,Bob,7,chess", "'chess' is not a game"),
        ("2024-03-05,Lee, Ann,Bob,7,tavla", "more cells than headings"),
        ('2024-03-05,Ann,Bob,7,"tavla', "quotation mark"),
    ],
)
def test_a_bad_row_refuses_the_file_and_is_named(row, cause):
    error = refusal(f"{TOP[:-1]},rules\n2024-03-05,Ann,Bob,7,tavla\n{row}\n")
    assert re.search(f"row 3.*{cause}", str(error))


def test_several_bad_rows_are_named_in_the_readers_language():
    error = refusal(TOP + "2024-03-05,Ann,Bob,x\n" * 8)
    assert re.findall(r"row (\d)", str(error)) == list("23456")
    assert str(error).endswith("other bad rows: 3")
    with speaking("ru"):
        assert "строка 2: длина 'x'" in str(error)


def test_stray_quotes_swallow_no_rows():
    rows = '2024-03-05,Ann,Bob,7,"oops\n2024-03-05,Ann,Bob,7,\n2024-03-05,Ann,Bob,7,"again\n'
    assert refusal(f"{TOP[:-1]},notes\n{rows}").code == "open_quote"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no row of headings"),
        ("2024-03-05,Ann,Bob,7\n", "no row of headings"),
        ("Results\ndate,winner,score\n", "row 2 have no column named loser or length"),
        ("date,winner,loser,length,Winner\n", "two columns named 'winner'"),
        ("PK\x03\x04...", "save it as CSV"),
    ],
)
def test_a_file_that_is_no_such_table(text, words):
    assert words in str(refusal(text))


def test_the_limits(monkeypatch):
    assert "16 MB" in str(refusal(" " * (spreadsheet.LARGEST_SPREADSHEET + 1)))
    monkeypatch.setattr(spreadsheet, "MOST_ROWS", 3)
    assert len(days(*["2024-03-05"] * 3)) == 3
    assert refusal(TOP + "2024-03-05,Ann,Bob,7\n" * 4).code == "too_many_rows"


def written(names):
    return [Line(DAY, name, "Zed", 7, "tavla", row) for row, name in enumerate(names, 2)]


def test_names_stay_text_and_plain_ones_stay_as_they_are():
    marked = ["=1+1", "+36", "-Ann", "@home", "007", "1/2", "1e5", "Mar 5", "TRUE", "#N/A", "'007"]
    plain = ["Ann", "O'Neil", "'t Hart", "Player 2", "May", "Lee, Ann", 'Bob "Ace"', "Şule"]
    content = write_results(written(marked + plain))
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
    assert [row["winner"] for row in rows] == [f"'{name}" for name in marked] + plain
    assert read_results(content) == written(marked + plain)


@pytest.mark.parametrize("language", ["en", "hu"])
def test_any_name_is_read_back_and_no_formula_begins_after_either_separator(language):
    chance, pieces = random.Random(1), [*"'\"=+-@,;| 7é\\#!", "Mar", "sep="]
    texts = ("".join(chance.choices(pieces, k=chance.randint(1, 6))) for _ in range(3000))
    lines = written(" ".join(text.split()) for text in texts if text.strip())
    with speaking(language):
        content = write_results(lines)
    assert read_results(content) == lines
    assert not re.search(r'[,;][ "]*[-=+@]', content.decode())
    assert read_results(write_results([])) == []
