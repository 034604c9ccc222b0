"""What an expert does today with scikit-learn, and the protocol on which all tools are compared."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import f1_score
from sklearn.model_selection import KFold
from sklearn.svm import LinearSVC

FitPredict = Callable[[Any, np.ndarray, Any], Any]
# The margin of a label that could not be learnt: below every cut.
UNLEARNT = -50.0
# A label whose own best F is lower has too little signal for a cut of its own.
OWN_CUT_FROM = 0.3
TUNED_COSTS = (0.1, 0.3, 1, 3)


@dataclass(frozen=True)
class Pooled:
    """The F measures of five folds' predictions taken together, and the time for all five."""

    micro: float
    macro: float
    seconds: float
    cpu_seconds: float

    def __str__(self) -> str:
        return f"micro F {self.micro:.3f}, macro F {self.macro:.3f}, {self.seconds:.1f} s"


def pooled(fit_predict: FitPredict, X: Any, Y: np.ndarray) -> Pooled:
    """Cross-validate on scikit-learn's five shuffled folds. An empty label counts 0."""
    predictions = np.zeros(Y.shape, dtype=int)
    start, cpu_start = time.perf_counter(), time.process_time()
    for train, test in KFold(5, shuffle=True, random_state=0).split(Y):
        predictions[test] = fit_predict(X[train], Y[train], X[test])
    elapsed, cpu = time.perf_counter() - start, time.process_time() - cpu_start
    micro, macro = (
        f1_score(Y, predictions, average=a, zero_division=0) for a in ("micro", "macro")
    )
    return Pooled(micro, macro, elapsed, cpu)


def of_estimator(estimator: Any) -> FitPredict:
    return lambda X, Y, test: estimator.fit(X, Y).predict(test)


def expert_recipe(X: Any, Y: np.ndarray, test: Any, costs: Sequence[float] = (0.5,)) -> np.ndarray:
    """Each label's best 10% by chi-squared, tf-idf, a linear SVM, and cuts from three folds."""
    cost, _, own = tuned_cuts(_svm_margins, X, Y, costs, OWN_CUT_FROM)
    return _svm_margins(X, Y, test, cost) > own


def tuned_cuts(
    margins: Callable[..., np.ndarray],
    X: Any,
    Y: np.ndarray,
    costs: Sequence[float],
    own_cut_from: float,
) -> tuple[float, float, list[float]]:
    """Return the cost with the best micro F in three folds, its common cut, and each label's."""
    tried = []
    for cost in costs:
        held_out = np.empty(Y.shape)
        for fit, check in KFold(3, shuffle=True, random_state=0).split(Y):
            held_out[check] = margins(X[fit], Y[fit], X[check], cost)
        tried.append((*_cut(held_out.ravel(), Y.ravel()), cost, held_out))
    common, _, cost, held_out = max(tried, key=lambda trial: trial[1])
    own = [_cut(held_out[:, label], Y[:, label]) for label in range(Y.shape[1])]
    return cost, common, [cut if f >= own_cut_from else common for cut, f in own]


def _svm_margins(X: Any, Y: np.ndarray, test: Any, cost: float) -> np.ndarray:
    scores = chi2_by_product((X != 0).astype(float), Y)
    k = round(X.shape[1] / 10)
    tfidf = TfidfTransformer().fit(X)
    by_column, test_by_column = tfidf.transform(X).tocsc(), tfidf.transform(test).tocsc()
    margins = np.full((test.shape[0], Y.shape[1]), UNLEARNT)
    for label in np.flatnonzero(Y.any(axis=0) & ~Y.all(axis=0)):
        columns = np.argsort(-scores[label], kind="stable")[:k]
        svm = LinearSVC(C=cost).fit(by_column[:, columns].tocsr(), Y[:, label])
        margins[:, label] = svm.decision_function(test_by_column[:, columns])
    return margins


def _cut(margins: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """Return the cut between two distinct margins with the best F, and that F."""
    falling = np.argsort(-margins, kind="stable")
    above, below = margins[falling][:-1], margins[falling][1:]
    f = 2 * truth[falling][:-1].cumsum() / (truth.sum() + 1 + np.arange(len(above)))
    f[(above == below) | (above <= UNLEARNT)] = 0
    best = f.argmax()
    return (above[best] + below[best]) / 2, f[best]


def chi2_by_product(X: Any, Y: np.ndarray) -> np.ndarray:
    """The 2x2 chi-squared statistic in closed form, with one sparse product for the counts."""
    rows = X.shape[0]
    together = (sparse.csr_matrix(Y.T, dtype=float) @ X).toarray()
    with_feature = np.asarray(X.sum(axis=0))
    with_label = Y.sum(axis=0, dtype=float)[:, None]
    margins = with_feature * (rows - with_feature) * with_label * (rows - with_label)
    excess = rows * together - with_feature * with_label
    return np.divide(rows * excess**2, margins, out=np.zeros_like(together), where=margins > 0)
