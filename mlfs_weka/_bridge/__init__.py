"""All that Python asks of Java. No Java object or exception is of use outside this package."""

from mlfs_weka._bridge._catalogue import code_files, measures, scorer_facts
from mlfs_weka._bridge._cell_texts import text_of
from mlfs_weka._bridge._command_line import run_cli
from mlfs_weka._bridge._data import (
    Arrays,
    Feature,
    JavaDataset,
    declared_labels,
    dependencies,
    frame_features,
    from_instances,
    prepare,
    read,
    read_frame,
    statistics,
    to_instances,
)
from mlfs_weka._bridge._experiment import Experiment, Fold, aside, pooled, stability, unpack
from mlfs_weka._bridge._matrices import as_labels, by_row
from mlfs_weka._bridge._method_parameters import with_parameters
from mlfs_weka._bridge._model import JavaModel
from mlfs_weka._bridge._options import absolute, check, option_table, versions
from mlfs_weka._bridge._predicting import Predicting, Question
from mlfs_weka._bridge._python_part import GlobalScorer, LocalScorer, PythonPart
from mlfs_weka._bridge._selection import JavaSelection, feature_lists, scores
from mlfs_weka._bridge._upkeep import (
    ModelRows,
    compare_models,
    decide,
    mislabelled,
    retrain,
    rows_to_label,
)
from mlfs_weka._bridge._watcher import Watcher, warn

__all__ = [
    "Arrays",
    "Experiment",
    "Feature",
    "Fold",
    "GlobalScorer",
    "JavaDataset",
    "JavaModel",
    "JavaSelection",
    "LocalScorer",
    "ModelRows",
    "Predicting",
    "PythonPart",
    "Question",
    "Watcher",
    "absolute",
    "as_labels",
    "aside",
    "by_row",
    "check",
    "code_files",
    "compare_models",
    "decide",
    "declared_labels",
    "dependencies",
    "feature_lists",
    "frame_features",
    "from_instances",
    "measures",
    "mislabelled",
    "option_table",
    "pooled",
    "prepare",
    "read",
    "read_frame",
    "retrain",
    "rows_to_label",
    "run_cli",
    "scorer_facts",
    "scores",
    "stability",
    "statistics",
    "text_of",
    "to_instances",
    "unpack",
    "versions",
    "warn",
    "with_parameters",
]
