import io
import zipfile

import pytest
from clubs import facts, refusal
from records import SHORT
from tables import Series

from triktrak.api.club import members as api
from triktrak.club.names import name_key
from triktrak.series.setup import LOCAL_PLAYER
from triktrak.service.club import joining, members, own, results, sheets
from triktrak.service.core import Caller
from triktrak.store.backup import BackupRepository
from triktrak.store.schema import metadata
from triktrak.store.sqlite import SqliteFile


def listed(person, text=""):
    return {each.name: each for each in api.read_members(person.caller, api.MemberQuery(text=text))}


@pytest.mark.parametrize(
    "names",
    [
        ("Ann Lee", " ann\u00a0 LEE\u200b"),
        ("Işık", "IŞIK"),
        ("İpek", "ipek"),
        ("Νίκος", "ΝΙΚΟΣ"),
        ("Пётр", "петр"),
        ("Zoe\u0308", "ZOË"),
        ("O’Neil", "o'neil"),
    ],
)
def test_one_name_however_it_is_typed(names):
    assert name_key(names[0]) == name_key(names[1])


def test_accents_that_make_another_name_are_kept():
    assert len({name_key(name) for name in ("Kovacs", "Kovács", "Майя", "Маия")}) == 4


@pytest.mark.both_databases
def test_an_invitation_admits_people_until_it_expires_or_is_closed(tuesdays):
    olga = tuesdays.olga.caller
    link = joining.invite(olga).secret
    ann = tuesdays.stranger().follow(link, "Ann").follow(link, "Another")
    assert refusal(tuesdays.stranger().follow, link, "ANN") == "name_taken"
    assert refusal(tuesdays.stranger().follow, link, " ") == "no_name"
    assert [*listed(ann)] == ["Ann", "Olga"] and [*listed(ann, "LG")] == ["Olga"]
    assert listed(ann, "%") == {}
    tuesdays.service.clock.seconds = joining.LINK_LASTS.total_seconds()
    assert refusal(tuesdays.stranger().follow, link, "Bo") == "no_such_invitation"
    link = joining.invite(olga).secret
    joining.close_invitations(olga)
    assert refusal(tuesdays.stranger().follow, link, "Bo") == "no_such_invitation"


def test_the_organisers_link_works_once_and_is_printed_only_when_needed(tuesdays, repository):
    assert joining.found_club(repository.database, "Another name", False) is None
    members.add(tuesdays.olga.caller, "Bo")
    link = joining.found_club(repository.database, None, True)
    bo = tuesdays.stranger().follow(link, "bo")
    assert api.read_club(bo.caller).name == "Tuesdays" and listed(bo)["Bo"].is_organiser
    assert refusal(tuesdays.stranger().follow, link, "Cy") == "no_such_invitation"


@pytest.mark.both_databases
def test_a_member_who_lost_every_device_gets_their_games_back(tuesdays):
    (ann, bo), olga = tuesdays.join("Ann", "Bo"), tuesdays.olga.caller
    key, player = ann.id, ann.caller.player
    link = joining.personal_link(olga, key).secret
    assert refusal(bo.follow, link) == "already_a_member"
    phone = tuesdays.stranger().follow(link)
    assert (phone.id, phone.caller.player) == (key, player)
    assert olga.players.load(player).devices == 1
    assert refusal(tuesdays.stranger().follow, link) == "no_such_invitation"
    assert [each.kind for each in tuesdays.log()] == ["restored"]


def test_a_member_with_no_device_can_be_given_one(tuesdays):
    olga = tuesdays.olga
    key = members.add(olga.caller, "Dido").id
    assert listed(olga)["Dido"].has_device is False
    dido = tuesdays.stranger().follow(joining.personal_link(olga.caller, key).secret)
    assert dido.id == key and listed(olga)["Dido"].has_device
    assert listed(dido)["Dido"].has_device is None


def test_no_organiser_can_hand_out_the_servers_owner(tuesdays):
    owner, olga = Caller(tuesdays.service), tuesdays.olga.caller
    joining.join(owner, joining.invite(olga).secret, "Owner")
    link = joining.personal_link(olga, api.read_club(owner).me.id).secret
    assert tuesdays.stranger().follow(link).caller.player != LOCAL_PLAYER


