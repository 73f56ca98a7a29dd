"""Running tournaments through the API's functions, with no server."""

import asyncio
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import sqlalchemy as sa
from fakes import FakeClock

from triktrak import TriktrakError
from triktrak.api.club import tournaments as api
from triktrak.api.club.results import ResultQuery, read_results
from triktrak.club.tournaments.tournament import MOST_ENTRANTS
from triktrak.rules.variants import RULESETS
from triktrak.series.actions import Action, Kind
from triktrak.series.dice import Dice
from triktrak.series.setup import Live, Setup
from triktrak.service import play, seating
from triktrak.service.club import members, own, results
from triktrak.service.core import Caller, Service
from triktrak.store.club import members as stored_members
from triktrak.store.club.log import read_log
from triktrak.store.club.results import Facts, Status, all_results
from triktrak.store.players import enrol
from triktrak.store.store import Store

NAMES = "ABCDEFGH"


class Evening:
    """A club whose members have one letter for a name. `O` is the organiser, and does not play."""

    def __init__(self, database):
        self.database, self.ids = database, {}
        self.service = Service(Store(database), [], FakeClock(), autoplay=False)
        with database.writing() as connection:
            stored_members.save_club(connection, stored_members.Club("The club"))
            for name in "O" + NAMES:
                member = stored_members.add_member(connection, name, is_organiser=name == "O")
                enrol(database, connection, name)
                stored_members.attach_player(connection, member, name)
                self.ids[name] = member.id
        self.names = {None: "-"} | {key: name for name, key in self.ids.items()}

    def caller(self, name="O"):
        return Caller(self.service, name, name)

    def begin(self, system, names, **terms):
        """Draw a tournament in which the names are seeded in their order."""
        for stronger, name in enumerate(reversed(names)):
            facts = Facts(
                FakeClock.START.date(), self.ids[name], self.ids["O"], 1 + 3 * stronger, "tavla"
            )
            results.enter(self.caller(), facts)
        self.terms = api.TournamentTerms(
            name="Friday", system=system, rules="tavla", is_seeded=True, **terms
        )
        self.key = api.create_tournament(self.caller(), self.terms).id
        for name in names:
            self.enter(name, by=name)
        self.pair(1)

    def do(self, endpoint, *arguments, by="O"):
        return endpoint(self.caller(by), self.key, *arguments)

    def view(self, by="O"):
        return self.do(api.read_tournament, by=by)

    def enter(self, name, by="O"):
        self.do(api.enter_tournament, self.ids[name], by=by)

    def withdraw(self, name, by="O"):
        self.do(api.withdraw_from_tournament, self.ids[name], by=by)

    def pair(self, number):
        self.do(api.pair_round, number)

    def change(self, **terms):
        self.do(api.change_tournament, self.terms.model_copy(update=terms))

    def pairing(self, names):
        """Return the latest pairing of two players, with them in the order given."""
        players = tuple(self.ids[name] for name in names)
        *_, found = (each for each in self.view().pairings if set(each.players) == set(players))
        return api.NamedPairing(
            **found.model_dump(include={"round", "board", "is_consolation"}), players=players
        )

    def win(self, *matches, by="O"):
        for names in matches:
            self.do(api.report_pairing, self.pairing(names), by=by)

    def round(self, number, is_consolation=False):
        """Write a round like `AB CD:D`, with a winner after a colon, and `?` until confirmed."""
        return " ".join(
            "".join(map(self.names.get, each.players))
            + (f":{self.names[each.winner]}" if each.winner else "")
            + "?" * (each.progress == "reported")
            for each in self.view().pairings
            if (each.round, each.is_consolation) == (number, is_consolation)
        )

    def results(self, *states):
        with self.database.reading() as connection:
            found = [each for each in all_results(connection) if self.ids["O"] not in each.players]
        return [each for each in found if each.state in (states or [Status.COUNTED])]

    def rated(self):
        return ["".join(map(self.names.get, each.players)) for each in self.results()]

    def log(self):
        with self.database.reading() as connection:
            return [entry.kind for _, entry in read_log(connection, 0, 99)]

    def table(self, names, by):
        return waited(self.do(api.open_pairing_table, self.pairing(names), by=by)).id

    def sit(self, table, *names):
        for name in names:
            waited(seating.join(self.caller(name), table, "0" * 16, "", None))

    def forfeit(self, table, name):
        room = waited(play.visit(caller := self.caller(name), table))
        action = Action(Kind.FORFEIT, *caller.colours(room.table))
        waited(play.act(caller, table, room.table.version, action))


