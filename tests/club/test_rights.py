"""Every route of the club, as each kind of caller. A route that is not listed here fails."""

import secrets

import pytest
import sqlalchemy as sa
from harness.clubs import admit, found
from harness.serving import Member
from records import SHORT

from triktrak.service.players import device_of
from triktrak.store.club.ladder import bring_up_to_date
from triktrak.store.schema import devices, metadata, uptime

T = "/club/tournaments/{key}"
# Who may use each route. Anybody may `read` a public club. `part` is for the member whom it
# concerns, or an organiser. `own` is also for a member who has been removed.
ROUTES = {
    "read": [
        *("GET /club", "GET /club/ladder", "GET /club/results", "GET /club/members"),
        *("GET /club/members/{key}", "GET /club/tournaments", f"GET {T}"),
    ],
    "member": [
        *("GET /club/roster", "GET /club/log", "GET /club/results.csv", "POST /club/me/reviews"),
        *("GET /club/results/{key}/record.{extension}", "GET /club/tables/{key}"),
    ],
    "part": [
        *("PATCH /club/members/{key}", "POST /club/results", "POST /club/results/{key}/confirm"),
        *("DELETE /club/results/{key}", "POST /club/records"),
        *(f"{method} {T}/entrants/{{member}}" for method in ("POST", "DELETE")),
        *(f"POST {T}/{deed}" for deed in ("result", "table", "undo")),
    ],
    "organiser": [
        *("PATCH /club", "POST /club/members", "DELETE /club/members/{key}"),
        *(f"POST /club/members/{{key}}/{deed}" for deed in ("readmit", "merge", "link")),
        *("POST /club/invitations", "DELETE /club/invitations", "POST /club/spreadsheet"),
        *("PATCH /club/results/{key}", "POST /club/tournaments", f"PATCH {T}"),
        *(f"POST {T}/{deed}" for deed in ("rounds/{number}", "latecomers", "walkover")),
        *(f"POST {T}/{deed}" for deed in ("finish", "wall")),
        *(f"DELETE {T}{part}" for part in ("/finish", "/rounds/{number}", "")),
    ],
    "own": ["GET /club/me/data.zip", "DELETE /club/me"],
    "link": ["POST /club/check", "POST /club/join", "GET /club/walls/{secret}"],
}


