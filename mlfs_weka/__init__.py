"""Local and global feature selection for multi-label and hierarchical classification."""

import importlib
from typing import TYPE_CHECKING, Any

from mlfs_weka import _tagger_path as _tagger_path

# isort: split
# Imported now, because it must see a fork that happens before the first call.
from mlfs_weka._jvm import class_path as class_path

if TYPE_CHECKING:
    from mlfs_tagger import Tagger as Tagger
    from mlfs_weka._bridge import GlobalScorer as GlobalScorer
    from mlfs_weka._bridge import LocalScorer as LocalScorer
    from mlfs_weka._datasets._dataset import Dataset as Dataset
    from mlfs_weka._datasets._dataset import load as load
    from mlfs_weka._datasets._fetch import fetch as fetch
    from mlfs_weka._errors import InputError as InputError
    from mlfs_weka._errors import JavaError as JavaError
    from mlfs_weka._errors import NoticeWarning as NoticeWarning
    from mlfs_weka._estimators._loading import load_model as load_model
    from mlfs_weka._estimators._methods import (
        GlobalFeatureSelectionAdaptation as GlobalFeatureSelectionAdaptation,
    )
    from mlfs_weka._estimators._methods import GlobalFeatureSelectionBR as GlobalFeatureSelectionBR
    from mlfs_weka._estimators._methods import (
        GlobalFeatureSelectionLCN as GlobalFeatureSelectionLCN,
    )
    from mlfs_weka._estimators._methods import LocalFeatureSelectionBR as LocalFeatureSelectionBR
    from mlfs_weka._estimators._methods import (
        LocalFeatureSelectionChain as LocalFeatureSelectionChain,
    )
    from mlfs_weka._estimators._methods import LocalFeatureSelectionLCN as LocalFeatureSelectionLCN
    from mlfs_weka._estimators._problems import BinaryProblem as BinaryProblem
    from mlfs_weka._estimators._problems import binary_problems as binary_problems
    from mlfs_weka._estimators._scores import score_features as score_features
    from mlfs_weka._estimators._selector import GlobalFeatureSelector as GlobalFeatureSelector
    from mlfs_weka._study import Comparison as Comparison
    from mlfs_weka._study import Study as Study
    from mlfs_weka._study import compare as compare
    from mlfs_weka._study import run_study as run_study
    from mlfs_weka._study._select import FeatureLists as FeatureLists
    from mlfs_weka._study._select import select as select

# Imported on first use, so that the command line does not wait for scikit-learn or Matplotlib.
_EXPORTS = {
    "Dataset": "_datasets._dataset",
    "load": "_datasets._dataset",
    "fetch": "_datasets._fetch",
    "GlobalFeatureSelectionAdaptation": "_estimators._methods",
    "GlobalFeatureSelectionBR": "_estimators._methods",
    "GlobalFeatureSelectionLCN": "_estimators._methods",
    "LocalFeatureSelectionBR": "_estimators._methods",
    "LocalFeatureSelectionChain": "_estimators._methods",
    "LocalFeatureSelectionLCN": "_estimators._methods",
    "GlobalFeatureSelector": "_estimators._selector",
    "load_model": "_estimators._loading",
    "binary_problems": "_estimators._problems",
    "BinaryProblem": "_estimators._problems",
    "LocalScorer": "_bridge",
    "GlobalScorer": "_bridge",
    "score_features": "_estimators._scores",
    "InputError": "_errors",
    "JavaError": "_errors",
    "NoticeWarning": "_errors",
    "select": "_study._select",
    "FeatureLists": "_study._select",
    "compare": "_study",
    "Comparison": "_study",
    "run_study": "_study",
    "Study": "_study",
}

__all__ = ["Tagger", "class_path", *_EXPORTS]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return importlib.import_module("importlib.metadata").version("mlfs-weka")
    if name == "Tagger":
        return importlib.import_module("mlfs_tagger").Tagger
    if name not in _EXPORTS:
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return getattr(importlib.import_module(f"{__name__}.{_EXPORTS[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
