"""Studies of code that is not ours: no stored result may outlive a change to it."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from distributed import LocalCluster
from study_samples import no_figures, tables, write_study  # noqa: F401

import mlfs_weka as mw
from mlfs_weka import _jvm
from mlfs_weka._cli import main

pytestmark = pytest.mark.usefixtures("no_figures")

MINE = """
import numpy as np
from sklearn.model_selection import KFold
from sklearn.naive_bayes import BernoulliNB

import my_settings

def score(X, y):
    return my_settings.SIGN * np.asarray(y @ X, float).ravel() ** 1

bayes = BernoulliNB(alpha=0.5)
splitter = KFold(2)
number = 3
"""
OWN = {"sets": 1, "k": [1], "scopes": ["local"], "scorers": ["infogain", "mine:score"]}

EVALUATOR = """package mine;
public class Fixed extends weka.attributeSelection.ASEvaluation
        implements weka.attributeSelection.AttributeEvaluator {
    private int best;
    public void buildEvaluator(weka.core.Instances rows) throws Exception {
        best = getClass().getClassLoader().getResourceAsStream("best.txt").read() - '0';
    }
    public double evaluateAttribute(int index) { return index == best ? 1 : 0; }
}"""
RUN_TWICE = """
import sys, mlfs_weka as mw
mw.Study._write_report = lambda *_: None
runs = [mw.run_study(sys.argv[1]) for _ in range(2)]
print(*(run.computed for run in runs), runs[0].results()["mean"][1])
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "my_settings.py").write_text("SIGN = +1\n")
    return tmp_path


def test_a_change_to_the_users_code_reuses_nothing_and_a_new_name_all(folder):
    keys = OWN | {"learners": ["mine:bayes"], "folds": "mine:splitter"}
    names = {"mine:score": "Mine", "mine:bayes": "Bayes"}
    first = mw.run_study(write_study(folder, **keys))
    renamed = mw.run_study(write_study(folder, names=names, **keys))
    assert (first.computed, renamed.computed) == (4, 0)
    assert list(renamed.results().method) == ["infogain", "Mine"]
    assert re.search(r"scikit-learn's \w+NB.* \(Bayes\)", (folder / "out/methods.tex").read_text())

    # Each edit keeps the file's size, as one that Python's own cache would miss does.
    (folder / "my_settings.py").write_text("SIGN = -1\n")
    worse = mw.run_study(folder / "study.toml")
    assert worse.computed > 0 and worse.results()["mean"][1] < first.results()["mean"][1]
    (folder / "mine.py").write_text(MINE.replace("** 1", "* -1"))
    assert mw.run_study(folder / "study.toml").results()["mean"][1] == first.results()["mean"][1]


def test_a_cluster_runs_the_users_code_without_its_files(folder, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
    keys = OWN | {"learners": ["mine:bayes"], "folds": "mine:splitter"}
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "memory_limit": 0}
    # Started first, so that the worker does not inherit a path with the study's folder on it.
    with LocalCluster(n_workers=1, threads_per_worker=1, **loopback) as cluster:
        remote = mw.run_study(write_study(folder, **keys), scheduler=cluster.scheduler_address)
    assert remote.computed == 4 and remote.failures.empty
    mw.run_study(write_study(folder, out="here", **keys))
    assert tables(folder / "out") == tables(folder / "here")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"scorers": ["mine:scor"]}, "Did you mean 'score'"),
        ({"scorers": ["mine:number"]}, "is a function"),
        ({"scorers": ["yours:score"]}, "Put yours.py in"),
        ({"scorers": ["broken:score"]}, "SyntaxError"),
        ({"scorers": [{"name": "Mine"}]}, "Display names go in"),
        ({"learners": ["mine:score"]}, "no classifier"),
        ({"names": {"mine:score": "Mine"}}, "'mine:score' is given a name"),
        ({"against": "jmi"}, "Choose from: local infogain; global infogain"),
        ({"measures": ["f1"]}, "no measure 'f1'"),
    ],
)
def test_what_cannot_be_found_is_refused_before_any_work(folder, capfd, keys, cause):
    (folder / "broken.py").write_text("def score(:")
    assert main(["run", str(write_study(folder, sets=1, **keys))]) == 2
    assert cause in capfd.readouterr().err
    assert not (folder / "out").exists()


def test_a_changed_weka_package_reuses_only_what_does_not_use_it(tmp_path):
    javac = shutil.which("javac") or pytest.skip("There is no Java compiler")
    (tmp_path / "Fixed.java").write_text(EVALUATOR)
    class_path = os.pathsep.join(_jvm._all_jars())
    subprocess.run([javac, "-cp", class_path, "-d", ".", "Fixed.java"], cwd=tmp_path, check=True)
    package = tmp_path / "home/packages/mine"
    (package / "lib").mkdir(parents=True)
    (package / "Description.props").write_text("PackageName=mine\nVersion=1.0.0\nDepends=weka\n")
    with zipfile.ZipFile(package / "mine.jar", "w") as jar:
        jar.write(tmp_path / "mine/Fixed.class", "mine/Fixed.class")
    study = write_study(tmp_path, **OWN | {"scorers": ["infogain", "mine.Fixed"]})
    environment = {
        "WEKA_HOME": str(tmp_path / "home"),
        "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1",
    }

    def run(best):
        with zipfile.ZipFile(package / "lib/helper.jar", "w") as jar:
            jar.writestr("best.txt", best)
        command = [sys.executable, "-c", RUN_TWICE, study]
        return subprocess.check_output(command, env=os.environ | environment, text=True).split()

    before, after = run("0"), run("7")
    assert (before[:2], after[:2]) == (["4", "0"], ["2", "0"])
    assert before[2] != after[2]
