import json
import pickle
import shutil
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from study_samples import (  # noqa: F401
    no_figures,
    read_csv,
    tables,
    task_files,
    write_arff,
    write_study,
)

import mlfs_weka as mw
from mlfs_weka import _bridge
from mlfs_weka._cli import main
from mlfs_weka._study.plan.plan import dataset_name

pytestmark = pytest.mark.usefixtures("no_figures")

# Two datasets and two folds, with two k for each of local, global, and D1 and D2.
TASKS = 2 * 2 * 2 * 3
STORED = Path(__file__).parent / "stored-results"


def test_a_studys_ratios_are_those_of_compare(tmp_path):
    axes = {"learners": ["naive-bayes", "j48"], "aggregations": ["mean", "max"]}
    study = mw.run_study(write_study(tmp_path, sets=1, scorer="chi2", seed=4, **axes))
    assert (tmp_path / "out/ratios.csv").read_text().splitlines()[0] == (
        "dataset,kind,aggregation,learner,d1,d2,micro_f1_ratio,macro_f1_harmonic_ratio,scorer"
    )
    assert len(study.ratios) == 4 and study.failures.empty
    for row in study.ratios.itertuples():
        chosen = {"learner": row.learner, "aggregation": row.aggregation, "scorer": "chi2"}
        alone = mw.compare(tmp_path / "set0.arff", k=[1, 3], folds=2, seed=4, **chosen)
        assert (row.d1, row.d2) == (alone.d1, alone.d2)
        assert row.micro_f1_ratio == alone.ratios["micro_f1"]
        assert row.macro_f1_harmonic_ratio == alone.ratios["macro_f1_harmonic"]


def test_the_reports_statistics_follow_from_its_curves(tmp_path):
    study = mw.run_study(write_study(tmp_path, sets=7, k=[1, 2], learners=["naive-bayes", "ibk"]))
    out, curves = tmp_path / "out", study.curves
    wide = curves.pivot(index=["learner", "share", "dataset"], columns="scope", values="micro_f1")
    tests = pd.read_csv(out / "wilcoxon.csv").query("measure == 'micro_f1'")
    assert len(tests) == 4
    for test in tests.itertuples():
        pairs = wide.loc[test.learner, test.share]
        assert test.p == approx(stats.wilcoxon(pairs["local"], pairs["global"]).pvalue)
    assert tests.p_holm.min() == approx(4 * tests.p.min())

    points = wide.reset_index().merge(curves.query("scope == 'global'"), on=wide.index.names)
    overall = read_csv(out / "correlations-infogain-mean.csv")[-1]
    expected = points.d1.corr(points["local"] / points["global"])
    assert float(overall["d1_micro_f1"]) == approx(expected)

    areas = wide[["local", "global"]].groupby(["dataset", "learner"]).mean().unstack()
    ranks = areas.round(12).rank(axis=1, ascending=False).mean()
    for row in read_csv(out / "ranks-micro_f1.csv"):
        learner, scope = row["method"].replace(",", "").split()[:2]
        assert float(row["rank"]) == approx(ranks[scope, learner])

    average = read_csv(out / "ratios-infogain-mean.csv")[-1]
    expected = study.ratios.query("learner == 'ibk'").micro_f1_ratio.mean()
    assert float(average["ibk_micro_f1_ratio"]) == approx(expected)
    assert "only 7 datasets" in study.report.read_text()


def test_axes_span_no_needless_settings(tmp_path):
    path = write_study(
        tmp_path,
        sets=1,
        k=2,
        methods=["default", "chain", "mlknn"],
        learners=["ibk"],
        scorers=["bns", "random"],
        aggregations=["mean", "round-robin"],
        order="frequency",
        binarize=True,
        baseline=True,
    )
    assert main(["run", str(path)]) == 0
    on_global = ["global bns mean", "global bns round-robin", "global random mean", "all features"]
    on_local = ["local bns", "local random", "all features"]
    measured = {row["method"] for row in read_csv(tmp_path / "out/results-micro_f1.csv")}
    ranked = {row["method"] for row in read_csv(tmp_path / "out/ranks-micro_f1.csv")}
    assert ranked == {method for method in measured if "random" not in method}
    assert measured == {
        *(f"ibk, {selection}" for selection in on_local + on_global),
        *(f"ibk (chain), {selection}" for selection in on_local),
        *(f"mlknn, {selection}" for selection in on_global),
    }
    assert len(read_csv(tmp_path / "out/adaptations.csv")) == 3


