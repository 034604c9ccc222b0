"""Figures that flatter nothing, with no option."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import f1_score
from study_samples import no_figures, task_files, write_study  # noqa: F401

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
    assert main(["evaluate", *map(str, words), "--format", "json", "--threads", "1"]) == 0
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
