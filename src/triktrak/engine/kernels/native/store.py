"""Where compiled kernels and computed tables are kept.

There are two folders with the same layout. The package's own folder was filled when the package was
built. The user's cache gets whatever that folder lacks.

A browser has only the package's folder. Its files are compressed, because a static host may not
compress them, and they have no version, because the site is replaced as a whole.
"""

import hashlib
import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from ....files import write_whole
from ...host import BUILT as BUILT
from ...host import IN_BROWSER
from ..layout import Bytes, aligned_copy, aligned_zeros

_KERNELS = Path(__file__).parent.parent
_CHECKSUM_BYTES = 4


@cache
def version_folder() -> str:
    """Return a folder name that changes with the source of any kernel, so no stale file is read."""
    digest = hashlib.sha256(f"{sys.byteorder} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode())
    for source in sorted(_KERNELS.rglob("*.py"), key=Path.as_posix):
        digest.update(source.read_bytes())
    return f"kernels-{digest.hexdigest()[:16]}"


def _cache() -> Path:
    from platformdirs import user_cache_path  # A browser has neither this package nor a cache.

    return Path(os.environ.get("TRIKTRAK_CACHE") or user_cache_path("triktrak"))


def read(name: str) -> Bytes | None:
    """Return what was stored under a name. A file that is damaged counts as missing."""
    if IN_BROWSER:
        with suppress(OSError, zlib.error):
            return read_compressed(name)
        return None
    for root in (BUILT, _cache()):
        with suppress(OSError), (root / version_folder() / name).open("rb") as file:
            checksum = file.read(_CHECKSUM_BYTES)
            content = aligned_zeros(os.fstat(file.fileno()).st_size - len(checksum))
            file.readinto(content.data)
            if checksum == _checksum(name, content):
                return content
    return None


def write(name: str, content: bytes) -> None:
    """Store a file in the cache. If that fails, the file is simply made again next time."""
    if not IN_BROWSER:
        with suppress(OSError):
            write_under(_cache(), name, content)


def write_under(root: Path, name: str, content: bytes) -> None:
    path = root / version_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, _checksum(name, np.frombuffer(content, np.uint8)) + content)


def write_compressed(root: Path, name: str, content: bytes) -> None:
    path = root / f"{name}.zlib"
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, zlib.compress(content))


def read_compressed(name: str) -> Bytes:
    """Return the content of a browser's file. Raise OSError if it cannot be downloaded."""
    content = zlib.decompress((BUILT / f"{name}.zlib").read_bytes())
    return aligned_copy(np.frombuffer(content, np.uint8))


def _checksum(name: str, content: Bytes) -> bytes:
    return zlib.crc32(content.data, zlib.crc32(name.encode())).to_bytes(_CHECKSUM_BYTES)