def waited(coroutine):
    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop running in this thread
        return pool.submit(asyncio.run, coroutine).result()


@contextmanager
def refused(code):
    with pytest.raises(TriktrakError) as caught:
        yield
    assert caught.value.code == code and str(caught.value)


@pytest.fixture
def night(repository):
    return Evening(repository.database)


@pytest.mark.both_databases
def test_a_swiss_with_a_latecomer_a_leaver_and_a_wrong_result(night):
    night.begin("swiss", "ABCDE")
    assert (night.round(1), night.view().rounds) == ("AC BD E-:E", 3)
    night.enter("F")
    night.do(api.pair_latecomers)
    night.win("AC", "DB")
    with refused("round_not_over"):
        night.pair(2)
    night.win("EF")
    night.pair(2)
    night.win("BD")  # the wrong result is noticed after the next round has been paired
    night.do(api.take_back_round, 2)
    for _ in range(2):
        night.pair(2)
    assert (night.round(1), night.round(2)) == ("AC:A BD:B FE:E", "AB EC DF")
    night.withdraw("C", by="C")
    night.win("AB", "FD")
    with refused("later_match"):
        night.do(api.take_back_round, 2)
    night.pair(3)
    night.enter("C")
    assert (night.round(2), night.round(3)) == ("AB:A EC:E DF:F", "AE BF D-:D")
    night.win("AE", "BF")
    with refused("no_more_rounds"):
        night.pair(4)
    view = night.view()
    assert (view.stage, [each.name for each in view.winners]) == ("complete", ["A"])
    assert "".join(each.name for each in view.entrants) == "AEBFDC"  # E has Buchholz 6, and B 5
    assert night.rated() == ["AC", "BD", "EF", "AB", "FD", "AE", "BF"]
    assert night.log() == ["corrected"]
    with refused("round_is_paired"):
        night.change(rounds=2)
    night.change(rounds=4)
    assert night.view().stage == "playing"


def test_a_player_s_word_needs_the_other_s(night):
    night.begin("swiss", "ABCD")
    with refused("not_your_result"):
        night.win("AC", by="B")
    night.win("AC", "AC", by="A")
    assert (night.round(1), night.rated()) == ("AC:A? BD", [])
    assert [night.view(name).pairings[0].may_confirm for name in "ABCO"] == [
        False,
        False,
        True,
        True,
    ]
    with refused("results_differ"):
        night.win("CA", by="C")
    night.do(api.undo_pairing, night.pairing("CA"), by="C")
    night.win("CA", by="C")
    night.withdraw("C", by="C")  # going home does not give the match away
    night.win("CA", by="A")
    assert (night.round(1), night.rated(), night.log()) == ("AC:C BD", ["CA"], ["rejected"])
    for endpoint in (api.undo_pairing, api.give_walkover):
        with refused("organisers_only"):
            night.do(endpoint, night.pairing("AC"), by="A")
    for act in (lambda: night.enter("E", by="E"), lambda: night.withdraw("B", by="D")):
        with refused("organisers_only"):
            act()


def test_the_page_of_results_and_the_tournament_share_one_result(night):
    night.begin("swiss", "ABCD")
    day = FakeClock.START.astimezone().date()
    results.enter(night.caller("A"), Facts(day, night.ids["A"], night.ids["C"], 5, "tavla"))
    night.win("AC", by="C")
    night.win("BD", by="B")
    results.confirm(night.caller("D"), night.results(Status.PENDING)[0].id)
    assert (night.round(1), night.rated()) == ("AC:A BD:B", ["AC", "BD"])


@pytest.mark.both_databases
@pytest.mark.parametrize("senders", ["AC", "OO"])
def test_two_results_sent_at_once_count_once(night, senders):
    night.begin("swiss", "ABCD")
    pairing = night.pairing("AC")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda name: night.do(api.report_pairing, pairing, by=name), senders))
    assert (night.round(1), len(night.results(*Status))) == ("AC:A BD", 1)


