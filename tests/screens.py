"""A tour of every screen. Each generator yields a name whenever its visitor shows one."""

import re

from harness.serving import Member
from records import SHORT
from tables import Series

from triktrak import Cube
from triktrak.rules.game import Colour
from triktrak.rules.variants import BACKGAMMON, RULESETS
from triktrak.series.actions import Action, Kind

XGID = "-a-B--E-B-a-dDB--b-bcb----:1:1:1:52:2:4:0:7:10"


def played_out(series, engine):
    """Let the engine finish the game for both sides, without doubling."""
    while not series.table.game.result:
        if not series.table.game.has_rolled:
            series.do(Kind.ROLL)
        series.play(engine=engine)
    return series


def prepared_games(repository, engine):
    """Store the games that the tour visits, and return their IDs."""

    def with_a_choice(series):
        def has_one(table):
            return table.awaited is Colour.WHITE and not table.forced_play

        return series.play_until(has_one, engine)

    match = Series(5, BACKGAMMON, "champion", cube=Cube(), to_points=3).play(engine=engine)
    played_out(match.do(Kind.DOUBLE).do(Kind.TAKE), engine)
    while not match.table.is_over:
        played_out(match.add(Action(Kind.START, None)), engine)
    doubled = Series(rules=BACKGAMMON, bot="expert", cube=Cube(beavers=True), to_games=5).play()
    games = {
        "match": match,
        "eight": Series(bot=None, name="Ann", to_games=1).play().resign(8),
        "doubled": doubled.do(Kind.DOUBLE),
        "nardy": with_a_choice(
            Series(rules=RULESETS["long-nardy"], to_points=5).play(24, engine=engine)
        ),
        "start": Series(bot="champion", name="W" * 40, to_points=15),
        "middle": with_a_choice(Series(bot="intermediate", to_points=15).play(12, engine=engine)),
    }
    return {name: series.save(repository) for name, series in games.items()}


