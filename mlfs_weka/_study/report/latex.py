"""Text, tables and figures as LaTeX that any engine compiles with booktabs and graphicx."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

from mlfs_weka._study.report.table import ReportTable, TableColumn

_ESCAPES = {
    **{sign: "\\" + sign for sign in "&%$#_{}"},
    # Braced, or the line break before them would take them as its arguments.
    **{sign: "{" + sign + "}" for sign in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "\N{PLUS-MINUS SIGN}": r"$\pm$",
    "\N{EN DASH}": "--",
    "\N{EM DASH}": "---",
    "\N{GREEK SMALL LETTER CHI}": r"$\chi$",
    "\N{SUPERSCRIPT TWO}": r"$^2$",
    **dict.fromkeys(map(chr, [*range(32), 127]), " "),
}
_TRANSLATION = str.maketrans(_ESCAPES)
# With its default fonts pdfLaTeX sets these, and plain letters under these accents.
_LETTERS = set("ßæÆøØœŒłŁ")
_ACCENTS = set("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327")

_ROWS_ON_A_PAGE = 45
#: A longer table would only exhaust TeX's memory. Its CSV file has every row.
_MOST_ROWS = 1000
_AT_MOST_A_LINE = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"


def escaped(text: str) -> str:
    """Other scripts are kept for XeLaTeX and LuaLaTeX. pdfLaTeX shows their code points."""
    pieces = []
    for is_known, run in groupby(unicodedata.normalize("NFC", text), _pdflatex_knows):
        letters = "".join(run)
        if is_known:
            # TeX would join two hyphens, as in an option's name, into a dash.
            apart = re.split(r"(?<=-)(?=-)", letters)
            pieces.append("{}".join(part.translate(_TRANSLATION) for part in apart))
        else:
            codes = " ".join(f"U+{ord(letter):04X}" for letter in letters)
            pieces.append(rf"\ifdefined\Umathchar {letters}\else({codes})\fi{{}}")
    return "".join(pieces)


def _pdflatex_knows(letter: str) -> bool:
    base, *marks = list(unicodedata.normalize("NFD", letter))
    accented = letter < "\u0180" and base.isascii() and set(marks) <= _ACCENTS
    return accented or letter in _ESCAPES or letter in _LETTERS


def label_part(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "-", text).strip("-")


def table(shown: ReportTable, prefix: str) -> str:
    """``prefix`` sets its label apart from those of other reports in the same paper."""
    cut = len(shown.rows) > _MOST_ROWS
    note = f" These are the first {_MOST_ROWS:,} of {len(shown.rows):,} rows." if cut else ""
    caption = rf"\caption{{{escaped(shown.caption + note)}}}\label{{tab:{prefix}:{shown.name}}}"
    blocks = shown.blocks()
    if _is_long(shown):
        lines = [r"% Needs \usepackage{booktabs,longtable}", r"\begingroup\scriptsize"]
        lines.append(r"\setlength{\tabcolsep}{3pt}")
        for block in blocks:
            lines += [rf"\begin{{longtable}}{{{_alignment(block)}}}"]
            lines += [caption + r" \\"] if block is blocks[0] else []
            lines += [*_head(block), r"\endfirsthead", *_head(block), r"\endhead"]
            lines += [*_body(shown, block), r"\end{longtable}"]
            lines += [] if block is blocks[-1] else [r"\addtocounter{table}{-1}"]
        return _joined([*lines, r"\endgroup"])
    lines = [r"% Needs \usepackage{booktabs,graphicx}", r"\begin{table}[htbp]", r"\centering"]
    lines += [caption, r"\smallskip", _AT_MOST_A_LINE]
    lines.append(rf"\begin{{tabular}}{{{_alignment(blocks[0])}}}")
    for block in blocks:
        lines += [*_head(block), *_body(shown, block)]
        lines += [] if block is blocks[-1] else [r"\addlinespace[2ex]"]
    return _joined([*lines, r"\end{tabular}}", r"\end{table}"])


def _is_long(shown: ReportTable) -> bool:
    return (len(shown.rows) + 2) * len(shown.blocks()) > _ROWS_ON_A_PAGE


def input_of(stem: str, shown: ReportTable | None = None) -> str:
    """A long table does not float, and so would overtake the parts that wait for a place."""
    return (r"\clearpage" if shown and _is_long(shown) else "") + rf"\input{{{stem}}}"


def figure(name: str, caption: str, prefix: str) -> str:
    """The picture is looked for beside this file, and then wherever the paper keeps pictures."""
    beside = rf"\CurrentFilePath/{name}.pdf"
    include = r"\includegraphics[width=\linewidth,height=.85\textheight,keepaspectratio]"
    return _joined(
        [
            r"% Needs \usepackage{graphicx}",
            r"\begin{figure}[htbp]",
            r"\centering",
            r"\providecommand{\CurrentFilePath}{.}",
            rf"\IfFileExists{{{beside}}}",
            rf"  {{{include}{{{beside}}}}}",
            rf"  {{{include}{{{name}.pdf}}}}",
            rf"\caption{{{escaped(caption)}}}\label{{fig:{prefix}:{name}}}",
            r"\end{figure}",
        ]
    )


def article(inputs: Iterable[str]) -> str:
    """A whole document of a report's parts, which shows how to use each."""
    return _joined(
        [
            "% Compile with: pdflatex article; bibtex article; pdflatex article; pdflatex article",
            r"\documentclass{article}",
            r"\usepackage{booktabs,graphicx,longtable}",
            r"\extrafloats{200}",
            r"\begin{document}",
            r"\section*{Methods}",
            r"{\sloppy\input{methods}\par}",
            *inputs,
            r"\clearpage",
            r"\bibliographystyle{plain}",
            r"\bibliography{methods}",
            r"\end{document}",
        ]
    )


def _alignment(columns: Sequence[TableColumn]) -> str:
    return "".join("r" if column.style else "l" for column in columns)


def _head(columns: Sequence[TableColumn]) -> list[str]:
    cells, rules, first = [], "", 1
    for group, width in ReportTable.groups(columns):
        cells.append(rf"\multicolumn{{{width}}}{{c}}{{{escaped(group)}}}")
        rules += rf"\cmidrule(lr){{{first}-{first + width - 1}}}" if group else ""
        first += width
    upper = [_line(cells), rules] if cells else []
    return [r"\toprule", *upper, _line(escaped(column.title) for column in columns), r"\midrule"]


def _body(shown: ReportTable, columns: Sequence[TableColumn]) -> list[str]:
    lines = []
    for index, row in enumerate(shown.rows[:_MOST_ROWS]):
        if index == len(shown.rows) - shown.summary_rows:
            lines.append(r"\midrule")
        cells = []
        for column in columns:
            text = column.show(row.get(column.key))
            cell = "$-$".join(map(escaped, text.split("-"))) if column.style else escaped(text)
            cells.append(rf"\textbf{{{cell}}}" if (index, column.key) in shown.bold else cell)
        lines.append(_line(cells))
    return [*lines, r"\bottomrule"]


def _line(cells: Iterable[str]) -> str:
    text = " & ".join(cells)
    # After a rule, booktabs would take a bracket for that rule's own argument.
    return f"{'{}' if text.startswith('(') else ''}{text} \\\\"


def _joined(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"
