"""What every classifier does: fit, predict, show its features and save itself."""

import copy
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from sklearn.base import ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from mlfs_weka._bridge import JavaModel, ModelRows, Watcher, decide, mislabelled
from mlfs_weka._datasets._dataset import Dataset
from mlfs_weka._errors import InputError
from mlfs_weka._estimators._base import Selecting
from mlfs_weka._estimators._parameters import by_label, order_text, to_options
from mlfs_weka._estimators._training_data import TrainingData, training_data
from mlfs_weka._estimators._truth import has_unknown_tags, true_labels, validation_rows
from mlfs_weka._estimators._upkeep import Upkeep, as_frame


@dataclass(eq=False, repr=False, kw_only=True)
class Classifier(Upkeep, ClassifierMixin, Selecting):
    decide: str = "threshold"

    #: The options that the class stands for.
    _FIXED: ClassVar[dict[str, str]] = {}

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None, groups: Any = None) -> Self:
        """Select features and learn.

        Parameters
        ----------
        X : array, sparse matrix, data frame, list of str, or Dataset
            NaN is missing. Texts are cut into words, and a model that tunes itself chooses further
            kinds of token from them. A :class:`Dataset` brings its own labels.
        y : array, sparse matrix or data frame of shape (rows, labels), or list of lists of str
            0, 1, or NaN where unknown; or each row's tags. A one-dimensional y holds classes, as
            in any scikit-learn classifier, and each is learnt against the rest.
        sample_weight : array of shape (rows,), optional
            For the scorer and the learner. A row of weight 0 is left out.
        groups : array of shape (rows,), optional
            Rows of one group, such as a patient, stay together while the model tunes itself.
        """
        data, options = self._task(X, y, sample_weight, groups)
        with Watcher(progress=self.verbose):
            model = JavaModel.train(data.java, options)
        if data.classes is not None and model.summary["tuned"]:
            model = model.of_classes()
        return self._adopt(model, data.columns, data.classes)

    def mislabelled(self, X: Any, y: Any = None) -> pd.DataFrame:
        """Return the rows most likely mislabelled, the most suspect first.

        Each row is judged by a model with these parameters that has not seen it, so the estimator
        need not be fitted. X and y are as for :meth:`fit`.

        Returns
        -------
        DataFrame
            By the row's position: its texts and tags, the tags that seem ``missing``, those that
            seem ``surplus``, and the ``suspicion``, from 0.5 to 1.
        """
        data, options = self._task(X, y)
        with Watcher(progress=self.verbose):
            return as_frame(mislabelled(data.java, options))

    def _task(
        self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None
    ) -> tuple[TrainingData, dict[str, Any]]:
        options = self._options() | self._FIXED
        hierarchy, hierarchical = getattr(self, "hierarchy", None), hasattr(self, "hierarchy")
        data = training_data(X, y, sample_weight, hierarchy, groups, hierarchical=hierarchical)
        if (vocabulary := getattr(self, "vocabulary", None)) is not None:
            data = data.named(vocabulary)
        if not isinstance(options.get("order"), str | None):
            options["order"] = order_text(options["order"], data.java.label_names)
        return data, options

    def _adopt(self, model: JavaModel, names: list[str] | None, classes: Any) -> Self:
        labels = model.summary["labels"]
        self._remember_columns(model.reads.width if names is None else len(names), names)
        self._model = model
        self.label_names_ = list(labels)
        # A row for each label, so that scikit-learn's scorers never take two labels for classes.
        self.classes_ = np.tile([0, 1], (len(labels), 1)) if classes is None else np.array(classes)
        return self

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """Return the share of rows with every known label right. A :class:`Dataset` needs no y."""
        if self._has_classes():
            return super().score(X, y, sample_weight)
        predicted = self.predict(X, sparse=True)
        given = X if y is None and isinstance(X, Dataset) else y
        truth = true_labels(given, self.label_names_)
        if truth.shape != predicted.shape:
            raise InputError(f"y has shape {truth.shape}, but {predicted.shape} is predicted.")
        wrong = (truth - predicted).tocoo()
        rows, unknown = predicted.shape[0], np.isnan(wrong.data)
        right = np.bincount(wrong.row[~unknown & (wrong.data != 0)], minlength=rows) == 0
        right &= ~has_unknown_tags(given, self.label_names_)
        known = np.bincount(wrong.row[unknown], minlength=rows) < predicted.shape[1]
        weights = known * (1 if sample_weight is None else np.asarray(sample_weight))
        return float(np.average(right, weights=weights)) if weights.any() else np.nan

    def with_decisions(
        self,
        *,
        threshold: float | Mapping[str, float] | None = None,
        precision: float | Mapping[str, float] | None = None,
        top: int | None = None,
        validation: Any = None,
    ) -> Self:
        """Return a copy that decides in another way, without training again.

        Parameters
        ----------
        threshold : float or dict, optional
            The calibrated probability from which a label is predicted: one for all, or by label.
        precision : float or dict, optional
            Gives all labels, or the named ones, the lowest threshold that holds this precision on
            the validation rows. A label that cannot hold it is never predicted, with a notice.
        top : int, optional
            Gives every row this many labels.
        validation : (X, y), Dataset or path, optional
            Labelled rows that the model was not trained on.
        """
        if self._has_classes():
            raise InputError("A model of classes gives each row its likeliest one. Fit on labels.")
        decisions = {"threshold": by_label(threshold), "precision": by_label(precision), "top": top}
        X, labels = validation_rows(validation, self.label_names_)
        options = to_options({"n_jobs": self.n_jobs})
        rows = None if X is None else self._read(X, ModelRows(self._model, options, labels))
        changed = copy.copy(self)
        # Copying goes through __getstate__, which leaves something out.
        changed.__dict__.update(self.__dict__)
        changed._model = decide(self._model, decisions, rows, options)
        changed.decide = "threshold" if top is None else f"top:{top}"
        return changed

    @property
    def selected_features_(self) -> pd.DataFrame:
        """The kept features: label (empty for a global set), rank from 1, feature and score.

        A linear model adds ``weight`` to a label's margin for each unit of ``term``, which is the
        feature, one of its two values, or a function of it. Where no one number tells, ``shape``
        does. Other learners have neither, and nor has a global set, where each label has its own.
        """
        check_is_fitted(self)
        sets = list(zip(self.label_names_, self._model.labels, strict=True))
        if self._model.summary["global"]:
            longest = max(self._model.labels, key=lambda kept: len(kept["features"]))
            bare = [{"term": name, "shape": None} for name in longest["features"]]
            sets = [("", longest | {"effects": bare})]
        rows = [
            {"label": label, "rank": rank, "feature": feature, "score": score, **effect}
            for label, kept in sets
            for rank, (feature, score, effect) in enumerate(
                zip(kept["features"], kept["scores"], kept["effects"], strict=True), 1
            )
        ]
        columns = ["label", "rank", "feature", "score", "weight", "term", "shape"]
        return pd.DataFrame(rows, columns=columns).astype({"weight": float})

    def get_support(self, indices: bool = False) -> np.ndarray:
        """Return a mask of the columns of X that the model reads, or their positions.

        Changing any other column changes no prediction.
        """
        check_is_fitted(self)
        reads = self._model.reads
        if hasattr(self, "feature_names_in_"):
            mask = np.array([name in reads.wanted for name in self.feature_names_in_])
        else:
            mask = np.isin(np.arange(self.n_features_in_), reads.positions)
        return np.flatnonzero(mask) if indices else mask

    @property
    def estimate_(self) -> dict[str, Any] | None:
        """A tuned model's ``measure``, held-out ``value`` and best ``constant`` answer, or None."""
        check_is_fitted(self)
        return copy.copy(self._model.summary["estimate"])

    @property
    def choices_(self) -> pd.DataFrame:
        """What tuning chose for each label: k, learner, cost (C) and threshold."""
        check_is_fitted(self)
        if not self._model.summary["tuned"]:
            raise AttributeError("Only a model that tuned itself has choices_.")
        rows = [
            {"label": label, "k": len(kept["features"]), **kept}
            for label, kept in zip(self.label_names_, self._model.labels, strict=True)
        ]
        columns = ["label", "k", "learner", "cost", "threshold"]
        return pd.DataFrame(rows, columns=columns).astype({"cost": float, "threshold": float})

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a model file, which :func:`load_model`, ``mlfs predict`` and Java all open.

        :class:`Tagger` opens a linear one without Java. A model of a scikit-learn learner is
        refused, because a model file holds no code; pickle such a model.
        """
        model = self._model if not self._has_classes() else self._with_classes()
        model.save(path)

    def _with_classes(self) -> JavaModel:
        classes = self.classes_.tolist()
        if self.classes_.dtype.kind in "mM" or not all(
            isinstance(c, str | int | float) for c in classes
        ):
            raise InputError(
                f"A model file holds classes that are strings or numbers, not {classes[0]!r}. "
                "Convert y, or store the estimator with pickle."
            )
        return self._model.with_classes(classes)

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__()
        if "feature_names_in_" in state and "text" in self._model.summary["options"]:
            # They are every word of the training texts, and the model knows those that it reads.
            del state["feature_names_in_"]
        return state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        # Keeping a tenth of the two features in scikit-learn's test data is bound to cost accuracy.
        # Without this tag the checks also expect thresholds of 0.5, which tuned ones are not.
        tags.classifier_tags.poor_score = self.k != "all" or getattr(self, "learner", "") is None
        return tags