def test_a_result_for_a_pairing_that_was_made_anew_is_refused(night):
    night.begin("swiss", "ABCD")
    stale = night.pairing("AC")
    night.do(api.take_back_round, 1)
    night.withdraw("D")
    night.pair(1)
    with refused("pairing_changed"):
        night.do(api.report_pairing, stale)


@pytest.mark.both_databases
def test_a_knockout_is_undone_from_its_last_match(night):
    night.begin("knockout", "ABCDE", consolation_length=3)
    night.enter("F")
    assert night.round(1) == "A-:A DE B-:B CF"
    night.win("DE", "CF", "DA", "BC", "EF")
    assert (night.round(3), night.round(2, True)) == ("DB", "AE")
    assert [each.facts.length for each in night.results()] == [5, 5, 5, 5, 3]
    wrong, organiser = night.results()[1], night.caller()
    swapped = wrong.facts._replace(winner=wrong.facts.loser, loser=wrong.facts.winner)
    for change in (
        lambda: night.win("FC"),
        lambda: results.correct(organiser, wrong.id, swapped),
        lambda: results.strike(organiser, wrong.id),
        lambda: night.change(consolation_length=None),
    ):
        with refused("later_match"):
            change()
    with refused("result_of_tournament"):
        results.correct(organiser, wrong.id, wrong.facts._replace(loser=night.ids["H"]))
    with refused("draw_is_full"):
        night.enter("G")
    assert night.log() == []
    for names in ("BC", "EF"):
        night.do(api.undo_pairing, night.pairing(names))
    results.correct(organiser, wrong.id, swapped)
    night.win("BF", "CE", "AC", "DB")
    view = night.view()
    assert (view.winners[0].name, night.names[view.consolation_winner]) == ("D", "A")
    assert night.rated() == ["DE", "FC", "DA", "BF", "CE", "AC", "DB"]


def test_one_who_goes_from_the_club_has_withdrawn(night):
    night.begin("knockout", "ABCD")
    members.remove(night.caller(), night.ids["D"])
    night.win("BC", "AB")
    members.readmit(night.caller(), night.ids["D"])
    with refused("later_match"):
        night.enter("D")
    data = zipfile.ZipFile(io.BytesIO(own.own_data(night.caller("A"))))
    assert [each["place"] for each in json.loads(data.read("tournaments.json"))] == [1]
    members.leave(night.caller("A"))
    assert (night.round(1), night.round(2)) == ("AD:A BC:B", "AB:A")
    assert ([each.name for each in night.view().winners], night.rated()) == ([""], ["BC", "AB"])


def test_a_round_robin_is_played_in_any_order_and_takes_in_a_latecomer(night):
    night.begin("round_robin", "ABCD")
    night.win("AB")
    night.do(api.give_walkover, night.pairing("CA"))
    night.enter("E")
    night.withdraw("D")
    night.enter("D")
    night.win("AD", "AE", "BC", "BD", "BE", "CD", "EC")
    night.withdraw("D")
    view = night.view()
    assert (view.stage, len(view.pairings), len(night.rated())) == ("complete", 10, 8)
    assert [(each.name, each.wins) for each in view.entrants] == list(
        zip("ABECD", (3, 3, 2, 2, 0), strict=True)
    )


def test_a_duplicate_s_place_goes_to_the_member_unless_both_have_entered(night):
    night.begin("swiss", "ABCD")
    with refused("not_duplicates"):
        members.merge(night.caller(), night.ids["A"], night.ids["B"])
    night.do(api.give_walkover, night.pairing("AC"))
    members.merge(night.caller(), night.ids["A"], night.ids["H"])
    assert night.round(1) == "HC:H BD"


