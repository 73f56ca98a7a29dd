"""A tour of the trainers, and of Progress with its advice."""

from records import SHORT, random_record

from triktrak.formats.match_files import write_record


def tour(tour, games):
    page = tour.page

    def press(*codes):
        page.wait_for_timeout(400)  # or the click would count as a double tap
        tour.press(*codes)

    def answer(number):
        page.locator("main input").fill(number)
        page.locator("main input").press("Enter")
        page.locator(".marked").wait_for()

    yield tour.at("trainers", ".shelf .standing", "/drill")
    yield tour.at("trainer-reply", ".place.ready", "/drill?trainer=scores&game=backgammon")
    for place in (8, 8):
        tour.visitor.place(place).click()
    press("confirm")
    yield tour.at("trainer-reply-answered", ".marked")
    yield tour.at("trainer-pips", ".counting .board", "/drill?trainer=pips&game=backgammon")
    for _ in range(3):
        answer("1")
        page.keyboard.press("Enter")
        page.locator("main input:not([readonly])").wait_for()
    page.locator("main input").fill("7")
    yield "trainer-lead"
    press("pip.leads.black")
    yield tour.at("trainer-lead-answered", ".sum")
    yield tour.at("trainer-take", ".offer", "/drill?trainer=take_points&game=backgammon")
    for number in range(5):
        answer("30")
        if number == 3:
            yield "trainer-take-answered"
        page.keyboard.press("Enter")
        page.locator("form, .empty").wait_for()
    yield "trainer-done"

    texts = SHORT, write_record(random_record(2, length=1), "json")
    tour.visitor.go("/analyse").page.locator(".drop-zone input").set_input_files(
        [{"name": "match", "mimeType": "text/plain", "buffer": each.encode()} for each in texts]
    )
    page.locator(".listed").nth(1).wait_for()
    tour.set(me=[each["name"] for each in tour.visitor.request("GET /players")])
    tour.visitor.go("/progress").page.locator(".study-next").wait_for()
    page.locator(".work").wait_for(state="detached")
    yield "progress-with-advice"
    page.locator(".study-next a[href*=topic]").first.click()
    page.locator(".drill .board").wait_for()
    yield tour.at("trainers-and-blunders", ".blunders .primary", "/drill")
