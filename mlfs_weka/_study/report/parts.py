"""The files that a report's parts become."""

from collections.abc import Iterable

from mlfs_weka._study.report import citations, latex
from mlfs_weka._study.report.drawing import Picture
from mlfs_weka._study.report.table import ReportTable

#: What stands under a heading: paragraphs, tables and pictures.
Part = str | ReportTable | Picture
Sections = dict[str, list[Part]]
Files = dict[str, str | bytes]


def files(parts: Iterable[Part], methods: str, prefix: str, asides: Iterable[Part] = ()) -> Files:
    """``prefix`` starts every LaTeX label. ``asides`` get files, but no place in the article."""
    written: Files = {}
    inputs = [_add(part, prefix, written) for part in parts]
    for part in asides:
        _add(part, prefix, written)
    return written | {
        "methods.tex": citations.as_latex(methods),
        "methods.bib": citations.bibliography(methods),
        "article.tex": latex.article(filter(None, inputs)),
    }


def _add(part: Part, prefix: str, written: Files) -> str | None:
    """Return the line of LaTeX that puts the part in the article."""
    if isinstance(part, ReportTable):
        written[f"{part.name}.csv"] = part.to_csv()
        written[f"{part.name}.tex"] = latex.table(part, prefix)
        return latex.input_of(part.name, part)
    if isinstance(part, Picture):
        written |= {f"{part.name}.svg": part.svg, f"{part.name}.pdf": part.pdf}
        written[f"{part.name}-figure.tex"] = latex.figure(part.name, part.caption, prefix)
        return latex.input_of(f"{part.name}-figure")
    return None
