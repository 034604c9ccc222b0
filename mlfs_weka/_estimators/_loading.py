"""A model file as a fitted estimator."""

import os

from mlfs_weka._bridge import JavaModel
from mlfs_weka._datasets._hierarchy import Hierarchy
from mlfs_weka._estimators import _methods
from mlfs_weka._estimators._classifier import Classifier
from mlfs_weka._estimators._parameters import from_options

# By method, and by whether there is one global set.
_CLASSES: dict[tuple[str, bool], type[Classifier]] = {
    ("br", False): _methods.LocalFeatureSelectionBR,
    ("lcn", False): _methods.LocalFeatureSelectionLCN,
    ("chain", False): _methods.LocalFeatureSelectionChain,
    ("br", True): _methods.GlobalFeatureSelectionBR,
    ("lcn", True): _methods.GlobalFeatureSelectionLCN,
}


def load_model(path: str | os.PathLike[str], *, trust: bool = False) -> Classifier:
    """Return the fitted estimator in a model file, whichever front end saved it.

    Opening a file runs no code from it. A model of a Weka classifier other than the named learners
    cannot be checked for that, and opens only with ``trust=True``.

    Parameters
    ----------
    path : path
        A file that an estimator's ``save``, ``mlfs train`` or Java wrote.
    trust : bool, default=False
        Open Weka classifiers of any class. Give it only for a file whose maker you trust.
    """
    return estimator_of(JavaModel.load(path, trust))


def estimator_of(model: JavaModel) -> Classifier:
    summary = model.summary
    kind = summary["method"], summary["global"]
    estimator = _CLASSES.get(kind, _methods.GlobalFeatureSelectionAdaptation)()
    defaults = estimator.get_params()
    estimator.set_params(**from_options(summary["options"], defaults))
    if "hierarchy" in defaults:
        estimator.set_params(hierarchy=Hierarchy(summary["hierarchy"], summary["labels"]))
    names = model.feature_names()
    # A model that was cut down to the columns it reads no longer knows the others' names.
    knows_all = len(names) == model.reads.width and (model.reads.positions >= 0).all()
    named = any(name != f"x{index}" for index, name in enumerate(names))
    return estimator._adopt(model, names if knows_all and named else None, summary["classes"])
