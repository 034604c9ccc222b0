"""What the commands print. Results go to standard output, and all else to standard error."""

import json
import sys
from argparse import Namespace

from mlfs_weka._study._comparison import Comparison
from mlfs_weka._study._study import Study
from mlfs_weka._study.analysis.survey import RATIO_KEYS
from mlfs_weka._study.report.comparison import method_tables
from mlfs_weka._study.report.study import tables, text
from mlfs_weka._study.report.table import to_csv

_FAILURES_SHOWN = 10


def comparison(result: Comparison, arguments: Namespace) -> None:
    found = result._found
    if arguments.format == "json":
        names = ("ratios", "d1", "d2", "stability", "baseline", "verdict")
        shown = {"curves": found.curves} | {name: getattr(result, name) for name in names}
        shown["methods"] = method_tables.methods(found).rows
        shown["aggregations"] = method_tables.aggregations(found).rows
        print(json.dumps(shown, indent=2))
    elif arguments.format == "csv":
        print(to_csv(found.curves), end="")
        say(arguments, result.verdict)
    else:
        print(result)


def study(result: Study, arguments: Namespace) -> None:
    ratios = result._survey.ratios
    if arguments.format == "json":
        shown = {"ratios": ratios, "failures": tables.failures(result._survey).rows}
        print(json.dumps(shown | {"computed": result.computed}, indent=2))
    elif arguments.format == "csv":
        print(to_csv(ratios, RATIO_KEYS), end="")
    else:
        print(result)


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
