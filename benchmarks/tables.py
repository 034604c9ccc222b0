"""The default model on tables, against scikit-learn's boosted trees and extremely random trees."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.ensemble import ExtraTreesRegressor, HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.metrics import f1_score

import mlfs_weka as mw
from benchmarks._harness import JAR, Figure, data, process
from benchmarks._peers import tuned_cuts

SETS: dict[str, dict[str, Any]] = {
    "tables/thyroid.csv.gz": {"labels": -18},
    "flat/emotions/emotions.arff": {},
    "flat/yeast/yeast.arff": {},
    "flat/scene/scene-train.arff": {},
    "flat/birds/birds-train.arff": {},
}


def run() -> Iterator[Figure]:
    for path in SETS:
        yield against_trees(path)
    yield many_numbers()


def against_trees(path: str) -> Figure:
    """Every third row is for testing."""
    loaded = mw.load(data(path), **SETS[path])
    X = loaded.X.toarray() if sparse.issparse(loaded.X) else np.asarray(loaded.X)
    tested = np.arange(len(X)) % 3 == 0
    train, Y, test, truth = X[~tested], loaded.Y[~tested], X[tested], loaded.Y[tested]
    peers = []
    for scores in _boosted, _forest:
        _, cut, _ = tuned_cuts(scores, train, Y, [0], own_cut_from=1)
        peers.append(f1_score(truth, scores(train, Y, test, 0) > cut, average="micro"))
    ours = f1_score(
        truth, mw.LocalFeatureSelectionBR().fit(train, Y).predict(test), average="micro"
    )
    least = 0.86 if "thyroid" in path else max(peers) - 0.01
    detail = "boosted trees {:.3f}, extremely random trees {:.3f}".format(*peers)
    return Figure(f"{Path(path).name}: micro F", ours, detail, at_least=least)


def many_numbers() -> Figure:
    """200,000 generated rows of 100 numbers, with five labels of which one follows a curve."""
    random = np.random.default_rng(0)
    X = random.normal(size=(200_000, 100))
    margins = X @ random.normal(scale=0.3, size=(100, 5)) - 1
    margins[:, 0] += 2 * np.abs(X[:, 0])
    Y = margins + random.logistic(size=margins.shape) > 0
    with tempfile.TemporaryDirectory() as folder:
        table, names = Path(folder) / "numbers.csv", ",".join(f"c{i}" for i in range(105))
        np.savetxt(table, np.c_[X, Y], "%.4g", ",", header=names, comments="")
        train = ("train", table, "--labels", -5, "--model", Path(folder) / "m.mlfs")
        done = process("java", "-Xmx1g", "-jar", JAR, *train, check=False)
    detail = f"{done.seconds:.0f} s, {done.peak_megabytes:.0f} MB for the whole process"
    return Figure("exit code of 200,000 x 100 in a 1 GB heap", done.exit_code, detail, at_most=0)


def _boosted(X: np.ndarray, Y: np.ndarray, test: np.ndarray, _: float) -> np.ndarray:
    known = ~np.isnan(X).all(axis=0)
    scores = np.zeros((len(test), Y.shape[1]))
    for label in np.flatnonzero(Y.any(axis=0) & ~Y.all(axis=0)):
        trees = HistGradientBoostingClassifier(max_leaf_nodes=8, l2_regularization=1)
        scores[:, label] = trees.fit(X[:, known], Y[:, label]).predict_proba(test[:, known])[:, 1]
    return scores


def _forest(X: np.ndarray, Y: np.ndarray, test: np.ndarray, _: float) -> np.ndarray:
    filler = SimpleImputer(keep_empty_features=True).fit(X)
    forest = ExtraTreesRegressor(200, min_samples_leaf=2, max_features=0.3, random_state=0)
    return forest.fit(filler.transform(X), Y).predict(filler.transform(test))
