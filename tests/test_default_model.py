"""What a model that was given no option is, says and gives away, in each front end."""

import json
import pickle
import zipfile
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
import sklearn
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, f1_score
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

import mlfs_weka as mw
from mlfs_weka._cli import main

pytestmark = pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")
BR = mw.LocalFeatureSelectionBR
TEXT = ("--text", "text", "--label-list", "tags")


@pytest.fixture
def mlfs(capfd):
    def run(*arguments, code=0):
        assert main([*map(str, arguments), "--threads", "1"]) == code
        return capfd.readouterr()

    return run


def numbers(rows, seed=0):
    draw = np.random.default_rng(seed)
    X = draw.normal(size=(rows, 20))
    chances = 1 / (1 + np.exp(-(2 * X[:, :4] - [0, 1, 2, 3])))
    return X, (draw.random((rows, 4)) < chances).astype(int)


def tickets(rows, seed=0):
    """Row 0 has a secret and the only ``rare`` tag, so that the secret is worth selecting."""
    draw = np.random.default_rng(seed)
    topics = {"bill": "invoice refund", "login": "password locked", "bug": "crash slow"}
    tags = [draw.choice(list(topics), draw.integers(1, 3), replace=False) for _ in range(rows)]
    texts = [
        " ".join([*(draw.choice(topics[tag].split()) for tag in own), f"w{draw.integers(90)}"])
        + " hepatitis" * ("bug" in own)
        for own in tags
    ]
    table = pd.DataFrame({"text": texts, "tags": [";".join(own) for own in tags]})
    table.loc[0] = "xq7secret", "rare"
    return table


def unzipped(file):
    with zipfile.ZipFile(file) as entries:
        return b"".join(map(entries.read, entries.namelist()))


def test_one_table_gives_one_model_from_a_file_a_dataset_and_lists(mlfs, tmp_path):
    table, file, model = tickets(200), tmp_path / "t.csv", tmp_path / "m.mlfs"
    table.to_csv(file, index=False)
    said = json.loads(mlfs("train", file, *TEXT, "--model", model, "--format", "json").out)
    tagger = mw.Tagger.load(model)
    assert said["estimate"] == tagger.estimate == mw.load_model(model).estimate_
    assert said["identifier"] == tagger.identifier
    assert said["estimate"]["value"] > said["estimate"]["constant"] + 0.2
    expected = pd.DataFrame(tagger.probabilities(table.text), columns=tagger.labels)
    data = mw.load(file, text="text", label_list="tags")
    for own in BR().fit(data), BR().fit(list(table.text), list(table.tags.str.split(";"))):
        assert_allclose(own.predict_proba(list(table.text)), expected[own.label_names_], atol=1e-3)
    assert BR(learner="logistic").fit(data).estimate_ is None


def test_the_digest_follows_the_data_and_the_identifier_the_model(mlfs, tmp_path):
    def facts(table, *options):
        table.to_csv(tmp_path / "t.csv", index=False)
        mlfs("train", tmp_path / "t.csv", *TEXT, *options, "--model", tmp_path / "m.mlfs")
        told = json.loads(mlfs("info", tmp_path / "m.mlfs", "--format", "json").out)
        return told["digest"], told["identifier"]

    table = tickets(60)
    first, other = facts(table), facts(table, "--learner", "j48", "--ngrams", 2)
    assert facts(table) == first
    assert (other[0] == first[0], other[1] == first[1]) == (True, False)
    assert facts(table.replace("xq7secret", "xq8secret"))[0] != first[0]


@pytest.mark.parametrize("goal", ["micro_f1", "macro_f1", "micro_auprc"])
def test_the_constant_answer_is_the_best_that_scikit_learn_can_find(goal):
    X, Y = numbers(150)
    Y = np.column_stack([Y, Y[::-1, 1]])
    weights = np.random.default_rng(1).integers(1, 4, len(Y))
    answers = [np.tile([bits >> n & 1 for n in range(5)], (len(Y), 1)) for bits in range(32)]
    if goal == "micro_auprc":
        rates = np.tile(weights @ Y, (len(Y), 1))
        best = average_precision_score(Y, rates, average="micro", sample_weight=weights)
    else:
        how = {"average": goal[:5], "sample_weight": weights, "zero_division": 0}
        best = max(f1_score(Y, answer, **how) for answer in answers)
    estimate = BR(optimize=goal).fit(X, Y, weights).estimate_
    assert (estimate["measure"], estimate["constant"]) == (goal, pytest.approx(best))


