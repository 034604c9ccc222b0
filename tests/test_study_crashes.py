"""Studies that are killed, interrupted, run twice at once, or lose a worker of their cluster."""

import os
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster
from study_samples import no_figures, tables, task_files, write_study  # noqa: F401

import mlfs_weka as mw
from mlfs_weka import _bridge

pytestmark = pytest.mark.usefixtures("no_figures")

SIZE = {"sets": 2, "folds": 4, "k": [1, 2, 4, 6]}
TASKS = 2 * 4 * 4 * 3

# mlfs, but slow enough that a signal arrives before the study's end on a busy machine too.
SLOW_MLFS = """
import sys, time
from mlfs_weka import _bridge, _cli
evaluate = _bridge.Fold.evaluate
_bridge.Fold.evaluate = lambda *arguments: time.sleep(0.1) or evaluate(*arguments)
sys.exit(_cli.main())
"""

TERMINATED_MLFS = """
import os, pathlib, signal, sys, time
from mlfs_weka import _cli
pathlib.Path.replace = lambda *_: os.kill(os.getpid(), signal.SIGTERM) or time.sleep(60)
sys.exit(_cli.main())
"""


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    study = mw.run_study(write_study(tmp_path_factory.mktemp("undisturbed"), **SIZE))
    return tables(study.report.parent)


@pytest.fixture(autouse=True)
def brief_children(monkeypatch, undisturbed):
    """A JVM that lives for seconds would spend most of them in its optimising compiler."""
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")


def wait_for_tasks(out, count, alive):
    deadline = time.monotonic() + 300
    while len(task_files(out)) < count:
        assert alive() and time.monotonic() < deadline
        time.sleep(0.005)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_study_resumes_to_the_same_tables(tmp_path, undisturbed, how):
    path, out = write_study(tmp_path, **SIZE), tmp_path / "out"
    command = [sys.executable, "-c", SLOW_MLFS, "run", path, "--threads", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as child:
        wait_for_tasks(
            out, random.Random(how).randrange(1, TASKS // 3), lambda: child.poll() is None
        )
        child.send_signal(how)
        complaint = child.stderr.read()
    if how == signal.SIGINT:
        assert child.returncode == 130 and "Traceback" not in complaint
    kept = {file: file.stat().st_mtime_ns for file in task_files(out)}
    assert 0 < len(kept) < TASKS

    assert mw.run_study(path).computed == TASKS - len(kept)
    assert tables(out) == undisturbed
    assert {file: file.stat().st_mtime_ns for file in kept} == kept
    assert len(list((out / "tasks").iterdir())) == TASKS


def test_a_signal_in_the_middle_of_a_write_leaves_no_partial_file(tmp_path):
    command = [sys.executable, "-c", TERMINATED_MLFS, "run", write_study(tmp_path, sets=1)]
    assert subprocess.run(command, capture_output=True).returncode == 128 + signal.SIGTERM
    assert not list(tmp_path.rglob("*.partial"))


def test_a_second_run_on_a_folder_waits_for_the_first(tmp_path, undisturbed, monkeypatch):
    path, out = write_study(tmp_path, **SIZE), tmp_path / "out"
    second_waits, evaluate = threading.Event(), _bridge.Fold.evaluate
    monkeypatch.setattr(_bridge, "warn", lambda text: "Another run" in text and second_waits.set())
    monkeypatch.setattr(_bridge.Fold, "evaluate", lambda *a: second_waits.wait(60) and evaluate(*a))
    # The lock is the system's, on an open file, so two threads meet it as two processes do.
    with ThreadPoolExecutor() as pool:
        first = pool.submit(mw.run_study, path)
        wait_for_tasks(out, 1, first.running)
        assert mw.run_study(path).computed == 0
    assert second_waits.is_set() and first.result().computed == TASKS
    assert tables(out) == undisturbed


def test_a_cluster_that_loses_a_worker_gives_the_local_tables(tmp_path, undisturbed):
    path, out = write_study(tmp_path, **SIZE), tmp_path / "out"
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "memory_limit": 0}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        with Client(cluster, set_as_default=False) as client:
            victim = min(client.run(os.getpid).values())
        stored_at_death = []

        def kill():
            wait_for_tasks(out, 5, lambda: True)
            os.kill(victim, signal.SIGKILL)
            stored_at_death.append(len(task_files(out)))

        threading.Thread(target=kill, daemon=True).start()
        study = mw.run_study(path, scheduler=cluster.scheduler_address, threads=1)
    assert stored_at_death[0] < TASKS
    assert study.computed == TASKS and study.failures.empty
    assert tables(out) == undisturbed


def test_an_unusable_scheduler_address_is_refused(tmp_path):
    with pytest.raises(mw.InputError, match="dask scheduler"):
        mw.run_study(write_study(tmp_path), scheduler="nonsense://127.0.0.1")
    assert not (tmp_path / "out").exists()
