import json
import os
import pickle
import shlex
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn.metrics import f1_score
from study_samples import AWKWARD_NAMES, no_figures, read_csv, write_arff  # noqa: F401

import mlfs_weka as mw
from mlfs_weka._cli import main

pytestmark = pytest.mark.usefixtures("no_figures")

OPTIONS = ["--learner", "naive-bayes", "--folds", "4", "--seed", "3"]


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return str(write_arff(tmp_path / "sample.arff", rows=200))


def as_json(capfd, *words):
    assert main([*words, "--format", "json"]) == 0
    return json.loads(capfd.readouterr().out)


@pytest.mark.parametrize(
    "options",
    [
        OPTIONS,
        ["--learner", "libsvm", "--scorer", "chi2", "--aggregation", "max", "--folds", "2"],
        ["--stratified", "--repeats", "2", "--folds", "3"],
        ["--groups", "f9", "--folds", "3"],
    ],
)
def test_every_point_is_what_evaluate_measures(data, capfd, options):
    found = as_json(capfd, "compare", data, "-k", "30%,1", *options)
    assert [(point["scope"], point["k"]) for point in found["curves"]] == [
        (scope, k) for scope in ("local", "global") for k in (1, 3)
    ]
    for point in [*found["curves"], found["baseline"] | {"scope": "local"}]:
        where = ["-k", str(point["k"]), "--scope", point["scope"]]
        where += [] if "--learner" in options else ["--learner", "logistic"]
        for name, alone in as_json(capfd, "evaluate", data, *where, *options)["measures"].items():
            assert point[name] == approx(alone["mean"], abs=1e-12)


def test_ratios_and_the_interval_follow_from_the_folds(data, capfd, tmp_path):
    by_fold = "--empty-labels", "one"
    found = as_json(capfd, "compare", data, "-k", "1,2,4", *by_fold, "--out", "out", *OPTIONS)
    folds = pd.read_csv(tmp_path / "out/folds.csv").query("scope != 'all'")

    def areas(scope, measure):
        grid = folds[folds.scope == scope].pivot(index="fold", columns="share", values=measure)
        return np.trapezoid(grid, [0.1, 0.2, 0.4]) / 0.3

    for measure, ratio in found["ratios"].items():
        assert ratio == approx(areas("local", measure).mean() / areas("global", measure).mean())
    assert [found["d1"], found["d2"]] == approx([areas("local", d).mean() for d in ("d1", "d2")])
    gaps = areas("local", "micro_f1") - areas("global", "micro_f1")
    low, high = stats.t.interval(0.95, 3, gaps.mean(), gaps.std(ddof=1) * np.sqrt(1 / 4 + 1 / 3))
    assert low > 0
    assert found["verdict"].startswith("Local selection wins")
    assert f"{low:+.3f} to {high:+.3f}" in found["verdict"]


def test_equal_scopes_are_not_told_apart(data):
    result = mw.compare(data, k="all", baseline=False)
    assert result.verdict.startswith("The folds do not tell")
    assert result.ratios == {"micro_f1": 1, "macro_f1": 1, "macro_f1_harmonic": 1}
    assert (result.d1, result.d2, result.baseline) == (1, 1, None)


def test_the_smallest_good_k(data, tmp_path):
    curves = mw.compare(data, k=range(1, 7), learner="naive-bayes", out="out").curves
    for row in read_csv(tmp_path / "out/smallest-k.csv"):
        own = curves[curves.scope == row["scope"]]
        good = own[own.micro_f1 >= 0.99 * own.micro_f1.max()].iloc[0]
        assert (int(row["k"]), float(row["distinct_features"])) == (good.k, good.distinct_features)
    # One feature decides each of the three labels.
    assert [row["k"] for row in read_csv(tmp_path / "out/smallest-k.csv")] == ["1", "3"]


def test_a_test_file_gives_no_interval_and_each_labels_f(data, tmp_path):
    test = write_arff(tmp_path / "test.arff", seed=5)
    result = mw.compare(mw.load(data), k=1, test="test.arff")
    assert "one split gives no interval" in result.verdict
    for scope in ("local", "global"):
        arguments = ["-k", "1", "--scope", scope, "--test", str(test)]
        arguments += ["--predictions", str(tmp_path / "p.csv")]
        assert main(["evaluate", data, "--learner", "logistic", *arguments]) == 0
        expected = f1_score(mw.load(test).Y, pd.read_csv("p.csv"), average=None, zero_division=0)
        assert list(result.labels[f"{scope}_f1"]) == approx(expected)
    assert list(result.labels.positives) == list(mw.load(test).Y.sum(axis=0))


