"""The files of compiled kernels and of tables: kept, checked, mended, and built ahead of time."""

import errno
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from harness.needs import need

from triktrak.engine import prebuild
from triktrak.engine.bearoff import tables
from triktrak.engine.kernels import compiler
from triktrak.engine.kernels.native import store
from triktrak.engine.kernels.native.signature import signature_of
from triktrak.engine.kernels.selfplay import follow_returns
from triktrak.engine.kernels.target import common_targets

DAMAGES = {
    "emptied": lambda content: b"",
    "cut in its checksum": lambda content: content[:2],
    "cut in half": lambda content: content[: len(content) // 2],
    "cut by a byte": lambda content: content[:-1],
    "zeroed": lambda content: bytes(len(content)),
    "one bit flipped": lambda content: content[:99] + bytes([content[99] ^ 1]) + content[100:],
    "grown": lambda content: content + b"\0",
}
each_damage = pytest.mark.parametrize("damage", DAMAGES.values(), ids=DAMAGES)

# Runs one small kernel, and prints whether that needed Numba.
PROGRAM = """
import sys, numpy as np
from triktrak.engine.kernels.selfplay import follow_returns
targets = np.ones((2, 10), np.float32)
follow_returns(np.zeros_like(targets), targets, np.ones(2))
print(targets.sum(), "numba" in sys.modules)
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache, in a package that holds nothing compiled."""
    monkeypatch.setattr(store, "BUILT", tmp_path / "built")
    monkeypatch.setattr(compiler, "stored_bundle", compiler.stored_bundle.__wrapped__)
    monkeypatch.setenv("TRIKTRAK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def arguments():
    return np.zeros((2, 10), np.float32), np.ones((2, 10), np.float32), np.ones(2)


def compiles():
    """Run a kernel as a new process would, and say whether it had to be compiled."""
    heard, given = [], arguments()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiler, "compile_listeners", [lambda: heard.append(True)])
        compiler.kernel(follow_returns.py_func)(*given)
    assert given[1].sum() == 30
    return bool(heard)


def run_program(*launcher, **environment):
    line = [*launcher, sys.executable, "-c", PROGRAM]
    return subprocess.check_output(line, env=os.environ | environment, text=True).split()


@each_damage
def test_a_damaged_kernel_is_compiled_again_once(cache, damage):
    assert [compiles(), compiles()] == [True, False]
    (path,) = cache.rglob("*.bin")
    path.write_bytes(damage(path.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


@each_damage
def test_a_damaged_table_is_computed_again_once(request, monkeypatch, damage):
    right, builds = tables.bearoff_tables(), []
    cache = request.getfixturevalue("cache")
    monkeypatch.setattr(
        tables, "build_table", lambda name: builds.append(name) or getattr(right, name)
    )
    tables._stored_tables.__wrapped__()
    path = next(cache.rglob("first_off.bin"))
    path.write_bytes(damage(path.read_bytes()))
    for _ in range(2):
        assert all(map(np.array_equal, tables._stored_tables.__wrapped__(), right))
    assert builds == [*right._fields, "first_off"]


def test_a_file_under_the_name_of_another_is_not_used(cache):
    store.write("one", b"code")
    shutil.copy(path := next(cache.rglob("one")), path.with_name("other"))
    assert (store.read("one").tobytes(), store.read("other")) == (b"code", None)


def test_the_packages_bundle_is_used_until_it_is_damaged(cache):
    prebuild.write_bundle([(follow_returns, signature_of(arguments()))], store.BUILT)
    assert not compiles()
    assert not cache.exists()
    (path,) = store.BUILT.rglob("*.bin")
    path.write_bytes(path.read_bytes()[:-1])
    assert [compiles(), compiles()] == [True, False]


def test_a_change_in_any_kernels_source_makes_all_files_stale(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_KERNELS", shutil.copytree(store._KERNELS, tmp_path / "copy"))
    assert store.version_folder.__wrapped__() == store.version_folder()
    with (tmp_path / "copy" / "variants" / "fevga.py").open("a") as source:
        source.write("CHANGED = True\n")
    assert store.version_folder.__wrapped__() != store.version_folder()


def test_a_kernel_runs_even_if_its_folder_cannot_be_made(cache):
    cache.touch()
    assert [compiles(), compiles()] == [True, True]


def test_a_kernel_runs_even_if_the_disk_has_no_room_to_keep_it(cache, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    assert compiles()
    assert not any(path.is_file() for path in cache.rglob("*"))


@pytest.mark.skipif(os.name != "posix", reason="needs permissions")
def test_a_warm_cache_that_is_read_only_is_used(cache):
    assert compiles()
    for path in (cache, *cache.rglob("*")):
        path.chmod(0o555)
    launcher = []
    if os.geteuid() == 0:  # Permissions bind root only once it gives up this power.
        launcher = [need("setpriv", shutil.which("setpriv")), "--bounding-set=-dac_override"]
    assert subprocess.run([*launcher, "touch", cache / "new"], capture_output=True).returncode
    assert run_program(*launcher) == ["30.0", "False"]


def test_a_bundle_is_built_for_each_common_cpu(tmp_path):
    if not common_targets():
        pytest.skip("no target is common in this family of CPUs")
    for target in common_targets():
        prebuild.write_bundle_for(target, [(follow_returns, signature_of(arguments()))], tmp_path)
    assert len([*tmp_path.rglob("*.bin")]) == len(common_targets())


def test_importing_the_whole_engine_does_not_import_numba():
    program = "import sys, triktrak.engine.prebuild; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
