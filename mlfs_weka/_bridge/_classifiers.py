"""A scikit-learn classifier as the learner of one label."""

from typing import Any, NamedTuple

import numpy as np

from mlfs_weka._bridge._matrices import by_row


class FittedClassifier(NamedTuple):
    classifier: Any
    #: Whether it was fitted on an array. Some classifiers predict only from the same form.
    dense: bool
    name: str = ""

    def probabilities(self, cells: Any) -> np.ndarray:
        """Return each row's confidence, from the finest answer that the classifier can give."""
        from scipy.special import expit

        X = by_row(cells, self.dense)
        if hasattr(self.classifier, "predict_proba"):
            values = np.asarray(self.classifier.predict_proba(X))[:, 1]
        elif hasattr(self.classifier, "decision_function"):
            margins = np.ravel(self.classifier.decision_function(X))
            # A margin of 0 is negative to scikit-learn, but a confidence of 0.5 is positive here.
            ceiling = np.where(margins > 0, 1, np.nextafter(0.5, 0))
            values = np.minimum(expit(margins), ceiling)
        else:
            values = np.ravel(self.classifier.predict(X)).astype(np.float64)
        if values.shape != (X.shape[0],) or not (np.abs(values - 0.5) <= 0.5 + 1e-9).all():
            raise ValueError("it does not give one probability for each row.")
        return values.clip(0, 1)


def fit(
    learner: Any, cells: Any, y: np.ndarray, weights: Any, seed: int, dense: bool | None
) -> FittedClassifier:
    """Fit a copy of ``learner``. A ``random_state`` that it leaves open becomes ``seed``."""
    from sklearn.base import clone
    from sklearn.utils import get_tags

    classifier = clone(learner, safe=False)
    if hasattr(classifier, "get_params"):
        unset = [name for name, value in classifier.get_params().items() if value is None]
        classifier.set_params(**{n: seed for n in unset if n.split("__")[-1] == "random_state"})
    takes_sparse = hasattr(learner, "__sklearn_tags__") and get_tags(learner).input_tags.sparse
    X = by_row(cells, dense if takes_sparse else True)
    classifier.fit(X, y, **({} if weights is None else {"sample_weight": weights}))
    return FittedClassifier(classifier, isinstance(X, np.ndarray))
