import json

import pytest
from harness.serving import Member, first_play, mover_at, wait_for

from triktrak.server.device_watch import label_of
from triktrak.service.players import device_of
from triktrak.store.devices import DeviceRepository
from triktrak.store.players import PlayerRepository, revoke_devices

WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko)"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) {WEBKIT} Version/17 Safari/604.1"


def another_device(member):
    member.post("/me/link")
    secret = Member(member.url).post("/me/switch", {"secret": member.secret})["secret"]
    return Member(member.url, secret=secret)


def sign_out(member):
    handle = member.get("/me/devices")[0]["handle"]
    member.ask("DELETE", f"/me/devices/{handle}").raise_for_status()


@pytest.mark.parametrize(
    ("agent", "label"),
    [
        (IPHONE, "iPhone · Safari"),
        (f"Mozilla/5.0 (Linux; Android 10) {WEBKIT} Chrome/126 Safari/537", "Android · Chrome"),
        (f"Mozilla/5.0 (Windows NT 10) {WEBKIT} Chrome/126 Safari/537 Edg/126", "Windows · Edge"),
        ("Mozilla/5.0 (Macintosh; Intel Mac OS X 14) Gecko/20100101 Firefox/127", "Mac · Firefox"),
        ("<b>curl</b>", ""),
    ],
)
def test_a_label_is_the_system_and_the_browser(agent, label):
    assert label_of(agent) == label


def test_the_list_tells_devices_apart_and_holds_no_secret(club):
    phone = another_device(ann := Member(club.url))
    phone.headers["User-Agent"] = IPHONE
    phone.get("/games")
    wait_for(lambda: ann.get("/me/devices")[1]["seen"], pause=0.1)
    listed = ann.get("/me/devices")
    assert [(it["label"], it["is_this"]) for it in listed] == [
        ("", True),
        ("iPhone · Safari", False),
    ]
    hidden = [text[:16] for it in (ann, phone) for text in (it.secret, device_of(it.secret))]
    assert not any(text in json.dumps(listed) for text in hidden)


def test_a_visit_reads_its_device_once(club, monkeypatch):
    (ann := Member(club.url)).post("/me/link")
    read = []
    for repository, name in ((DeviceRepository, "find"), (PlayerRepository, "owner_of")):
        real = getattr(repository, name)
        monkeypatch.setattr(
            repository, name, lambda it, key, real=real: read.append(key) or real(it, key)
        )
    assert ann.post("/me")["devices"] == 1
    assert read == [device_of(ann.secret)]


def test_a_revoked_first_device_has_no_secret_and_is_told_once(club):
    key = (ann := Member(club.url, "Ann")).invite(Member(club.url))
    phone = another_device(ann)
    phone.ask("DELETE", f"/me/devices/{phone.get('/me/devices')[1]['handle']}").raise_for_status()
    assert (ann.get("/games"), len(phone.get("/games"))) == ([], 1)
    assert ann.get(f"/tables/{key}")["setup"]["live"]["seat"] is None
    for method, path in (("POST", "/tables"), ("POST", "/me/link"), ("GET", "/me/devices")):
        assert ann.refusal(path, method=method) == "no_secret"
    assert Member(club.url).refusal("/me/switch", {"secret": ann.secret}) == "unknown_link"

    from_storage = club.http.post("/api/me", json={"secret": ann.secret}).json()
    club.http.cookies.clear()
    for fresh in (ann.post("/me"), from_storage):
        assert (fresh["was_signed_out"], fresh["name"], fresh["devices"]) == (True, "", 0)
        assert not Member(club.url, secret=fresh["secret"]).post("/me")["was_signed_out"]


def test_an_open_socket_is_closed_whichever_server_revokes_its_device(club):
    ann, bo = Member(club.url), Member(club.url)
    mover, table = mover_at(key := ann.invite(bo), ann, bo)
    (other,) = {ann, bo} - {mover}
    with mover.socket(key) as revoked, other.socket(key) as kept:
        revoked.recv()
        with club.repository.database.writing() as connection:
            revoke_devices(connection, device_of(mover.secret))
        while not (error := json.loads(revoked.recv(timeout=60))["error"]):
            pass
        assert (error["code"], [*revoked]) == ("signed_out", [])
        kept.send("ping")
        wait_for(lambda: json.loads(kept.recv(timeout=60)).get("answer") is not None)
    with mover.socket(key) as again:
        again.send(json.dumps(first_play(table)))
        assert wait_for(lambda: json.loads(again.recv(timeout=60)).get("answer"))["error"]
    assert other.get(f"/tables/{key}")["version"] == table["version"]


def test_a_revoked_device_holds_no_seat_on_a_private_server(site):
    key = (ann := Member(site.url)).invite(Member(site.url))
    assert ann.get(f"/tables/{key}")["setup"]["live"]["seat"] == "white"
    sign_out(ann)
    assert ann.get(f"/tables/{key}")["setup"]["live"]["seat"] is None


def test_a_note_reaches_only_its_players_devices(club):
    note = {"table": "ab" * 8, "seal": "1" * 64, "salt": "2" * 32, "mac": "3" * 64}
    (ann := Member(club.url)).post("/me/seals", {"notes": [note]})
    path = f"/me/seals?table={note['table']}"
    assert (another_device(ann).get(path), Member(club.url).get(path)) == (note, None)
    for notes in ([note] * 51, [note | {"salt": "2" * 65}], [note | {"more": "x"}]):
        assert ann.refusal("/me/seals", {"notes": notes}) == "malformed"
