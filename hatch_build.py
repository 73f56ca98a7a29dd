"""The build step that compiles the kernels, so that an installed package does not have to."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileKernels(BuildHookInterface):
    """A wheel gets code for every common CPU, unless it is built only to be installed here."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = TemporaryDirectory()
        command = [sys.executable, "-B", "-m", "triktrak.engine.prebuild"]
        if version != "editable":
            command += ["--into", self._folder.name]
            build_data["force_include"][self._folder.name] = "triktrak/engine/built"
            build_data["force_include"]["ui"] = "triktrak/ui"  # a checkout serves them in place
            if "PIP_BUILD_TRACKER" not in os.environ:  # Hatchling too knows pip by this.
                command += ["--all-cpus"]
        # Not by PYTHONPATH: pip takes this folder off that if the package is installed from it.
        subprocess.run(command, cwd=Path(self.root, "src"), check=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
