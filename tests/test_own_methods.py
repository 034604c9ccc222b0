"""A user's own scorer and learner, held to scikit-learn alone."""

import functools
import os
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

import mlfs_weka as mw
from mlfs_weka import _bridge

RANDOM = np.random.default_rng(0)
X = RANDOM.poisson(0.6, (90, 10)).astype(float)
Y = pd.DataFrame((X[:, :3] > 0) ^ (RANDOM.random((90, 3)) < 0.1), columns=["a", "b", "c"]) * 1


def hits(X, y):
    return X.T @ y


@pytest.mark.parametrize("contain", [np.asarray, sparse.csr_matrix])
@pytest.mark.parametrize(
    "learner",
    [
        GaussianNB(),
        LinearSVC(random_state=0),
        RandomForestClassifier(3, random_state=0),
        make_pipeline(StandardScaler(), LogisticRegression()),
    ],
    ids=lambda learner: type(learner).__name__,
)
def test_scorer_and_learner_do_what_a_pipeline_for_each_label_does(learner, contain):
    model = mw.LocalFeatureSelectionBR(k=3, scorer=chi2, learner=learner).fit(contain(X), Y)
    twin = pickle.loads(pickle.dumps(model))
    for place, label in enumerate(Y):
        plain = make_pipeline(SelectKBest(chi2, k=3), clone(learner)).fit(X, Y[label])
        for own in model, twin:
            assert_array_equal(own.predict(contain(X))[:, place], plain.predict(X))
        if hasattr(plain, "predict_proba"):
            assert_allclose(model.predict_proba(X)[:, place], plain.predict_proba(X)[:, 1])


@pytest.mark.parametrize(
    "model",
    [
        mw.LocalFeatureSelectionChain(k=2),
        mw.GlobalFeatureSelectionBR(k=3, decide="metalabeler"),
        mw.LocalFeatureSelectionBR(k=3, auto=True, balanced=True),
    ],
)
def test_a_model_of_a_python_learner_pickles_and_refuses_to_save(model, tmp_path):
    model = clone(model).set_params(learner=GaussianNB()).fit(X, Y)
    assert (model.predict(X) == Y).mean(axis=None) > 0.7
    twin = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(model))))
    assert_array_equal(twin.predict_proba(X), model.predict_proba(X))
    for own in model, twin:
        with pytest.raises(mw.InputError, match=r"GaussianNB.*no Python code.*pickle"):
            own.save(tmp_path / "model.mlfs")
    assert not list(tmp_path.iterdir())


def test_a_learner_is_seeded_searched_and_weighted():
    forest = mw.LocalFeatureSelectionBR(k=4, learner=RandomForestClassifier(2))
    first = clone(forest).fit(X, Y).predict_proba(X)
    assert_array_equal(first, clone(forest).fit(X, Y).predict_proba(X))
    assert (first != forest.set_params(random_state=2).fit(X, Y).predict_proba(X)).any()

    model = mw.LocalFeatureSelectionBR(k="all", learner=LogisticRegression())
    search = GridSearchCV(model, {"learner__C": [1e-9, 1]}, cv=2).fit(X, Y)
    assert search.best_params_ == {"learner__C": 1}
    weights = np.arange(90) % 3 + 1
    expected = LogisticRegression().fit(X, Y.a, weights).predict_proba(X)[:, 1]
    assert_allclose(model.fit(X, Y, weights).predict_proba(X)[:, 0], expected)
    with pytest.raises(mw.InputError, match=r"KNeighborsClassifier cannot take weights"):
        model.set_params(learner=KNeighborsClassifier()).fit(X, Y, weights)


@pytest.mark.parametrize(
    ("learner", "message"),
    [
        (LogisticRegression(C=-1), r"'LogisticRegression\(C=-1\)' failed on the label '[abc]'"),
        (KNeighborsClassifier(500), r"KNeighborsClassifier.* cannot predict the label '[abc]'"),
        (LinearRegression(), "no classifier"),
        (GaussianNB, r"an instance of it: GaussianNB\(\)"),
    ],
)
def test_a_failing_learner_is_named(learner, message):
    with pytest.raises(mw.InputError, match=message):
        mw.LocalFeatureSelectionBR(k=2, learner=learner).fit(X, Y).predict(X)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_learner_that_gives_nan_is_refused():
    constant = np.ones((len(Y), 2))
    with pytest.raises(mw.InputError, match=r"GaussianNB.*not give one probability"):
        mw.LocalFeatureSelectionBR(k=2, learner=GaussianNB()).fit(constant, Y).predict(constant)


