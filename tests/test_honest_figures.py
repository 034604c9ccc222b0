"""Figures that flatter nothing, with no option."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.feature_selection import chi2, f_classif
from sklearn.metrics import f1_score
from study_samples import in_this_folder, no_figures, task_files, write_study  # noqa: F401

import mlfs_weka as mw
from mlfs_weka._cli import main

pytestmark = [
    pytest.mark.usefixtures("no_figures"),
    pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning"),
]
LABELS = [f"y{index}" for index in range(8)]


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def rare():
    """Labels from common to so rare that most folds lack them, and one that no row has."""
    chance = np.random.default_rng(0)
    Y = chance.random((90, 8)) < [0.4, 0.3, 0.1, 0.1, 0.05, 0.03, 0.03, 0]
    X = Y ^ (chance.random(Y.shape) < 0.04)
    table = pd.DataFrame(np.hstack([X, Y]) * 1, columns=[*"abcdefgh", *LABELS])
    table.to_csv("rare.csv", index=False)
    return table


def evaluate(capfd, *words):
    """The means by measure, and the notices."""
    capfd.readouterr()
    assert main(["evaluate", *in_this_folder(words), "--format", "json", "--threads", "1"]) == 0
    out, err = capfd.readouterr()
    return {name: own["mean"] for name, own in json.loads(out)["measures"].items()}, err


def test_macro_f_is_that_of_all_test_rows_in_every_front_end(rare, tmp_path, capfd):
    flags = ["--labels", ",".join(LABELS), "--learner", "naive-bayes", "-k", 2, "--folds", 6]
    found, _ = evaluate(capfd, "rare.csv", *flags, "--predictions", "said.csv")
    said = pd.read_csv("said.csv")[LABELS]
    expected = np.nanmean(f1_score(rare[LABELS], said, average=None, zero_division=np.nan))
    assert found["macro_f1"] == approx(expected)
    as_mulan, _ = evaluate(capfd, "rare.csv", *flags, "--empty-labels", "one")
    assert as_mulan["macro_f1"] > expected + 0.1

    keys = {"labels": LABELS, "k": [2], "folds": 6}
    compared = mw.compare("rare.csv", learner="naive-bayes", aggregation="mean", out="c", **keys)
    assert compared.curves.macro_f1[0] == approx(expected)
    assert f"{expected:.3f}" in repr(compared)
    summary = pd.read_csv("c/summary.csv", index_col="measure")
    assert summary.local["Macro F"] == approx(expected)
    assert summary.local["Harmonic macro F"] == approx(found["macro_f1_harmonic"])
    row = summary.loc["Macro F"]
    assert (row.low + row.high) / 2 == approx(row.difference)

    path = write_study(tmp_path, sets=0, datasets=["rare.csv"], **keys)
    for _ in range(2):
        local = mw.run_study(path).curves.query("scope == 'local'")
        assert list(local.macro_f1) == approx([expected])
        for file in task_files(tmp_path / "out"):
            if '"fold": 2' in file.read_text():
                file.unlink()


@pytest.mark.parametrize("folds", [2, 20])
def test_a_useless_model_gets_0_and_a_perfect_one_1(folds, capfd):
    flags = ["--label-list", "tags", "--learner", "j48", "--folds", folds]
    tags = [f"t{row}" if row < 6 else "" for row in range(60)]
    pd.DataFrame({"x": 1, "tags": tags}).to_csv("useless.csv", index=False)
    found, _ = evaluate(capfd, "useless.csv", *flags)
    assert found["macro_f1"] == found["micro_f1"] == 0
    tags = list("aabbc" * 12)
    pd.DataFrame({"x": tags, "tags": tags}).to_csv("perfect.csv", index=False)
    assert evaluate(capfd, "perfect.csv", *flags)[0]["macro_f1"] == 1


def write_notes(name, texts, tags):
    pd.DataFrame({"text": texts, "tags": tags}).to_csv(name, index=False)
    return name


TEXT = ["--text", "text", "--label-list", "tags"]
PLAIN = ["--learner", "logistic", "-k", "all"]


def test_a_tag_that_the_model_lacks_is_missed(capfd):
    write_notes("train.csv", ["apple", "berry"] * 20, ["a", "b"] * 20)
    texts, tags = ["apple", "berry", "apple", "berry"], ["a", "b", "a;new", "b;new"]
    write_notes("test.csv", texts, tags)
    assert main(in_this_folder(["train", "train.csv", *TEXT, *PLAIN, "--model", "m.mlfs"])) == 0
    for words in (
        ["train.csv", *TEXT, *PLAIN, "--test", "test.csv"],
        ["test.csv", "--model", "m.mlfs"],
    ):
        found, notices = evaluate(capfd, *words)
        assert "2 of 4 rows" in notices and "missed: new" in notices
        expected = {"micro_recall": 4 / 6, "macro_f1": 2 / 3, "subset_accuracy": 0.5}
        expected |= {"example_f1": 5 / 6, "hamming_loss": 0.2, "precision_at_3": 1 / 3}
        expected |= {"average_precision": 0.75, "ranking_loss": 0.25, "micro_auprc": 4 / 6}
        expected |= {"coverage": 1, "ndcg_at_3": (1 + 1 / (1 + 1 / np.log2(3))) / 2}
        assert {name: found[name] for name in expected} == approx(expected)
    model = mw.load_model("m.mlfs")
    assert model.score(texts, [cell.split(";") for cell in tags]) == 0.5
    assert model.score(mw.load("test.csv", text="text", label_list="tags")) == 0.5
    keys = {"text": "text", "label_list": "tags", "k": "all", "aggregation": "mean"}
    assert set(mw.compare("train.csv", test="test.csv", **keys).curves.subset_accuracy) == {0.5}


def test_an_unknown_label_is_missed_in_a_libsvm_file_and_in_merged_rows(tmp_path, capfd):
    (tmp_path / "train.svm").write_text("0 1:1\n1 2:1\n" * 10)
    (tmp_path / "test.svm").write_text("0 1:1\n1,7 2:1\n")
    found, _ = evaluate(capfd, "train.svm", *PLAIN, "--test", "test.svm")
    assert found["micro_recall"] == approx(2 / 3)
    write_notes("train.csv", [f"{word} {n}" for n in range(9) for word in "xy"], ["a", "b"] * 9)
    write_notes("test.csv", ["x", "y", "x"], ["a", "b", "new"])
    found, _ = evaluate(capfd, "train.csv", *TEXT, *PLAIN, "--merge-rows", "--test", "test.csv")
    assert (found["micro_recall"], found["subset_accuracy"]) == approx((2 / 3, 0.5))


@pytest.mark.parametrize("kind", ["text", "numbers"])
def test_copies_stay_in_one_fold_and_are_counted_where_they_cannot(kind, capfd):
    chance = np.random.default_rng(0)
    once = pd.DataFrame(chance.normal(size=(60, 3)), columns=list("abc"))
    flags = ["--label-list", "tags", "--learner", "ibk", "-k", "all"]
    if kind == "text":
        once = pd.DataFrame(
            {"text": [" ".join(f"w{n}" for n in chance.choice(900, 6)) for _ in range(60)]}
        )
        flags += ["--text", "text"]
    once["tags"] = chance.choice(list("pqrs"), 60)
    pd.concat([once] * 3).to_csv("thrice.csv", index=False)
    found, notices = evaluate(capfd, "thrice.csv", *flags, "--predictions", "p.csv", "--show-fold")
    folds = pd.read_csv("p.csv").fold.to_numpy().reshape(3, 60)
    assert (folds == folds[0]).all() and list(np.bincount(folds[0])[1:]) == [12] * 5
    assert found["micro_f1"] < 0.45 and "also among" not in notices

    once[:40].to_csv("train.csv", index=False)
    once[33:].to_csv("test.csv", index=False)
    assert (
        "7 of 27 test rows are also"
        in evaluate(capfd, "train.csv", *flags, "--test", "test.csv")[1]
    )
    np.savetxt("folds.txt", np.arange(180) // 90)
    assert "180 of 180 test" in evaluate(capfd, "thrice.csv", *flags, "--fold-file", "folds.txt")[1]
    assert main(in_this_folder(["evaluate", "thrice.csv", *flags, "--folds", "180"])) == 2
    assert "only 60 rows that are not copies" in capfd.readouterr().err


def test_a_saved_model_knows_its_own_training_file(rare, capfd):
    flags = ["--labels", ",".join(LABELS), "--learner", "logistic", "-k", "1"]
    assert main(in_this_folder(["train", "rare.csv", *flags, "--model", "m.mlfs"])) == 0
    rare.to_csv("renamed.csv", index=False)
    rare.assign(a=1 - rare.a).to_csv("other.csv", index=False)
    assert "own training rows" in evaluate(capfd, "renamed.csv", "--model", "m.mlfs")[1]
    assert "own training rows" not in evaluate(capfd, "other.csv", "--model", "m.mlfs")[1]
    with pytest.warns(mw.NoticeWarning, match="own training rows"):
        data = mw.load("rare.csv", labels=LABELS)
        mw.load_model("m.mlfs").with_decisions(precision=0.5, validation=data)
    assert "90 of 90 test rows" in evaluate(capfd, "rare.csv", *flags, "--test", "renamed.csv")[1]


def test_a_precision_holds_on_new_rows_for_nine_labels_of_ten():
    chance = np.random.default_rng(0)

    def rows(count):
        X = chance.normal(size=(count, 40))
        return X, (X + 0.5 * chance.normal(size=X.shape) > 0.8) * 1

    model = mw.LocalFeatureSelectionBR(learner="logistic", k=1).fit(*rows(300))
    careful = model.with_decisions(precision=0.9, validation=rows(1500))
    X, Y = rows(10_000)
    said = careful.predict(X)
    assert said.any(axis=0).sum() >= 36
    assert ((said & Y).sum(axis=0) < 0.9 * said.sum(axis=0)).sum() <= 4


@pytest.mark.parametrize("kind", [mw.LocalFeatureSelectionBR, mw.GlobalFeatureSelectionBR])
def test_a_users_scores_tie_only_when_relatively_close(kind):
    X, Y = np.random.default_rng(0).random((20, 4)), [[0], [1]] * 10

    def kept(*scores):
        model = kind(learner="logistic", k=3, scorer=lambda X, y: np.array(scores)).fit(X, Y)
        return list(model.selected_features_.feature)

    for scale in 1, 1e-200, 1e300:
        assert kept(*scale * np.array([-4, -3, -1, -2])) == ["x2", "x3", "x1"]
        assert kept(*scale * np.array([0, 0.3, 0.1 + 0.2, 0.4])) == ["x3", "x1", "x2"]
    X[:, 0] = 0.5
    assert kept(np.nan, -5, np.inf, 1e9) == ["x2", "x3", "x1"]
    assert kept(np.nan, 0, 0, 0) == ["x1", "x2", "x3"]


@pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore:Features .* are constant")
@pytest.mark.parametrize("scorer", [chi2, f_classif])
def test_scikit_learns_scorers_rank_as_in_its_own_selector(scorer):
    X = np.random.default_rng(0).integers(0, 4, (40, 6))
    y = np.arange(40) % 2
    X[:, 0], X[:, 4] = 0, y
    model = mw.LocalFeatureSelectionBR(learner="logistic", k=5, scorer=scorer).fit(X, y[:, None])
    model.save("m.mlfs")
    order = np.argsort(-scorer(X, y)[0], kind="stable")[:5]
    assert list(mw.load_model("m.mlfs").selected_features_.feature) == [f"x{n}" for n in order]
