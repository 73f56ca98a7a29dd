"""The time, as the service is given it."""

import time
from datetime import UTC, datetime


class Clock:
    """The system's time. A server overrides the uptime, and a test may override both."""

    def now(self) -> datetime:
        return datetime.now(UTC)

    def uptime(self) -> int:
        """Return the milliseconds by which game clocks run and absences are measured."""
        return time.monotonic_ns() // 1_000_000
