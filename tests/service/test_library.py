"""Notes and collections, through the API's endpoints."""

import io
import re
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest
from fakes import settled
from harness.serving import ServerProcess
from records import SHORT, read

from triktrak import Position, Roll, TriktrakError
from triktrak.api import library as api
from triktrak.api import matches, search
from triktrak.api.drills import DrillAnswer
from triktrak.api.requests import PositionQuery
from triktrak.formats.collection_file import Note, read_collection, write_collection
from triktrak.formats.corrections import with_comment
from triktrak.formats.match_files import write_record
from triktrak.rules.record import Comment
from triktrak.rules.situation import Situation
from triktrak.rules.variants import RULESETS
from triktrak.service import limits
from triktrak.service.core import Caller
from triktrak.store import library as stored
from triktrak.store.backup import BackupRepository
from triktrak.store.library import LibraryRepository
from triktrak.store.sqlite import SqliteFile

START = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:0:10"
IN_THE_MATCH = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10"


async def imported(caller, content=SHORT):
    key = matches.import_matches(caller, content.encode()).matches[0].id
    await settled(caller)
    return key


def collect(caller, *ids, name="Mine"):
    for each in ids:
        made = api.create_collection(caller, api.NewCollection(name=name, position={"id": each}))
    return made.id


def listed(caller, key):
    return [each.position.xgid for each in api.read_collection(caller, key).items]


def test_each_comment_of_a_file_belongs_to_its_own_decision(run):
    async def scenario(caller):
        record = read(SHORT)
        for action, text in enumerate(["game", "61", "65", "double", "take", "55"]):
            record = with_comment(record, 2, Comment(action, text))
        key = await imported(caller, write_record(record, "sgf"))
        review = matches.read_review(caller, key, 2)
        said = {
            review.comments.get(action): each.position.roll or each.choices[each.made].name
            for action, each in zip(review.actions, review.decisions, strict=True)
            if action in review.comments
        }
        assert said == {
            "61": (6, 1),
            "65": (6, 5),
            "double": "double",
            "take": "take",
            "55": (5, 5),
        }

    run(scenario)


@pytest.mark.both_databases
def test_nothing_is_lost_to_an_import_an_analysis_a_deletion_or_a_backup(run, tmp_path):
    async def scenario(caller):
        match = await imported(caller)
        note = api.NewNote(id=IN_THE_MATCH, text="Make the point.", tags=["#Opening, five point"])
        api.write_note(caller, note)
        key = collect(caller, START.format(42), IN_THE_MATCH)
        first = (await api.read_collection_drill(caller, key)).card.id
        moves = [{"source": 8, "die": 4}, {"source": 6, "die": 2}]
        await api.answer_position(caller, key, first, DrillAnswer(moves=moves))

        def kept(database):
            library = LibraryRepository(database)
            [(_, items)] = [library.load(each.id) for each in library.collections()]
            return items, library.notes([each.id for each in items])

        def tagged():
            found = search.find_decisions(caller, search.DecisionQuery(tag=["Five Point"]))
            return [(each.game, each.index, each.note) for each in found]

        database = caller.service.store.database
        before = kept(database)
        assert before[0][0].due and tagged() == [(1, 0, "Make the point.")]
        await imported(caller, write_record(read(SHORT), "sgf"))
        matches.review_again(caller, match)
        await settled(caller)
        assert kept(database) == before and tagged() == [(1, 0, "Make the point.")]
        matches.delete_match(caller, match)
        await imported(caller)
        assert kept(database) == before and tagged() == [(1, 0, "Make the point.")]

        def move(source, target):
            BackupRepository(source).back_up(file := io.BytesIO(), {})
            for _ in range(2):
                BackupRepository(target).restore(io.BytesIO(file.getvalue()))

        with closing(SqliteFile(tmp_path / "other.sqlite")) as other:
            move(database, other)
            assert kept(other) == before
            more = [(Situation.read(START.format(65), "tavla"), Note())]
            LibraryRepository(other).add(key, more)
            LibraryRepository(other).set_note(note.situation(), Note("Always.", ("easy",)))
            move(other, database)
        items, notes = kept(database)
        assert items[:2] == before[0] and items[2].situation == more[0][0]
        assert [*notes.values()] == [
            ("Make the point.\nAlways.", ("opening", "five point", "easy"))
        ]

    run(scenario)


@pytest.mark.soak
def test_what_was_answered_survives_a_kill():
    with ServerProcess("serve", "--port", 0) as server:
        body = {"name": "Mine", "position": {"id": IN_THE_MATCH, "text": "Kept.", "tags": ["a"]}}
        key = server.http.post("/api/collections", json=body).json()["id"]
        server.process.kill()
    with ServerProcess("serve", "--port", 0) as server:
        [item] = server.http.get(f"/api/collections/{key}").json()["items"]
    assert (item["position"]["xgid"], item["note"], item["tags"]) == (IN_THE_MATCH, "Kept.", ["a"])


