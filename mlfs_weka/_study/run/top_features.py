"""The features that a comparison's report lists for each label. No measure depends on them."""

from collections.abc import Sequence
from typing import Any

from mlfs_weka import _bridge
from mlfs_weka._study.analysis.label_gains import LabelGain
from mlfs_weka._study.plan.plan import Plan
from mlfs_weka._study.plan.setting import LINEAR_LEARNERS, Setting

_FEATURES = 10
#: Nobody reads more in a report, and ``mlfs select`` lists them all.
_MOST_LABELS = 500


def top_features(
    experiment: _bridge.Experiment,
    plan: Plan,
    contest: Setting,
    gains: Sequence[LabelGain],
    threads: int | None,
) -> dict[str, Any]:
    options = plan.settings[contest].options
    # With --auto the labels choose their k, up to the grid's largest.
    k = list(plan.grid)[-1] if plan.option("auto") else _FEATURES
    # A user's function is promised that it sees the training rows of folds only.
    on_first_fold = isinstance(options.get("scorer"), _bridge.PythonPart) and plan.folds > 1
    selection = experiment.selection(
        options | {"k": k, "scope": None, "threads": threads},
        fold=0 if on_first_fold else None,
        weights=plan.term(contest.learner).value in LINEAR_LEARNERS,
    )
    frequent = {gain.label for gain in sorted(gains, key=lambda g: -g.positives)[:_MOST_LABELS]}
    labels = [
        label | {"kept": len(label["features"]), "features": label["features"][:_FEATURES]}
        for label in selection["labels"]
        if label["label"] in frequent
    ]
    shown = {"labels": labels, "global": selection["global"][:_FEATURES]}
    return selection | shown | {"on_first_fold": on_first_fold}
