"""Programs and data that a checkout may lack. Without them a test is skipped, but in CI fails."""

import os
from pathlib import Path
from unittest import SkipTest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"


def need(name, found):
    """Return what was found, or else raise the exception that skips or fails a test."""
    if found:
        return found
    error = FileNotFoundError if os.environ.get("TRIKTRAK_REQUIRE_PROGRAMS") else SkipTest
    raise error(f"{name} is missing")


def shared(name):
    """Return the path of a file or folder in `../shared`, which must be there."""
    need(f"../shared/{name}", (SHARED / name).exists())
    return SHARED / name
