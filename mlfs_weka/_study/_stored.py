"""Reads back what ``compare`` or ``run`` left in a folder. It needs neither Java nor the data."""

from pathlib import Path

from mlfs_weka._errors import InputError
from mlfs_weka._study import _comparison
from mlfs_weka._study._comparison import Comparison
from mlfs_weka._study._study import Study
from mlfs_weka._study.analysis.findings import Findings
from mlfs_weka._study.analysis.survey import Survey
from mlfs_weka._study.plan.focus import Focus
from mlfs_weka._study.plan.plan import Plan
from mlfs_weka._study.run import store


def load(folder: Path) -> Comparison | Study:
    index = store.read_index(folder)
    tasks = store.TaskStore(folder)
    try:
        if index["kind"] == _comparison.KIND:
            return Comparison(Findings.from_json(index))
        sweeps = [tasks.load(Plan.from_json(plan)) for plan in index["plans"]]
        for sweep, stabilities in zip(sweeps, index.get("stabilities", []), strict=False):
            sweep.read_stabilities(stabilities)
        return Study(index["name"], Survey(sweeps, Focus(**index.get("focus", {}))), folder)
    except (KeyError, TypeError, ValueError):
        raise InputError(store.damaged(folder)) from None
