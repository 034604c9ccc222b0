"""The tables and figures that set a study's methods side by side."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from study_samples import drawn, read_csv, write_arff, write_study  # noqa: F401

import mlfs_weka as mw
from mlfs_weka._cli import main

pytestmark = [
    pytest.mark.usefixtures("drawn"),
    pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning"),
]


def test_the_table_of_a_loss_follows_from_the_folds(tmp_path, drawn):  # noqa: F811
    names = {"jmi": "JMI & co", "scls": "SCLS", "mlknn": "ML-kNN"}
    keys = {"learners": None, "methods": ["mlknn"], "scorers": ["random", "jmi", "scls"]}
    keys |= {"k": "1-3", "names": names, "measures": ["hamming_loss"], "against": "scls"}
    study = mw.run_study(write_study(tmp_path, sets=3, **keys))
    out = tmp_path / "out"
    folds = (
        pd.read_csv(out / "folds.csv").groupby(["dataset", "scorer", "fold"]).hamming_loss.mean()
    )
    means, deviations = (folds.groupby(["dataset", "scorer"]).agg(how) for how in ("mean", "std"))
    table = study.results("hamming_loss").set_index(["dataset", "method"])
    assert table["mean"].to_dict() == approx(means.to_dict())
    assert table.deviation.to_dict() == approx(deviations.to_dict())

    wide = means.unstack().round(12)[["random", "JMI & co", "SCLS"]]
    text = (out / "results-hamming_loss.tex").read_text()
    assert r"Dataset & random & JMI \& co & SCLS \\" in text
    for name, row in wide.iterrows():
        line = next(line for line in text.splitlines() if line.startswith(name))
        assert [r"\textbf" in cell for cell in line.split(" & ")[1:]] == list(row == row.min())
    ranks = wide.drop(columns="random").rank(axis=1).mean()
    assert "Average rank & -- & " + " & ".join(f"{rank:.2f}" for rank in ranks) in text
    signs = np.sign(wide.rsub(wide.SCLS, axis=0))
    counts = ["/".join(str((signs[name] == s).sum()) for s in (1, 0, -1)) for name in wide]
    assert f"Win/tie/loss & {counts[0]} & {counts[1]} & -- " in text

    diagram = drawn["critical-difference-hamming_loss"]().axes[0]
    assert {f"{name} ({rank:.2f})" for name, rank in ranks.items()} <= {
        text.get_text() for text in diagram.texts
    }
    curves = drawn["curves-hamming_loss-1"]()
    assert [text.get_text() for text in curves.legends[0].texts] == list(wide)
    assert "2 methods and 1 random control" in study.report.read_text()
    assert "Friedman&#39;s test needs three methods" in study.report.read_text()
    assert list(pd.read_csv(out / "ranks-hamming_loss.csv")["rank"]) == approx(sorted(ranks))

    assert main(["report", str(out), "--measures", "one_error,stability", "--against", "jmi"]) == 0
    assert r"against JMI \& co" in (out / "results-one_error.tex").read_text()
    stability = pd.read_csv(out / "results-stability.csv").groupby("method")["mean"].mean()
    assert stability["random"] < 0.3 < stability["SCLS"]
    assert not (out / "results-hamming_loss.tex").exists()


def widths(tmp_path, *counts):
    for count in counts:
        write_arff(tmp_path / f"{count}.arff", features=[f"f{index}" for index in range(count)])
    return [f"{count}.arff" for count in counts]


def test_counts_beyond_a_datasets_features_stay_on_the_curves(tmp_path, drawn):  # noqa: F811
    path = write_study(tmp_path, sets=0, datasets=widths(tmp_path, 4, 5, 30), k=[20, 2, 10])
    local = mw.run_study(path).curves.query("scope == 'local'")
    by_k = local.pivot(index="k", columns="dataset", values="micro_f1").ffill()
    axes = drawn["curves-1"]().axes[0]
    assert axes.get_xlabel() == "Features kept (k)"
    assert axes.lines[0].get_xydata() == approx(np.c_[[2, 10, 20], by_k.mean(axis=1)[[2, 10, 20]]])
    tests = pd.read_csv(tmp_path / "out/wilcoxon.csv").query("measure == 'micro_f1'")
    assert tests[["k", "datasets"]].to_numpy().tolist() == [[2, 3], [10, 3], [20, 3]]
    assert list(drawn["wilcoxon-infogain-mean"]().axes[0].lines[0].get_xdata()) == [2, 10, 20]


def test_counts_among_shares_are_shown_as_they_were_given(tmp_path, drawn):  # noqa: F811
    mw.run_study(write_study(tmp_path, 0, datasets=widths(tmp_path, 8, 30), k=["all", 1, "50%"]))
    axes = drawn["curves-1"]().axes[0]
    assert [label.get_text() for label in axes.get_xticklabels()] == ["1", "50%", "all"]


def test_the_headline_leaves_out_the_random_control(tmp_path):
    study = mw.run_study(write_study(tmp_path, scorers=["random", "infogain"]))
    real = study.ratios.query("scorer == 'infogain'").micro_f1_ratio
    assert "of 2 comparisons" in repr(study) and f"mean ratio is {real.mean():.3f}" in repr(study)
    assert "against local infogain" in (tmp_path / "out/results-micro_f1.tex").read_text()


def test_stability_and_budgets_are_those_of_compare_also_after_resuming(tmp_path):
    path = write_study(tmp_path, sets=1, k=None, budget=[1, 3], folds=3)
    mw.run_study(path)
    for file in sorted((tmp_path / "out/tasks").iterdir())[::2]:
        file.unlink()
    study = mw.run_study(path)
    common = {"folds": 3, "learner": "naive-bayes", "aggregation": "mean", "baseline": False}
    alone = mw.compare(tmp_path / "set0.arff", budget=[1, 3], **common)
    (row, _) = read_csv(tmp_path / "out/ratios-infogain-mean.csv")
    assert {s: float(row[f"{s}_stability"]) for s in ("local", "global")} == approx(alone.stability)
    assert list(study.results()["mean"]) == approx(list(alone.methods.micro_f1))


def test_a_validation_file_chooses_k_and_a_fold_file_replaces_the_folds(tmp_path):
    (tmp_path / "folds.txt").write_text("0\n1\n2\n" * 20)
    own = {"files": "set0.arff", "fold-file": "folds.txt", "validation": "set1.arff"}
    path = write_study(tmp_path, datasets=[own], k="1-4", scopes=["global"])
    curves = mw.run_study(path).curves.query("scope == 'global'")
    best = curves.loc[curves.validation_micro_f1.idxmax()]
    (row,) = read_csv(tmp_path / "out/chosen-k-micro_f1.csv")
    assert (int(row["k"]), float(row["test"])) == (best.k, approx(best.micro_f1))
    assert "the 3 folds given in folds.txt" in (tmp_path / "out/methods.tex").read_text()
    (tmp_path / "folds.txt").write_text("0\n0\n1\n1\n2\n2\n" * 10)
    assert mw.run_study(path).computed == 3 * 4 * 2
