"""The kernels, compiled in other ways and in other processes."""

import os
import signal
import subprocess
import sys
import time

import pytest
from harness.needs import ROOT
from harness.serving import COMMAND
from support import START, run_command, uncompiled

from triktrak.engine.kernels.target import COMMON_TARGETS, runnable_targets

WAYS = {
    "bounds checked": {"NUMBA_BOUNDSCHECK": "1", "TRIKTRAK_BLOCK": "32"},
    "generic CPU": {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "TRIKTRAK_BLOCK": "64"},
    "blocks for AVX-512": {"NUMBA_BOUNDSCHECK": "1", "TRIKTRAK_BLOCK": "64"},
    **{name: {"TRIKTRAK_CPU": name} for name in COMMON_TARGETS},
}


@pytest.mark.parametrize(
    ("way", "which"),
    [
        ("bounds checked", "test_moves"),  # whose lists are the likeliest to overflow
        *(pytest.param(way, "", marks=pytest.mark.soak) for way in WAYS),
    ],
)
def test_the_kernel_tests_pass(way, which, tmp_path):
    if way in COMMON_TARGETS and way not in runnable_targets():
        pytest.skip(f"this CPU cannot run {way}")
    options = ["-q", "-p", "no:cacheprovider", "-k", which]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", *options, "tests/engine/kernels"],
        cwd=ROOT,
        env=os.environ | WAYS[way] | {"TRIKTRAK_CACHE": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.soak
@pytest.mark.parametrize("delay", [n / 7 for n in range(20)])
def test_ctrl_c_while_compiling_leaves_cleanly(tmp_path, delay):
    line = [*COMMAND, "play", "--seed", "3", "--colour", "black"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = os.environ | uncompiled(tmp_path)
    with subprocess.Popen(line, env=environment, text=True, **pipes) as game:
        assert "Compiling" in game.stderr.readline()
        time.sleep(delay)
        game.send_signal(signal.SIGINT)
        out, errors = game.communicate(timeout=120)
    assert (game.returncode, out.split()[-1], errors) == (0, "Goodbye.", "")


@pytest.mark.soak
def test_a_cache_folder_that_cannot_be_written_is_no_error(tmp_path):
    (tmp_path / "file").touch()
    result = run_command("hint", START, 31, **uncompiled(tmp_path / "file" / "cache"))
    assert "8/5 6/5" in result.stdout
    assert result.stderr.count("Compiling") == 1
