"""What a fitted classifier says about rows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from numbers import Integral
from typing import Any

import numpy as np
import scipy.sparse
from sklearn.utils.validation import check_is_fitted

from mlfs_tagger._labels import without_ancestors
from mlfs_weka._bridge import JavaModel, ModelRows, Predicting, Question
from mlfs_weka._errors import InputError, suggestion
from mlfs_weka._estimators._parameters import to_options
from mlfs_weka._estimators._prediction import RowFeeder


class Answering:
    """The methods of a classifier that take rows."""

    n_jobs: int | None
    classes_: np.ndarray
    label_names_: list[str]
    _model: JavaModel

    def predict(self, X: Any, *, sparse: bool = False) -> Any:
        """Return 0 or 1 for each row and label, in the order of ``label_names_``.

        Parameters
        ----------
        X : array, sparse matrix, data frame, Dataset, list of str or of dict, or path
            An array or matrix has the training columns in their order. A data frame, dicts, a
            :class:`Dataset` and a data file are matched by column name. A model of one text column
            takes the texts themselves.
        sparse : bool, default=False
            Return a CSR matrix, without ever holding a cell for each row and label.

        Returns
        -------
        array or CSR matrix of shape (rows, labels)
            A model of a one-dimensional y returns an array of classes.
        """
        if self._has_classes():
            return self.classes_[self.predict_proba(X, calibrated=False).argmax(axis=1)]
        batches = list(self._answers(X, Question("predicted")))
        predicted = batches[0] if len(batches) == 1 else scipy.sparse.vstack(batches, "csr")
        predicted.data = np.ones(predicted.nnz, dtype=int)
        return predicted if sparse else predicted.toarray()

    def predict_proba(self, X: Any, *, calibrated: bool = True) -> np.ndarray:
        """Return each row's probability of each label. No threshold or ``decide`` changes it.

        With ``calibrated=False`` it returns instead a number that is 0.5 or more exactly for the
        labels that a row gets. A plain model with ``balanced``, or of a learner that gives only
        margins, has only that. X is as for :meth:`predict`.
        """
        if calibrated and not self._gives_probabilities():
            raise InputError(
                "This model's numbers are no probabilities: it was trained with balanced classes,"
                " or by a learner that gives only margins. Ask for them with calibrated=False, or"
                " train it again with auto=True, which calibrates them."
            )
        return self._numbers(X, bool(calibrated))

    def _gives_probabilities(self) -> bool:
        check_is_fitted(self)
        summary, own = self._model.summary, filter(None, self._model.fitted)
        told = summary["tuned"] or all(hasattr(one.classifier, "predict_proba") for one in own)
        return bool(summary["probabilities"] and told)

    def _numbers(self, X: Any, calibrated: bool) -> np.ndarray:
        scores = np.concatenate(list(self._answers(X, Question("all", calibrated))))
        if not self._has_classes():
            return scores
        if len(self.classes_) == 2:
            return np.hstack([1 - scores, scores])
        scores[~scores.any(axis=1)] = 1
        return scores / scores.sum(axis=1, keepdims=True)

    def predict_tags(
        self, X: Any, *, names: bool = False, most_specific: bool = False
    ) -> list[list[Any]]:
        """Return each row's tags, or with ``names`` their names from the vocabulary.

        ``most_specific`` leaves out those that lie above another of the row's. X is as for
        :meth:`predict`.
        """
        if self._has_classes():
            tags = [[name] for name in self.predict(X).tolist()]
        else:
            tags = [[name for name, _ in row] for row in self._named(X, Question("predicted"))]
        summary = self._model.summary
        if most_specific:
            tags = [without_ancestors(row, summary["hierarchy"]) for row in tags]
        if names:
            by_tag = dict(zip(summary["labels"], summary["names"], strict=True))
            tags = [[by_tag.get(str(tag), tag) for tag in row] for row in tags]
        return tags

    def predict_top(
        self, X: Any, n: int = 5, *, calibrated: bool = True
    ) -> list[list[tuple[Any, float]]]:
        """Return each row's ``n`` likeliest labels as (name, probability), best first.

        It never holds a cell for each row and label, so it suits thousands of labels. X and
        ``calibrated`` are as for :meth:`predict_proba`, and the order depends on no threshold. A
        model without probabilities gives its scores.
        """
        if not isinstance(n, Integral) or n < 1:
            raise InputError(f"n is {n!r}. Give the number of labels for each row, 1 or more.")
        if not self._has_classes():
            top = min(int(n), len(self.label_names_))
            return list(self._named(X, Question("top", bool(calibrated), top)))
        names = self.classes_.tolist()
        return [
            [(names[place], float(row[place])) for place in np.argsort(-row, kind="stable")[:n]]
            for row in self._numbers(X, bool(calibrated))
        ]

    def explain(self, X: Any, labels: str | Sequence[str] | None = None) -> list[dict[str, Any]]:
        """Return the features of each row that count for and against its labels.

        Parameters
        ----------
        X
            As for :meth:`predict`.
        labels : str or list of str, optional
            The labels to explain in every row. By default, those that the row is given; for a
            one-dimensional y, all.

        Returns
        -------
        list of dict
            For each row ``{label: {feature: contribution}}``, the strongest feature first. A
            contribution is what the feature adds to a linear model's margin. Other learners have
            no such sum: their contributions are None, and their features come by rank. Pieces
            are summed into the text's own words. Each label's dict also has the attributes
            ``base_rate`` and ``threshold``.
        """
        if self._has_classes() and labels is None:
            labels = self.label_names_
        question = Question("reasons", labels=None if labels is None else self._places(labels))
        return [row for batch in self._answers(X, question) for row in batch]

    def base_rates_only(self, X: Any) -> np.ndarray:
        """Return for each row whether its answer rests on the labels' base rates alone.

        Such a row has none of the model's terms, and its other cells are missing. X is as for
        :meth:`predict`.
        """
        return np.concatenate(list(self._answers(X, Question("bare"))))

    def _places(self, labels: Any) -> list[int]:
        places = {name: place for place, name in enumerate(self.label_names_)}
        names = [labels] if isinstance(labels, str) else [str(label) for label in labels]
        if absent := [name for name in names if name not in places]:
            raise InputError(f"There is no label '{absent[0]}'.{suggestion(absent[0], places)}")
        return [places[name] for name in names]

    def _has_classes(self) -> bool:
        check_is_fitted(self)
        return self.classes_.ndim == 1

    def _named(self, X: Any, question: Question) -> Iterator[list[tuple[Any, float]]]:
        for batch in self._answers(X, question):
            names = [self.label_names_[place] for place in batch.indices]
            pairs = list(zip(names, batch.data.tolist(), strict=True))
            yield from (pairs[start:end] for start, end in pairwise(batch.indptr))

    def _answers(self, X: Any, question: Question) -> Iterator[Any]:
        check_is_fitted(self)
        predicting = Predicting(self._model, question, to_options({"n_jobs": self.n_jobs}))
        return self._rows(predicting).answers(X)

    def _rows(self, receiver: Predicting | ModelRows) -> RowFeeder:
        named = hasattr(self, "feature_names_in_") or self._model.reads.are_named
        return RowFeeder(self._model, receiver, type(self).__name__, named)
