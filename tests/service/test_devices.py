from itertools import count

import pytest

from triktrak import TriktrakError
from triktrak.service import devices, limits, players
from triktrak.service.core import Caller
from triktrak.service.players import device_of
from triktrak.store import devices as stored_devices
from triktrak.store import seals
from triktrak.store.club import members
from triktrak.store.devices import DeviceRepository

pytestmark = pytest.mark.both_databases


def newcomer(service):
    player = device_of(secret := players.new_secret())
    return Caller(service, player, player), secret


def code_of(work, *arguments):
    with pytest.raises(TriktrakError) as refusal:
        work(*arguments)
    return refusal.value.code


def test_devices_are_listed_and_revoked_by_their_own_player_alone(run, repository, monkeypatch):
    monkeypatch.setattr(stored_devices, "_IDS_IN_A_QUERY", 2)

    async def scenario(local):
        (ann, link), (bo, _) = newcomer(local.service), newcomer(local.service)
        players.store_player(ann)
        first, stored = ann.player, DeviceRepository(repository.database)
        second, third = (device_of(players.follow_link(ann, link)) for _ in range(2))
        stored.note_seen({third: "iPad · Safari"}, 1_900_000_000_000)
        listed = devices.devices_beside(ann, second)
        assert [(it.id, it.label) for it in listed] == [
            (second, None),
            (third, "iPad · Safari"),
            (first, None),
        ]

        handle = devices.handle_of(listed[-1])
        assert code_of(devices.revoke, bo, bo.player, handle) == "no_such_device"
        devices.revoke(ann, second, handle)
        assert stored.revoked_among([second, third, first]) == [first]
        assert code_of(players.follow_link, bo, link) == "unknown_link"
        assert code_of(devices.devices_beside, ann, first) == "no_secret"
        players.store_player(ann)  # the player's ID is that of the revoked device
        assert ann.players.load(first).devices == len(devices.devices_beside(ann, second)) == 2

        [unstored] = devices.devices_beside(bo, bo.player)
        devices.revoke(bo, bo.player, devices.handle_of(unstored))
        assert devices.find_device(bo, bo.player).is_revoked

    run(scenario)


def test_a_merged_member_has_the_devices_of_both_but_not_the_owners(run, repository):
    async def scenario(local):
        ann, again, bo = (newcomer(local.service)[0] for _ in range(3))
        players.new_local_link(local.players)
        for caller in (ann, again, bo):
            players.store_player(caller)
        with repository.database.writing() as connection:
            for name, callers in (("Ann", (ann, again, local)), ("Bo", (bo,))):
                member = members.add_member(connection, name)
                for caller in callers:
                    members.attach_player(connection, member, caller.player)
        listed = devices.devices_beside(ann, ann.player)
        assert [it.id for it in listed] == [ann.player, again.player]
        devices.revoke(ann, ann.player, devices.handle_of(listed[1]))
        assert devices.find_device(ann, again.player).is_revoked

    run(scenario)


def test_the_first_note_of_a_series_stands_and_the_oldest_make_way(run, monkeypatch):
    monkeypatch.setattr(limits, "NOTED_SEALS", 2)
    monkeypatch.setattr(seals, "now", count(1_900_000_000_000).__next__)
    note = {"seal": "seal", "salt": "salt", "mac": "first"}

    async def scenario(local):
        (ann, _), (bo, _) = newcomer(local.service), newcomer(local.service)
        devices.keep_notes(bo, {"a": note | {"mac": "of Bo"}})
        devices.keep_notes(ann, {"a": note})
        devices.keep_notes(ann, {"a": note | {"mac": "signed again"}})
        devices.keep_notes(ann, {"a": note | {"salt": "later"}})
        assert devices.note_on(ann, "a")["mac"] == "signed again"
        devices.keep_notes(ann, {"b": note, "c": note})
        assert [key for key in "abc" if devices.note_on(ann, key)] == ["b", "c"]
        assert devices.note_on(bo, "a")["mac"] == "of Bo"

    run(scenario)
