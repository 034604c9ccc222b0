"""Keeps the pickles of release 0.1.0 opening. They name modules and a class that have moved."""

import sys
from types import ModuleType

from mlfs_weka._study.analysis import findings, label_gains, survey, sweep
from mlfs_weka._study.plan import plan, setting

_CLASSES: dict[str, dict[str, object]] = {
    "_setting": {"Setting": setting.Setting},
    "_plan": {"Plan": plan.Plan, "Recipe": plan.Recipe, "Task": plan.Task},
    "_sweep": {"Sweep": sweep.Sweep},
    "_findings": {"Findings": findings.Findings, "LabelGain": label_gains.LabelGain},
    "_survey": {"Survey": survey.Survey, "Selection": survey.ScorerAggregation},
}


def answer_to_old_names() -> None:
    for name, contents in _CLASSES.items():
        module = ModuleType(f"{__package__}.{name}")
        vars(module).update(contents)
        sys.modules[module.__name__] = module
