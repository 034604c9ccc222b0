"""The main job: ways to select features, compared on one dataset over a grid of k."""

import os
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from mlfs_weka import _bridge
from mlfs_weka._datasets._dataset import Dataset
from mlfs_weka._errors import InputError
from mlfs_weka._study import _demo, _files, report
from mlfs_weka._study._comparison import Comparison
from mlfs_weka._study.analysis.survey import COMPARISON, Survey
from mlfs_weka._study.plan import measure, planning
from mlfs_weka._study.plan.comparison_request import ComparisonRequest
from mlfs_weka._study.plan.focus import Focus
from mlfs_weka._study.plan.plan import Options, dataset_name
from mlfs_weka._study.run import store
from mlfs_weka._study.run.progress import Notices
from mlfs_weka._study.run.runner import FoldSource
from mlfs_weka._study.run.screening import screened
from mlfs_weka._study.run.summing_up import sum_up
from mlfs_weka._study.run.work import Work

_Path = str | os.PathLike[str]


def compare(
    data: Dataset | _Path | Sequence[_Path] | None = None,
    *,
    k: int | str | Iterable[int | str] | None = None,
    baseline: bool = True,
    out: _Path | None = None,
    progress: bool = True,
    **options: Any,
) -> Comparison:
    """Compare ways to select features on one dataset, as ``mlfs compare`` does.

    Parameters
    ----------
    data : Dataset, path or list of paths, optional
        Without it, a small generated dataset.
    k : list of counts and shares, or a range such as "1-50", optional
        By default the budgets or columns, or else 5% to 40% in steps of 5%. With more than 2,000
        features it is 5, 10, 20 and so on, up to 5% or beyond.
    baseline : bool
        Whether to fit with all features too, which can be slow.
    out : path, optional
        A folder for the report, its tables and its figures.
    progress : bool
        Whether to show a bar on a terminal or in a notebook.
    **options
        The command line's, with underscores, such as ``learner``, ``repeats`` and ``test``.
        ``scorer``, ``aggregation``, ``budget``, ``columns``, ``max_cost`` and ``measures`` take
        lists. A scorer may be a function, and the learner a scikit-learn classifier. ``folds`` may
        be a scikit-learn splitter, each row's fold, or pairs of training and test rows, and
        ``groups`` each row's group. ``names`` is a dict of display names, such as ``{"jmi":
        "JMI"}``. ``parameters`` lists values to choose among on inner folds, such as ``{"l21":
        {"alpha": [0.01, 0.1]}}``, and ``choose_by`` names the measure for that.

    Examples
    --------
    >>> result = compare(k=["5%", "10%"], folds=3)
    >>> result.ratios["micro_f1"] > 1
    True
    """
    baseline = not options.pop("no_baseline", False) and baseline
    for name, value in options.items():
        if isinstance(value, Dataset):
            raise InputError(
                f"{name} is the path of a file. Write one with the Dataset's save method."
            )
    folder = None if out is None else Path(out).expanduser()
    return run(data, options | {"k": k, "baseline": baseline}, folder, _bridge.warn, progress)


def run(
    data: Any,
    arguments: Mapping[str, Any],
    out: Path | None,
    tell: Callable[[str], object],
    progress: bool,
) -> Comparison:
    in_memory = isinstance(data, Dataset)
    request = ComparisonRequest(arguments, data._java.read_with if in_memory else None)
    options = request.factors.shared_options()
    files = [] if data is None or in_memory else _paths(data)
    if out is not None:
        _files.check_writable(out)
        store.check_index(out, COMPARISON)
        _files.check_apart(out, chain(files, *planning.further_files(options).values()))
        report.preload()
    notices = Notices(tell)
    with _bridge.Watcher(progress, notices.add):
        if data is None:
            notices.add(
                f"No data is given, so this uses {_demo.NAME}, a built-in generated dataset."
            )
        name, loaded = _load(data, files, options | {"threads": request.threads})
        request.fit_grid_to(loaded.feature_count)
        planned, experiment = planning.plan(name, files, loaded, request.factors)
    focus = Focus(request.measures)
    focus.check([planned.plan])
    planning.check_used([request.factors], [planned.plan])
    with tempfile.TemporaryDirectory() as scratch:
        tasks = store.TaskStore(Path(scratch))
        work = Work(tasks, notices, progress, request.threads, attended=True)
        if request.tries_all_aggregations:
            planned = planned._replace(plan=screened(FoldSource(planned, experiment), work))
        sweep = tasks.load(planned.plan)
        work.complete([sweep], [FoldSource(planned, experiment)])
        sum_up(sweep, planned, work, experiment)
    command = request.command(None if in_memory else files)
    survey = Survey([sweep], focus, COMPARISON, name, command, notices.texts)
    for each in measure.chosen((n for n in request.measures if n != "all"), sweep.plan.measures):
        if each not in survey.valued:
            notices.add(
                f"{each.name} has no value on this data and these folds, so it is left out."
            )
    comparison = Comparison(survey, len(sweep.results))
    if out is not None:
        comparison.save(out)
    return comparison


def _load(data: Any, files: list[Path], options: Options) -> tuple[str, _bridge.JavaDataset]:
    if isinstance(data, Dataset):
        return data.name, data._java
    if data is None:
        with tempfile.TemporaryDirectory() as folder:
            return _demo.NAME, _bridge.read([_demo.write(Path(folder))], options)
    return dataset_name(files), _bridge.read(files, options)


def _paths(data: Any) -> list[Path]:
    paths = data if isinstance(data, list | tuple) else [data]
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise InputError("Give compare a Dataset or paths. For arrays, use Dataset(X, Y).")
    return [Path(path).expanduser() for path in paths]
