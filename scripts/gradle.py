"""Run Gradle with the given arguments, finding or installing it first.

The order is ``$MLFS_GRADLE``, a recent ``gradle`` on PATH, then conda-forge's ``gradle`` package
in a cache. That package is installed without its dependencies, so it runs on the system's JDK.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

VERSION = "9.3.1"
OLDEST_MAJOR = 9
#: The JDKs that this Gradle runs on. The jars that it builds run on any later Java too.
OLDEST_JDK, NEWEST_JDK = 17, 25
ROOT = Path(__file__).resolve().parent.parent


def _numbers(text: str) -> list[int]:
    return [int(part) for part in text.split(".")]


def _version(program: str, flag: str, name: str) -> list[int]:
    """The version that a program prints after its name; empty if it prints none."""
    told = subprocess.run([program, flag], capture_output=True, text=True, check=False)
    found = re.search(rf"^{name} (\d+(\.\d+)*)", told.stdout + told.stderr, re.MULTILINE)
    return _numbers(found[1]) if found else []


def _jdk() -> int:
    """The version of the JDK that Gradle will take."""
    home = os.environ.get("JAVA_HOME")
    javac = shutil.which("javac", path=Path(home, "bin") if home else None)
    version = _version(javac, "-version", "javac") if javac else []
    if version < [OLDEST_JDK]:
        sys.exit(
            f"Building needs a JDK, version {OLDEST_JDK} to {NEWEST_JDK}. "
            "Install one, or set JAVA_HOME."
        )
    return version[0]


async def _install(prefix: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"], [f"gradle =={VERSION}"], virtual_packages=rattler.VirtualPackage.detect()
    )
    gradle = [record for record in records if record.name.normalized == "gradle"]
    await rattler.install(gradle, target_prefix=prefix, show_progress=False)


def _cached() -> str:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mlfs-weka"
    prefix = cache / f"gradle-{VERSION}"
    if not prefix.exists():
        print(f"Installing Gradle {VERSION} into {prefix}", file=sys.stderr)
        cache.mkdir(parents=True, exist_ok=True)
        # Renamed when complete, so that an interrupted download is never taken for an install.
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            asyncio.run(_install(Path(scratch) / "gradle"))
            (Path(scratch) / "gradle").rename(prefix)
    launcher = "gradle.bat" if os.name == "nt" else "gradle"
    return str(next(path for path in sorted(prefix.glob(f"**/bin/{launcher}"))))


def find_gradle() -> str:
    """Return the Gradle launcher to use."""
    jdk = _jdk()
    if chosen := os.environ.get("MLFS_GRADLE"):
        return chosen
    if on_path := shutil.which("gradle"):
        version = _version(on_path, "--version", "Gradle")
        if version > _numbers(VERSION) or (version >= [OLDEST_MAJOR] and jdk <= NEWEST_JDK):
            return on_path
    if jdk > NEWEST_JDK:
        sys.exit(
            f"This is JDK {jdk}, and Gradle {VERSION} runs on {OLDEST_JDK} to {NEWEST_JDK}. Set "
            f"JAVA_HOME to such a JDK, or MLFS_GRADLE to a Gradle that supports Java {jdk}."
        )
    return _cached()


def run(arguments: list[str]) -> int:
    """Run Gradle in the project's root and return its exit code."""
    return subprocess.run([find_gradle(), *arguments], cwd=ROOT, check=False).returncode


if __name__ == "__main__":
    sys.exit(run(sys.argv[1:]))
