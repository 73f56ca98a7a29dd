"""The files that the pages give: backups, pictures, records, reports and decks."""

import json
import struct
import zipfile

import pytest
from harness.browsing import PHONE
from playwright.sync_api import expect
from records import SHORT, read


def download(visitor, label):
    with visitor.page.expect_download() as started:
        visitor.button(label).click()
    return started.value.path()


def restore(visitor, content):
    file = {"name": "games.triktrak", "mimeType": "application/octet-stream", "buffer": content}
    visitor.page.get_by_label("Restore").set_input_files(file)


def kept(visitor, name):
    return json.loads(visitor.page.evaluate(f"localStorage['triktrak.{name}']"))


def test_a_backup_brings_games_lessons_and_seals_to_another_browser(visit):
    first = visit("/", settings={"lessonsDone": ["blocks"], "felt": "green", "theme": "light"})
    first.button("Play triktrak").click()
    first.page.locator(".dice-button").wait_for()
    (note,) = kept(first, "seals")["notes"]
    first.button("Menu").click()
    first.button("Settings").click()
    backup = download(first, "Back up").read_bytes()
    first.go("/learn").request("DELETE /tables/{key}", key=note["table"])
    first.context.close()

    second = visit("/history", PHONE, settings={"lessonsDone": ["hitting"], "theme": "dark"})
    second.button("Settings").click()
    restore(second, b"some other file")
    second.sees("not a triktrak backup")
    second.complaints.clear()  # a server's refusal shows in the console
    restore(second, backup)
    second.sees("Series: 1 added")
    second.check_screen()
    expect(second.page.locator(".listed")).to_have_count(1)
    restore(second, backup)
    second.sees("Series: 0 added")
    settings = kept(second, "settings")
    assert settings["lessonsDone"] == ["hitting", "blocks"]
    assert (settings["felt"], settings["theme"]) == ("green", "dark")
    assert kept(second, "seals")["notes"] == [note]


def test_a_guest_of_a_shared_server_is_offered_no_backup(arrive):
    guest = arrive("/")
    guest.button("Settings").click()
    guest.sees("Sound")
    expect(guest.page.locator(".backup")).to_have_count(0)


@pytest.mark.soak
def test_every_file_of_the_study_pages_arrives(visit):
    visitor = visit("/position")
    assert download(visitor, ".svg").read_bytes().startswith(b"<svg")
    png = download(visitor, ".png").read_bytes()
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", (1216, 940))
    assert len(png) > 20_000  # a blank picture would be far smaller

    visitor.go("/analyse").page.locator("input[type=file]").set_input_files(
        {"name": "short.mat", "mimeType": "text/plain", "buffer": SHORT.encode()}
    )
    visitor.sees("The worst mistakes")
    assert "Ann" in download(visitor, "Report").read_text("utf-8")
    kinds = visitor.page.locator("button", has_text=".").all_inner_texts()
    assert {".mat", ".sgf"} <= set(kinds)
    for kind in kinds:
        assert len(read(download(visitor, kind).read_bytes()).games) == len(read(SHORT).games)
    visitor.go("/drill")
    visitor.page.locator(".who-is-me summary").click()
    for box in visitor.page.get_by_role("checkbox").all():
        box.check()
    with zipfile.ZipFile(download(visitor, "Deck for Anki")) as deck:
        assert "collection.anki2" in deck.namelist()
