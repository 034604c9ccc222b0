"""What ``run_study`` returns."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

from mlfs_weka._files import check_output, write_whole
from mlfs_weka._study import _files
from mlfs_weka._study.analysis.survey import CHOSEN_KEYS, RATIO_KEYS, Survey
from mlfs_weka._study.plan.measure import chosen
from mlfs_weka._study.report import summary
from mlfs_weka._study.report.many_sets import method_tables, tables
from mlfs_weka._study.report.table import frame

# Every page of ours starts with this policy.
_PAGE_MARK = "content=\"default-src 'none'; style-src 'unsafe-inline'"


class Study:
    """The results of a study.

    Attributes
    ----------
    report : Path or None
        Its page, if that was written. The tables and figures are beside it.
    computed : int
        How many tasks this run took up. The others were found in the folder.
    """

    def __init__(self, survey: Survey, computed: int = 0) -> None:
        self._survey, self.computed = survey, computed
        self.report: Path | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # Formats 1 and 2 kept the name here.
        self._survey.name = state.get("_name", self._survey.name)

    def __repr__(self) -> str:
        return summary.as_text(self._survey)

    def results(self, measure: str = "micro_f1") -> Any:
        """A DataFrame of any measure's ``mean`` and ``deviation`` for each dataset and method."""
        wanted = chosen([measure], self._survey.plans[0].measures)[0]
        table = method_tables.results(self._survey, wanted)
        return frame(table.numbers if table else [], ["dataset", "method", "mean", "deviation"])

    @cached_property
    def ratios(self) -> Any:
        """A DataFrame of ``ratios.csv``."""
        return frame(self._survey.ratios, RATIO_KEYS)

    @cached_property
    def curves(self) -> Any:
        """A DataFrame with a row for each dataset, method and k: the means over folds."""
        return frame(self._survey.rows())

    @cached_property
    def folds(self) -> Any:
        """A DataFrame with a row for each dataset, method, k and fold."""
        return frame(self._survey.rows(by_fold=True))

    @cached_property
    def chosen_features(self) -> Any:
        """A DataFrame of the features that each method chose in each fold, at the largest k."""
        return frame(self._survey.chosen_features(), CHOSEN_KEYS)

    @cached_property
    def failures(self) -> Any:
        """A DataFrame of the tasks without a result, and why. It is empty if all went well."""
        table = tables.failures(self._survey)
        return frame(table.rows, [column.key for column in table.columns])

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str:
        """Return the report as one self-contained page, and write it to ``path`` if given."""
        from mlfs_weka._study.report import contents

        page = str(contents.files(self._survey, linked=False)["report.html"])
        if path is not None:
            file = Path(path).expanduser()
            _files.check_writable(file.absolute().parent)
            file.absolute().parent.mkdir(parents=True, exist_ok=True)
            check_output(file, "a page", _PAGE_MARK)
            write_whole({file: page})
        return page

    def _write_report(self, folder: Path) -> None:
        from mlfs_weka._study.report import contents

        _files.write_report(folder, contents.files(self._survey))
        self.report = folder / "report.html"
