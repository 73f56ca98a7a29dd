"""Installed outside the checkout, the package plays."""

import subprocess
import sys

import pytest
from serving import ServerProcess
from support import ROOT


def call(*line, **options):
    return subprocess.run(line, check=True, capture_output=True, text=True, **options).stdout


def build_wheel(folder):
    call(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.soak)])
def test_a_clean_install_plays_without_pytorch(source, tmp_path):
    package = build_wheel(tmp_path) if source == "wheel" else f"git+{ROOT.as_uri()}"
    programs = tmp_path / "venv" / "bin"
    call(sys.executable, "-m", "venv", programs.parent)
    call(programs / "pip", "install", "--no-compile", package)
    assert "torch" not in call(programs / "pip", "freeze")
    for rules in ("triktrak", "backgammon"):
        line = (programs / "triktrak", "play", "--rules", rules, "--games", "1")
        assert "wins the series" in call(*line, input="hint\n1\n" * 200, cwd=tmp_path)
    with ServerProcess("serve", "--port", 0, command=[programs / "triktrak"]) as server:
        for path in ("/", "/static/vendor/preact.js", "/api/words/hu"):
            assert server.http.get(path).status_code == 200
        assert len(server.http.get("/api/games").json()) == 2
