"""What ``compare`` returns."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

from mlfs_weka._errors import InputError
from mlfs_weka._files import check_output, remove_partial, write_whole
from mlfs_weka._study import _files
from mlfs_weka._study.analysis.findings import Findings
from mlfs_weka._study.report.comparison import method_tables, tables, text
from mlfs_weka._study.report.table import frame
from mlfs_weka._study.run import store

KIND = "comparison"
# Every page of ours starts with this policy.
_PAGE_MARK = "content=\"default-src 'none'; style-src 'unsafe-inline'"


class Comparison:
    """Ways to select features, compared on one dataset.

    With several scorers, the attributes below are those of the first that has both scopes.

    Attributes
    ----------
    verdict : str
        Which scope wins and by how much, or that the folds do not tell them apart. It also
        names the strongest aggregation, and the best method if there are several.
    ratios : dict
        The local area over the global one, for ``micro_f1``, ``macro_f1`` and
        ``macro_f1_harmonic``.
    d1, d2 : float
        The areas of D1 and D2.
    baseline : dict or None
        The measures with all features.
    """

    def __init__(self, found: Findings) -> None:
        self._found = found
        self.verdict = text.verdict(found)
        self.ratios = found.ratios
        self.d1, self.d2 = found.overlap("d1"), found.overlap("d2")
        self.baseline = found.baseline

    def __repr__(self) -> str:
        found = self._found
        shown = [tables.by_k(found)]
        if found.focus or len(found.methods) > len(found.scopes):
            shown.append(method_tables.methods(found))
        return "\n".join([*(table.to_text() for table in shown), text.advice(found), self.verdict])

    @property
    def stability(self) -> dict[str, float | None]:
        """How alike the sets of the folds are, for ``local`` and ``global``. 1 is the same sets."""
        return {scope: self._found.average(scope, "stability") for scope in self._found.scopes}

    @cached_property
    def methods(self) -> Any:
        """A DataFrame with a row for each scorer and scope: every measure, averaged over k."""
        return frame(method_tables.methods(self._found).rows)

    @cached_property
    def aggregations(self) -> Any:
        """A DataFrame like ``methods`` for the first scorer's global sets, the strongest first."""
        return frame(method_tables.aggregations(self._found).rows)

    @cached_property
    def curves(self) -> Any:
        """A DataFrame with a row for each scorer, scope and k: the means over folds."""
        return frame(self._found.curves)

    @cached_property
    def folds(self) -> Any:
        """A DataFrame with a row for each scorer, scope, k and fold."""
        return frame(list(tables.fold_rows(self._found)))

    @cached_property
    def labels(self) -> Any:
        """A DataFrame of each label's local and global F, averaged over k."""
        return frame(tables.labels(self._found).rows)

    def plot(self, kind: str = "curves") -> Any:
        """Return a new Matplotlib figure.

        ``curves`` shows micro F, macro F, time, D1, D2 and stability against k. ``size`` shows
        every method's accuracy against the size of its model.
        """
        from matplotlib import pyplot

        from mlfs_weka._study.report import drawing
        from mlfs_weka._study.report.comparison import figures

        kinds = {"curves": figures.curves, "size": figures.size}
        if kind not in kinds:
            raise InputError(f"There is no plot '{kind}'. Choose from {', '.join(kinds)}.")
        with drawing.style():
            return kinds[kind](self._found, pyplot.figure)

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str:
        """Return the report as one self-contained page, and write it to ``path`` if given."""
        from mlfs_weka._study.report.comparison import contents

        page = str(contents.files(self._found, linked=False)["report.html"])
        if path is not None:
            file = Path(path).expanduser()
            _files.check_writable(file.absolute().parent)
            file.absolute().parent.mkdir(parents=True, exist_ok=True)
            check_output(file, "a page", _PAGE_MARK)
            write_whole({file: page})
        return page

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the report with its tables and figures, as ``mlfs compare --out`` does."""
        from mlfs_weka._study.report.comparison import contents

        folder = Path(folder).expanduser()
        _files.check_writable(folder)
        store.check_index(folder, KIND)
        # First, so that the results outlive any fault in drawing them.
        remove_partial(folder)
        store.write_index(folder, KIND, self._found.to_json())
        _files.write_report(folder, contents.files(self._found))
