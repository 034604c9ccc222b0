"""Runs a comparison's tasks: one fit at a time on all cores, which holds the least memory."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

import numpy as np

from mlfs_weka import _bridge
from mlfs_weka._study.analysis.label_gains import LabelTally
from mlfs_weka._study.analysis.sweep import COUNTS, Result, Sweep
from mlfs_weka._study.plan.plan import Plan, Task
from mlfs_weka._study.plan.planning import Planned
from mlfs_weka._study.plan.setting import GLOBAL, LINEAR_LEARNERS, OVERLAP, Setting
from mlfs_weka._study.run import pooling, runner, stability
from mlfs_weka._study.run.progress import Notices, TaskProgress

# Rows times features times labels, up to which a linear learner tries every aggregation in full.
_CHEAP_CELLS = 2e8
# How much slower a fit is that is tuned, or made by any other learner.
_SLOW_FIT = 100
_CONSTANT_LABELS_NAMED = 10


class Comparing:
    def __init__(
        self,
        planned: Planned,
        experiment: _bridge.Experiment,
        threads: int | None,
        notices: Notices,
        progress: bool,
    ) -> None:
        self.plan = planned.plan
        self._source = runner.FoldSource(planned, experiment)
        self._threads, self._notices, self._progress = threads, notices, progress
        self.contest = next(s for s in self.plan.settings if s.scope == GLOBAL and s.aggregation)

    def screen_aggregations(self) -> list[str]:
        """Where fits are dear, keep only the rival that leads a first trial, and name the rest.

        The trial is the first fold at the smallest k, where aggregations differ most.
        """
        models = (s for s in self.plan.settings if s.scope == GLOBAL)
        rivals = [s for s in models if s.local == self.contest.local and s != self.contest]
        if len(rivals) < 2 or _cost(self.plan, self.contest) <= _CHEAP_CELLS:
            return []
        trials = [Task(0, rival, next(iter(self.plan.grid))) for rival in rivals]
        scores = {task.setting: result["micro_f1"] or 0 for task, result in self._results(trials)}
        rivals.remove(max(rivals, key=scores.__getitem__))
        dropped = {*rivals, *(rival.overlap for rival in rivals)}
        kept = {s: recipe for s, recipe in self.plan.settings.items() if s not in dropped}
        self.plan = replace(self.plan, settings=kept)
        return [rival.aggregation for rival in rivals]

    def sweep(self) -> tuple[Sweep, LabelTally]:
        """Each label's counts are summed as they come, since there may be very many labels."""
        sweep, tally = Sweep(self.plan.as_stored()), LabelTally()
        sets: dict[Task, str | None] = {}
        constant: dict[str, None] = {}
        totals: dict[tuple[Setting, str], np.ndarray] = {}
        for task, result in self._results(self.plan.all_tasks()):
            if task.setting.scope != OVERLAP:
                constant |= dict.fromkeys(result.pop("constant_names"))
                result = pooling.pooled(sweep, task, result, lambda others: totals[others[0][1:]])
                totals[task[1:]] = totals.get(task[1:], 0) + pooling.counts_in(result)
                sets[task], counts = result.pop(runner.SETS, None), result.pop(COUNTS)
                if task.setting in (self.contest, self.contest.local):
                    tally.add(task, counts)
            sweep.add(task, result)
        stability.measure(sweep, sets.get)
        if constant:
            self._notices.add(_constant_notice(list(constant)))
        return sweep, tally

    def _results(self, tasks: Sequence[Task]) -> Iterator[tuple[Task, Result]]:
        running = runner.run(
            runner.batches(self._source, tasks),
            lambda _, text: self._notices.add(text),
            at_once=1,
            threads_each=self._threads,
        )
        bar = TaskProgress([(self.plan, task) for task in tasks], self._progress)
        with closing(running), closing(bar):
            for _, task, result in running:
                if isinstance(result, Exception):
                    raise result
                yield task, result
                bar.advance(self.plan, task)


def _cost(plan: Plan, setting: Setting) -> float:
    quick = plan.term(setting.learner).value in LINEAR_LEARNERS and not plan.option("auto")
    size = plan.statistics
    return size["rows"] * size["features"] * size["labels"] * (1 if quick else _SLOW_FIT)


def _constant_notice(labels: Sequence[str]) -> str:
    subject = "1 label has" if len(labels) == 1 else f"{len(labels):,} labels have"
    more = len(labels) - _CONSTANT_LABELS_NAMED
    return (
        f"{subject} only one class in the training rows of some fold, so a constant answer and no "
        f"features there: {', '.join(labels[:_CONSTANT_LABELS_NAMED])}"
        f"{f' and {more:,} more' if more > 0 else ''}."
    )