class Night:
    """Wolfgang and Bo have a result, and a pairing. Cy has no part in either."""

    def __init__(self, server):
        self.server, self.database = server, server.repository.database
        self.olga = olga = found(self.database, server.url)
        wolf, bo, self.cy, self.removed, self.revoked = admit(
            olga, "Wolfgang", "Bo", "Cy", "Rem", "Rev"
        )
        self.wolf, self.bo = wolf, bo
        self.stated = {"day": "2025-01-07", "winner": wolf.id, "loser": bo.id, "length": 3}
        olga.post("/club/results", self.stated | {"length": 1})
        self.result = wolf.post("/club/results", self.stated)["id"]
        wolf.ask("POST", f"/club/records?result={self.result}", content=SHORT).raise_for_status()
        self.cup = olga.post("/club/tournaments", {"name": "Cup"})["id"]
        for each in (wolf, bo):
            olga.post(f"/club/tournaments/{self.cup}/entrants/{each.id}")
        olga.post(f"/club/tournaments/{self.cup}/rounds/1")
        self.pairing = {"round": 1, "board": 1, "players": [wolf.id, bo.id]}
        self.table = wolf.post(f"/club/tournaments/{self.cup}/table", self.pairing)["id"]
        for each in (self.removed, self.revoked):  # they had every right
            olga.ask("PATCH", f"/club/members/{each.id}", {"is_organiser": True}).raise_for_status()
        olga.ask("DELETE", f"/club/members/{self.removed.id}").raise_for_status()
        link = olga.post(f"/club/members/{self.revoked.id}/link")["secret"]
        Member(server.url).post("/club/join", {"secret": link})
        self.hidden = [
            t for each in (olga, wolf, bo) for t in (each.secret, device_of(each.secret))
        ]

    def ask(self, who, route):
        """Send a well-formed request, so that only a right can be lacking."""
        method, path = route.split()
        players = [self.wolf.id, self.bo.id]
        keys = {"tournaments": self.cup, "results": self.result, "tables": self.table}
        key = next((key for part, key in keys.items() if part in path), players[0])
        bodies = {
            "PATCH /club": {"name": "Mine"},
            "POST /club/members": {"name": "New"},
            "PATCH /club/members/{key}": {"name": "Wolfgang"},
            "POST /club/members/{key}/merge": {"duplicate": self.cy.id},
            **dict.fromkeys(["POST /club/results", "PATCH /club/results/{key}"], self.stated),
            **dict.fromkeys(["POST /club/tournaments", f"PATCH {T}"], {"name": "Mine"}),  # noqa: RUF024
            **dict.fromkeys(ROUTES["link"][:2], {"secret": secrets.token_hex(16), "name": "X"}),  # noqa: RUF024
        }
        pairing = self.pairing if method == "POST" else None
        files = {
            "/club/records": SHORT,
            "/club/spreadsheet": "date,winner,loser,length\n2024-01-20,A,B,1",
        }
        url = path.format(
            key=key, member=players[0], number=1, extension="mat", secret=secrets.token_hex(16)
        )
        sent = {"content": files[path]} if path in files else {"body": bodies.get(route, pairing)}
        query = {"rules": "backgammon", "result": self.result}
        answer = who.ask(method, url, params=query, **sent)
        assert not [each for each in self.hidden if each in answer.text], route
        return answer

    def everything(self):
        bring_up_to_date(self.database)
        queries = [
            each.select() for each in metadata.tables.values() if each not in (uptime, devices)
        ]
        queries.append(sa.select(devices.c["id", "player", "is_revoked"]))
        return [*map(self.database.rows, queries)]

    def allowed(self, who, rights):
        """Check that a caller has just some rights, and changes nothing by trying the others."""
        before = self.everything()
        for right, routes in ROUTES.items():
            for route in routes:
                if right not in rights:
                    answer = self.ask(who, route)
                    wanted = (401, 404) if right == "link" else (403,)
                    assert answer.status_code in wanted, (route, answer.text)
                    assert "Wolfgang" not in answer.text and "Tuesday" not in answer.text
                elif route != "DELETE /club/me":
                    assert self.ask(who, route).is_success, route
        assert self.everything() == before


def test_every_route_as_each_kind_of_caller(new_server):
    paths = new_server.http.get("/openapi.json").json()["paths"]
    served = [
        f"{method.upper()} {path[4:]}"
        for path, methods in paths.items()
        for method in methods
        if path.startswith("/api/club")
    ]
    assert sorted(served) == sorted(route for routes in ROUTES.values() for route in routes)

    night, stranger = Night(new_server), Member(new_server.url)
    nameless = Member(new_server.url, secret="none")
    for reading in ([], ["read"]):
        night.olga.ask("PATCH", "/club", {"is_public": bool(reading)}).raise_for_status()
        for outsider in (stranger, nameless, night.revoked):
            night.allowed(outsider, reading)
        night.allowed(night.removed, [*reading, "own"])
        night.allowed(night.cy, ["read", "member", "own"])

    assert stranger.ask("GET", "/club/results?is_pending=true").status_code == 403
    assert stranger.get(f"/club/tournaments/{night.cup}")["wall"] is None
    for route in ROUTES["organiser"]:
        assert night.ask(night.wolf, route).status_code == 403, route
    # The same requests get past the check of rights when an organiser sends them.
    for route in [*ROUTES["part"], *sorted(ROUTES["organiser"], key=lambda r: r[:3] == "DEL")]:
        wanted = (403,) if route.endswith("/table") else (200, 201, 204, 409)
        assert night.ask(night.olga, route).status_code in wanted, route


@pytest.mark.parametrize(
    "query",
    ["ladder?rules=chess", "results?rules=x&member=y", "results/99999999999/record.mat"],
)
def test_a_bad_query_is_refused_with_its_cause(club, query):
    assert Member(club.url).ask("GET", f"/club/{query}").status_code == 422
