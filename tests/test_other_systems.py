"""What must not be assumed of browsers, of Windows and of other packages."""

import mimetypes
import tomllib

from fastapi.testclient import TestClient
from harness.needs import ROOT

from triktrak.parallel.cluster import package_hash
from triktrak.server.addresses import Addresses
from triktrak.server.app import create_app


def test_no_colour_needs_a_recent_safari():
    styles = [*(ROOT / "ui").rglob("*.css"), *(ROOT / "src").rglob("*.html")]
    assert {each.suffix for each in styles} == {".css", ".html"}
    assert [each.name for each in styles if "light-dark(" in each.read_text("utf-8")] == []


def test_files_have_their_types_whatever_the_registry_says(repository):
    for extension in (".css", ".js", ".svg"):
        mimetypes.add_type("text/plain", extension)
    client = TestClient(create_app(repository.database, Addresses()), "http://localhost")
    answers = (
        client.get(f"/static/{name}") for name in ("styles/theme.css", "main.js", "icon.svg")
    )
    types = [answer.headers["content-type"].partition(";")[0] for answer in answers]
    assert types == ["text/css", "text/javascript", "image/svg+xml"]


def test_line_endings_do_not_change_the_hash_that_workers_compare(tmp_path):
    hashes = []
    for text in (b"a = 1\n", b"a = 1\r\n", b"a = 2\n"):
        (tmp_path / "code.py").write_bytes(text)
        hashes.append(package_hash(tmp_path))
    assert hashes[0] == hashes[1] != hashes[2]


def test_an_old_uvicorn_is_not_accepted():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    [least] = [each.partition(">=")[2] for each in needs if each.startswith("uvicorn")]
    assert tuple(map(int, least.split("."))) >= (0, 44)
