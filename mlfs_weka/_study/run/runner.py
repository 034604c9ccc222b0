"""Runs tasks on this machine. Comparisons, studies and Dask's workers all go through here."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple, TypeVar

from mlfs_weka import _bridge
from mlfs_weka._errors import InputError
from mlfs_weka._study.analysis.sweep import Result
from mlfs_weka._study.plan.plan import Plan, Task
from mlfs_weka._study.plan.planning import Planned, fingerprint
from mlfs_weka._study.plan.setting import OVERLAP
from mlfs_weka._study.run.fitting import OpenFold

Notify = Callable[[Plan, str], object]
_Item = TypeVar("_Item")

_POLL_SECONDS = 0.2


class TaskOutcome(NamedTuple):
    plan: Plan
    task: Task
    value: Result | Exception


class FoldSource:
    """A plan's folds. The data is read when the first of them is needed, and once."""

    def __init__(self, planned: Planned, experiment: _bridge.Experiment | None = None) -> None:
        self.planned, self.plan = planned, planned.plan
        self._experiment = experiment
        self._lock = threading.Lock()

    def fold(self, index: int) -> OpenFold:
        with self._lock:
            if self._experiment is None:
                self._experiment = self._read()
        return OpenFold(self.plan, self._experiment.fold(index, list(self.plan.grid)))

    def _read(self) -> _bridge.Experiment:
        files, options = [Path(file) for file in self.plan.files], self.plan.options
        data = _bridge.read(files, options)
        if fingerprint(files, data, options) != self.plan.fingerprint:
            raise InputError(
                f"{files[0]} or a file that goes with it differs from when the study started. "
                "Run the study again; on a cluster, give every worker the same files."
            )
        own = self.planned.own_folds
        return _bridge.Experiment(data, options, own.splits, own.groups)


class FoldTasks(NamedTuple):
    """Tasks of one fold. They share its rankings."""

    source: FoldSource
    tasks: list[Task]


def batches(source: FoldSource, tasks: Sequence[Task]) -> list[FoldTasks]:
    return [FoldTasks(source, list(same)) for _, same in groupby(tasks, lambda task: task.fold)]


def next_in(queue: SimpleQueue[_Item]) -> _Item:
    """Wait in short steps, since on Windows Ctrl-C cannot end a wait that has no limit."""
    while True:
        with suppress(Empty):
            return queue.get(timeout=_POLL_SECONDS)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(
    work: Iterable[FoldTasks], notify: Notify, *, at_once: int, threads_each: int | None
) -> Generator[TaskOutcome, None, None]:
    """Yield each task's outcome as it ends. Closing the iterator stops the running ones.

    A fold is opened only when a thread would otherwise idle, so at most ``at_once`` are held.
    """
    waiting = iter(work)
    ready: deque[tuple[Plan, OpenFold, Task]] = deque()
    ended: SimpleQueue[Future[list[TaskOutcome]]] = SimpleQueue()
    current = threading.local()
    watcher = _bridge.Watcher(notice=lambda text: notify(current.plan, text))

    def perform(plan: Plan, fold: OpenFold, task: Task) -> list[TaskOutcome]:
        current.plan = plan
        try:
            with watcher:
                return [TaskOutcome(plan, task, fold.result(task, threads_each))]
        except Exception as error:
            return [TaskOutcome(plan, task, error)]

    def open_fold(batch: FoldTasks) -> list[TaskOutcome]:
        plan = current.plan = batch.source.plan
        try:
            with watcher:
                fold = batch.source.fold(batch.tasks[0].fold)
        except Exception as error:
            return [TaskOutcome(plan, task, error) for task in batch.tasks]
        # D1 and D2 rank the features. Fits started sooner would only wait for those rankings.
        overlaps = [task for task in batch.tasks if task.setting.scope == OVERLAP]
        outcomes = [outcome for task in overlaps for outcome in perform(plan, fold, task)]
        ready.extend([(plan, fold, task) for task in batch.tasks if task not in overlaps])
        return outcomes

    def start_next(pool: ThreadPoolExecutor) -> bool:
        if ready:
            pool.submit(perform, *ready.popleft()).add_done_callback(ended.put)
        elif batch := next(waiting, None):
            pool.submit(open_fold, batch).add_done_callback(ended.put)
        else:
            return False
        return True

    with ThreadPoolExecutor(at_once, "mlfs-task") as pool:
        try:
            running, outcomes = 0, list[TaskOutcome]()
            while True:
                while running < at_once and start_next(pool):
                    running += 1
                yield from outcomes
                if not running:
                    return
                outcomes = next_in(ended).result()
                running -= 1
        finally:
            watcher.cancel()


def storable(value: Result | Exception | str) -> Result | str:
    """A result, or the message of a failure."""
    return value if isinstance(value, dict) else str(value) or type(value).__name__