@pytest.mark.both_databases
def test_duplicates_are_rated_as_one_and_keep_their_devices(tuesdays):
    (ann, anne, bo), olga = tuesdays.join("Ann", "Anne", "Bo"), tuesdays.olga.caller
    for winner, loser, length in ((ann, bo, 5), (bo, anne, 7), (anne, bo, 3)):
        results.enter(olga, facts(winner, loser, length))
        results.enter(
            olga,
            facts(*(bo if each is bo else ann for each in (winner, loser)), length, rules="tavla"),
        )
    tuesdays.ladder()
    assert refusal(members.merge, olga, bo.id, ann.id) == "not_duplicates"
    assert refusal(members.merge, olga, ann.id, ann.id) == "same_member"
    members.merge(olga, anne.id, ann.id)
    assert tuesdays.ladder() == tuesdays.ladder("tavla") and anne.id == ann.id
    assert [each.name for each in tuesdays.log()[0].members] == ["Anne", "Ann"]
    sheets.import_results(olga, b"date,winner,loser,length\n2025-01-01,anne,Bo,1", "fevga", None)
    assert tuesdays.scores("fevga") == {"Ann": (1, 0), "Bo": (0, 1)}


def test_a_removed_member_is_shut_out_until_let_back_in(tuesdays):
    (ann, bo), olga = tuesdays.join("Ann", "Bo"), tuesdays.olga.caller
    results.enter(olga, facts(ann, bo))
    before, old_link = tuesdays.ladder(), joining.invite(olga).secret
    members.remove(olga, ann.id)
    assert tuesdays.ladder()["Bo"].rating == before["Bo"].rating and "Ann" not in tuesdays.ladder()
    assert refusal(tuesdays.stranger().follow, old_link, "Ann 2") == "no_such_invitation"
    assert refusal(ann.follow, joining.invite(olga).secret, "Ann 2") == "removed_from_club"
    assert refusal(results.enter, bo.caller, facts(bo, ann)) == "member_has_gone"
    members.readmit(olga, ann.id)
    assert tuesdays.ladder() == before


def test_the_club_keeps_an_organiser(tuesdays):
    olga, (ann,) = tuesdays.olga, tuesdays.join("Ann")
    assert refusal(members.leave, olga.caller) == "last_organiser"
    assert refusal(members.remove, olga.caller, olga.id) == "last_organiser"
    assert refusal(members.change, olga.caller, olga.id, None, False, None) == "last_organiser"
    assert refusal(members.change, ann.caller, ann.id, None, True, None) == "organisers_only"
    assert refusal(members.change, olga.caller, ann.id, None, None, True) == "own_choice"
    members.change(olga.caller, ann.id, None, True, None)
    members.leave(olga.caller)
    assert [*listed(ann)] == ["Ann"]


@pytest.mark.both_databases
def test_a_member_takes_their_data_and_leaves_no_name_behind(tuesdays, repository, tmp_path):
    (wolf, bo, cy), olga = tuesdays.join("Wolfgang", "Bo", "Cy"), tuesdays.olga.caller
    result, _ = results.enter(olga, facts(bo, wolf, 3))
    results.correct(olga, result.id, facts(wolf, bo, 3))
    results.attach_record(wolf.caller, result.id, SHORT.replace("Ann", "Wolfgang").encode())
    results.enter(olga, facts(bo, cy))
    player = wolf.caller.player
    over = Series(owner=player, to_games=1).play().resign(1).save(repository)
    Series(owner=player).save(repository)

    with zipfile.ZipFile(io.BytesIO(own.own_data(wolf.caller))) as archive:
        assert len(archive.read("results.csv").splitlines()) == 2
        assert b"Wolfgang" in archive.read(f"matches/2025-12-02-{result.id}.json")
        home = BackupRepository(SqliteFile(tmp_path / "own.sqlite"))
        home.restore(io.BytesIO(archive.read("games.triktrak")))
    assert [each.setup.id for each in home.games()] == [over]
    home.database.close()

    before = tuesdays.ladder()["Bo"].rating
    members.leave(wolf.caller)
    assert tuesdays.ladder()["Bo"].rating == before
    assert refusal(api.read_club, wolf.caller) == "members_only"
    rows = [repository.database.rows(table.select()) for table in metadata.tables.values()]
    assert "wolfgang" not in str(rows).lower()
    assert b'"Bo"' in results.read_record(bo.caller, result.id, "json")
    assert sheets.import_results(olga, sheets.export_results(olga), "backgammon", None) == (
        0,
        2,
        [],
    )
