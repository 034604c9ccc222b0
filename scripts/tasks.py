"""The project's tasks, on any system with Python and a JDK: ``python scripts/tasks.py demo``.

Each task does all its own set-up. ``make TASK`` runs this.
"""

import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def python(*arguments: object) -> None:
    """Run the environment's Python in the project's root, and end if it fails."""
    if code := subprocess.run([PYTHON, *map(str, arguments)], cwd=ROOT, check=False).returncode:
        sys.exit(code)


def install(extra: str = "dev") -> None:
    stamp = VENV / f"installed-{extra}"
    if stamp.exists() and stamp.stat().st_mtime >= (ROOT / "pyproject.toml").stat().st_mtime:
        return
    print(f"Installing the package with its {extra} extra into {VENV}", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    quiet = "--quiet", "--disable-pip-version-check"
    python("-m", "pip", "install", *quiet, "--editable", f".[{extra}]")
    stamp.touch()


def gradle(*tasks: str) -> None:
    install()
    python("scripts/gradle.py", "--console=plain", "--quiet", *tasks)


def jars() -> None:
    gradle("assemble")


def demo() -> None:
    jars()
    python("-m", "mlfs_weka", "compare", "--out", "build/demo")


def test() -> None:
    gradle("assemble", "test", "wekaTestKit")
    # Each worker has a JVM of its own, and a file's tests share their fixtures.
    python("-m", "pytest", "-q", "--numprocesses=2", "--dist=loadfile")


def check_install() -> None:
    install()
    python("scripts/check_install.py")


def benchmarks() -> None:
    gradle("assemble", "benchmarksJar")
    install("benchmarks")
    python("-m", "benchmarks", *sys.argv[2:])


def site() -> None:
    install()
    python("-m", "mkdocs", "build", "--strict")


def lint() -> None:
    install()
    python("-m", "ruff", "check", ".")
    python("-m", "ruff", "format", "--check", ".")
    python("-m", "mypy")
    gradle("checkstyleMain", "checkstyleTest", "checkstyleBenchmarks")


def reformat() -> None:
    install()
    python("-m", "ruff", "check", "--quiet", "--select", "I", "--fix", ".")
    python("-m", "ruff", "format", "--quiet", ".")
    gradle("spotlessApply")


def clean() -> None:
    for folder in (".venv", ".gradle", "build", "dist", "mlfs_weka/_jars"):
        shutil.rmtree(ROOT / folder, ignore_errors=True)


TASKS: dict[str, Callable[[], None]] = {
    "demo": demo,
    "jars": jars,
    "test": test,
    "check-install": check_install,
    "benchmarks": benchmarks,
    "site": site,
    "lint": lint,
    "format": reformat,
    "clean": clean,
}

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(f"Name a task: {', '.join(TASKS)}.")
    TASKS[sys.argv[1]]()
