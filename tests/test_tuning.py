"""What the inner folds may and may not learn from."""

import numpy as np
import pandas as pd
import pytest

import mlfs_weka as mw


def test_copies_of_two_texts_give_a_model_and_no_estimate():
    model = mw.LocalFeatureSelectionBR().fit(
        ["a lemon", "some honey"] * 10, [["sour"], ["sweet"]] * 10
    )
    np.testing.assert_array_equal(model.predict(["Lemon tea", "honey cake"]), [[1, 0], [0, 1]])
    assert model.estimate_ is None


def test_a_handful_of_rows_still_teach_their_words():
    texts = ["lemon tart", "sour cherries", "vinegar", "honey cake", "brown sugar", "syrup"]
    model = mw.LocalFeatureSelectionBR().fit(texts, [["first"]] * 3 + [["second"]] * 3)
    probabilities = np.asarray(model.predict_proba(["lemon", "honey"]))
    assert probabilities[0, 0] > probabilities[0, 1]
    assert probabilities[1, 1] > probabilities[1, 0]


@pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")
def test_patients_without_signal_give_no_bold_probabilities():
    random = np.random.default_rng(0)
    patient = np.arange(60).repeat(6)
    X = random.normal(size=(60, 30))[patient] + 0.1 * random.normal(size=(360, 30))
    Y = random.integers(2, size=(60, 3))[patient]
    new = random.normal(size=(300, 30))

    def bold(**fitting):
        model = mw.LocalFeatureSelectionBR().fit(X, Y, **fitting)
        return np.mean(np.abs(model.predict_proba(new) - 0.5) > 0.45)

    assert bold(groups=patient) < 0.02 < 0.3 < bold()


def test_weights_that_sum_to_one_give_the_model_of_unit_weights():
    random = np.random.default_rng(1)
    X = pd.DataFrame(random.normal(size=(200, 5))).add_prefix("x")
    Y = (X[["x0", "x1"]].to_numpy() + random.normal(size=(200, 2)) > 0).astype(int)
    shares = mw.LocalFeatureSelectionBR().fit(X, Y, sample_weight=np.full(200, 1 / 256))
    np.testing.assert_allclose(
        shares.predict_proba(X), mw.LocalFeatureSelectionBR().fit(X, Y).predict_proba(X), atol=1e-6
    )


@pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")
def test_a_stock_phrase_does_not_make_one_fold_of_a_table(tmp_path):
    random = np.random.default_rng(2)
    table = pd.DataFrame(random.normal(size=(400, 4))).add_prefix("x")
    table["note"] = ["no comment" if row % 50 else f"called back {row}" for row in range(400)]
    table[["a", "b"]] = (table[["x0", "x1"]] + 0.3 * random.normal(size=(400, 2)) > 0).astype(int)
    table.to_csv(tmp_path / "survey.csv", index=False)
    data = mw.load(tmp_path / "survey.csv", labels="a,b", text="note")
    assert mw.LocalFeatureSelectionBR().fit(data).estimate_["value"] > 0.87


@pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")
def test_a_label_of_one_row_is_not_given_to_every_row():
    X = np.random.default_rng(3).normal(size=(40, 3))
    Y = np.zeros((40, 2), int)
    Y[0, 0] = 1
    assert mw.LocalFeatureSelectionBR().fit(X, Y).predict(X).sum() <= 1
