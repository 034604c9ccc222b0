"""The manual's examples run as they are typed, on generated data, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import stand_ins

import mlfs_weka
from mlfs_weka import _bridge

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def name(page):
    return page.name


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:sh|python)")], ids=name
)
def test_the_examples_run(page, tmp_path):
    stand_ins.write(tmp_path)
    (tmp_path / "build").symlink_to(ROOT / "build")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    # A page's Python may go on from what its shell examples have made.
    for language, command in ("sh", ["bash", "-euo", "pipefail"]), ("python", [sys.executable]):
        script = tmp_path / f"example.{language}"
        script.write_text("\n".join(blocks(page, language)))
        done = subprocess.run(
            [*command, script],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_and_pictures_exist(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"


def test_every_option_is_in_the_manual():
    manual = "".join(page.read_text() for page in PAGES)
    names = [option["name"] for option in _bridge.option_table()]
    assert len(names) > 20
    assert [name for name in names if not re.search(rf"`-+{name}\b", manual)] == []


def test_every_public_name_is_in_the_reference():
    listed = re.findall(r"^::: mlfs_weka\.(\w+)", (ROOT / "docs/reference.md").read_text(), re.M)
    assert sorted(listed) == sorted(mlfs_weka.__all__)
