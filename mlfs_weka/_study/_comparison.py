"""What ``compare`` returns."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

from mlfs_weka._errors import InputError
from mlfs_weka._files import remove_partial
from mlfs_weka._study import _files, _stored
from mlfs_weka._study._study import Study
from mlfs_weka._study.analysis.survey import COMPARISON, Survey
from mlfs_weka._study.plan.measure import F_MEASURES, PAPER_MEASURES
from mlfs_weka._study.report.one_set import method_tables, tables, verdict
from mlfs_weka._study.report.table import Row, frame
from mlfs_weka._study.run import store


class Comparison(Study):
    """A study of one dataset, with its verdict on local against global selection.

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
    stability : dict
        How alike the sets of the folds are, for ``local`` and ``global``. 1 is the same sets.
    baseline : dict or None
        The measures with all features.
    """

    def __init__(self, survey: Survey, computed: int = 0) -> None:
        super().__init__(survey, computed)
        assert survey.findings is not None
        self._found = found = survey.findings
        self.verdict = verdict.verdict(survey, found)
        self.ratios = {m: found.sweep.ratio(found.contest, m) for m in PAPER_MEASURES | F_MEASURES}
        self.d1, self.d2 = (found.sweep.average(found.contest.overlap, d) for d in ("d1", "d2"))
        self.stability = {scope: found.average(scope, "stability") for scope in found.scopes}
        self.baseline = found.baseline

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_survey" not in state:
            earlier = vars(state["_found"])
            state = vars(Comparison(_stored.earlier_comparison(earlier["sweep"], earlier)))
        vars(self).update(state)

    @cached_property
    def methods(self) -> Any:
        """A DataFrame with a row for each scorer and scope: every measure, averaged over k."""
        return frame(method_tables.methods(self._survey).rows)

    @cached_property
    def aggregations(self) -> Any:
        """A DataFrame like ``methods`` for the first scorer's global sets, the strongest first."""
        return frame(method_tables.aggregations(self._survey, self._found).rows)

    @cached_property
    def curves(self) -> Any:
        """A DataFrame with a row for each scorer, scope and k: the means over folds."""
        return frame(self._curves())

    def _curves(self) -> list[Row]:
        return [row for s in self._survey.selecting for row in self._found.sweep.rows(s)]

    @cached_property
    def labels(self) -> Any:
        """A DataFrame of each label's local and global F, averaged over k."""
        return frame(tables.labels(self._found).rows)

    def plot(self, kind: str = "curves") -> Any:
        """Return a new Matplotlib figure.

        ``curves`` shows micro F, macro F, time, D1, D2 and stability against k. ``size`` shows
        every method's accuracy against the size of its model.
        """
        from mlfs_weka._study.report import drawing
        from mlfs_weka._study.report.one_set import figures

        kinds: dict[str, Any] = {"curves": figures.curves, "size": figures.size}
        if kind not in kinds:
            raise InputError(f"There is no plot '{kind}'. Choose from {', '.join(kinds)}.")
        return drawing.in_pyplot(lambda figure: kinds[kind](self._survey, figure=figure))

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the report with its tables and figures, as ``mlfs compare --out`` does."""
        folder = Path(folder).expanduser()
        _files.check_writable(folder)
        store.check_index(folder, COMPARISON)
        remove_partial(folder)
        # First, so that the results outlive any fault in drawing them.
        _stored.save(self._survey, folder)
        self._write_report(folder)
