"""Which files Python has done with. In a browser they take memory until they are deleted."""

import sys

_seen: set[str] = set()


def newly_imported() -> list[str]:
    """Return the compiled files of the modules that have been imported since the last call."""
    _seen.update(new := sys.modules.keys() - _seen)
    specs = (getattr(sys.modules[name], "__spec__", None) for name in new)
    origins = {getattr(spec, "origin", None) or "" for spec in specs}
    return [path for path in origins if path.endswith((".pyc", ".so"))]