def test_the_reports_command_repeats_it_and_report_rewrites_it(data, capfd, tmp_path):
    first = as_json(capfd, "compare", data, "-k", "1", "-k", "2", "--no-baseline", *OPTIONS)
    out = tmp_path / "sample-report"
    written = {path: path.read_bytes() for path in out.iterdir()}
    (out / "report.html").unlink()
    assert as_json(capfd, "report", str(out)) == first
    assert {path: path.read_bytes() for path in out.iterdir()} == written

    command = json.loads((out / "results.json").read_text())["about"]["command"]
    again = as_json(capfd, *shlex.split(command)[1:])
    assert (again["verdict"], again["baseline"]) == (first["verdict"], None)


def test_awkward_names_stay_text_in_the_tables(tmp_path):
    features = [f"{name} " * 2 + "f" for name in AWKWARD_NAMES] + ["last"]
    path = write_arff(tmp_path / "$x$.arff", labels=AWKWARD_NAMES, features=features)
    mw.compare(path, k=1, folds=2, out=tmp_path)
    labels = [row["label"] for row in read_csv(tmp_path / "labels.csv")]
    assert labels == ["<b>", "'=1+1", "a_b%", "$x$"]
    assert r"a\_b\% & 1 & a\_b\% a\_b\% f" in (tmp_path / "features.tex").read_text()
    assert r"on \$x\$ (60 rows" in (tmp_path / "methods.tex").read_text()
    assert "<b>" not in (tmp_path / "report.html").read_text()


def test_a_hierarchy_is_shown_as_a_tree_and_constant_labels_are_named_once():
    X = np.random.default_rng(0).integers(0, 2, (80, 4))
    Y = np.c_[X[:, 0] & X[:, 1], X[:, 2], X[:, 0], np.zeros(80)]
    names = ["citrus", "nut", "fruit", "never"]
    data = mw.Dataset(X, Y, label_names=names, hierarchy={"citrus": ["fruit"]})
    with pytest.warns(mw.NoticeWarning) as notices:
        result = mw.compare(data, k=[1, 2], folds=2)
    assert ["never" in str(notice.message) for notice in notices] == [True]
    assert result.curves.hierarchical_f1.notna().all()
    nodes = result.to_html().split('style="--depth: ')[1:]
    assert [node.split("<")[0] for node in nodes] == ['0">nut', '0">fruit', '1">citrus', '0">never']
    assert ">x1</span>" in nodes[2] and "constant" in nodes[3]


def test_auto_shows_what_each_label_chose(data, tmp_path):
    learners = ["logistic", "naive-bayes"]
    mw.compare(data, k=[2, 4], auto=True, learner=learners, folds=2, baseline=False, out="out")
    rows = read_csv(tmp_path / "out/choices.csv")
    assert [row["label"] for row in rows] == ["a", "b", "c"]
    assert all(row["learner"] in learners and 1 <= int(row["k"]) <= 4 for row in rows)
    assert "What each label chose" in (tmp_path / "out/report.html").read_text()


def test_python_gives_a_figure_a_page_and_frames(data, tmp_path):
    result = pickle.loads(pickle.dumps(mw.compare(mw.load(data), k=[1, "50%"], threads=1)))
    drawn = result.plot().axes[0].lines
    for line, scope in zip(drawn, ("local", "global"), strict=False):
        own = result.curves[result.curves.scope == scope]
        assert line.get_xydata() == approx(own[["share", "micro_f1"]].to_numpy())
    assert drawn[2].get_ydata()[0] == result.baseline["micro_f1"]
    assert result.to_html(tmp_path / "page.html") == (tmp_path / "page.html").read_text()
    assert len(result.folds) == 5 * (2 + 2 + 1)
    assert list(result.curves.micro_f1) == list(mw.compare(data, k="1,50%").curves.micro_f1)


def test_python_refuses_what_cannot_apply(data):
    with pytest.raises(mw.InputError, match="Give it to load"):
        mw.compare(mw.load(data), sample=10)
    with pytest.raises(mw.InputError, match="both scopes"):
        mw.compare(data, scope="local")
    with pytest.raises(mw.InputError, match=r"Dataset\(X, Y\)"):
        mw.compare(np.zeros((3, 3)))
    with pytest.raises(mw.InputError, match="k is empty"):
        mw.compare(data, k=[])


