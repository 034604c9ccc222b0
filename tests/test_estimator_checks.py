"""scikit-learn's own checks of an estimator."""

import pytest
from sklearn.base import is_classifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import mlfs_weka as mw

ESTIMATORS = [
    mw.LocalFeatureSelectionBR(),
    # Only with all features is it held to an accuracy.
    mw.LocalFeatureSelectionLCN(k="all", learner="logistic"),
    mw.LocalFeatureSelectionChain(),
    mw.GlobalFeatureSelectionBR(learner="logistic"),
    mw.GlobalFeatureSelectionLCN(learner="logistic"),
    mw.GlobalFeatureSelector(),
]


def exceptions(estimator):
    if not is_classifier(estimator):
        return {}
    failing = {
        "check_supervised_y_2d": "A y of shape (rows, 1) is one label, so the class 2 that this "
        "check puts in it is refused as a wrong label value.",
    }
    if isinstance(estimator, mw.LocalFeatureSelectionBR):
        why = "Tuning draws other inner folds from repeated rows than from weighted ones."
        for form in "dense", "sparse":
            failing[f"check_sample_weight_equivalence_on_{form}_data"] = why
    return failing


@pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")
@parametrize_with_checks(ESTIMATORS, expected_failed_checks=exceptions, xfail_strict=True)
def test_scikit_learn_accepts(estimator, check):
    check(estimator)
