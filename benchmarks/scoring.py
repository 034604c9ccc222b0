"""Scoring all labels: against stock MULAN, against a product in SciPy, and with many labels."""

import statistics
from collections.abc import Iterator

import numpy as np

import mlfs_weka as mw
from benchmarks._harness import Figure, data, java, seconds
from benchmarks._peers import chi2_by_product

RUNS = 100


def run() -> Iterator[Figure]:
    for name in "bibtex", "medical", "enron":
        yield _against_product(name)
    yield from _many_labels()
    done = java("Scoring", data("flat/bibtex/bibtex.arff"), data("flat/bibtex/bibtex.xml"))
    ours, theirs, gap = map(float, done.stdout.split()[-3:])
    detail = f"{ours:.3f} s in a cold JVM against {theirs:.1f} s"
    yield Figure("scoring, times as fast as stock MULAN", theirs / ours, detail, at_least=100)
    yield Figure("largest difference in a feature's mean score", gap, at_most=1e-9)


def _against_product(name: str) -> Figure:
    loaded = mw.load(data(f"flat/{name}/{name}.arff"))
    X, Y = loaded.X, loaded.Y
    np.testing.assert_allclose(mw.score_features(X, Y, "chi2"), chi2_by_product(X, Y), atol=1e-8)
    # The two take turns, and the first half of the runs is left to Java's compiler.
    pairs = [
        (seconds(lambda: mw.score_features(X, Y, "chi2")), seconds(lambda: chi2_by_product(X, Y)))
        for _ in range(2 * RUNS)
    ]
    ours, peer = (statistics.median(times) for times in zip(*pairs[RUNS:], strict=True))
    detail = f"{ours * 1000:.1f} ms against {peer * 1000:.1f} ms"
    return Figure(
        f"score_features on {name}, times as fast as a sparse product", peer / ours, detail, 1
    )


def _many_labels() -> Iterator[Figure]:
    few, many = (float(java("ManyLabels", labels).stdout) for labels in (3_500, 35_000))
    yield Figure("seconds to rank 500,000 generated words for 35,000 labels", many, at_most=10)
    detail = f"{many:.1f} s against {few:.1f} s"
    yield Figure("time for ten times the labels at equal cells", many / few, detail, at_most=13)
