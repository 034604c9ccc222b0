"""The tables of a study that follow the paper: local against global selection."""

import re
from collections.abc import Sequence
from itertools import groupby
from statistics import median
from typing import Any

from mlfs_weka._study.analysis.statistics import ALPHA
from mlfs_weka._study.analysis.survey import CORRELATED, ScorerAggregation, Survey
from mlfs_weka._study.analysis.sweep import mean, quotient
from mlfs_weka._study.plan.measure import PAPER_MEASURES, STABILITY
from mlfs_weka._study.plan.plan import digest
from mlfs_weka._study.report.prose import average, empty_labels, short
from mlfs_weka._study.report.table import ReportTable, Row, TableColumn


def stem(prefix: str, selection: ScorerAggregation) -> str:
    return "-".join([prefix, *map(_in_file_name, selection)])


def _in_file_name(name: str) -> str:
    """A Weka command line or a display name is cut to its first word and a digest."""
    if re.fullmatch(r"[a-z0-9_-]{1,40}", name):
        return name
    word = re.split(r"\W", short(name), flags=re.ASCII)[0]
    return f"{word[:40].lower()}-{digest(name)[:6]}"


def named(selection: ScorerAggregation) -> str:
    return f"{short(selection.scorer)} with {selection.aggregation} aggregation"


def ratios(survey: Survey, selection: ScorerAggregation) -> ReportTable:
    """The paper's tables 4 to 7."""
    learners = [contest.classifier for contest in survey.contests[selection]]
    by_dataset: dict[str, dict[str, Any]] = {}
    for found in sorted(survey.ratios, key=lambda row: row["kind"]):
        if (found["scorer"], found["aggregation"]) == selection:
            row = by_dataset.setdefault(found["dataset"], {})
            row |= {key: found[key] for key in ("dataset", "kind", "d1", "d2") if key not in row}
            row |= {f"{found['learner']}_{m}_ratio": found[f"{m}_ratio"] for m in PAPER_MEASURES}
    stabilities = _add_stabilities(survey, selection, by_dataset)
    cells = [
        TableColumn(
            f"{learner}_{measure}_ratio", short(learner), ".3f", f"{title}, local over global"
        )
        for measure, title in PAPER_MEASURES.items()
        for learner in learners
    ]
    numbers = [TableColumn("d1", "D1", ".3f"), TableColumn("d2", "D2", ".3f"), *stabilities, *cells]
    rows = list(by_dataset.values())
    kinds = survey.kinds[1:]
    averages = [
        {"dataset": "Average" if kind == "all" else f"Average, {kind}"}
        | {
            column.key: mean(row.get(column.key) for row in rows if kind in ("all", row["kind"]))
            for column in numbers
        }
        for kind in [*kinds, "all"]
    ]
    caption = (
        f"Local over global selection by {named(selection)}, each as {average(survey.plans)}. "
        "Above 1, local selection is better. An average covers the datasets that have a value in "
        f"its column.{empty_labels(survey.plans)}"
    )
    columns = [TableColumn("dataset", "Dataset"), *numbers]
    return ReportTable(
        stem("ratios", selection), caption, columns, rows + averages, summary_rows=len(averages)
    )


def _add_stabilities(
    survey: Survey, selection: ScorerAggregation, by_dataset: dict[str, dict[str, Any]]
) -> list[TableColumn]:
    """Those of the first learner. Only --auto makes a label's set depend on its learner."""
    columns = {}
    for contest in survey.contests[selection]:
        for sweep in survey.having([contest, contest.local]):
            for setting in (contest.local, contest) if sweep.stabilities else ():
                key = f"{setting.scope}_stability"
                by_dataset[sweep.plan.name].setdefault(key, sweep.average(setting, STABILITY.name))
                columns[key] = TableColumn(key, setting.scope, ".3f", STABILITY.title)
    return list(columns.values())


def significance(survey: Survey, selection: ScorerAggregation, tests: Sequence[Row]) -> ReportTable:
    """How often each scope is significantly ahead. The figure shows at which k."""
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    for test in tests:
        about = {key: test[key] for key in ("kind", "datasets")} | {"learner": test["learner"]}
        row = rows.setdefault((test["kind"], test["learner"]), about)
        for scope, direction in (("local", 1), ("global", -1)):
            for p in ("p", "p_holm"):
                key = f"{test['measure']}_{scope}_{p}"
                row[key] = row.get(key, 0) + (test["direction"] == direction and test[p] < ALPHA)
    columns = [
        TableColumn("kind", "Sets"),
        TableColumn("datasets", "n", "d"),
        TableColumn("learner", "Learner"),
    ]
    columns += [
        TableColumn(f"{measure}_{scope}_{p}", label, "d", f"{title}: {scope} ahead")
        for measure, title in PAPER_MEASURES.items()
        for scope in ("local", "global")
        for p, label in (("p", "raw"), ("p_holm", "Holm"))
    ]
    caption = (
        f"The number of values of k, out of {len({test['k'] for test in tests})}, at which a scope "
        f"is ahead by Wilcoxon's test at {ALPHA}, for {named(selection)}, before and after Holm's "
        f"correction.{empty_labels(survey.plans)}"
    )
    return ReportTable(stem("significance", selection), caption, columns, list(rows.values()))


