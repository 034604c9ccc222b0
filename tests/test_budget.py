"""``budget=`` and the lasso scorer, as a user of the estimators meets them."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

import mlfs_weka as mw


def documents(rows, seed):
    """Counts of 60 words, of which the first nine tell three labels."""
    random = np.random.default_rng(seed)
    Y = (random.random((rows, 3)) < [0.4, 0.2, 0.1]).astype(int)
    rates = np.full((rows, 60), 0.1)
    rates[:, :9] += np.repeat(Y, 3, axis=1)
    return random.poisson(rates).astype(float), Y


def test_a_budget_model_reads_only_what_it_lists(tmp_path):
    X, Y = documents(500, 0)
    model = mw.LocalFeatureSelectionBR(budget=3).fit(sparse.csr_matrix(X), Y)
    assert len(model.selected_features_) == 9
    new, _ = documents(100, 1)
    changed = new.copy()
    changed[:, 9:] = np.random.default_rng(2).poisson(3, changed[:, 9:].shape)
    model.save(tmp_path / "model.mlfs")
    for opened in model, mw.load_model(tmp_path / "model.mlfs"):
        np.testing.assert_array_equal(opened.predict_proba(changed), model.predict_proba(new))


def test_copies_of_a_feature_take_one_place():
    X, Y = documents(500, 0)
    model = mw.LocalFeatureSelectionBR(budget=3).fit(np.repeat(X, 3, axis=1), Y)
    assert set(model.selected_features_.feature) == {f"x{column}" for column in range(0, 27, 3)}


def test_auto_keeps_more_than_a_tenth_of_a_small_vocabulary():
    X, Y = documents(500, 0)
    model = mw.LocalFeatureSelectionBR(auto=True).fit(sparse.csr_matrix(X[:, :15]), Y)
    assert model.choices_.k.min() >= 3


def lasso_order(X, y):
    return np.argsort(-mw.score_features(X, y[:, None], scorer="lasso")[0], kind="stable")


@pytest.mark.parametrize("seed", range(3))
def test_the_lasso_ranks_as_features_enter_scikit_learns_path(seed):
    random = np.random.default_rng(seed)
    common = random.random((600, 1)) < 0.3
    X = np.where(random.random((600, 12)) < 0.5, common, random.random((600, 12)) < 0.3) * 1.0
    y = (X[:, :6] @ [3, -2.5, 2, -1.5, 1, 0.7] + random.logistic(size=600) > 1).astype(int)
    entered = []
    for cost in np.geomspace(0.005, 1, 120):
        path = LogisticRegression(
            C=cost, l1_ratio=1, solver="liblinear", intercept_scaling=1000, tol=1e-6, random_state=0
        )
        weights = np.abs(path.fit(X, y).coef_[0])
        entered += [j for j in np.argsort(-weights) if weights[j] > 0 and j not in entered]
    assert lasso_order(X, y)[:5].tolist() == entered[:5]


def test_the_lasso_passes_over_copies():
    random = np.random.default_rng(0)
    strong, weak = random.random((2, 400)) < [[0.3], [0.1]]
    near = strong ^ (random.random(400) < 0.05)
    X = np.column_stack([strong, strong, near, weak]) * 1.0
    assert lasso_order(X, (strong | weak) * 1)[:2].tolist() == [0, 3]


@pytest.mark.parametrize("negative_weight", [1e-13, 1e-9, 1e-7])
def test_negatives_of_next_to_no_weight_leave_a_label_always_predicted(negative_weight):
    X, Y = documents(100, 0)
    weights = np.where(Y[:, 0], 1, negative_weight)
    model = mw.LocalFeatureSelectionBR(budget=3).fit(X, Y, weights)
    assert model.predict(X)[:, 0].all()
    assert np.isfinite(model.predict_proba(X)).all()


@pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")
def test_a_model_that_keeps_no_word_still_takes_texts(tmp_path):
    model = mw.LocalFeatureSelectionBR(budget=3).fit(["honey", "sugar"], [["sweet"], ["sweet"]])
    model.save(tmp_path / "model.mlfs")
    for opened in model, mw.load_model(tmp_path / "model.mlfs"):
        assert opened.predict_tags(["lime", ""]) == [["sweet"], ["sweet"]]
    assert mw.Tagger.load(tmp_path / "model.mlfs").tags(["lime", ""]) == [["sweet"], ["sweet"]]
