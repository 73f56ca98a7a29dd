"""Writing a file so that a kill or a full disk leaves the old one."""

import os
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f"{path.name}.part")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
