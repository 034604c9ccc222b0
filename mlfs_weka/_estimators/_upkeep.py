"""What is done with a fitted classifier over time: its next rows, and its next version."""

import os
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any

import pandas as pd
from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from mlfs_weka._bridge import ModelRows, Watcher, compare_models, retrain, rows_to_label
from mlfs_weka._datasets._dataset import Dataset
from mlfs_weka._datasets._frame_libraries import in_pandas, is_frame
from mlfs_weka._errors import InputError
from mlfs_weka._estimators._answering import Answering
from mlfs_weka._estimators._parameters import to_options
from mlfs_weka._estimators._truth import true_labels, unknown_tags

if TYPE_CHECKING:
    from mlfs_weka._estimators._classifier import Classifier


@dataclass(frozen=True, eq=False)
class ModelComparison:
    """Two models on the same rows, as :meth:`Upkeep.compare` describes."""

    verdict: str
    measures: pd.DataFrame
    labels: pd.DataFrame
    changed_rows: pd.DataFrame

    def __repr__(self) -> str:
        return f"{self.measures.round(4)}\n\n{self.verdict}"


class Upkeep(Answering):
    verbose: bool

    def retrain(self, *data: Any, **options: Any) -> "Classifier":
        """Return the model's next version, trained afresh with its options and decisions.

        A label that this model lacks is unknown in each file or frame that never uses it. The new
        estimator's ``changes_`` are sentences that say what changed.

        Parameters
        ----------
        *data : paths, or data frames
            All rows to train on, the old ones too, with their labels.
        **options
            Those of :func:`load` and of the estimators, in place of this model's. A model that was
            fitted on lists needs ``label_list``, and forbidden words must be given again.
        """
        from mlfs_weka._estimators._loading import estimator_of

        self._require_labels()
        paths = [own for own in data if isinstance(own, str | os.PathLike)]
        frames = [own for own in map(in_pandas, data) if is_frame(own)]
        if not data or len(data) not in (len(paths), len(frames)):
            raise InputError("Give retrain one or more paths, or one or more data frames.")
        with Watcher(progress=self.verbose):
            given = to_options({"n_jobs": self.n_jobs, **options})
            model, changes = retrain(self._model, paths, frames, given)
        new = estimator_of(model).set_params(n_jobs=self.n_jobs, verbose=self.verbose)
        new.changes_ = changes
        return new

    def compare(self, new: "Upkeep", X: Any, y: Any = None, **options: Any) -> ModelComparison:
        """Hold a new model against this one, on labelled rows that neither was trained on.

        Parameters
        ----------
        new : fitted classifier
            Labels are matched by name, and a model misses those that it lacks.
        X, y
            As for :meth:`score`. A file or a :class:`Dataset` needs no y.
        **options
            How a file is read, where that differs from the training file, and its ``groups``.

        Returns
        -------
        object
            ``verdict`` is a sentence. ``measures`` has the ``old`` and ``new`` figures, their
            ``difference``, and the ends ``low`` and ``high`` of its 95% interval. ``labels`` has
            each label's F. ``changed_rows`` has the rows whose tags change, by their position.
        """
        given = to_options({"n_jobs": self.n_jobs, **options})
        rows = [own._labelled(X, y, given) for own in (self, new)]
        found = compare_models([self._model, new._model], rows, given)
        measures, labels = (
            pd.DataFrame(found[part]).rename(columns={"before": "old", "after": "new"})
            for part in ("measures", "labels")
        )
        return ModelComparison(
            found["verdict"],
            measures.set_index("measure"),
            labels.set_index("label") if len(labels) else labels,
            as_frame(found["changed_rows"]),
        )

    def rows_to_label(self, X: Any, n: int = 100) -> pd.DataFrame:
        """Return the ``n`` rows most worth labelling next, the best first.

        They are those nearest to a label's threshold, with the labels taking turns. The table has,
        by the row's position, its texts and the model's tags. X is as for :meth:`predict`.
        """
        if not isinstance(n, Integral) or n < 1:
            raise InputError(f"n is {n!r}. Give the number of rows, 1 or more.")
        check_is_fitted(self)
        options = to_options({"n_jobs": self.n_jobs})
        rows = self._read(X, ModelRows(self._model, options, labelled=False))
        return as_frame(rows_to_label(self._model, rows, min(int(n), 2**31 - 1), options))

    def _require_labels(self) -> None:
        if self._has_classes():
            raise InputError("This is a model of classes, one for each row. Fit it on labels.")

    def _labelled(self, X: Any, y: Any, options: dict[str, Any]) -> Any:
        self._require_labels()
        if isinstance(X, str | os.PathLike):
            return self._read(X, ModelRows(self._model, options))
        if y is None and not isinstance(X, Dataset):
            raise InputError("Give y with the rows' labels, or give a Dataset or a file.")
        y = X if y is None else y
        labels, others = true_labels(y, self.label_names_), []
        if unknown := unknown_tags(y, self.label_names_):
            labels, others = sparse.hstack([labels, unknown[0]], "csc", float), unknown[1]
        return self._read(X, ModelRows(self._model, options, labels, others))

    def _read(self, X: Any, receiver: ModelRows) -> Any:
        return next(self._rows(receiver).answers(X))


def as_frame(table: dict[str, Any]) -> pd.DataFrame:
    """Return a ``ReviewTable``, whose first column counts the rows from 1, by their positions."""
    frame = pd.DataFrame(table["rows"], columns=table["header"])
    return frame.iloc[:, 1:].set_axis(pd.Index(frame.iloc[:, 0] - 1, int, name="row"))
