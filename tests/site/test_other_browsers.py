"""A game and its review in the browsers that are not Chromium."""

import pytest
from harness.other_browsers import Firefox, WebKit
from harness.serving import wait_for

NEXT_THING_TO_CLICK = [".card.result", ".dice-button.whole", ".place.ready"]
MIDDLE = """(() => {
    const found = %s;
    found?.scrollIntoView({block: "nearest"});
    const box = found?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
})()"""


class Person:
    def __init__(self, browser):
        self.browser = browser

    def load(self, url):
        self.browser.open("about:blank")
        self.browser.open(url)

    def wait(self, expression):
        try:
            return wait_for(lambda: self.browser.evaluate(expression), seconds=300, pause=0.1)
        except AssertionError as error:
            error.add_note(f"The page says: {self.browser.evaluate('document.body.innerText')}")
            raise

    def sees(self, words):
        self.wait(f"document.body.innerText.includes({words!r})")

    def click(self, selector, words=""):
        every = f"[...document.querySelectorAll({selector!r})]"
        found = f"{every}.find((each) => each.textContent.includes({words!r}))"
        self.browser.click(*self.wait(MIDDLE % found))

    def play(self, turns):
        """Make so many plays, or fewer if the game ends."""
        count = "document.querySelectorAll('.record li').length"
        while turns:
            task = self.wait(f"{NEXT_THING_TO_CLICK}.find((each) => document.querySelector(each))")
            if task == ".card.result":
                return
            before = self.browser.evaluate(count)
            self.click(task)
            if task == ".dice-button.whole":
                self.wait(f"{count} > {before}")
                turns -= 1


@pytest.mark.soak
@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_a_game_is_finished_and_reviewed_with_no_network(kind, host, tmp_path):
    with kind(tmp_path) as browser:
        person = Person(browser)
        person.load(host.url)
        browser.evaluate("""localStorage["triktrak.settings"] = '{"speed": "instant"}'""")
        person.load(host.url)
        person.click("button", "Play triktrak")
        person.play(3)
        person.wait("navigator.serviceWorker.controller?.state == 'activated'")
        host.stop()
        person.load(browser.evaluate("location.href"))
        person.wait("document.querySelectorAll('.record li').length >= 5")
        person.play(200)
        person.click("button", "Analyse")
        person.wait("location.hash.startsWith('#/match/')")
        person.click("a", "Summary")
        person.sees("Analysed by triktrak engine")
        person.wait("!document.querySelector('progress')")
