import copy
import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import accuracy_score, roc_auc_score
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline

import mlfs_weka as mw
from mlfs_weka import _bridge
from mlfs_weka._estimators import _prediction
from mlfs_weka._estimators._parameters import to_options

CLASSIFIERS = [
    mw.LocalFeatureSelectionBR,
    mw.LocalFeatureSelectionLCN,
    mw.LocalFeatureSelectionChain,
    mw.GlobalFeatureSelectionBR,
    mw.GlobalFeatureSelectionLCN,
    mw.GlobalFeatureSelectionAdaptation,
]


@pytest.fixture(scope="module")
def noisy():
    """Label j is feature j, with a tenth of its rows flipped."""
    random = np.random.default_rng(0)
    X = (random.random((120, 12)) < 0.4).astype(float)
    return X, ((X[:, :3] > 0) ^ (random.random((120, 3)) < 0.1)).astype(int)


def best(model):
    return dict(model.selected_features_.query("rank == 1")[["label", "feature"]].to_numpy())


@pytest.mark.parametrize("kind", [*CLASSIFIERS, mw.GlobalFeatureSelector])
def test_the_defaults_are_javas(kind):
    options = to_options(kind().get_params())
    options.pop("method", None)
    assert _bridge.check(options) == _bridge.check({})


def test_every_option_of_selection_and_learning_is_a_parameter():
    table = _bridge.option_table()
    options = {option["name"] for option in table if option["group"] in ("select", "learn")}
    parameters = {name.replace("_", "-") for kind in CLASSIFIERS for name in kind().get_params()}
    assert options - parameters == {"scope"}


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_survives_pickle_and_a_file(kind, noisy, tmp_path):
    X, Y = noisy
    model = kind(k=3, scorer="chi2", random_state=7).fit(X, Y)
    assert (model.predict(X) == Y).mean() > 0.8
    model.save(tmp_path / "model.mlfs")
    loaded = mw.load_model(tmp_path / "model.mlfs")
    assert type(loaded) is kind
    assert {**loaded.get_params(), "hierarchy": None} == {**model.get_params(), "hierarchy": None}
    for twin in (loaded, pickle.loads(pickle.dumps(model)), copy.deepcopy(model)):
        assert_array_equal(twin.predict_proba(X), model.predict_proba(X))
        pd.testing.assert_frame_equal(twin.selected_features_, model.selected_features_)
    assert_array_equal(clone(loaded).fit(X, Y).predict_proba(X), model.predict_proba(X))


def test_another_weka_learner_opens_only_with_trust(noisy, tmp_path):
    X, Y = noisy
    model = mw.LocalFeatureSelectionBR(k=3, learner="weka.classifiers.rules.OneR").fit(X, Y)
    model.save(tmp_path / "model.mlfs")
    with pytest.raises(mw.InputError, match="trust=True"):
        mw.load_model(tmp_path / "model.mlfs")
    for twin in (
        mw.load_model(tmp_path / "model.mlfs", trust=True),
        pickle.loads(pickle.dumps(model)),
    ):
        assert_array_equal(twin.predict(X), model.predict(X))


def test_workers_give_the_serial_results_and_plain_errors():
    random = np.random.default_rng(0)
    words = np.array(["sugar", "lemon", "water", "salt", "flour", "egg"])
    present = random.random((60, 6)) < 0.5
    texts = [" ".join(["some", *words[row]]) for row in present]
    Y = np.column_stack([present[:, 0] & present[:, 2], present[:, 1]])
    pipeline = make_pipeline(CountVectorizer(), mw.LocalFeatureSelectionBR(learner="j48"))
    grid = {"localfeatureselectionbr__k": [1, 2]}
    serial, parallel = (
        GridSearchCV(pipeline, grid, scoring="f1_micro", cv=3, n_jobs=jobs).fit(texts, Y)
        for jobs in (1, 2)
    )
    assert parallel.best_params_ == {"localfeatureselectionbr__k": 2}
    assert_array_equal(*(search.cv_results_["mean_test_score"] for search in (serial, parallel)))
    assert parallel.predict(["lemon and water", "sugar water"]).tolist() == [[0, 1], [1, 0]]

    from weka.classifiers import Classifier

    tree = mw.LocalFeatureSelectionBR(k=2, learner=Classifier("weka.classifiers.trees.J48"))
    assert_array_equal(*(cross_val_score(tree, present, Y, cv=3, n_jobs=jobs) for jobs in (1, 2)))
    with pytest.raises(mw.InputError, match="not valid for -k"):
        cross_val_score(tree.set_params(k=0), present, Y, n_jobs=2, error_score="raise")


