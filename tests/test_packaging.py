"""The cheap side of packaging. `make check-install` does the real installs."""

import shutil
import sys
import tarfile
import zipfile
from pathlib import Path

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


def test_imports_follow_the_arrows():
    assert lint_imports(str(ROOT / "pyproject.toml"), no_cache=True) == 0
