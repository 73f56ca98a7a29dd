"""Where the engine runs, and where it finds the files that were built for it."""

import sys
from pathlib import Path

IN_BROWSER = sys.platform == "emscripten"  # under Pyodide, which has no compiler and no threads
BUILT = Path(__file__).with_name("built")