class Tour:
    def __init__(self, visitor, words):
        self.visitor, self.page, self.words = visitor, visitor.page, words

    def press(self, *codes):
        for code in codes:
            self.visitor.button(self.words[f"web.{code}"]).click()

    def at(self, name, selector, path=None):
        if path:
            self.visitor.go(path)
        self.page.locator(selector).first.wait_for()
        return name

    def set(self, **settings):
        self.page.evaluate(
            """(changes) => {
                const old = JSON.parse(localStorage["triktrak.settings"]);
                localStorage["triktrak.settings"] = JSON.stringify({ ...old, ...changes });
                dispatchEvent(new Event("storage"));
            }""",
            settings,
        )

    def first_pages(self, games):
        yield self.at("first-page-returning", ".unfinished .button", "/")
        self.visitor.choose(opponent="friend")
        self.page.locator(".fold summary").click()
        yield self.at("first-page-options", ".fold select")
        self.press("settings")
        yield self.at("settings", "dialog select")
        self.press("close")
        self.visitor.go("/history").page.locator(".listed summary").first.click()
        yield self.at("history", ".score-sheet")
        yield self.at("learn", ".lessons", "/learn")
        yield self.at("lesson", ".place", "/learn/ladder")
        yield self.at("lesson-long-nardy", ".place", "/learn/long-nardy")

    def playing(self, games):
        yield self.at("game", ".place.ready", f"/game/{games['middle']}")
        self.press("hint")
        yield self.at("hint", ".card.hint")
        self.press("close", "plays")
        yield self.at("moves", "dialog .record")
        self.press("close")
        self.set(felt="slate")
        yield self.at("game-plain-board", "[data-felt=slate]")
        self.set(felt="wood", tutor=True)
        yield self.at("long-nardy", ".place.ready", f"/game/{games['nardy']}")
        self.visitor.go(f"/game/{games['start']}").page.locator(".with-ladder").first.wait_for()
        for place in (6, 8):
            self.visitor.place(place).click()
        self.press("confirm")
        yield self.at("blunder", ".card.warning")
        for name, codes, selector in (
            ("menu", ["try_again", "menu"], ".menu"),
            ("help", ["how_to_play"], "dialog li"),
            ("resigning", ["close", "menu", "resign"], ".stakes"),
        ):
            self.press(*codes)
            yield self.at(name, selector)
        self.set(felt="green", tutor=False)
        yield self.at("doubled", ".card.doubled", f"/game/{games['doubled']}")
        self.press("hint")
        yield self.at("cube-hint", ".card.advice")
        yield self.at("end-of-a-match", ".score-sheet", f"/game/{games['match']}")
        self.set(felt="wood")
        yield self.at("win-of-8", ".medal", f"/game/{games['eight']}")
        yield self.at("replay", ".scrubber", f"/game/{games['match']}/1?turn=15")
        yield self.at("dice", ".tally", f"/dice/{games['match']}")

    def studying(self, games):
        yield self.at("progress-empty", ".empty", "/progress")
        key = self.visitor.request("POST /tables/{key}/review", key=games["match"])["id"]
        self.visitor.go("/analyse").page.locator(".drop-zone input").set_input_files(
            {"name": "short.mat", "mimeType": "text/plain", "buffer": SHORT.encode()}
        )
        self.page.wait_for_url(re.compile("/match/"))
        short = self.page.url.rpartition("/")[2]
        self.page.locator(".moments li").first.wait_for()
        yield self.at("match", ".progress:empty ~ .ratings")
        yield self.at("story", ".moments li", f"/match/{short}/1")
        yield self.at("story-of-a-long-game", ".story", f"/match/{key}/1")
        yield self.at("review", ".choice-list", f"/match/{short}/1?at=0")
        self.press("rolls")
        yield self.at("rolls", "dialog [role=status]:not(:empty)")
        yield self.at("matches", ".listed", "/analyse")
        self.set(me=["Ann", ""])
        yield self.at("progress", ".chart", "/progress")
        yield self.at("drills", ".tools .primary", "/drill")
        self.press("drill.begin")
        yield self.at("drill", ".drill .board")
        while not self.page.locator(".card.marked").count():
            self.page.locator(
                ".place.ready, .dice-button.whole, .actions > :last-child"
            ).first.click()
            self.page.wait_for_timeout(400)  # or the next click would count as a double tap
        yield "drill-answered"
        yield self.at("position", ".choice-list", f"/position?id={XGID}&rules=backgammon")

    def with_friends(self, club):
        yield self.at("first-page", ".hero .board", "/")
        yield self.at("history-empty", ".empty", "/history")
        yield self.at("lobby-empty", ".page .button", "/lobby")
        self.visitor.go("/").choose(opponent="link")
        self.press("live.invite")
        yield self.at("invitation", ".qr")
        self.press("live.cancel")
        self.page.locator(".hero").wait_for()
        ann = Member(club.url, "Alexandra Konstantinopoulou")
        key = ann.invite(None, {"clock": "tournament", "is_public": True}, to_points=15)
        with ann.socket(key):
            yield self.at("lobby", ".listed", "/lobby")
            yield self.at("invited", "form", f"/game/{key}")
            self.press("live.join")
            yield self.at("live-game", ".clock")
            yield self.at("away-from-the-table", ".back-to-table", f"/dice/{key}")
            self.visitor.go(f"/game/{key}").page.locator(".clock").first.wait_for()
            ann.act(key, "forfeit").raise_for_status()
            self.press("live.rematch")
            yield self.at("rematch", ".bubble")
        yield self.at("personal-link", ".devices .button", "/me")
        self.press("devices.sign_out")
        yield self.at("signing-out", "dialog [role=alert]")
        self.visitor.button(self.words["web.devices.sign_out"]).last.click()
        yield self.at("signed-out", "#app:has(.hero) dialog")
