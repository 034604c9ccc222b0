"""What the commands print. Results go to standard output, and all else to standard error."""

import json
import sys
from argparse import Namespace
from typing import Any

from mlfs_weka._study._comparison import Comparison
from mlfs_weka._study._study import Study
from mlfs_weka._study.analysis.survey import RATIO_KEYS
from mlfs_weka._study.report.many_sets import tables, text
from mlfs_weka._study.report.one_set import method_tables
from mlfs_weka._study.report.table import to_csv

_FAILURES_SHOWN = 10


def results(result: Study, arguments: Namespace) -> None:
    survey = result._survey
    if arguments.format == "table":
        print(result)
    elif not isinstance(result, Comparison):
        shown = {"ratios": survey.ratios, "failures": tables.failures(survey).rows}
        _print(shown | {"computed": result.computed}, to_csv(survey.ratios, RATIO_KEYS), arguments)
    else:
        names = ("ratios", "d1", "d2", "stability", "baseline", "verdict")
        shown = {"curves": result._curves()} | {name: getattr(result, name) for name in names}
        shown["methods"] = method_tables.methods(survey).rows
        shown["aggregations"] = method_tables.aggregations(survey, result._found).rows
        _print(shown, to_csv(shown["curves"]), arguments)
        if arguments.format == "csv":
            say(arguments, result.verdict)


def _print(shown: dict[str, Any], csv: str, arguments: Namespace) -> None:
    print(csv if arguments.format == "csv" else json.dumps(shown, indent=2) + "\n", end="")


def failures(result: Study) -> int:
    """Name the tasks that failed, and return the exit code."""
    rows = tables.failures(result._survey).rows
    for row in rows[:_FAILURES_SHOWN]:
        line = "failed: {dataset}, {setting} (k {k}; folds {folds}): {error}".format_map(row)
        print(line, file=sys.stderr)
    if rows:
        print(
            f"error: {text.unfinished(result._survey)} The report names all. "
            "The next run tries them again.",
            file=sys.stderr,
        )
    return 1 if rows else 0


def say(arguments: Namespace, message: str) -> None:
    if not arguments.quiet:
        print(message, file=sys.stderr)
