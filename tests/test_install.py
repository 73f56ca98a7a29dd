"""Installed outside the checkout, the package plays."""

import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from dask_cluster import LocalCluster
from serving import ServerProcess
from support import ROOT, START


def call(*line, **options):
    return subprocess.run(line, check=True, capture_output=True, text=True, **options).stdout


# What asks for each extra, as arguments to Python.
EXTRAS = {
    "rl": ["-c", "from triktrak import rl; rl.env().reset(); rl.gym_env().reset()"],
    "dask": ["-m", "triktrak", "rollout", START, "--games", "2", "--scheduler"],
    "postgresql": [
        "-c",
        "import sys; from triktrak.store.location import *; open_database(sys.argv[1]).close()",
    ],
    "train": ["-m", "triktrak", "train", "--minutes", "0.02", "--out", "net", "--device", "cpu"],
    "bench": ["-c", "import bgsage, matplotlib, pyspiel"],
}


def install(source, folder, extra=""):
    """The programs of a new environment."""
    if source == "wheel":
        call(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
        wheel = next(folder.glob("*.whl"))
        assert wheel.stat().st_size < 15e6
    # Older pips want a host in the address of a repository.
    clone = ROOT.as_uri().replace("file://", "git+file://localhost")
    address = wheel.as_uri() if source == "wheel" else clone
    programs = folder / "venv" / "bin"
    call(sys.executable, "-m", "venv", programs.parent)
    call(programs / "pip", "install", "--no-compile", f"triktrak[{extra}] @ {address}")
    return programs


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.soak)])
def test_a_clean_install_names_each_missing_extra_compiles_once_and_plays(
    source, tmp_path, monkeypatch
):
    monkeypatch.setenv("TRIKTRAK_CACHE", str(tmp_path / "cache"))
    programs = install(source, tmp_path)
    assert next(programs.parent.rglob("triktrak/py.typed"))
    for extra, address in {
        "rl": "",
        "dask": "127.0.0.1:1",
        "postgresql": "postgresql:///x",
        "train": "",
    }.items():
        line = [programs / "python", *EXTRAS[extra], *address.split()]
        ran = subprocess.run(line, capture_output=True, text=True, cwd=tmp_path)
        assert ran.stderr.endswith(f"pip install 'triktrak[{extra}]'\n")
    line = (programs / "triktrak", "hint", START, "31")
    cold, warm = (
        subprocess.run(line, capture_output=True, text=True, cwd=tmp_path) for _ in range(2)
    )
    assert cold.stderr.count("Compiling") == 1
    assert (warm.returncode, warm.stderr, warm.stdout) == (0, "", cold.stdout)
    for rules in ("triktrak", "backgammon"):
        line = (programs / "triktrak", "play", "--rules", rules, "--games", "1")
        assert "wins the series" in call(*line, input="hint\n1\n" * 200, cwd=tmp_path)
    with ServerProcess("serve", "--port", 0, command=[programs / "triktrak"]) as server:
        for path in ("/", "/static/vendor/preact.js", "/api/words/hu"):
            assert server.http.get(path).status_code == 200
        assert len(server.http.get("/api/games").json()) == 2


@pytest.mark.soak
@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.parametrize("extra", EXTRAS)
def test_each_extra_works_alone(source, extra, tmp_path, request):
    python, address = install(source, tmp_path, extra) / "python", []
    with ExitStack() as cleanup:
        cleanup.callback(shutil.rmtree, python.parent.parent)  # PyTorch takes gigabytes
        if extra == "dask":
            (dask := cleanup.enter_context(LocalCluster(tmp_path, python))).add_worker()
            address = [dask.address]
        elif extra == "postgresql":
            address = [request.getfixturevalue("cluster").new_database()]
        assert subprocess.run([python, *EXTRAS[extra], *address], cwd=tmp_path).returncode == 0
