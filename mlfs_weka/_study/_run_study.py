"""Runs a study file: checks all of it, does what is missing, and reports."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from mlfs_weka import _bridge
from mlfs_weka._study import _files, report
from mlfs_weka._study._study import KIND, Study
from mlfs_weka._study.analysis.survey import Survey
from mlfs_weka._study.analysis.sweep import Result, Sweep
from mlfs_weka._study.plan import naming, planning, study_file
from mlfs_weka._study.plan.plan import Plan, Task
from mlfs_weka._study.plan.planning import Planned
from mlfs_weka._study.plan.study_file import DatasetEntry, StudyFile, blaming
from mlfs_weka._study.report.study import text as study_text
from mlfs_weka._study.run import cluster, pooling, runner, stability, store
from mlfs_weka._study.run.progress import Notices, TaskProgress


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
            planned = [_plan(entry, threads, notices, progress) for entry in described.entries]
            plans = [each.plan for each in planned]
            described.focus.check(plans)
            terms = (term for plan in plans for term in plan.terms.values())
            naming.check_used(described.entries[0].factors.names, terms)
        stack.enter_context(_alone_in(described.out, notices))
        if older := store.set_aside_older(described.out):
            notices.add(
                "The stored tasks are from an earlier mlfs-weka, which measured less and in part "
                f"differently, so they are run again. They stay, with their index in {older}."
            )
        index: dict[str, Any] = {"name": path.stem, "focus": described.focus._asdict()}
        index |= {"plans": [plan.to_json() for plan in plans]}
        store.write_index(described.out, KIND, index)
        report.preload(KIND, "scipy.stats")
        tasks = store.TaskStore(described.out)
        tasks.tidy()
        sweeps = [tasks.load(plan) for plan in plans]
        computed = _complete(planned, sweeps, tasks, client, threads, notices, progress)
        for sweep in sweeps:
            stability.measure(sweep, partial(tasks.sets, sweep.plan))
            sweep.plan = sweep.plan.as_stored()
        stabilities = [sweep.stabilities_to_json() for sweep in sweeps]
        store.write_index(described.out, KIND, index | {"stabilities": stabilities})
        study = Study(path.stem, Survey(sweeps, described.focus), described.out, computed)
        study._write_report()
    return study


def _check(described: StudyFile, path: Path) -> None:
    for entry in described.entries:
        with blaming(f"{path}: {entry.name}"):
            planning.check(entry.factors)
            further = planning.further_files(entry.factors.shared_options()).values()
            _files.check_apart(described.out, chain(entry.files, *further))
    _files.check_writable(described.out)
    store.check_index(described.out, KIND)


def _plan(entry: DatasetEntry, threads: int | None, notices: Notices, progress: bool) -> Planned:
    """The data is let go afterwards, so that a study never holds all of its datasets."""
    watcher = _bridge.Watcher(progress, lambda text: notices.add(f"{entry.name}: {text}"))
    with blaming(entry.name), watcher:
        data = _bridge.read(entry.files, entry.factors.shared_options() | {"threads": threads})
        return planning.plan(entry.name, entry.files, data, entry.factors)[0]


@contextmanager
def _alone_in(folder: Path, notices: Notices) -> Iterator[None]:
    """The system drops the lock with the process, so a crash leaves nothing to clean up."""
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


def _complete(
    planned: Sequence[Planned],
    sweeps: Sequence[Sweep],
    tasks: store.TaskStore,
    client: Any,
    threads: int | None,
    notices: Notices,
    progress: bool,
) -> int:
    """Run and store the missing tasks, and return how many there were."""
    by_plan = {sweep.plan: sweep for sweep in sweeps}
    missing = [(sweep.plan, task) for sweep in sweeps for task in sweep.missing()]
    # Lazily, so that a dataset is let go with its last fold.
    work = (
        batch
        for each, sweep in zip(planned, sweeps, strict=True)
        for batch in runner.batches(runner.FoldSource(each), sweep.missing())
    )

    def notify(plan: Plan, text: str) -> None:
        notices.add(f"{plan.name}: {text}")

    running: Generator[tuple[Plan, Task, Result | Exception | str], None, None]
    if client is None:
        running = runner.run(work, notify, at_once=threads or runner.cores(), threads_each=1)
    else:
        if missing and not client.nthreads():
            notices.add("The scheduler has no workers yet. Waiting for one.")
        running = cluster.run(client, list(work), notify, threads)
    with closing(running), closing(TaskProgress(missing, progress)) as bar:
        for plan, task, value in running:
            outcome = runner.storable(value)
            if not isinstance(outcome, str):
                outcome = pooling.pooled(by_plan[plan], task, outcome, partial(tasks.counts, plan))
            tasks.save(plan, task, outcome)
            by_plan[plan].add(task, store.brief(outcome))
            bar.advance(plan, task)
    return len(missing)