def test_a_scorer_sees_only_the_rows_that_its_label_trains_on():
    labels = Y.assign(b=Y.a & Y.b, c=Y.c.where(Y.index >= 10))

    def spoils(X, y, sample_weight):
        scores = X.T @ (y * sample_weight) + len(y)
        X[:] = 0
        return scores

    weights = np.arange(90) + 1.0
    scores = mw.score_features(X, labels, spoils, hierarchy={"b": "a"}, sample_weight=weights)
    for own, label, rows in zip(scores, labels, [Y.a >= 0, Y.a == 1, Y.index >= 10], strict=True):
        assert_allclose(own, X[rows].T @ (labels[label] * weights)[rows] + rows.sum())
    with pytest.warns(mw.NoticeWarning, match="'hits' has no sample_weight"):
        mw.score_features(X, Y, hits, sample_weight=weights)


def test_a_global_scorer_gives_one_set():
    scorer = mw.GlobalScorer(lambda X, Y: X.T @ Y.sum(axis=1), name="All hits")
    expected = [f"x{j}" for j in np.argsort(-(X.T @ Y.sum(axis=1)), kind="stable")[:4]]
    for kind in mw.GlobalFeatureSelector, mw.GlobalFeatureSelectionBR:
        assert kind(k=4, scorer=scorer).fit(X, Y).selected_features_.feature.tolist() == expected
    with pytest.raises(mw.InputError, match="All hits"):
        mw.LocalFeatureSelectionBR(scorer=scorer).fit(X, Y)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda X, y: np.ones(3), r"shape \(3,\) for the label '[abc]'.*10 features"),
        (
            lambda X, y: np.where(np.arange(10) == 4, np.nan, 1),
            "NaN as the score of 'x4' for the label",
        ),
        (lambda X, y: None, "gave None for the label '[abc]'"),
        (lambda X, y: 1 // 0, "failed on the label '[abc]': ZeroDivisionError"),
    ],
)
def test_a_failing_scorer_is_named_with_its_label(function, message):
    model = mw.LocalFeatureSelectionBR(scorer=mw.LocalScorer(function, name="Mine"), n_jobs=1)
    with pytest.raises(mw.InputError, match=f"The scorer 'Mine' .*{message}"):
        model.fit(X, Y)


def test_ctrl_c_in_a_scorer_stops_the_fit_and_leaves_java_usable():
    calls = []

    def interrupted(X, y):
        calls.append(1)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        mw.LocalFeatureSelectionBR(scorer=interrupted, n_jobs=2).fit(X, Y)
    assert_array_equal(mw.score_features(X, Y, hits), Y.T @ X)
    assert calls == [1]


def test_a_model_file_keeps_a_scorers_name_and_never_runs_it(tmp_path):
    model = mw.LocalFeatureSelectionBR(k=2, scorer=hits).fit(X, Y)
    model.save(tmp_path / "model.mlfs")
    loaded = mw.load_model(tmp_path / "model.mlfs")
    assert_array_equal(loaded.predict_proba(X), model.predict_proba(X))
    with pytest.raises(mw.InputError, match=r"'hits .*only the name"):
        clone(loaded).fit(X, Y)


def identity(option, value):
    return _bridge.check({option: value})[option][0]


def test_methods_that_differ_have_different_identities():
    def powered(power):
        return lambda X, y: hits(X, y) ** power

    scorers = [hits, mw.GlobalScorer(hits), powered(1), powered(2), lambda X, y: 1, lambda X, y: 2]
    scorers += [functools.partial(hits, y=np.full(2, value)) for value in (0, 1)]
    assert len({identity("scorer", scorer) for scorer in scorers}) == len(scorers)
    assert identity("scorer", powered(2)) == identity("scorer", powered(2))
    steps = [make_pipeline(StandardScaler(), LogisticRegression(C=C)) for C in (1, 2, 1)]
    first, second, third = (identity("learner", own) for own in steps)
    assert first == third != second
    carried = pickle.loads(pickle.dumps(identity("scorer", powered(2))))
    assert_array_equal(mw.score_features(X, Y, carried), (Y.T @ X) ** 2)


