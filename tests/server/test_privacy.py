"""Every route of a shared server, as a stranger and as the players themselves."""

import json
import re
import shutil
import subprocess
from contextlib import closing
from itertools import cycle

import httpx
import pytest
from fastapi.testclient import TestClient
from harness.needs import need
from harness.serving import Member, ServerProcess, first_play, mover_at, play_turns, wait_for
from records import SHORT
from tables import Series
from throttled import per_day

from triktrak.server import rates
from triktrak.server.addresses import Addresses
from triktrak.server.app import create_app
from triktrak.server.errors import refusal
from triktrak.service import limits
from triktrak.service.players import device_of
from triktrak.store.errors import StoreError
from triktrak.store.sqlite import SqliteFile

NAME = "Wolfgang"  # it stands only in what is private


def bodies(table):
    """Between them, these are well formed for each route that takes the ID of something."""
    asker = {"version": table["version"], "colour": table["awaited"]}
    play = first_play(table)
    return [
        *(
            {},
            asker,
            play,
            {"salt": "0" * 16},
            {"phrase": "hello"},
            {"action": 0, "comment": "x"},
            {"course": "roll"},
            {"name": "x"},
            {"place": 0},
            {"game": 1, "at": 0, "roll": [3, 1]},
            {"version": 0, "game": 1, "at": 0, "change": {"kind": "swap"}},
        ),
        *(asker | {"moves": play["moves"]}, asker | {"kind": "roll"}, {"moves": play["moves"]}),
    ]


def paths_of(server):
    """`tests/club/test_rights.py` walks the others."""
    paths = server.http.get("/openapi.json").json()["paths"]
    return {path: routes for path, routes in paths.items() if not path.startswith("/api/club")}


def walk(club, visitor, keys, tables, methods):
    """Yields each answer. A new secret for each request would be a new stranger each time."""
    for template, routes in paths_of(club).items():
        for method in set(map(str.upper, routes)) & methods if template != "/healthz" else ():
            for key in keys if "{key}" in template else [""]:
                extension = "txt" if "collections" in template else "json"
                path = template[4:].format(
                    key=key, number=1, turn=1, extension=extension, language="en", name="moving"
                )
                for body in (
                    bodies(tables.get(key) or tables[keys[0]])
                    if method in ("POST", "PATCH")
                    else [None]
                ):
                    yield (
                        key,
                        visitor().ask(
                            method,
                            path,
                            body,
                            params={"player": NAME} if "{" not in template else None,
                        ),
                    )


def test_no_route_gives_away_a_secret_a_seed_or_a_private_game(club):
    ann, bo = Member(club.url, "Ann"), Member(club.url, "Bo")
    play_turns(live := ann.invite(bo, to_points=15), ann, bo, turns=2)
    waiting = ann.invite(live={"is_public": True})
    private = ann.post("/tables", {"seats": {"white": {"name": NAME}, "black": {}}})["id"]
    local = Series(98765432123456789, name=NAME).save(club.repository)
    upload = ann.ask("POST", "/matches", content=SHORT.replace("Ann", NAME))
    match = upload.json()["matches"][0]["id"]
    card = wait_for(lambda: ann.get(f"/drills?player={NAME}")["card"])["id"]
    mover, table = mover_at(live, ann, bo)
    mover.act(live, "resign", points=1), ({ann, bo} - {mover}).pop().act(live, "accept")
    ann.post(f"/tables/{live}/actions", {"kind": "start", "version": table["version"] + 2})
    tables = {live: mover_at(live, ann, bo)[1], private: mover_at(private, ann)[1]}
    hidden = [club.repository.load(key).setup.dice.seed for key in (live, waiting, private, local)]
    hidden += [text for each in (ann, bo) for text in (each.secret, device_of(each.secret))]
    own, keys = (private, local, match, card), (live, waiting, private, local, match, card)

    heard, answered = [], set()
    for key in (live, waiting, private, local):
        for member in (ann, Member(club.url)):
            with member.socket(key) as socket:
                heard.append(text := socket.recv())
            if member is not ann and key in own:
                assert json.loads(text)["error"]["code"] == "no_such_game"
    for key, answer in walk(
        club, lambda: Member(club.url), keys, tables, {"GET", "POST", "PATCH", "DELETE"}
    ):
        heard.append(answer.text)
        assert NAME not in answer.text and not any(each in answer.text for each in own)
        if answer.url.path in ("/api/backup", "/api/restore"):  # compression would hide a seed
            assert (answer.status_code, answer.json()["error"]["code"]) == (403, "owner_only")
        assert answer.status_code in ((404, 422) if key in own else range(200, 500)), answer.url
        if key in own and answer.status_code == 404:
            answered.add(re.sub("|".join(own), "", answer.request.method + answer.url.path))
    paths = paths_of(club)
    assert len(answered) == sum(len(routes) for path, routes in paths.items() if "{key}" in path)
    for key in (live, private):
        assert ann.get(f"/tables/{key}")["version"] == tables[key]["version"]

    review = ann.post(f"/tables/{live}/review")["id"]
    for _, answer in walk(club, lambda: ann, (live, waiting, private, review), tables, {"GET"}):
        assert answer.status_code < 429
        heard.append(answer.text)
    assert any(NAME in text for text in heard)
    assert not [each for each in hidden for text in heard if each in text]


