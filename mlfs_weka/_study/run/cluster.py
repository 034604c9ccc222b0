"""Runs a study's folds on a Dask cluster. Workers compute; only the driver writes."""

import uuid
from collections.abc import Generator, Sequence
from contextlib import closing
from queue import SimpleQueue
from typing import Any

from mlfs_weka import _bridge
from mlfs_weka._errors import InputError
from mlfs_weka._study.analysis.sweep import Result
from mlfs_weka._study.plan.plan import Plan, Task
from mlfs_weka._study.plan.planning import Planned, deciding_versions, weka_classes
from mlfs_weka._study.run import runner


def connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask. Run `pip install 'mlfs-weka[dask]'`.") from None
    try:
        return Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}: {error}. "
            "Start one with `dask scheduler`, and give the address that it prints."
        ) from None


def run(
    client: Any, work: Sequence[runner.FoldTasks], notify: runner.Notify, threads: int | None
) -> Generator[tuple[Plan, Task, Result | str], None, None]:
    """Yield each task's outcome once. Dask gives a dead worker's fold to another worker."""
    # A fold can take hours, so its tasks are sent as they end, and again all together at its end.
    topic = f"mlfs-{uuid.uuid4().hex}"
    news: SimpleQueue[tuple[int, Any]] = SimpleQueue()
    client.subscribe_topic(topic, lambda event: news.put(event[1]))
    futures = []
    for number, (source, tasks) in enumerate(work):
        remote = _RemoteFold(source.planned, tasks, threads, topic, number)
        futures.append(client.submit(remote, key=f"{topic}-{number}", priority=-number))
        futures[-1].add_done_callback(lambda _, number=number: news.put((number, None)))
    unheard = {number: set(range(len(batch.tasks))) for number, batch in enumerate(work)}
    while unheard:
        number, outcomes = runner.next_in(news)
        if number not in unheard:
            continue
        plan, tasks = work[number].source.plan, work[number].tasks
        if outcomes is None:
            outcomes = _final_outcomes(futures[number], len(tasks))
        for place, outcome in outcomes:
            if place is None:
                notify(plan, outcome)
            elif place in unheard[number]:
                unheard[number].remove(place)
                yield plan, tasks[place], outcome
        if not unheard[number]:
            del unheard[number]


def _final_outcomes(future: Any, tasks: int) -> list[tuple[int, Result | str]]:
    try:
        return future.result()
    except Exception as error:
        return [(place, f"Dask could not run it: {error}") for place in range(tasks)]


class _RemoteFold:
    """A callable, because Dask would search plain arguments for its own keys and tasks."""

    def __init__(
        self, planned: Planned, tasks: list[Task], threads: int | None, topic: str, number: int
    ) -> None:
        self._planned, self._tasks, self._threads = planned, tasks, threads
        self._topic, self._number = topic, number

    def __call__(self) -> list[tuple[int, Result | str]]:
        from distributed import get_worker

        worker = get_worker()
        plan = self._planned.plan
        here = deciding_versions(_bridge.versions()) | weka_classes(plan.weka_classes)
        there = deciding_versions(plan.versions) | plan.weka_classes
        if here != there:
            raise InputError(f"A worker has {here}, the driver {there}. Install the same on both.")

        def send(place: int | None, outcome: Result | str) -> None:
            worker.log_event(self._topic, (self._number, [(place, outcome)]))

        running = runner.run(
            [runner.FoldTasks(runner.FoldSource(self._planned), self._tasks)],
            lambda _, text: send(None, text),
            at_once=self._threads or max(1, runner.cores() // worker.state.nthreads),
            threads_each=1,
        )
        outcomes = []
        with closing(running):
            for _, task, value in running:
                outcomes.append((self._tasks.index(task), runner.storable(value)))
                send(*outcomes[-1])
        return outcomes
