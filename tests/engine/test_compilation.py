"""The kernels, compiled in other ways and in other processes."""

import os
import platform
import subprocess
import sys

import pytest
from support import ROOT, START, run_command

WAYS = {
    "bounds checked": {"NUMBA_BOUNDSCHECK": "1", "TRIKTRAK_BLOCK": "32"},
    "generic CPU": {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""},
    "blocks for AVX-512": {"NUMBA_BOUNDSCHECK": "1", "TRIKTRAK_BLOCK": "64"},
    "AVX2 only": {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma,-avx512f"},
}


@pytest.mark.parametrize("way", WAYS)
def test_the_kernel_tests_pass(way, tmp_path):
    from llvmlite.binding import get_host_cpu_features

    if way == "AVX2 only" and not (
        platform.machine() == "x86_64" and get_host_cpu_features()["avx2"]
    ):
        pytest.skip("this CPU has no AVX2")
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/engine/kernels"],
        cwd=ROOT,
        env=os.environ | WAYS[way] | {"TRIKTRAK_CACHE": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout


def test_only_the_first_run_compiles_and_it_says_so(tmp_path):
    cold, warm = (run_command("hint", START, 31, TRIKTRAK_CACHE=str(tmp_path)) for _ in range(2))
    assert cold.stderr.count("Compiling") == 1
    assert (warm.returncode, warm.stderr, warm.stdout) == (0, "", cold.stdout)


def test_a_cache_folder_that_cannot_be_written_is_no_error(tmp_path):
    (tmp_path / "file").touch()
    result = run_command("hint", START, 31, TRIKTRAK_CACHE=str(tmp_path / "file" / "cache"))
    assert "8/5 6/5" in result.stdout