def test_scorers_see_two_labels_and_not_two_classes(noisy):
    X, Y = noisy[0], noisy[1][:, :2]
    model, folds = mw.LocalFeatureSelectionBR(k=2), KFold(2)
    scores = cross_val_predict(model, X, Y, cv=folds, method="predict_proba")
    expected = [roc_auc_score(Y[test], scores[test]) for _, test in folds.split(X)]
    assert_allclose(cross_val_score(model, X, Y, cv=folds, scoring="roc_auc"), expected)


def test_the_type_of_many_labels_does_not_matter():
    X = np.repeat(np.eye(140), 3, axis=0)
    forms = X.astype(np.int8), X.astype(bool), X.astype(np.int64), sparse.csr_array(X, dtype="u1")
    models = [mw.LocalFeatureSelectionBR(k=1).fit(X, Y) for Y in forms]
    assert best(models[0]) == {f"y{index}": f"x{index}" for index in range(140)}
    for model in models[1:]:
        assert_array_equal(model.predict_proba(X), models[0].predict_proba(X))


@pytest.mark.parametrize("learner", ["logistic", "j48"])
def test_missing_features_are_accepted_and_a_blank_one_ranks_last(noisy, learner):
    X, Y = np.column_stack([noisy[0] * 2.5, np.full(120, np.nan)]), noisy[1]
    X[::7, :4] = np.nan
    model = mw.LocalFeatureSelectionBR(k="all", learner=learner).fit(X, Y)
    assert np.isfinite(model.selected_features_.score).all()
    assert best(model) == {"y0": "x0", "y1": "x1", "y2": "x2"}
    assert set(model.selected_features_.query("rank == 13").feature) == {"x12"}
    assert np.isfinite(model.predict_proba(X)).all()


def test_constant_labels_get_one_warning_at_the_callers_line(noisy):
    X = noisy[0]
    Y = pd.DataFrame({"never": 0, "always": 1, "once": np.arange(120) == 5}, dtype=int)
    with pytest.warns(mw.NoticeWarning, match="never, always") as caught:
        model = mw.LocalFeatureSelectionBR(k=2, learner="logistic").fit(X, Y)
    assert [warning.filename for warning in caught] == [__file__]
    assert_array_equal(model.predict_proba(X)[:, :2], [[0, 1]] * 120)
    assert set(model.selected_features_.label) == {"once"}
    with warnings.catch_warnings(action="ignore", category=mw.NoticeWarning):
        assert np.isfinite(cross_val_score(model, X, Y, cv=4, error_score="raise")).all()
        nothing = mw.GlobalFeatureSelectionBR().fit(X, Y[["never", "always"]])
    assert_array_equal(nothing.predict(sparse.csr_array(X)), [[0, 1]] * 120)


def test_an_unknown_label_leaves_its_row_out_for_that_label_only(noisy):
    X, Y = noisy[0], noisy[1].astype(float)
    Y[100:, 0] = np.nan
    model = mw.LocalFeatureSelectionBR(k=4, learner="logistic")
    both = model.fit(X, Y).predict_proba(X)
    assert_array_equal(both[:, :1], model.fit(X[:100], Y[:100, :1]).predict_proba(X))
    assert_array_equal(both[:, 1:], model.fit(X, Y[:, 1:]).predict_proba(X))


