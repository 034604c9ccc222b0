"""Small datasets and study files for the tests of compare and run."""

import csv
import json
import random
import re
from pathlib import Path

import pytest

from mlfs_weka._study.report.drawing import Picture

AWKWARD_NAMES = ["<b>", "=1+1", "a_b%", "$x$"]


def write_arff(path, seed=0, rows=60, labels=("a", "b", "c"), features=None, low=0):
    """A MEKA file in which label i follows feature i. The last feature is numeric, from low."""
    features = features or [f"f{index}" for index in range(10)]
    chance = random.Random(seed)
    lines = [f"@relation 'sample: -C {len(labels)}'"]
    lines += [f"@attribute '{name}' numeric" for name in [*labels, *features]]
    lines.append("@data")
    for _ in range(rows):
        x = [int(chance.random() < 0.4) for _ in features[1:]] + [low + round(chance.random(), 2)]
        y = [x[index] ^ (chance.random() < 0.15) for index in range(len(labels))]
        lines.append(",".join(map(str, y + x)))
    path.write_text("\n".join(lines) + "\n")
    return path


def write_study(folder, sets=2, **keys):
    """A study file of generated datasets. A key given as None is left out."""
    folder.mkdir(exist_ok=True)
    names = [write_arff(folder / f"set{seed}.arff", seed).name for seed in range(sets)]
    table = {"out": "out", "datasets": names, "learners": ["naive-bayes"], "k": [1, 3], "folds": 2}
    table = {key: value for key, value in (table | keys).items() if value is not None}
    path = folder / "study.toml"
    path.write_text("".join(f"{key} = {_toml(value)}\n" for key, value in table.items()), "utf-8")
    return path


def _toml(value):
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{json.dumps(key)} = {_toml(item)}" for key, item in value.items())
            + "}"
        )
    return (
        f"[{', '.join(map(_toml, value))}]"
        if isinstance(value, list)
        else json.dumps(value, ensure_ascii=False)
    )


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def tables(out):
    """The bytes of every table but those of times, which no two runs share."""
    found = [*out.glob("*.csv"), *out.glob("*.tex")]
    assert out / "ratios.csv" in found
    return {path.name: path.read_bytes() for path in found if not path.name.startswith("time")}


def task_files(out):
    return sorted((out / "tasks").glob("*.json"))


@pytest.fixture
def drawn(monkeypatch):
    """How to draw each figure of the last report, by its name. None is saved."""
    found = {}

    def note(cls, name, caption, draw):
        found[name] = draw
        return cls(name, caption, "<svg></svg>", b"")

    monkeypatch.setattr(Picture, "of", classmethod(note))
    return found


@pytest.fixture
def no_figures(monkeypatch):
    """Drawing takes most of a small report's time, and other tests look at the figures."""
    blank = classmethod(lambda cls, name, caption, draw: cls(name, caption, "<svg></svg>", b""))
    monkeypatch.setattr(Picture, "of", blank)


def in_this_folder(words):
    """A command's words, with each file's name made absolute: Java's own folder is fixed."""
    return [
        str(Path(word).absolute())
        if isinstance(word, Path) or re.search(r"\.[a-z]+$", str(word))
        else str(word)
        for word in words
    ]
