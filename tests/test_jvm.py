"""The JVM's life, each case in a process of its own."""

import os
import pickle
import shutil
import subprocess
import sys
import textwrap
import zipfile

import numpy as np
import pytest

import mlfs_weka as mw
from mlfs_weka import _jvm

PRELUDE = """
import numpy as np
import mlfs_weka as mw
X = np.random.default_rng(0).integers(0, 2, (40, 6))
Y = X[:, :2]
"""
# Minutes of work in a learner that never looks at its interrupt flag.
SLOW_LEARNER = "weka.classifiers.functions.MultilayerPerceptron -N 2000000000"


def python(code, prelude=PRELUDE, **env):
    done = subprocess.run(
        [sys.executable, "-c", prelude + textwrap.dedent(code)],
        env={**os.environ, **env},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    return done


def test_importing_starts_nothing_and_loads_nothing_heavy():
    code = """
        import sys, mlfs_weka
        assert not {"jpype", "numpy", "logging", "subprocess"} & set(sys.modules)
        import jpype, mlfs_weka._bridge
        assert not jpype.isJVMStarted()
        print(sorted({"sklearn", "pandas", "matplotlib", "scipy"} & set(sys.modules)))
    """
    assert python(code, prelude="").stdout == "[]\n"


def test_nobody_notices_the_start_and_ctrl_c_leaves_it_usable(tmp_path):
    done = python(
        f"""
        import logging, os, signal, threading, time
        from concurrent.futures import ThreadPoolExecutor
        terms = []
        signal.signal(signal.SIGTERM, lambda *_: terms.append(1))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        score = mw.score_features
        list(ThreadPoolExecutor(3).map(lambda _: score(X, Y), range(3)))
        assert not logging.root.handlers

        from weka.core import jvm
        assert jvm.started

        slow = mw.LocalFeatureSelectionBR(k=2, learner="{SLOW_LEARNER}", n_jobs=1)
        threading.Timer(2, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            slow.fit(X, Y[:, :1])
        except KeyboardInterrupt:
            assert not hasattr(slow, "classes_")
        else:
            raise AssertionError("the fit was not stopped")
        for learner in ("j48", "libsvm", "weka.classifiers.functions.LibSVM -C 2"):
            assert mw.LocalFeatureSelectionBR(k=1, learner=learner).fit(X, Y).score(X, Y) == 1

        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(0.1)
        assert terms == [1]
        """,
        WEKA_HOME=str(tmp_path / "weka"),
    )
    assert (done.stdout, done.stderr) == ("", "")


@pytest.mark.parametrize("class_path", ["mw.class_path()", "None"])
def test_lives_beside_the_users_jvm_until_they_stop_it(class_path):
    done = python(
        f"""
        import logging
        from weka.core import jvm
        jvm.start(class_path={class_path}, logging_level=logging.ERROR)
        model = mw.LocalFeatureSelectionBR(k=1, learner="j48")
        assert (model.fit(X, Y).predict(X) == Y).all()
        try:
            print(mw.LocalFeatureSelectionBR(k=1, learner="libsvm").fit(X, Y).score(X, Y))
        except mw.InputError as error:
            print(error)
        jvm.stop()
        try:
            model.predict(X)
        except mw.JavaError as error:
            print(error)
        """
    )
    libsvm, stopped = done.stdout.splitlines()
    assert libsvm == "1.0" or (class_path == "None" and "mlfs_weka.class_path()" in libsvm)
    assert "Restart Python" in stopped


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
def test_a_forked_child_is_told_what_to_do_and_ends():
    done = python(
        """
        import gc, multiprocessing, os, sys
        model = mw.LocalFeatureSelectionBR(k=1).fit(X, Y)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            try:
                pool.map(model.predict, [X])
            except mw.JavaError as error:
                print(error, flush=True)
        if os.fork() == 0:
            ballast = [np.ones(10**7) for _ in range(4)]
            gc.collect()
            sys.exit(7)
        print(os.waitstatus_to_exitcode(os.wait()[1]), model.score(X, Y))
        """
    )
    refusal, ending = done.stdout.splitlines()
    assert "get_context('spawn')" in refusal
    assert ending == "7 1.0"


def test_a_full_heap_says_how_to_raise_it_and_recovers():
    done = python(
        """
        hoard = []
        for fill in (
            lambda: mw.score_features(np.full((3000, 3000), 2, np.int8), np.eye(3000, 2)),
            lambda: mw.score_features(np.eye(2, 30_000), np.eye(2, 1).repeat(1000, axis=1)),
            lambda: hoard.extend(mw.Dataset(2 + np.eye(300), np.eye(300)) for _ in range(99)),
        ):
            try:
                fill()
            except MemoryError as error:
                print(error)
        hoard.clear()
        print(mw.score_features(X, Y).shape)
        """,
        MLFS_HEAP="64m",
    )
    assert done.stdout.count("MLFS_HEAP=1g") == 3
    assert "Python" not in done.stdout, "The command line shows the same message."
    assert done.stdout.endswith("(2, 6)\n")


@pytest.mark.skipif(sys.platform != "linux", reason="the peak memory is read from /proc")
def test_wide_sparse_data_is_never_made_dense():
    done = python(
        """
        import re, scipy.sparse as sp
        random = np.random.default_rng(1)
        rows, width = 20_000, 200_000
        Y = random.random((rows, 4)) < 0.2
        cells = np.arange(rows).repeat(6), random.integers(0, width, 6 * rows)
        X = sp.hstack([sp.coo_array((np.ones(6 * rows), cells), (rows, width)), sp.coo_array(Y)])
        model = mw.LocalFeatureSelectionBR(k=5).fit(X, Y)
        assert (model.predict(X) == Y).all()
        print(*model.selected_features_.query("rank == 1").feature)
        print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
        """
    )
    best, peak_kilobytes = done.stdout.splitlines()
    assert best == "x200000 x200001 x200002 x200003"
    assert int(peak_kilobytes) < 1 << 20


def test_a_pickle_opens_in_a_new_process_after_a_change_of_folder(tmp_path):
    X = np.random.default_rng(0).integers(0, 2, (40, 6))
    model = mw.LocalFeatureSelectionBR(k=3, learner="naive-bayes").fit(X, X[:, :2])
    (tmp_path / "model.pickle").write_bytes(pickle.dumps(model))
    done = python(
        f"""
        import os, pickle
        mw.score_features(X, Y)
        os.chdir({str(tmp_path)!r})
        pickle.load(open("model.pickle", "rb")).save("model.mlfs")
        print(mw.load_model("model.mlfs").predict_proba(X).tolist())
        """
    )
    assert done.stdout.strip() == str(model.predict_proba(X).tolist())
    assert (tmp_path / "model.mlfs").exists()


@pytest.mark.parametrize("heap", ["lots", "8", "1.5g", "1m", "-Xmx1g"])
def test_a_bad_heap_size_is_refused_before_java_sees_it(heap, monkeypatch):
    monkeypatch.setenv("MLFS_HEAP", heap)
    with pytest.raises(mw.InputError, match="such as 512m or 8g"):
        _jvm._heap_flags()


def test_an_old_java_is_passed_over_and_named(tmp_path, monkeypatch):
    for name, version in [("old", "1.8.0_392"), ("new", "21.0.1")]:
        (tmp_path / name / "lib/server").mkdir(parents=True)
        (tmp_path / name / "lib/server/libjvm.so").touch()
        (tmp_path / name / "release").write_text(f'JAVA_VERSION="{version}"\n')
    monkeypatch.setattr(_jvm, "_java_homes", lambda: [tmp_path / "old", tmp_path / "new"])
    assert _jvm._find_library().is_relative_to(tmp_path / "new")
    monkeypatch.setattr(_jvm, "_java_homes", lambda: [tmp_path / "old"])
    with pytest.raises(mw.JavaError, match=r"old is too old.*mlfs-weka\[jre\]"):
        _jvm._find_library()


@pytest.mark.skipif(not shutil.which("javac"), reason="making a Weka package needs a compiler")
def test_a_learner_from_an_installed_weka_package_works_offline(tmp_path):
    package = tmp_path / "packages/stumps"
    package.mkdir(parents=True)
    (tmp_path / "Stump.java").write_text(
        "package stumps; public class Stump extends weka.classifiers.trees.DecisionStump {}"
    )
    jars = os.pathsep.join(_jvm._all_jars())
    subprocess.run(["javac", "-cp", jars, "-d", tmp_path, tmp_path / "Stump.java"], check=True)
    with zipfile.ZipFile(package / "stumps.jar", "w") as jar:
        jar.write(tmp_path / "stumps/Stump.class", "stumps/Stump.class")
    (package / "Description.props").write_text(
        "PackageName=stumps\nVersion=1.0.0\nDepends=weka (>=3.8.0)\nPackageURL=file:/stumps.zip\n"
    )
    done = python(
        """
        import pickle
        model = mw.LocalFeatureSelectionBR(k=1, learner="stumps.Stump").fit(X, Y)
        print(pickle.loads(pickle.dumps(model)).score(X, Y))
        """,
        WEKA_HOME=str(tmp_path),
    )
    assert (done.stdout, done.stderr) == ("1.0\n", "")
