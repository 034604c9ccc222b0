"""What ``run_study`` returns, and the report of a study's folder."""

from functools import cached_property
from pathlib import Path
from typing import Any

from mlfs_weka._study import _files
from mlfs_weka._study.analysis.survey import RATIO_KEYS, Survey
from mlfs_weka._study.plan.measure import chosen
from mlfs_weka._study.report.study import method_tables, tables, text
from mlfs_weka._study.report.table import frame

KIND = "study"


class Study:
    """The results of a study.

    Attributes
    ----------
    report : Path
        Its page. The tables and figures are beside it.
    computed : int
        How many tasks this run took up. The others were found in the folder.
    """

    def __init__(self, name: str, survey: Survey, folder: Path, computed: int = 0) -> None:
        self._name, self._survey = name, survey
        self.report = folder / "report.html"
        self.computed = computed

    def __repr__(self) -> str:
        survey = self._survey
        shown = [tables.ratios(survey, selection) for selection in survey.contests]
        if survey.focus.measures or not shown:
            shown += filter(None, [method_tables.results(survey, survey.measures[0])])
        texts = [f"{table.name}\n{table.to_text()}" for table in shown]
        return "\n".join([*texts, text.overview(survey)])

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
        """A DataFrame with a row for each dataset, setting and k: the means over folds."""
        return frame(self._survey.curves())

    @cached_property
    def failures(self) -> Any:
        """A DataFrame of the tasks without a result, and why. It is empty if all went well."""
        table = tables.failures(self._survey)
        return frame(table.rows, [column.key for column in table.columns])

    def _write_report(self) -> None:
        from mlfs_weka._study.report.study import contents

        _files.write_report(self.report.parent, contents.files(self._survey, self._name))
