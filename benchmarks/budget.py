"""``budget=N`` against scikit-learn's L1 regression at an equal number of weights."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, precision_recall_curve
from sklearn.model_selection import KFold

import mlfs_weka as mw
from benchmarks._harness import Figure, data

# The least micro F, by set and size.
TARGETS = {
    "enron": {10: 0.605, 30: 0.615},
    "reuters": {10: 0.850, 30: 0.870},
    "goemotions": {10: 0.540, 30: 0.560},
    "bibtex": {10: 0.470, 30: 0.495},
}
# The margin of a label with one class: below every cut.
UNLEARNT = -50.0


@dataclass(frozen=True)
class Split:
    X: Any
    Y: np.ndarray
    test: Any
    truth: np.ndarray


@dataclass(frozen=True)
class Score:
    size: float
    micro: float
    macro: float
    seconds: float

    def __str__(self) -> str:
        f = f"micro F {self.micro:.3f}, macro F {self.macro:.3f}"
        return f"{self.size:.1f} weights, {f}, {self.seconds:.1f} s"


# Gives the test rows' predictions and the mean number of weights a label.
Method = Callable[[Split, int], tuple[np.ndarray, float]]


def run() -> Iterator[Figure]:
    for name, targets in TARGETS.items():
        split = load(name)
        # The first fit also pays for compiling the Java code, which the peer's C code does not.
        first = score(within_budget, split, 10)
        yield Figure(f"{name}: seconds for the process's first fit of this set", first.seconds)
        for size, target in targets.items():
            ours, peer, auto = (score(method, split, size) for method in METHODS.values())
            title = f"{name}, {size} a label"
            detail = f"{ours}; L1: {peer}; auto: {auto}"
            yield Figure(f"{title}: micro F", ours.micro, detail, at_least=target)
            yield Figure(f"{title}: macro F", ours.macro, at_least=max(peer.macro, auto.macro))
            yield Figure(f"{title}: time over L1's", ours.seconds / peer.seconds, at_most=1 / 3)


def load(name: str) -> Split:
    """Return the presence of words, tested on the published test file or on every third row."""
    if data(f"flat/{name}").exists():
        loaded = mw.load(data(f"flat/{name}/{name}.arff"))
        tested = np.arange(len(loaded.Y)) % 3 == 0
        X = (loaded.X != 0).astype(float)
        return Split(X[~tested], loaded.Y[~tested], X[tested], loaded.Y[tested])
    train, test = (
        pd.read_csv(data(f"text/{name}-{part}.csv.gz"), dtype=str, keep_default_na=False)
        for part in ("train", "test")
    )
    words = CountVectorizer(binary=True, min_df=2, dtype=float)
    Y = train.tags.str.get_dummies(";")
    truth = test.tags.str.get_dummies(";").reindex(columns=Y.columns, fill_value=0)
    X = words.fit_transform(train.text)
    return Split(X, Y.to_numpy(), words.transform(test.text), truth.to_numpy())


def score(method: Method, split: Split, size: int) -> Score:
    start = time.perf_counter()
    predictions, kept = method(split, size)
    seconds = time.perf_counter() - start
    micro, macro = (
        f1_score(split.truth, predictions, average=average, zero_division=0)
        for average in ("micro", "macro")
    )
    return Score(kept, micro, macro, seconds)


def within_budget(split: Split, size: int) -> tuple[np.ndarray, float]:
    return _ours(split, budget=size)


def auto_with_k(split: Split, size: int) -> tuple[np.ndarray, float]:
    return _ours(split, k=size, auto=True)


def _ours(split: Split, **options: Any) -> tuple[np.ndarray, float]:
    # On one thread, as the peer is.
    model = mw.LocalFeatureSelectionBR(n_jobs=1, **options).fit(split.X, split.Y)
    return model.predict(split.test), len(model.selected_features_) / split.Y.shape[1]


def l1_regression(split: Split, size: int) -> tuple[np.ndarray, float]:
    """One cost for all labels, searched to fill the size, and one cut from three inner folds."""
    cost, fitting = 0.1, []
    for _ in range(6):
        margins, kept = _l1_margins(split.X, split.Y, split.test, cost)
        if kept <= size:
            fitting.append((kept, cost, margins))
        if 0.93 * size <= kept <= size:
            break
        cost *= min(4, (0.97 * size / max(kept, 0.1)) ** 0.9)
    kept, cost, margins = max(fitting, key=lambda fit: fit[0])
    held_out = np.empty(split.Y.shape)
    for fit, check in KFold(3, shuffle=True, random_state=0).split(split.Y):
        # Two thirds of the rows need half as much cost again for the same number of weights.
        held_out[check] = _l1_margins(split.X[fit], split.Y[fit], split.X[check], 1.5 * cost)[0]
    precision, recall, cuts = precision_recall_curve(split.Y.ravel(), held_out.ravel())
    f = precision * recall / np.maximum(precision + recall, 1e-12)
    return margins >= cuts[f[:-1].argmax()], kept


def _l1_margins(X: Any, Y: np.ndarray, test: Any, cost: float) -> tuple[np.ndarray, float]:
    margins, weights = np.full((test.shape[0], Y.shape[1]), UNLEARNT), 0
    for label in np.flatnonzero(Y.any(axis=0) & ~Y.all(axis=0)):
        regression = LogisticRegression(
            C=cost, l1_ratio=1, solver="liblinear", intercept_scaling=10, tol=1e-3, random_state=0
        ).fit(X, Y[:, label])
        margins[:, label] = regression.decision_function(test)
        weights += int(np.count_nonzero(regression.coef_))
    return margins, weights / Y.shape[1]


METHODS: dict[str, Method] = {
    "--budget": within_budget,
    "L1 regression in scikit-learn": l1_regression,
    "--auto -k": auto_with_k,
}
