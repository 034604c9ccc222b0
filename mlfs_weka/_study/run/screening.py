"""A first trial of the rival aggregations, where measuring all of them would take too long."""

from dataclasses import replace

from mlfs_weka._study.analysis.sweep import Sweep
from mlfs_weka._study.plan.plan import Plan, Task
from mlfs_weka._study.plan.setting import GLOBAL, LINEAR_LEARNERS, Setting
from mlfs_weka._study.run.runner import FoldSource
from mlfs_weka._study.run.work import Work

# Rows times features times labels, up to which a linear learner tries every aggregation in full.
_CHEAP_CELLS = 2e8
# How much slower a fit is that is tuned, or made by any other learner.
_SLOW_FIT = 100


def screened(source: FoldSource, work: Work) -> Plan:
    """The plan with only the rival that leads on the first fold at one small k.

    That is where aggregations differ most, once every label can have a feature.
    """
    plan = source.plan
    rivals = [s for s in plan.settings if s.scope == GLOBAL and s.aggregation in plan.rivals]
    if len(rivals) < 2 or _cost(plan, rivals[0]) <= _CHEAP_CELLS:
        return plan
    ks, size = list(plan.grid)[: len(plan.grid) // 2 + 1], plan.statistics
    k = next((k for k in ks if plan.share(k) * size["features"] >= size["labels"]), ks[-1])
    sweep, trials = Sweep(plan), [Task(0, rival, k) for rival in rivals]
    work.complete([sweep], [source], only=trials)
    rivals.remove(max(trials, key=lambda task: sweep.results[task]["micro_f1"] or 0).setting)
    dropped = {*rivals, *(rival.overlap for rival in rivals)}
    return replace(plan, settings={s: r for s, r in plan.settings.items() if s not in dropped})


def _cost(plan: Plan, setting: Setting) -> float:
    quick = plan.term(setting.learner).value in LINEAR_LEARNERS and not plan.option("auto")
    size = plan.statistics
    return size["rows"] * size["features"] * size["labels"] * (1 if quick else _SLOW_FIT)