def correlations(survey: Survey, selection: ScorerAggregation) -> ReportTable:
    """The paper's table 8."""
    columns = [TableColumn("learner", "Learner"), TableColumn("points", "Points", ",")]
    columns += [
        TableColumn(f"{name}_{measure}", title, "+.3f", f"{name.upper()} with the ratio of")
        for name in ("d1", "d2")
        for measure, title in CORRELATED.items()
    ]
    columns.append(TableColumn("d1_d2", "D1 with D2", "+.3f"))
    caption = (
        f"Pearson's correlation of D1 and D2 with the local/global ratios, for {named(selection)}, "
        "from one point for each dataset and k. A dataset's points are not independent, so no "
        f"p-value is given.{empty_labels(survey.plans)}"
    )
    rows = survey.correlations(selection)
    return ReportTable(stem("correlations", selection), caption, columns, rows, summary_rows=1)


def adaptations(survey: Survey) -> ReportTable:
    rows = [
        {"dataset": sweep.plan.name, "rival": str(rival), "method": str(method)}
        | {
            f"{measure}_ratio": quotient(
                sweep.average(rival, measure), sweep.average(method, measure)
            )
            for measure in PAPER_MEASURES
        }
        for method, rival in survey.rivalries.items()
        for sweep in survey.having([method, rival])
    ]
    columns = [
        TableColumn("rival", "Local"),
        TableColumn("method", "Against"),
        TableColumn("dataset", "Dataset"),
    ]
    columns += [
        TableColumn(f"{m}_ratio", title, ".3f", "Ratio") for m, title in PAPER_MEASURES.items()
    ]
    caption = "Local selection over an adaptation method with a global set, each as "
    caption += f"{average(survey.plans)}.{empty_labels(survey.plans)}"
    return ReportTable("adaptations", caption, columns, rows)


def time(survey: Survey) -> ReportTable:
    keys = ("kind", "scorer", "aggregation", "learner")
    rows = []
    ordered = sorted(survey.times, key=lambda row: [row[key] for key in keys])
    for values, group in groupby(ordered, lambda row: [row[key] for key in keys]):
        pairs = [(row["local_seconds"], row["global_seconds"]) for row in group]
        local, shared = map(sum, zip(*pairs, strict=True))
        typical = [one / other for one, other in pairs if other]
        rows.append(
            dict(zip(keys, values, strict=True))
            | {"datasets": len(pairs), "local_seconds": local, "global_seconds": shared}
            | {"ratio": median(typical) if typical else None}
            | {"local_faster": sum(one < other for one, other in pairs)}
        )
    columns = [TableColumn(key, "Sets" if key == "kind" else key.capitalize()) for key in keys]
    columns += [
        TableColumn("datasets", "n", "d"),
        TableColumn("local_seconds", "local", ",.2f", "Seconds"),
        TableColumn("global_seconds", "global", ",.2f", "Seconds"),
        TableColumn("ratio", "Median ratio", ".2f"),
        TableColumn("local_faster", "Local faster on", "d"),
    ]
    caption = (
        "Time to select and train for one fold on one core, averaged over the grid of k and "
        "summed over datasets. The ratio is local over global."
    )
    return ReportTable("time", caption, columns, rows)


def datasets(survey: Survey) -> ReportTable:
    rows = [
        sweep.plan.statistics
        | {"dataset": sweep.plan.name, "kind": sweep.plan.kind}
        | {
            "constant_labels": max(
                (r.get("constant_labels", 0) for r in sweep.results.values()), default=None
            )
        }
        for sweep in survey.sweeps
    ]
    columns = [TableColumn("dataset", "Dataset"), TableColumn("kind", "Kind")]
    columns += [TableColumn(key, key.capitalize(), ",") for key in ("rows", "features", "labels")]
    columns += [TableColumn(key, key.capitalize(), ".3f") for key in ("cardinality", "density")]
    columns.append(TableColumn("label_dependency", "Dependency", ".3f"))
    if any(sweep.plan.hierarchical for sweep in survey.sweeps):
        columns += [TableColumn("fanout", "Fan-out", ".2f"), TableColumn("depth", "Depth", ".2f")]
    columns.append(TableColumn("constant_labels", "Constant", ","))
    caption = (
        "The datasets, as they were used. Cardinality is the mean number of labels of a row, and "
        "density is that over the number of labels. Dependency is the share of sibling labels "
        "that depend on each other by a chi-squared test. A constant label has one class in a "
        "fold's training rows, and so no features; the most in any fold is given."
    )
    return ReportTable("datasets", caption, columns, rows)


def failures(survey: Survey) -> ReportTable:
    """One row for all of a setting's tasks that ended the same way."""
    rows = []
    for sweep in survey.sweeps:
        alike: dict[tuple[Any, str], list[Any]] = {}
        for task in sweep.missing():
            alike.setdefault((task.setting, sweep.failures.get(task, "Not run yet.")), []).append(
                task
            )
        rows += [
            {"dataset": sweep.plan.name, "setting": str(setting), "error": error}
            | {"k": ", ".join(dict.fromkeys(task.k for task in tasks))}
            | {"folds": ", ".join(dict.fromkeys(str(task.fold + 1) for task in tasks))}
            for (setting, error), tasks in alike.items()
        ]
    columns = [
        TableColumn("dataset", "Dataset"),
        TableColumn("setting", "Setting"),
        TableColumn("k", "k"),
    ]
    columns += [TableColumn("folds", "Folds"), TableColumn("error", "Why")]
    return ReportTable("failures", "The tasks without a result.", columns, rows)
