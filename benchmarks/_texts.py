"""The sets of raw text, and the scikit-learn tagger that the default is set against."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.pipeline import make_union
from sklearn.svm import LinearSVC

from benchmarks._harness import data
from benchmarks._peers import TUNED_COSTS, UNLEARNT, tuned_cuts


@dataclass(frozen=True)
class Texts:
    """A set's texts and 0/1 labels, for the labels of its training rows."""

    train_file: Path
    train: list[str]
    Y: pd.DataFrame
    test: list[str]
    truth: pd.DataFrame

    @classmethod
    def read(cls, name: str, rows: int | None = None) -> "Texts":
        """With ``rows``, that many training rows are drawn."""
        files = [data(f"text/{name}-{part}.csv.gz") for part in ("train", "test")]
        train, test = (pd.read_csv(file, dtype=str, keep_default_na=False) for file in files)
        train = train if rows is None else train.sample(rows, random_state=0)
        Y = train.tags.str.get_dummies(";")
        truth = test.tags.str.get_dummies(";").reindex(columns=Y.columns, fill_value=0)
        return cls(files[0], list(train.text), Y, list(test.text), truth)

    def f(self, said: Any, average: str) -> float:
        return float(f1_score(self.truth, said, average=average, zero_division=0))


def svm_tagger(texts: Texts) -> np.ndarray:
    """Tag the test rows by a linear SVM on the tf-idf of all words, pairs and characters."""
    shared = {"min_df": 2, "sublinear_tf": True}
    features = make_union(
        TfidfVectorizer(ngram_range=(1, 2), **shared),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4), **shared),
    )
    X, Y = features.fit_transform(texts.train), texts.Y.to_numpy()
    cost, common, _ = tuned_cuts(_margins, X, Y, TUNED_COSTS, own_cut_from=0.1)
    return _margins(X, Y, features.transform(texts.test), cost) > common


def _margins(X: Any, Y: np.ndarray, test: Any, cost: float) -> np.ndarray:
    """The dual solver is the quickest here."""
    margins = np.full((test.shape[0], Y.shape[1]), UNLEARNT)
    for label in np.flatnonzero(Y.any(axis=0) & ~Y.all(axis=0)):
        svm = LinearSVC(C=cost, dual=True, tol=0.1).fit(X, Y[:, label])
        margins[:, label] = svm.decision_function(test)
    return margins
