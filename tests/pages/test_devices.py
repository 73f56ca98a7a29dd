"""One player in several browsers."""

import pytest
from harness.browsing import PHONE
from harness.serving import Member, wait_for
from playwright.sync_api import expect


@pytest.mark.soak
def test_seals_follow_the_link_and_a_device_that_is_signed_out_forgets_them(arrive, club):
    key = (bo := Member(club.url, "Bo")).invite()
    desk, requests = arrive(f"/game/{key}"), []
    desk.context.on("request", lambda it: requests.append(f"{it.url} {it.post_data}"))
    desk.page.get_by_label("Your name").fill("Annika")
    desk.button("Join").click()
    desk.page.locator(".strip").first.wait_for()
    bo.act(key, "forfeit").raise_for_status()
    wait_for(lambda: desk.request("GET /me/seals", table=key))
    desk.go("/me").button("Show the link").click()
    link = desk.page.get_by_label("Link", exact=True).input_value()
    link_without_key, _, seal_key = link.rpartition(".")

    def checks(visitor, words):
        visitor.go(f"/dice/{key}").button("Check every roll").click()
        visitor.sees(words)

    phone = arrive(link_without_key, PHONE)
    phone.context.on("request", lambda it: requests.append(f"{it.url} {it.post_data}"))
    phone.button("Use this link").click()
    phone.page.wait_for_url("**/history")
    checks(phone, "only the server's word")
    phone.go(link).sees("2 devices have access")
    phone.check_screen()
    checks(phone, "Another of your devices saw the seal")
    forged = phone.request("GET /me/seals", table=key) | {"salt": "0" * 32}
    phone.page.route("**/me/seals?*", lambda route: route.fulfill(json=forged))
    checks(phone, "only the server's word")
    assert not any(seal_key in request for request in requests)

    desk.go(f"/game/{key}").page.locator(".strip").first.wait_for()
    phone.go("/me").page.locator(".devices li + li .button").click()
    phone.button("Sign out").last.click()
    desk.sees("This browser was signed out")
    kept = desk.page.evaluate("JSON.stringify({ ...localStorage, ...sessionStorage })")
    assert not any(text in kept for text in ("Annika", key, seal_key))

    phone.sees("1 device has access")
    expect(phone.page.locator(".devices li")).to_have_count(1)
    phone.button("Sign out").click()
    phone.sees("This is your last device")
    phone.button("Sign out").last.click()
    phone.button("Continue").click()
    assert phone.request("GET /games") == []