@pytest.mark.both_databases
def test_an_online_table_gives_its_pairing_s_result(night):
    night.begin("swiss", "ABCD", clock="tournament")
    with refused("not_your_seat"):
        night.table("AC", by="O")
    with ThreadPoolExecutor(2) as pool:
        [table] = set(pool.map(lambda name: night.table("AC", by=name), "AC"))
    assert night.database.value(sa.text("SELECT count(*) FROM series")) == 1
    with refused("not_your_seat"):
        night.sit(table, "B")
    night.sit(table, *"AC")
    setup = night.service.rooms[table].table.setup
    assert (setup.rules.name, setup.to_points, setup.live.clock) == ("tavla", 5, "tournament")
    with refused("being_played"):
        night.win("AC")
    with refused("later_match"):
        night.do(api.take_back_round, 1)
    night.forfeit(table, "A")
    assert (night.round(1), night.results()[0].series) == ("AC:C BD", table)
    results.strike(night.caller(), night.results()[0].id)
    assert night.table("AC", by="A") != table


def test_a_table_leads_to_its_tournament_and_nothing_leads_to_a_former_member_s_name(night):
    night.begin("swiss", "AB")
    night.sit(table := night.table("AB", by="A"), *"AB")
    night.forfeit(table, "A")
    told = api.read_club_table(night.caller("B"), table)
    assert (told.is_rated, told.tournament.id, told.tournament.name) == (True, night.key, "Friday")

    def linked():
        return {each.table for each in read_results(night.caller("B"), ResultQuery())} - {None}

    assert linked() == {table}
    members.leave(night.caller("A"))
    assert not linked()


@pytest.mark.parametrize(
    ("host", "hints", "is_rated"), [("A", False, True), ("A", True, False), ("guest", False, False)]
)
def test_a_member_is_told_whether_an_invitation_is_rated(night, host, hints, is_rated):
    setup = Setup(RULESETS["tavla"], {}, Dice.from_seed(None), 3)
    waited(seating.invite(night.caller(host), setup, Live(hints=hints)))
    night.sit(setup.id, host)
    told = api.read_club_table(night.caller("B"), setup.id)
    assert (told.is_rated, told.tournament) == (is_rated, None)


def test_a_table_that_nobody_has_played_at_gives_way_to_a_real_board(night):
    night.begin("swiss", "ABCD")
    night.sit(table := night.table("AC", by="A"), "A")
    assert night.view("B").pairings[0].table == table
    night.win("AC")
    with refused("no_such_game"):
        night.sit(table, "C")


def test_the_wall_shows_one_tournament_to_whoever_has_its_link(night):
    night.begin("swiss", "ABCD")
    night.table("AC", by="A")
    secret, stranger = night.view().wall, night.caller("stranger")
    assert night.view("A").wall is None
    with refused("members_only"):
        night.view("stranger")
    seen = api.read_wall(stranger, secret)
    assert (len(seen.entrants), seen.wall, seen.me) == (4, None, None)
    assert (seen.pairings[0].is_online, seen.pairings[0].table) == (True, None)
    assert (len(secret), secret.isalpha()) == (12, True)
    assert api.read_wall(stranger, secret.upper()) == seen
    night.do(api.renew_wall)
    with refused("no_such_tournament"):
        api.read_wall(stranger, secret)


def test_a_finished_tournament_stands_until_it_is_reopened_or_deleted(night):
    def listed(is_finished):
        found = api.read_tournaments(
            night.caller("A"), api.TournamentQuery(is_finished=is_finished)
        )
        return [[each.name for each in tournament.winners] for tournament in found]

    night.begin("swiss", "ABCD")
    night.win("AC")
    with refused("already_drawn"):
        night.change(system="knockout")
    night.do(api.finish_tournament)
    members.remove(night.caller(), night.ids["D"])
    assert (listed(False), listed(True)) == ([], [["A"]])
    with refused("tournament_finished"):
        night.win("BD")
    night.do(api.reopen_tournament)
    assert (listed(False), night.round(1)) == ([[]], "AC:A BD:B")
    night.do(api.delete_tournament)
    assert (listed(False), night.rated()) == ([], ["AC"])


def test_a_field_may_be_too_small_or_too_large(night, monkeypatch):
    with refused("too_few_entrants"):
        night.begin("round_robin", "A")
    monkeypatch.setitem(MOST_ENTRANTS, "round_robin", 1)
    with refused("too_many_entrants"):
        night.enter("B")