def test_no_route_serves_a_revoked_device_what_its_player_has(club):
    ann = Member(club.url)
    table = ann.post("/tables", {"seats": {"white": {"name": NAME}, "black": {}}})["id"]
    ann.post("/collections", {"name": NAME})
    # There are several, so that none meets the rate limit.
    made = (Member(club.url).post("/me/switch", {"secret": ann.secret}) for _ in range(5))
    phone, *others = (Member(club.url, secret=each["secret"]) for each in made)
    tables = {table: mover_at(table, ann)[1]}
    for each in phone.get("/me/devices"):
        if not each["is_this"]:
            phone.ask("DELETE", f"/me/devices/{each['handle']}").raise_for_status()
    methods = {"GET", "POST", "PATCH", "DELETE"}
    for key, answer in walk(club, cycle([ann, *others]).__next__, [table], tables, methods):
        assert NAME not in answer.text and table not in answer.text
        assert answer.status_code in ((401, 403, 404, 422) if key else range(200, 429)), answer.url
    assert phone.get(f"/tables/{table}")["version"] == tables[table]["version"]


def test_local_games_stay_with_whoever_has_the_printed_link(repository):
    key = Series().save(repository)
    with ServerProcess("serve", "--port", 0, "--url", "https://club.test/") as server:
        assert "https://club.test/" in server.process.stdout.readline()
        [secret] = re.findall(r"https://club.test/me#(\w+)", server.process.stdout.readline())
        assert Member(server.url).get("/games") == server.http.get("/api/games").json() == []
        owner = Member(server.url, secret=secret)
        assert [game["table"] for game in owner.get("/games")] == [key]
        owner.headers |= {"Host": "club.test", "Origin": "https://club.test"}
        assert owner.post("/tables")["id"] in [game.setup.id for game in repository.games()]


def owners_secret(*options):
    """The secret of the link that a shared server prints, if it prints one."""
    with ServerProcess("serve", "--port", 0, "--url", "https://club.test", *options) as server:
        line = [server.process.stdout.readline() for _ in range(2)][1]
    return "".join(re.findall(r"/me#(\w+)", line))


def test_the_owners_link_is_printed_once_and_a_new_one_revokes_it(repository):
    Series().save(repository)
    first = owners_secret()
    with ServerProcess("serve", "--port", 0, "--url", "https://club.test") as server:
        assert "--new-link" in [server.process.stdout.readline() for _ in range(2)][1]
        assert len(Member(server.url, secret=first).get("/games")) == 1
        second = owners_secret("--new-link")
        counts = [len(Member(server.url, secret=each).get("/games")) for each in (first, second)]
    assert counts == [0, 1]


@pytest.mark.parametrize(
    "header",
    ["Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via", "CF-Connecting-IP"],
)
def test_a_private_server_gives_nothing_to_a_forwarded_request(site, header):
    key = Series().save(site.repository)
    for method, path in (("GET", "/api/games"), ("DELETE", f"/api/tables/{key}"), ("GET", "/")):
        answer = site.http.request(method, path, headers={header: "127.0.0.1"})
        assert (answer.status_code, "--url" in answer.text) == (403, True)
    assert len(site.http.get("/api/games").json()) == 1


@pytest.mark.parametrize(
    "setting", ["", "proxy_http_version 1.1;", "proxy_set_header Host localhost;"]
)
def test_a_private_server_gives_nothing_through_nginx(site, tmp_path, setting):
    nginx = need("nginx", shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin"))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
        + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        + f"server {{ listen unix:{tmp_path}/s;"
        + f"location / {{ proxy_pass {site.url}; {setting} }} }} }}"
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "log"]) as proxy:
        try:
            wait_for((tmp_path / "s").exists)
            with httpx.Client(transport=httpx.HTTPTransport(uds=str(tmp_path / "s"))) as client:
                answer = client.get("http://club.test/api/games")
        finally:
            proxy.terminate()
    assert (answer.status_code, answer.json()["error"]["code"]) == (403, "proxied")


def test_a_full_disk_is_told_without_the_databases_path():
    answer = refusal(StoreError("disk_full", path="/home/ann/games.sqlite"))
    assert (answer.status_code, b"full" in answer.body, b"/home" in answer.body) == (
        507,
        True,
        False,
    )


def test_a_stranger_cannot_store_without_limit(club, monkeypatch):
    monkeypatch.setattr(limits, "STORED_MATCHES", 2000)
    monkeypatch.setattr(limits, "STORED_ACTIONS", 1)
    monkeypatch.setattr(limits, "ACTIONS_AT_A_TABLE", 1)
    ann = Member(club.url)
    files = "".join(SHORT.replace("Ann", name) for name in ("Cy", "Di", "Ed"))
    imported = ann.ask("POST", "/matches", content=files).json()
    assert (len(imported["matches"]), imported["failures"][0]["code"]) == (
        1,
        "player_stores_too_much",
    )
    table = ann.post("/tables", {"seats": {"black": {}}})
    assert ann.refusal(f"/tables/{table['id']}/actions", first_play(table)) == "table_too_long"
    assert ann.refusal("/tables") == "player_stores_too_much"


def test_new_secrets_do_not_let_one_address_store_more(tmp_path, monkeypatch):
    monkeypatch.setattr(rates, "STORED_BY_AN_ADDRESS", per_day(1, 2 * limits.BYTES_OF_A_TABLE))
    with closing(SqliteFile(tmp_path / "games.sqlite")) as database:
        app = create_app(database, Addresses(url="http://club.test"))
        with TestClient(app, "http://club.test") as client:
            answers = [
                client.post("/api/invitations", json={}, headers=Member("").headers)
                for _ in range(3)
            ]
    assert [answer.status_code for answer in answers] == [201, 201, 429]
