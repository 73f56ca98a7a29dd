import re

import pytest
from harness.browsing import PHONE
from playwright.sync_api import expect

from triktrak.service.club.joining import found_club

pytestmark = pytest.mark.server_only
HOSTILE = "<img src=x onerror=alert(1)>"


def link_in_the_dialog(visitor):
    link = visitor.page.locator("dialog input").input_value()
    visitor.button("Close").click()
    return link


def join(visitor, name):
    visitor.page.get_by_label("Your name").fill(name)
    visitor.button("Join the club").click()
    visitor.page.locator(".club-tabs").wait_for()
    return visitor


@pytest.mark.soak
def test_a_club_from_its_first_link_to_its_ladder(visit, new_server):
    def open_on_a_phone(path):
        return visit(path, PHONE, url=new_server.reach.url)

    secret = found_club(new_server.repository.database, "Tuesdays", False)
    olga = join(open_on_a_phone(f"/club/join#{secret}"), "Olga")
    olga.button("Invite").click()
    ann = join(open_on_a_phone(link_in_the_dialog(olga)), HOSTILE)

    ann.button("Add a result").click()
    ann.page.get_by_label("Loser").select_option(label="Olga")
    ann.page.get_by_label("Match to").fill("9")
    ann.button("Save").click()
    ann.sees("Not yet confirmed")
    olga.page.get_by_role("link", name="Ladder").click()
    olga.page.get_by_role("link", name="Results for you to confirm: 1").click()
    olga.button("Confirm").click()
    olga.sees(f"{HOSTILE}+30.0")

    olga.button("This match").click()
    olga.button("Correct it").click()
    olga.button("Swap them").click()
    olga.button("Save").click()
    olga.sees("Olga+30.0")
    ann.page.get_by_role("link", name="Corrections").click()
    ann.sees(f"Olga beat {HOSTILE}")
    ann.page.get_by_role("link", name="Ladder").click()
    expect(ann.page.locator("tr.own")).to_have_text(re.compile(r"2.*14700–1"))

    olga.page.get_by_role("link", name=HOSTILE).click()
    olga.page.get_by_text("Manage").click()
    olga.button("Restore access").click()
    new_phone = open_on_a_phone(link_in_the_dialog(olga))
    new_phone.button("Continue").click()
    expect(new_phone.page.locator("tr.own")).to_contain_text(HOSTILE)