def test_without_data_it_says_so_and_keeps_stdout_for_results(data, capfd, tmp_path):
    words = ["compare", "-k", "5%", "--folds", "2", "--no-baseline", "--format", "csv"]
    assert main(words) == 0
    out, err = capfd.readouterr()
    assert [line.split(",")[0] for line in out.splitlines()] == ["scope", "local", "global"]
    assert "built-in generated dataset" in err and "\r" not in err
    features = read_csv(tmp_path / "generated-news-report/features.csv")
    assert {"match", "goal"} <= {row["feature"] for row in features if row["label"] == "sport"}
    assert main([*words, "--quiet"]) == 0
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["absent.arff"], "absent.arff"),
        (["broken.arff"], "broken.arff"),
        (["unlabelled.arff"], "--labels"),
        (["sample.arff", "-k", "5%,0"], "'0' is not valid for -k"),
        (["sample.arff", "-k", "5%,"], "-k"),
        (["sample.arff", "--learner", "j84"], "j48"),
        (["sample.arff", "--lerner", "j48"], "Did you mean '--learner'"),
        (["sample.arff", "--learner", "libsvm", "--balanced"], "weights"),
        (["sample.arff", "--folds", "2", "--folds", "3"], "Give it once"),
        (["sample.arff", "--folds", "500"], "fewer folds"),
        (["sample.arff", "--test", "absent.arff"], "absent.arff"),
        (["sample.arff", "--method", "chain"], "only one scope"),
        (["features.csv", "--out", "."], "could replace it"),
        (["sample.arff", "--format", "xml"], "json"),
        (["sample.arff", "--out", "sample.arff/report"], "Choose another output folder"),
    ],
)
def test_bad_input_exits_2_with_one_message_and_writes_nothing(data, capfd, tmp_path, words, cause):
    text = (tmp_path / "sample.arff").read_text()
    (tmp_path / "broken.arff").write_text(text + "1,0\n")
    (tmp_path / "unlabelled.arff").write_text(text.replace(": -C 3", ""))
    before = set(tmp_path.iterdir())
    assert main(["compare", *words]) == 2
    out, err = capfd.readouterr()
    assert out == "" and err.startswith("error: ") and err.count("\n") == 1
    assert cause in err
    assert set(tmp_path.iterdir()) == before


def test_a_users_files_in_the_folder_are_kept(data, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    out = tmp_path / "mine"
    out.mkdir()
    (out / "summary.csv").write_text("my own")
    for _ in range(2):
        mw.compare(data, k=1, folds=2, out="~/mine")
    assert [path.read_text() for path in out.glob("summary.csv.*")] == ["my own"]

    (out / "results.json").write_text('{"kind": "study"}')
    with pytest.raises(mw.InputError, match="other than a comparison"):
        mw.compare(data, k=1, folds=2, out=out)
    assert (out / "results.json").read_text() == '{"kind": "study"}'


@pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")
@pytest.mark.parametrize(
    ("features", "first", "last"),
    [(2000, [100, 200], 800), (2001, [5, 10], 640), (13000, [5, 10], 1280)],
)
def test_the_default_grid_of_wide_data_doubles_from_a_few_features(features, first, last, tmp_path):
    X = np.random.default_rng(0).random((20, features)) < 0.1
    quick = {"folds": 2, "aggregation": "mean", "baseline": False, "learner": "naive-bayes"}
    result = mw.compare(mw.Dataset(X * 1, np.arange(40).reshape(20, 2) % 3 // 2), **quick)
    local = result.curves.query("scope == 'local'")
    assert (list(local.k[:2]), local.k.max()) == (first, last)
    if features > 2000:
        assert result.methods.micro_f1[0] == approx(local.micro_f1.mean())
        assert result.plot().axes[0].get_xscale() == "log"
        assert f"k=&#39;5-{last}:x2&#39;" in result.to_html()


NOTEBOOK = """
import sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
shell.enable_gui = lambda gui=None: None
shown = []
shell.display_pub.publish = lambda data, *_, **__: shown.append("image/png" in data)
shell.displayhook.write_format_data = shell.display_pub.publish
shell.displayhook.write_output_prompt = lambda: None
shell.run_cell(f"import pickle; result = pickle.load(open({sys.argv[1]!r}, 'rb'))")
later = "from matplotlib import pyplot; _ = pyplot.plot([1])"
for cell in ["result.plot()", later, "figure = result.plot()"]:
    shown.clear()
    shell.run_cell(cell).raise_error()
    print(sum(shown))
"""


def test_a_notebook_shows_a_plot_once_and_later_ones_too(data, tmp_path):
    (tmp_path / "r").write_bytes(pickle.dumps(mw.compare(data, k=1, folds=2, aggregation="mean")))
    inline = {
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "IPYTHONDIR": str(tmp_path),
    }
    command = [sys.executable, "-c", NOTEBOOK, "r"]
    assert subprocess.check_output(command, env=os.environ | inline).split() == [b"1"] * 3
