import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Barrier

import pytest
from clubs import DAY, Club, facts, refusal
from fakes import FakeClock, PipCounter, settled
from records import SHORT

from triktrak.api.club import ladder
from triktrak.api.club.members import read_club
from triktrak.rules.game import Colour
from triktrak.rules.variants import find_ruleset
from triktrak.series.actions import Action, Kind
from triktrak.series.dice import Dice
from triktrak.series.setup import Live, Seat, Setup
from triktrak.service import play, seating
from triktrak.service.club import members, own, results, sheets
from triktrak.service.core import Service
from triktrak.service.pool import LocalWorker
from triktrak.store.store import Store

SHEET = """Date,Winner,Loser,Length
2025-03-04,Ann,Bo,5
2025-03-04,Ann,Bo,5
2025-03-11,"=1+1",ann,7
"""


def test_a_result_counts_once_the_other_player_confirms_it(tuesdays):
    ann, bo, cy = tuesdays.join("Ann", "Bo", "Cy")
    assert refusal(results.enter, cy.caller, facts(ann, bo)) == "not_your_result"
    result, _ = results.enter(ann.caller, facts(ann, bo))
    assert refusal(results.confirm, ann.caller, result.id) == "own_entry"
    assert refusal(results.confirm, cy.caller, result.id) == "not_your_result"
    waiting = [read_club(each.caller).awaiting for each in (ann, bo, cy, tuesdays.olga)]
    assert waiting == [0, 1, 0, 1] and tuesdays.scores() == {}
    results.confirm(bo.caller, result.id)
    results.confirm(bo.caller, result.id)
    assert tuesdays.scores() == {"Ann": (1, 0), "Bo": (0, 1)}
    assert tuesdays.results()[0].changes == pytest.approx((22.36, -22.36), abs=0.01)
    assert refusal(results.strike, bo.caller, result.id) == "organisers_only"


def test_a_rejected_result_cannot_be_confirmed(tuesdays):
    ann, bo = tuesdays.join("Ann", "Bo")
    result, _ = results.enter(ann.caller, facts(ann, bo))
    results.strike(bo.caller, result.id)
    assert refusal(results.confirm, tuesdays.olga.caller, result.id) == "result_struck"
    assert [(each.kind, each.actor.name) for each in tuesdays.log()] == [("rejected", "Bo")]


def test_impossible_results_are_refused(tuesdays):
    (ann, bo), olga = tuesdays.join("Ann", "Bo"), tuesdays.olga.caller
    assert refusal(results.enter, olga, facts(ann, ann)) == "same_member"
    assert refusal(results.enter, olga, facts(ann, bo, day=date(2026, 1, 3))) == "bad_day"
    assert refusal(results.enter, olga, facts(ann, bo)._replace(loser="x")) == "no_such_member"


@pytest.mark.both_databases
def test_results_sent_at_once_count_once(tuesdays):
    ann, bo = tuesdays.join("Ann", "Bo")
    rounds = {
        1: [ann, bo],
        3: [ann, ann, bo, bo],
        5: [tuesdays.olga] * 2,
        7: [ann, bo, tuesdays.olga],
    }
    for length, senders in rounds.items():
        start, stated = Barrier(len(senders)), facts(ann, bo, length)

        def send(caller, start=start, stated=stated):
            start.wait()
            return results.enter(caller, stated)[0].id

        with ThreadPoolExecutor(len(senders)) as pool:
            assert len({*pool.map(send, [each.caller for each in senders])}) == 1
    assert tuesdays.scores()["Ann"] == (4, 0) and not tuesdays.results(is_pending=True)


def test_a_second_like_match_on_one_day_must_be_called_so(tuesdays):
    ann, bo = tuesdays.join("Ann", "Bo")
    sent = [(ann, 1), (bo, 1), (ann, 1), (ann, 2), (ann, 2), (bo, 1), (bo, 1)]
    changed = [results.enter(who.caller, facts(ann, bo), number)[1] for who, number in sent]
    assert changed == [True, True, False, True, False, True, False]
    assert tuesdays.scores()["Ann"] == (2, 0)


@pytest.mark.both_databases
def test_every_correction_is_logged_and_the_ladders_follow(tuesdays):
    (ann, bo), olga = tuesdays.join("Ann", "Bo"), tuesdays.olga.caller
    result, _ = results.enter(olga, facts(ann, bo))
    assert tuesdays.scores()["Ann"] == (1, 0)
    results.correct(olga, result.id, facts(bo, ann, rules="tavla"))
    assert tuesdays.scores() == {} and tuesdays.scores("tavla")["Bo"] == (1, 0)
    results.strike(olga, result.id)
    assert tuesdays.scores("tavla") == {} and tuesdays.results()[0].state == "struck"
    results.correct(olga, result.id, facts(bo, ann, rules="tavla"))
    assert tuesdays.scores("tavla")["Bo"] == (1, 0)
    corrected, *_ = log = tuesdays.log()
    assert [each.kind for each in log] == ["corrected", "struck", "reinstated"]
    assert (corrected.before.winner.name, corrected.after.winner.name) == ("Ann", "Bo")


