"""A study's index, in every format that there has been. Reading needs neither Java nor the data."""

import sys
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from mlfs_weka._errors import InputError
from mlfs_weka._study.analysis import label_gains
from mlfs_weka._study.analysis.findings import Findings
from mlfs_weka._study.analysis.label_gains import LabelGain
from mlfs_weka._study.analysis.survey import COMPARISON, ScorerAggregation, Survey
from mlfs_weka._study.analysis.sweep import COUNTS, Sweep
from mlfs_weka._study.plan.focus import Focus
from mlfs_weka._study.plan.plan import Plan, Recipe, Task
from mlfs_weka._study.plan.setting import Setting
from mlfs_weka._study.run import pooling, store


def save(survey: Survey, folder: Path) -> None:
    """A study's results are in its task files. A comparison has none, so its index holds them."""
    datasets = [
        {
            "plan": sweep.plan.to_json(),
            "stabilities": [[*point, value] for point, value in sweep.stabilities.items()],
            "chosen": list(sweep.chosen.items()),
            "gains": sweep.gains,
            "selection": sweep.selection,
        }
        | ({"results": [[*t, r] for t, r in sweep.results.items()]} if survey.is_comparison else {})
        for sweep in survey.sweeps
    ]
    about = {"name": survey.name, "command": survey.command, "notices": survey.notices}
    content = {"about": about, "focus": survey.focus._asdict(), "datasets": datasets}
    store.write_index(folder, survey.kind, content)


def load(folder: Path) -> Survey:
    index, tasks = store.read_index(folder), store.TaskStore(folder)
    try:
        focus = Focus(**index.get("focus", {}))
        if index["format"] >= 3:
            sweeps = [_sweep(dataset, tasks) for dataset in index["datasets"]]
            return Survey(sweeps, focus, index["kind"], **index["about"])
        if index["kind"] == COMPARISON:
            return earlier_comparison(_sweep(index, tasks), index["about"])
        stabilities = index.get("stabilities") or [[]] * len(index["plans"])
        pairs = zip(index["plans"], stabilities, strict=True)
        sweeps = [_sweep({"plan": plan, "stabilities": own}, tasks) for plan, own in pairs]
        return Survey(sweeps, focus, name=index["name"])
    except (KeyError, TypeError, ValueError):
        raise InputError(store.damaged(folder)) from None


def _sweep(stored: dict[str, Any], tasks: store.TaskStore) -> Sweep:
    sweep = tasks.load(Plan.from_json(stored["plan"]))
    for fold, setting, k, result in stored.get("results", []):
        sweep.add(Task(fold, Setting(*setting), k), result)
    sweep.stabilities = {(Setting(*s), k): v for s, k, v in stored.get("stabilities", [])}
    sweep.chosen = {Setting(*setting): folds for setting, folds in stored.get("chosen", [])}
    sweep.gains = [LabelGain(*gain) for gain in stored.get("gains", [])]
    sweep.selection = stored.get("selection")
    return sweep


def earlier_comparison(sweep: Sweep, about: dict[str, Any]) -> Survey:
    """Formats 1 and 2 kept a comparison's labels and options beside its sweep."""
    contest = sweep.contests()[0]
    measured = dict.fromkeys(setting.aggregation for setting in sweep.plan.settings)
    rivals = [name for name in measured if name not in ("", contest.aggregation)]
    sweep.plan = replace(sweep.plan, rivals=rivals + about.get("screened_out", []))
    sweep.selection = about["selection"]

    def counts(setting: Setting, k: str) -> Any:
        return np.sum([pooling.counts_in(result) for result in sweep.folds(setting, k)], axis=0)

    # Format 1 has each label's counts in each task, and no gains.
    if any(COUNTS in result for result in sweep.results.values()):
        labels = [entry["label"] for entry in about["selection"]["labels"]]
        sweep.gains = label_gains.gains(sweep, contest, labels, counts)
    else:
        sweep.gains = [LabelGain(*gain) for gain in about["gains"]]
    focus = Focus(about.get("focus", ()))
    return Survey([sweep], focus, COMPARISON, sweep.plan.name, about["command"], about["notices"])


# A pickle of format 1 names its classes by these modules.
_PICKLED: dict[str, dict[str, Any]] = {
    "_setting": {"Setting": Setting},
    "_plan": {"Plan": Plan, "Recipe": Recipe, "Task": Task},
    "_sweep": {"Sweep": Sweep},
    "_findings": {"Findings": Findings, "LabelGain": LabelGain},
    "_survey": {"Survey": Survey, "Selection": ScorerAggregation},
}
for _name, _classes in _PICKLED.items():
    _module = sys.modules[f"{__package__}.{_name}"] = ModuleType(f"{__package__}.{_name}")
    vars(_module).update(_classes)
