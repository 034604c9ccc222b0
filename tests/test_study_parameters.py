"""A method's own parameters as lists, and functions that score each label from all of them."""

import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.model_selection import GroupKFold, KFold
from sklearn.neighbors import KNeighborsClassifier
from study_samples import drawn, write_arff, write_study  # noqa: F401

import mlfs_weka as mw
from mlfs_weka._cli import main

pytestmark = pytest.mark.usefixtures("drawn")

MINE = """
import numpy as np
import mlfs_weka as mw

@mw.GlobalScorer
def each(X, Y, sign):
    return sign * np.asarray((Y - Y.mean(axis=0)).T @ X)
"""
QUICK = {"k": 1, "aggregation": "mean", "baseline": False}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "signed.py").write_text(MINE)
    return tmp_path


def test_a_listed_parameter_is_chosen_and_the_method_counts_once(folder, drawn):  # noqa: F811
    def study(sign, out):
        keys = {"scorers": ["signed:each", "scls"], "names": {"signed:each": "Ours"}, "k": [1, 2]}
        parameters = {"signed:each": {"sign": sign}}
        return mw.run_study(write_study(folder, out=out, parameters=parameters, **keys))

    good, bad, tuned = study(1, "good"), study(-1, "bad"), study([-1, 1], "out")
    ranks = pd.read_csv(folder / "out/ranks-micro_f1.csv")
    assert len(ranks) == 3 and "naive-bayes, local Ours" in set(ranks.method)
    local = [s.results().query("method == 'local Ours'")["mean"] for s in (bad, good, tuned)]
    assert list(local[2]) == list(local[1]) and (local[0] < local[1]).all()
    table = pd.read_csv(folder / "out/parameters.csv").query("method == 'local Ours'")
    assert list(table.chosen) == [0, 1, 0, 1]
    assert list(table.test) == approx(np.transpose(local[:2]).ravel())
    axes = drawn["sensitivity"]().axes[0]
    assert [tick.get_text() for tick in axes.get_xticklabels()] == ["-1", "1"]
    assert axes.lines[0].get_ydata() == approx([100 * local[0].iloc[0] / local[1].iloc[0], 100])
    assert "Ours had sign -1 or 1" in (folder / "out/methods.tex").read_text()

    assert study([-1, 1], "out").computed == 0
    assert study([-1, 1, 2], "out").computed == 2 * 2 * 2 * 3
    assert main(["report", str(folder / "out")]) == 0


def test_the_choice_is_that_of_cross_validation_on_the_training_rows(tmp_path):
    loaded, splitter = mw.load(write_arff(tmp_path / "a.arff", rows=90)), KFold(2)
    data = mw.Dataset(loaded.X, loaded.Y)
    values, common = [1, 5, 25], {"learner": KNeighborsClassifier(), "k": 3}
    listed = {"parameters": {"KNeighborsClassifier": {"n_neighbors": values}}}
    tuned = mw.compare(data, folds=splitter, choose_by="hamming_loss", **QUICK | common | listed)

    def losses(rows, value, folds):
        fixed = common | {"learner": KNeighborsClassifier(value), "folds": folds}
        return mw.compare(rows, **QUICK | fixed).folds.query("scope == 'local'").hamming_loss

    expected = []
    for train, test in splitter.split(data.X):
        rows = mw.Dataset(data.X[train], data.Y[train])
        best = min(values, key=lambda value: round(losses(rows, value, 3).mean(), 12))
        expected += list(losses(data, best, [(train, test)]))
    assert list(tuned.folds.query("scope == 'local'").hamming_loss) == approx(expected)


def test_inner_folds_keep_groups_whole(tmp_path):
    data, seen = mw.load(write_arff(tmp_path / "a.arff")), []
    groups = np.arange(60) // 6
    rows = mw.Dataset(np.c_[data.X, groups], data.Y)

    def spy(X, y, unused):
        seen.append(np.unique(X[:, -1], return_counts=True)[1])
        return y @ X + 0.5

    listed = {"scorer": spy, "parameters": {"spy": {"unused": [0, 1]}}, "groups": groups}
    for folds in (2, GroupKFold(2)):
        mw.compare(rows, folds=folds, **listed, **QUICK)
    assert set(np.concatenate(seen)) == {6} and min(map(len, seen)) == 3


def test_neighbours_and_l21_take_lists_beside_other_methods(tmp_path):
    keys = {"methods": ["default", "mlknn"], "scorers": ["l21"], "neighbours": [1, 7], "k": [3]}
    path = write_study(tmp_path, sets=1, parameters={"l21": {"alpha": [0.1, 0.9]}}, **keys)
    assert len(mw.run_study(path).results()) == 2
    table = pd.read_csv(tmp_path / "out/parameters.csv")
    assert list(table.groupby("method").chosen.sum()) == [1, 1] and len(table) == 2 + 4
    assert "alpha=0.9, neighbours=7" in set(table.parameters)
    assert "10 neighbours" not in (tmp_path / "out/methods.tex").read_text()


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"parameters": {"l21": {"alpha": [0.1]}}}, "'l21' is given parameters"),
        ({"parameters": {"l21": [0.1]}}, "a table of its own"),
        ({"scorers": ["l21"], "parameters": {"l21": {"alpha": []}}}, "lack a value"),
        ({"scorers": ["l21"], "parameters": {"l21": {"alpha": [0.1, 10]}}}, "at most 1"),
        ({"scorers": ["jmi"], "parameters": {"jmi": {"alpha": 1}}}, "only l21 has one"),
        ({"scorers": ["signed:each"], "parameters": {"signed:each": {"sin": 1}}}, "'sin'"),
        ({"neighbours": 3}, "'mlknn' is given parameters"),
        ({"choose-by": "stability"}, "each fold has a value"),
    ],
)
def test_parameters_that_cannot_apply_are_refused_before_any_work(folder, capfd, keys, cause):
    assert main(["run", str(write_study(folder, sets=1, **keys))]) == 2
    assert cause in capfd.readouterr().err
    assert not (folder / "out").exists()
