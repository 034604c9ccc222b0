"""Add finished cells to docs/reproduction.csv, and redo that page's figure and summary.

python scripts/record_reproduction.py [OUTPUT_FOLDER_OF_A_STUDY ...]
"""

import re
import sys
from pathlib import Path

import pandas as pd
from matplotlib import rc_context
from matplotlib.figure import Figure

DOCS = Path(__file__).resolve().parent.parent / "docs"
KEYS = ["dataset", "aggregation", "learner"]
MEASURES = {"micro_f1_ratio": "micro F", "macro_f1_harmonic_ratio": "macro F"}
VALUES = ["shares", "d1", "d2", *MEASURES]
CLOSE = 0.05
FULL_GRID = 8


def merged(cells: pd.DataFrame, folder: str) -> pd.DataFrame:
    """Return the paper's cells with those that a study finished filled in."""
    new = pd.read_csv(Path(folder, "ratios.csv")).query("scorer == 'infogain'")
    shares = pd.read_csv(Path(folder, "folds.csv")).groupby("dataset").share.nunique()
    new = new.assign(shares=new.dataset.map(shares)).set_index(KEYS)
    cells = cells.set_index(KEYS)
    known = new.index.intersection(cells.index)
    cells.loc[known, VALUES] = new.loc[known, VALUES].round(3)
    return cells.reset_index()


def summary(run: pd.DataFrame, total: int) -> str:
    lines = [
        f"We ran {len(run)} of the paper's {total} cells, on {run.dataset.nunique()} datasets."
        f" Of those, {(run.shares < FULL_GRID).sum()} are on the shorter grid."
        " The paper's values are in brackets.\n",
        f"| Sets | Measure | Cells | Median ratio | Local ahead in | Within {CLOSE} of the paper |",
        "|---|---|---|---|---|---|",
    ]
    for kind, group in run.groupby("kind"):
        for column, title in MEASURES.items():
            pairs = group[[column, f"{column}_paper"]].dropna()
            ours, theirs = pairs[column], pairs[f"{column}_paper"]
            lines.append(
                f"| {kind} | {title} | {len(pairs)} | {ours.median():.3f} ({theirs.median():.3f}) "
                f"| {(ours > 1).sum()} ({(theirs > 1).sum()}) "
                f"| {((ours - theirs).abs() <= CLOSE).sum()} |"
            )
    return "\n".join(lines)


def draw(run: pd.DataFrame, path: Path) -> None:
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    for axes, (column, title) in zip(figure.subplots(1, 2), MEASURES.items(), strict=True):
        theirs = f"{column}_paper"
        for (kind, group), marker in zip(run.groupby("kind"), "os^", strict=True):
            axes.scatter(group[theirs], group[column], s=18, alpha=0.6, marker=marker, label=kind)
        axes.axline((1, 1), slope=1, color="grey", linewidth=0.8)
        axes.set(title=f"Local over global, {title}", xlabel="The paper", ylabel="mlfs-weka")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "reproduction"}):
        figure.savefig(path, metadata={"Date": None})


def main(folders: list[str]) -> None:
    table, page = DOCS / "reproduction.csv", DOCS / "reproduction.md"
    cells = pd.read_csv(table)
    columns = list(cells.columns)
    for folder in folders:
        cells = merged(cells, folder)
    cells[columns].to_csv(table, index=False, lineterminator="\n")
    run = cells[cells.shares > 0]
    draw(run, DOCS / "images/reproduction.svg")
    between = re.compile(r"(?<=<!-- summary -->\n).*(?=\n<!-- end -->)", re.DOTALL)
    page.write_text(between.sub(summary(run, len(cells)), page.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
