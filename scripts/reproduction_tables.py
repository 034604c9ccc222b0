"""Rewrite the tables of docs/reproduction.md from stored results.

python scripts/reproduction_tables.py PAPER_RESULTS TEXT_RESULTS PAPER_CSV
"""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from mlfs_weka._study import _stored
from mlfs_weka._study._study import Study
from mlfs_weka._study.analysis.survey import ScorerAggregation, Survey
from mlfs_weka._study.plan.measure import MICRO_F
from mlfs_weka._study.report.study import tables as study_tables
from mlfs_weka._study.report.study import text as study_text

PAGE = Path(__file__).resolve().parent.parent / "docs/reproduction.md"
MEASURES = {"micro_f1_ratio": "micro F", "macro_f1_harmonic_ratio": "macro F"}
CLOSE = 0.05


def main(paper_results: str, text_results: str, paper_csv: str) -> None:
    page = PAGE.read_text(encoding="utf-8")
    made = sections(survey(paper_results), survey(text_results), pd.read_csv(paper_csv))
    for name, text in made.items():
        opening = f"<!-- {name} -->\n"
        start = page.index(opening) + len(opening)
        page = f"{page[:start]}{text}\n{page[page.index('<!-- end -->', start) :]}"
    PAGE.write_text(page, encoding="utf-8")


def survey(folder: str) -> Survey:
    study = _stored.load(Path(folder))
    if not isinstance(study, Study):
        sys.exit(f"{folder} holds a comparison. Give the output folder of `mlfs run`.")
    return study._survey


def sections(paper: Survey, text: Survey, published: pd.DataFrame) -> dict[str, str]:
    keys = ["dataset", "kind", "aggregation", "learner"]
    both = pd.DataFrame(paper.ratios).merge(published, on=keys, suffixes=("", "_paper"))
    return {
        "agreement": agreement(both),
        "mean": ratios(both[both.aggregation == "mean"]),
        "max": ratios(both[both.aggregation == "max"]),
        "correlations": correlations(paper),
        "ranks": ranks(text),
        "not run": not_run(both, published, text),
    }


def agreement(both: pd.DataFrame) -> str:
    rows = []
    for (kind, aggregation), group in both.groupby(["kind", "aggregation"], sort=False):
        for column, title in MEASURES.items():
            pairs = group[[column, f"{column}_paper"]].dropna().to_numpy()
            ours, theirs = pairs.T
            rows.append(
                [
                    *(kind, aggregation, title, len(pairs)),
                    beside(pd.Series(ours).median(), pd.Series(theirs).median()),
                    f"{(ours > 1).sum()} ({(theirs > 1).sum()})",
                    (abs(ours - theirs) <= CLOSE).sum(),
                ]
            )
    header = ["Sets", "Aggregation", "Measure", "Cells", "Median ratio", "Local ahead in"]
    return markdown([*header, f"Within {CLOSE} of the paper"], rows)


def ratios(both: pd.DataFrame) -> str:
    if both.empty:
        return "Not run."
    learners = list(both.learner.unique())
    parts: list[str] = []
    for column, title in MEASURES.items():
        overlaps = ["d1", "d2"] if not parts else []
        rows = []
        for dataset, group in both.groupby("dataset", sort=False):
            cells = {row["learner"]: cell(row, column) for row in group.to_dict("records")}
            rows.append([dataset, *(cell(group.iloc[0], name, 2) for name in overlaps)])
            rows[-1] += [cells.get(learner, "") for learner in learners]
        parts.append(markdown([f"Ratio of {title}", *map(str.upper, overlaps), *learners], rows))
    return "\n\n".join(parts)


def correlations(paper: Survey) -> str:
    table = study_tables.correlations(paper, ScorerAggregation("infogain", "mean"))
    header = [
        f"{column.group[:2]} with {column.title}" if column.group else column.title
        for column in table.columns
    ]
    return markdown(header, shown(table))


def ranks(text: Survey) -> str:
    ranking = text.ranks(MICRO_F)
    if ranking is None:
        return "Not run."
    names = [sweep.plan.name for sweep in ranking.sweeps]
    by_method = zip(ranking.test.ranks, ranking.settings, *ranking.averages, strict=True)
    rows = [
        [setting._replace(learner=""), f"{rank:.2f}", *(f"{area:.3f}" for area in areas)]
        for rank, setting, *areas in sorted(by_method)
    ]
    test = re.sub(" Left out.*", "", study_text.friedman(text, ranking))
    distance = f"Nemenyi's critical difference is {ranking.test.critical_difference:.2f}."
    return f"{markdown(['Method', 'Average rank', *names], rows)}\n\n{test} {distance}"


def not_run(both: pd.DataFrame, published: pd.DataFrame, text: Survey) -> str:
    absent = [name for name in published.dataset.unique() if name not in set(both.dataset)]
    unranked = [sweep.plan.name for sweep in text.sweeps if sweep.missing()]
    return (
        f"- Of the paper's {len(published)} combinations of dataset, aggregation and learner, "
        f"{len(both)} were run. An empty cell above was not.\n"
        f"- Datasets of the paper with no result here: {', '.join(absent) or 'none'}.\n"
        f"- Datasets of `text.toml` that were not finished: {', '.join(unranked) or 'none'}."
    )


def cell(row: Any, column: str, digits: int = 3) -> str:
    return beside(row[column], row[f"{column}_paper"], digits)


def beside(ours: float, theirs: float, digits: int = 3) -> str:
    return f"{ours:.{digits}f} ({theirs:.{digits}f})".replace("nan", "undefined")


def shown(table: Any) -> list[list[str]]:
    return [[column.show(row.get(column.key)) for column in table.columns] for row in table.rows]


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
