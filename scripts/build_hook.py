"""Hatchling's build hook: adds a fresh jar, and to a wheel the path of its tagger."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

JAR = "mlfs_weka/_jars/mlfs-weka-python.jar"
PATH_FILE = "scripts/mlfs_weka_bundled.pth"


class JarHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return [] if self._in_sdist() else ["py-rattler>=0.30,<0.31"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name == "wheel" and version != "editable":
            build_data["force_include"][PATH_FILE] = Path(PATH_FILE).name
        # An editable install uses whatever jar `make jars` last built.
        if version == "editable" or self._in_sdist():
            return
        gradle = runpy.run_path(str(Path(self.root, "scripts/gradle.py")))
        failed = gradle["run"](["--console=plain", "--quiet", "--no-daemon", "pythonJar"])
        if failed or not Path(self.root, JAR).exists():
            raise RuntimeError(
                f"Gradle did not build {JAR}, and the package is useless without it."
            )

    def _in_sdist(self) -> bool:
        return Path(self.root, "PKG-INFO").exists() and Path(self.root, JAR).exists()