def test_a_collection_is_ordered_and_drilled_on_the_schedule(run):
    async def scenario(caller):
        ids = [START.format(dice) for dice in ("31", "00", "D")] + ["4HPwATDgc/ABMA --no-cube"]
        key = collect(caller, *ids, ids[0])
        items = api.read_collection(caller, key).items
        assert [each.subject for each in items] == ["play", "double", "answer", None]
        api.move_position(caller, key, items[2].id, api.Placing(place=0))
        api.remove_position(caller, key, items[0].id)
        assert listed(caller, key)[:2] == [ids[2], ids[1]]

        dues = []
        for left, course in ((2, "pass"), (1, "roll")):
            drill = await api.read_collection_drill(caller, key)
            assert (drill.total, drill.due) == (2, left)
            marked = await api.answer_position(
                caller, key, drill.card.id, DrillAnswer(course=course)
            )
            dues.append((marked.due - caller.service.clock.now()).total_seconds())
        assert dues[0] == 600 and dues[1] >= 86400
        assert (await api.read_collection_drill(caller, key)).card is None
        caller.service.clock.seconds += 600
        assert (await api.read_collection_drill(caller, key)).card.id == items[2].id

    run(scenario)


def test_each_answer_is_printed_behind_its_position_and_anki_has_the_notes(run, tmp_path):
    async def scenario(caller):
        await imported(caller)
        everything = api.NewCollection(name="<b>All", search={}, limit=7)
        key = api.create_collection(caller, everything).id
        note = api.NewNote(id=listed(caller, key)[0], text="<i>Why", tags=["two words"])
        api.write_note(caller, note)
        sheet = (await api.write_collection(caller, key, "html")).content.decode()
        sides = [
            [(re.findall(r"<h2>(\d)", cell) or "-")[0] for cell in side.split("<article>")[1:]]
            for side in sheet.split("<section")[1:]
        ]
        assert [*map("".join, sides)] == ["123456", "214365", "7-----", "-7----"]
        assert "<b>All" not in sheet and "&lt;i&gt;Why" in sheet.split("<section")[2]
        deck = (await api.write_collection(caller, key, "apkg")).content
        zipfile.ZipFile(io.BytesIO(deck)).extractall(tmp_path)
        with closing(sqlite3.connect(tmp_path / "collection.anki2")) as cards:
            notes = cards.execute("SELECT tags, flds FROM notes ORDER BY id").fetchall()
        _, front, back = notes[0][1].split("\x1f")
        assert (len(notes), notes[0][0].strip()) == (7, "two_words")
        assert "<svg" in front and "Why" not in front and "&lt;i&gt;Why" in back

        text = (await api.write_collection(caller, key, "txt")).content
        friend = Caller(caller.service, "bo", "bo")
        theirs = api.read_collection(friend, api.import_collection(friend, text).id)
        assert theirs.id != key
        assert theirs.model_copy(update={"id": key}) == api.read_collection(caller, key)

    run(scenario)


def test_a_file_of_any_game_is_read_back_and_so_is_a_plain_list():
    note = Note(f"# Not a name\n\n> {IN_THE_MATCH} --rules fevga\nTags: none", ("β", "a b"))
    games = [name for name, rules in RULESETS.items() if not rules.rotation] + ["tavla+1-2-3"]
    entries = [(Situation(Position.start(game), Roll(2, 1)), note) for game in games]
    found = read_collection(write_collection("Ω", entries), 50)
    assert found[0] == "Ω" and [(s.as_arguments, n) for s, n in found[1]] == [
        (s.as_arguments, n) for s, n in entries
    ]
    name, plain = read_collection(f"See {IN_THE_MATCH}\r\nand {START.format(42)}.", 50)
    assert (name, [each.xgid for each, _ in plain]) == ("", [IN_THE_MATCH, START.format(42)])


def test_limits_and_other_players(run, monkeypatch):
    async def scenario(caller):
        def refused(work, *arguments):
            with pytest.raises(TriktrakError) as raised:
                work(*arguments)
            return raised.value.code

        monkeypatch.setattr(stored, "MOST_POSITIONS", 2)
        monkeypatch.setattr(stored, "MOST_COLLECTIONS", 1)
        key, query = collect(caller, IN_THE_MATCH), PositionQuery(id=IN_THE_MATCH)
        file = f"# Mine\n{START.format(21)}\n{START.format(41)}".encode()
        assert refused(api.import_collection, caller, file) == "collection_full"
        assert listed(caller, key) == [IN_THE_MATCH]
        assert refused(api.import_collection, caller, b"\xff\x00 nothing") == "no_positions"
        for name, code in ((" ", "unnamed_collection"), ("More", "too_many_collections")):
            assert refused(api.create_collection, caller, api.NewCollection(name=name)) == code
        note = api.NewNote(id=IN_THE_MATCH, text="x" * 4001)
        assert refused(api.write_note, caller, note) == "long_note"

        note.text = "x" * 300
        api.write_note(caller, note)
        other = replace(caller, owner="bo", charge=lambda size: None)
        assert api.read_note(other, query).model_dump(exclude={"id"}) == {
            "text": "",
            "tags": [],
            "collections": [],
        }
        assert refused(api.delete_collection, other, key) == "no_such_collection"
        monkeypatch.setattr(limits, "STORED_MATCHES", 900)
        api.write_note(other, note)
        note.id = START.format(21)
        assert refused(api.write_note, other, note) == "player_stores_too_much"

    run(scenario)