def test_noise_gets_a_plain_warning_also_when_its_rows_come_in_groups(mlfs, tmp_path):
    draw = np.random.default_rng(0)
    patient = np.arange(60).repeat(5)
    X = draw.normal(size=(60, 30))[patient] + draw.normal(0, 0.1, (300, 30))
    Y = (draw.random((60, 3)) < 0.5)[patient].astype(int)
    with pytest.warns(mw.NoticeWarning, match="no better than a constant"):
        BR().fit(X, Y, groups=patient)
    assert BR().fit(X, Y).estimate_["value"] > 0.85
    table = pd.DataFrame(np.c_[X, Y]).add_prefix("c").assign(patient=patient)
    table.to_csv(tmp_path / "t.csv", index=False)
    reading = ["--labels", "c30,c31,c32", "--groups", "patient"]
    said = mlfs("train", tmp_path / "t.csv", *reading, "--model", tmp_path / "m.mlfs", "--quiet")
    assert "no better than a constant" in said.out.splitlines()[-1]


def test_k_fixes_each_labels_features_and_limits_auto():
    X, Y = numbers(300)
    assert set(BR(k=5).fit(X, Y).choices_.k) == {5}
    assert BR(k="10%", auto=True).fit(X, Y).choices_.k.max() <= 2
    shared = mw.GlobalFeatureSelectionBR(scorer="pmu", auto=True).fit(X, Y)
    assert 0 < len(shared.selected_features_) < 20


def test_probabilities_are_calibrated_and_no_threshold_moves_them_or_the_top():
    model, (X, Y) = BR().fit(*numbers(1500)), numbers(4000, 1)
    said = model.predict_proba(X)
    for low in np.arange(0, 1, 0.25):
        cells = (said >= low) & (said < low + 0.25)
        assert said[cells].mean() == pytest.approx(Y[cells].mean(), abs=0.05)
    thresholds = model.choices_.set_index("label").threshold
    assert_array_equal(model.predict(X), said >= thresholds.to_numpy())
    assert_array_equal(model.predict(X), model.predict_proba(X, calibrated=False) >= 0.5)
    same = model.with_decisions(threshold=thresholds.to_dict())
    assert_array_equal(same.predict(X), model.predict(X))
    eager = model.with_decisions(threshold={"y3": 0.01})
    assert_array_equal(eager.predict_proba(X), said)
    assert eager.predict_top(X[:200], 2) == model.predict_top(X[:200], 2)
    assert_array_equal(eager.with_decisions(top=1).predict(X).argmax(axis=1), said.argmax(axis=1))
    assert eager.estimate_ is None


@pytest.mark.parametrize("count", [2, 3])
def test_a_row_gets_its_likeliest_class(count):
    X, Y = numbers(300)
    model = BR().fit(X, Y[:, 5 - count :].sum(axis=1))
    assert_array_equal(model.predict(X), model.classes_[model.predict_proba(X).argmax(axis=1)])


@pytest.mark.parametrize("plain", [{"balanced": True}, {"learner": "linear-svm"}])
def test_numbers_that_are_no_probabilities_are_not_given_as_such(plain, mlfs, tmp_path):
    X, Y = numbers(80)
    table = pd.DataFrame(np.c_[X, Y]).add_prefix("c")
    file, saved = tmp_path / "t.csv", tmp_path / "m.mlfs"
    table.to_csv(file, index=False)
    model = BR(k=2, **plain).fit(table.iloc[:, :20], Y)
    model.save(saved)
    for ask in (
        model.predict_proba,
        mw.load_model(saved).predict_proba,
        mw.Tagger(saved).probabilities,
    ):
        with pytest.raises(mw.InputError, match="no probabilities"):
            ask(X)
        assert_array_equal(ask(X, calibrated=False) >= 0.5, model.predict(X))
    assert "--confidences" in mlfs("predict", file, "--model", saved, "--probabilities", code=2).err
    assert mlfs("predict", file, "--model", saved, "--top", 1).out.startswith("label_1,score_1")
    flags = ["--balanced"] if "balanced" in plain else ["--learner", "linear-svm"]
    evaluate = ["evaluate", file, "--labels", -4, *flags, "--predictions", tmp_path / "p.csv"]
    assert "--confidences" in mlfs(*evaluate, "--probabilities", code=2).err
    mlfs(*evaluate, "--confidences")
    assert pd.read_csv(tmp_path / "p.csv").nunique().min() > 2
    assert BR(k=2, auto=True, **plain).fit(X, Y).predict_proba(X).shape == Y.shape


