"""Results on disk: an index of what was asked for, and a file for each finished task."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from mlfs_weka._errors import InputError
from mlfs_weka._files import has_mark, remove_partial, write_whole
from mlfs_weka._study._files import set_aside
from mlfs_weka._study.analysis.survey import COMPARISON, STUDY
from mlfs_weka._study.analysis.sweep import COUNTS, Result, Sweep
from mlfs_weka._study.plan.plan import FORMAT, Plan, Task, digest
from mlfs_weka._study.run.fitting import SETS
from mlfs_weka._study.run.pooling import counts_in

INDEX = "results.json"


def write_index(folder: Path, kind: str, content: dict[str, Any]) -> None:
    path = folder / INDEX
    folder.mkdir(parents=True, exist_ok=True)
    if path.exists() and not (path.is_file() and has_mark(path, f', "kind": "{kind}", ')):
        set_aside(path)
    write_whole({path: json.dumps({"format": FORMAT, "kind": kind, **content}) + "\n"})


def read_index(folder: Path) -> dict[str, Any]:
    path = folder / INDEX
    try:
        index = json.loads(path.read_bytes())
        version = int(index["format"])
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}. "
            "Give the output folder of `mlfs run` or `mlfs compare`."
        ) from None
    except (ValueError, KeyError, TypeError):
        raise InputError(damaged(folder)) from None
    if version > FORMAT:
        raise InputError(
            f"{path} has format {version}, and this mlfs-weka reads up to {FORMAT}. Upgrade it."
        )
    return index


def check_index(folder: Path, kind: str) -> None:
    """Refuse to replace another command's results. Any other file will be set aside."""
    try:
        index = json.loads((folder / INDEX).read_bytes())
    except (OSError, ValueError):
        return
    if (
        isinstance(index, dict)
        and index.get("kind") in (STUDY, COMPARISON)
        and index["kind"] != kind
    ):
        raise InputError(
            f"{folder / INDEX} holds something other than a {kind}. Choose another output folder."
        )


def set_aside_older(folder: Path) -> Path | None:
    """Keep a copy of an index in an older format, whose tasks this version cannot build on."""
    try:
        version = int(read_index(folder)["format"])
    except InputError:
        return None
    if version == FORMAT:
        return None
    copy = folder / f"results-format-{version}.json"
    write_whole({copy: (folder / INDEX).read_bytes()})
    return copy


def damaged(folder: Path) -> str:
    return (
        f"{folder / INDEX} is damaged. Run the command that made it again; "
        "a study keeps its finished tasks."
    )


class TaskStore:
    """The task files of one study folder. A file's name is its task's key."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "tasks"

    def save(self, plan: Plan, task: Task, outcome: Result | str) -> None:
        """Keep a task's result, or the message that it failed with."""
        key = plan.key(task)
        entry = {
            "format": FORMAT,
            "task": {"dataset": plan.name, "fold": task.fold + 1, "k": task.k},
            "setting": task.setting._asdict(),
            "outcome": outcome,
            "checksum": digest([key, outcome]),
        }
        self._folder.mkdir(exist_ok=True)
        write_whole({self._path(key): json.dumps(entry) + "\n"})

    def load(self, plan: Plan) -> Sweep:
        """The plan's results and failures. A damaged file counts as a missing one."""
        sweep = Sweep(plan)
        for task in plan.all_tasks():
            if (outcome := self._outcome(plan.key(task))) is not None:
                sweep.add(task, brief(outcome))
        return sweep

    def sets(self, plan: Plan, task: Task) -> str:
        return self._result(plan, task)[SETS]

    def counts(self, plan: Plan, tasks: list[Task]) -> np.ndarray:
        """Each label's counts, summed over these finished tasks."""
        return np.sum([counts_in(self._result(plan, task)) for task in tasks], axis=0)

    def _result(self, plan: Plan, task: Task) -> Result:
        if not isinstance(outcome := self._outcome(plan.key(task)), dict):
            raise InputError(f"Files have gone from {self._folder}. Run the study again.")
        return outcome

    def tidy(self) -> None:
        """Remove what a killed run was writing. Only the run that holds the folder may do so."""
        remove_partial(self._folder)
        remove_partial(self._folder.parent)

    def _outcome(self, key: str) -> Result | str | None:
        try:
            entry = json.loads(self._path(key).read_bytes())
            intact = entry["checksum"] == digest([key, entry["outcome"]])
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None
        return entry["outcome"] if intact else None

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"


def brief(outcome: Result | str) -> Result | str:
    """The sets and counts of a whole study would fill the memory, so they stay on disk."""
    if isinstance(outcome, str):
        return outcome
    return {name: value for name, value in outcome.items() if name not in (SETS, COUNTS)}
