"""Every page shows who won a series, even if the loser had more points. White is the loser."""

import pytest
from harness.browsing import DESKTOP, PHONE
from harness.serving import Member, first_play, wait_for
from playwright.sync_api import expect
from tables import Series


class LiveSeries:
    """Ann is White and Bo is Black. Ann has won the first game, with 2 points."""

    def __init__(self, club, **terms):
        self.ann, self.bo = Member(club.url, "Ann"), Member(club.url, "Bo")
        self.key = self.ann.invite(self.bo, {"clock": "tournament"}, **terms)
        self.play_until("black")
        self.do(self.bo, "resign", points=2).do(self.ann, "accept")

    def do(self, member, kind, **details):
        member.act(self.key, kind, **details).raise_for_status()
        return self

    def start(self):
        version = self.ann.get(f"/tables/{self.key}")["version"]
        self.ann.post(f"/tables/{self.key}/actions", {"kind": "start", "version": version})

    def play_until(self, colour, turns=0):
        """Play until that colour is to move, with at least so many turns behind."""
        while True:
            table = self.ann.get(f"/tables/{self.key}")
            if table["awaited"] == colour and len(table["game"]["turns"]) >= turns:
                return
            member = self.ann if table["awaited"] == "white" else self.bo
            if table["due"] == "roll":
                self.do(member, "roll")
            if (table := member.get(f"/tables/{self.key}"))["turn"]:
                member.post(f"/tables/{self.key}/actions", first_play(table))


def browser_of(member, arrive, size=DESKTOP):
    visitor = arrive(f"/me#{member.secret}", size)
    visitor.button("Use this link").click()
    visitor.page.wait_for_url("**/history")
    return visitor


def shows_white_lost(visitor, words, where=".strip"):
    visitor.sees(words)
    rows = visitor.page.locator(where)
    expect(rows.filter(has=visitor.page.locator(".white")).locator(".score")).to_have_text("Lost")
    expect(rows.filter(has=visitor.page.locator(".black")).locator(".score")).to_have_text("Won")
    visitor.check_screen()


@pytest.mark.soak
def test_a_leader_who_runs_out_of_time_while_doubled_has_lost(arrive, club, pass_time):
    series = LiveSeries(club, to_points=7, cube=True)
    series.start()
    series.play_until("black", turns=1)
    series.do(series.bo, "double")
    visitor = browser_of(series.ann, arrive, PHONE).go(f"/game/{series.key}")
    page = visitor.page
    visitor.sees("Bo doubles to 2.")
    pass_time(3600)

    def shows(words, where=".strip"):
        shows_white_lost(visitor, words, where)
        expect(page.locator("#app")).not_to_contain_text("resigned")
        expect(page.locator("#app")).not_to_contain_text("pass", ignore_case=True)

    shows("Bo won the matchAnn ran out of time. Play stopped at Ann 2, Bo 1.")
    visitor.go("/history")
    shows("Bo won the match. Ann ran out of time.", ".players > span")
    page.get_by_text("2 games").click()
    expect(page.locator(".score-sheet tbody tr")).to_contain_text(["Gammon", "Forfeit"])
    visitor.go(f"/game/{series.key}/2").sees("starts")
    page.keyboard.press("End")
    shows("Bo won the match. Ann ran out of time.")

    visitor.go("/history").button("Analyse").first.click()
    page.wait_for_url("**/match/*/2*")
    visitor.sees("Black won the match. White ran out of time.")
    visitor.check_screen()
    page.get_by_role("link", name="Whole match").click()
    visitor.sees("Bo +1, on time")
    shows_white_lost(visitor, "Play stopped at White 2, Black 1.", ".players > span")
    visitor.go("/analyse")
    shows("Black won the match. White ran out of time.", ".players > span")


@pytest.mark.soak
def test_a_series_that_is_given_up_between_games_has_a_winner(arrive, club):
    series = LiveSeries(club, to_games=3)
    visitor = browser_of(series.bo, arrive, PHONE).go(f"/game/{series.key}")
    visitor.sees("Ann won 2 points")
    series.do(series.ann, "forfeit")
    shows_white_lost(visitor, "You won the matchAnn gave up and left.")
    words = "You won the match. Ann gave up and left."
    shows_white_lost(visitor.go("/history"), words, ".players > span")
    visitor.go(f"/game/{series.key}/1").sees("starts")
    visitor.page.keyboard.press("End")
    shows_white_lost(visitor, f"Ann won 2 points. Bo resigned. {words}")
    series.bo.post(f"/tables/{series.key}/review")
    wait_for(lambda: series.bo.get("/matches")[0]["is_final"])
    words = "You won the match. White gave up and left."
    shows_white_lost(visitor.go("/analyse"), words, ".players > span")


def test_leaving_a_series_of_no_agreed_length_lets_the_score_stand(arrive, club):
    series = LiveSeries(club)
    series.do(series.ann, "forfeit")
    visitor = arrive(f"/game/{series.key}")
    visitor.sees("Ann won the match, 2 to 0Ann won 2 points. Bo resigned. Ann left the table.")
    expect(visitor.page.locator(".strip .score")).to_have_text(["Score: 0", "Score: 2"])


def test_two_at_one_screen_are_told_who_won_by_name(visit, host):
    key = Series(bot=None, name="Ann", to_games=1).play().resign(2).save(host.repository)
    visitor = visit(f"/game/{key}", PHONE)
    expect(visitor.page.locator(".card.result h2")).to_have_text("Ann won 2 points")
    expect(visitor.page.locator(".result .eyebrow")).to_have_text("Gammon")
    visitor.button("Close").click()
    expect(visitor.page.locator(".card.result")).to_have_count(0)
    visitor.button("Moves").click()
    expect(visitor.page.locator("dialog [data-number='1']")).to_have_text("I/II I/III")
