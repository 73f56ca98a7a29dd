"""Where compiled kernels and computed tables are kept.

There are two folders with the same layout. The package's own folder was filled when the package was
built. The user's cache gets whatever that folder lacks.
"""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
from platformdirs import user_cache_path

from ....files import write_whole
from ..layout import Bytes, aligned_zeros

_KERNELS = Path(__file__).parent.parent
BUILT = _KERNELS.parent / "built"
_CHECKSUM_BYTES = 4


@cache
def version_folder() -> str:
    """Return a folder name that changes with the source of any kernel, so no stale file is read."""
    digest = hashlib.sha256(f"{sys.byteorder} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode())
    for source in sorted(_KERNELS.rglob("*.py"), key=Path.as_posix):
        digest.update(source.read_bytes())
    return f"kernels-{digest.hexdigest()[:16]}"


def _cache() -> Path:
    return Path(os.environ.get("TRIKTRAK_CACHE") or user_cache_path("triktrak"))


def read(name: str) -> Bytes | None:
    """Return what was stored under a name. A file that is damaged counts as missing."""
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
    with suppress(OSError):
        write_under(_cache(), name, content)


def write_under(root: Path, name: str, content: bytes) -> None:
    path = root / version_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, _checksum(name, np.frombuffer(content, np.uint8)) + content)


def _checksum(name: str, content: Bytes) -> bytes:
    return crc32(content.data, crc32(name.encode())).to_bytes(_CHECKSUM_BYTES)
