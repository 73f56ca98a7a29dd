"""Choices, identities and stored things that the pages must not lose."""

import re

import pytest
from harness.browsing import PHONE
from harness.serving import Member, wait_for
from playwright.sync_api import expect
from records import SHORT
from tables import Series

from triktrak import Cube
from triktrak.formats.match_files import write_record
from triktrak.rules.variants import BACKGAMMON, find_ruleset
from triktrak.series.actions import Action, Due, Kind
from triktrak.series.records import record_of
from triktrak.store.schema import reviews

DOUBLED = "-----A------------------a-:0:0:1:D:0:0:0:0:10"  # off with 31 rolls of 36


def analysed(host, text):
    key = host.http.post("/api/matches", content=text).json()["matches"][0]["id"]
    wait_for(lambda: host.http.get(f"/api/matches/{key}").json()["is_final"])
    return key


@pytest.mark.parametrize("gap", [0, 250])
def test_two_taps_on_the_dice_are_one_confirmation(visit, host, gap):
    key = Series(rules=BACKGAMMON, bot=None, cube=Cube()).save(host.repository)
    visitor = visit(f"/game/{key}", PHONE)
    visitor.button("Hint").click()
    visitor.button("Make this play").click()
    visitor.button("Confirm").wait_for()
    # Timed in the page, so that a busy machine cannot stretch the gap.
    visitor.page.evaluate(
        """gap => new Promise((done) => {
            const tap = () => document.querySelector(".dice-button")?.click();
            setTimeout(() => done(tap()), gap);
            tap();
        })""",
        gap,
    )
    visitor.sees("Black to roll, or double")
    table = host.repository.load(key)
    assert (len(table.game.plays), table.due) == (1, Due.ROLL)


def test_at_one_screen_each_player_has_a_take_back(visit, host):
    series = Series(rules=BACKGAMMON, bot=None, name="Ann", cube=Cube()).play().do(Kind.ROLL)
    visitor = visit(f"/game/{series.save(host.repository)}", PHONE)
    visitor.button("Menu").click()
    visitor.check_screen()
    visitor.button("Black: take back the last choice").click()
    visitor.sees("Black to roll, or double")


def test_a_double_in_an_id_is_rolled_out_for_the_taker_and_played_on(visit):
    visitor = visit(f"/position?id={DOUBLED}", PHONE)
    expect(visitor.page.locator(".cube")).to_have_text("2")
    visitor.button("Roll it out").click()
    visitor.button("Start a rollout").click()
    expect(visitor.page.locator("dialog tbody tr")).to_have_text(
        [re.compile("Pass.1[.]000"), re.compile("Take.1[.]444")]
    )
    visitor.page.keyboard.press("Escape")
    visitor.button("Play on from here").click()
    visitor.sees("Take, and play on for 2")


def test_a_tavli_match_is_played_on_with_its_rotation(visit, host):
    series = Series(rules=find_ruleset("tavli"), bot=None, to_points=5).play(2).resign(1)
    series.add(Action(Kind.START)).play(2).resign(1)
    visitor = visit(
        f"/match/{analysed(host, write_record(record_of(series.table), 'json'))}/2?at=0"
    )
    visitor.button("Play on from here").click()
    visitor.page.wait_for_url("**/game/*")
    setup = host.repository.load(visitor.page.url.rpartition("/")[2]).setup
    assert [setup.rules.of_game(n).name for n in (1, 2, 3)] == ["plakoto", "fevga", "portes"]


def test_a_match_is_renamed_and_an_old_review_is_made_again(visit, host):
    key = analysed(host, SHORT)
    with host.repository.database.writing() as connection:
        for number, summary in connection.execute(
            reviews.select().with_only_columns(reviews.c.number, reviews.c.summary)
        ).all():
            del summary["engine"]
            connection.execute(reviews.update().filter_by(number=number), {"summary": summary})
    visitor = visit(f"/match/{key}", PHONE)
    visitor.sees("engine 1, which is not the one installed now")
    visitor.button("Edit names and details").click()
    visitor.page.get_by_role("textbox", name="White").fill("Anna")
    visitor.page.get_by_label("Date").fill("14.08.2024")
    visitor.check_screen()
    visitor.button("Save").click()
    visitor.sees("Anna – Bo")
    visitor.sees("Aug 14, 2024")
    visitor.button("Analyse again").click()
    visitor.sees("Analysed by triktrak engine 2-")


@pytest.mark.parametrize(("path", "table"), [("/history", "games"), ("/analyse", "matches")])
def test_what_is_damaged_is_listed_and_can_be_deleted(visit, host, path, table):
    Series().save(host.repository) if table == "games" else analysed(host, SHORT)
    with host.repository.database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE {table} SET summary = '{{x'")
    visitor = visit(path, PHONE)
    visitor.sees("Damaged")
    visitor.check_screen()
    visitor.button("Delete").click()
    visitor.button("Delete").last.click()
    expect(visitor.page.locator(".listed")).to_have_count(0)


def secret_in(visitor):
    visitor.page.locator("main").wait_for()
    return visitor.page.evaluate("localStorage['triktrak.secret']")


def test_the_secret_outlasts_a_purge_and_goes_to_no_other_port(visit, club, host):
    visitor = visit("/", url=club.reach.url)
    secret = secret_in(visitor)
    [cookie] = visitor.context.cookies()
    assert (cookie["value"], cookie["httpOnly"]) == (secret, True)
    other = f"http://club.test:{host.url.rpartition(':')[2]}"
    assert visitor.context.cookies([f"{other}/", f"{other}/api/games"]) == []
    visitor.page.evaluate("localStorage.clear()")
    assert secret_in(visitor.go("/history")) == secret


def test_a_secret_that_a_script_kept_in_a_cookie_is_taken_over(visit, club):
    (ann := Member(club.url)).post("/tables", {"seats": {"white": {"name": "Annika"}}})
    visitor = visit("/healthz", url=club.reach.url)
    visitor.context.add_cookies([{"name": "triktrak", "value": ann.secret, "url": club.reach.url}])
    visitor.go("/history").sees("Annika")
    assert [cookie["httpOnly"] for cookie in visitor.context.cookies()] == [True]
    visitor.complaints.clear()  # of the missing icon of a page that is no page of ours


@pytest.mark.parametrize("spoil", [lambda text: text[::-1], lambda text: text[:-1]])
def test_a_personal_link_with_a_typo_is_refused(visit, club, spoil):
    (ann := Member(club.url)).post("/tables")
    visitor = visit("/", url=club.reach.url)
    own = secret_in(visitor)
    visitor.go(f"/me#{spoil(ann.secret)}").sees("No player here has that personal link")
    assert secret_in(visitor.go("/")) == own
    assert ["404" in each for each in visitor.complaints] == [True]
    visitor.complaints.clear()


@pytest.mark.parametrize(
    ("system", "theme", "is_dark"),
    [
        ("dark", "auto", True),
        ("light", "auto", False),
        ("dark", "light", False),
        ("light", "dark", True),
    ],
)
def test_the_colours_follow_the_theme(visit, system, theme, is_dark):
    visitor = visit("/", settings={"theme": theme}, color_scheme=system)
    visitor.page.locator("main").wait_for()
    colour = "rgb(25, 21, 18)" if is_dark else "rgb(246, 239, 226)"
    expect(visitor.page.locator("html")).to_have_css("background-color", colour)
