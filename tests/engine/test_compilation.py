"""The kernels, compiled in other ways and in other processes."""

import errno
import os
import platform
import signal
import subprocess
import sys
import time

import pytest
from support import COMMAND, ROOT, START, run_command

WAYS = {
    "bounds checked": {"NUMBA_BOUNDSCHECK": "1", "TRIKTRAK_BLOCK": "32"},
    "generic CPU": {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "TRIKTRAK_BLOCK": "64"},
    "blocks for AVX-512": {"NUMBA_BOUNDSCHECK": "1", "TRIKTRAK_BLOCK": "64"},
    "AVX2 only": {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma,-avx512f"},
}


@pytest.mark.parametrize(
    ("way", "which"),
    [
        ("bounds checked", ""),
        ("generic CPU", "test_network"),  # the kernel that works in blocks
        *(pytest.param(way, "", marks=pytest.mark.soak) for way in list(WAYS)[1:]),
    ],
)
def test_the_kernel_tests_pass(way, which, tmp_path):
    from llvmlite.binding import get_host_cpu_features

    if way == "AVX2 only" and not (
        platform.machine() == "x86_64" and get_host_cpu_features()["avx2"]
    ):
        pytest.skip("this CPU has no AVX2")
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
@pytest.mark.parametrize(
    "delay", [0.1, 1.3, *(pytest.param(n / 7, marks=pytest.mark.soak) for n in range(20))]
)
def test_ctrl_c_while_compiling_leaves_cleanly(tmp_path, delay):
    line = [*COMMAND, "play", "--seed", "3", "--colour", "black"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = os.environ | {"TRIKTRAK_CACHE": str(tmp_path)}
    with subprocess.Popen(line, env=environment, text=True, **pipes) as game:
        assert "Compiling" in game.stderr.readline()
        time.sleep(delay)
        game.send_signal(signal.SIGINT)
        out, errors = game.communicate(timeout=120)
    assert (game.returncode, out.split()[-1], errors) == (0, "Goodbye.", "")


def test_a_kernel_runs_even_if_its_folder_cannot_be_made(tmp_path, monkeypatch):
    from triktrak.engine.kernels import compiler

    (tmp_path / "file").touch()
    monkeypatch.setenv("TRIKTRAK_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(compiler, "cache_folder", compiler.cache_folder.__wrapped__)
    assert compiler.cache_folder() is None
    assert compiler.kernel(lambda number: number + 1)(1) == 2


@pytest.mark.soak
def test_a_cache_folder_that_cannot_be_written_is_no_error(tmp_path):
    (tmp_path / "file").touch()
    result = run_command("hint", START, 31, TRIKTRAK_CACHE=str(tmp_path / "file" / "cache"))
    assert "8/5 6/5" in result.stdout


def test_a_kernel_runs_even_if_the_disk_has_no_room_to_keep_it(monkeypatch):
    from numba.core.caching import IndexDataCacheFile

    from triktrak.engine.kernels.compiler import kernel

    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(IndexDataCacheFile, "save", fail)
    assert kernel(lambda number: number + 1)(1) == 2
