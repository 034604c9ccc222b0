import csv
import io

import pytest

from mlfs_weka._study.report import latex
from mlfs_weka._study.report.table import ReportTable, TableColumn, to_csv

TABLE = ReportTable(
    "sample",
    "100% of a_b",
    [
        TableColumn("name", "Name"),
        TableColumn("x", "X", ".2f", "Both"),
        TableColumn("p", "p", "p", "Both"),
    ],
    [{"name": "<b>", "x": -0.5, "p": 1e-5}, {"name": "[all]", "x": None, "p": 0.25}],
    bold={(0, "x")},
    summary_rows=1,
)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-x", "@SUM(A1)", " =1", "\t1"])
def test_a_name_is_never_a_formula_in_a_reports_csv(name):
    rows = [{name: name, "number": -1.5}]
    assert list(csv.reader(io.StringIO(to_csv(rows)))) == [
        [f"'{name}", "number"],
        [f"'{name}", "-1.5"],
    ]


@pytest.mark.parametrize("name", ['a,"b"', "two\nlines", "two\rlines", "größe"])
def test_other_names_survive_csv(name):
    text = to_csv([{"name": name, "x": 1 / 3}])
    assert list(csv.reader(io.StringIO(text, newline="")))[1:] == [[name, repr(1 / 3)]]


def test_latex_keeps_names_as_text():
    assert latex.escaped("a_b% $x$ #{&}") == r"a\_b\% \$x\$ \#\{\&\}"
    assert latex.escaped(r"\input^~") == r"\textbackslash{}input\textasciicircum{}\textasciitilde{}"


def test_latex_table():
    lines = latex.table(TABLE, "mine").splitlines()
    assert r"\caption{100\% of a\_b}\label{tab:mine:sample}" in lines
    assert lines[lines.index(r"\toprule") + 1 : lines.index(r"\bottomrule")] == [
        r"\multicolumn{1}{c}{} & \multicolumn{2}{c}{Both} \\",
        r"\cmidrule(lr){2-3}",
        r"Name & X & p \\",
        r"\midrule",
        r"\textless{}b\textgreater{} & \textbf{$-$0.50} & \textless{}0.001 \\",
        r"\midrule",
        r"{[}all{]} & -- & 0.250 \\",
    ]


def test_a_long_latex_table_breaks_across_pages():
    long = ReportTable("long", "", [TableColumn("name", "Name")], [{"name": "x"}] * 500)
    assert r"\begin{longtable}{l}" in latex.table(long, "mine")


def test_text_table():
    assert TABLE.to_text().splitlines() == [
        "                Both",
        "Name       X       p",
        "<b>    -0.50  <0.001",
        "[all]      \N{EN DASH}   0.250",
    ]
