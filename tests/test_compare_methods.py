"""Several scorers, budgets and aggregations in one comparison, and the user's own parts."""

import errno
import json
import os
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.feature_selection import chi2
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold, KFold
from sklearn.naive_bayes import BernoulliNB
from study_samples import drawn, read_csv, write_arff  # noqa: F401

import mlfs_weka as mw
from mlfs_weka import _bridge
from mlfs_weka._cli import main
from mlfs_weka._study.run import screening

pytestmark = pytest.mark.usefixtures("drawn")

QUICK = {"baseline": False, "aggregation": "mean"}


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return str(write_arff(tmp_path / "sample.arff", rows=90))


def as_json(capfd, *words):
    assert main([*words, "--format", "json"]) == 0
    return json.loads(capfd.readouterr().out)


def test_each_scorer_and_budget_is_what_evaluate_measures(data, capfd, drawn):  # noqa: F811
    words = ["--scorer", "pmu,jmi", "--budget", "1,2", "--name", "jmi=JMI", "--aggregation", "max"]
    found = as_json(capfd, "compare", data, *words, "--folds", "3", "--no-baseline")
    plain = ["--aggregation", "max", "--learner", "logistic"]
    names = ["global pmu", "local JMI", "global JMI", "budget"]
    assert [row["method"] for row in found["methods"]] == names
    for point, size in zip(found["curves"], ["1", "2"] * 4, strict=True):
        how = ["-k", size, "--scorer", point["scorer"].lower(), "--scope", point["scope"]]
        how = ["--budget", size] if point["scope"] == "budget" else [*how, *plain]
        alone = as_json(capfd, "evaluate", data, *how, "--folds", "3")
        assert point["stability"] == approx(alone["stability"])
        for name, value in alone["measures"].items():
            assert point[name] == approx(value["mean"])
    lines = drawn["size"]().axes[0].lines
    shown = [point for line in lines for point in line.get_xydata().tolist()]
    assert shown == [[point["mean_features"], point["micro_f1"]] for point in found["curves"]]


def test_a_newly_registered_measure_is_reported_with_its_direction(data, monkeypatch):
    registered = [*_bridge.measures(), ("train_rows", "Rows wasted", False)]
    monkeypatch.setattr(_bridge, "measures", lambda: registered)
    mw.compare(data, k=1, folds=2, measures=["train_rows", "one_error"], out="out", **QUICK)
    titles = [row["measure"] for row in read_csv(Path("out/summary.csv"))]
    assert len(titles) == len([name for name, *_ in registered if "hierarchical" not in name])
    assert "and rows wasted." in Path("out/summary.tex").read_text()
    errors = pd.read_csv("out/scorers.csv").one_error
    assert errors.min() < errors.max()
    assert rf"\textbf{{{errors.min():.3f}}}" in Path("out/scorers.tex").read_text()


def test_a_users_function_and_classifier_give_scikit_learns_result(data):
    rows, seen = mw.load(data), []

    def mine(X, y):
        seen.append(len(y))
        return chi2(X, y)[0]

    splitter = KFold(3, shuffle=True, random_state=0)
    together = mw.GlobalScorer(lambda X, Y: Y.sum(axis=1) @ X, name="Together")
    scorers = [mine, "infogain", together]
    result = mw.compare(rows, k=2, scorer=scorers, learner=BernoulliNB(), folds=splitter, **QUICK)
    assert set(seen) == {60}
    expected = []
    for train, test in splitter.split(rows.X):
        predicted = []
        for y in rows.Y[train].T:
            X = rows.X[:, np.argsort(-chi2(rows.X[train], y)[0], kind="stable")[:2]]
            predicted.append(BernoulliNB().fit(X[train], y).predict(X[test]))
        expected.append(f1_score(rows.Y[test], np.transpose(predicted), average="micro"))
    own = result.folds.query("scorer == 'mine' and scope == 'local'")
    assert list(own.micro_f1) == approx(expected)
    page = pickle.loads(pickle.dumps(result)).to_html()
    assert all(name in page for name in ("local mine", "local infogain", "global Together"))
    assert "KFold(n_splits=3" in page and " at 0x" not in page


def test_a_global_scorer_alone_is_set_beside_the_default(data):
    result = mw.compare(data, k=1, folds=2, scorer="scls", **QUICK)
    assert list(result.methods.method) == ["global scls", "local infogain", "global infogain"]


def test_the_verdict_gives_the_strongest_aggregation_and_keeps_the_ratio(monkeypatch):
    # Three labels follow a feature that has a copy, so the mean passes over the fourth's own.
    X = np.random.default_rng(0).integers(0, 2, (80, 3))
    data = mw.Dataset(np.c_[X[:, 0], X], np.c_[X[:, 0], X[:, 0], X[:, 0], X[:, 1]])
    common = {"k": 2, "folds": 2, "baseline": False}
    result = mw.compare(data, **common)
    table = result.aggregations.set_index("aggregation").micro_f1
    assert len(table) == 7 and table.is_monotonic_decreasing and table.iloc[0] > table["mean"]
    alone = mw.compare(data, aggregation=table.index[0], **common)
    assert alone.methods.micro_f1[1] == table.iloc[0]
    assert f"is {table.index[0]}, with {table.iloc[0]:.3f}" in result.verdict
    assert result.ratios == mw.compare(data, aggregation="mean", **common).ratios

    monkeypatch.setattr(screening, "_CHEAP_CELLS", 0)
    screened = mw.compare(data, **common)
    assert len(screened.aggregations) == 2 and "first trial of 5 more" in screened.verdict
    assert screened.ratios == result.ratios