def test_a_dataset_overrides_the_study_and_paths_follow_the_file(tmp_path, monkeypatch):
    monkeypatch.setenv("SAMPLES", str(tmp_path))
    own = {"name": "both", "files": ["set0.arff", "$SAMPLES/set1.arff"], "learners": ["j48"]}
    held_out = {"files": "set1.arff", "test": "set0.arff", "k": "1,2"}
    study = mw.run_study(write_study(tmp_path, folds=None, datasets=[own, held_out]))
    models = study.curves.query("scope == 'local'")
    assert models[["dataset", "learner", "k", "train_rows"]].to_numpy().tolist() == [
        ["both", "j48", 1, 96],
        ["both", "j48", 3, 96],
        ["set1", "naive-bayes", 1, 60],
        ["set1", "naive-bayes", 2, 60],
    ]


def test_a_file_of_labels_is_found_beside_the_study(tmp_path):
    (tmp_path / "tree.txt").write_text("a b\na c\n")
    study = mw.run_study(write_study(tmp_path, sets=1, labels="tree.txt", add_ancestors=True))
    assert list(study.ratios.kind) == ["hierarchical"]


def test_a_dataset_is_named_after_its_files():
    assert dataset_name(["data/Arts1.arff.gz"]) == "Arts1"
    assert dataset_name(["birds-train.arff", "birds-test.arff"]) == "birds"
    assert dataset_name(["pheno_FUN.train.arff", "pheno_FUN.valid.arff"]) == "pheno_FUN"
    assert dataset_name(["january.csv", "june.csv"]) == "january"


def test_each_fold_is_opened_once_and_threads_change_nothing(tmp_path, monkeypatch):
    opened, fold = Counter(), _bridge.Experiment.fold

    def counted(experiment, index, ks):
        opened[index] += 1
        return fold(experiment, index, ks)

    monkeypatch.setattr(_bridge.Experiment, "fold", counted)
    for threads in (1, 5):
        path = write_study(tmp_path / str(threads), learners=["j48", "ibk"])
        mw.run_study(path, threads=threads)
    assert opened == {0: 4, 1: 4}
    assert tables(tmp_path / "1/out") == tables(tmp_path / "5/out")


def test_a_rerun_does_only_what_is_missing(tmp_path, monkeypatch):
    assert mw.run_study(write_study(tmp_path / "a")).computed == TASKS
    assert mw.run_study(write_study(tmp_path / "a", k=[1, 2, 3])).computed == TASKS / 2
    more = write_study(tmp_path / "a", aggregations=["mean", "max"])
    assert mw.run_study(more).computed == TASKS * 2 / 3

    # A moved folder, another thread count and a spelled-out default are no change.
    (tmp_path / "a").rename(tmp_path / "b")
    monkeypatch.delattr(_bridge.Experiment, "fold")
    assert mw.run_study(write_study(tmp_path / "b", seed=1, threads=1)).computed == 0
    assert not list((tmp_path / "b/out").glob("*-max.*"))


@pytest.mark.parametrize(
    "damage",
    [lambda text: text[:90], lambda _: "", lambda _: "[]", lambda t: t.replace("0.", "0.1", 1)],
    ids=["truncated", "empty", "foreign", "altered"],
)
def test_a_damaged_result_is_recomputed(tmp_path, damage):
    path = write_study(tmp_path)
    mw.run_study(path)
    before = tables(tmp_path / "out")
    victim = next(file for file in task_files(tmp_path / "out") if "micro_f1" in file.read_text())
    victim.write_text(damage(victim.read_text()))
    assert mw.run_study(path).computed == 1
    assert tables(tmp_path / "out") == before


def test_changed_data_options_or_versions_reuse_nothing(tmp_path, monkeypatch):
    def labels(*names):
        inner = "".join(f'<label name="{name}"/>' for name in names)
        (tmp_path / "set0.xml").write_text(f"<labels>{inner}</labels>")

    path = write_study(tmp_path)
    mw.run_study(path)
    write_arff(tmp_path / "set1.arff", seed=9)
    assert mw.run_study(path).computed == TASKS / 2
    for names in ("ab", "ac"):
        labels(*names)
        assert mw.run_study(path).computed == TASKS / 2
    for change in ({"seed": 2}, {"folds": 2, "stratified": True}, {"ignore": "f8"}):
        assert mw.run_study(write_study(tmp_path, **change)).computed == TASKS
    for seed in (5, 6):
        write_arff(tmp_path / "test.arff", seed)
        path = write_study(tmp_path, folds=None, test="test.arff")
        assert mw.run_study(path).computed == TASKS / 2
    newer = _bridge.versions() | {"weka": "9"}
    monkeypatch.setattr(_bridge, "versions", lambda: newer)
    assert mw.run_study(path).computed == TASKS / 2


