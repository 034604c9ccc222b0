"""Five-fold cross-validation on bibtex, against the fastest tools that a user could pick."""

import os
import tempfile
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_selection import SelectPercentile, chi2
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline

import mlfs_weka as mw
from benchmarks._harness import Figure, data, java
from benchmarks._peers import of_estimator, pooled

BIBTEX = "flat/bibtex/bibtex.arff"
CORES = os.cpu_count()


def run() -> Iterator[Figure]:
    bibtex = mw.load(data(BIBTEX))
    X, Y = bibtex.X, bibtex.Y
    steps = make_pipeline(
        SelectPercentile(chi2, percentile=10), LogisticRegression(solver="liblinear")
    )
    theirs = pooled(of_estimator(OneVsRestClassifier(steps, n_jobs=CORES)), X, Y)
    ours = pooled(of_estimator(mw.LocalFeatureSelectionBR(learner="logistic")), X, Y)
    ratio, detail = theirs.seconds / ours.seconds, f"ours: {ours}; theirs: {theirs}"
    yield Figure("default model, times as fast as scikit-learn", ratio, detail, at_least=3)
    yield Figure("micro F above scikit-learn's", ours.micro - theirs.micro, at_least=-0.01)

    for name, fit_predict in ("LibMultiLabel", _libmultilabel), ("napkinXC", _napkinxc):
        result = pooled(fit_predict, X, Y)
        yield Figure(f"times as fast as {name}", result.seconds / ours.seconds, str(result))

    own, stock = map(float, java("Solvers", data(BIBTEX)).stdout.split())
    detail = f"{own:.1f} s against {stock:.1f} s on one thread, at the same tolerance"
    yield Figure("our solver, times as fast as liblinear-java", stock / own, detail)


def _libmultilabel(X: Any, Y: np.ndarray, test: Any) -> np.ndarray:
    """Its default: a linear SVM for each label, on all features."""
    from libmultilabel import linear

    model = linear.train_1vsrest(sparse.csr_matrix(Y), X, verbose=False)
    return np.asarray(linear.predict_values(model, test)) > 0


def _napkinxc(X: Any, Y: np.ndarray, test: Any) -> np.ndarray:
    """Its default: a probabilistic label tree on all features, here cut at 0.5."""
    from napkinxc.models import PLT

    predictions = np.zeros((test.shape[0], Y.shape[1]), dtype=int)
    with tempfile.TemporaryDirectory() as folder:
        tree = PLT(folder, threads=CORES, seed=1)
        tree.fit(X.astype(np.float32), [np.flatnonzero(row).tolist() for row in Y])
        for row, labels in enumerate(tree.predict(test.astype(np.float32), threshold=0.5)):
            predictions[row, labels] = 1
    return predictions
