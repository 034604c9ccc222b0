"""Does the tasks that have no stored result, here or on a cluster, and stores them."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from mlfs_weka._study.analysis.sweep import Result, Sweep
from mlfs_weka._study.plan.plan import Plan, Task
from mlfs_weka._study.run import cluster, pooling, runner, store
from mlfs_weka._study.run.fitting import CONSTANT_NAMES
from mlfs_weka._study.run.progress import Notices, TaskProgress

_CONSTANT_LABELS_NAMED = 10


@dataclass(frozen=True)
class Work:
    tasks: store.TaskStore
    notices: Notices
    progress: bool
    threads: int | None
    #: A Dask client, or None for this machine.
    client: Any = None
    #: For somebody who waits on one dataset: the first failure ends the work, and there is one fit
    #: at a time on all cores, which holds the least memory.
    attended: bool = False

    def complete(
        self, sweeps: Sequence[Sweep], sources: Iterable[runner.FoldSource], only: Any = None
    ) -> int:
        """Run the missing tasks, or those of them that are in ``only``, and return their number.

        ``sources`` is read lazily, so that a dataset is let go with its last fold.
        """
        by_plan = {sweep.plan: sweep for sweep in sweeps}
        missing = [[t for t in sweep.missing() if only is None or t in only] for sweep in sweeps]
        batches = (
            batch
            for source, tasks in zip(sources, missing, strict=True)
            for batch in runner.batches(source, tasks)
        )
        todo = [(plan, task) for plan, own in zip(by_plan, missing, strict=True) for task in own]
        constant: dict[Plan, dict[str, None]] = {}
        with (
            closing(self._run(batches)) as running,
            closing(TaskProgress(todo, self.progress)) as bar,
        ):
            for plan, task, value in running:
                if self.attended and isinstance(value, Exception):
                    raise value
                outcome = runner.storable(value)
                if not isinstance(outcome, str):
                    names = dict.fromkeys(outcome.pop(CONSTANT_NAMES, ()))
                    constant.setdefault(plan, {}).update(names)
                    counts = partial(self.tasks.counts, plan)
                    outcome = pooling.pooled(by_plan[plan], task, outcome, counts)
                self.tasks.save(plan, task, outcome)
                by_plan[plan].add(task, store.brief(outcome))
                bar.advance(plan, task)
        for plan, names in constant.items():
            if names and only is None:
                self._notify(plan, _constant_notice(list(names)))
        return len(todo)

    def _run(
        self, batches: Iterable[runner.FoldTasks]
    ) -> Generator[tuple[Plan, Task, Result | Exception | str], None, None]:
        if self.client is not None:
            if (batches := list(batches)) and not self.client.nthreads():
                self.notices.add("The scheduler has no workers yet. Waiting for one.")
            return cluster.run(self.client, batches, self._notify, self.threads)
        if self.attended:
            return runner.run(batches, self._notify, at_once=1, threads_each=self.threads)
        at_once = self.threads or runner.cores()
        return runner.run(batches, self._notify, at_once=at_once, threads_each=1)

    def _notify(self, plan: Plan, text: str) -> None:
        self.notices.add(text if self.attended else f"{plan.name}: {text}")


def _constant_notice(labels: Sequence[str]) -> str:
    subject = "1 label has" if len(labels) == 1 else f"{len(labels):,} labels have"
    more = len(labels) - _CONSTANT_LABELS_NAMED
    return (
        f"{subject} only one class in the training rows of some fold, so a constant answer and no "
        f"features there: {', '.join(labels[:_CONSTANT_LABELS_NAMED])}"
        f"{f' and {more:,} more' if more > 0 else ''}."
    )