def test_data_that_changes_during_a_run_is_not_stored_as_the_old(tmp_path, monkeypatch):
    path, fold = write_study(tmp_path), _bridge.Experiment.fold

    def meddling(*arguments):
        write_arff(tmp_path / "set1.arff", seed=9)
        return fold(*arguments)

    monkeypatch.setattr(_bridge.Experiment, "fold", meddling)
    with pytest.warns(mw.NoticeWarning, match="12 tasks failed"):
        study = mw.run_study(path, threads=1)
    assert set(study.failures.dataset) == {"set1"}
    assert study.failures.error.str.contains("differs from when the study started").all()


def test_a_failed_task_is_named_stops_no_other_and_is_tried_again(tmp_path, capfd):
    # This learner finds out only while it fits that it cannot take negative numbers.
    picky = "weka.classifiers.bayes.NaiveBayesMultinomial"
    path = write_study(tmp_path, learners=["j48", picky], k=["all"])
    write_arff(tmp_path / "set1.arff", low=-5)
    assert main(["run", str(path), "--quiet"]) == 1
    assert f"failed: set1, {picky}" in capfd.readouterr().err
    assert len(read_csv(tmp_path / "out/ratios.csv")) == 3
    assert {row["dataset"] for row in read_csv(tmp_path / "out/failures.csv")} == {"set1"}
    assert main(["report", str(tmp_path / "out")]) == 0
    assert "4 tasks failed" in (tmp_path / "out/report.html").read_text()

    capfd.readouterr()
    assert main(["run", str(path), "--format", "json"]) == 1
    assert json.loads(capfd.readouterr().out)["computed"] == 4
    write_arff(tmp_path / "set1.arff", 1)
    assert main(["run", str(path)]) == 0
    assert not (tmp_path / "out/failures.csv").exists()


def test_report_needs_only_the_folder_and_shows_an_unfinished_study(tmp_path, capfd):
    mw.run_study(write_study(tmp_path / "a"))
    out = Path(shutil.move(tmp_path / "a/out", tmp_path / "moved"))
    shutil.rmtree(tmp_path / "a")
    before = tables(out)
    (out / "ratios.csv").unlink()
    assert main(["report", str(out)]) == 0
    assert tables(out) == before
    shutil.rmtree(out / "tasks")
    assert main(["report", str(out)]) == 0
    assert f"{TASKS} tasks not run yet" in capfd.readouterr().err


@pytest.mark.parametrize("kind", ["study", "comparison"])
@pytest.mark.parametrize("version", ["format-1", "format-2", "format-3"])
def test_stored_results_still_give_their_tables(tmp_path, version, kind):
    """Never remake these fixtures: they stand for the folders on users' disks."""
    out = shutil.copytree(STORED / version / kind, tmp_path / "out")
    (expected,) = out.glob("*.csv")
    titles = {"Macro F": "Harmonic macro F", "Mean of the labels' F": "Macro F"}
    before = pd.read_csv(expected).replace({"measure": titles})
    expected.unlink()
    assert main(["report", str(out)]) == 0
    pd.testing.assert_frame_equal(pd.read_csv(expected), before, check_like=True)


def test_released_pickles_still_open():
    comparison = pickle.loads((STORED / "format-1/comparison.pickle").read_bytes())
    assert comparison.ratios["micro_f1"] == approx(1.1721133217195232)
    assert list(comparison.labels.gain) == approx([0.224561, 0.057778, 0], abs=1e-6)
    assert "0.755 local against 0.644 global" in comparison.to_html()
    study = pickle.loads((STORED / "format-1/study.pickle").read_bytes())
    assert list(study.ratios.micro_f1_ratio) == approx([1.1721133217195232, 1.2754007147984185])
    assert "the mean ratio is 1.224" in repr(study) and len(study.results("hamming_loss")) == 4


def test_pickles_of_format_2_open_whole():
    comparison = pickle.loads((STORED / "format-2/comparison.pickle").read_bytes())
    assert list(comparison.methods.method) == [
        "local infogain",
        "global infogain",
        "global scls",
        "budget",
    ]
    assert list(comparison.aggregations.aggregation) == ["mean", "max"]
    assert list(comparison.labels.gain) == approx([0.224561, 0.057778, 0], abs=1e-6)
    assert "(95% interval -1.001 to +1.223)" in comparison.verdict
    assert "share a budget of 1 and 3 features" in comparison.to_html()
    study = pickle.loads((STORED / "format-2/study.pickle").read_bytes())
    assert list(study.ratios.micro_f1_ratio) == approx([1.1721133217195232, 1.2754007147984185])
    assert len(study.results()) == 6 and "feature selection: study<" in study.to_html()


def test_a_study_of_one_set_has_the_report_of_a_comparison(tmp_path):
    study = mw.run_study(write_study(tmp_path, sets=1, scorers=["infogain", "scls"]))
    alone = mw.compare(
        tmp_path / "set0.arff",
        k=[1, 3],
        folds=2,
        learner="naive-bayes",
        scorer="infogain,scls",
        aggregation="mean",
        baseline=False,
        out=tmp_path / "alone",
    )
    assert alone.verdict in repr(study) and alone.results().equals(study.results())
    for name in ("summary", "scorers", "labels", "features", "chosen-features", "ratios"):
        assert read_csv(tmp_path / f"out/{name}.csv") == read_csv(tmp_path / f"alone/{name}.csv")


