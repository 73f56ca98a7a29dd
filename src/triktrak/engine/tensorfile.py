"""Versioned, checksummed safetensors files, written whole or not at all."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from ..files import write_whole
from .errors import NetError

_MAX_MEGABYTES = 512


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
            write_whole(path, save(dict(tensors), metadata))
        except OSError as error:
            raise NetError("cannot_write", path=str(path), reason=error.strerror) from error

    def read(self, path: Path) -> tuple[dict[str, np.ndarray], Any]:
        try:
            if not path.is_file():
                raise self.error("no_file", path)
            if path.stat().st_size > _MAX_MEGABYTES << 20:
                raise self.error("file_too_large", path, limit=_MAX_MEGABYTES)
            with safe_open(path, "np") as file:
                metadata = file.metadata() or {}
                if metadata.get("format") != f"triktrak-{self.kind}":
                    raise self.error("foreign_file", path)
                if metadata.get("version") != str(self.version):
                    raise self.error("newer_file", path)
                tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        except OSError as error:
            raise self.error("cannot_read", path, reason=error.strerror or error) from error
        except (SafetensorError, TypeError, ValueError) as error:
            raise self.error("damaged_file", path) from error
        if metadata.get("sha256") != _checksum(tensors, metadata.get("details", "")):
            raise self.error("damaged_file", path)
        return tensors, json.loads(metadata["details"])

    def error(self, code: str, path: Path, **values: Any) -> NetError:
        return NetError(code, kind=self.kind, path=str(path), **values)
