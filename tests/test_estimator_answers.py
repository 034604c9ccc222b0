"""Texts and tags in; names, top labels, weights and reasons out."""

import pickle
import tracemalloc
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.special import logit
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.preprocessing import MultiLabelBinarizer

import mlfs_weka as mw
from mlfs_weka._cli import main
from mlfs_weka._estimators import _prediction

RANDOM = np.random.default_rng(0)
WORDS = np.array(["sugar", "lemon", "salt", *(f"filler{letter}" for letter in "abcdefghijklmnopq")])
PRESENT = RANDOM.random((200, 20)) < 0.2
ASKS = RANDOM.random(200) < 0.3
TEXTS = [
    " ".join(["tea", *WORDS[row]]) + "?" * int(ask) for row, ask in zip(PRESENT, ASKS, strict=True)
]
TRUTH = {"sweet": PRESENT[:, 0], "sour": PRESENT[:, 1] & ~PRESENT[:, 0], "question": ASKS}
TAGS = [[tag for tag in sorted(TRUTH) if TRUTH[tag][row]] for row in range(200)]
Y = MultiLabelBinarizer().fit_transform(TAGS)


@pytest.mark.parametrize("contain", [list, pd.Series, pl.Series])
def test_texts_and_tags_are_learnt_as_their_matrices_are(contain):
    model = mw.LocalFeatureSelectionBR(k=2, learner="logistic").fit(contain(TEXTS), contain(TAGS))
    words = CountVectorizer(binary=True).fit_transform(TEXTS)
    expected = (
        mw.LocalFeatureSelectionBR(k=2, learner="logistic").fit(words, Y).predict_proba(words)
    )
    assert model.label_names_ == ["question", "sour", "sweet"]
    assert_allclose(model.predict_proba(contain(TEXTS)), expected)
    assert model.predict_tags(contain(["SUGAR!", None, "lemon"])) == [["sweet"], [], ["sour"]]
    assert model.score(contain(["sugar", "lemon"]), contain([["sweet"], ["sweet"]])) == 0.5
    with pytest.raises(mw.InputError, match="in a list"):
        model.predict("sugar " * 100)


def test_a_model_of_text_takes_dicts_iterators_and_no_rows():
    model = mw.LocalFeatureSelectionBR(k=2, learner="logistic").fit(TEXTS, TAGS)
    for rows in [{"text": "sugar", "id": 1}, {"text": None}], iter(["sugar", ""]):
        assert model.predict_tags(rows) == [["sweet"], []]
    assert model.predict_tags([None]) == [[]]
    for none in [], pd.Series([]), pd.DataFrame({"text": []}):
        assert model.predict(none).shape == model.predict_proba(none).shape == (0, 3)


def test_a_missing_list_of_tags_is_unknown_and_an_empty_one_is_negative():
    data = mw.Dataset(["a b", "b c", "c d"], [{"y", "x"}, None, ()])
    assert_array_equal(data.Y, [[1, 1], [np.nan, np.nan], [0, 0]])
    assert_array_equal(data.Y_sparse.toarray(), data.Y)


@pytest.mark.parametrize("tuning", [{"auto": True}, {"budget": 3}])
def test_a_model_for_a_datasets_own_matrix_is_fitted_on_that(tuning):
    data = mw.load(pd.DataFrame({"text": TEXTS, "tags": TAGS}), text="text", label_list="tags")
    model = mw.LocalFeatureSelectionBR(**tuning).fit(data.X, data.Y)
    sweet = data.label_names.index("sweet")
    assert_array_equal(model.predict(data.X)[:, sweet], TRUTH["sweet"])


@pytest.mark.parametrize("contain", [np.asarray, sparse.csr_matrix, pd.DataFrame])
def test_a_budget_model_takes_the_training_columns_and_reads_only_its_own(contain, tmp_path):
    model = mw.LocalFeatureSelectionBR(budget=2).fit(contain(PRESENT[:, ::-1]), Y[:, 1:])
    model.save(tmp_path / "model")
    kept = model.selected_features_.feature.str[1:].astype(int)
    assert 0 < len(kept) == model.choices_.k.sum() <= 4
    others = np.where(np.isin(np.arange(20), kept), PRESENT[:, ::-1], 1)
    for own in mw.load_model(tmp_path / "model"), pickle.loads(pickle.dumps(model)):
        assert (own.budget, own.n_features_in_) == (2, 20)
        assert_array_equal(own.predict(contain(others)), Y[:, 1:])


@pytest.fixture(scope="module")
def tagger():
    return mw.LocalFeatureSelectionBR(k=4, learner="logistic").fit(TEXTS, TAGS)


def test_texts_let_a_tuned_model_choose_its_tokens():
    table = pd.DataFrame({"text": TEXTS, "tags": TAGS})
    data = mw.load(table, text="text", label_list="tags")
    for given in (TEXTS, TAGS), (data,):
        model = mw.LocalFeatureSelectionBR(budget=3).fit(*given)
        assert model.predict_tags(["tea?", "tea"]) == [["question"], []]
        with pytest.raises(mw.InputError, match="from raw text"):
            model.predict(data.X)


