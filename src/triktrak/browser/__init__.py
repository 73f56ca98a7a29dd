"""The host that runs in a browser's workers, under Pyodide, where there is no server.

`ui/device` starts it. `docs/design.md` says how the parts fit together.
"""
