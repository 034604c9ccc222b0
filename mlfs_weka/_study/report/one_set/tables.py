"""The tables that set local against global selection, for a dataset's first method with both."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from mlfs_weka._study.analysis.findings import Findings
from mlfs_weka._study.analysis.sweep import quotient
from mlfs_weka._study.plan.measure import F_MEASURES, STABILITY
from mlfs_weka._study.plan.setting import GLOBAL, LOCAL
from mlfs_weka._study.report import prose
from mlfs_weka._study.report.one_set.verdict import subject
from mlfs_weka._study.report.table import ReportTable, TableColumn

_EXTREMES = 8


def summary(found: Findings) -> ReportTable:
    rows: list[dict[str, Any]] = []
    bold = set()
    for measure, title, higher_is_better in found.plan.measures:
        local, shared = found.average(LOCAL, measure), found.average(GLOBAL, measure)
        if local is None or shared is None:
            continue
        row = {"measure": title, LOCAL: local, GLOBAL: shared, "ratio": quotient(local, shared)}
        row |= {"difference": local - shared, "all": (found.baseline or {}).get(measure)}
        if interval := found.interval(measure):
            row |= {"low": interval.low, "high": interval.high, "p": interval.p}
            if not interval.low <= 0 <= interval.high:
                local_wins = (local > shared) == higher_is_better
                bold.add((len(rows), LOCAL if local_wins else GLOBAL))
        rows.append(row)
    columns = [TableColumn("measure", "Measure")]
    columns += [
        TableColumn(scope, scope.capitalize(), ".4f", found.plan.average.capitalize())
        for scope in (LOCAL, GLOBAL)
    ]
    columns += [TableColumn("all", "All features", ".4f")] if found.baseline else []
    columns += [TableColumn("ratio", "Ratio", ".3f")]
    columns += [TableColumn("difference", "Difference", "+.4f", "Local minus global")]
    caption = f"Local against global selection on {subject(found)}, over the grid of k."
    if found.plan.folds > 1:
        styles = [("low", "95% from", "+.4f"), ("high", "to", "+.4f"), ("p", "p", "p")]
        columns += [TableColumn(*style, "Local minus global") for style in styles]
        caption += (
            " Bold marks the better scope where the corrected t interval leaves out zero; the"
            " p-values are not adjusted for the number of measures."
        )
    titles = {row["measure"] for row in rows}
    losses = (m for m in found.plan.measures if m.title in titles and not m.higher_is_better)
    caption += f" Lower is better for {prose.listed(map(prose.named, losses))}."
    return ReportTable("summary", caption + prose.empty_labels([found.plan]), columns, rows, bold)


def by_k(found: Findings, timed: bool) -> ReportTable:
    groups = F_MEASURES | ({"seconds": "Seconds"} if timed else {})
    groups["distinct_features"] = "Columns"
    styles = {"seconds": ".2f", "distinct_features": ",.0f"}
    columns = [TableColumn("share", "Share", "share"), TableColumn("k", "k", ",")]
    columns += [
        TableColumn(f"{scope}_{measure}", scope, styles.get(measure, ".3f"), group)
        for measure, group in groups.items()
        for scope in (LOCAL, GLOBAL)
    ]
    columns += [TableColumn("d1", "D1", ".3f"), TableColumn("d2", "D2", ".3f")]
    if found.sweep.stabilities:
        groups[STABILITY.name] = STABILITY.title
        columns += [TableColumn(f"{s}_stability", s, ".3f", STABILITY.title) for s in found.scopes]
    pairs = list(zip(found.curve(LOCAL), found.curve(GLOBAL), strict=True))
    plan = found.plan
    where = f"as means over {plan.folds} folds" if plan.folds > 1 else "on the test rows"
    caption = f"Each k on {subject(found)}, {where}."
    caption += " Seconds are selection plus training." if timed else ""
    caption += " Columns are the distinct features in a model."
    if found.baseline:
        pairs.append((found.baseline, found.baseline))
        caption += " The last row keeps all features."
    rows = [
        {name: local.get(name) for name in ("share", "k", "d1", "d2")}
        | {f"{LOCAL}_{measure}": local.get(measure) for measure in groups}
        | {f"{GLOBAL}_{measure}": shared.get(measure) for measure in groups}
        for local, shared in pairs
    ]
    caption += prose.empty_labels([plan])
    return ReportTable("by-k", caption, columns, rows, summary_rows=int(bool(found.baseline)))


def smallest_k(found: Findings) -> ReportTable:
    rows = [
        found.smallest_good(scope)
        | {"best_k": found.best(scope)["k"], "best_micro_f1": found.best(scope)["micro_f1"]}
        for scope in (LOCAL, GLOBAL)
    ]
    near = "Smallest k within 1% of it"
    columns = [
        TableColumn("scope", "Scope"),
        TableColumn("best_k", "k", ",", "The scope's best"),
        TableColumn("best_micro_f1", "Micro F", ".3f", "The scope's best"),
        TableColumn("k", "k", ",", near),
        TableColumn("share", "Share", "share", near),
        TableColumn("micro_f1", "Micro F", ".3f", near),
        TableColumn("distinct_features", "Columns", ",.0f", near),
    ]
    caption = f"The smallest good k of each scope on {subject(found)}. " + (
        "It is picked on the validation file, and its micro F is that of the test rows."
        if found.plan.option("validation")
        else "It is picked on the rows that score it, so its micro F is a little optimistic."
    )
    return ReportTable("smallest-k", caption, columns, rows)


def labels(found: Findings) -> ReportTable:
    columns = [
        TableColumn("label", "Label"),
        TableColumn("positives", "Positives", ","),
        TableColumn("local_f1", "Local F", ".3f"),
        TableColumn("global_f1", "Global F", ".3f"),
        TableColumn("gain", "Gain", "+.3f"),
    ]
    caption = (
        "Each label's F, averaged over the grid of k, from its counts summed over all test rows."
    )
    return ReportTable("labels", caption, columns, [gain._asdict() for gain in found.sweep.gains])


def extremes(found: Findings) -> ReportTable:
    """The labels that gain most from their own features, then those that lose most."""
    every = labels(found)
    ordered = sorted((row for row in every.rows if row["gain"]), key=lambda row: -row["gain"])
    winners = [row for row in ordered if row["gain"] > 0]
    losers = ordered[len(winners) :]
    caption = (
        f"The labels that gain and lose most by local selection on {subject(found)}. It is better "
        f"for {len(winners):,} and worse for {len(losers):,} of "
        f"{prose.plural(len(every.rows), 'label')}. F is averaged over the grid of k, from counts "
        "summed over all test rows; it is noisy for a label with few positives."
    )
    rows = winners[:_EXTREMES] + losers[-_EXTREMES:]
    return ReportTable("gains", caption, every.columns, rows, bar="gain")


def features(found: Findings) -> ReportTable:
    """The global set has an empty label, as in ``mlfs select``."""
    lists = [
        {"label": "", "features": found.sweep.selection["global"]},
        *found.sweep.selection["labels"],
    ]
    rows = [
        {"label": entry["label"], "rank": rank, **feature}
        # A weight and a direction are those of the term, such as one of two values.
        | {"feature": feature.get("term", feature["feature"])}
        for entry in lists
        for rank, feature in enumerate(entry["features"], 1)
    ]
    columns = [
        TableColumn("label", "Label"),
        TableColumn("rank", "Rank", "d"),
        TableColumn("feature", "Feature"),
    ]
    columns.append(TableColumn("score", "Score", ".4g"))
    if any(row.get("direction") for row in rows):
        columns.append(TableColumn("direction", "Direction"))
    if any(row.get("weight") for row in rows):
        columns.append(TableColumn("weight", "Weight", "+.3g"))
    caption = "The top features: first the global set's, then each label's."
    return ReportTable("features", caption, columns, rows)


def choices(found: Findings) -> ReportTable:
    """What ``--auto`` chose. Without it there are no rows."""
    rows = [
        {"label": entry["label"], "k": entry["kept"], **entry["choice"]}
        for entry in found.sweep.selection["labels"]
        if entry["choice"]
    ]
    columns = [
        TableColumn("label", "Label"),
        TableColumn("learner", "Learner"),
        TableColumn("k", "k", ","),
    ]
    columns += [TableColumn("cost", "Cost", ".3g"), TableColumn("threshold", "Threshold", ".3f")]
    caption = (
        f"What each label chose on all rows, with local selection and k at most "
        f"{found.sweep.selection['k']:,}. A linear learner's cost is the inverse of its "
        "regularisation."
    )
    return ReportTable("choices", caption, columns, rows)


def nodes(found: Findings) -> Iterator[dict[str, Any]]:
    """The labels, each below its first parent. A stack, since a hierarchy may be very deep."""
    gains = {gain.label: gain for gain in found.sweep.gains}
    shown = {entry["label"] for entry in found.sweep.selection["labels"]}
    children = defaultdict(list)
    for entry in found.sweep.selection["labels"]:
        above = next((parent for parent in entry["parents"] if parent in shown), None)
        others = [parent for parent in entry["parents"] if parent != above]
        children[above].append(entry | gains[entry["label"]]._asdict() | {"other_parents": others})
    stack = [(node, 0) for node in reversed(children[None])]
    while stack:
        node, depth = stack.pop()
        yield node | {"depth": depth}
        stack += [(child, depth + 1) for child in reversed(children[node["label"]])]
