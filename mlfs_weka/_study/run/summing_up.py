"""What needs all of a setting's folds and the core. It is found once, at the end of a run."""

from statistics import fmean
from typing import Any

from mlfs_weka import _bridge
from mlfs_weka._study.analysis import label_gains, sensitivity
from mlfs_weka._study.analysis.sweep import Sweep
from mlfs_weka._study.plan.planning import Planned
from mlfs_weka._study.plan.setting import ALL_FEATURES, GLOBAL, LINEAR_LEARNERS, OVERLAP, Setting
from mlfs_weka._study.run.store import TaskStore
from mlfs_weka._study.run.work import Work

_TOP_FEATURES = 10
#: Nobody reads more in a report, and ``mlfs select`` lists them all.
_MOST_LABELS = 500
#: For one method and fold, over all its labels.
_MOST_CHOSEN = 5_000


def sum_up(
    sweep: Sweep, planned: Planned, work: Work, experiment: _bridge.Experiment | None
) -> None:
    """``experiment`` is given for a study's only dataset, whose report has a part on each label."""
    seen = set()
    for setting in sweep.settings():
        if setting.scope in (OVERLAP, ALL_FEATURES):
            continue
        for k in sweep.plan.ks(setting):
            sets = [work.tasks.sets(sweep.plan, task) for task in sweep.tasks(setting, k)]
            if len(sets) > 1:
                features = int(fmean(sweep.values(setting, k, "features")))
                sweep.stabilities[setting, k] = _bridge.stability(sets, features)
        # Those of the largest k. Unless they are tuned, the sets are the same for every learner.
        selection = setting._replace(learner=""), hash(tuple(sets))
        if selection not in seen and setting.aggregation not in sweep.plan.rivals:
            seen.add(selection)
            sweep.chosen[setting] = [_named(fold, setting, planned) for fold in sets]
    if experiment is not None and (contests := sweep.contests()):
        sweep.gains = _gains(sweep, contests[0], work.tasks, planned)
        # Its notices would repeat those of the folds.
        with _bridge.Watcher(work.progress, lambda _: None):
            sweep.selection = _top_features(experiment, sweep, contests[0], work.threads)
    sweep.plan = sweep.plan.as_stored()


def _named(sets: str, setting: Setting, planned: Planned) -> dict[str, list[str]]:
    """Each label's features, best first. The global set has an empty label."""
    labels = [""] if setting.scope == GLOBAL else planned.labels[:_MOST_LABELS]
    found = _bridge.unpack(sets, _MOST_CHOSEN // len(labels))
    found = [max(found, key=len)] if setting.scope == GLOBAL else found
    # A chain's link may keep labels too. A feature that tuning made has no name in the data.
    names = [*planned.features, *planned.labels]
    return {
        label: [names[number] for number in own if number >= 0]
        for label, own in zip(labels, found, strict=False)
    }


def _gains(
    sweep: Sweep, contest: Setting, tasks: TaskStore, planned: Planned
) -> list[label_gains.LabelGain]:
    def counts(setting: Setting, k: str) -> Any:
        return tasks.counts(sweep.plan, sweep.tasks(setting, k))

    return label_gains.gains(sweep, contest, planned.labels, counts)


def _top_features(
    experiment: _bridge.Experiment, sweep: Sweep, contest: Setting, threads: int | None
) -> dict[str, Any]:
    """The features that the report lists for each label. No measure depends on them."""
    plan = sweep.plan
    options = plan.settings[contest].options
    if variants := plan.settings[contest].variants:
        picks = sensitivity.picks(sweep, contest.local)
        options = options | variants[max(picks, key=picks.count)].options
    # With --auto the labels choose their k, up to the grid's largest.
    k = list(plan.grid)[-1] if plan.option("auto") else _TOP_FEATURES
    # A user's function is promised that it sees the training rows of folds only.
    on_first_fold = isinstance(options.get("scorer"), _bridge.PythonPart) and plan.folds > 1
    selection = experiment.selection(
        options | {"k": k, "scope": "local", "threads": threads},
        fold=0 if on_first_fold else None,
        weights=plan.term(contest.learner).value in LINEAR_LEARNERS,
    )
    by_frequency = sorted(sweep.gains, key=lambda gain: -gain.positives)
    frequent = {gain.label for gain in by_frequency[:_MOST_LABELS]}
    labels = [
        label | {"kept": len(label["features"]), "features": label["features"][:_TOP_FEATURES]}
        for label in selection["labels"]
        if label["label"] in frequent
    ]
    shown = {"labels": labels, "global": selection["global"][:_TOP_FEATURES]}
    return selection | shown | {"on_first_fold": on_first_fold}
