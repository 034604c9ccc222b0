"""Compiles what the reports write, unedited."""

import re
import shutil
import subprocess

import pytest
from study_samples import AWKWARD_NAMES, write_arff, write_study

import mlfs_weka as mw
from mlfs_weka._study.report import latex
from mlfs_weka._study.report.table import ReportTable, TableColumn

pytestmark = pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")


def compile_in(folder, stem, bibliography=False):
    """Return the log of the last pass."""
    one_pass = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", stem]
    for command in [one_pass, *([["bibtex", stem], one_pass, one_pass] if bibliography else [])]:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=120)
        assert done.returncode == 0, done.stdout.decode(errors="replace")[-2000:]
    return (folder / f"{stem}.log").read_text(errors="replace")


def paper(*lines):
    start = [r"\documentclass{article}", r"\usepackage{booktabs,graphicx,longtable}"]
    return "\n".join([*start, r"\begin{document}", *lines, r"\end{document}"])


def test_a_study_and_a_comparison_stand_in_one_paper(tmp_path):
    names = {"jmi": "JMI_50% & χ²", "scls": "(中文)"}
    keys = {"scorers": ["jmi", "scls"], "scopes": ["global"], "measures": ["macro_f1"], "k": [1, 2]}
    datasets = [{"name": name, "files": f"set{n}.arff"} for n, name in enumerate(AWKWARD_NAMES[2:])]
    mw.run_study(write_study(tmp_path, datasets=datasets, names=names, empty_labels="zero", **keys))
    data = write_arff(tmp_path / "$x$.arff", labels=AWKWARD_NAMES)
    mw.compare(data, k=1, folds=2, aggregation="mean", out=tmp_path / "one")

    log = compile_in(tmp_path / "out", "article", bibliography=True)
    assert not re.search("undefined|multiply defined|Overfull", log)
    assert "Nogueira" in (tmp_path / "out/article.bbl").read_text()
    for name in ("results-macro_f1", "ranks-macro_f1", "critical-difference-macro_f1-figure"):
        assert "no predicted positive counts 0" in (tmp_path / f"out/{name}.tex").read_text()

    parts = [file for file in tmp_path.glob("*/*.tex") if file.stem != "article"]
    inputs = [rf"\input{{{file.parent.name}/{file.stem}}}\clearpage" for file in parts]
    (tmp_path / "paper.tex").write_text(paper(*inputs))
    compile_in(tmp_path, "paper")
    labels = re.findall(r"\\newlabel\{(.*?)\}", (tmp_path / "paper.aux").read_text("utf-8"))
    assert len(set(labels)) == len(labels) == len(parts) - 2
    assert not any(re.fullmatch(r"\w+:[\w-]+", label) for label in labels)


def test_any_text_compiles_in_short_long_and_wide_tables(tmp_path):
    codes = [*range(0x250), *range(0x2010, 0x2030), 0x4E2D, 0x1F600]
    texts = ["".join(map(chr, codes[start : start + 8])) for start in range(0, len(codes), 8)]
    columns = [TableColumn("name", "(Name)"), *(TableColumn(key, key, ".1f") for key in "abc")]
    rows = [{"name": text, "a": -1, "b": "b" * 50, "c": "c" * 50} for text in ["(a)", *texts]]
    tables = [ReportTable(f"t{n}", "é ж", columns, rows[:n], naming_columns=1) for n in (3, 99)]
    source = paper(*(latex.table(table, "mine") for table in tables))
    (tmp_path / "paper.tex").write_text(source, encoding="utf-8")
    assert "Output written" in compile_in(tmp_path, "paper")
    assert latex.escaped("--auto \N{EN DASH}") == "-{}-auto --"
    assert latex.escaped("Müller") == "Müller" and "中" in latex.escaped("中")
