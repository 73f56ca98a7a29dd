import json
import re

import pytest
from harness.needs import ROOT, need
from tables import Series
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from triktrak.server.addresses import Addresses
from triktrak.server.guard import Guard

STATIC = ROOT / "ui"


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": "stranger.example"}, "foreign_host"),
        ({"Host": "localhost.stranger.example"}, "foreign_host"),
        ({"Host": "192.0.2.7"}, "foreign_host"),
        ({"Origin": "http://stranger.example"}, "foreign_origin"),
        ({"Origin": "http://127.0.0.1:1"}, "foreign_origin"),
        ({"Origin": "null"}, "foreign_origin"),
        ({"Sec-Fetch-Site": "cross-site"}, "foreign_origin"),
    ],
)
def test_a_request_from_elsewhere_is_refused(site, headers, code):
    answer = site.http.post("/api/tables", json={}, headers=headers)
    assert (answer.status_code, answer.json()["error"]["code"]) == (403, code)
    assert site.repository.games() == []


def test_a_socket_from_elsewhere_is_refused(site):
    url = f"ws{site.url[4:]}/api/tables/{Series().save(site.repository)}/changes"
    with pytest.raises(InvalidStatus, match="403"):
        connect(url, origin="http://stranger.example", proxy=None)


@pytest.mark.parametrize(
    ("open_as", "host", "allowed"),
    [
        (None, "localhost:1248", True),
        (None, "[::1]:1248", True),
        (None, "", False),
        ("0.0.0.0", "192.0.2.7:1248", True),
        ("0.0.0.0", "stranger.example", False),
        ("Club.example", "club.example:1248", True),
    ],
)
def test_a_server_that_is_opened_up_answers_to_addresses_and_its_own_name(open_as, host, allowed):
    assert Guard(None, Addresses(open_as), "")._is_our_host(host) is allowed


@pytest.mark.parametrize("path", ["/", "/history", "/static/main.js", "/api/options", "/nothing"])
def test_every_answer_carries_a_strict_policy(site, path):
    policy = site.http.get(path).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; ")
    assert not re.search(r"unsafe|\*|https?:|data:", policy)


def test_the_api_describes_itself(site):
    paths = site.http.get("/openapi.json").json()["paths"]
    assert {"/healthz", "/api/tables", "/api/tables/{key}/actions"} <= set(paths)


FONT = "@fontsource-variable/ysabeau-office"


@pytest.mark.parametrize(
    ("copy", "original"),
    [
        ("preact.js", "preact/dist/preact.mjs"),
        ("hooks.js", "preact/hooks/dist/hooks.mjs"),
        ("htm.js", "htm/dist/htm.mjs"),
        ("preact.LICENSE", "preact/LICENSE"),
        ("htm.LICENSE", "htm/LICENSE"),
        ("sha256.js", "js-sha256/build/sha256.min.mjs"),
        ("sha256.LICENSE", "js-sha256/LICENSE.txt"),
        ("uqr.js", "uqr/dist/index.mjs"),
        ("uqr.LICENSE", "uqr/LICENSE"),
        ("lucide.LICENSE", "lucide-static/LICENSE"),
        ("ysabeau.LICENSE", f"{FONT}/LICENSE"),
        *(
            (f"ysabeau-{script}.woff2", f"{FONT}/files/ysabeau-office-{script}-wght-normal.woff2")
            for script in ("latin", "cyrillic", "greek")
        ),
    ],
)
def test_vendored_files_are_those_of_the_pinned_packages(copy, original):
    path = ROOT / "node_modules" / original
    need(f"npm's {original}", path.exists())
    expected = re.sub(
        rb"//# sourceMappingURL=.*\n?", b"", path.read_bytes().replace(b"\r\n", b"\n")
    )
    assert (STATIC / "vendor" / copy).read_bytes().replace(b"\r\n", b"\n") == expected


def test_the_icons_are_those_of_the_pinned_package():
    path = ROOT / "node_modules" / "lucide-static" / "icon-nodes.json"
    need("npm's lucide-static", path.exists())
    script = (STATIC / "vendor" / "lucide.js").read_text("utf-8")
    copied = dict(json.loads(script.partition("export default")[2].rstrip(";\n")).values())
    assert copied and copied.items() <= json.loads(path.read_bytes()).items()