def test_a_study_writes_the_features_that_each_method_chose(tmp_path):
    (tmp_path / "folds.txt").write_text("0\n1\n" * 30)
    keys = {"folds": None, "fold-file": "folds.txt", "learners": ["j48", "ibk"]}
    mw.run_study(write_study(tmp_path, scorers=["jmi", "scls"], **keys))
    chosen = pd.read_csv(tmp_path / "out/chosen-features.csv", keep_default_na=False)
    assert set(chosen.learner) == {"j48"} and set(chosen.k) == {3}
    data = mw.load(tmp_path / "set1.arff")
    for scorer, scope, labels in (("jmi", "local", "abc"), ("scls", "global", [""])):
        own = chosen.query("dataset == 'set1' and fold == 1")
        own = own[(own.scorer == scorer) & (own.scope == scope)]
        scores = mw.score_features(data.X[1::2], data.Y[1::2], scorer)
        for label, row in zip(labels, scores, strict=False):
            expected = [f"f{column}" for column in (-row).argsort()[:3]]
            assert list(own[own.label == label].feature) == expected


def test_tasks_of_format_1_are_kept_but_never_mixed_with_new_ones(tmp_path):
    out = shutil.copytree(STORED / "format-1/study", tmp_path / "out")
    index, old = (out / "results.json").read_bytes(), set(task_files(out))
    with pytest.warns(mw.NoticeWarning, match="earlier mlfs-weka"):
        assert mw.run_study(write_study(tmp_path)).computed == TASKS
    assert (out / "results-format-1.json").read_bytes() == index and old < set(task_files(out))


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"format": 4}', "Upgrade"), ('{"format": 1, "ki', "damaged"), ('{"format": 1}', "damaged")],
)
def test_an_unreadable_index_is_refused(tmp_path, capfd, text, cause):
    (tmp_path / "results.json").write_text(text)
    assert main(["report", str(tmp_path)]) == 2
    assert cause in capfd.readouterr().err


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"lerners": ["j48"]}, "Did you mean 'learners'"),
        ({"datasets": [{"files": "set0.arff", "sampel": 9}]}, "Did you mean 'sample'"),
        ({"datasets": [{"files": "set0.arff", "out": "x"}]}, "Move it to the top"),
        ({"datasets": [{"name": "x"}]}, "dataset 1: Give a path"),
        ({"datasets": ["set0.arff", "absent.arff"]}, "absent.arff"),
        ({"datasets": ["set0.arff", "set0.arff"]}, "2 datasets are called 'set0'"),
        ({"datasets": ["$NO_SUCH_PLACE/a.arff"]}, "NO_SUCH_PLACE. Set it"),
        ({"datasets": []}, "List the datasets"),
        ({"datasets": ["out/datasets.csv"]}, "could replace it"),
        ({"out": None}, "Name the output folder"),
        ({"out": "set0.arff"}, "Choose another output folder"),
        ({"learners": ["j48", "j84"]}, "'j84' is not valid"),
        ({"learners": []}, "'learners' is empty"),
        ({"learner": "j48"}, "not both"),
        ({"k": [5, 0.1]}, "'0.1' is not valid for -k"),
        ({"folds": [2, 3]}, "one value"),
        ({"folds": {"n": 2}}, "is a table"),
        ({"folds": 100}, "fewer folds"),
        ({"scopes": ["both"]}, "Choose from local, global"),
        ({"baseline": "yes"}, "true or false"),
        ({"threads": 0}, "--threads"),
        ({"= 1\nx": 1}, "not valid TOML"),
    ],
)
def test_the_whole_file_is_checked_before_any_work(tmp_path, capfd, keys, cause):
    assert main(["run", str(write_study(tmp_path, **keys))]) == 2
    out, err = capfd.readouterr()
    assert out == "" and err.count("\n") == 1 and cause in err
    assert not (tmp_path / "out").exists()


def test_shared_options_give_way_where_they_cannot_apply(tmp_path):
    datasets = [{"files": "set0.arff", "test": "set1.arff"}, "set1.arff"]
    study = write_study(
        tmp_path,
        datasets=datasets,
        methods=["default", "mlknn"],
        balanced=True,
        learners=["logistic"],
    )
    assert mw.run_study(study).failures.empty
    folds = pd.read_csv(tmp_path / "out/folds.csv")
    assert folds.groupby("dataset").fold.nunique().to_dict() == {"set0": 1, "set1": 2}