def test_a_scikit_learn_learner_of_margins_has_no_probabilities_either():
    X, Y = numbers(60)
    with pytest.raises(mw.InputError, match="no probabilities"):
        BR(k=1, learner=LinearSVC()).fit(X, Y).predict_proba(X)


@pytest.mark.parametrize("values", [["high", "normal"], ["normal", "high"]])
def test_a_weight_names_the_value_that_it_belongs_to(values, mlfs, tmp_path):
    high = np.arange(200) % 2 == 0
    X = pd.DataFrame({"glucose": pd.Categorical(np.where(high, "high", "normal"), values)})
    Y = pd.DataFrame({"ill": high ^ (np.arange(200) % 11 == 0)})
    model = BR(k=1, learner="logistic").fit(X, Y)
    (kept,) = model.selected_features_.itertuples()
    margins = logit(model.predict_proba(X[:2])[:, 0])
    assert (kept.feature, kept.term) == ("glucose", "glucose=high")
    assert kept.weight == pytest.approx(margins[0] - margins[1])
    mw.Dataset(X, Y).save(tmp_path / "t.arff")
    first = mlfs("select", tmp_path / "t.arff", "-k", 1).out.splitlines()[1].split()
    assert (first[2], first[-1]) == ("glucose=high", "for")


def test_a_bent_feature_has_a_shape_and_a_count_its_logarithm():
    draw = np.random.default_rng(0)
    level = draw.normal(4, 0.5, 600)
    count = np.where(draw.random(600) < 0.3, draw.integers(1, 200, 600), 0)
    Y = pd.DataFrame({"off": abs(level - 4) > 0.5, "many": count > 30})
    model = BR().fit(pd.DataFrame({"level": level, "count": count}), Y)
    kept = model.selected_features_.set_index(["label", "feature"])
    bent = kept.loc["off", "level"]
    adds = [float(point.split()[0]) for point in bent["shape"].split(";")]
    assert np.isnan(bent.weight)
    assert adds[0] > min(adds) + 2 < adds[-1]
    assert "log(1 + count" in kept.term["many", "count"]


@pytest.mark.parametrize("options", [{}, {"k": 2, "learner": "j48"}, {"k": 2, "method": "ml-c45"}])
def test_a_stored_model_holds_no_word_that_it_does_not_read(options, tmp_path):
    data = mw.load(tickets(500), text="text", label_list="tags", ignore="text:hepatitis")
    model = (mw.GlobalFeatureSelectionAdaptation if "method" in options else BR)(**options)
    model.fit(data).save(tmp_path / "m.mlfs")
    read = set(model.selected_features_.feature)
    pickled = pickle.dumps(model)
    inside = unzipped(BytesIO(pickled[pickled.index(b"PK\x03\x04") :]))
    for stored in unzipped(tmp_path / "m.mlfs"), pickled + inside:
        assert b"hepatitis" not in stored
        assert b"xq7" not in stored
        named = {name for name in data.feature_names if f'{name}"'.encode() in stored}
        assert named <= read
    assert b"text:w" not in pickled
    assert_array_equal(pickle.loads(pickled).predict(data), model.predict(data))


@pytest.mark.parametrize(
    ("name", "reading", "column"),
    [
        ("t.csv", ["--type", "note=text", "--label-list", "tags"], "note"),
        ("t.csv", ["--text", "title,note", "--label-list", "tags"], "note"),
        ("t.txt", ["--input-format", "fasttext"], "text"),
    ],
)
def test_a_forbidden_word_is_not_stored_however_its_column_became_a_text(
    name, reading, column, mlfs, tmp_path
):
    table, model = tickets(40).rename(columns={"text": "note"}), tmp_path / "m.mlfs"
    table.assign(title="help").to_csv(tmp_path / "t.csv", index=False)
    lines = "__label__" + table.tags.str.replace(";", " __label__") + " " + table.note
    (tmp_path / "t.txt").write_text("\n".join(lines))
    plain = ["--learner", "logistic", "--model", model]
    mlfs("train", tmp_path / name, *reading, "--ignore", f"{column}:hepatitis", *plain)
    assert b"hepatitis" not in unzipped(model)


