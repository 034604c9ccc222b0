"""The selection methods, against their formulas written out, and public implementations."""

import itertools
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chi2_contingency
from skfeature.function.information_theoretical_based import CMIM, JMI, MRMR
from sklearn.linear_model import MultiTaskLasso

import mlfs_weka as mw

LOCAL = ["mrmr", "jmi", "cmim"]
GLOBAL = ["pmu", "d2f", "scls"]
K = 6


def generated(seed, rows=90, columns=10):
    """Related features of two to four values, and three related labels."""
    random = np.random.default_rng(seed)
    X = random.integers(1, random.integers(2, 5, columns), (rows, columns))
    X *= random.random((rows, columns)) < 0.5
    X[:, 7] = np.where(random.random(rows) < 0.8, X[:, 0], X[:, 7])
    signal = np.column_stack([X[:, 0] + X[:, 1], X[:, 1] + X[:, 2], (X[:, 3] > 0) ^ (X[:, 4] > 0)])
    Y = (signal > signal.mean(axis=0)) ^ (random.random((rows, 3)) < 0.1)
    return X.astype(float), Y.astype(int)


def entropy(*columns):
    shares = np.array(list(Counter(zip(*columns, strict=True)).values())) / len(columns[0])
    return -(shares * np.log2(shares)).sum()


def information(a, b):
    return entropy(a) + entropy(b) - entropy(a, b)


def conditional(a, b, given):
    return entropy(a, given) + entropy(b, given) - entropy(a, b, given) - entropy(given)


def interaction(a, b, c):
    return information(a, b) - conditional(a, b, c)


def criterion(name, f, picked, labels):
    relevance = sum(information(f, y) for y in labels)
    if name in LOCAL and not picked:
        return relevance
    y = labels[0]
    if name == "mrmr":
        return relevance - np.mean([information(f, s) for s in picked])
    if name == "jmi":
        return np.mean([entropy(f, s) + entropy(y) - entropy(f, s, y) for s in picked])
    if name == "cmim":
        return min(conditional(f, y, s) for s in picked)
    if name == "scls":
        return relevance - sum(information(f, s) / entropy(f) * relevance for s in picked)
    pairs = itertools.combinations(labels, 2) if name == "pmu" else []
    return (
        relevance
        - sum(interaction(f, s, y) for s in picked for y in labels)
        - sum(interaction(f, y, z) for y, z in pairs)
    )


def literal(name, X, labels):
    columns = [column.tolist() for column in np.nan_to_num(X, nan=99).T]
    labels = [label.tolist() for label in labels]
    picks = []
    for _ in range(K):
        picked = [columns[pick] for pick in picks]
        values = {
            index: round(criterion(name, f, picked, labels), 10)
            for index, f in enumerate(columns)
            if index not in picks
        }
        picks.append(max(values, key=values.get))
    return picks


def ours(name, X, Y, **more):
    """Each label's picks in order."""
    scores = np.asarray(mw.score_features(X, Y, scorer=name, n_jobs=1, **more))
    return np.argsort(-scores, axis=1, kind="stable")[:, :K].tolist()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", LOCAL + GLOBAL)
def test_picks_follow_the_formula(name, seed):
    X, Y = generated(seed)
    if seed:
        X[np.random.default_rng(seed).random(X.shape) < 0.1] = np.nan
    expected = (
        [literal(name, X, [y]) for y in Y.T] if name in LOCAL else [literal(name, X, Y.T)] * 3
    )
    assert ours(name, X, Y) == expected


@pytest.mark.parametrize("name", LOCAL)
def test_a_row_whose_label_is_missing_is_left_out(name):
    X, Y = generated(4)
    Y = Y.astype(float)
    Y[::4, 1] = np.nan
    known = ~np.isnan(Y[:, 1])
    assert ours(name, X, Y)[1] == literal(name, X[known], [Y[known, 1]])


@pytest.mark.parametrize("seed", range(3))
def test_picks_are_those_of_scikit_feature(seed):
    X, Y = generated(seed)
    for name, method in {"mrmr": MRMR.mrmr, "jmi": JMI.jmi, "cmim": CMIM.cmim}.items():
        theirs = [method(X, y, mode="index", n_selected_features=K).tolist() for y in Y.T]
        assert ours(name, X, Y) == theirs, name