def test_a_later_non_zero_in_a_binary_column_counts_as_one(noisy):
    X, Y = noisy
    model = mw.LocalFeatureSelectionBR(k=3, learner="naive-bayes").fit(X, Y)
    assert_array_equal(model.predict_proba(X * -3.5), model.predict_proba(X))


@pytest.mark.parametrize("contain", [np.asarray, sparse.csc_array, pd.DataFrame])
@pytest.mark.parametrize("learner", ["logistic", "ibk"])
def test_batches_do_not_change_predictions(noisy, contain, learner, monkeypatch):
    X, Y = noisy[0] + np.linspace(0, 2, 120)[:, None] ** 2, noisy[1]
    model = mw.LocalFeatureSelectionBR(k=3, learner=learner).fit(X[40:70], Y[40:70])
    whole = model.predict_proba(X)
    monkeypatch.setattr(_prediction, "_BATCH_CELLS", 200)
    assert_array_equal(model.predict_proba(contain(X)), whole)


def test_frames_are_matched_by_column_name_and_by_category():
    colour = pd.Categorical(["red", "green", "blue"] * 10)
    X = pd.DataFrame({"noise": np.arange(30) % 4, "colour": colour, "ripe": np.arange(30) < 15})
    Y = pd.DataFrame({"lime": colour == "green", "soft": X.ripe})
    model = mw.LocalFeatureSelectionBR(k=1, learner="j48").fit(X, Y)
    assert best(model) == {"lime": "colour", "soft": "ripe"}
    new = pd.DataFrame({"ripe": [0, 1], "day": pd.to_datetime([0, 1]), "colour": ["green", "red"]})
    assert model.predict(new).tolist() == [[1, 0], [0, 1]]
    with pytest.warns(mw.NoticeWarning, match="'colour' has values that were not in the training"):
        assert model.predict(new.assign(colour="pink")).tolist() == [[0, 0], [0, 1]]
    with pytest.raises(mw.InputError, match="lacks the column 'colour'"):
        model.predict(new.drop(columns="colour"))
    with pytest.raises(mw.InputError, match="several columns named 'ripe'"):
        model.predict(new[["ripe", "ripe", "colour"]])
    assert_array_equal(model.predict(mw.Dataset(X, Y).X), Y)
    assert model.score(mw.Dataset(X, Y[["soft", "lime"]])) == 1
    with pytest.raises(mw.InputError, match=r"'colour' is nominal, but X has 1\.5"):
        model.predict([[0, 1.5, 0]])


def test_a_model_of_a_raw_csv_reads_text_from_frames_files_and_datasets(tmp_path):
    notes = ["Sugar and water", "LEMON in water", "sugar, lemon!", "plain water"] * 5
    tags = ["sweet", "sour", "sweet;sour", ""] * 5
    table = pd.DataFrame({"id": range(20), "note": notes, "tags": tags})
    table.to_csv(tmp_path / "old.csv", index=False)
    data = mw.load(tmp_path / "old.csv", label_list="tags", text="note", id="id", ngrams=2)
    fitted = mw.LocalFeatureSelectionBR(k=1, learner="logistic").fit(data)
    fitted.save(tmp_path / "model.mlfs")
    assert best(fitted) == {"sweet": "note:sugar", "sour": "note:lemon"}

    new = pd.DataFrame({"note": ["Lemon tart", None, "brown SUGAR"], "tags": ["sour", "", "sweet"]})
    new[["note"]].assign(page=1).to_csv(tmp_path / "bare.csv", index=False)
    new.to_csv(tmp_path / "new.csv", index=False)
    other_words = mw.load(tmp_path / "new.csv", label_list="tags", text="note")
    for model in fitted, mw.load_model(tmp_path / "model.mlfs"):
        for rows in new, tmp_path / "bare.csv":
            said = pd.DataFrame(model.predict(rows), columns=model.label_names_)
            assert (said.sweet.tolist(), said.sour.tolist()) == ([0, 0, 1], [1, 0, 0])
        assert model.predict(other_words)[[0, -1]].sum(axis=1).tolist() == [1, 1]


