"""The cheap side of packaging. `make check-install` does the real installs."""

import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from importlinter.cli import lint_imports

ROOT = Path(__file__).resolve().parent.parent
JAR = "mlfs_weka/_jars/mlfs-weka-python.jar"


@pytest.fixture
def checkout(tmp_path):
    copy = tmp_path / "checkout"
    for folder in ("mlfs_weka", "scripts", "tagger"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("*.jar"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    return copy


@pytest.fixture
def gradle(tmp_path, monkeypatch):
    def stand_in(code):
        launcher = tmp_path / "gradle"
        launcher.write_text(f"#!{sys.executable}\n{code}\n")
        launcher.chmod(0o755)
        monkeypatch.setenv("MLFS_GRADLE", str(launcher))

    return stand_in


def build(builder, root, version="standard"):
    return next(builder(str(root)).build(directory=str(root / "dist"), versions=[version]))


def test_the_sdist_carries_the_jar_into_a_wheel_without_gradle(checkout, gradle, tmp_path):
    gradle(f"open('{JAR}', 'w').write('fresh')")
    (checkout / JAR).parent.mkdir(exist_ok=True)
    (checkout / JAR).write_text("stale")
    with tarfile.open(build(SdistBuilder, checkout)) as sdist:
        sdist.extractall(tmp_path / "unpacked", filter="data")
    gradle("raise SystemExit(1)")
    with zipfile.ZipFile(build(WheelBuilder, next((tmp_path / "unpacked").iterdir()))) as wheel:
        assert wheel.read(JAR) == b"fresh"
        assert "mlfs_weka/_datasets/registry.txt" in wheel.namelist()


@pytest.mark.parametrize("code", ["raise SystemExit(1)", "pass"])
def test_there_is_never_a_wheel_without_the_jar(checkout, gradle, code):
    gradle(code)
    with pytest.raises(RuntimeError, match="Gradle did not build"):
        build(WheelBuilder, checkout)
    assert not list(checkout.glob("dist/*.whl"))


def test_an_editable_install_does_not_wait_for_gradle(checkout, gradle):
    gradle("raise SystemExit(1)")
    assert Path(build(WheelBuilder, checkout, "editable")).exists()


def test_the_two_wheels_share_their_tagger_and_no_file(checkout, gradle, tmp_path):
    (checkout / JAR).parent.mkdir(exist_ok=True)
    gradle(f"open('{JAR}', 'w').write('fresh')")
    with (
        zipfile.ZipFile(build(WheelBuilder, checkout)) as whole,
        zipfile.ZipFile(build(WheelBuilder, checkout / "tagger")) as slim,
    ):
        assert not set(whole.namelist()) & set(slim.namelist())
        code = [name for name in slim.namelist() if name.startswith("mlfs_tagger/")]
        assert "mlfs_tagger/features/text/characters.txt" in code
        assert all(whole.read(f"mlfs_weka/_bundled/{name}") == slim.read(name) for name in code)
        whole.extractall(tmp_path / "site")
    numpy = str(Path(np.__file__).parent.parent)
    for first in "site.addsitedir('site'); import mlfs_tagger", "sys.path.append('site')":
        script = (
            f"import site, sys; sys.path.append({numpy!r}); {first}; import mlfs_weka, mlfs_tagger;"
            "assert mlfs_weka.Tagger is mlfs_tagger.Tagger and '_bundled' in mlfs_tagger.__file__"
        )
        subprocess.run([sys.executable, "-I", "-S", "-c", script], cwd=tmp_path, check=True)


def test_the_tagger_has_the_same_version_and_needs_only_numpy():
    whole, slim = (
        tomllib.loads((folder / "pyproject.toml").read_text())["project"]
        for folder in (ROOT, ROOT / "tagger")
    )
    assert slim["version"] == whole["version"]
    assert slim["dependencies"] == [name for name in whole["dependencies"] if "numpy" in name]
    assert not [name for name in whole["dependencies"] if "mlfs" in name]


def test_imports_follow_the_arrows():
    assert lint_imports(str(ROOT / "pyproject.toml"), no_cache=True) == 0


@pytest.mark.parametrize(("jdk", "advice"), [("26.0.1", "This is JDK 26"), ("11.0.2", "17 to 25")])
def test_a_jdk_that_gradle_cannot_run_on_is_refused_before_the_build(tmp_path, jdk, advice):
    javac = tmp_path / "bin/javac"
    javac.parent.mkdir()
    javac.write_text(f"#!{sys.executable}\nprint('javac {jdk}')\n")
    javac.chmod(0o755)
    command = [sys.executable, ROOT / "scripts/gradle.py", "assemble"]
    environment = {"JAVA_HOME": str(tmp_path), "PATH": str(javac.parent)}
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert ended.returncode == 1 and advice in ended.stderr
