"""Installed outside the checkout, the package plays."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from harness.dask_cluster import LocalCluster
from harness.needs import ROOT
from harness.serving import ServerProcess, wait_for
from records import SHORT
from support import START

from triktrak.engine.kernels.target import runnable_targets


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
# Pip builds the kernels only for this CPU, and takes those that the checkout has.
BUILDERS = {
    "wheel": ["pip", "wheel", "--no-deps", "--wheel-dir"],
    "wheel for all CPUs": ["build", "--outdir"],
}

# Prints the kernels that the build does not reach.
UNBUILT = """
import gc, importlib, pkgutil
from triktrak.engine import kernels, prebuild
for module in pkgutil.iter_modules(kernels.__path__):
    importlib.import_module(f"{kernels.__name__}.{module.name}")
every = {each for each in gc.get_objects() if type(each) is prebuild.compiler.Kernel}
for each in every - {kernel for kernel, _ in prebuild.needed_calls()}:
    print(f"{each.__module__.rpartition('.')[2]}.{each.__name__}")
"""
# The kernels that only serve training, the environments, or the tables that the package holds.
COMPILED_ON_DEMAND = (
    "lanes.",
    "selfplay.",
    "steps.",
    "table_solver.",
    "search.play_at_random",
    "bearoff_plays.list_useful_plays",
)


def install(source, folder, extra=""):
    """The programs of a new environment."""
    # Older pips want a host in the address of a repository.
    address = ROOT.as_uri().replace("file://", "git+file://localhost")
    if source != "git":
        call(sys.executable, "-m", *BUILDERS[source], folder, ROOT)
        wheel = next(folder.glob("*.whl"))
        assert wheel.stat().st_size < 25e6
        address = wheel.as_uri()
    programs = folder / "venv" / "bin"
    call(sys.executable, "-m", "venv", programs.parent)
    call(programs / "pip", "install", "--no-compile", f"triktrak[{extra}] @ {address}")
    return programs


@pytest.mark.soak
@pytest.mark.parametrize("source", ["wheel", "wheel for all CPUs", "git"])
def test_a_clean_install_names_each_missing_extra_and_plays_with_no_compiling(
    source, tmp_path, monkeypatch
):
    for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(name, raising=False)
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
    for cpu in runnable_targets() if source == "wheel for all CPUs" else [""]:
        line = (programs / "triktrak", "hint", START, "31")
        assert "8/5 6/5" in call(*line, env=os.environ | {"TRIKTRAK_CPU": cpu}, cwd=tmp_path)
    for rules in ("triktrak", "backgammon", "long-nardy", "plakoto", "fevga"):
        line = (programs / "triktrak", "play", "--rules", rules, "--games", "1", "--seed", "1")
        assert "wins the series" in call(*line, input="hint\n1\n" * 300, cwd=tmp_path)
    with ServerProcess("serve", "--port", 0, command=[programs / "triktrak"]) as server:
        for path in ("/", "/static/club/ladder.js", "/api/words/hu", "/manifest.json"):
            assert server.http.get(path).status_code == 200
        assert len(server.http.get("/api/games").json()) == 5
        wait_for(lambda: server.http.get("/healthz").json()["engine_is_ready"])
    (tmp_path / "match.mat").write_text(SHORT)
    assert call(programs / "triktrak", "analyse", "match.mat", cwd=tmp_path)
    (tmp_path / "old.csv").write_text("date,winner,loser,length\n2024-05-06,Ann,Bo,5")
    call(programs / "triktrak", "club", "import", "old.csv", cwd=tmp_path)
    assert "Ann" in call(programs / "triktrak", "club", "ladder", cwd=tmp_path)
    call(programs / "python", "-c", "import rustworkx")  # which only pairing a Swiss imports
    unbuilt = call(programs / "python", "-c", UNBUILT, cwd=tmp_path).split()
    assert [name for name in unbuilt if not name.startswith(COMPILED_ON_DEMAND)] == []
    assert not (tmp_path / "cache").exists()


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