def test_sparse_and_top_answers_agree_with_the_dense_ones(tagger, monkeypatch):
    scores = tagger.predict_proba(TEXTS)
    monkeypatch.setattr(_prediction, "_BATCH_CELLS", 7000)
    assert_array_equal(tagger.predict(TEXTS, sparse=True).toarray(), scores >= 0.5)
    for row, top in zip(scores, tagger.predict_top(TEXTS, 2), strict=True):
        best = np.argsort(-row, kind="stable")[:2]
        assert top == [(tagger.label_names_[label], row[label]) for label in best]
    assert len(tagger.predict_top(TEXTS[:1], 99)[0]) == 3


def test_many_labels_never_take_a_cell_for_each_row_and_label():
    X = sparse.eye(2000, format="csr").astype(bool)
    tracemalloc.start()
    model = mw.LocalFeatureSelectionBR(k=1, balanced=True).fit(X, X)
    assert model.score(X, X) == 1
    assert [row[0][0] for row in model.predict_top(X, 2)] == model.label_names_
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2000 * 2000


def test_weights_are_signed_and_contributions_add_up_to_the_margin(tagger, monkeypatch):
    weights = tagger.selected_features_.set_index(["label", "feature"]).weight
    assert weights["sour", "text:lemon"] > 0 > weights["sour", "text:sugar"]
    monkeypatch.setattr(_prediction, "_BATCH_CELLS", 7000)
    reasons = tagger.explain(["", *TEXTS], "sour")
    margins = logit(tagger.predict_proba(["", *TEXTS])[:, 1])
    sums = [sum(row["sour"].values()) for row in reasons]
    assert_allclose(sums, margins - margins[0], atol=1e-6)
    assert tagger.explain(["", "sugar"]) == [
        {},
        {"sweet": {"text:sugar": pytest.approx(weights["sweet", "text:sugar"])}},
    ]
    with pytest.raises(mw.InputError, match="Did you mean 'sour'"):
        tagger.explain(TEXTS, "sourr")


def test_calibrated_probabilities_ignore_the_decision_rule():
    plain, top = (
        mw.LocalFeatureSelectionBR(k=3, auto=True, decide=rule).fit(PRESENT, Y)
        for rule in ("threshold", "top:1")
    )
    true = plain.predict_proba(PRESENT)
    assert_array_equal(top.predict_proba(PRESENT), true)
    assert (top.predict_proba(PRESENT, calibrated=False) != true).any()
    assert_allclose(true.mean(axis=0), Y.mean(axis=0), atol=0.05)


def test_decisions_change_a_copy_and_are_saved(tagger, tmp_path):
    before = tagger.predict_proba(TEXTS)
    tagger.with_decisions(threshold={"question": 0.3}).save(tmp_path / "model")
    assert_array_equal(mw.load_model(tmp_path / "model").predict(TEXTS), before >= [0.3, 0.5, 0.5])
    assert set(tagger.with_decisions(top=2).predict(TEXTS).sum(axis=1)) == {2}
    assert_array_equal(tagger.predict_proba(TEXTS), before)


def test_a_precision_is_held_on_validation_rows_of_any_form(tmp_path):
    table = pd.DataFrame({"text": TEXTS, "tags": [";".join(tags) for tags in TAGS]})
    table.to_csv(tmp_path / "rows.csv", index=False)
    data = mw.load(table, text="text", label_list="tags")
    model = mw.LocalFeatureSelectionBR(k=1, learner="logistic").fit(data)
    answers = []
    for rows in (TEXTS, TAGS), (data.X, Y), (table, data.Y_sparse), data, tmp_path / "rows.csv":
        with pytest.warns(mw.NoticeWarning, match="cannot be held.*question"):
            answers.append(model.with_decisions(precision=0.9, validation=rows).predict(TEXTS))
        assert_array_equal(answers[-1], answers[0])
    assert (answers[0] <= Y).all()
    assert_array_equal(answers[0][:, 2], Y[:, 2])
    with pytest.raises(mw.InputError, match=r"y has shape \(3, 3\)"):
        model.with_decisions(precision=0.9, validation=(TEXTS, Y[:3]))


def test_the_command_line_reads_text_for_a_model_of_texts(tagger, tmp_path, capfd):
    tagger.save(tmp_path / "model")
    (tmp_path / "new.csv").write_text("text\nsugar tea\n")
    assert main(["predict", f"{tmp_path}/new.csv", "--model", f"{tmp_path}/model", "--tags"]) == 0
    assert capfd.readouterr().out.split()[-1] == "sweet"


def test_likely_mistakes_get_a_notice_and_their_neighbours_none():
    model = mw.LocalFeatureSelectionBR(k=2, learner="logistic")
    with pytest.warns(mw.NoticeWarning, match=r"'question;sour'.*split\(';'\)"):
        model.fit(TEXTS, [";".join(tags) for tags in TAGS])
    with warnings.catch_warnings(action="error", category=mw.NoticeWarning):
        model.fit(TEXTS, np.where(ASKS, "Paris, France", "Rome, Italy"))
        model.fit(PRESENT * 1.0, Y)
        model.fit(RANDOM.random((200, 5)), Y)
        model.fit(TfidfVectorizer().fit_transform(TEXTS), Y)