@pytest.mark.parametrize("name", ["jmi", "d2f"])
def test_numbers_are_cut_into_fifths_and_sparse_ones_into_presence(name):
    random = np.random.default_rng(5)
    X, Y = generated(5, rows=100)
    X += 1 + random.random(X.shape)
    binned = X.argsort(axis=0).argsort(axis=0) // 20
    binned[:, :2] = binned[:, :2] == 4
    X[:, :2] *= binned[:, :2]
    assert ours(name, X, Y)[0] == literal(name, binned, Y.T[:1] if name in LOCAL else Y.T)


@pytest.mark.parametrize("seed", range(3))
def test_lp_chi2_is_scipys_statistic_on_the_label_sets(seed):
    X, Y = generated(seed)
    X[:, 5] += 1
    sets = np.unique(Y, axis=0, return_inverse=True)[1].ravel()
    expected = []
    for column in X.T:
        table = [
            np.bincount(sets[column == value], minlength=sets.max() + 1) for value in set(column)
        ]
        expected.append(chi2_contingency(table, correction=False).statistic)
    scores = np.asarray(mw.score_features(X, Y, scorer="lp-chi2", n_jobs=1))
    np.testing.assert_allclose(scores, [expected] * 3, rtol=1e-10)


@pytest.mark.parametrize("binary", [False, True])
def test_ml_relieff_follows_the_formula(binary):
    X, Y = generated(6)
    X = (X > 0) * 1.0 if binary else X * np.random.default_rng(6).normal(size=X.shape)
    X[:, 5] += 1000
    scaled = X / np.ptp(X, axis=0)
    differences, hamming = [], []
    for row in range(len(X)):
        apart = np.abs(scaled - scaled[row])
        nearest = [other for other in np.argsort(apart.sum(axis=1), kind="stable") if other != row][
            :10
        ]
        differences.extend(apart[nearest])
        hamming.extend((Y[nearest] != Y[row]).mean(axis=1))
    differences, hamming = np.array(differences), np.array(hamming)
    expected = (
        hamming @ differences / hamming.sum() - (1 - hamming) @ differences / (1 - hamming).sum()
    )
    scores = np.asarray(mw.score_features(X, Y, scorer="ml-relieff", n_jobs=1))
    np.testing.assert_allclose(scores[0], expected, atol=1e-10)


@pytest.mark.parametrize("name", ["jmi", "scls"])
def test_a_nominal_id_gets_a_notice(name, tmp_path):
    ids = [f"p{row}" for row in range(40)]
    lines = ["@relation 'ids: -C 1'", "@attribute y {0,1}", "@attribute x numeric"]
    lines += [f"@attribute protein {{{','.join(ids)}}}", "@data"]
    lines += [f"{row % 2},{row % 3},{own}" for row, own in enumerate(ids)]
    (tmp_path / "ids.arff").write_text("\n".join(lines) + "\n")
    data = mw.load(tmp_path / "ids.arff", type={"protein": "category"})
    with pytest.warns(mw.NoticeWarning, match="'protein', as in an id.*--ignore"):
        mw.GlobalFeatureSelector(k=1, scorer=name).fit(data)


@pytest.mark.parametrize("alpha", [0.02, 0.1, 0.6])
def test_l21_is_scikit_learns_multi_task_lasso_on_standardised_features(alpha):
    X, Y = generated(3, columns=14)
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    penalty = alpha * np.linalg.norm(Z.T @ Y / len(Y), axis=1).max()
    fitted = MultiTaskLasso(alpha=penalty, tol=1e-10).fit(Z, Y)
    lengths = np.linalg.norm(fitted.coef_, axis=0)
    pulls = np.linalg.norm(Z.T @ (Y - fitted.predict(Z)) / len(Y), axis=1)
    scorer = "l21" if alpha == 0.1 else f"l21 alpha={alpha}"
    units = 10.0 ** np.arange(-7, 7)
    found = mw.score_features(X * units, Y, scorer)[0]
    assert found == pytest.approx(np.where(lengths > 0, lengths, pulls / penalty - 1), abs=2e-4)

    weights = np.arange(len(Y)) % 3
    repeated = mw.score_features(X.repeat(weights, 0), Y.repeat(weights, 0), scorer)
    assert mw.score_features(X, Y, scorer, sample_weight=weights) == pytest.approx(repeated)


@pytest.mark.parametrize("alpha", ["0", "-1", "2"])
def test_l21_refuses_an_alpha_that_is_no_share(alpha):
    with pytest.raises(mw.InputError, match="above 0 and at most 1"):
        mw.score_features(*generated(0), f"l21 alpha={alpha}")
