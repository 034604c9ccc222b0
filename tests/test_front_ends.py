"""Python against the jar, and the jar's measures against scikit-learn's."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics

import mlfs_weka as mw
from mlfs_weka import _bridge

ROOT = Path(__file__).resolve().parent.parent
JAR = ROOT / "build/libs/mlfs-weka-cli.jar"
RUN_CLI = """
import signal, sys, mlfs_weka._bridge
# A shell starts background jobs with Ctrl-C ignored, which their children inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.exit(mlfs_weka._bridge.run_cli(sys.argv[1:]))
"""
MLFS = [sys.executable, "-c", RUN_CLI]


def jar(*arguments):
    command = ["java", "-jar", JAR, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def write_data(folder, hierarchy):
    """Write train.arff and test.arff, with numeric, binary, nominal and missing cells."""
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.normal(size=(260, 5)), columns=list("abcde"))
    X["flag"] = random.random(260) < 0.4
    X["colour"] = pd.Categorical(random.choice(["red", "green", "blue"], 260))
    noise = random.normal(0, 0.7, (4, 260))
    Y = pd.DataFrame({"fruit": X.a + X.flag + noise[0] > 0, "herb": X.b + noise[1] > 0.5})
    Y["citrus"] = Y.fruit & ((X.colour == "green") + noise[2] > 0.4)
    Y["lime"] = Y.citrus & (X.c + noise[3] > 0)
    X.loc[::9, "a"] = np.nan
    for name, rows in ("train", slice(180)), ("test", slice(180, None)):
        mw.Dataset(X[rows], Y[rows], hierarchy=hierarchy).save(folder / f"{name}.arff")
    return folder / "train.arff", folder / "test.arff"


TREE = {"citrus": ["fruit"], "lime": ["citrus"]}


@pytest.mark.parametrize(
    ("estimator", "arguments", "hierarchy"),
    [
        (mw.LocalFeatureSelectionBR(), "", None),
        (mw.LocalFeatureSelectionBR(k=3), "-k 3", None),
        (mw.LocalFeatureSelectionLCN(k="50%", learner="j48"), "-k 50% --learner j48", TREE),
        (
            mw.GlobalFeatureSelectionLCN(k=3, aggregation="max", balanced=True, negatives="all"),
            "-k 3 --scope global --aggregation max --balanced --negatives all",
            TREE,
        ),
        (mw.LocalFeatureSelectionBR(k=4, auto=True), "-k 4 --auto", None),
    ],
)
def test_python_and_the_jar_train_the_same_model(estimator, arguments, hierarchy, tmp_path):
    train, test = write_data(tmp_path, hierarchy)
    calibrated = not estimator.balanced
    expected = estimator.fit(mw.load(train)).predict_proba(mw.load(test), calibrated=calibrated)
    estimator.save(tmp_path / "python.mlfs")
    jar("train", train, "--model", tmp_path / "jar.mlfs", *arguments.split())
    theirs = mw.load_model(tmp_path / "jar.mlfs")
    assert type(theirs) is type(estimator)
    assert_array_equal(theirs.predict_proba(mw.load(test).X, calibrated=calibrated), expected)
    numbers = "--probabilities" if calibrated else "--confidences"
    printed = jar("predict", test, "--model", tmp_path / "python.mlfs", numbers)
    header, *rows = csv.reader(io.StringIO(printed))
    assert header == estimator.label_names_
    assert_allclose(np.array(rows, dtype=float), expected, rtol=1e-12)


def test_the_measures_are_scikit_learns(tmp_path, capfd):
    train, test = write_data(tmp_path, None)
    model = mw.LocalFeatureSelectionBR(k=3).fit(mw.load(train))
    truth, said, scores = mw.load(test).Y, model.predict(test), model.predict_proba(test)
    arguments = ["evaluate", str(train), "--test", str(test), "-k", "3", "--format", "json"]
    assert _bridge.run_cli(arguments) == 0
    measures = json.loads(capfd.readouterr().out)["measures"]
    expected = {
        "hamming_loss": metrics.hamming_loss(truth, said),
        "subset_accuracy": metrics.accuracy_score(truth, said),
        "example_f1": metrics.f1_score(truth, said, average="samples", zero_division=1),
        # The two differ on tied scores, of which there are none, and on rows without labels.
        "ranking_loss": metrics.label_ranking_loss(truth, scores),
        "average_precision": metrics.label_ranking_average_precision_score(
            truth[truth.any(axis=1)], scores[truth.any(axis=1)]
        ),
    }
    for average in "micro", "macro":
        found = metrics.precision_recall_fscore_support(
            truth, said, average=average, zero_division=0
        )
        names = [f"{average}_{name}" for name in ("precision", "recall", "f1")]
        expected |= dict(zip(names, found[:3], strict=True))
    assert {name: measures[name]["mean"] for name in expected} == pytest.approx(expected)


def test_a_command_keeps_results_and_errors_apart(tmp_path, capfd):
    train, _ = write_data(tmp_path, None)
    assert _bridge.run_cli(["select", str(train), "-k", "99", "--format", "csv"]) == 0
    out, err = capfd.readouterr()
    assert out.startswith("label,rank,feature,score")
    assert "99" in err
    assert _bridge.run_cli(["select", str(train), "-k", "0"]) == 2
    out, err = capfd.readouterr()
    assert (out, err.count("\n")) == ("", 1)


def test_a_closed_pipe_ends_a_command_quietly(tmp_path):
    train, _ = write_data(tmp_path, None)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*MLFS, "info", train], stdout=writer, stderr=subprocess.PIPE, timeout=120
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_ctrl_c_stops_a_command_and_leaves_no_file(tmp_path):
    train, _ = write_data(tmp_path, None)
    before = set(tmp_path.iterdir())
    endless = "weka.classifiers.functions.MultilayerPerceptron -N 2000000000"
    command = ["train", train, "--model", tmp_path / "m.mlfs", "-k", "99", "--learner", endless]
    with subprocess.Popen([*MLFS, *command], stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "99" in process.stderr.readline()
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()
    assert set(tmp_path.iterdir()) == before


def test_the_example_script_runs(tmp_path):
    done = subprocess.run(
        [sys.executable, ROOT / "examples/experiment.py"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "local" in done.stdout
    assert not mw.load_model(tmp_path / "tagger.mlfs").selected_features_.empty
