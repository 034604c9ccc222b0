"""Runs a study file: checks all of it, does what is missing, and reports."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, starmap
from pathlib import Path
from typing import Any

from mlfs_weka import _bridge
from mlfs_weka._study import _files, _stored, report
from mlfs_weka._study._study import Study
from mlfs_weka._study.analysis.survey import STUDY, Survey
from mlfs_weka._study.plan import planning, study_file
from mlfs_weka._study.plan.planning import Planned
from mlfs_weka._study.plan.study_file import DatasetEntry, StudyFile, blaming
from mlfs_weka._study.report.many_sets import text as study_text
from mlfs_weka._study.run import cluster, runner, store
from mlfs_weka._study.run.progress import Notices
from mlfs_weka._study.run.summing_up import sum_up
from mlfs_weka._study.run.work import Work


def run_study(
    path: str | os.PathLike[str],
    *,
    scheduler: str | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Study:
    """Run the study in a TOML file, as ``mlfs run`` does, and write its report.

    Only tasks without a stored result are run. A task that fails stops no other: it is warned of,
    and listed in the result's ``failures``.

    Parameters
    ----------
    path : path
    scheduler : str, optional
        A Dask scheduler's address. Without one, the work is done here.
    threads : int, optional
        How many tasks run at once, here or on each worker. By default one for each core.
    progress : bool
        Whether to show a bar on a terminal or in a notebook.
    """
    study = run(Path(path).expanduser(), scheduler, threads, _bridge.warn, progress)
    if unfinished := study_text.unfinished(study._survey):
        _bridge.warn(f"{unfinished} See the result's failures, or {study.report}.")
    return study


def run(
    path: Path, scheduler: str | None, threads: Any, tell: Callable[[str], object], progress: bool
) -> Study:
    described = study_file.read(path)
    threads = study_file.thread_count(threads) or described.threads
    scheduler = scheduler or described.scheduler
    notices = Notices(tell)
    _check(described, path)
    with ExitStack() as stack:
        client = stack.enter_context(cluster.connect(scheduler)) if scheduler else None
        with blaming(path):
            # The data of several sets is let go, so that a study never holds all of it.
            alone = len(described.entries) == 1
            opened = (_plan(entry, threads, notices, progress) for entry in described.entries)
            planned = [(each, experiment if alone else None) for each, experiment in opened]
            plans = [each.plan for each, _ in planned]
            described.focus.check(plans)
            planning.check_used([entry.factors for entry in described.entries], plans)
        stack.enter_context(_alone_in(described.out, notices))
        if older := store.set_aside_older(described.out):
            notices.add(
                "The stored tasks are from an earlier mlfs-weka, which measured less and in part "
                f"differently, so they are run again. They stay, with their index in {older}."
            )
        work = Work(store.TaskStore(described.out), notices, progress, threads, client)
        sweeps = [work.tasks.load(plan) for plan in plans]
        survey = Survey(sweeps, described.focus, name=path.stem, notices=notices.texts)
        _stored.save(survey, described.out)
        report.preload("scipy.stats")
        work.tasks.tidy()
        study = Study(survey, work.complete(sweeps, starmap(runner.FoldSource, planned)))
        for sweep, (each, experiment) in zip(sweeps, planned, strict=True):
            sum_up(sweep, each, work, experiment)
        _stored.save(survey, described.out)
        study._write_report(described.out)
    return study


def _check(described: StudyFile, path: Path) -> None:
    for entry in described.entries:
        with blaming(f"{path}: {entry.name}"):
            planning.check(entry.factors)
            further = planning.further_files(entry.factors.shared_options()).values()
            _files.check_apart(described.out, chain(entry.files, *further))
    _files.check_writable(described.out)
    store.check_index(described.out, STUDY)


def _plan(
    entry: DatasetEntry, threads: int | None, notices: Notices, progress: bool
) -> tuple[Planned, _bridge.Experiment]:
    watcher = _bridge.Watcher(progress, lambda text: notices.add(f"{entry.name}: {text}"))
    with blaming(entry.name), watcher:
        data = _bridge.read(entry.files, entry.factors.shared_options() | {"threads": threads})
        return planning.plan(entry.name, entry.files, data, entry.factors)


@contextmanager
def _alone_in(folder: Path, notices: Notices) -> Iterator[None]:
    """The system drops the lock with the process, so a crash leaves nothing to clean up."""
    from filelock import FileLock, Timeout

    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        notices.add(f"Another run is using {folder}. Waiting for it to end.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
