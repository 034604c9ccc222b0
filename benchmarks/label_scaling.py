"""The commands' time and memory with ten times the labels, at equal non-zero cells."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks._harness import MLFS, Figure, Finished, process

ROWS = 10_000
FEATURES = 20_000
LABELS_A_ROW = 3
WORDS_A_LABEL = 5
NOISE_A_ROW = 30


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        few, many = (commands(Path(folder), labels) for labels in (1_000, 10_000))
    for name, before in few.items():
        after = many[name]
        detail = f"{before.seconds:.1f} s for 1,000 labels, {after.seconds:.1f} s for 10,000"
        yield Figure(f"{name}: time", after.seconds / before.seconds, detail, at_most=13)
        ratio = after.peak_megabytes / before.peak_megabytes
        detail = f"{before.peak_megabytes:.0f} MB, {after.peak_megabytes:.0f} MB"
        yield Figure(f"{name}: memory", ratio, detail, at_most=3)


def commands(folder: Path, labels: int, rows: int = ROWS) -> dict[str, Finished]:
    file, model = folder / "rows.svm", folder / "model.mlfs"
    file.write_text("".join(_lines(labels, rows)))
    arguments = {
        "info": ("info",),
        "evaluate": ("evaluate", "-k", 30, "--learner", "logistic", "--folds", 3),
        "train --budget": ("train", "--budget", 30, "--model", model),
        "train --auto": ("train", "--auto", "-k", 30, "--model", model),
        "predict": ("predict", "--top", 5, "--model", model),
    }
    return {name: process(MLFS, *words, file, "--quiet") for name, words in arguments.items()}


def _lines(labels: int, rows: int) -> Iterator[str]:
    """Yield LIBSVM rows in which each label brings three of its own five words, amid noise."""
    random = np.random.default_rng(0)
    telling = random.integers(FEATURES, size=(labels, WORDS_A_LABEL))
    for row in range(rows):
        # The first tag goes round the labels, so that each of them occurs.
        tags = np.unique([row % labels, *random.integers(labels, size=LABELS_A_ROW - 1)])
        own = random.permuted(telling[tags], axis=1)[:, :3]
        # Log-uniform, as the words of a language roughly are.
        noise = (FEATURES ** random.random(NOISE_A_ROW)).astype(int)
        cells = " ".join(f"{word + 1}:1" for word in np.union1d(own, noise))
        yield f"{','.join(map(str, tags))} {cells}\n"
