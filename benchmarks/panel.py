"""``columns=N`` against three usual ways to choose columns for all labels, and at a large size.

``python -m benchmarks.panel NAME ...`` runs only the named sets, of which ``generated`` is one.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, MultiTaskLasso
from sklearn.metrics import f1_score, precision_recall_curve
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler

import mlfs_weka as mw
from benchmarks._harness import Figure, data, process

# Each set's file, its number of label columns unless it declares them, and the least micro F.
SETS: dict[str, tuple[str, int | None, dict[int, float]]] = {
    "scene-train": ("flat/scene/scene-train.arff", None, {10: 0.650, 30: 0.750}),
    "medical": ("flat/medical/medical.arff", None, {10: 0.745, 30: 0.810}),
    "enron": ("flat/enron/enron.arff", None, {10: 0.570, 30: 0.597}),
    "slashdot": ("flat/slashdot/slashdot.arff", None, {10: 0.392, 30: 0.477}),
    "pbmc3k": ("tables/pbmc3k.csv.gz", -8, {10: 0.925, 30: 0.938}),
    "zeisel": ("tables/zeisel.csv.gz", -54, {30: 0.835}),
}
CELLS, GENES, TYPES, PANEL = 40_000, 20_000, 100, 200
# The margin of a label with one class: below every cut.
UNLEARNT = -50.0


class Outcome(NamedTuple):
    micro: float
    seconds: float


def run(names: Iterable[str] = (*SETS, "generated")) -> Iterator[Figure]:
    for name in names:
        yield from _large() if name == "generated" else _public(name)


def _public(name: str) -> Iterator[Figure]:
    file, labels, targets = SETS[name]
    loaded = mw.load(data(file), labels=labels)
    tested = np.arange(len(loaded.Y)) % 3 == 0
    X, Y, test = loaded.X[~tested], loaded.Y[~tested], loaded.X[tested]

    def outcome(predict: Callable[..., np.ndarray], *arguments: Any) -> Outcome:
        start = time.process_time()
        predictions = predict(X, Y, test, *arguments)
        seconds = time.process_time() - start
        return Outcome(f1_score(loaded.Y[tested], predictions, average="micro"), seconds)

    # The first fit also pays for compiling the Java code, which the peer's C code does not.
    yield Figure(f"{name}: CPU seconds for its first fit", outcome(_ours, min(targets)).seconds)
    for size, target in targets.items():
        ours = outcome(_ours, size)
        peers = {way.__name__.strip("_"): outcome(_peer, size, way) for way in WAYS}
        best = max(peers, key=lambda way: peers[way].micro)
        scores = ", ".join(f"{way} {own.micro:.3f}" for way, own in peers.items())
        times = ", ".join(f"{way} {own.seconds:.1f} s" for way, own in peers.items())
        yield Figure(f"{name}, {size} columns: micro F", ours.micro, scores, at_least=target)
        yield Figure(
            f"{name}, {size} columns: CPU time over that of the best peer, {best}",
            ours.seconds / peers[best].seconds,
            f"ours {ours.seconds:.1f} s, {times}",
            at_most=1,
        )


def _ours(X: Any, Y: np.ndarray, test: Any, size: int) -> np.ndarray:
    return mw.LocalFeatureSelectionBR(columns=size, n_jobs=1).fit(X, Y).predict(test)


def _peer(X: Any, Y: np.ndarray, test: Any, size: int, way: Callable[..., Any]) -> np.ndarray:
    """Logistic regressions on the chosen columns, with C and one cut from three inner folds."""
    X, test = (cells.toarray() if sparse.issparse(cells) else cells for cells in (X, test))
    scaler = StandardScaler().fit(X)
    X, test = (np.nan_to_num(scaler.transform(cells)) for cells in (X, test))
    kept = way(X, Y.astype(float), size)
    X, test, trials = X[:, kept], test[:, kept], []
    for cost in (0.03, 0.3, 3):
        held_out = np.empty(Y.shape)
        for fit, check in KFold(3, shuffle=True, random_state=0).split(Y):
            held_out[check] = _margins(X[fit], Y[fit], X[check], cost)
        precision, recall, cuts = precision_recall_curve(Y.ravel(), held_out.ravel())
        f = (precision * recall / np.maximum(precision + recall, 1e-12))[:-1]
        trials.append((f.max(), cost, cuts[f.argmax()]))
    _, cost, cut = max(trials)
    return _margins(X, Y, test, cost) >= cut


def _margins(X: np.ndarray, Y: np.ndarray, test: np.ndarray, cost: float) -> np.ndarray:
    margins = np.full((len(test), Y.shape[1]), UNLEARNT)
    for label in np.flatnonzero(Y.any(axis=0) & ~Y.all(axis=0)):
        regression = LogisticRegression(C=cost, solver="newton-cholesky").fit(X, Y[:, label])
        margins[:, label] = regression.decision_function(test)
    return margins


def _lasso(X: np.ndarray, Y: np.ndarray, size: int) -> np.ndarray:
    """Follows the multi-task lasso's path until enough columns have entered."""
    strongest = np.linalg.norm(X.T @ Y, axis=1).max() / len(X)
    lasso = MultiTaskLasso(warm_start=True, tol=1e-3, max_iter=200)
    for alpha in strongest * 0.92 ** np.arange(1, 81):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            lengths = np.linalg.norm(lasso.set_params(alpha=alpha).fit(X, Y).coef_, axis=0)
        if (lengths > 0).sum() >= size:
            break
    return np.argsort(-lengths, kind="stable")[:size]


