import io
import json
import random
import re
import zipfile

import pytest
from records import SHORT, random_record, read, xg_content, xg_file

from triktrak import FileError, TriktrakError
from triktrak.formats import limits
from triktrak.formats.match_files import formats_for, read_records, write_record
from triktrak.formats.sources import Finder, Found
from triktrak.language import LANGUAGES, speaking

RECORD = read(SHORT)
SGF, JSON = (write_record(RECORD, extension) for extension in ("sgf", "json"))
XG = xg_file(xg_content(RECORD))


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def summary(finds):
    return {find.name: "match" if isinstance(find, Found) else find.error.code for find in finds}


def found_in(content):
    return summary(Finder().in_stream("z", io.BytesIO(content)))


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "empty_file"),
        ("\ufeff \r\n", "empty_file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary_file"),
        ("Dear Ann,\nsee you at the club.", "foreign_match_file"),
        ('{"name": "package"}', "foreign_match_file"),
        ("(;GM[1]FF[4]SZ[19];B[pd])", "other_game"),
        (SHORT[:60], "no_plays"),
        (SGF[:10], "cut_short"),
        (SGF.replace("31", "39"), "bad_sgf_move"),
        (JSON[:300], "bad_json"),
        (JSON.replace('"length": 3', '"length": "3"'), "bad_field"),
        (XG[:-50], "damaged_xg"),
        (XG[:8300] + b"?" + XG[8301:], "damaged_xg"),
        ('; [Variation "Acey-deucey"]\n' + SHORT, "unknown_variation"),
        (SHORT.replace("3 point", "9999 point"), "bad_length"),
        ("(;GM[6]" + "(" * 101, "nested_too_deeply"),
        ('{"a":' * 100_000, "nested_too_deeply"),
        (" Game 1\n" * 2001, "too_many_games"),
        (" Game 1\n" + "1) 21: 8/5  21: 8/5\n" * 1001, "too_many_turns"),
        (xg_file(b"", stated_size=1 << 30), "unpacks_too_large"),
    ],
    ids=lambda value: value if len(value) < 20 and isinstance(value, str) else "",
)
def test_the_cause_is_named(content, code):
    with pytest.raises(FileError) as caught:
        read(content)
    assert caught.value.code == code
    for language in LANGUAGES:
        with speaking(language):
            assert "{" not in str(caught.value)


def test_a_file_that_is_cut_short_keeps_its_games_and_says_so():
    sgf, text = read(SGF[:-30]), read(SHORT[:-75])
    assert sgf.games[0] == text.games[0] == RECORD.games[0]
    assert all("cut short" in str(record.warnings[-1]) for record in (sgf, text))


def test_a_file_past_the_limit_is_not_read_to_its_end():
    stream = io.BytesIO(b" " * (limits.LARGEST_FILE + 100))
    assert summary(Finder().in_stream("z", stream)) == {"z": "match_file_too_large"}
    assert len(stream.read()) > 50


def test_one_bad_file_stops_neither_a_folder_nor_a_zip(tmp_path):
    files = {
        "a.xg": XG[:99],
        "b.doc": SHORT.encode(),
        "in/c": XG,
        "notes": b"Hello",
        ".hidden": b"",
    }
    for name, content in (files | {"z.zip": zipped(files | {"__MACOSX/._c": b"\0"})}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    kinds = {"a.xg": "damaged_xg", "b.doc": "match", "in/c": "match", "notes": "foreign_match_file"}
    assert summary(Finder().in_path(tmp_path)) == {
        f"{tmp_path}/{within}{name}": kind
        for name, kind in kinds.items()
        for within in ("", "z.zip/")
    }


def test_zips_are_bounded(monkeypatch):
    nested = SHORT
    for _ in range(3):
        nested = zipped({"z": nested})
    assert found_in(nested) == {"z/z/z/z": "match"}
    assert found_in(zipped({"z": nested})) == {"z/z/z/z": "zips_too_deep"}
    assert found_in(nested[:-9]) == {"z": "damaged_zip"}
    assert found_in(zipped({})) == {"z": "no_matches_inside"}
    assert found_in(zipped({"a": SHORT}, zipfile.ZIP_BZIP2)) == {"z/a": "unusual_zip"}
    monkeypatch.setattr("triktrak.formats.sources.LARGEST_UNPACKED", 1 << 20)
    assert found_in(zipped({"a": SHORT, "b": " " * (1 << 20)})) == {"z": "unpacks_too_large"}


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 6])):
        at, size = rng.randrange(len(data) + 1), rng.choice([1, 1, 2, 9, 60])
        source = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, size])] = rng.choice(
            [b"", rng.randbytes(size), data[source : source + size], b"%d" % rng.getrandbits(size)]
        )
    return bytes(data)


def with_a_changed_field(content, rng):
    content = bytearray(content)
    for _ in range(rng.choice([1, 3])):
        at = 2560 * rng.randrange(len(content) // 2560) + rng.choice([*range(8, 140), 552, 2308])
        content[at] = rng.choice([0, 1, 2, 3, 127, 128, 255])
    return xg_file(bytes(content))


def with_a_changed_value(text, rng):
    start, end = rng.choice([found.span(1) for found in re.finditer(r': ("[^"]*"|\w+)', text)])
    value = rng.choice([None, -1, 0, 3, 10**30, 1.5, "", "pass", "black", [], {}, True, "\ud800"])
    return (text[:start] + json.dumps(value) + text[end:]).encode()


def fuzz(rounds):
    rng, read_whole = random.Random(1), 0
    from_setup = read("XGID=-b---BD-B---eE---c-e----B-:1:-1:-1:65:2:4:0:7:10")
    for record in (RECORD, from_setup, random_record(7, length=1)):
        texts = {extension: write_record(record, extension) for extension in formats_for(record)}
        content = xg_content(record)
        for _ in range(rounds):
            files = [mutated(text.encode(), rng) for text in texts.values()]
            files += [with_a_changed_field(content, rng), with_a_changed_value(texts["json"], rng)]
            list(Finder().in_stream("z", io.BytesIO(mutated(zipped({"a": SGF}), rng))))
            for data in files:
                try:
                    found = read_records(data)
                except TriktrakError as error:
                    assert str(error)
                    continue
                for each in found:
                    read_whole += 1
                    assert all(map(str, each.warnings))
                    again = read(write_record(each, "json"))
                    assert [g.plays for g in again.games if g.plays] == [
                        g.plays for g in each.games if g.plays
                    ]
    assert read_whole > rounds


def test_a_file_whose_every_entry_is_passed_over_holds_no_plays():
    with pytest.raises(TriktrakError, match="holds no plays"):
        read("(;FF[4]GM[6];B[take])")


def test_nothing_but_our_own_errors_comes_out_of_a_reader():
    fuzz(60)


@pytest.mark.soak
def test_nor_after_long_fuzzing():
    fuzz(5000)