def test_an_identity_is_the_same_in_every_process_until_a_helper_changes(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from helper import weight\ndef score(X, y): return weight() * (y in {'a', 'b', 'c'})"
    )
    code = "import mine, mlfs_weka._bridge as b; print(b.PythonPart.of('scorer', mine.score))"

    def in_new_process(weight, hash_seed):
        (tmp_path / "helper.py").write_text(f"WEIGHT = {weight}\ndef weight(): return WEIGHT")
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return subprocess.check_output([sys.executable, "-Bc", code], cwd=tmp_path, env=env)

    assert in_new_process(1, "1") == in_new_process(1, "2") != in_new_process(2, "1")


def each_labels_hits(X, Y, power=1):
    return (Y.T @ X) * (1 + np.arange(X.shape[1])) ** (power - 1)


@pytest.mark.parametrize("function", [each_labels_hits, lambda X, Y: each_labels_hits(X, Y).T])
@pytest.mark.parametrize(
    "model",
    [
        mw.LocalFeatureSelectionBR(k=2, learner="logistic"),
        mw.LocalFeatureSelectionLCN(k=2, learner="logistic"),
        mw.GlobalFeatureSelectionBR(k=2, learner="logistic", aggregation="round-robin"),
    ],
    ids=lambda model: type(model).__name__,
)
def test_a_function_of_all_labels_may_score_each_label(model, function):
    calls = []
    scorer = mw.GlobalScorer(lambda X, Y: calls.append(Y.shape) or function(X, Y))
    joint, apart = (clone(model).set_params(scorer=own).fit(X, Y) for own in (scorer, hits))
    assert calls == [(90, 3)]
    assert joint.selected_features_.equals(apart.selected_features_)
    assert_array_equal(mw.score_features(X, Y, scorer), Y.T @ X)


def test_one_score_for_all_labels_has_no_local_scope():
    scorer = mw.GlobalScorer(lambda X, Y: Y.sum(axis=1) @ X)
    with pytest.raises(mw.InputError, match="a row of scores for each label"):
        mw.LocalFeatureSelectionBR(k=2, scorer=scorer, learner="logistic").fit(X, Y)


@pytest.mark.parametrize("first", [0, 1])
def test_an_order_gets_a_notice_whose_advice_works(first):
    def order(X, y):
        return first + np.argsort(-hits(X, y), kind="stable")

    with pytest.warns(mw.NoticeWarning, match=r"return -numpy.argsort\(order\)"):
        mw.score_features(X, Y, order)
    mended = mw.score_features(X, Y, lambda X, y: -np.argsort(order(X, y)))
    assert_array_equal(mended.argmax(axis=1), (Y.T @ X).to_numpy().argmax(axis=1))


@pytest.mark.parametrize(
    ("scorer", "name", "values", "fixed"),
    [
        ("l21", "alpha", [0.01, 0.99], lambda value: f"l21 alpha={value}"),
        (
            mw.GlobalScorer(each_labels_hits),
            "power",
            [9, 1],
            lambda value: mw.GlobalScorer(functools.partial(each_labels_hits, power=value)),
        ),
        (
            lambda X, y, sign=1: sign * hits(X, y),
            "sign",
            [-1, 1],
            lambda value: lambda X, y: value * hits(X, y),
        ),
    ],
)
def test_a_grid_search_sets_a_scorers_own_parameter(scorer, name, values, fixed):
    model = mw.GlobalFeatureSelectionBR(k=3, scorer=scorer, learner="logistic")
    found, expected = (
        GridSearchCV(model, grid, cv=2, scoring="f1_micro").fit(X, Y).cv_results_["mean_test_score"]
        for grid in ({f"scorer__{name}": values}, {"scorer": list(map(fixed, values))})
    )
    assert_array_equal(found, expected)
    assert name == "alpha" or found[0] < found[1]
    with pytest.raises(mw.InputError, match="cannot take the parameters beta"):
        model.set_params(scorer__beta=1)


def test_ml_knns_neighbours_are_set_and_saved(tmp_path):
    model = mw.GlobalFeatureSelectionAdaptation(k=3, neighbours=2).fit(X, Y)
    model.save(tmp_path / "m.mlfs")
    loaded = mw.load_model(tmp_path / "m.mlfs")
    assert loaded.neighbours == 2
    assert_array_equal(loaded.predict_proba(X), model.predict_proba(X))
    assert len(np.unique(model.predict_proba(X)[:, 0])) <= 3
    with pytest.raises(mw.InputError, match="option of ML-kNN"):
        model.set_params(method="ml-c45").fit(X, Y)