def _forest(X: np.ndarray, Y: np.ndarray, size: int) -> np.ndarray:
    forest = ExtraTreesRegressor(100, min_samples_leaf=3, max_features=0.2, random_state=0)
    return np.argsort(-forest.fit(X, Y).feature_importances_, kind="stable")[:size]


def _forward(X: np.ndarray, Y: np.ndarray, size: int) -> list[int]:
    """Takes the column that most lowers all labels' squared error, and projects it out."""
    products, squares = X.T @ Y, np.einsum("ij,ij->j", X, X)
    basis, kept = np.empty((len(X), 0)), []
    for _ in range(size):
        gains = np.square(products).sum(axis=1) / np.where(squares > 1e-6, squares, np.inf)
        kept.append(int(gains.argmax()))
        direction = X[:, kept[-1]] - basis @ (basis.T @ X[:, kept[-1]])
        direction /= np.linalg.norm(direction)
        basis, along = np.column_stack([basis, direction]), direction @ X
        products -= np.outer(along, direction @ Y)
        squares -= along**2
    return kept


WAYS = (_lasso, _forest, _forward)


def _large() -> Iterator[Figure]:
    done = process(sys.executable, "-m", "benchmarks.panel", "--fit-generated")
    told = json.loads(done.stdout)
    title = f"generated, {CELLS:,} x {GENES:,} x {TYPES}, {PANEL} columns"
    detail = f"{told['cells'] / 1e6:.0f} million non-zero cells, {told['cpu']:.0f} s of CPU time"
    yield Figure(f"{title}: seconds", told["seconds"], detail, at_most=300)
    yield Figure(f"{title}: peak GB, with the data", done.peak_megabytes / 1024, at_most=4)
    yield Figure(
        f"{title}: micro F on new cells", told["micro"], f"estimate {told['estimate']:.3f}"
    )


def generated(cells: int, seed: int) -> tuple[sparse.csc_matrix, np.ndarray]:
    """Counts of which about 5% are not zero. Each type raises 20 genes, and its family 20 more."""
    design, random = np.random.default_rng(0), np.random.default_rng(seed)
    rates = np.tile(design.lognormal(-3.6, 1.2, GENES), (TYPES, 1))
    families = design.integers(GENES, size=(TYPES // 10, 20))
    for own, family in zip(rates, np.repeat(families, 10, axis=0), strict=True):
        own[np.concatenate([design.integers(GENES, size=20), family])] += design.gamma(2, 1, 40)
    types, depths = random.integers(TYPES, size=cells), random.lognormal(0, 0.3, (cells, 1))
    blocks = [
        sparse.csc_matrix(random.poisson(depths * own[types]).astype(np.float32))
        for own in np.array_split(rates, GENES // 100, axis=1)
    ]
    return sparse.hstack(blocks, "csc"), np.eye(TYPES, dtype=np.int8)[types]


def _fit_generated() -> dict[str, float]:
    X, Y = generated(CELLS, 1)
    start, cpu = time.perf_counter(), time.process_time()
    model = mw.LocalFeatureSelectionBR(columns=PANEL).fit(X, Y)
    told = {"seconds": time.perf_counter() - start, "cpu": time.process_time() - cpu}
    test, truth = generated(CELLS // 20, 2)
    told["micro"] = f1_score(truth, model.predict(test), average="micro")
    return told | {"cells": X.nnz, "estimate": (model.estimate_ or {})["value"]}


if __name__ == "__main__":
    warnings.simplefilter("ignore", mw.NoticeWarning)
    if sys.argv[1:] == ["--fit-generated"]:
        print(json.dumps(_fit_generated()))
    else:
        for figure in run(sys.argv[1:]):
            print(figure, flush=True)
