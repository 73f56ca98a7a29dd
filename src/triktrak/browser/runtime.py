"""What the worker's JavaScript does for Python. `ui/device/app-worker.js` implements it."""

from typing import Protocol


class Runtime(Protocol):
    engines: int  # how many engine workers there may be

    async def lock(self) -> str:
        """Take the database from other tabs, and read what they wrote. Return any error's code."""

    async def unlock(self) -> str:
        """Store what was written, or else undo it, and let the database go. Return as `lock`."""

    async def load_extras(self) -> bool:
        """Load the packages that playing does not need. Tell whether that succeeded."""

    async def run_job(self, job: bytes) -> memoryview | None:
        """Have a free engine worker call `engine_worker.run`. Return None if it has failed."""