def test_own_folds_in_every_form_agree(data):
    rows, fold_of = mw.load(data), np.arange(90) % 3
    Path("folds.txt").write_text("".join(f"{fold}\n" for fold in fold_of))
    pairs = [(fold_of != fold, np.flatnonzero(fold_of == fold)) for fold in range(3)]
    forms = [{"fold_file": "folds.txt"}, {"folds": fold_of}, {"cv": iter(pairs)}]
    forms += [{"groups": fold_of, "folds": folds, "n_jobs": -2} for folds in (3, GroupKFold(3))]
    scores = [sorted(mw.compare(rows, k=1, **form, **QUICK).folds.micro_f1) for form in forms]
    assert all(score == scores[0] for score in scores)
    assert scores[0] != sorted(mw.compare(rows, k=1, folds=3, **QUICK).folds.micro_f1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"folds": [0, 1]}, "2 values for 90 rows"),
        ({"folds": [([0], [90])]}, "numbered from 0 to 89"),
        ({"folds": KFold(2), "repeats": 2}, "repeats cannot go with"),
        ({"folds": GroupKFold(2)}, "could not split"),
        ({"groups": ["a"]}, "1 values for 90 rows"),
        ({"k": "5-1"}, "no range"),
        ({"measures": "haming_loss"}, "Did you mean 'hamming_loss'"),
        ({"names": {"jmi": "JMI"}}, "'jmi' is given a name"),
        ({"scorer": "absent:f"}, "Put absent.py in"),
        ({"scorer": lambda X, y: 1 / 0, "k": 1}, "'<lambda>' failed on the label '[abc]'"),
    ],
)
def test_bad_arguments_are_refused(data, arguments, cause):
    with pytest.raises(mw.InputError, match=cause):
        mw.compare(data, **arguments | {"threads": 1})


def test_k_is_picked_on_a_validation_file(data, tmp_path):
    test, validation = (write_arff(tmp_path / f"{seed}.arff", seed) for seed in (5, 6))
    common = {"k": "1-6", "learner": "naive-bayes", **QUICK}
    mw.compare(data, test=test, validation=validation, out="out", **common)
    on_validation, on_test = (mw.compare(data, test=f, **common).curves for f in (validation, test))
    for row in read_csv(tmp_path / "out/smallest-k.csv"):
        best = on_validation[on_validation.scope == row["scope"]].micro_f1.idxmax()
        assert int(row["best_k"]) == on_test.k[best]
        assert float(row["best_micro_f1"]) == approx(on_test.micro_f1[best])


def test_a_feature_that_speaks_against_a_label_says_so(tmp_path):
    X = np.random.default_rng(0).integers(0, 2, (60, 2))
    rows = mw.Dataset(X, np.c_[X[:, 0], 1 - X[:, 1]])
    page = mw.compare(rows, k=1, folds=2, out=tmp_path, **QUICK).to_html()
    assert "<i>+</i>x0<" in page and "<i>\N{MINUS SIGN}</i>x1<" in page
    best = pd.read_csv(tmp_path / "features.csv").dropna(subset="label").query("rank == 1")
    assert list(best.direction) == ["for", "against"] and list(best.weight > 0) == [True, False]


def test_the_report_of_very_many_labels_stays_small(tmp_path):
    X = np.array([[(row >> bit) & 1 for bit in range(4)] for row in range(32)])
    Y = np.c_[np.tile(X, 500), np.zeros((32, 1000))]
    with pytest.warns(mw.NoticeWarning, match="1,000 labels have .* and 990 more") as notices:
        result = mw.compare(mw.Dataset(X, Y), k=1, folds=2, out=tmp_path, **QUICK)
    assert max(len(str(notice.message)) for notice in notices) < 300
    assert len(result.labels) == len(read_csv(tmp_path / "labels.csv")) == 3000
    assert max(file.stat().st_size for file in tmp_path.iterdir()) < 500_000
    assert "500 most frequent of 3,000" in (tmp_path / "report.html").read_text()


def test_a_full_disk_names_the_file_and_leaves_no_partial_one(data, capfd, monkeypatch):
    def fill(path, *_, **__):
        os.close(os.open(path, os.O_CREAT))
        if path.parent.name == "out":
            raise OSError(errno.ENOSPC, "No space left on device")

    Path("out").mkdir()
    Path(f"out/.{'0' * 32}.partial").write_text("left by a process that was killed")
    monkeypatch.setattr(Path, "touch", fill)
    assert main(["compare", data, "-k", "1", "--aggregation", "mean", "--out", "out"]) == 1
    complaint = capfd.readouterr().err
    assert "No space left" in complaint and "results.json" in complaint
    assert not list(Path("out").iterdir())


@pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")
def test_the_methods_paragraph_credits_no_other_solver(data):
    for learner in ("logistic", "linear-svm"):
        page = mw.compare(data, k=1, folds=2, learner=learner, **QUICK).to_html()
        assert "L2-regularised" in page and "LIBLINEAR" not in page
