"""Versioned, checksummed safetensors files, written whole or not at all."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..files import write_whole
from .errors import NetError

_MAX_MEGABYTES = 512
_LENGTH_BYTES = 8
_DTYPES = {"BOOL": np.dtype(bool)} | {
    f"{kind.upper()}{8 * size}": np.dtype(f"<{kind}{size}")
    for kind, sizes in {"u": (1, 2, 4, 8), "i": (1, 2, 4, 8), "f": (2, 4, 8)}.items()
    for size in sizes
}
_CODES = {dtype: code for code, dtype in _DTYPES.items()}


def encode(tensors: Mapping[str, np.ndarray], metadata: Mapping[str, str] | None = None) -> bytes:
    """Return a safetensors file: the length of a JSON header, that header, and the numbers."""
    header: dict[str, object] = {"__metadata__": metadata} if metadata else {}
    parts, end = [], 0
    # With the widest numbers first, every tensor is aligned.
    for name, tensor in sorted(tensors.items(), key=lambda item: (-item[1].itemsize, item[0])):
        dtype = tensor.dtype.newbyteorder("<")
        parts.append(tensor.astype(dtype, copy=False).tobytes())
        offsets, end = (end, end + tensor.nbytes), end + tensor.nbytes
        header[name] = {"dtype": _CODES[dtype], "shape": tensor.shape, "data_offsets": offsets}
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-len(text) % _LENGTH_BYTES)
    return b"".join([len(text).to_bytes(_LENGTH_BYTES, "little"), text, *parts])


def decode(content: np.ndarray) -> tuple[dict[str, np.ndarray], dict[str, str]]:
    """Return the tensors in the bytes of a safetensors file, as views of them, and its metadata.

    Raise ValueError if the file is damaged.
    """
    start = _LENGTH_BYTES + int.from_bytes(content[:_LENGTH_BYTES].tobytes(), "little")
    data, tensors = content[min(start, len(content)) :], {}
    try:
        header = json.loads(content[_LENGTH_BYTES : len(content) - len(data)].tobytes())
        metadata = {key: str(text) for key, text in header.pop("__metadata__", {}).items()}
        for name, entry in header.items():
            first, end = entry["data_offsets"]
            tensors[name] = data[first:end].view(_DTYPES[entry["dtype"]]).reshape(entry["shape"])
    except (AttributeError, KeyError, RecursionError, TypeError) as error:
        raise ValueError("the header is damaged") from error
    if start + sum(tensor.nbytes for tensor in tensors.values()) != len(content):
        raise ValueError("the tensors do not fill the file")
    return tensors, metadata


def _checksum(tensors: Mapping[str, np.ndarray], details: str) -> str:
    digest = hashlib.sha256(details.encode())
    for name, tensor in sorted(tensors.items()):
        digest.update(f"{name} {tensor.dtype.name} {list(tensor.shape)}".encode())
        digest.update(tensor.tobytes())
    return digest.hexdigest()


@dataclass(frozen=True)
class TensorFormat:
    """One kind of file: named tensors, and details as JSON."""

    kind: str
    version: int

    def write(self, path: Path, tensors: Mapping[str, np.ndarray], details: Any) -> None:
        text = json.dumps(details)
        metadata = {
            "format": f"triktrak-{self.kind}",
            "version": str(self.version),
            "details": text,
            "sha256": _checksum(tensors, text),
        }
        try:
            write_whole(path, encode(tensors, metadata))
        except OSError as error:
            raise NetError("cannot_write", path=str(path), reason=error.strerror) from error

    def read(self, path: Path) -> tuple[dict[str, np.ndarray], Any]:
        try:
            if not path.is_file():
                raise self.error("no_file", path)
            if path.stat().st_size > _MAX_MEGABYTES << 20:
                raise self.error("file_too_large", path, limit=_MAX_MEGABYTES)
            views, metadata = decode(np.frombuffer(path.read_bytes(), np.uint8))
        except OSError as error:
            raise self.error("cannot_read", path, reason=error.strerror or error) from error
        except ValueError as error:
            raise self.error("damaged_file", path) from error
        if metadata.get("format") != f"triktrak-{self.kind}":
            raise self.error("foreign_file", path)
        if metadata.get("version") != str(self.version):
            raise self.error("newer_file", path)
        tensors = {name: view.copy() for name, view in views.items()}
        if metadata.get("sha256") != _checksum(tensors, metadata.get("details", "")):
            raise self.error("damaged_file", path)
        return tensors, json.loads(metadata["details"])

    def error(self, code: str, path: Path, **values: Any) -> NetError:
        return NetError(code, kind=self.kind, path=str(path), **values)