@pytest.mark.parametrize("options", [{}, {"k": 1, "learner": "logistic"}])
def test_a_stored_model_holds_no_item_that_it_does_not_read(options, tmp_path):
    X = pd.DataFrame({"items": [["tea"], ["milk"]] * 30 + [["milk", "xq7secret"]]})
    model = BR(**options).fit(X, pd.DataFrame({"hot": [1, 0] * 30 + [0]}))
    model.save(file := tmp_path / "m.mlfs")
    assert b"xq7secret" not in unzipped(file)
    assert_array_equal(mw.load_model(file).predict(X), model.predict(X))
    assert_allclose(mw.Tagger.load(file).probabilities(X), model.predict_proba(X))


def test_a_term_of_one_row_is_named_below_500_rows_and_unused_from_there(mlfs, tmp_path):
    def train(rows, *options):
        tickets(rows).to_csv(tmp_path / "t.csv", index=False)
        plain = ["-k", 2, "--learner", "logistic", "--model", tmp_path / "m.mlfs"]
        told = mlfs("train", tmp_path / "t.csv", *TEXT, *plain, *options).err
        return "text:xq7secret" in told, b"xq7secret" in unzipped(tmp_path / "m.mlfs")

    assert train(499) == train(500, "--min-word-count", 1) == (True, True)
    assert train(500) == train(499, "--min-word-count", 2) == (False, False)


def test_the_least_count_is_of_training_rows(mlfs, tmp_path):
    """Each pair of rows shares a word, and every fold trains on one of the two."""
    rows = [f"pair{row // 2} all{row % 3},t{row // 2 % 2},{row % 2}" for row in range(40)]
    (tmp_path / "t.csv").write_text("\n".join(["text,tags,fold", *rows]))
    options = ["--fold-column", "fold", "--min-word-count", 2, "-k", "all", "--learner", "j48"]
    said = json.loads(mlfs("evaluate", tmp_path / "t.csv", *TEXT, *options, "--format", "json").out)
    assert said["mean_features"] == 3


@pytest.mark.parametrize(
    ("model", "keeps"),
    [
        (BR(learner="ibk"), True),
        (BR(learner="libsvm"), True),
        (mw.GlobalFeatureSelectionAdaptation(), True),
        (BR(learner="j48"), False),
    ],
)
def test_a_learner_that_keeps_rows_says_so_on_saving(model, keeps, tmp_path, recwarn):
    model.fit(*numbers(40)).save(tmp_path / "m.mlfs")
    assert any("holds training rows" in str(one.message) for one in recwarn) == keeps


def test_weights_reach_a_pipeline_through_metadata_routing():
    X, Y = numbers(80)
    weights = np.arange(80) % 5 + 1
    with sklearn.config_context(enable_metadata_routing=True):
        learner = make_pipeline(
            StandardScaler().set_fit_request(sample_weight=False),
            LogisticRegression().set_fit_request(sample_weight=True),
        )
        said = BR(k="all", learner=learner).fit(X, Y, weights).predict_proba(X)[:, 0]
        expected = learner.fit(X, Y[:, 0], sample_weight=weights).predict_proba(X)[:, 1]
    assert_allclose(said, expected, atol=1e-6)


def test_a_search_takes_lists_of_tags_with_its_own_folds():
    table = tickets(60)[1:]
    search = GridSearchCV(BR(learner="j48"), {"k": [1, 2]}, cv=KFold(2), error_score="raise")
    assert search.fit(list(table.text), list(table.tags.str.split(";"))).best_params_ == {"k": 2}


def test_help_starts_with_what_most_people_need(capfd):
    assert main(["train", "--help"]) == 0
    first, *others = capfd.readouterr().out.split("Most used:")[1].split("\n\n")
    assert all(flag in first for flag in ("--model", "--text", "--label-list"))
    assert first.count("\n      --") < 10 <= len(others) * 3