def test_a_hierarchy_may_come_by_name_by_position_or_with_the_dataset(noisy):
    X, Y = noisy[0], noisy[1].copy()
    Y[:, 0] &= Y[:, 2]
    named = pd.DataFrame(Y, columns=["citrus", "herb", "fruit"])
    data = mw.Dataset(X, named, hierarchy={"citrus": ["fruit"]})
    expected = mw.LocalFeatureSelectionLCN(k=1).fit(data).predict_proba(X)
    assert (expected[:, 0] <= expected[:, 2]).all()
    assert (expected != mw.LocalFeatureSelectionBR(k=1).fit(data).predict_proba(X)).any()
    for hierarchy, labels in [({"citrus": "fruit"}, named), ({0: [2]}, Y), (data.hierarchy, Y)]:
        model = clone(mw.LocalFeatureSelectionLCN(k=1, hierarchy=hierarchy))
        assert_array_equal(
            pickle.loads(pickle.dumps(model)).fit(X, labels).predict_proba(X), expected
        )


def test_a_chain_selects_earlier_labels_in_the_given_order(noisy):
    X, Y = noisy
    Y = pd.DataFrame({'a, "b"': Y[:, 0], "c": Y[:, 0]})
    assert best(mw.LocalFeatureSelectionChain(k=1).fit(X, Y))["c"] == 'a, "b"'
    for order in ["c", 'a, "b"'], [1, 0]:
        assert best(mw.LocalFeatureSelectionChain(k=1, order=order).fit(X, Y))['a, "b"'] == "c"


def test_weka_objects_stand_for_their_command_lines(noisy):
    X, Y = noisy
    _bridge.versions()
    from weka.attribute_selection import ASEvaluation
    from weka.classifiers import Classifier

    tree, ratio = "weka.classifiers.trees.J48", "weka.attributeSelection.GainRatioAttributeEval"
    objects = {
        "learner": Classifier(tree, options=["-U", "-M", "60"]),
        "scorer": ASEvaluation(ratio),
    }
    scores = clone(mw.LocalFeatureSelectionBR(k=6, **objects)).fit(X, Y).predict_proba(X)
    texts = mw.LocalFeatureSelectionBR(k=6, learner=f"{tree} -U -M 60", scorer=ratio)
    assert_array_equal(scores, texts.fit(X, Y).predict_proba(X))
    assert (scores != texts.set_params(learner=tree).fit(X, Y).predict_proba(X)).any()


def test_the_seed_matters_and_the_threads_do_not(noisy):
    def chosen(**parameters):
        model = mw.LocalFeatureSelectionBR(k=4, scorer="random", **parameters)
        return model.fit(*noisy).selected_features_.feature.tolist()

    assert chosen(random_state=3, n_jobs=1) == chosen(random_state=np.int64(3), n_jobs=-1)
    assert chosen(random_state=3) != chosen(random_state=4)
    assert chosen(random_state=None) != chosen(random_state=None)


def test_auto_shows_what_each_label_chose(noisy):
    model = mw.LocalFeatureSelectionBR(k=6, learner=["logistic", "j48"], auto=True).fit(*noisy)
    choices = model.choices_.set_index("label")
    assert set(choices.learner) <= {"logistic", "j48"}
    assert choices.k.to_dict() == model.selected_features_.groupby("label").size().to_dict()
    assert choices.k.between(1, 6).all()
    assert choices.threshold.between(0, 1).all()
    assert not hasattr(mw.LocalFeatureSelectionBR(learner="logistic").fit(*noisy), "choices_")


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"k": 0.1}, r"a share above 0% .*\(10%\)"),
        ({"learner": "j84"}, "j48"),
        ({"learner": ["j48", "ibk"]}, "auto"),
        ({"n_jobs": 0}, "n_jobs is 0"),
        ({"learner": "libsvm", "balanced": True}, "weights"),
    ],
)
def test_bad_parameters_are_refused_by_fit(noisy, parameters, message):
    with pytest.raises(mw.InputError, match=message):
        mw.LocalFeatureSelectionBR(**parameters).fit(*noisy)