def test_a_record_is_attached_if_it_fits(tuesdays):
    (ann, bo, cy), olga = tuesdays.join("Ann", "Bo", "Cy"), tuesdays.olga.caller
    short, long = (results.enter(olga, facts(ann, bo, length))[0].id for length in (3, 7))
    file = SHORT.encode()
    assert refusal(results.attach_record, ann.caller, long, file) == "record_of_other_length"
    assert refusal(results.attach_record, cy.caller, short, file) == "not_your_result"
    assert refusal(results.attach_record, bo.caller, short, b"4HPwATDgc/ABMA") == "not_one_match"
    results.attach_record(ann.caller, short, file)
    assert refusal(results.attach_record, bo.caller, short, file) == "organisers_only"
    assert b"3 point match" in results.read_record(cy.caller, short, "mat")
    assert [each.has_record for each in tuesdays.results()] == [False, True]


@pytest.mark.both_databases
def test_importing_twice_changes_nothing_even_after_corrections(tuesdays):
    olga = tuesdays.olga.caller

    def load(text):
        return sheets.import_results(olga, text.encode(), "backgammon", None)

    assert load(SHEET) == (3, 0, ["Ann", "Bo", "=1+1"])
    assert load(SHEET) == (0, 3, []) == load(sheets.export_results(olga).decode())
    last, second, _ = tuesdays.results()
    results.strike(olga, second.id)
    members.change(olga, last.loser.id, "Ann Lee", None, None)
    before = tuesdays.ladder()
    assert load(SHEET) == (0, 3, []) == load(SHEET.upper()) and tuesdays.ladder() == before
    assert load(sheets.export_results(olga).decode()) == (0, 2, [])
    assert load(SHEET + "2025-03-04,Ann,Bo,5") == (1, 3, [])
    assert tuesdays.scores()["Ann Lee"] == (2, 1)


def test_a_spreadsheet_does_not_repeat_what_was_entered_by_hand(tuesdays):
    (ann, bo), olga = tuesdays.join("Ann", "Bo"), tuesdays.olga.caller
    entered, _ = results.enter(olga, facts(ann, bo, day=date(2025, 3, 4)))
    assert sheets.import_results(olga, SHEET.encode(), "backgammon", None)[:2] == (2, 1)
    results.correct(olga, entered.id, facts(bo, ann))
    assert sheets.import_results(olga, SHEET.encode(), "backgammon", None)[:2] == (0, 3)


async def played(ann, bo, live, rules="backgammon+fresh-roll", **terms):
    """Ann and Bo make a few plays, and Bo gives up."""
    setup = Setup(find_ruleset(rules), dict.fromkeys(Colour, Seat()), Dice("1"), **terms)
    await seating.invite(ann.caller, setup, live)
    seated = dict(zip(Colour, (ann.caller, bo.caller), strict=True))
    for colour, caller in seated.items():
        table = (await seating.join(caller, setup.id, "0" * 16, "Typed", colour)).table
    for _ in range(4):
        action = Action.playing(table.awaited, table.game.position.legal_plays(table.roll)[0])
        table = (await play.act(seated[table.awaited], setup.id, table.version, action)).table
    await play.act(bo.caller, setup.id, table.version, Action(Kind.FORFEIT, Colour.BLACK))
    return table.setup


@pytest.mark.both_databases
def test_a_match_played_here_counts_by_itself_and_gives_a_pr(repository):
    async def scenario():
        workers = [LocalWorker(PipCounter)]
        async with Service(Store(repository.database), workers, FakeClock()) as service:
            club = Club(repository.database, service)
            ann, bo = club.join("Ann", "Bo")
            await played(ann, bo, Live(hints=True), to_points=3)
            await played(ann, bo, Live(), to_games=3)
            await played(ann, club.stranger(), Live(), to_points=3)
            assert club.results() == []
            setup = await played(ann, bo, Live(), to_points=3)
            assert [seat.name for seat in setup.seats.values()] == ["Ann", "Bo"]
            await played(bo, ann, Live(), "nackgammon", to_games=1)
            found = [(r.winner.name, r.length, r.rules) for r in club.results()]
            assert found == [("Bo", 1, "nackgammon"), ("Ann", 3, "backgammon")]

            for person in (ann, bo):
                await own.review_recent_matches(person.caller)
            await settled(ann.caller)
            members.change(ann.caller, ann.id, None, None, True)
            match = next(each for each in ann.caller.matches if each.series == setup.id)
            expected = match.rating(Colour.WHITE).overall.pr
            assert [each.pr for each in club.ladder().values()] == [expected, None] and expected
            assert ladder.read_profile(bo.caller, bo.id, "backgammon").pr is None
            for person in (ann, bo):
                await play.delete(person.caller, setup.id)
            assert club.scores()["Ann"] == (1, 0)

    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop running in this thread
        pool.submit(asyncio.run, scenario()).result()


def test_a_members_page_has_their_graph_and_their_rivals(tuesdays):
    (ann, bo, cy), olga = tuesdays.join("Ann", "Bo", "Cy"), tuesdays.olga.caller
    for length, pair in enumerate([(ann, bo), (cy, ann), (bo, ann), (ann, bo)], 1):
        results.enter(olga, facts(*pair, length))
    profile = ladder.read_profile(bo.caller, ann.id)
    assert [(r.name, r.wins, r.losses) for r in profile.rivals] == [("Bo", 2, 1), ("Cy", 0, 1)]
    assert profile.ratings[0] == (DAY, 1510) and profile.ratings[-1][1] == profile.rating
    assert (profile.place, profile.experience) == (tuesdays.ladder()["Ann"].place, 10)
