"""The tables that set a study's methods side by side, for any measure."""

from collections.abc import Iterable
from typing import Any

from mlfs_weka._study.analysis import statistics
from mlfs_weka._study.analysis.method_ranks import MethodRanks, duels
from mlfs_weka._study.analysis.survey import Survey
from mlfs_weka._study.analysis.sweep import VALIDATION, Sweep, deviation, mean
from mlfs_weka._study.plan.measure import STABILITY, Measure
from mlfs_weka._study.plan.setting import Setting
from mlfs_weka._study.report import prose
from mlfs_weka._study.report.table import ReportTable, TableColumn


def results(survey: Survey, measure: Measure) -> ReportTable | None:
    """Datasets by methods, as papers on feature selection print it."""
    by_dataset = {sweep.plan.name: _cells(survey, sweep, measure) for sweep in survey.sweeps}
    by_dataset = {name: cells for name, cells in by_dataset.items() if cells}
    if not by_dataset:
        return None
    keys = {s: str(s) for s in survey.comparable if any(s in row for row in by_dataset.values())}
    rows: list[dict[str, Any]] = []
    bold = set()
    least = min(abs(cell["mean"]) for cells in by_dataset.values() for cell in cells.values())
    digits = 4 if least < 0.1 else 3
    for name, cells in by_dataset.items():
        best = max((cell["mean"] for cell in cells.values()), key=measure.merit)
        bold |= {(len(rows), keys[s]) for s in cells if not statistics.lead(cells[s]["mean"], best)}
        rows.append({"dataset": name} | {keys[s]: _spread(digits, **cells[s]) for s in cells})
    summary = _summary(survey, measure, keys)
    caption = f"{measure.title} ({prose.direction(measure)}), as {prose.average(survey.plans)}"
    if any(c["deviation"] is not None for cells in by_dataset.values() for c in cells.values()):
        caption += ": the mean and standard deviation over folds"
    caption += ". The best on each dataset is bold."
    if summary:
        caption += f" Wins, ties and losses are each method's against {_reference(survey)}."
    return ReportTable(
        f"results-{measure.name}",
        caption + prose.empty_labels(survey.plans, [measure]),
        [TableColumn("dataset", "Dataset"), *_method_columns(survey, keys)],
        rows + summary,
        bold,
        len(summary),
        naming_columns=1,
        numbers=[
            {"dataset": name, "method": survey.names[setting], **cell}
            for name, cells in by_dataset.items()
            for setting, cell in cells.items()
        ],
    )


def _cells(survey: Survey, sweep: Sweep, measure: Measure) -> dict[Setting, dict[str, Any]]:
    means = {setting: sweep.average(setting, measure.name) for setting in survey.comparable}
    return {
        setting: {"mean": level, "deviation": deviation(sweep.fold_averages(setting, measure.name))}
        for setting, level in means.items()
        if level is not None
    }


def _spread(digits: int, mean: float, deviation: float | None) -> str:
    numbers = [mean] if deviation is None else [mean, deviation]
    return " \N{PLUS-MINUS SIGN} ".join(f"{number:.{digits}f}" for number in numbers)


def _summary(survey: Survey, measure: Measure, keys: dict[Setting, str]) -> list[dict[str, Any]]:
    rows = []
    if ranked := survey.ranks(measure):
        places = zip(ranked.settings, ranked.test.ranks, strict=True)
        rows.append({"dataset": "Average rank"} | {keys[s]: f"{rank:.2f}" for s, rank in places})
    if found := duels(list(keys), survey.reference, survey.sweeps, measure):
        counts = {keys[s]: f"{duel.wins}/{duel.ties}/{duel.losses}" for s, duel in found.items()}
        rows.append({"dataset": "Win/tie/loss"} | counts)
    return rows