@pytest.mark.parametrize(
    "names", [[f"x{i}" for i in range(12)], range(101, 113), range(11, -1, -1)]
)
def test_any_column_names_are_matched_after_loading(noisy, names, tmp_path):
    X, Y = noisy
    table = pd.DataFrame(X, columns=names)
    model = mw.LocalFeatureSelectionBR(k=1).fit(table, Y)
    model.save(tmp_path / "m.mlfs")
    for each in model, mw.load_model(tmp_path / "m.mlfs"):
        assert_array_equal(each.predict(table.iloc[:, ::-1]), X[:, :3])


def test_booleans_are_the_same_in_a_frame_and_in_its_file(noisy, tmp_path):
    X, Y = noisy
    table, file = pd.DataFrame({"b": X[:, 0] > 0, "c": X[:, 1], "p": Y[:, 0]}), tmp_path / "t.csv"
    table.to_csv(file, index=False)
    of_file = mw.LocalFeatureSelectionBR(k=1).fit(mw.load(file, labels="p"))
    of_frame = mw.LocalFeatureSelectionBR(k=1).fit(table[["b", "c"]], table[["p"]])
    assert_array_equal(of_file.predict(table), X[:, :1])
    assert_array_equal(of_frame.predict(file), X[:, :1])


@pytest.mark.parametrize("classes", [["cat", "dog"], [7, -1, 3], [False, True], [2.0, 1.0, 5.0]])
def test_a_saved_model_keeps_its_classes(noisy, classes, tmp_path):
    X, y = noisy[0], np.array(classes)[noisy[1][:, : len(classes) - 1].sum(axis=1)]
    model = mw.LocalFeatureSelectionBR(k=2).fit(X, y)
    model.save(tmp_path / "m")
    loaded = mw.load_model(tmp_path / "m")
    assert_array_equal(loaded.classes_, model.classes_, strict=True)
    assert_array_equal(loaded.predict(X), model.predict(X), strict=True)
    assert_array_equal(loaded.predict_proba(X), model.predict_proba(X))
    assert [row[0][0] for row in loaded.predict_top(X, 1)] == model.predict(X).tolist()


def test_score_matches_labels_by_name_and_skips_unknown_ones(noisy):
    X, Y = noisy
    labels = pd.DataFrame(Y, columns=["p", "q", "r"])
    model = mw.LocalFeatureSelectionBR(k=1).fit(X, labels)
    weights = np.arange(len(Y))
    expected = accuracy_score(Y, model.predict(X), sample_weight=weights)
    for y in Y, sparse.csr_matrix(Y), labels[["r", "q", "p"]]:
        assert model.score(X, y, weights) == pytest.approx(expected)
    partly = labels.assign(r=np.nan).astype(float)
    partly.iloc[:20] = np.nan
    assert model.score(X, partly) == accuracy_score(Y[20:, :2], model.predict(X)[20:, :2])
    with pytest.raises(mw.InputError, match="lacks the label 'r'"):
        model.score(X, labels[["p", "q"]])


@pytest.mark.parametrize(
    ("X", "y", "advice"),
    [
        ("flags.arff", None, "with load"),
        (["a b", 3], [["a"], ["b"]], "3 in row 1"),
        (["a b", "c"], [["a"], "b"], "Put it in a list"),
        ([[0], [1]], pd.Series([{1}, {0}]), "MultiLabelBinarizer"),
        ([[0], [1]], [[], [3, 4]], "MultiLabelBinarizer"),
    ],
)
def test_first_mistakes_name_their_fix(X, y, advice):
    with pytest.raises(mw.InputError, match=advice):
        mw.LocalFeatureSelectionBR().fit(X, y)


def test_load_and_the_baselines_refuse_what_is_not_theirs(noisy):
    with pytest.raises(mw.InputError, match="Dataset"):
        mw.load(noisy[0])
    with pytest.raises(mw.InputError, match="Choose mlknn"):
        mw.GlobalFeatureSelectionAdaptation(method="br").fit(*noisy)
