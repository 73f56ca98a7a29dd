"""The screens of tournaments, for the tour of `screens.py`."""

from harness.clubs import admit
from harness.serving import Member

NAMES = ["Alexandra Konstantinopoulou", "Mehmet", "Bence", "Νίκος", "Priya", "Tom", "Ana", "Deniz"]
NAMES += ["Ilya", "Zsófia"]


class Event:
    """A tournament that its organiser runs through the API."""

    def __init__(self, organiser, members, **terms):
        self.organiser = organiser
        made = organiser.post("/club/tournaments", {"name": "The autumn cup", **terms})
        self.path, self.wall = f"/club/tournaments/{made['id']}", f"/wall/{made['wall']}"
        for member in members:
            self.post(f"entrants/{member.id}")

    def post(self, action, body=None):
        self.organiser.post(f"{self.path}/{action}", body)

    def playable(self):
        pairings = self.organiser.get(self.path)["pairings"]
        fields = "round", "board", "is_consolation", "players"
        return [{f: each[f] for f in fields} for each in pairings if each["progress"] == "open"]

    def play(self, matches):
        for number in range(matches):
            pairing = self.playable()[0]
            self.post("result", pairing | {"players": pairing["players"][:: (-1) ** number]})


def tour(tour, link, url):
    page = tour.page
    tour.at("joining", "form", f"/club/join#{link}")
    page.locator("form input").fill("Ольга")
    tour.press("club.join")
    tour.at("members", ".club-rows")
    olga = Member(url, secret=page.evaluate("localStorage['triktrak.secret']"))
    olga.id, others = olga.get("/club")["me"]["id"], admit(olga, *NAMES)
    yield tour.at("tournaments-empty", ".empty", "/club/tournaments")
    tour.press("tournament.new")
    yield tour.at("tournament-new", "dialog select")
    page.locator("dialog select").first.select_option("knockout")
    yield "tournament-new-knockout"

    swiss = Event(olga, [olga, *others[:6]], name="Club night")
    yield tour.at("tournament-entries", ".ticks .check", swiss.path)
    tour.press("tournament.wall")
    yield tour.at("tournament-wall-link", "dialog .qr")
    yield tour.at("wall-entries", ".entrants", swiss.wall)
    swiss.post("rounds/1")
    swiss.play(3)
    swiss.post("rounds/2")
    swiss.post(f"entrants/{others[6].id}")
    yield tour.at("tournament-latecomer", ".own-match", swiss.path)
    tour.press("tournament.pair_now", "tournament.players")
    yield tour.at("tournament-players", "dialog .check")
    own = next(each for each in swiss.playable() if olga.id in each["players"])
    rival = next(each for each in others if each.id in own["players"])
    rival.post(f"{swiss.path}/result", own)
    swiss.play(1)
    olga.ask("DELETE", f"{swiss.path}/entrants/{swiss.playable()[0]['players'][0]}")
    yield tour.at("wall-swiss", ".standings", swiss.wall)
    yield tour.at("tournament-swiss", ".is-reported", swiss.path)
    page.locator(".is-played:visible").click()
    yield tour.at("tournament-result", ".contenders")

    knockout = Event(olga, [olga, *others], system="knockout", consolation_length=3)
    knockout.post("rounds/1")
    knockout.play(6)
    yield tour.at("wall-knockout", ".bracket", knockout.wall)
    yield tour.at("tournament-knockout", ".bracket", knockout.path)
    league = Event(olga, others[:6], name="The winter league", system="round_robin")
    league.post("rounds/1")
    league.play(15)
    yield tour.at("wall-round-robin", ".champion", league.wall)
    tour.at("complete", ".champion", league.path)
    page.locator(".fold summary").click()
    yield "tournament-complete"
    league.post("finish")
    yield tour.at("tournaments", ".listings ~ .listings", "/club/tournaments")

    for member, is_organiser in ((others[0], True), (olga, False)):
        olga.ask("PATCH", f"/club/members/{member.id}", {"is_organiser": is_organiser})
    league = Event(others[0], others[:4], name="The spring league", system="round_robin")
    yield tour.at("player-entries", ".entrants li", league.path)
    league.post(f"entrants/{olga.id}")
    league.post("rounds/1")
    tour.at("own-match", ".own-match", league.path)
    assert page.locator(".sitting-out").count() == 5  # Each of the five sits one round out.
    tour.press("tournament.i_won")
    yield tour.at("player-reported", ".own-match .tools > :only-child")
    while not page.locator("button.is-open:visible").count():
        tour.press("next")
    page.locator("button.is-open:visible").click()
    yield tour.at("player-later-match", "dialog .own-match")
    page.locator("dialog").get_by_role(
        "button", name=tour.words["web.tournament.play_online"]
    ).click()
    yield tour.at("player-at-the-table", ".hashes")
