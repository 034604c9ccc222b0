"""Add a study's cells to docs/reproduction.csv, and redo that page's figure and summary.

python scripts/record_reproduction.py [OUTPUT_FOLDER_OF_A_STUDY ...]

A study that was stopped counts with the folds that it has finished, and the file says how many.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from mlfs_weka._study import _stored
from mlfs_weka._study.analysis.survey import Survey

DOCS = Path(__file__).resolve().parent.parent / "docs"
CELL = ["dataset", "aggregation", "learner"]
MEASURES = {"micro_f1_ratio": "micro F", "macro_f1_harmonic_ratio": "macro F"}
VALUES = ["d1", "d2", *MEASURES]
CLOSE = 0.05


def runs(folder: Path) -> Iterator[dict[str, Any]]:
    for sweep in _stored.load(folder).sweeps:
        for folds in range(1, sweep.plan.folds + 1):
            first = replace(sweep, plan=replace(sweep.plan, folds=folds))
            for row in Survey([first]).ratios:
                if row["scorer"] == "infogain":
                    yield row | {"grid": " ".join(sweep.plan.grid), "folds": folds}


def merged(table: pd.DataFrame, folder: Path) -> pd.DataFrame:
    """Return a row for each cell and grid, from its run with the most folds."""
    papers = table.drop(columns=["grid", "folds", *VALUES]).drop_duplicates(CELL)
    new = pd.DataFrame(runs(folder), columns=[*CELL, "grid", "folds", *VALUES]).round(3)
    both = pd.concat([table, new.merge(papers)] if len(new) else [table]).sort_values(
        "folds", kind="stable"
    )
    both = both.drop_duplicates([*CELL, "grid"], keep="last")
    both = both[(both.folds > 0) | ~both.duplicated(CELL, keep=False)]
    return papers[CELL].merge(both.sort_values("grid"))[table.columns]


def groups(run: pd.DataFrame) -> Any:
    grid = run.grid.str.contains("%").map({True: "5% to 40%", False: "4 to 20"})
    return run.groupby([grid, "kind"], sort=False)


def summary(table: pd.DataFrame) -> str:
    run = table[table.folds > 0]
    folds = run.groupby(CELL).folds.max()
    lines = [
        f"We ran {len(folds)} of the paper's {len(table.drop_duplicates(CELL))} cells, on "
        f"{run.dataset.nunique()} datasets: {(folds == folds.max()).sum()} on all five folds, and "
        "the others on fewer. The paper's values are in brackets.\n",
        "| Features kept | Sets | Measure | Cells | Median ratio | Local ahead in "
        f"| Median distance from the paper | Within {CLOSE} |",
        "|---|---|---|---|---|---|---|---|",
    ]
    for (grid, kind), group in sorted(groups(run), key=lambda pair: "%" not in pair[0][0]):
        for column, title in MEASURES.items():
            pairs = group[[column, f"{column}_paper"]].dropna()
            ours, theirs = pairs[column], pairs[f"{column}_paper"]
            distance = (ours - theirs).abs()
            lines.append(
                f"| {grid} | {kind} | {title} | {len(pairs)} "
                f"| {ours.median():.3f} ({theirs.median():.3f}) "
                f"| {(ours > 1).sum()} ({(theirs > 1).sum()}) "
                f"| {distance.median():.3f} | {(distance <= CLOSE).sum()} |"
            )
    return "\n".join(lines)


def draw(run: pd.DataFrame, path: Path) -> None:
    figure = Figure(figsize=(9, 5), layout="constrained")
    for axes, (column, title) in zip(figure.subplots(1, 2), MEASURES.items(), strict=True):
        for ((grid, kind), group), marker in zip(groups(run), "os^vDP", strict=False):
            points = group[f"{column}_paper"], group[column]
            axes.scatter(*points, s=16, alpha=0.6, marker=marker, label=f"{kind}, {grid}")
        reach = axes.dataLim.intervalx
        axes.plot(reach, reach, color="grey", linewidth=0.8)
        axes.set(title=f"Local over global, {title}", xlabel="The paper", ylabel="mlfs-weka")
        axes.set(xscale="log", yscale="log")
        for axis in axes.xaxis, axes.yaxis:
            ticks = [t for t in (1, 1.5, 2, 3, 5, 10) if t <= axis.get_view_interval()[1]]
            axis.set_ticks(ticks, list(map(str, ticks)))
            axis.set_minor_locator(NullLocator())
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "reproduction"}):
        figure.savefig(path, metadata={"Date": None})


def main(folders: list[str]) -> None:
    file, page = DOCS / "reproduction.csv", DOCS / "reproduction.md"
    table = pd.read_csv(file)
    for folder in folders:
        table = merged(table, Path(folder))
    table.to_csv(file, index=False, lineterminator="\n")
    draw(table[table.folds > 0], DOCS / "images/reproduction.svg")
    between = re.compile(r"(?<=<!-- summary -->\n).*(?=\n<!-- end -->)", re.DOTALL)
    page.write_text(between.sub(summary(table), page.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