def ranks(survey: Survey, ranked: MethodRanks) -> ReportTable:
    measure = ranked.measure
    found = duels(ranked.settings, survey.reference, survey.sweeps, measure)
    adjusted = statistics.holm([duel.p for duel in found.values()])
    against = {s: found[s]._asdict() | {"p_holm": p} for s, p in zip(found, adjusted, strict=True)}
    by_method = zip(*ranked.averages, strict=True)
    rows: list[dict[str, Any]] = [
        {"method": setting, "rank": rank, "area": mean(averages)} | against.get(setting, {})
        for setting, rank, averages in zip(
            ranked.settings, ranked.test.ranks, by_method, strict=True
        )
    ]
    rows.sort(key=lambda row: row["rank"])
    group = f"Against {_reference(survey)}"
    columns = [TableColumn("method", "Method"), TableColumn("rank", "Average rank", ".2f")]
    columns.append(TableColumn("area", "Mean", ".4f"))
    columns += [TableColumn(n, n.capitalize(), "d", group) for n in ("wins", "ties", "losses")]
    columns += [TableColumn("p", "p", "p", group), TableColumn("p_holm", "Holm", "p", group)]
    caption = (
        f"Methods ranked on each dataset by {prose.named(measure)}, as "
        f"{prose.average(survey.plans)}; 1 is best. The p-values are those of Wilcoxon's "
        "signed-rank test over datasets, before and after Holm's correction."
    )
    caption += prose.empty_labels(survey.plans, [measure])
    return ReportTable(
        f"ranks-{measure.name}",
        caption,
        columns,
        [row | {"method": prose.short(survey.names[row["method"]])} for row in rows],
        numbers=[
            {column.key: row.get(column.key) for column in columns} | {"method": str(row["method"])}
            for row in rows
        ],
    )


def at_chosen_k(survey: Survey, measure: Measure) -> ReportTable | None:
    """With a validation file, each method can be given its best k without flattering it."""
    rows = [
        {"dataset": sweep.plan.name, "method": prose.short(survey.names[setting]), "k": k}
        | {"validation": mean(sweep.values(setting, k, VALIDATION + measure.name))}
        | {"test": mean(sweep.values(setting, k, measure.name))}
        for sweep in survey.sweeps
        for setting in survey.models
        if (k := sweep.chosen_k(setting, measure))
    ]
    columns = [TableColumn("dataset", "Dataset"), TableColumn("method", "Method")]
    columns.append(TableColumn("k", "k", "s"))
    columns += [
        TableColumn(n, n.capitalize(), ".3f", measure.title) for n in ("validation", "test")
    ]
    caption = f"Each method at the k with the best {prose.named(measure)} on the validation file."
    caption += prose.empty_labels(survey.plans, [measure])
    return ReportTable(f"chosen-k-{measure.name}", caption, columns, rows) if rows else None


def every_measure(survey: Survey) -> ReportTable | None:
    """Average ranks, so that no measure goes unseen for not being asked for."""
    offered = [*survey.plans[0].measures, STABILITY]
    ranked = [found for measure in offered if (found := survey.ranks(measure))]
    if not ranked:
        return None
    rows, bold, numbers = [], set(), []
    for index, found in enumerate(ranked):
        places = dict(zip(found.settings, found.test.ranks, strict=True))
        rows.append({"measure": found.measure.title} | {str(s): at for s, at in places.items()})
        bold |= {(index, str(s)) for s, at in places.items() if at == min(places.values())}
        numbers += [
            {"measure": found.measure.name, "method": survey.names[s], "rank": places[s]}
            | {"mean": mean(averages)}
            for s, averages in zip(places, zip(*found.averages, strict=True), strict=True)
        ]
    columns = [TableColumn("measure", "Measure"), *_method_columns(survey, ranked[0].settings)]
    caption = "Each method's average rank by every measure; 1 is best, and the best is bold."
    caption += prose.empty_labels(survey.plans)
    return ReportTable("measures", caption, columns, rows, bold, naming_columns=1, numbers=numbers)


def _method_columns(survey: Survey, settings: Iterable[Setting]) -> list[TableColumn]:
    return [TableColumn(str(s), prose.short(survey.names[s]), ".2f") for s in settings]


def _reference(survey: Survey) -> str:
    return prose.short(survey.names[survey.reference])
