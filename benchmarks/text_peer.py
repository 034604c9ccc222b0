"""The time of ``--auto`` on raw text against a tuned scikit-learn tagger, both on one thread."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.svm import LinearSVC

from benchmarks._harness import Figure
from benchmarks._peers import TUNED_COSTS, UNLEARNT, tuned_cuts
from benchmarks.text import TARGETS, Texts, peer_features, train


def run() -> Iterator[Figure]:
    for name in TARGETS:
        texts = Texts.read(name)
        with tempfile.TemporaryDirectory() as folder:
            ours = train(texts, Path(folder) / "model.mlfs", "--threads", 1)
        start = time.perf_counter()
        features, Y = peer_features(), texts.Y.to_numpy()
        X = features.fit_transform(texts.train)
        cost, common, own = tuned_cuts(_margins, X, Y, TUNED_COSTS, own_cut_from=0.1)
        margins = _margins(X, Y, features.transform(texts.test), cost)
        theirs = time.perf_counter() - start
        micro, macro = texts.f(margins > common, "micro"), texts.f(margins > own, "macro")
        detail = f"{ours:.0f} s against {theirs:.0f} s; its F is {micro:.3f} / {macro:.3f}"
        yield Figure(f"{name}: time over the peer's", ours / theirs, detail, at_most=1 / 3)


def _margins(X: Any, Y: np.ndarray, test: Any, cost: float) -> np.ndarray:
    """A linear SVM for each label on all features, by the solver that is quickest here."""
    margins = np.full((test.shape[0], Y.shape[1]), UNLEARNT)
    for label in np.flatnonzero(Y.any(axis=0) & ~Y.all(axis=0)):
        svm = LinearSVC(C=cost, dual=True, tol=0.1).fit(X, Y[:, label])
        margins[:, label] = svm.decision_function(test)
    return margins
