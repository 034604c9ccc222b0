"""Runs a user's own scorer or learner when Java asks for it."""

import inspect
from collections.abc import Mapping
from typing import Any

import numpy as np

from mlfs_weka._bridge import _classifiers, _matrices
from mlfs_weka._bridge._python_part import PythonPart
from mlfs_weka._bridge._watcher import notice
from mlfs_weka._errors import InputError

#: Fewer counts can be 0, 1, 2 and so on by chance.
_LEAST_IN_ORDER = 5


class Callbacks:
    """Does the ``mlfs.bridge.Callback`` objects of one call, on the thread that waits for it."""

    def __init__(
        self, parts: Mapping[str, PythonPart], fitted: list[Any], dense: bool | None = None
    ) -> None:
        self._parts, self._fitted, self._dense = parts, fitted, dense
        self._scored: tuple[Any, Any] | None = None
        self._told_of_weights = False

    def do(self, callback: Any) -> None:
        task = {"score": self._score, "fit": self._fit, "predict": self._predict}
        callback.reply(np.ascontiguousarray(task[str(callback.task())](callback), np.float64))

    def _part(self, callback: Any) -> PythonPart:
        if (text := str(callback.part())) not in self._parts:
            raise InputError(
                f"'{text}' is only the name of a Python object, since no file holds code. "
                "Give the object itself."
            )
        return self._parts[text]

    def _score(self, callback: Any) -> np.ndarray:
        part = self._part(callback)
        if self._scored is None or not callback.rows().sharesFeaturesWith(self._scored[0]):
            self._scored = callback.rows(), _matrices.by_row(_features(callback), self._dense)
        X, Y, weights = self._scored[1], _labels(callback), _weights(callback)
        if callback.rows().kept() is None:
            # The function may change its X, which the next label must not see.
            X = X.copy()
        else:
            rows = np.array(callback.rows().kept())
            X, Y, weights = X[rows], Y[rows], None if weights is None else weights[rows]
        who, target = f"The scorer '{part.name}'", _target(callback)
        more = self._weights_for(part, weights)
        try:
            scores = part.source(X, Y if part.is_global else Y[:, 0], **more)
        except Exception as error:
            raise InputError(f"{who} failed on {target}: {_cause(error)}") from error
        shape = Y.shape[1] if part.is_global else 1, X.shape[1]
        scores = _checked_scores(scores, shape, np.array(callback.barred(), np.intp), who, target)
        return scores.ravel()

    def _weights_for(self, part: PythonPart, weights: np.ndarray | None) -> dict[str, Any]:
        if weights is None:
            return {}
        if "sample_weight" in inspect.signature(part.source).parameters:
            return {"sample_weight": weights}
        if not self._told_of_weights:
            notice(f"The scorer '{part.name}' has no sample_weight, so it sees the rows as equal.")
            self._told_of_weights = True
        return {}

    def _fit(self, callback: Any) -> list[int]:
        part, X, y = self._part(callback), _features(callback), _labels(callback)[:, 0]
        weights = _weights(callback) if part.kind == "weighted-learner" else None
        try:
            fitted = _classifiers.fit(
                part.source, X, y, weights, int(callback.number()), self._dense
            )
        except Exception as error:
            raise InputError(
                f"The learner '{part.name}' failed on {_target(callback)}: {_cause(error)}"
            ) from error
        self._fitted.append(fitted._replace(name=part.name))
        return [len(self._fitted) - 1]

    def _predict(self, callback: Any) -> np.ndarray:
        fitted, X = self._fitted[int(callback.number())], _features(callback)
        try:
            return fitted.probabilities(X)
        except Exception as error:
            raise InputError(
                f"The learner '{fitted.name}' cannot predict {_target(callback)}: {_cause(error)}"
            ) from error


def _features(callback: Any) -> Any:
    return _matrices.from_java(callback.rows().features(), int(callback.rows().count()))


def _labels(callback: Any) -> np.ndarray:
    return _matrices.as_labels(
        _matrices.from_java(callback.rows().labels(), int(callback.rows().count()))
    )


def _weights(callback: Any) -> np.ndarray | None:
    return None if callback.rows().weights() is None else np.array(callback.rows().weights())


def _target(callback: Any) -> str:
    return "all labels together" if callback.label() is None else f"the label '{callback.label()}'"


def _cause(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


def _checked_scores(
    result: Any, shape: tuple[int, int], barred: Any, who: str, target: str
) -> np.ndarray:
    """One row of scores, or one for each of the labels that the function saw."""
    labels, features = shape
    # scikit-learn's own functions give scores and p-values.
    if isinstance(result, tuple) and len(result) == 2 and np.ndim(result[0]):
        result = result[0]
    fix = f"Return one number for each of the {features} features."
    try:
        scores = np.asarray(result.toarray() if hasattr(result, "toarray") else result)
        if result is None or scores.dtype.kind not in "biufO":
            raise TypeError
        scores = scores.astype(np.float64)
    except (TypeError, ValueError):
        raise InputError(f"{who} gave {result!r:.60} for {target}. {fix}") from None
    # A sum over the rows of a sparse matrix has the shape (1, features), and a regression's
    # weights have (features, labels).
    if scores.shape not in (shape, (1, features)):
        if scores.shape not in ((features,), (features, 1), (features, labels)):
            more = (
                f"For scores of each label, return the shape {shape}."
                if labels > 1
                else "A function of all labels together must be marked as a mw.GlobalScorer."
            )
            raise InputError(
                f"{who} gave scores of shape {scores.shape} for {target}. {fix} {more}"
            )
        scores = np.atleast_2d(scores.T)
    if _is_order(scores):
        notice(
            f"{who} gave each number up to {scores.max():.0f} once, as an order of the features "
            "would. They are read as scores, so the highest number wins. If it is an order, best "
            "first, return -numpy.argsort(order)."
        )
    scores[:, barred] = 0
    return scores


def _is_order(scores: np.ndarray) -> bool:
    """Whether each row holds every place once, counted from 0 or from 1."""
    first, features = scores.min(), scores.shape[1]
    if features < _LEAST_IN_ORDER or first not in (0, 1) or scores.max() != first + features - 1:
        return False
    return bool((np.sort(scores) == first + np.arange(features)).all())
