"""The archives of Python code. They hold bytecode, and only what the program can reach."""

import gzip
import io
import pickle
import sqlite3
import subprocess
import tarfile
import zipfile
from contextlib import closing
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

from triktrak.language import LANGUAGES
from triktrak.store.sqlite import SqliteFile

from .tools import HERE, PYODIDE, ROOT, made_once, packages

Files = dict[str, bytes]

# The packages in each archive. `ui/device` says which worker loads which.
_PACKAGES = {
    "engine": "numpy",
    "service": "annotated_types babel pydantic pydantic_core sqlalchemy typing_inspection",
    "extras": "alembic cached_property.py chevron dateutil frozendict fsrs genanki jinja2 mako"
    " markupsafe webencodings yaml",
}
_UNUSED = """
    *.pyi *.typed *.pxd *.pyx *.h *.c *.a *.pc */__pycache__/* */tests/* */testing/*
    numpy/f2py/* numpy/fft/* numpy/ma/* numpy/polynomial/* numpy/_pyinstaller/* numpy/*_tests.*
    numpy/linalg/lapack_lite* numpy/random/_examples/*
    sqlalchemy/orm/* sqlalchemy/ext/[!_c]*
    pydantic/v1/* pydantic/mypy.py babel/messages/* babel/locale-data/*
    alembic/templates/* dateutil/zoneinfo/*.gz
    triktrak/arena/* triktrak/cli/* triktrak/rl/* triktrak/server/* triktrak/training/*
    triktrak/api/club/* triktrak/service/club/* triktrak/club/tournaments/* triktrak/club/spread*
    triktrak/store/club/tournament* triktrak/store/club/l* triktrak/store/club/sheets*
    triktrak/store/club/performance* triktrak/club/rating*
    triktrak/engine/built/* triktrak/engine/nets/*.safetensors
""".split()  # noqa: SIM905
_UNUSED_IN_THE_LIBRARY = """
    _pyrepl/* unittest/* xmlrpc/* wsgiref/* venv/* pydoc_data/* dbm/* pdb.py bdb.py doctest.py
    pickletools.py mailbox.py imaplib.py smtplib.py ftplib.py poplib.py optparse.py _pydatetime.py
    multiprocessing/*
    _pyio.py profile.py pstats.py cProfile.py trace.py http/cookiejar.py http/server.py
""".split()  # noqa: SIM905
_ONLY_FOR_ALEMBIC = ["sqlalchemy/dialects/[mop]*/*"]
_KEPT = [f"babel/locale-data/{name}.dat" for name in ("root", *LANGUAGES)]


def packs(built: Files) -> dict[str, Path]:
    """Return each archive by its name. Some `built` files go into that of our own code."""
    installed, own = packages(), _read(ROOT / "src", "triktrak")
    own |= built | _read(installed, "striprtf typing_extensions.py")
    own["triktrak/browser/empty.sqlite"] = _empty_database()
    others = {name: _read(installed, names) for name, names in _PACKAGES.items()}
    for name in [name for name in others["service"] if _matches(name, _ONLY_FOR_ALEMBIC)]:
        others["extras"][name] = others["service"].pop(name)
    for name in [name for name in others["service"] if fnmatch(name, "babel/*.dat")]:
        others["service"][name] = _only_plurals(others["service"][name])
    # Others' docstrings and assertions are left out. We rely on ours to notice damaged games.
    return {"code": _pack("code", own, 0)} | {
        name: _pack(name, each, 2) for name, each in others.items()
    }


def _only_plurals(data: bytes) -> bytes:
    """Cut a file of Babel's down to what chooses a plural form, which saves half a megabyte."""
    kept = ("plural_form", "parent_exceptions")
    return pickle.dumps({key: value for key, value in pickle.loads(data).items() if key in kept})


def standard_library() -> Path:
    """Return Pyodide's library as bytecode. From source, each start would compile it again."""
    with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as library:
        names = [name for name in library.namelist() if not name.endswith("/")]
        files = {
            name: library.read(name) for name in names if not _matches(name, _UNUSED_IN_THE_LIBRARY)
        }
    return _pack("library", files, 2)


def _pack(name: str, files: Files, optimize: int) -> Path:
    def write(path: Path) -> None:
        with tarfile.open(
            fileobj=(tar := io.BytesIO()), mode="w", format=tarfile.USTAR_FORMAT
        ) as archive:
            for member, content in _compiled(files, optimize).items():
                (info := tarfile.TarInfo(member)).size = len(content)
                archive.addfile(info, io.BytesIO(content))
        path.write_bytes(gzip.compress(tar.getvalue(), mtime=0))

    return made_once(name, _source(files), write)


def _matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def _read(folder: Path, names: str) -> Files:
    paths = (
        each for name in names.split() for each in [folder / name, *(folder / name).rglob("*")]
    )
    found = {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
    return {
        name: path.read_bytes()
        for name, path in sorted(found.items())
        if name in _KEPT or not _matches(name, _UNUSED)
    }


def _source(files: Files) -> bytes:
    """Return all that an archive depends on, so that it is made again when any of it changes."""
    tools = PYODIDE / "package.json", HERE / "bytecode.mjs", Path(__file__)
    return b"".join([*map(Path.read_bytes, tools), *map(str.encode, files), *files.values()])


def _compiled(files: Files, optimize: int) -> Files:
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        subprocess.run(["node", HERE / "bytecode.mjs", folder, str(optimize)], check=True)
        paths = sorted(path for path in Path(folder).rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _empty_database() -> bytes:
    with TemporaryDirectory() as folder:
        SqliteFile(path := Path(folder, "games.sqlite")).close()
        with closing(sqlite3.connect(path)) as database:
            database.executescript("PRAGMA journal_mode = DELETE; VACUUM;")
        return path.read_bytes()
