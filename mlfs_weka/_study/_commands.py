"""``mlfs compare``, ``mlfs run`` and ``mlfs report``, and their arguments."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from mlfs_weka import _bridge
from mlfs_weka._arguments import add_option, given
from mlfs_weka._errors import InputError
from mlfs_weka._study import _compare, _demo, _files, _printing, _run_study, _stored
from mlfs_weka._study._comparison import Comparison
from mlfs_weka._study._printing import say
from mlfs_weka._study._study import Study
from mlfs_weka._study.plan.grid import DEFAULT_GRID
from mlfs_weka._study.plan.plan import dataset_name
from mlfs_weka._study.report.many_sets import text
from mlfs_weka._study.report.prose import plural

_HEADINGS = {"read": "reading", "select": "selection", "learn": "learning"}
_HEADINGS |= {"evaluate": "evaluation", "common": "general"}
# What compare takes several of, beyond what the core's help says.
_SEVERAL = {
    "scorer": " Give several to compare them; module:function names one of your own.",
    "learner": " module:name names a scikit-learn classifier.",
    "aggregation": " The ratio uses the first. Without any, the others are measured too.",
    "budget": " Give several sizes, such as 10,30.",
    "columns": " Give several sizes, such as 5,10,30.",
    "max-cost": " Give several limits, such as 10,25,50.",
}


def add_compare_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "data",
        metavar="DATA",
        nargs="*",
        help="Data files. Several with the same columns are read as one. "
        "Without any, a built-in generated dataset is used.",
    )
    parser.add_argument(
        "-k",
        metavar="K,K,...",
        action="append",
        help="Counts and shares of features to try, or a range such as 1-50. "
        f"Default: the budgets or columns, or else {','.join(DEFAULT_GRID)}; ".replace("%", "%%")
        + "with over 2,000 features, 5,10,20,40 and so on.",
    )
    parser.add_argument(
        "--out", metavar="DIR", help="The report's folder. Default: NAME-report, after the data."
    )
    parser.add_argument(
        "--no-baseline",
        action="store_true",
        help="Skip the fits with all features, which can be slow.",
    )
    parser.add_argument(
        "--name",
        metavar="VALUE=TEXT",
        action="append",
        default=[],
        help="The display name of a scorer, learner or aggregation, such as jmi=JMI.",
    )
    _add_measures(parser)
    _add_format(parser)
    groups = {group: parser.add_argument_group(title) for group, title in _HEADINGS.items()}
    for option in _compare_options():
        more = _SEVERAL.get(option["name"], "")
        add_option(groups[option["group"]], option | {"help": option["help"] + more})


def compare(arguments: Namespace) -> int:
    options = given(arguments, [option["name"] for option in _compare_options()])
    for name in options.keys() & {"folds", "groups"}:
        # As a list it would be taken for each row's fold or group.
        if len(options[name]) > 1:
            raise InputError(f"--{name} takes one value. Give it once.")
        options[name] = options[name][0]
    options |= {"k": arguments.k, "baseline": not arguments.no_baseline}
    options |= {"names": _names(arguments.name), "measures": arguments.measures}
    name = dataset_name(arguments.data) if arguments.data else _demo.NAME
    out = Path(arguments.out or f"{name}-report")
    comparison = _compare.run(
        arguments.data or None,
        options,
        out,
        lambda note: say(arguments, f"note: {note}"),
        not arguments.quiet,
    )
    _printing.results(comparison, arguments)
    say(arguments, f"The report is {out / 'report.html'}")
    return 0


def add_run_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("study", metavar="STUDY.toml", type=Path, help="The study file.")
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, such as tcp://head:8786."
    )
    parser.add_argument(
        "--threads",
        metavar="N",
        help="Tasks to run at once, here or on each worker (default: all cores).",
    )
    _add_format(parser)


def run(arguments: Namespace) -> int:
    study = _run_study.run(
        arguments.study,
        arguments.scheduler,
        arguments.threads,
        lambda note: say(arguments, f"note: {note}"),
        not arguments.quiet,
    )
    _printing.results(study, arguments)
    total = sum(len(sweep.plan.all_tasks()) for sweep in study._survey.sweeps)
    say(
        arguments,
        f"Ran {plural(study.computed, 'task')} and found {total - study.computed:,} stored. "
        f"The report is {study.report}",
    )
    return _printing.failures(study)


def add_report_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", type=Path, help="The output folder of run or compare."
    )
    _add_measures(parser)
    parser.add_argument(
        "--against", metavar="METHOD", help="The method that a study counts wins against."
    )
    _add_format(parser)


def report(arguments: Namespace) -> int:
    survey = _stored.load(arguments.folder)
    _files.check_writable(arguments.folder)
    if survey.is_comparison and arguments.against:
        raise InputError("--against counts wins over datasets, so it needs a study's folder.")
    survey.focus = survey.focus._replace(**given(arguments, ["measures", "against"]))
    survey.focus.check(survey.plans)
    study = Comparison(survey) if survey.is_comparison else Study(survey)
    study._write_report(arguments.folder)
    _printing.results(study, arguments)
    if unfinished := text.unfinished(survey):
        say(arguments, f"note: {unfinished}")
    say(arguments, f"The report is {arguments.folder / 'report.html'}")
    return 0


def _compare_options() -> list[dict[str, Any]]:
    return [
        option
        for option in _bridge.option_table()
        if option["name"] not in ("k", "scope", "neighbours")
    ]


def _names(pairs: list[str]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise InputError(f"--name {pair} has no equals sign. Give it as in --name jmi=JMI.")
    return {pair.partition("=")[0]: pair.partition("=")[2] for pair in pairs}


def _add_measures(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--measures",
        metavar="NAME,...",
        action="append",
        help="The measures to draw and to set the methods side by side in, or all. "
        "Default: micro and macro F.",
    )


def _add_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=["table", "csv", "json"],
        type=str.lower,
        default="table",
        help="How results are printed. Default: table.",
    )
